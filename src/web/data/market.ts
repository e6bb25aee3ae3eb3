/** Every GPU's price and stock, and the history of those that get a chart. */
import { groupBy } from '../../model/groups.ts';
import { MARKETS } from '../../model/offer.ts';
import { priceBuckets, type Question, stepMsFor, stockBuckets, stockByHour } from '../../queries/charts.ts';
import { bestOfEach, type PriceRow, prices } from '../../queries/prices.ts';
import { type StockRow, stock } from '../../queries/stock.ts';

const MAX_FEATURED_GPUS = 12;

/** One GPU in one market. It has a price for each currency, the best first, and no stock if it is a list price. */
export interface Series {
  gpu: string;
  market: string;
  prices: PriceRow[];
  stock: StockRow | null;
}

const keyOf = ({ gpu, market }: { gpu: string; market: string }) => JSON.stringify([gpu, market]);
const MARKETS_IN_ORDER: readonly string[] = MARKETS;
export const marketOrder = (market: string): number => MARKETS_IN_ORDER.indexOf(market);

/** A series that was sold out all the time is there too. One that was not observed is there only if it was asked for. */
export async function loadSeries({ db, window, filters, currency }: Question): Promise<Series[]> {
  const priceRows = bestOfEach(await prices(db, window, filters, 1, currency));
  const stockRows = await stock(db, window, filters);
  const [pricesOf, stockOf] = [groupBy(priceRows, keyOf), groupBy(stockRows, keyOf)];
  const wasSeen = (row: PriceRow | StockRow) =>
    filters.gpus || row.observed_hours > 0 || row.in_stock !== null || row.missing_sources?.length;

  const named = new Map([...priceRows, ...stockRows].filter(wasSeen).map((row) => [keyOf(row), row]));
  return [...named]
    .map(([key, { gpu, market }]) => ({
      gpu,
      market,
      prices: pricesOf.get(key) ?? [],
      stock: stockOf.get(key)?.[0] ?? null,
    }))
    .sort((a, b) => a.gpu.localeCompare(b.gpu, 'en') || marketOrder(a.market) - marketOrder(b.market));
}

/** The most expensive GPUs get charts, as they are also the scarce ones. Each is judged by its first market. */
function featuredGpus(series: Series[], currency: string): string[] {
  function priceOf([lead]: Series[]): number {
    const row = lead?.prices.find((each) => each.currency === currency) ?? lead?.prices[0];
    return row?.usual_price ?? row?.min_price ?? 0;
  }
  return [...groupBy(series, ({ gpu }) => gpu)]
    .sort(([, a], [, b]) => priceOf(b) - priceOf(a))
    .slice(0, MAX_FEATURED_GPUS)
    .map(([gpu]) => gpu);
}

const narrowed = (question: Question, gpus: string[]) => ({ ...question, filters: { ...question.filters, gpus } });

export async function loadMarket(question: Question) {
  const series = await loadSeries(question);
  const featured = featuredGpus(series, question.currency);
  return {
    series,
    featured,
    step_seconds: stepMsFor(question.window) / 1000,
    price_history: featured.length > 0 ? await priceBuckets(narrowed(question, featured)) : [],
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
