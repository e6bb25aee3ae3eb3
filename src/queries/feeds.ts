import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { SECOND_MS } from '../model/duration.ts';
import { ago } from '../model/format.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { type Row, select } from './select.ts';

export type FeedStatus = Row<'feed_status'>;
export type StaleCluster = Row<'stale_clusters'>;

export const feedStatus = (db: Database) => select(db, 'feed_status', {}, sql`order by source, feed`);
export const staleClusters = (db: Database) => select(db, 'stale_clusters', {}, sql`order by source, cluster`);
export const unfinishedBackfills = (db: Database) =>
  select(db, 'backfill_status', {}, sql`where finished_at is null order by source, feed`);
export const workerStatus = (db: Database) => select(db, 'workers', {}, sql`order by started_at`);

export function lastSnapshotText({ last_success_at }: FeedStatus, now: Date): string {
  if (last_success_at && +last_success_at > +now + SECOND_MS) return 'in the future';
  return ago(last_success_at, now) ?? 'never';
}

type HeldFeed = Pick<Row<'feeds'>, 'source' | 'kind' | 'in_service' | 'first_snapshot_at' | 'last_snapshot_at'>;

/** Returns every feed that the ledger has had, the retired and the imported too. */
export const heldFeeds = (db: Database): Promise<HeldFeed[]> =>
  db.execute<HeldFeed>(sql`select source, kind, in_service, first_snapshot_at, last_snapshot_at from gpuledger.feeds`);

export const hasSnapshots = async (db: Database, kind: FeedKind): Promise<boolean> =>
  (await heldFeeds(db)).some((feed) => feed.kind === kind && feed.last_snapshot_at !== null);

/** Returns the polled feeds that have retired in the last day, and that are not in service under other filters. */
export const recentRetirements = (db: Database) =>
  db.execute<Pick<Row<'feeds'>, 'source' | 'feed' | 'retired_at'>>(sql`
    select source, feed, max(retired_at) as retired_at from gpuledger.feeds
    where origin = 'poll'
    group by source, feed
    having not bool_or(in_service) and max(retired_at) > now() - interval '1 day'
    order by source, feed`);

/** This is `feedName` in SQL, to sort by. */
export const FEED_NAME = "source || '/' || feed";
