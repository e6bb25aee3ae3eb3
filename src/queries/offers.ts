import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { money } from '../model/format.ts';
import { filterArguments, type OfferFilters } from './filters.ts';
import type { Window } from './window.ts';

/** What a buyer needs to know of an offer. All null where there is none. */
export type OfferColumns = {
  price_per_gpu_hour: number | null;
  price_per_hour: number | null;
  extras_per_hour: number | null;
  gpu_count: number | null;
  provider: string | null;
  data_center: string | null;
  region: string | null;
  country: string | null;
  cloud_id: string | null;
};

/** One of the cheapest offers of a GPU and market, beside that series' history. The offer is null when sold out. */
export type PriceRow = OfferColumns & {
  gpu: string;
  market: string;
  currency: string;
  /** Null if it is not known. */
  in_stock: boolean | null;
  rank: number | null;
  best_price: number | null;
  percent_above_usual: number | null;
  usual_price: number | null;
  min_price: number | null;
  in_stock_hours: number;
  observed_hours: number;
  daily_best_prices: (number | null)[];
};

export function prices(
  db: Database,
  { since, until }: Window,
  filters: OfferFilters,
  offersEach: number,
): Promise<PriceRow[]> {
  return db.execute<PriceRow>(sql`
    with cheapest as (
      select *, row_number() over (
        partition by gpu, market, currency order by price_per_gpu_hour, gpu_count, provider, offer_id
      ) as rank
      from gpuledger.offers_at(least(${until}, now()) ${filterArguments(filters)})
      where in_stock and price_per_gpu_hour is not null
    )
    select gpu, market, currency, summary.in_stock, rank, price_per_gpu_hour, price_per_hour, extras_per_hour, gpu_count,
      provider, data_center, region, country, cloud_id, best_price, percent_above_usual, usual_price, min_price,
      in_stock_hours, observed_hours, to_json(daily_best_prices) as daily_best_prices
    from gpuledger.price_summary(${since}, ${until} ${filterArguments(filters)}) summary
    left join (select * from cheapest where rank <= ${offersEach}) offer using (gpu, market, currency)
    where in_stock_hours > 0 or rank is not null
    order by gpu, market, currency, rank`);
}

/** The best price, or why there is none. */
export const bestPriceText = ({ best_price, currency, in_stock }: PriceRow): string =>
  money(best_price, currency) ?? (in_stock === null ? 'unknown' : in_stock ? 'no price' : 'sold out');

export type StockRow = {
  gpu: string;
  market: string;
  in_stock: boolean | null;
  offers: number | null;
  last_seen_at: Date | null;
  in_stock_ratio: number | null;
  sell_outs: number;
  median_window_hours: number | null;
  best_hours_start: number | null;
  best_hours_ratio: number | null;
  observed_hours: number;
};

export function stock(db: Database, { since, until, timeZone }: Window, filters: OfferFilters): Promise<StockRow[]> {
  return db.execute<StockRow>(sql`
    select * from gpuledger.stock_summary(${since}, ${until}, ${timeZone} ${filterArguments(filters)})
    where observed_hours > 0 or in_stock`);
}
