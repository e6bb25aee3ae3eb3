import type { Logger } from 'pino';
import { formatDuration, SECOND_MS } from '../model/duration.ts';
import { counted, percent, utcText } from '../model/format.ts';
import { feedName } from '../model/snapshot.ts';
import type { Slice } from './slices.ts';

/** Progress is logged when both this much time and this share of the past have gone by since the last line. */
const LINE_SPACING = { durationMs: 3 * SECOND_MS, share: 0.05 };

/** Says how one attempt to read a feed's past goes. */
export class BackfillLog {
  readonly #log: Logger;
  readonly #name: string;
  readonly #window: Slice;
  readonly #startedAtMs = performance.now();
  #lastLine = { atMs: performance.now(), share: 0 };

  constructor(log: Logger, label: { source: string; feed: string }, window: Slice) {
    this.#log = log.child(label);
    this.#name = feedName(label);
    this.#window = window;
  }

  started(since: Date): void {
    const verb = since > this.#window.since ? 'going on with' : 'reading';
    this.#log.info(`${this.#name}: ${verb} its past, from ${utcText(since)} to ${utcText(this.#window.until)}`);
  }

  reached(time: Date): void {
    const { since, until } = this.#window;
    const line = { atMs: performance.now(), share: (+time - +since) / (+until - +since) };
    const isSoon = line.atMs - this.#lastLine.atMs < LINE_SPACING.durationMs;
    if (isSoon || line.share - this.#lastLine.share < LINE_SPACING.share || time >= until) return;
    this.#lastLine = line;
    this.#log.info(`${this.#name}: ${percent(line.share)} of its past has been read`);
  }

  passedOver({ since, until }: Slice, reason: string): void {
    this.#log.warn(`${this.#name}: its past from ${utcText(since)} to ${utcText(until)} is left out. ${reason}`);
  }

  failed(reason: string): void {
    this.#log.warn(`${this.#name}: the rest of its past could not be read, and will be tried again. ${reason}`);
  }

  overtaken(): void {
    this.#log.info(`${this.#name}: another process is reading its past`);
  }

  finished(snapshots: number): void {
    const took = formatDuration(performance.now() - this.#startedAtMs);
    this.#log.info(`${this.#name}: its past has been read, with ${counted(snapshots, 'snapshot')}, in ${took}`);
  }
}
