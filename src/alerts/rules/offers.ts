/** The rules `in_stock` and `price_below`. */
import * as z from 'zod';
import { subjectName } from '../../model/alert.ts';
import { counted, money, signedPercent } from '../../model/format.ts';
import { isListMarket, type Market } from '../../model/offer.ts';
import { merged } from '../../model/values.ts';
import { convertedText, termText } from '../../queries/prices.ts';
import { SIGNATURES } from '../../schema/signatures.generated.ts';
import { currencyCode } from '../../settings/currency.ts';
import { numeric } from '../../settings/fields.ts';
import { type Filters, givenFilters } from '../../settings/filters.ts';
import { defineRule, type Evaluation, type EvaluationContext } from '../rule.ts';
import { USUAL_DAYS, type UsualPrice } from '../usual-prices.ts';
import { isSameSeries, lastRateConverter, type Offer, readSeries, type Series } from './series.ts';

/** Neither a year's commitment nor a list price is what someone who sets a limit is waiting for. */
const DEFAULT_MARKETS: Market[] = ['on_demand', 'spot', 'community'];
/** A cheap offer that is of no use must not hide a better one that follows, so a further fall is sent too. */
const SEND_AGAIN_BELOW = 0.9;

/** The best offer's columns are among an alert's facts, and are null while there is no offer. */
const NO_OFFER = Object.fromEntries(SIGNATURES.cheapest_offers.columns.map((column) => [column, null]));

type Seller = { source: string | null; provider: string | null };

const sellerKey = (seller?: Seller) => JSON.stringify([seller?.source, seller?.provider]);
const distinct = (names: (string | null)[]) => [...new Set(names)].filter((name) => name !== null).sort();
const withDefaultMarkets = (filters: Filters) => ({ ...filters, markets: filters.markets ?? DEFAULT_MARKETS });

const usualOf = ({ labels }: Series, summary: UsualPrice[]) => summary.find((row) => isSameSeries(row, labels));
const doubtfulOffers = ({ stale, unconverted }: Series) => [...stale, ...unconverted];
const priceIn = (currency: string, offer?: Offer) => (offer?.ranked_currency === currency ? offer.ranked_price : null);

/** `stale` has the stale offers that would meet the rule's condition. */
function evaluationOf(
  { creditOf }: EvaluationContext,
  series: Series,
  filters: Filters,
  currency: string,
  usual: UsualPrice | undefined,
  stale: Seller[],
): Omit<Evaluation, 'isMet'> {
  const { labels, best, offers } = series;
  const staleSources = distinct(stale.map(({ source }) => source)).join(', ');
  const credit = distinct([(best && creditOf(best.source)) ?? null, ...(usual?.credits ?? [])]).join('; ');
  return {
    labels,
    name: subjectName(labels),
    text: describe(series, filters, currency, usual) + (credit ? ` ${credit}.` : ''),
    // No spread comes first, for the reason that `merged` gives.
    facts: {
      usual_price_per_gpu_hour: usual?.usual_price ?? null,
      ...NO_OFFER,
      ...best,
      ...labels,
      offers,
      ...(credit && { data_credit: credit }),
    },
    // A message is about the best offer, so that is the one which a silence must cover.
    items: [merged(best ?? {}, { multi_node: filters.multi_node })],
    sellers: { best: sellerKey(best), stale: distinct(stale.map(sellerKey)) },
    heldBecause: staleSources
      ? `Its offers from ${staleSources} are stale, and may still be there.`
      : 'No source that lists it is fresh.',
  };
}

/** A subject names its GPU and market. Under any other filter, it may still have offers that the rule does not see. */
function describeLack({ labels }: Series, { gpus, markets, ...others }: Filters): string {
  if (givenFilters(others).length > 0) return "has no offer that passes the rule's filters.";
  return isListMarket(labels.market ?? '') ? 'is no longer listed.' : 'is sold out.';
}

function describe(series: Series, filters: Filters, currency: string, usual: UsualPrice | undefined): string {
  const { best, offers } = series;
  if (!best) return describeLack(series, filters);
  const { gpu_count, provider, source } = best;
  const place = [provider, best.data_center ?? best.region, best.country].filter(Boolean).join(', ');
  const from = [place && `, from ${place}`, source !== provider && `, through ${source}`].filter(Boolean).join('');
  const offer = `${counted(gpu_count, 'GPU')} at ${costOf(best)}${comparison(best, currency, usual)}${from}`;
  return `has ${counted(offers ?? 0, 'offer')}. The best is ${offer}.`;
}

function costOf(offer: Offer): string {
  const { price_per_gpu_hour, price_per_hour, extras_per_hour, currency } = offer;
  if (!price_per_gpu_hour || !currency) return 'no listed price';
  const term = termText(offer);
  const details = [
    `${money(price_per_hour, currency)} an hour`,
    extras_per_hour && `plus ${money(extras_per_hour, currency)} of extras`,
    term && `prepaid for ${term}`,
  ];
  return `${convertedText(price_per_gpu_hour, offer)} per GPU-hour (${details.filter(Boolean).join(', ')})`;
}

