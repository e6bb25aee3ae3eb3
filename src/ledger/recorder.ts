import { eq, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { type Reading, type Snapshot, summarizeRejections } from '../model/snapshot.ts';
import { type coverage, feeds, type polls } from '../schema/feeds.ts';
import type { History, LoadHistory } from './history.ts';

type FeedRow = typeof feeds.$inferSelect;
export type PollRow = typeof polls.$inferInsert;

/**
 * Turns one feed's snapshots into history. It reads the last known state, folds any number of snapshots into it in
 * memory, and saves the differences in a single statement. It holds no lock in between, so a worker that hangs
 * blocks nobody: a save that another writer has overtaken does nothing, and says so.
 */
export class Recorder<Item> {
  readonly #db: Database;
  readonly #feed: FeedRow;
  readonly #history: History<Item>;
  readonly #polls: PollRow[] = [];
  readonly #coverage: (typeof coverage.$inferInsert)[] = [];

  static async open<Item>(db: Database, feedId: number, loadHistory: LoadHistory<Item>): Promise<Recorder<Item>> {
    // The version is read first: if the history changes while it is loaded, the save will notice.
    const [feed] = await db.select().from(feeds).where(eq(feeds.id, feedId));
    if (!feed) throw new Error(`feed ${feedId} is not in the ledger`);
    return new Recorder(db, feed, await loadHistory(db, feedId));
  }

  private constructor(db: Database, feed: FeedRow, history: History<Item>) {
    this.#db = db;
    this.#feed = feed;
    this.#history = history;
  }

  /** How many offers or clusters the feed last had. Null before its first snapshot. */
  get lastSize(): number | null {
    return this.#feed.last_snapshot_at && this.#history.size;
  }

  get lastSnapshotAt(): Date | null {
    return this.#feed.last_snapshot_at;
  }

  missingFrom(reading: Reading<Item>): Set<string> {
    return this.#history.missingFrom(reading);
  }

  /** Returns the snapshot's `polls` row, or null if it is not newer than the last or its feed is no longer polled. */
  add(snapshot: Snapshot<Item>): PollRow | null {
    const feed = this.#feed;
    const { at } = snapshot;
    if (feed.last_snapshot_at && at <= feed.last_snapshot_at) return null;
    if (feed.origin === 'poll' && !feed.in_service) return null;

    const { fresh_since, fresh_until } = feed;
    const retiredAt = feed.retired_at && feed.retired_at < at ? feed.retired_at : null;
    const changes = this.#history.apply(snapshot, { at, knownUntil: fresh_until, retiredAt });

    if (!fresh_since || !fresh_until || fresh_until < at) {
      if (fresh_since && fresh_until)
        this.#coverage.push({ feed_id: feed.id, fresh_since, fresh_until, gap_until: retiredAt ?? at });
      feed.fresh_since = at;
    }
    feed.last_snapshot_at = at;
    feed.fresh_until = new Date(+at + snapshot.staleAfterMs);
    feed.retired_at = null;

    const problem = snapshot.problem ?? summarizeRejections(snapshot.rejected);
    const poll: PollRow = {
      feed_id: feed.id,
      started_at: at,
      finished_at: snapshot.finishedAt,
      outcome: problem ? 'partial' : 'ok',
      error_kind: problem?.kind,
      error: problem?.message,
      requests: snapshot.requests,
      items: snapshot.items.size,
      rejected: snapshot.rejected.length,
      changes,
      checksum: snapshot.checksum,
    };
    this.#polls.push(poll);
    return poll;
  }

  /** Stores what was added. False if another writer came first: nothing is stored, and this recorder is spent. */
  async save(): Promise<boolean> {
    const feed = this.#feed;
    if (this.#polls.length === 0) return true;
    const rows = {
      feed,
      polls: this.#polls.splice(0),
      coverage: this.#coverage.splice(0),
      ...this.#history.takeRows(),
    };
    const [result] = await this.#db.execute<{ saved: boolean }>(
      sql`select gpuledger_private.write_changes(${JSON.stringify(rows)}::jsonb) as saved`,
    );
    feed.version++;
    return result?.saved === true;
  }
}
