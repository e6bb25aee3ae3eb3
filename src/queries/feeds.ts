import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { FeedKind } from '../model/snapshot.ts';

export type FeedStatus = {
  source: string;
  feed: string;
  kind: FeedKind;
  last_success_at: Date | null;
  is_fresh: boolean;
  fresh_until: Date | null;
  consecutive_failures: number;
  last_poll_at: Date | null;
  last_outcome: string | null;
  last_error: string | null;
};

export const feedStatus = (db: Database): Promise<FeedStatus[]> =>
  db.execute<FeedStatus>(sql`select * from gpuledger.feed_status order by source, feed`);

export type HeldFeed = { source: string; kind: FeedKind; in_service: boolean; last_snapshot_at: Date | null };

/** Returns every feed that the ledger has had, the retired and the imported too. */
export const heldFeeds = (db: Database): Promise<HeldFeed[]> =>
  db.execute<HeldFeed>(sql`select source, kind, in_service, last_snapshot_at from gpuledger.feeds`);

export async function hasSnapshots(db: Database, kind: FeedKind): Promise<boolean> {
  const rows = await db.execute(sql`select from gpuledger.feeds where kind = ${kind} and last_snapshot_at is not null`);
  return rows.length > 0;
}

export type StaleCluster = {
  source: string;
  feed: string;
  cluster_id: string;
  cluster: string;
  stale_since: Date;
  reason: string;
};

export const staleClusters = (db: Database): Promise<StaleCluster[]> =>
  db.execute<StaleCluster>(sql`select * from gpuledger.stale_clusters order by source, cluster`);

export type RetiredFeed = { source: string; feed: string; retired_at: Date };

/** Returns the polled feeds that have retired in the last day, and that are not in service under other filters. */
export const recentRetirements = (db: Database): Promise<RetiredFeed[]> =>
  db.execute<RetiredFeed>(sql`
    select source, feed, max(retired_at) as retired_at from gpuledger.feeds
    where origin = 'poll'
    group by source, feed
    having not bool_or(in_service) and max(retired_at) > now() - interval '1 day'
    order by source, feed`);

export type WorkerStatus = {
  host: string;
  settings: string;
  is_in_force: boolean;
  sources: string[];
  problem: string | null;
};

export const workerStatus = (db: Database): Promise<WorkerStatus[]> =>
  db.execute<WorkerStatus>(sql`select * from gpuledger.workers order by started_at`);
