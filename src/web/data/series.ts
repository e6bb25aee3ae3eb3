/** The price and the stock of each GPU in each market. */
import { sql } from 'drizzle-orm';
import { groupBy } from '../../model/groups.ts';
import { MARKETS } from '../../model/offer.ts';
import type { PriceRow } from '../../queries/prices.ts';
import { argumentsOf, type Row, relation, rowsOf, type Scope, select } from '../../queries/select.ts';
import { SIGNATURES } from '../../schema/signatures.generated.ts';
import type { Filters } from '../../settings/filters.ts';

export type StockRow = Row<'stock_summary'>;
/** Where the stock was not read over the whole window, a series has only this much of it. */
export type StockAtEnd = Pick<Row<'stock_at'>, 'gpu' | 'market' | 'in_stock' | 'missing_sources'> & {
  observed_hours?: number | null;
};

/** One GPU in one market. It has the best offer in each currency, the best first, and no stock if it is a list price. */
export interface Series<Figures = StockAtEnd> {
  gpu: string;
  market: string;
  prices: PriceRow[];
  usual: { price: number; currency: string } | null;
  stock: Figures | null;
}

type SeriesRows<Figures> = { series: Series<Figures>[]; priceRows: PriceRow[] };
export type SeriesLoader<Figures = StockAtEnd> = (scope: Scope) => Promise<SeriesRows<Figures>>;

export const keyOf = ({ gpu, market }: { gpu: string; market: string }) => JSON.stringify([gpu, market]);
const MARKETS_IN_ORDER: readonly string[] = MARKETS;
const marketOrder = (market: string): number => MARKETS_IN_ORDER.indexOf(market);

/** A series that was sold out all the time is there too. One that was not observed is there only if it was asked for. */
function seriesOf<Figures extends StockAtEnd>(
  priceRows: PriceRow[],
  stockRows: Figures[],
  filters: Filters,
): SeriesRows<Figures> {
  const pricesOf = groupBy(priceRows, keyOf);
  const stockOf = groupBy(stockRows, keyOf);
  const wasSeen = (row: PriceRow | Figures) =>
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

export async function loadSeries(scope: Scope) {
  const [priceRows, stockRows] = await Promise.all([
    select(scope.db, 'best_prices', argumentsOf(scope)),
    select(scope.db, 'stock_summary', argumentsOf(scope)),
  ]);
  return seriesOf(priceRows, stockRows, scope.filters);
}

/** The overview's cards show neither the price of each day nor the stock over the window, so those are not read. */
export async function loadSeriesForCards(scope: Scope) {
  const columns = SIGNATURES.best_prices.columns.map((name) =>
    name === 'daily_best_prices' ? sql`null as daily_best_prices` : sql.identifier(name),
  );
  const [priceRows, stockRows] = await Promise.all([
    rowsOf<PriceRow>(
      scope.db,
      sql`select ${sql.join(columns, sql`, `)} from ${relation('best_prices', argumentsOf(scope))}`,
    ),
    select(scope.db, 'stock_at', argumentsOf(scope)),
  ]);
  return seriesOf(priceRows, stockRows, scope.filters);
}

/** A series has a past that is worth drawing once it has a usual price. */
export const hasPast = ({ usual }: Series): boolean => usual !== null;
