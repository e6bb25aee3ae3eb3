/** `in_stock` and `price_below`. */
import { sql } from 'drizzle-orm';
import { z } from 'zod';
import { DAY_MS, MINUTE_MS } from '../../model/duration.ts';
import { counted, money, signedPercent } from '../../model/format.ts';
import { MARKETS } from '../../model/offer.ts';
import { filterArguments, type OfferFilters } from '../../queries/filters.ts';
import type { OfferColumns } from '../../queries/offers.ts';
import { choice, list, section, word } from '../../settings/fields.ts';
import { type Moment, type RuleSchema, ruleFields, type Sighting } from '../rule.ts';

const USUAL_WINDOW_MS = 30 * DAY_MS;
/** A month's mean hardly moves in this time, and is by far the dearest thing that a rule asks for. */
const USUAL_KEPT_MS = 10 * MINUTE_MS;
const USUAL_NEEDS = { observedHours: 72, inStockHours: 6 };

const offerFields = {
  ...ruleFields,
  gpus: list(word).optional(),
  markets: list(choice(MARKETS)).optional(),
  providers: list(word).optional(),
  regions: list(word).optional(),
  countries: list(word).optional(),
  min_gpu_count: z.int().min(0).max(1e6).optional(),
  multi_node: z.boolean().optional(),
};

function filtersOf(settings: OfferFilters): OfferFilters {
  const { gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node } = settings;
  return { gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node };
}

/** A GPU in a market, with its cheapest offer now if it has one. */
type Series = OfferColumns & {
  gpu: string;
  market: string;
  currency: string | null;
  in_stock: boolean | null;
  is_observed: boolean;
  offers: number | null;
};

type Priced = Series & { usual_price_per_gpu_hour: number | null };
type Usual = { gpu: string; market: string; currency: string; usual_price: number };

/** With no currency, it prefers offers in USD: prices in two currencies are never compared. */
function seriesReader(filters: OfferFilters, currency?: string): (moment: Moment) => Promise<Priced[]> {
  let usual: { rows: Usual[]; expiresAtMs: number } = { rows: [], expiresAtMs: 0 };

  return async ({ db, now }) => {
    const series = await db.execute<Series>(sql`
      select gpu, market, stock.in_stock, is_observed, offers, gpu_count, provider, data_center, region, country,
        cloud_id, price_per_gpu_hour, price_per_hour, extras_per_hour, currency
      from gpuledger.stock_at(now() ${filterArguments(filters)}) stock
      left join (
        select distinct on (gpu, market) * from gpuledger.offers_at(now() ${filterArguments(filters)})
        where in_stock and ${currency ? sql`currency = ${currency}` : sql`true`}
        order by gpu, market, price_per_gpu_hour is null, currency <> 'USD', currency, price_per_gpu_hour, gpu_count
      ) cheapest using (gpu, market)`);
    if (+now >= usual.expiresAtMs && series.some((each) => each.in_stock)) {
      const rows = await db.execute<Usual>(sql`
        select gpu, market, currency, usual_price
        from gpuledger.price_summary(${new Date(+now - USUAL_WINDOW_MS)}, ${now} ${filterArguments(filters)})
        where observed_hours >= ${USUAL_NEEDS.observedHours} and in_stock_hours >= ${USUAL_NEEDS.inStockHours}`);
      usual = { rows, expiresAtMs: +now + USUAL_KEPT_MS };
    }
    return series.map((each) => {
      const own = usual.rows.find(
        (row) => row.gpu === each.gpu && row.market === each.market && row.currency === each.currency,
      );
      return { ...each, usual_price_per_gpu_hour: own?.usual_price ?? null };
    });
  };
}

function sightingOf(series: Priced, holds: boolean | null): Sighting {
  const { in_stock: _inStock, is_observed: _isObserved, ...facts } = series;
  const name = `${series.gpu} ${series.market.replace('_', '-')}`;
  return { key: name, name, holds, text: describe(series), facts };
}

function describe(series: Priced): string {
  const { price_per_gpu_hour: price, usual_price_per_gpu_hour: usual, currency } = series;
  if (series.gpu_count === null) return series.in_stock ? 'is on offer only in another currency.' : 'is sold out.';
  const place = [series.provider, series.data_center ?? series.region, series.country].filter(Boolean).join(', ');
  const cost =
    price && currency
      ? `${money(price, currency)} per GPU-hour (${money(series.price_per_hour, currency)} an hour)`
      : 'no listed price';
  const against =
    price && usual && currency
      ? `, ${signedPercent(100 * (price / usual - 1))} against the usual ${money(usual, currency)}`
      : '';
  return `has ${counted(series.offers ?? 0, 'offer')}. The best is ${counted(series.gpu_count, 'GPU')} at ${cost}${against}${place && `, from ${place}`}.`;
}

export const inStock: RuleSchema = section(offerFields).transform((settings) => {
  const filters = filtersOf(settings);
  const read = seriesReader(filters);
  return {
    settings,
    filters,
    watches: 'offers' as const,
    defaultForMs: 0,
    description: 'in stock',
    noun: 'GPU type',
    titles: { firing: (subjects) => `In stock: ${subjects}`, resolved: (subjects) => `Sold out: ${subjects}` },
    look: async (moment) => (await read(moment)).map((series) => sightingOf(series, series.in_stock)),
  };
});

export const priceBelow: RuleSchema = section({
  ...offerFields,
  price_per_gpu_hour: z.number().positive().optional(),
  percent_below_usual: z.number().positive().lt(100).optional(),
  currency: word.transform((code) => code.toUpperCase()).default('USD'),
})
  .refine(
    (settings) => (settings.price_per_gpu_hour === undefined) !== (settings.percent_below_usual === undefined),
    'needs either price_per_gpu_hour or percent_below_usual, and not both.',
  )
  .transform((settings) => {
    const { price_per_gpu_hour: limit, percent_below_usual: percent = 0, currency } = settings;
    const filters = filtersOf(settings);
    const read = seriesReader(filters, currency);

    function isBelow({
      price_per_gpu_hour: price,
      usual_price_per_gpu_hour: usual,
      is_observed,
    }: Priced): boolean | null {
      const threshold = limit ?? (usual === null ? null : usual * (1 - percent / 100));
      if (price !== null && threshold === null) return null;
      if (price !== null && threshold !== null && price < threshold) return true;
      // A feed that is stale could be listing a cheaper one.
      return is_observed ? false : null;
    }
    return {
      settings,
      filters,
      watches: 'offers' as const,
      defaultForMs: 0,
      description: limit ? `below ${money(limit, currency)} per GPU-hour` : `${percent}% below usual`,
      noun: 'GPU type',
      titles: { firing: (subjects) => `Low price: ${subjects}`, resolved: (subjects) => `Low price over: ${subjects}` },
      look: async (moment) => (await read(moment)).map((series) => sightingOf(series, isBelow(series))),
    };
  });
