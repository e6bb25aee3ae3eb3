import { isDeepStrictEqual } from 'node:util';
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { type Aliases, Catalogue } from '../model/catalogue/catalogue.ts';
import { type Reading, type Snapshot, summarizeRejections, type UnreadClusters } from '../model/snapshot.ts';
import { text } from '../model/values.ts';
import { type coverage, feeds, type polls } from '../schema/feeds.ts';
import { ledger } from '../schema/ledger.ts';
import { commitAside } from './feeds.ts';
import type { FeedRow, History, LoadHistory } from './history.ts';

export type PollRow = typeof polls.$inferInsert;

/**
 * Turns one feed's snapshots into history. It reads the last known state, folds any number of snapshots into it in
 * memory, and saves the differences in a single statement. It holds no lock in between, so a worker that hangs
 * blocks nobody: a save that another writer has overtaken does nothing, and says so.
 */
export class Recorder<Item> {
  /** The catalogue that names what is recorded. It has the aliases that are stored in the ledger. */
  readonly catalogue: Catalogue;
  readonly #db: Database;
  readonly #feed: FeedRow;
  readonly #history: History<Item>;
  readonly #polls: PollRow[] = [];
  readonly #coverage: (typeof coverage.$inferInsert)[] = [];
  #hasUnsavedState = false;

  /** The state of a `previous` recorder is taken over, and not loaded again, if it is still that of the ledger. */
  static async open<Item>(
    db: Database,
    feedId: number,
    loadHistory: LoadHistory<Item>,
    previous?: Recorder<Item>,
  ): Promise<Recorder<Item>> {
    // The version is read first: if the history changes while it is loaded, the save will notice.
    // A statement with no parameters takes one round trip, and not two.
    const [row] = await db.execute<FeedRow & { aliases: Aliases }>(
      sql`select feeds.*, aliases from ${feeds}, ${ledger} where feeds.id = ${feedId}`.inlineParams(),
    );
    if (!row) throw new Error(`feed ${feedId} is not in the ledger`);
    const { aliases, ...feed } = row;
    if (previous?.isInStepWith(feed, aliases)) {
      return new Recorder(db, Object.assign(previous.#feed, feed), previous.catalogue, previous.#history);
    }
    const catalogue = new Catalogue(aliases);
    return new Recorder(db, feed, catalogue, await loadHistory(db, feed, catalogue));
  }

  private constructor(db: Database, feed: FeedRow, catalogue: Catalogue, history: History<Item>) {
    this.catalogue = catalogue;
    this.#db = db;
    this.#feed = feed;
    this.#history = history;
  }

  /** How many offers or clusters the feed last had. This is null before its first snapshot. */
  get lastSize(): number | null {
    return this.#feed.last_snapshot_at && this.#history.size;
  }

  get feed(): Readonly<FeedRow> {
    return this.#feed;
  }

  get alreadyMissing(): Set<string> {
    return this.#history.alreadyMissing;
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

    this.#hasUnsavedState = true;
    const { fresh_since, fresh_until } = feed;
    // To readers, a past that is being read ends with its latest snapshot. To its next snapshot, it has only had a gap.
    const isPast = feed.past_of !== null;
    const retiredAt = !isPast && feed.retired_at && feed.retired_at < at ? feed.retired_at : null;
    const { changes, ...found } = this.#history.apply(snapshot, { at, knownUntil: fresh_until, retiredAt });
    if (feed.kind === 'clusters') feed.unread_clusters = unreadClusters(feed, snapshot);

    if (!fresh_since || !fresh_until || fresh_until < at) {
      if (fresh_since && fresh_until)
        this.#coverage.push({ feed_id: feed.id, fresh_since, fresh_until, gap_until: retiredAt ?? at });
      feed.fresh_since = at;
    }
    feed.last_snapshot_at = at;
    feed.fresh_until = new Date(+at + snapshot.staleAfterMs);
    feed.retired_at = isPast ? feed.fresh_until : null;
    feed.revision = snapshot.revisions?.length ?? feed.revision;

    const problem = snapshot.problem ?? found.problem ?? summarizeRejections(found.losses ?? snapshot.rejected);
    const poll: PollRow = {
      feed_id: feed.id,
      started_at: at,
      finished_at: snapshot.finishedAt,
      outcome: problem ? 'partial' : 'ok',
      error_kind: problem?.kind,
      error: text(problem?.message),
      requests: snapshot.requests,
      items: found.size ?? snapshot.items.size,
      rejected: snapshot.rejected.length,
      changes,
      use_digest: snapshot.useDigest,
    };
    this.#polls.push(poll);
    return poll;
  }

  /** Stores what was added. If another writer came first, it stores nothing and returns false: open a new recorder. */
  async save(): Promise<boolean> {
    return this.prepareSave()();
  }

  /**
   * Takes what was added so far, and returns the function that saves it. Each such function must wait for the one before.
   *
   * All feeds share their terms and aliases, and a poll waits for any that an open transaction has added. So a recorder
   * in a long transaction may be given a `pool`, through which those are committed first.
   */
  prepareSave(pool?: Database): () => Promise<boolean> {
    if (this.#polls.length === 0) return async () => true;
    const rows = {
      feed: this.#feed,
      polls: this.#polls.splice(0),
      coverage: this.#coverage.splice(0),
      ...this.#history.takeRows(),
    };
    // Later snapshots change some of these objects.
    const json = JSON.stringify(rows);
    const version = ++this.#feed.version;
    const saveShared = pool && sharedRowsSaver(pool, rows);
    return async () => {
      await saveShared?.();
      const [result] = await this.#db.execute<{ saved: boolean }>(
        sql`select gpuledger_private.save_changes(${json}::jsonb) as saved`,
      );
      const isSaved = result?.saved === true;
      this.#hasUnsavedState = !isSaved || this.#polls.length > 0 || this.#feed.version > version;
      return isSaved;
    };
  }

  /** A ledger that was restored from a backup can reach the same version again, but not with a snapshot of the same time. */
  private isInStepWith({ version, last_snapshot_at }: FeedRow, aliases: Aliases): boolean {
    const own = [this.#feed.version, this.#feed.last_snapshot_at, this.catalogue.aliases];
    return !this.#hasUnsavedState && isDeepStrictEqual(own, [version, last_snapshot_at, aliases]);
  }
}

function sharedRowsSaver(pool: Database, rows: object): () => Promise<unknown> {
  const shared = JSON.stringify({
    offer_terms: Reflect.get(rows, 'offer_terms'),
    aliases: Reflect.get(rows, 'aliases'),
  });
  return () =>
    commitAside(pool, (aside) => aside.execute(sql`select gpuledger_private.save_shared_rows(${shared}::jsonb)`));
}

/** A cluster that cannot be read goes stale with the last snapshot that had it, or after `stale_after` if none did. */
function unreadClusters<Item>(feed: FeedRow, { items, rejected, at, staleAfterMs }: Snapshot<Item>): UnreadClusters {
  const before = new Map(Object.entries(feed.unread_clusters));
  const staleAt = (feed.fresh_until ?? new Date(+at + staleAfterMs)).toJSON();
  return Object.fromEntries(
    rejected.flatMap(({ id, reason }) =>
      id === null || items.has(id)
        ? []
        : [[id, { stale_at: before.get(id)?.stale_at ?? staleAt, reason: text(reason) ?? '' }]],
    ),
  );
}
