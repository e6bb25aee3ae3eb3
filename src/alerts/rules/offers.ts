/** The rules `in_stock` and `price_below`. */
import { z } from 'zod';
import { DAY_MS, MINUTE_MS } from '../../model/duration.ts';
import { counted, money, signedPercent } from '../../model/format.ts';
import type { Market } from '../../model/offer.ts';
import { type SeriesNow, seriesNow, type UsualPrice, usualPrices } from '../../queries/offers.ts';
import { numeric, word } from '../../settings/fields.ts';
import type { Filters } from '../../settings/filters.ts';
import { defineRule, type Evaluation, type EvaluationContext } from '../rule.ts';

const USUAL_WINDOW_MS = 30 * DAY_MS;
/** A month's mean hardly moves in this time, and is by far the slowest query of a rule. */
const USUAL_KEPT_MS = 10 * MINUTE_MS;
/** A GPU that was in stock for less time than this has no price that one could wait for. */
const USUAL_NEEDS_HOURS_IN_STOCK = 6;
/** A year's commitment at a low price is not what someone who sets a limit is waiting for. */
const DEFAULT_MARKETS: Market[] = ['on_demand', 'spot', 'community'];

type Series = SeriesNow & { usual_price_per_gpu_hour: number | null };

function seriesReader(chosen: Filters, currency?: string): (context: EvaluationContext) => Promise<Series[]> {
  const filters = { ...chosen, markets: chosen.markets ?? DEFAULT_MARKETS };
  let usual: { rows: UsualPrice[]; expiresAtMs: number } = { rows: [], expiresAtMs: 0 };

  return async ({ db, now }) => {
    const series = await seriesNow(db, filters, currency);
    if (+now >= usual.expiresAtMs && series.some((each) => each.in_stock)) {
      const rows = (await usualPrices(db, new Date(+now - USUAL_WINDOW_MS), now, filters)).filter(
        (row) => row.in_stock_hours >= USUAL_NEEDS_HOURS_IN_STOCK,
      );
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

/** The name of a subject of these rules, which is also its key. */
export const seriesSubject = (gpu: string, market: string): string => `${gpu} ${market.replace('_', '-')}`;

function evaluationOf(series: Series, isMet: boolean | null): Evaluation {
  const { in_stock: _inStock, is_observed: _isObserved, ...facts } = series;
  const name = seriesSubject(series.gpu, series.market);
  return { key: name, name, isMet, text: describe(series), facts };
}

function describe(series: Series): string {
  const { price_per_gpu_hour: price, usual_price_per_gpu_hour: usual, currency } = series;
  if (series.gpu_count === null) return series.in_stock ? 'is on offer only in another currency.' : 'is sold out.';
  const place = [series.provider, series.data_center ?? series.region, series.country].filter(Boolean).join(', ');
  const extras =
    series.extras_per_hour && currency ? `, plus ${money(series.extras_per_hour, currency)} of extras` : '';
  const cost =
    price && currency
      ? `${money(price, currency)} per GPU-hour (${money(series.price_per_hour, currency)} an hour${extras})`
      : 'no listed price';
  const against =
    price && usual && currency
      ? `, ${signedPercent(100 * (price / usual - 1))} against the usual ${money(usual, currency)}`
      : '';
  return `has ${counted(series.offers ?? 0, 'offer')}. The best is ${counted(series.gpu_count, 'GPU')} at ${cost}${against}${place && `, from ${place}`}.`;
}

export const inStock = defineRule({
  watches: 'offers',
  settings: {},
  condition(_settings, filters) {
    const read = seriesReader(filters);
    return {
      defaultForMs: 0,
      description: 'in stock',
      noun: 'GPU type',
      titles: { firing: (subjects) => `In stock: ${subjects}`, resolved: (subjects) => `Sold out: ${subjects}` },
      evaluate: async (context) => (await read(context)).map((series) => evaluationOf(series, series.in_stock)),
    };
  },
});

export const priceBelow = defineRule({
  watches: 'offers',
  settings: {
    price_per_gpu_hour: numeric(z.number().positive()).optional().describe('Fires below this price.'),
    percent_below_usual: numeric(z.number().positive().lt(100))
      .optional()
      .describe('Fires this far below the mean best price of the last 30 days.'),
    currency: word
      .transform((code) => code.toUpperCase())
      .prefault('USD')
      .describe('The currency of the offers to compare.'),
  },
  check: (settings) =>
    (settings.price_per_gpu_hour === undefined) === (settings.percent_below_usual === undefined)
      ? 'needs either price_per_gpu_hour or percent_below_usual, and not both.'
      : undefined,
  condition({ price_per_gpu_hour: limit, percent_below_usual: percent = 0, currency }, filters) {
    const read = seriesReader(filters, currency);

    function isBelow({
      price_per_gpu_hour: price,
      usual_price_per_gpu_hour: usual,
      is_observed,
    }: Series): boolean | null {
      const threshold = limit ?? (usual === null ? null : usual * (1 - percent / 100));
      if (price !== null && threshold === null) return null;
      if (price !== null && threshold !== null && price < threshold) return true;
      // A feed that is stale could be listing a cheaper one.
      return is_observed ? false : null;
    }
    return {
      defaultForMs: 0,
      description: limit ? `below ${money(limit, currency)} per GPU-hour` : `${percent}% below usual`,
      noun: 'GPU type',
      titles: { firing: (subjects) => `Low price: ${subjects}`, resolved: (subjects) => `Low price over: ${subjects}` },
      evaluate: async (context) => (await read(context)).map((series) => evaluationOf(series, isBelow(series))),
    };
  },
});
