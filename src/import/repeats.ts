/** A source's history only grows forward. A snapshot that is not new is let through only if it reads back the same. */
import { and, between, eq } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { UserError } from '../model/errors.ts';
import { polls } from '../schema/feeds.ts';
import type { Matcher } from './layout.ts';

const MAX_WAITING = { snapshots: 200, items: 10_000 };
/** The latest time that a date can hold. It stands for the end of a span that is still open. */
const NEVER = new Date(8.64e15);

export class RepeatCheck<Item> {
  count = 0;
  readonly #db: Database;
  readonly #feed: { id: number; source: string };
  readonly #matcher: Matcher<Item>;
  #waiting: { at: Date; stated: string[]; useDigest: string | null }[] = [];
  #waitingItems = 0;

  constructor(db: Database, feed: { id: number; source: string }, matcher: Matcher<Item>) {
    this.#db = db;
    this.#feed = feed;
    this.#matcher = matcher;
  }

  /** Snapshots come in order of time. They are checked several at once, so call `finish` after the last. */
  async add(at: Date, items: Iterable<Item>, useDigest: string | null = null): Promise<void> {
    const stated = this.#matcher.describe(items);
    this.count++;
    this.#waiting.push({ at, stated, useDigest });
    this.#waitingItems += stated.length;
    if (this.#waiting.length >= MAX_WAITING.snapshots || this.#waitingItems >= MAX_WAITING.items) await this.finish();
  }

  async finish(): Promise<void> {
    const waiting = this.#waiting.splice(0);
    this.#waitingItems = 0;
    const first = waiting[0]?.at;
    const last = waiting.at(-1)?.at;
    if (!first || !last) return;

    const held = await this.#db
      .select({ at: polls.started_at, useDigest: polls.use_digest })
      .from(polls)
      .where(and(eq(polls.feed_id, this.#feed.id), between(polls.started_at, first, last)));
    const useDigestAt = new Map(held.map(({ at, useDigest }) => [+at, useDigest]));
    const spans = await this.#matcher.readBack({ first, last });
    for (const { at, stated, useDigest } of waiting) {
      if (!useDigestAt.has(+at)) this.#refuse(at, 'is older than the last one');
      const stored = spans.flatMap((span) => (span.valid_from <= at && at < (span.valid_to ?? NEVER) ? span.item : []));
      if (stored.sort().join('\n') !== stated.sort().join('\n'))
        this.#refuse(at, 'differs from the one with that time');
      if (useDigestAt.get(+at) !== useDigest) this.#refuse(at, 'has other use than the one with that time');
    }
  }

  #refuse(at: Date, clash: string): never {
    throw new UserError(
      `The snapshot of ${at.toJSON()} ${clash} in "${this.#feed.source}", whose history only grows forward. ` +
        'Add --replace to put this file in the place of that history, or import it under another name with --source.',
    );
  }
}
