import type { Log } from '../app/log.ts';
import { formatDuration, MINUTE_MS } from '../model/duration.ts';

const REMINDER_MS = MINUTE_MS;

/** Says that the worker cannot work: when that begins, once a minute after that, and when it is over. */
export class Trouble {
  readonly #log: Log;
  #since: number | null = null;
  #saidAt = 0;
  message = 'Starting.';

  constructor(log: Log) {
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
    this.message = 'Its rounds have stopped.';
  }
}
