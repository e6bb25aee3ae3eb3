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

export async function hasSnapshots(db: Database, kind: FeedKind): Promise<boolean> {
  const rows = await db.execute(sql`select from gpuledger.feeds where kind = ${kind} and last_snapshot_at is not null`);
  return rows.length > 0;
}
