/** Reads and writes which runs of snapshots a feed is made of. */
import { eq, sql } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import { groupBy } from '../../model/groups.ts';
import { allPolls, pasts } from '../../schema/feeds.ts';
import type { FeedRow } from '../history.ts';
import { loadPeriods } from './coverage.ts';
import { firstOf, type Held, lastOf, type Origin, type Run } from './timeline.ts';

const originOf = (feed: FeedRow): Origin => (feed.past_of === null ? feed.origin : 'backfill');

/** Returns the time of the first snapshot that a feed recorded itself, or null if it has none. */
export async function firstOwnSnapshotAt(db: Database, feedId: number): Promise<Date | null> {
  const [row] = await db.execute<{ at: Date | null }>(
    sql`select gpuledger_private.first_own_snapshot_at(${feedId}) as at`,
  );
  return row?.at ?? null;
}

/** Returns a feed's runs in order, up to a time or to its end. Its own snapshots make a new run after each retirement. */
export async function loadRuns(db: Database, feed: FeedRow, until: Date | null = null): Promise<Run[]> {
  const joined = await db.select().from(pasts).where(eq(pasts.feed_id, feed.id));
  const periods = await loadPeriods(db, feed, until ?? feed.last_snapshot_at);
  const retirementsMs = periods.flatMap(({ gapUntilMs }, index) =>
    gapUntilMs < (periods[index + 1]?.sinceMs ?? gapUntilMs) ? gapUntilMs : [],
  );
  const snapshots = await db.execute<{ ms: number }>(sql`
    select (extract(epoch from started_at) * 1000)::bigint as ms from ${allPolls}
    where feed_id = ${feed.id} and outcome <> 'failed' and started_at < coalesce(${until}::timestamptz, 'infinity')
    order by started_at`);

  const pastAt = (timeMs: number) => joined.find(({ first_at, last_at }) => timeMs >= +first_at && timeMs <= +last_at);
  const groups = groupBy(
    snapshots.map(({ ms }) => ms),
    (timeMs) => pastAt(timeMs) ?? retirementsMs.findIndex((retiredMs) => retiredMs > timeMs),
  );
  return [...groups].map(([past, timesMs]) => ({
    feedId: feed.id,
    origin: typeof past === 'number' ? originOf(feed) : past.origin,
    timesMs,
  }));
}

export async function loadHeld(db: Database, feed: FeedRow, firstAt: Date): Promise<Held> {
  const runs = await loadRuns(db, feed, firstAt);
  const [oldestPeriod] = await loadPeriods(db, feed, firstAt);
  const oldestMs = runs[0] ? firstOf(runs[0]) : +firstAt;
  return {
    runs,
    own: { feedId: feed.id, origin: originOf(feed), firstAt },
    wasPruned: (oldestPeriod?.sinceMs ?? oldestMs) < oldestMs,
  };
}

export async function saveRuns(transaction: Database, feed_id: number, runs: Run[]): Promise<void> {
  await transaction.delete(pasts).where(eq(pasts.feed_id, feed_id));
  for (const run of runs) {
    const times = { first_at: new Date(firstOf(run)), last_at: new Date(lastOf(run)) };
    await transaction.insert(pasts).values({ feed_id, origin: run.origin, ...times });
  }
}
