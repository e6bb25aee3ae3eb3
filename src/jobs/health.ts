import type { Logger } from 'pino';
import { formatDuration, MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import type { FeedStatus } from '../queries/feeds.ts';

const UNHEALTHY_AFTER_MS = 45 * SECOND_MS;
/** Every step of a round has a timeout, and all of them together stay well below this. */
const STUCK_AFTER_MS = 5 * MINUTE_MS;
const REMINDER_MS = MINUTE_MS;

/** Knows whether the worker can work. It logs a problem when it begins, once a minute after that, and when it is over. */
export class Health {
  readonly #log: Logger;
  /** A migration may take long, and no round ends meanwhile. */
  isMigrating = false;
  /** The problem that was last reported, until it is over. */
  message: string | null = null;
  #problemSince: number | null = null;
  #saidAt = 0;
  #wellAt = performance.now();
  #roundEndedAt = performance.now();
  /** The time of each feed's latest `polls` row, as of the last round. */
  #lastPolls = new Map<string, number | undefined>();
  /** The feeds whose polls could not be written. A full disk stops those, and yet lets the rounds succeed. */
  readonly #unwritten = new Set<string>();

  constructor(log: Logger) {
    this.#log = log;
  }

  /** Says why the worker cannot record, or is null if it can. A provider that is down does not count. */
  get problem(): string | null {
    if (this.isMigrating || performance.now() - this.#wellAt <= UNHEALTHY_AFTER_MS) return null;
    return this.message ?? `The worker has not checked its schedules for ${formatDuration(UNHEALTHY_AFTER_MS)}.`;
  }

  /** Whether a restart could help. It could not while the worker is only waiting for Postgres or Redis. */
  get isStuck(): boolean {
    return !this.isMigrating && performance.now() - this.#roundEndedAt > STUCK_AFTER_MS;
  }

  report(message: string, unwrittenFeed?: string): void {
    const now = performance.now();
    if (unwrittenFeed) this.#unwritten.add(unwrittenFeed);
    this.message = message;
    if (this.#problemSince !== null && now - this.#saidAt < REMINDER_MS) return;
    this.#problemSince ??= now;
    this.#saidAt = now;
    this.#log.error(message);
  }

  roundEnded(): void {
    this.#roundEndedAt = performance.now();
  }

  migrated(): void {
    this.#wellAt = this.#roundEndedAt = performance.now();
  }

  /** A feed that could not be written counts as well again once any worker has written a poll of it. */
  roundSucceeded(feeds: FeedStatus[]): void {
    const lastPolls = new Map(feeds.map((each) => [`${each.source}/${each.feed}`, each.last_poll_at?.getTime()]));
    for (const name of this.#unwritten) {
      if (!lastPolls.has(name) || lastPolls.get(name) !== this.#lastPolls.get(name)) this.#unwritten.delete(name);
    }
    this.#lastPolls = lastPolls;
    if (this.#unwritten.size > 0) return;

    this.#wellAt = performance.now();
    if (this.#problemSince !== null) {
      this.#log.info(`Working again after ${formatDuration(this.#wellAt - this.#problemSince)}.`);
    }
    this.#problemSince = null;
    this.message = null;
  }
}
