import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { hours, money } from '../model/format.ts';
import type { Filters } from '../settings/filters.ts';
import { filterArguments } from './filters.ts';
import { standardZone, type Window } from './window.ts';

/** What a buyer needs to know of an offer. Every field is null where there is none. */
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
  /** This is null if it is not known. */
  in_stock: boolean | null;
  rank: number | null;
  best_price: number | null;
  percent_above_usual: number | null;
  usual_price: number | null;
  min_price: number | null;
  in_stock_hours: number;
  observed_hours: number;
  daily_best_prices: (number | null)[];
  best_extras_per_gpu_hour: number | null;
};

export function prices(
  db: Database,
  { since, until }: Window,
  filters: Filters,
  offersEach: number,
): Promise<PriceRow[]> {
  return db.execute<PriceRow>(sql`
    select gpu, market, currency, summary.in_stock, rank, price_per_gpu_hour, price_per_hour, extras_per_hour, gpu_count,
      provider, data_center, region, country, cloud_id, best_price, percent_above_usual, usual_price, min_price,
      in_stock_hours, observed_hours, to_json(daily_best_prices) as daily_best_prices, best_extras_per_gpu_hour
    from gpuledger.price_summary(${since}, ${until} ${filterArguments('offers', filters)}) summary
    left join (
      select * from gpuledger.cheapest_offers(least(${until}, now()) ${filterArguments('offers', filters)})
      where rank <= ${offersEach} and price_per_gpu_hour is not null
    ) offer using (gpu, market, currency)
    where in_stock_hours > 0 or rank is not null
    order by gpu, market, currency, rank`);
}

/** Gives the best price, or says why there is none. */
export const bestPriceText = ({ best_price, currency, in_stock }: PriceRow): string =>
  money(best_price, currency) ?? (in_stock === null ? 'unknown' : in_stock ? 'no price' : 'sold out');

/** Gives what the best offer costs on top of its price, as in `+$0.46`. */
export const extrasText = ({ best_extras_per_gpu_hour: extras, currency }: PriceRow): string | null =>
  extras ? `+${money(extras, currency)}` : null;

/** Says why some rows have no usual price, or is null if all have one. */
export function whyNoUsualPrice(rows: PriceRow[]): string | null {
  const observed = rows.flatMap((row) =>
    row.usual_price === null && row.in_stock_hours > 0 ? row.observed_hours : [],
  );
  if (observed.length === 0) return null;
  const which = observed.length === rows.length ? 'There is no usual price yet' : 'Some have no usual price yet';
  return `${which}: ${hours(Math.max(...observed))} observed so far. It takes 72 hours, or half of the window.`;
}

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

export function stock(db: Database, { since, until, timeZone }: Window, filters: Filters): Promise<StockRow[]> {
  return db.execute<StockRow>(sql`
    select * from gpuledger.stock_summary(${since}, ${until}, ${standardZone(timeZone)} ${filterArguments('offers', filters)})
    where observed_hours > 0 or in_stock`);
}

/** A GPU in a market now, with its cheapest offer if it has one. */
export type SeriesNow = OfferColumns & {
  gpu: string;
  market: string;
  currency: string | null;
  in_stock: boolean | null;
  is_observed: boolean;
  offers: number | null;
};

/** Prices in two currencies are never compared. Without a currency, an offer in USD is preferred. */
export function seriesNow(db: Database, filters: Filters, currency: string | undefined): Promise<SeriesNow[]> {
  return db.execute<SeriesNow>(sql`
    select gpu, market, in_stock, is_observed, offers, gpu_count, provider, data_center, region, country,
      cloud_id, price_per_gpu_hour, price_per_hour, extras_per_hour, currency
    from gpuledger.stock_at(now() ${filterArguments('offers', filters)})
    left join (
      select distinct on (gpu, market) * from gpuledger.cheapest_offers(now() ${filterArguments('offers', filters)})
      where rank = 1 and ${currency ? sql`currency = ${currency}` : sql`true`}
      order by gpu, market, price_per_gpu_hour is null, currency <> 'USD', currency
    ) cheapest using (gpu, market)`);
}

export type UsualPrice = {
  gpu: string;
  market: string;
  currency: string;
  usual_price: number;
  in_stock_hours: number;
};

export function usualPrices(db: Database, since: Date, until: Date, filters: Filters): Promise<UsualPrice[]> {
  return db.execute<UsualPrice>(sql`
    select gpu, market, currency, usual_price, in_stock_hours
    from gpuledger.price_summary(${since}, ${until} ${filterArguments('offers', filters)})
    where usual_price is not null`);
}
