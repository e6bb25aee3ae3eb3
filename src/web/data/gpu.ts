/** One GPU: its markets, its providers over time, its offers, and what a job would cost. */
import { MARKETS } from '../../model/offer.ts';
import { bestWays, jobCosts, providerSummary } from '../../queries/buying.ts';
import { medianBuckets, type Question, stepMsFor } from '../../queries/charts.ts';
import { matchingLabels } from '../../queries/names.ts';
import { offersInStock, placeOf, type RankedOffer } from '../../queries/prices.ts';
import { loadPriceHistory, loadSeries, loadStock, marketOrder } from './market.ts';

/** What an offer costs for an hour with its extras, in the currency in which it is ranked. */
const rankedTotal = ({ total_per_hour, ranked_price, price_per_gpu_hour }: RankedOffer) =>
  total_per_hour && ranked_price && price_per_gpu_hour && (total_per_hour * ranked_price) / price_per_gpu_hour;

/** Each way to sort the offers, under the word for it in an address. */
export const OFFER_ORDERS = {
  price: (offer: RankedOffer) => offer.ranked_price,
  total: rankedTotal,
  gpus: (offer: RankedOffer) => offer.gpu_count,
  term: (offer: RankedOffer) => offer.prepaid_hours ?? 0,
  market: (offer: RankedOffer) => marketOrder(offer.market),
  provider: (offer: RankedOffer) => offer.provider,
  source: (offer: RankedOffer) => offer.source,
  where: placeOf,
};

export interface GpuChoices {
  market?: string;
  sort: keyof typeof OFFER_ORDERS;
  order: 'asc' | 'desc';
  count: number;
  /** How long the job runs, in milliseconds. */
  for: number;
}

/** Offers with no value come last either way, and so do prices that could not be converted. */
function sorted(offers: RankedOffer[], { sort, order }: GpuChoices, currency: string): RankedOffer[] {
  const keyOf = OFFER_ORDERS[sort];
  const group = (offer: RankedOffer) => {
    if (keyOf(offer) === null) return '~';
    return (sort === 'price' || sort === 'total') && offer.ranked_currency !== currency
      ? `${offer.ranked_currency}`
      : '';
  };
  function compare(a: string | number | null, b: string | number | null): number {
    return typeof a === 'number' && typeof b === 'number' ? a - b : String(a).localeCompare(String(b), 'en');
  }
  return offers.toSorted(
    (a, b) =>
      Number(group(a) > group(b)) - Number(group(a) < group(b)) ||
      (order === 'asc' ? 1 : -1) * compare(keyOf(a), keyOf(b)),
  );
}

/** Returns null if no GPU goes by the name. A name that stands for several labels gives the first, and lists them all. */
export async function loadGpu(asked: Question, name: string, choices: GpuChoices) {
  const { db, window, currency } = asked;
  const labels = await matchingLabels(db, name);
  const gpu = labels.includes(name) ? name : labels[0];
  if (gpu === undefined) return null;

  const filters = { ...asked.filters, gpus: [gpu] };
  const question = { ...asked, filters };
  // A label such as `A100` also finds `A100 80GB SXM`.
  const own = <Row extends { gpu: string }>(rows: Row[]) => rows.filter((row) => row.gpu === gpu);
  const series = own(await loadSeries(question));
  const lead =
    series.find((each) => each.market === choices.market) ??
    series.find((each) => each.prices.some((row) => row.in_stock_hours > 0)) ??
    series[0];
  const market = MARKETS.find((each) => each === lead?.market) ?? 'on_demand';
  const inMarket = { ...question, filters: { ...filters, markets: [market] } };
  const job = { gpus: choices.count, durationMs: choices.for, currency };

  return {
    gpu,
    labels,
    series,
    market,
    step_seconds: stepMsFor(window) / 1000,
    price_history: own(await loadPriceHistory(inMarket)),
    median_history: own(await medianBuckets(inMarket)),
    providers: own(await providerSummary(db, window, inMarket.filters, currency)),
    offers: sorted(own(await offersInStock(db, window, filters, currency)), choices, currency),
    stock: await loadStock(question, [gpu]),
    job: { count: job.gpus, seconds: job.durationMs / 1000, ways: bestWays(own(await jobCosts(db, job, filters))) },
  };
}

export type Gpu = NonNullable<Awaited<ReturnType<typeof loadGpu>>>;
