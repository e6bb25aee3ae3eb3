/** Every GPU's price and stock, and the history of those that get a chart. */
import { groupBy } from '../../model/groups.ts';
import { priceBuckets, stepMsFor, stockBuckets } from '../../queries/charts.ts';
import { creditsOf } from '../../queries/credits.ts';
import { argumentsOf, type Scope, select } from '../../queries/select.ts';
import { hadPrice } from '../../questions/declared/prices.ts';
import { stock } from '../../questions/declared/stock.ts';
import type { PageScope } from '../address.ts';
import { loadListing } from './listing.ts';
import { firstModelsOf, loadIndex, widestModels } from './price-index.ts';
import { hasPast, keyOf, type Series, type SeriesLoader, type StockAtEnd, type StockRow } from './series.ts';

const MAX_FEATURED_GPUS = 8;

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

async function loadPrices<Figures extends StockAtEnd>(scope: Scope, load: SeriesLoader<Figures>) {
  const { series, priceRows } = await load(scope);
  const featured = featuredGpus(series);
  return {
    series,
    prices: priceRows.filter(hadPrice),
    featured,
    step_seconds: stepMsFor(scope.window) / 1000,
    price_history: featured.length > 0 ? await priceBuckets(narrowed(scope, featured)) : [],
  };
}

export async function loadMarket<Figures extends StockAtEnd>(scope: PageScope, load: SeriesLoader<Figures>) {
  const indexOf = async (models: string[]) => (models.length > 0 ? loadIndex(scope, models) : null);
  const [prices, ofWidest, credits] = await Promise.all([
    loadPrices(scope, load),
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
export function listStock(scope: PageScope, series: Series<StockRow>[]) {
  const keys = new Set(series.map(keyOf));
  return loadListing(scope, 'stock', stock, {
    rows: series.flatMap((each) => each.stock ?? []),
    keep: (row) => keys.has(keyOf(row)),
  });
}

export type StockListing = Awaited<ReturnType<typeof listStock>>;
