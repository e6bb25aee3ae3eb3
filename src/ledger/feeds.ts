/** The life of a feed: going into service, being leased for a poll, and retiring. */
import { and, eq, inArray, isNotNull, lt, max, ne, not, notInArray, or, type SQL, sql } from 'drizzle-orm';
import { databaseNow, fromNow } from '../database/clock.ts';
import type { Database } from '../database/connect.ts';
import { type FeedKind, feedName } from '../model/snapshot.ts';
import { fields } from '../model/values.ts';
import { coverage, feeds } from '../schema/feeds.ts';
import type { FeedRow } from './history.ts';

export interface FeedIdentity {
  source: string;
  feed: string;
  scope: string;
  kind: FeedKind;
  credit?: string;
  isSecondHand?: boolean;
  /** The feed whose past this one holds, while that is being read. */
  pastOf?: number;
  describes?: string;
}

export const feedIdentityOf = (
  source: { name: string; type: string; describes?: string },
  feed: { name: string; kind: FeedKind; scope?: object; credit?: string; isSecondHand?: boolean },
): FeedIdentity => ({
  source: source.name,
  feed: feed.name,
  kind: feed.kind,
  scope: JSON.stringify({ type: source.type, ...feed.scope }),
  credit: feed.credit,
  isSecondHand: feed.isSecondHand,
  describes: feed.kind === 'clusters' ? source.describes : undefined,
});

type ShortName = Pick<FeedIdentity, 'source' | 'feed'>;

const isNamed = ({ source, feed }: ShortName) => and(eq(feeds.source, source), eq(feeds.feed, feed));
const isExactly = (name: FeedIdentity) => and(isNamed(name), eq(feeds.scope, name.scope));
const hasWorker = sql`exists (select from gpuledger_private.live_workers where source = any (sources))`;

/** Returns the id of a feed, which is added if it is new. Its credit and what it describes are brought up to date. */
export async function findFeed(db: Database, name: FeedIdentity, origin: 'poll' | 'import'): Promise<number> {
  const { source, feed, scope, kind, credit = null, isSecondHand = false, describes = null } = name;
  const attribution = { credit, is_second_hand: isSecondHand };
  const [found] = await db.select().from(feeds).where(isExactly(name));
  if (found && origin === 'poll' && found.describes !== describes) {
    await changeDescribed(db, found, describes);
    return findFeed(db, name, origin);
  }
  if (found) {
    const isUpToDate = found.credit === credit && found.is_second_hand === isSecondHand;
    if (!isUpToDate) await db.update(feeds).set(attribution).where(eq(feeds.id, found.id));
    return found.id;
  }
  // A polled feed begins by describing nothing, so that the change then reaches its source's earlier feeds too.
  const past = { past_of: name.pastOf, describes: origin === 'import' ? describes : null };
  await db
    .insert(feeds)
    .values({ source, feed, scope, kind, origin, ...past, ...attribution })
    .onConflictDoNothing();
  return findFeed(db, name, origin);
}

/**
 * A new `describes` holds for all that the source has recorded. But what has described a node stays with that node, or
 * it would count twice. So such a feed retires under another scope, which leaves its own to a new feed.
 */
async function changeDescribed(db: Database, feed: FeedRow, describes: string | null): Promise<void> {
  const describesSame = sql`describes is not distinct from ${feed.describes}`;
  const isAlike = and(eq(feeds.source, feed.source), eq(feeds.kind, feed.kind), describesSame);
  if (feed.describes === null || !(await hasDescribedNode(db, feed))) {
    await db.update(feeds).set({ describes }).where(isAlike);
    return;
  }
  const scope = JSON.stringify({ ...fields(JSON.parse(feed.scope)), former_feed: feed.id });
  await retire(db, eq(feeds.id, feed.id));
  await db.update(feeds).set({ scope }).where(eq(feeds.id, feed.id));
}

async function hasDescribedNode(db: Database, { source, describes }: FeedRow): Promise<boolean> {
  const rows = await db.execute(sql`
    select from gpuledger.described_nodes('-infinity', 'infinity')
    where source = ${source} and describes = ${describes} and node is not null
    limit 1`);
  return rows.length > 0;
}

/** Puts a feed into service, and retires the same feed under any other filters. Returns its id. */
export async function startFeed(db: Database, name: FeedIdentity, file: string | null = null): Promise<number> {
  const id = await findFeed(db, name, 'poll');
  await retire(db, and(isNamed(name), notInArray(feeds.id, [id])));
  await putInService(db, [id], file);
  return id;
}

/**
 * Puts into service the feeds of a worker, whose settings are in `file`. It retires all others, except those that
 * `gpuledger poll` keeps fresh from another file. Returns the names of those that it retired.
 */
