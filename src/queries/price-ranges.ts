import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';

export type PriceRange = {
  gpu: string;
  market: string;
  currency: string;
  lowest: number;
  median: number;
  highest: number;
};

/** Returns the range of all the prices per GPU-hour that a source has had, in which a mistyped one stands out. */
export function priceRanges(db: Database, source: string): Promise<PriceRange[]> {
  return db.execute<PriceRange>(sql`
    select gpu, market, currency, min(price_per_gpu_hour) as lowest,
      percentile_cont(0.5) within group (order by price_per_gpu_hour) as median, max(price_per_gpu_hour) as highest
    from gpuledger.offer_history
    where source = ${source} and price_per_gpu_hour is not null
    group by gpu, market, currency
    order by gpu, market, currency`);
}
