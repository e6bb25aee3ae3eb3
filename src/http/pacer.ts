import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import { MAX_CONCURRENT_REQUESTS } from './limits.ts';

/** A longer wait is more likely a fault than a wish, and would cost history. */
const MAX_WAIT_MS = 15 * MINUTE_MS;

/** Returns the wait that a response asks for, in seconds or as a date. It is 0 if the response asks for none. */
export function retryAfterMs(headers: Pick<Headers, 'get'>, name = 'retry-after'): number {
  const value = headers.get(name) ?? '';
  const waitMs = /^[\d.]+$/.test(value) ? Number(value) * SECOND_MS : Date.parse(value) - Date.now();
  return waitMs > 0 ? Math.min(waitMs, MAX_WAIT_MS) : 0;
}

/** How often a request that gives way looks again whether the others have ended. */
const IDLE_CHECK_MS = 20;

/** Decides when each request of a client is sent. */
export interface Pacing {
  /** How much longer the provider has asked to be left alone. */
  readonly pausedForMs: number;
  pause(durationMs: number): void;
  run<Result>(request: () => Promise<Result>, signal: AbortSignal): Promise<Result>;
}

/** Spaces the requests of one source, over all its feeds and polls in this process. */
export class Pacer implements Pacing {
  readonly #spacingMs: number;
  readonly #limit = pLimit(MAX_CONCURRENT_REQUESTS);
  #nextAt = 0;
  #pausedUntil = 0;

  constructor(requestsPerSecond: number) {
    this.#spacingMs = SECOND_MS / requestsPerSecond;
  }

  get pausedForMs(): number {
    return Math.max(0, this.#pausedUntil - performance.now());
  }

  pause(durationMs: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + durationMs);
  }

  run<Result>(request: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    return this.#limit(async () => {
      signal.throwIfAborted();
      const now = performance.now();
      const startAt = Math.max(now, this.#nextAt, this.#pausedUntil);
      this.#nextAt = startAt + this.#spacingMs;
      if (startAt > now) await sleep(startAt - now, undefined, { signal });
      return request();
    });
  }

  /** Returns the pacing of work that can wait. Its requests go one at a time, and only in turns that no other wants. */
  givingWay(): Pacing {
    const pacer = this;
    const inTurn = pLimit(1);
    return {
      get pausedForMs() {
        return pacer.pausedForMs;
      },
      pause: (durationMs) => this.pause(durationMs),
      run: (request, signal) => inTurn(() => this.#runWhenIdle(request, signal)),
    };
  }

  async #runWhenIdle<Result>(request: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    for (;;) {
      signal.throwIfAborted();
      const waitMs = Math.max(this.#nextAt, this.#pausedUntil) - performance.now();
      const isWanted = this.#limit.activeCount + this.#limit.pendingCount > 0;
      if (waitMs <= 0 && !isWanted) break;
      await sleep(waitMs > 0 ? waitMs : IDLE_CHECK_MS, undefined, { signal });
    }
    this.#nextAt = performance.now() + this.#spacingMs;
    return request();
  }
}
