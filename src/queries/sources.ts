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
    select source, kinds, state, first_snapshot_at, last_snapshot_at,
      coalesce(snapshots, 0) as snapshots, coalesce(outages, 0) as outages
    from (
      select source, string_agg(distinct kind, ', ' order by kind) as kinds, max(last_snapshot_at) as last_snapshot_at,
        case when bool_or(in_service) then 'polled' when bool_or(origin = 'poll') then 'retired' else 'imported' end
          as state
      from gpuledger.feeds group by source
    ) feeds
    left join (
      select source, min(started_at) as first_snapshot_at, count(*) as snapshots
      from gpuledger.polls where outcome <> 'failed' group by source
    ) polls using (source)
    left join (select source, count(*) as outages from gpuledger.outages group by source) outages using (source)
    order by source`);
}
