import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';

export type SourceRow = {
  source: string;
  /** The kinds of its feeds, joined by commas. */
  kinds: string;
  state: 'polled' | 'retired' | 'imported';
  first_snapshot_at: Date | null;
  last_snapshot_at: Date | null;
  snapshots: number;
  outages: number;
};

/** Returns every source that the ledger has, with how much it holds. */
export function listSources(db: Database): Promise<SourceRow[]> {
  return db.execute<SourceRow>(sql`
    select source, string_agg(distinct kind, ', ' order by kind) as kinds,
      case when bool_or(in_service) then 'polled' when bool_or(origin = 'poll') then 'retired' else 'imported' end
        as state,
      min(first_snapshot_at) as first_snapshot_at, max(last_snapshot_at) as last_snapshot_at,
      sum(snapshots) as snapshots, sum(outages) as outages
    from gpuledger.feeds
    group by source
    order by source`);
}
