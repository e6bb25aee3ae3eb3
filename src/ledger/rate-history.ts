import { and, eq, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { type Rate, rateKey } from '../model/rate.ts';
import { rates } from '../schema/offers.ts';
import type { LoadHistory } from './history.ts';

/** Returns the rates of a feed's last stored day, and of so many days before that. */
export function latestRates(db: Database, feedId: number, daysBefore = 0): Promise<Rate[]> {
  const { date, currency, per_euro } = rates;
  const isRecent = sql`date >= (select max(date) from ${rates} where feed_id = ${feedId}) - ${daysBefore}::int`;
  return db
    .select({ date, currency, per_euro })
    .from(rates)
    .where(and(eq(rates.feed_id, feedId), isRecent));
}

export async function firstDayWithoutRate(db: Database, feedId: number): Promise<string | undefined> {
  const [first] = await db.execute<{ day: string }>(sql`
    with priced as (
      select greatest(started_at, gpuledger.pruned_before()) as since
      from gpuledger.feed_coverage join gpuledger_private.feeds using (source, feed)
      where kind <> 'rates'
      union all
      -- Committed GPUs are paid for before anything is recorded, too.
      select since from gpuledger.contracts where committed_gpus is not null
    )
    select to_char(day, 'YYYY-MM-DD') as day
    from (
      select generate_series(date_trunc('day', min(since) at time zone 'UTC'), now() at time zone 'UTC', '1 day') from priced
      except
      select date + generate_series(0, 7) from (select distinct date from ${rates} where feed_id = ${feedId}) stored
    ) unrated (day)
    order by day
    limit 1`);
  return first?.day;
}

/** Rates that are older than this are read only to fill a gap, and are saved without being compared. */
const COMPARED_DAYS = 100;

/** Rates have no spans. Each is added once, or corrected, and is never missing. */
export const loadRateHistory: LoadHistory<Rate> = async (db, feed) => {
  const known = new Map((await latestRates(db, feed.id, COMPARED_DAYS)).map((rate) => [rateKey(rate), rate.per_euro]));
  const unsaved = new Map<string, Rate>();
  return {
    size: known.size,
    alreadyMissing: new Set(),
    missingFrom: () => new Set(),
    apply({ items }) {
      const changed = [...items].filter(([key, rate]) => known.get(key) !== rate.per_euro);
      for (const [key, rate] of changed) {
        known.set(key, rate.per_euro);
        unsaved.set(key, rate);
      }
      return { changes: changed.length };
    },
    takeRows() {
      const rows = { rates: [...unsaved.values()].map((rate) => ({ ...rate, feed_id: feed.id })) };
      unsaved.clear();
      return rows;
    },
  };
};
