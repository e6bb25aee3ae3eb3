/** The life of a feed: going into service, being leased for a poll, and retiring. */
import { and, eq, inArray, lt, notInArray, type SQL, sql } from 'drizzle-orm';
import { databaseNow, fromNow } from '../database/clock.ts';
import type { Database } from '../database/connect.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { coverage, feeds } from '../schema/feeds.ts';

export interface FeedName {
  source: string;
  feed: string;
  scope: string;
  kind: FeedKind;
}

export const feedNameOf = (
  source: { name: string; type: string },
  feed: { name: string; kind: FeedKind; scope?: object },
): FeedName => ({
  source: source.name,
  feed: feed.name,
  kind: feed.kind,
  scope: JSON.stringify({ type: source.type, ...feed.scope }),
});

const isNamed = ({ source, feed }: FeedName) => and(eq(feeds.source, source), eq(feeds.feed, feed));
const isExactly = (name: FeedName) => and(isNamed(name), eq(feeds.scope, name.scope));

/** The id of a feed, which is added if it is new. */
export async function findFeed(db: Database, name: FeedName, origin: 'poll' | 'import'): Promise<number> {
  const [found] = await db.select({ id: feeds.id }).from(feeds).where(isExactly(name));
  if (found) return found.id;
  const { source, feed, scope, kind } = name;
  await db.insert(feeds).values({ source, feed, scope, kind, origin }).onConflictDoNothing();
  return findFeed(db, name, origin);
}

/** Puts a feed into service, and retires the same feed under any other filters. Returns its id. */
export async function startFeed(db: Database, name: FeedName): Promise<number> {
  const id = await findFeed(db, name, 'poll');
  await retire(db, and(isNamed(name), notInArray(feeds.id, [id])));
  await resume(db, [id]);
  return id;
}

/** Leaves exactly these feeds in service. Returns the names of those that it retired. */
export async function serveOnly(db: Database, ids: number[]): Promise<string[]> {
  const retired = await retire(db, notInArray(feeds.id, ids));
  await resume(db, ids);
  return retired;
}

/**
 * Notes that `gpuledger poll` reads these feeds from a settings file. It retires the stale feeds that it once read
 * from that file and no longer finds there, and returns their names. Feeds of other files may have their own cron job.
 */
export async function pollOnlyFrom(db: Database, file: string, ids: number[]): Promise<string[]> {
  await db.update(feeds).set({ polled_from: file }).where(inArray(feeds.id, ids));
  const isStale = lt(sql`coalesce(fresh_until, '-infinity')`, sql`now()`);
  const hasNoWorker = sql`not exists (select from gpuledger_private.live_workers where source = any (sources))`;
  return retire(db, and(eq(feeds.polled_from, file), notInArray(feeds.id, ids), isStale, hasNoWorker));
}

/** Waits until no import is being stored, and keeps the next one waiting until this transaction ends. */
export async function lockImports(transaction: Database): Promise<void> {
  await transaction.execute(sql`select pg_advisory_xact_lock(hashtext('gpuledger import'))`);
}

/** An imported feed retires when its last snapshot goes stale. */
export async function endImport(db: Database, id: number): Promise<void> {
  await db.update(feeds).set({ retired_at: feeds.fresh_until }).where(eq(feeds.id, id));
}

async function resume(db: Database, ids: number[]): Promise<void> {
  await db
    .update(feeds)
    .set({ in_service: true })
    .where(and(inArray(feeds.id, ids), eq(feeds.in_service, false)));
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
  return retired.map(({ source, feed }) => `${source}/${feed}`);
}

const leaseFor = (durationMs: number) => ({ leased_until: fromNow(durationMs) });

/** A lease only spares the provider overlapping polls. The ledger is right without it. */
export async function takeLease(db: Database, id: number, durationMs: number): Promise<boolean> {
  // A lease that runs far longer than any that is given was taken before the clock stepped back.
  const isFree = sql`coalesce(leased_until <= now() or leased_until > now() + interval '1 minute', true)`;
  const taken = await db
    .update(feeds)
    .set(leaseFor(durationMs))
    .where(and(eq(feeds.id, id), eq(feeds.in_service, true), isFree))
    .returning({ id: feeds.id });
  return taken.length > 0;
}

/** A duration of 0 gives the lease back. */
export async function renewLease(db: Database, id: number, durationMs: number): Promise<void> {
  await db.update(feeds).set(leaseFor(durationMs)).where(eq(feeds.id, id));
}
