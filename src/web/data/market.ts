/** Every GPU's price and stock, and the history of those that get a chart. */
import { groupBy } from '../../model/groups.ts';
import { MARKETS } from '../../model/offer.ts';
import { priceBuckets, stepMsFor, stockBuckets } from '../../queries/charts.ts';
import { creditsOf } from '../../queries/credits.ts';
import type { PriceRow } from '../../queries/prices.ts';
import { argumentsOf, type Row, type Scope, select } from '../../queries/select.ts';
import { hadPrice } from '../../questions/declared/prices.ts';
import { stock } from '../../questions/declared/stock.ts';
import type { PageScope } from '../address.ts';
import { loadListing } from './listing.ts';
import { firstModelsOf, loadIndex, widestModels } from './price-index.ts';

type StockRow = Row<'stock_summary'>;

const MAX_FEATURED_GPUS = 8;

/** One GPU in one market. It has the best offer in each currency, the best first, and no stock if it is a list price. */
export interface Series {
  gpu: string;
  market: string;
  prices: PriceRow[];
  usual: { price: number; currency: string } | null;
  stock: StockRow | null;
}

const keyOf = ({ gpu, market }: { gpu: string; market: string }) => JSON.stringify([gpu, market]);
const MARKETS_IN_ORDER: readonly string[] = MARKETS;
const marketOrder = (market: string): number => MARKETS_IN_ORDER.indexOf(market);

/** A series that was sold out all the time is there too. One that was not observed is there only if it was asked for. */
export async function loadSeries(scope: Scope): Promise<{ series: Series[]; priceRows: PriceRow[] }> {
  const { db, filters } = scope;
  const [priceRows, stockRows] = await Promise.all([
    select(db, 'best_prices', argumentsOf(scope)),
    select(db, 'stock_summary', argumentsOf(scope)),
  ]);
  const pricesOf = groupBy(priceRows, keyOf);
  const stockOf = groupBy(stockRows, keyOf);
  const wasSeen = (row: PriceRow | StockRow) =>
    filters.gpus || row.observed_hours || row.in_stock !== null || row.missing_sources?.length;

  const named = new Map([...priceRows, ...stockRows].filter(wasSeen).map((row) => [keyOf(row), row]));
  const series = [...named].map(([key, { gpu, market }]) => {
    const prices = pricesOf.get(key) ?? [];
    const [best] = prices;
    const usual =
      best && best.usual_price !== null ? { price: best.usual_price, currency: best.ranked_currency } : null;
    return { gpu, market, prices, usual, stock: stockOf.get(key)?.[0] ?? null };
  });
  series.sort((a, b) => a.gpu.localeCompare(b.gpu, 'en') || marketOrder(a.market) - marketOrder(b.market));
  return { series, priceRows };
}

/** A series has a past that is worth drawing once it has a usual price. */
export const hasPast = ({ usual }: Series): boolean => usual !== null;

/**
 * The most expensive GPUs get charts, as they are also the scarce ones. Each is judged by its first market. Those with no
 * past come last, as their charts would be empty.
 */
function featuredGpus(series: Series[]): string[] {
  const priceOf = ([lead]: Series[]) =>
    lead?.usual?.price ?? lead?.prices[0]?.ranked_price ?? lead?.prices[0]?.min_price ?? 0;
  return [...groupBy(series, ({ gpu }) => gpu)]
    .sort(([, a], [, b]) => Number(b.some(hasPast)) - Number(a.some(hasPast)) || priceOf(b) - priceOf(a))
    .slice(0, MAX_FEATURED_GPUS)
    .map(([gpu]) => gpu);
}

const narrowed = (scope: Scope, gpus: string[]) => ({ ...scope, filters: { ...scope.filters, gpus } });

async function loadPrices(scope: Scope) {
  const { series, priceRows } = await loadSeries(scope);
  const featured = featuredGpus(series);
  return {
    series,
    prices: priceRows.filter(hadPrice),
    featured,
    step_seconds: stepMsFor(scope.window) / 1000,
    price_history: featured.length > 0 ? await priceBuckets(narrowed(scope, featured)) : [],
  };
}

export async function loadMarket(scope: PageScope) {
  const indexOf = async (models: string[]) => (models.length > 0 ? loadIndex(scope, models) : null);
  const [prices, ofWidest, credits] = await Promise.all([
    loadPrices(scope),
    widestModels(scope).then(indexOf),
    creditsOf(scope.db, argumentsOf(scope)),
  ]);
  // Where nothing is known at the end of the window, the index is that of the GPUs with charts.
  const index = ofWidest ?? (await indexOf(firstModelsOf(prices.featured)));
  return { ...prices, index: prices.featured.length > 0 ? index : null, credits };
}

export type Market = Awaited<ReturnType<typeof loadMarket>>;

/** A label such as `A100` also finds `A100 80GB SXM`, so the rows are held against the labels again. */
export async function loadStock(scope: Scope, gpus: string[]) {
  const own = <Row extends { gpu: string }>(rows: Row[]) => rows.filter(({ gpu }) => gpus.includes(gpu));
  const [history, byHour] = await Promise.all([
    stockBuckets(narrowed(scope, gpus)),
    select(scope.db, 'stock_by_hour', argumentsOf(narrowed(scope, gpus))),
  ]);
  return { step_seconds: stepMsFor(scope.window) / 1000, history: own(history), by_hour: own(byHour) };
}

export type Stock = Awaited<ReturnType<typeof loadStock>>;

/** Returns the table of the stock of some series. */
export function listStock(scope: PageScope, series: Series[]) {
  const keys = new Set(series.map(keyOf));
  return loadListing(scope, 'stock', stock, {
    rows: series.flatMap((each) => each.stock ?? []),
    keep: (row) => keys.has(keyOf(row)),
  });
}

export type StockListing = Awaited<ReturnType<typeof listStock>>;
