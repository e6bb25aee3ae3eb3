/** Every GPU's price and stock, and the history of those that get a chart. */
import { groupBy } from '../../model/groups.ts';
import { MARKETS } from '../../model/offer.ts';
import { priceBuckets, type Question, stepMsFor, stockBuckets, stockByHour } from '../../queries/charts.ts';
import { bestOfEach, exchangeRates, type PriceRow, prices } from '../../queries/prices.ts';
import { type StockRow, stock } from '../../queries/stock.ts';

const MAX_FEATURED_GPUS = 12;

/** One GPU in one market. It has a price for each currency, the best first, and no stock if it is a list price. */
export interface Series {
  gpu: string;
  market: string;
  prices: PriceRow[];
  /** The lowest of the currencies' usual prices, in the currency in which the first price is ranked. */
  usual: { price: number; currency: string } | null;
  stock: StockRow | null;
}

const keyOf = ({ gpu, market }: { gpu: string; market: string }) => JSON.stringify([gpu, market]);
const MARKETS_IN_ORDER: readonly string[] = MARKETS;
export const marketOrder = (market: string): number => MARKETS_IN_ORDER.indexOf(market);

/** Returns the function that converts a price at the rate of the window's end. With no rate, it keeps its currency. */
async function converter({ db, window, currency: asked }: Question, rows: { currency: string }[]) {
  const rates = await exchangeRates(
    db,
    window,
    rows.map(({ currency }) => currency),
    asked,
  );
  return (price: number, currency: string) => {
    const rate = rates.get(currency);
    return rate === undefined ? { price, currency } : { price: Math.round(1e6 * price * rate) / 1e6, currency: asked };
  };
}

/** Where a GPU is sold in several currencies, a bucket has the lowest of their mean best prices. */
export async function loadPriceHistory(question: Question) {
  const buckets = await priceBuckets(question);
  const convert = await converter(question, buckets);
  const converted = buckets.map((bucket) => {
    const { price, currency } = convert(bucket.price ?? 0, bucket.currency);
    return { ...bucket, currency, price: bucket.price && price };
  });
  const groups = groupBy(converted, ({ time, gpu, market, currency }) =>
    JSON.stringify([+time, gpu, market, currency]),
  );
  return [...groups.values()].flatMap((own) => {
    const [lowest] = own.sort(
      (a, b) => (a.price ?? Number.MAX_VALUE) - (b.price ?? Number.MAX_VALUE) || b.observed_hours - a.observed_hours,
    );
    return lowest ?? [];
  });
}

/** A series that was sold out all the time is there too. One that was not observed is there only if it was asked for. */
export async function loadSeries(question: Question): Promise<Series[]> {
  const { db, window, filters, currency } = question;
  const priceRows = bestOfEach(await prices(db, window, filters, 1, currency));
  const stockRows = await stock(db, window, filters);
  const [pricesOf, stockOf] = [groupBy(priceRows, keyOf), groupBy(stockRows, keyOf)];
  const wasSeen = (row: PriceRow | StockRow) =>
    filters.gpus || row.observed_hours > 0 || row.in_stock !== null || row.missing_sources?.length;

  const convert = await converter(question, priceRows);
  function usualOf(rows: PriceRow[]): Series['usual'] {
    const usual = rows.flatMap((row) => (row.usual_price === null ? [] : convert(row.usual_price, row.currency)));
    const ranked =
      rows[0]?.ranked_currency ?? usual.find((each) => each.currency === currency)?.currency ?? usual[0]?.currency;
    return usual.filter((each) => each.currency === ranked).sort((a, b) => a.price - b.price)[0] ?? null;
  }

  const named = new Map([...priceRows, ...stockRows].filter(wasSeen).map((row) => [keyOf(row), row]));
  return [...named]
    .map(([key, { gpu, market }]) => {
      const own = pricesOf.get(key) ?? [];
      return { gpu, market, prices: own, usual: usualOf(own), stock: stockOf.get(key)?.[0] ?? null };
    })
    .sort((a, b) => a.gpu.localeCompare(b.gpu, 'en') || marketOrder(a.market) - marketOrder(b.market));
}

/** The most expensive GPUs get charts, as they are also the scarce ones. Each is judged by its first market. */
function featuredGpus(series: Series[]): string[] {
  const priceOf = ([lead]: Series[]) =>
    lead?.usual?.price ?? lead?.prices[0]?.ranked_price ?? lead?.prices[0]?.min_price ?? 0;
  return [...groupBy(series, ({ gpu }) => gpu)]
    .sort(([, a], [, b]) => priceOf(b) - priceOf(a))
    .slice(0, MAX_FEATURED_GPUS)
    .map(([gpu]) => gpu);
}

const narrowed = (question: Question, gpus: string[]) => ({ ...question, filters: { ...question.filters, gpus } });

export async function loadMarket(question: Question) {
  const series = await loadSeries(question);
  const featured = featuredGpus(series);
  return {
    series,
    featured,
    step_seconds: stepMsFor(question.window) / 1000,
    price_history: featured.length > 0 ? await loadPriceHistory(narrowed(question, featured)) : [],
  };
}

export type Market = Awaited<ReturnType<typeof loadMarket>>;

/** A label such as `A100` also finds `A100 80GB SXM`, so the rows are held against the labels again. */
export async function loadStock(question: Question, gpus: string[]) {
  const own = <Row extends { gpu: string }>(rows: Row[]) => rows.filter(({ gpu }) => gpus.includes(gpu));
  return {
    step_seconds: stepMsFor(question.window) / 1000,
    history: own(await stockBuckets(narrowed(question, gpus))),
    by_hour: own(await stockByHour(narrowed(question, gpus))),
  };
}

export type Stock = Awaited<ReturnType<typeof loadStock>>;
