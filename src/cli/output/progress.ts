import { SECOND_MS } from '../../model/duration.ts';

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

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
