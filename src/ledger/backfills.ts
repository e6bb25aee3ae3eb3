/** Keeps how far each feed has come in reading its own past, so that any worker can go on from there. */
import { and, eq, isNotNull, isNull, sql } from 'drizzle-orm';
import { databaseNow, fromNow } from '../database/clock.ts';
import type { Database } from '../database/connect.ts';
import { SECOND_MS } from '../model/duration.ts';
import { text } from '../model/values.ts';
import { backfills, polls } from '../schema/feeds.ts';

export type Backfill = typeof backfills.$inferSelect;

/** A lease only spares the provider a second reader. The ledger is right without it. */
export const BACKFILL_LEASE_MS = 10 * SECOND_MS;

/** The window is part of the test, so that a worker which was held up cannot move a later backfill on. */
const isUnderWay = ({ feed_id, since }: Backfill) =>
  and(eq(backfills.feed_id, feed_id), eq(backfills.since, since), isNull(backfills.finished_at));

export async function storedBackfill(db: Database, feedId: number): Promise<Backfill | undefined> {
  const [stored] = await db.select().from(backfills).where(eq(backfills.feed_id, feedId));
  return stored;
}

/** Returns the time from which a past is wanted. What has been pruned is not. */
export async function wantedSince(db: Database, reachMs: number): Promise<Date> {
  const [row] = await db.execute<{ since: Date }>(
    sql`select greatest(date_trunc('milliseconds', ${fromNow(-reachMs)}), gpuledger.pruned_before()) as since`,
  );
  if (!row) throw new Error('the database did not tell its time');
  return row.since;
}

/** Begins a backfill with its lease taken, in place of one that has finished. Returns nothing if another came first. */
export async function beginBackfill(db: Database, feedId: number, since: Date, until: Date) {
  const fresh = { since, until, read_until: since, finished_at: null, leased_until: fromNow(BACKFILL_LEASE_MS) };
  const [begun] = await db
    .insert(backfills)
    .values({ feed_id: feedId, ...fresh })
    .onConflictDoUpdate({
      target: backfills.feed_id,
      set: fresh,
      setWhere: and(isNotNull(backfills.finished_at), sql`${backfills.since} > excluded.since`),
    })
    .returning();
  return begun;
}

/** Returns the backfill as it is now, or nothing if it is leased and `isForced` is not set. */
export async function takeBackfill(db: Database, backfill: Backfill, isForced: boolean) {
  // A lease that runs far longer than any that is given was taken before the clock stepped back.
  const isFree = sql`(leased_until <= now() or leased_until > now() + interval '1 hour')`;
  const [taken] = await db
    .update(backfills)
    .set({ leased_until: fromNow(BACKFILL_LEASE_MS) })
    .where(and(isUnderWay(backfill), isForced ? undefined : isFree))
    .returning();
  return taken;
}

export async function renewBackfillLease(db: Database, backfill: Backfill): Promise<void> {
  await db
    .update(backfills)
    .set({ leased_until: fromNow(BACKFILL_LEASE_MS) })
    .where(isUnderWay(backfill));
}

/** Notes that everything before `readUntil` has been saved, which ends any run of failures. */
export async function advanceBackfill(db: Database, backfill: Backfill, readUntil: Date): Promise<void> {
  await db
    .update(backfills)
    .set({ read_until: sql`greatest(read_until, ${readUntil})`, failures: 0, error: null })
    .where(isUnderWay(backfill));
}

/** The lease is kept for `waitMs`, so that no worker tries again before then. */
export async function failBackfill(db: Database, backfill: Backfill, message: string, waitMs: number): Promise<void> {
  await db
    .update(backfills)
    .set({ failures: sql`failures + 1`, error: text(message), leased_until: fromNow(waitMs) })
    .where(isUnderWay(backfill));
}

export async function finishBackfill(db: Database, backfill: Backfill): Promise<void> {
  await db
    .update(backfills)
    .set({ read_until: backfill.until, finished_at: databaseNow, failures: 0, error: null })
    .where(isUnderWay(backfill));
}

/** Returns when a backfill last finished, by any worker. What rests on the older history must be worked out anew then. */
export async function lastBackfillAt(db: Database): Promise<Date | null> {
  const [row] = await db.execute<{ at: Date | null }>(sql`select max(finished_at) as at from ${backfills}`);
  return row?.at ?? null;
}

export async function hasBackfillSinceLastPoll(db: Database, feedId: number): Promise<boolean> {
  const lastPollAt = sql`(select max(started_at) from ${polls} where ${polls.feed_id} = ${feedId})`;
  return (await db.$count(backfills, sql`finished_at >= ${lastPollAt} and finished_at <= now()`)) > 0;
}