function comparison(offer: Offer, currency: string, usual: UsualPrice | undefined): string {
  const price = priceIn(currency, offer);
  if (!price || !usual?.usual_price) return '';
  const difference = signedPercent(100 * (price / usual.usual_price - 1));
  const leftOut = usual.unconverted_currencies.join(', ');
  const caveat = leftOut && ` (without ${leftOut}, for lack of an exchange rate)`;
  return `, ${difference} against the usual ${money(usual.usual_price, currency)} over the last ${USUAL_DAYS} days${caveat}`;
}

export const inStock = defineRule({
  watches: 'offers',
  settings: {},
  condition: ({ currency }, chosen) => ({
    defaultForMs: 0,
    description: 'in stock',
    noun: 'GPU type',
    titles: { firing: 'In stock', resolved: 'Sold out' },

    async evaluate(context) {
      const filters = withDefaultMarkets(chosen);
      const summary = context.usualPrices.atHand(filters, currency, context.now);
      const allSeries = await readSeries(context, filters, currency, ({ in_stock }) => in_stock === true);
      return allSeries.map((series) => ({
        isMet: series.in_stock,
        ...evaluationOf(context, series, filters, currency, usualOf(series, summary), series.stale),
      }));
    },
  }),
});

const noRateWarning = (from: string, to: string) =>
  `It leaves out the offers in ${from}, as they have no exchange rate to ${to} from the past week. ` +
  'A source of type ecb brings the rates.';

export const priceBelow = defineRule({
  watches: 'offers',
  settings: {
    price_per_gpu_hour: numeric(z.number().positive()).optional().describe('Fires below this price.'),
    percent_below_usual: numeric(z.number().positive().lt(100))
      .optional()
      .describe('Fires this far below the mean best price of the last 30 days.'),
    currency: currencyCode.optional().describe('The currency of the limit. The default is the top-level currency.'),
  },
  check: (settings) =>
    (settings.price_per_gpu_hour === undefined) === (settings.percent_below_usual === undefined)
      ? 'needs either price_per_gpu_hour or percent_below_usual, and not both.'
      : undefined,
  condition({ price_per_gpu_hour: limit, percent_below_usual: percent = 0, currency }, chosen) {
    const filters = withDefaultMarkets(chosen);

    async function evaluate(context: EvaluationContext): Promise<Evaluation[]> {
      const { db, now, usualPrices } = context;
      const summary = limit
        ? usualPrices.atHand(filters, currency, now)
        : await usualPrices.waitFor(filters, currency, now);
      function isLow(series: Series, price: number | null): boolean {
        const usualPrice = usualOf(series, summary)?.usual_price ?? 0;
        return price !== null && price < (limit ?? usualPrice * (1 - percent / 100));
      }
      const isMet = (series: Series) => isLow(series, priceIn(currency, series.best));
      const allSeries = await readSeries(context, filters, currency, isMet);
      const isFollowed = ({ labels }: Series) => context.followed.some((each) => isSameSeries(each, labels));
      const convert = await lastRateConverter(db, allSeries.filter(isFollowed).flatMap(doubtfulOffers), currency);

      return allSeries.map((series) => {
        const usual = usualOf(series, summary);
        const price = priceIn(currency, series.best);
        const lowStale = series.stale.filter((offer) => isLow(series, convert(offer)));
        const unconverted = distinct(series.unconverted.map((offer) => offer.currency));
        const evaluation = {
          level: price ?? undefined,
          warnings: unconverted.map((other) => noRateWarning(other, currency)),
          ...evaluationOf(context, series, filters, currency, usual, lowStale),
        };
        const unknown = (heldBecause = evaluation.heldBecause) => merged(evaluation, { isMet: null, heldBecause });

        if (isMet(series)) return merged(evaluation, { isMet: true });
        const hasPrice = price !== null || doubtfulOffers(series).some((offer) => convert(offer) !== null);
        if (!limit && !usual?.usual_price && hasPrice) return unknown('Its usual price is not known.');
        // A stale offer may still be there, and with no fresh feed nothing is known at all.
        if (lowStale.length > 0 || (series.offers === null && series.stale.length === 0)) return unknown();
        if (series.unconverted.some((offer) => isLow(series, convert(offer))))
          return unknown(`Its offers in ${unconverted.join(', ')} no longer have an exchange rate.`);
        return merged(evaluation, { isMet: false });
      });
    }
    return {
      defaultForMs: 0,
      description: limit ? `below ${money(limit, currency)} per GPU-hour` : `${percent}% below usual`,
      noun: 'GPU type',
      limitCurrency: currency,
      titles: { firing: 'Low price', changed: 'Lower price', resolved: 'Low price over' },
      isSignificantChange: (price, sentPrice) => price <= SEND_AGAIN_BELOW * sentPrice + 1e-9,
      evaluate,
    };
  },
});