export async function serveOnly(db: Database, ids: number[], file: string): Promise<string[]> {
  const ownNames = db.select({ source: feeds.source, feed: feeds.feed }).from(feeds).where(inArray(feeds.id, ids));
  const isKeptByCron = sql`polled_from <> ${file} and fresh_until > now() and (source, feed) not in ${ownNames}`;
  const retired = await retire(db, and(notInArray(feeds.id, ids), sql`(${isKeptByCron}) is not true`));
  await putInService(db, ids, null);
  return retired;
}

/** Returns when a polled feed of this name last retired with something recorded, whatever its filters were. */
export async function lastRetiredAt(db: Database, name: ShortName): Promise<Date | null> {
  const [last] = await db
    .select({ at: max(feeds.retired_at) })
    .from(feeds)
    .where(and(isNamed(name), eq(feeds.origin, 'poll'), isNotNull(feeds.last_snapshot_at)));
  return last?.at ?? null;
}

/** Tells whether a worker polls a feed of this name with other filters, which starting this one would retire. */
export async function isPolledOtherwise(db: Database, name: FeedIdentity): Promise<boolean> {
  const differs = or(ne(feeds.scope, name.scope), sql`describes is distinct from ${name.describes ?? null}`);
  const isOther = and(isNamed(name), differs, eq(feeds.in_service, true));
  return (await db.$count(feeds, and(isOther, hasWorker))) > 0;
}

/**
 * Retires the stale feeds that `gpuledger poll` once read from a settings file, other than these that it still finds
 * there, and returns their names. Feeds of other files may have their own cron job.
 */
export async function pollOnlyFrom(db: Database, file: string, ids: number[]): Promise<string[]> {
  const isStale = lt(sql`coalesce(fresh_until, '-infinity')`, sql`now()`);
  return retire(db, and(eq(feeds.polled_from, file), notInArray(feeds.id, ids), isStale, not(hasWorker)));
}

/** Waits until no import is being stored, and keeps the next one waiting until this transaction ends. */
export async function lockImports(transaction: Database): Promise<void> {
  await transaction.execute(sql`select pg_advisory_xact_lock(hashtext('gpuledger import'))`);
}

/**
 * Commits `work` on another connection, while the caller has a transaction open. An upgrade may be waiting for that
 * transaction with `work` in line behind it. Postgres cannot see such a circle, so the wait has a limit.
 */
export async function commitAside(pool: Database, work: (aside: Database) => Promise<unknown>): Promise<void> {
  await pool.transaction(async (aside) => {
    await aside.execute(sql`set local lock_timeout = '1min'`);
    await work(aside);
  });
}

/** An imported feed retires when its last snapshot goes stale. */
export async function endImport(db: Database, id: number): Promise<void> {
  await db.update(feeds).set({ retired_at: feeds.fresh_until }).where(eq(feeds.id, id));
}

/** Puts feeds into service, and notes the settings file from which `gpuledger poll` reads them, if it does. */
export async function putInService(db: Database, ids: number[], file: string | null): Promise<void> {
  await db
    .update(feeds)
    .set({ in_service: true, polled_from: file })
    .where(and(inArray(feeds.id, ids), sql`(not in_service or polled_from is distinct from ${file})`));
}

/** Ends what the feeds know, now. Their spans are closed by readers, and by the next snapshot if there is one. */
async function retire(db: Database, which: SQL | undefined): Promise<string[]> {
  const at = sql`greatest(${databaseNow}, last_snapshot_at + interval '1 millisecond')`;
  const retired = await db
    .update(feeds)
    .set({
      in_service: false,
      version: sql`version + 1`,
      retired_at: sql`coalesce(retired_at, ${at})`,
      fresh_until: sql`case when fresh_until > ${at} then ${at} else fresh_until end`,
    })
    .where(and(which, eq(feeds.in_service, true)))
    .returning({ id: feeds.id, source: feeds.source, feed: feeds.feed });
  for (const { id } of retired) {
    await db
      .update(coverage)
      .set({ gap_until: databaseNow })
      .where(and(eq(coverage.feed_id, id), sql`gap_until = 'infinity'`));
  }
  return retired.map(feedName);
}

/** A lease only spares the provider overlapping polls. The ledger is right without it. */
export async function takeLease(db: Database, id: number, durationMs: number): Promise<boolean> {
  // A lease that runs far longer than any that is given was taken before the clock stepped back.
  const isFree = sql`coalesce(leased_until <= now() or leased_until > now() + interval '1 minute', true)`;
  const taken = await db
    .update(feeds)
    .set({ leased_until: fromNow(durationMs) })
    .where(and(eq(feeds.id, id), eq(feeds.in_service, true), isFree))
    .returning({ id: feeds.id });
  return taken.length > 0;
}

/** A duration of 0 gives the lease back. */
export async function renewLease(db: Database, id: number, durationMs: number): Promise<void> {
  await db
    .update(feeds)
    .set({ leased_until: fromNow(durationMs) })
    .where(eq(feeds.id, id));
}
