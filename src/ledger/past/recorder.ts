/**
 * Records the past that a feed reads of itself. The snapshots go to a feed of their own, so they never contend with a
 * poll, and the reading can resume from the last one that was saved. One join then makes them part of the polled feed.
 */
import { and, eq, min, ne } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import type { Catalogue } from '../../model/catalogue/catalogue.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { fields } from '../../model/values.ts';
import { feeds, pasts } from '../../schema/feeds.ts';
import { analyzeLedger } from '../derived.ts';
import { findFeed, lockImports } from '../feeds.ts';
import type { FeedRow, LoadHistory } from '../history.ts';
import { readPrunedBefore } from '../prune.ts';
import { Recorder } from '../recorder.ts';
import { join } from './join.ts';
import { countJoined, findTargets, planJoin, targetOf } from './plan.ts';

/** The changes of this many items are saved at once, which bounds both the memory and the time of a statement. */
const ITEMS_PER_SAVE = 10_000;
export class PastRecorder<Item> {
  /** The time of the earliest snapshot that the source has given. What was imported does not count. */
  readonly until: Date;
  readonly #db: Database;
  readonly #ownerId: number;
  readonly #recorder: Recorder<Item>;
  readonly #prunedBefore: Date | null;
  #unsavedItems = 0;

  /** Returns null if the feed has no snapshot yet, or if it follows the same feed under other filters. */
  static async open<Item>(
    db: Database,
    feedId: number,
    loadHistory: LoadHistory<Item>,
  ): Promise<PastRecorder<Item> | null> {
    const [feed] = await db.select().from(feeds).where(eq(feeds.id, feedId));
    if (!feed) return null;
    const targets = await findTargets(db, feed.source, feed.kind, 'poll');
    const firstAt = targets.find((target) => target.feed.id === feedId)?.firstAt;
    if (!firstAt) return null;
    const isFromSource = and(eq(pasts.feed_id, feedId), ne(pasts.origin, 'import'));
    const [earlier] = await db
      .select({ at: min(pasts.first_at) })
      .from(pasts)
      .where(isFromSource);
    const prunedBefore = await readPrunedBefore(db);
    const recorder = await Recorder.open(db, await findPastFeed(db, feed), loadHistory);
    return new PastRecorder(db, feedId, recorder, earlier?.at ?? firstAt, prunedBefore);
  }

  private constructor(db: Database, feedId: number, recorder: Recorder<Item>, until: Date, prunedBefore: Date | null) {
    this.until = until;
    this.#db = db;
    this.#ownerId = feedId;
    this.#recorder = recorder;
    this.#prunedBefore = prunedBefore;
  }

  /** The feed in which the past is kept until the join. */
  get feedId(): number {
    return this.#recorder.feed.id;
  }

  /** The time of the last snapshot that was added, also by a process that has since ended. */
  get lastSnapshotAt(): Date | null {
    return this.#recorder.feed.last_snapshot_at;
  }

  get catalogue(): Catalogue {
    return this.#recorder.catalogue;
  }

  /** This is true once so much has been added that it is time to call `save`. */
  get isSaveDue(): boolean {
    return this.#unsavedItems >= ITEMS_PER_SAVE;
  }

  /** Returns false if the snapshot is left out: it is not newer than the last, or its time was polled or pruned. */
  add(snapshot: Snapshot<Item>): boolean {
    const { at } = snapshot;
    this.#unsavedItems += weightOf(snapshot.items);
    if (at >= this.until || at < (this.#prunedBefore ?? at)) return false;
    // Readers see both feeds until the join, and must not see an offer twice.
    const staleAfterMs = Math.min(snapshot.staleAfterMs, +this.until - +at);
    return this.#recorder.add({ ...snapshot, staleAfterMs }) !== null;
  }

  /** Returns false if another worker came first. */
  save(): Promise<boolean> {
    this.#unsavedItems = 0;
    return this.#recorder.save();
  }

  /** Saves and joins. Returns null if another worker came first. `aside` takes short statements, on another connection. */
  async join(aside: Database): Promise<{ snapshots: number } | null> {
    if (!(await this.save())) return null;
    const joined = await this.#db.transaction(async (transaction) => {
      await lockImports(transaction);
      const [past] = await transaction.select().from(feeds).where(eq(feeds.id, this.feedId)).for('update');
      const [feed] = await transaction.select().from(feeds).where(eq(feeds.id, this.#ownerId));
      if (!past || !feed) return null;
      const plan = await planJoin(transaction, [{ past, targets: [await targetOf(transaction, feed)] }]);
      await join(transaction, aside, plan);
      return { snapshots: countJoined(plan) };
    });
    if (joined?.snapshots) await analyzeLedger(this.#db);
    return joined;
  }
}

function findPastFeed(db: Database, owner: FeedRow): Promise<number> {
  const { id, source, feed, kind, credit, is_second_hand } = owner;
  const name = {
    source,
    feed,
    kind,
    scope: JSON.stringify({ past_of: id }),
    pastOf: id,
    describes: owner.describes ?? undefined,
    credit: credit ?? undefined,
    isSecondHand: is_second_hand,
  };
  return findFeed(db, name, 'import');
}

/** A cluster weighs as much as its replicas, and even an empty snapshot makes a row. */
function weightOf(items: Map<string, unknown>): number {
  let weight = 1;
  for (const item of items.values()) {
    const { replicas } = fields(item);
    weight += Array.isArray(replicas) ? 1 + replicas.length : 1;
  }
  return weight;
}
