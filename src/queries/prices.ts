import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { HOUR_MS } from '../model/duration.ts';
import { duration, hours, money } from '../model/format.ts';
import { firstOfEach } from '../model/groups.ts';
import { isListMarket } from '../model/offer.ts';
import type { Filters } from '../settings/filters.ts';
import { filterArguments } from './filters.ts';
import type { Window } from './window.ts';

/** What a buyer needs to know of an offer. Every field is null where there is none. */
export type OfferColumns = {
  price_per_gpu_hour: number | null;
  price_per_hour: number | null;
  extras_per_hour: number | null;
  prepaid_hours: number | null;
  gpu_count: number | null;
  provider: string | null;
  source: string | null;
  data_center: string | null;
  region: string | null;
  country: string | null;
  cloud_id: string | null;
  /** The price per GPU-hour in the currency that was asked for, or in its own if there is no rate. */
  ranked_price: number | null;
  ranked_currency: string | null;
};

/** The state of a series at the end of a window. */
export type Present = {
  market: string;
  currency: string;
  /** This is null if it is not known, and for a list price. */
  in_stock: boolean | null;
  /** Whether the best price is known. */
  is_observed: boolean;
  best_price: number | null;
  best_extras_per_gpu_hour: number | null;
};

/** One of the cheapest offers of a GPU and market, beside the history of its currency. The offer is null when sold out. */
export type PriceRow = OfferColumns &
  Present & {
    gpu: string;
    rank: number | null;
    ranked_price_per_gb: number | null;
    percent_above_usual: number | null;
    usual_price: number | null;
    min_price: number | null;
    in_stock_hours: number;
    observed_hours: number;
    daily_best_prices: (number | null)[];
    missing_sources: string[] | null;
  };

const cheapestOffers = (until: Date, filters: Filters, currency: string, maxRank: number | null) =>
  sql`gpuledger.cheapest_offers(
    least(${until}::timestamptz, now()) ${filterArguments('offers', filters)}, in_currency => ${currency}, max_rank => ${maxRank})`;

export type RankedOffer = OfferColumns & {
  gpu: string;
  market: string;
  offer_id: string;
  currency: string | null;
  /** The price of the whole offer for an hour, with its extras. */
  total_per_hour: number | null;
};

/** Returns every offer that was in stock at the end of a window, and every list price. */
export const offersInStock = (
  db: Database,
  { until }: Window,
  filters: Filters,
  currency: string,
): Promise<RankedOffer[]> =>
  db.execute<RankedOffer>(sql`
    select *, price_per_hour + coalesce(extras_per_hour, 0) as total_per_hour
    from ${cheapestOffers(until, filters, currency, null)}
    order by ranked_price, gpu_count, provider, offer_id`);

/** Each currency's best offer has a row, even if it is not among the first `offersEach`. */
export function prices(db: Database, window: Window, filters: Filters, offersEach: number, currency: string) {
  return db.execute<PriceRow>(sql`
    select gpu, market, currency, in_stock, rank, price_per_gpu_hour, price_per_hour, extras_per_hour, gpu_count,
      provider, data_center, region, country, cloud_id, source, prepaid_hours, ranked_price, ranked_currency,
      ranked_price_per_gb, best_price, percent_above_usual,
      usual_price, min_price, in_stock_hours, observed_hours, to_json(daily_best_prices) as daily_best_prices,
      best_extras_per_gpu_hour, is_observed, missing_sources
    from gpuledger.price_summary(${window.since}, ${window.until} ${filterArguments('offers', filters)})
    left join (
      select * from ${cheapestOffers(window.until, filters, currency, offersEach)}
      where price_per_gpu_hour is not null
    ) offer using (gpu, market, currency)
    order by gpu, market like 'list%', market, ranked_currency <> ${currency}, ranked_currency, rank, currency`);
}

/** Keeps one row for each GPU, market and currency. */
export const bestOfEach = (rows: PriceRow[]): PriceRow[] =>
  firstOfEach(rows, ({ gpu, market, currency }) => JSON.stringify([gpu, market, currency]));

