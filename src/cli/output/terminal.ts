import { styleText } from 'node:util';
import { SECOND_MS } from '../../model/duration.ts';
import { printable } from '../../model/values.ts';
import type { Style } from '../../questions/question.ts';

const hasColour = () => Boolean(process.stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

export const paint = (style: Style | undefined, text: string): string =>
  style && hasColour() ? styleText(style, text, { validateStream: false }) : text;

/** A pipe has no edge, so nothing is cut short there. */
export const terminalWidth = (): number => (process.stdout.isTTY && process.stdout.columns) || Number.POSITIVE_INFINITY;

/** A line of results. */
export function print(line = '', style?: Style): void {
  process.stdout.write(`${paint(style, printable(line))}\n`);
}

/** A remark to the person, kept out of the results. With null there is nothing to say. */
export function say(message: string | null): void {
  if (message !== null) process.stderr.write(`${message.split('\n').map(printable).join('\n')}\n`);
}

/** One line that is rewritten on a terminal, and a line now and then in a log. Quick work shows nothing. */
export class Progress {
  readonly #everyMs = process.stderr.isTTY ? 200 : 3 * SECOND_MS;
  #dueAt = Date.now() + SECOND_MS;

  show(describe: () => string): void {
    if (Date.now() < this.#dueAt) return;
    this.#dueAt = Date.now() + this.#everyMs;
    this.clear();
    process.stderr.write(describe() + (process.stderr.isTTY ? '' : '\n'));
  }

  /** Goes by a timer until `work` ends, as one statement may take a long time. */
  async during<Result>(work: Promise<Result>, describe: () => string): Promise<Result> {
    const timer = setInterval(() => this.show(describe), 100);
    try {
      return await work;
    } finally {
      clearInterval(timer);
      this.clear();
    }
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
