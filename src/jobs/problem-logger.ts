import type { Logger } from 'pino';
import { formatDuration, MINUTE_MS } from '../model/duration.ts';

const REMINDER_MS = MINUTE_MS;

/** Says that the worker cannot work: when that begins, once a minute after that, and when it is over. */
export class ProblemLogger {
  readonly #log: Logger;
  #since: number | null = null;
  #saidAt = 0;
  /** The problem that was last reported, until it is over. */
  message: string | null = null;

  constructor(log: Logger) {
    this.#log = log;
  }

  report(message: string): void {
    const now = Date.now();
    this.message = message;
    if (this.#since !== null && now - this.#saidAt < REMINDER_MS) return;
    this.#since ??= now;
    this.#saidAt = now;
    this.#log.error(message);
  }

  clear(): void {
    if (this.#since !== null) this.#log.info(`Working again after ${formatDuration(Date.now() - this.#since)}.`);
    this.#since = null;
    this.message = null;
  }
}
