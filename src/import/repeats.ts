/** A source's history only grows forward. A snapshot that is not new is let through only if it reads back the same. */
import { and, between, eq } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { Counts } from '../model/counts.ts';
import { UserError } from '../model/errors.ts';
import { allPolls } from '../schema/feeds.ts';
import type { Matched, Matcher } from './layout.ts';

const MAX_WAITING_ITEMS = 10_000;

/** What a snapshot states. Unless it is whole, it also says which earlier statements no longer hold. */
interface Statements {
  at: Date;
  stated: string[];
  withdrawn: string[] | undefined;
  useDigest: string | null;
}

export class RepeatCheck<Item> {
  count = 0;
  readonly #db: Database;
  readonly #feed: { id: number; source: string };
  readonly #matcher: Matcher<Item>;
  /** All that the file states at the last snapshot that was checked. */
  readonly #stated = new Counts<string>();
  readonly #waiting: Statements[] = [];
  #waitingItems = 0;

  constructor(db: Database, feed: { id: number; source: string }, matcher: Matcher<Item>) {
    this.#db = db;
    this.#feed = feed;
    this.#matcher = matcher;
  }

  /** Snapshots come in order of time. They are checked several at once, so call `finish` after the last. */
  async add(at: Date, { items, replaced, useDigest }: Matched<Item>): Promise<void> {
    const stated = this.#matcher.describe(items.values());
    const withdrawn = replaced && this.#matcher.describe(replaced);
    this.count++;
    this.#waiting.push({ at, stated, withdrawn, useDigest: useDigest ?? null });
    this.#waitingItems += stated.length + 1;
    // Each check reads back all that holds, which must not be more work than the snapshots that it checks.
    if (this.#waitingItems >= Math.max(MAX_WAITING_ITEMS, this.#stated.size)) await this.finish();
  }

  async finish(): Promise<void> {
    const waiting = this.#waiting.splice(0);
    this.#waitingItems = 0;
    const first = waiting[0]?.at;
    const last = waiting.at(-1)?.at;
    if (!first || !last) return;

    const held = await this.#db
      .select({ at: allPolls.started_at, useDigest: allPolls.use_digest })
      .from(allPolls)
      .where(and(eq(allPolls.feed_id, this.#feed.id), between(allPolls.started_at, first, last)));
    const useDigestAt = new Map(held.map(({ at, useDigest }) => [+at, useDigest]));
    const spans = await this.#matcher.readBack({ first, last });
    const edges = spans
      .flatMap(({ valid_from, valid_to, item }) => [
        { timeMs: +valid_from, item, count: 1 },
        { timeMs: valid_to?.getTime() ?? Number.POSITIVE_INFINITY, item, count: -1 },
      ])
      .filter(({ timeMs }) => timeMs <= +last)
      .sort((a, b) => b.timeMs - a.timeMs);

    // This is what the file states, less what the ledger holds. It is empty wherever the two agree.
    const difference = new Counts(this.#stated);
    const state = (text: string, count: number) => {
      this.#stated.add(text, count);
      difference.add(text, count);
    };
    for (const { at, stated, withdrawn, useDigest } of waiting) {
      if (!useDigestAt.has(+at)) this.#refuse(at, 'is older than the last one');
      if (withdrawn) for (const text of withdrawn) state(text, -1);
      else for (const [text, count] of this.#stated) state(text, -count);
      for (const text of stated) state(text, 1);
      const passed = edges.splice(edges.findLastIndex(({ timeMs }) => timeMs > +at) + 1);
      for (const { item, count } of passed) difference.add(item, -count);
      if (difference.size > 0) this.#refuse(at, 'differs from the one with that time');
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