type Converted = Pick<OfferColumns, 'ranked_price' | 'ranked_currency'> & { currency: string | null };

/** Gives a price in its own currency, and beside it in the one in which it was ranked, as in `€0.80 ($0.93)`. */
export function convertedText(
  price: number | null,
  { currency, ranked_price, ranked_currency }: Converted,
): string | null {
  const own = currency && money(price, currency);
  return own && ranked_currency && ranked_currency !== currency
    ? `${own} (${money(ranked_price, ranked_currency)})`
    : own;
}

/** Gives the best price, or says why there is none. */
export function bestPriceText(row: Present & Converted): string {
  const price = convertedText(row.best_price, row);
  if (price || !row.is_observed) return price ?? 'unknown';
  if (isListMarket(row.market)) return 'not listed';
  return row.in_stock === null ? 'unknown' : row.in_stock ? 'no price' : 'sold out';
}

/** Gives what the best offer costs on top of its price, as in `+$0.46`. */
export const extrasText = ({ best_extras_per_gpu_hour: extras, currency }: Present): string | null =>
  extras ? `+${money(extras, currency)}` : null;

export const termText = ({ prepaid_hours }: Pick<OfferColumns, 'prepaid_hours'>): string | null =>
  prepaid_hours ? duration(prepaid_hours * HOUR_MS) : null;

export const placeOf = (row: Pick<OfferColumns, 'data_center' | 'region' | 'country'>): string | null =>
  row.data_center ?? row.region ?? row.country;

/** Says why some rows have no usual price, or is null if all have one. */
export function whyNoUsualPrice(
  rows: Pick<PriceRow, 'usual_price' | 'in_stock_hours' | 'observed_hours'>[],
): string | null {
  const observed = rows.flatMap((row) =>
    row.usual_price === null && row.in_stock_hours > 0 ? row.observed_hours : [],
  );
  if (observed.length === 0) return null;
  const which = rows.every((row) => row.usual_price === null)
    ? 'There is no usual price yet'
    : 'Some have no usual price yet';
  return `${which}: ${hours(Math.max(...observed))} observed so far. It takes 72 hours, or half of the window.`;
}

/** Says which currencies could not be converted, or is null if all could. */
export function whyRankedApart(rows: Pick<OfferColumns, 'ranked_currency'>[], currency: string): string | null {
  const apart = new Set(
    rows.flatMap(({ ranked_currency }) => (ranked_currency && ranked_currency !== currency ? ranked_currency : [])),
  );
  if (apart.size === 0) return null;
  const advice = 'A source of type ecb brings rates.';
  return `Prices in ${[...apart].join(' and ')} are ranked apart, as there is no exchange rate to ${currency} from that week. ${advice}`;
}

export type StaleOffers = {
  source: string;
  provider: string | null;
  offers: number;
  price: number | null;
  currency: string;
};

/** Returns the offers that are stale although their source is fresh, as in a dropout, with the lowest of their prices. */
export const staleOffersOfFreshSources = (db: Database, filters: Filters): Promise<StaleOffers[]> =>
  db.execute<StaleOffers>(sql`
    select source, provider, count(*) as offers, min(price_per_gpu_hour) as price, currency
    from gpuledger.stale_offers_at(now() ${filterArguments('offers', filters)})
    where source not in (select source from gpuledger.feed_status where not is_fresh)
    group by source, provider, currency
    order by source, provider`);

/** Returns what one unit of each currency was worth in another at the end of a window. One with no rate is left out. */
export async function exchangeRates(
  db: Database,
  { until }: Window,
  from: string[],
  to: string,
): Promise<Map<string, number>> {
  const rows = await db.execute<{ currency: string; rate: number | null }>(sql`
    select currency, gpuledger.exchange_rate(currency, ${to}, least(${until}::timestamptz, now()))::float8 as rate
    from unnest(${sql.param([...new Set(from)])}::text[]) as currency`);
  return new Map(rows.flatMap(({ currency, rate }) => (rate === null ? [] : [[currency, rate]])));
}
