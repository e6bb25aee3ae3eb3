/** The words for a price, wherever one is shown. */
import { sql } from 'drizzle-orm';
import { HOUR_MS } from '../model/duration.ts';
import { clockTime, duration, hours, money, windowText } from '../model/format.ts';
import { firstOfEach } from '../model/groups.ts';
import { isListMarket } from '../model/offer.ts';
import { argumentsOf, type Row, relation, type Scope } from './select.ts';
import type { Window } from './window.ts';

export type PriceRow = Row<'best_prices'>;

/** A price that is at least this far from the usual one is marked. */
export const NOTABLE_PERCENT = 5;

/** Says when a window ends, which is the time of its best prices and of its offers. */
export const endingText = ({ endsNow, until, timeZone }: Window): string =>
  endsNow ? 'now' : `at ${clockTime(until, timeZone)}`;

export const marketName = (market: string): string => market.replace('_', '-');

export const usualPeriodText = (window: Window): string =>
  `The usual price is the mean of the best price from ${windowText(window)}.`;

/** Keeps the best row of each series. An offer that has no exchange rate is in no series, and has no `is_observed`. */
export function bestOfEach(rows: PriceRow[]): PriceRow[] {
  const inSeries = rows.filter((row) => row.is_observed !== null);
  return firstOfEach(inSeries, (row) => JSON.stringify([row.gpu, row.market, row.ranked_currency]));
}

type Converted = Pick<Row<'cheapest_offers'>, 'ranked_price' | 'ranked_currency' | 'currency'>;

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

export function whyNoBestPrice(
  row: Pick<PriceRow, 'market' | 'in_stock' | 'is_observed' | 'unconverted_currencies'>,
): string {
  if (!row.is_observed) return 'unknown';
  if (row.in_stock !== false && row.unconverted_currencies?.length) return 'no rate';
  if (isListMarket(row.market)) return 'not listed';
  return row.in_stock === null ? 'unknown' : row.in_stock ? 'no price' : 'sold out';
}

/** Gives what the best offer costs on top of its price, as in `+$0.46`. */
export const extrasText = (extras: number | null, currency: string): string | null =>
  extras ? `+${money(extras, currency)}` : null;

export const termText = ({ prepaid_hours }: Pick<PriceRow, 'prepaid_hours'>): string | null =>
  prepaid_hours ? duration(prepaid_hours * HOUR_MS) : null;

/** This is `placeOf` in SQL, to sort by. */
export const PLACE = 'coalesce(data_center, region, country)';

export const placeOf = (row: Pick<PriceRow, 'data_center' | 'region' | 'country'>): string | null =>
  row.data_center ?? row.region ?? row.country;

/** Says why some rows have no usual price, or is null if all have one. */
export function whyNoUsualPrice(
  rows: Pick<PriceRow, 'usual_price' | 'in_stock_hours' | 'observed_hours'>[],
): string | null {
  const observed = rows.flatMap((row) =>
    row.usual_price === null && row.in_stock_hours ? (row.observed_hours ?? []) : [],
  );
  if (observed.length === 0) return null;
  const which = rows.every((row) => row.usual_price === null)
    ? 'There is no usual price yet'
    : 'Some have no usual price yet';
  return `${which}: ${hours(Math.max(...observed))} observed so far. It takes 72 hours, or half of the window.`;
}

type MaybeConverted = { ranked_currency: string | null; unconverted_currencies?: string[] | null };

/** Says which currencies could not be converted, or is null if all could. */
export function whyUnconverted(rows: MaybeConverted[], currency: string): string | null {
  const leftOut = new Set(rows.flatMap((row) => row.unconverted_currencies ?? []));
  const apart = new Set(rows.flatMap((row) => row.ranked_currency ?? []).filter((each) => each !== currency));
  if (leftOut.size + apart.size === 0) return null;
  const sentences = [
    leftOut.size > 0 &&
      `These prices leave out offers in ${[...leftOut].join(' and ')} on the days with no exchange rate to ${currency}.`,
    apart.size > 0 &&
      `Prices in ${[...apart].join(' and ')} are ranked apart, as there is no exchange rate to ${currency} from that week.`,
    'A source of type ecb brings rates.',
  ];
  return sentences.filter(Boolean).join(' ');
}

type StaleOffers = Pick<PriceRow, 'source' | 'provider' | 'currency'> & { offers: number; price: number | null };

/** Returns the offers that are stale although their source is fresh, as in a dropout, with the lowest of their prices. */
export const staleOffersOfFreshSources = (scope: Scope): Promise<StaleOffers[]> =>
  scope.db.execute<StaleOffers>(sql`
    select source, provider, count(*) as offers, min(price_per_gpu_hour) as price, currency
    from ${relation('stale_offers_at', { ...argumentsOf(scope), at: sql`now()` })}
    where source not in (select source from gpuledger.feed_status where not is_fresh)
    group by source, provider, currency
    order by source, provider`);
