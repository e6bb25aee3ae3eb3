import type { Logger } from 'pino';
import { formatDuration, MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import { feedName } from '../model/snapshot.ts';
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
  /**
   * The feeds whose polls could not be written. A full disk stops those, and yet lets the rounds succeed. Each has the
   * time of its latest `polls` row, from the first round after the failure.
   */
  readonly #unwritten = new Map<string, number | undefined>();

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
    if (unwrittenFeed) this.#unwritten.set(unwrittenFeed, this.#unwritten.get(unwrittenFeed));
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

  wrote(feed: string): void {
    this.#unwritten.delete(feed);
  }

  /** A feed that could not be written also counts as well again once another worker has written a poll of it. */
  roundSucceeded(feeds: FeedStatus[]): void {
    const lastPolls = new Map(feeds.map((each) => [feedName(each), each.last_poll_at?.getTime() ?? 0]));
    for (const [name, before] of this.#unwritten) {
      const latest = lastPolls.get(name);
      if (latest !== undefined && latest === (before ?? latest)) this.#unwritten.set(name, latest);
      else this.#unwritten.delete(name);
    }
    if (this.#unwritten.size > 0) return;

    this.#wellAt = performance.now();
    if (this.#problemSince !== null) {
      this.#log.info(`Working again after ${formatDuration(this.#wellAt - this.#problemSince)}.`);
    }
    this.#problemSince = null;
    this.message = null;
  }
}
