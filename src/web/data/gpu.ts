/** One GPU model, or one of its labels: its markets, its prices over time, its offers, and what a job would cost. */
import { BUILT_IN_CATALOGUE } from '../../model/catalogue/catalogue.ts';
import { formatDuration, SECOND_MS } from '../../model/duration.ts';
import { MARKETS } from '../../model/offer.ts';
import { medianBuckets, priceBuckets, stepMsFor } from '../../queries/charts.ts';
import { matchingLabels } from '../../queries/names.ts';
import { creditsFor } from '../../questions/credits.ts';
import { cost } from '../../questions/declared/cost.ts';
import { offers } from '../../questions/declared/offers.ts';
import { providers } from '../../questions/declared/providers.ts';
import type { PageScope } from '../address.ts';
import { loadListing } from './listing.ts';
import { listStock, loadStock } from './market.ts';
import { loadIndex } from './price-index.ts';
import { hasPast, loadSeries, type Series } from './series.ts';

/** As the choice of a label, this stands for the whole model. */
export const ALL_LABELS = 'all';

const modelOf = (label: string): string => BUILT_IN_CATALOGUE.gpu({ name: label }).gpu_model;

/**
 * Finds the model that goes by a name, with the labels that are shown: the chosen one, or those that the name stands for.
 * Returns null if there is none.
 */
export async function findGpu(asked: PageScope, name: string) {
  const named = await matchingLabels(asked.db, name);
  const first = named.includes(name) ? name : named[0];
  if (first === undefined) return null;
  const model = modelOf(first);
  const siblings = (await matchingLabels(asked.db, model)).filter((label) => modelOf(label) === model);
  const modelLabels = [...new Set([...siblings, ...named])].sort();

  const { label = first === name && name !== model ? name : undefined } = asked.choices;
  const chosen = label === ALL_LABELS ? modelLabels : modelLabels.filter((each) => each === label);
  return { model, first, named, modelLabels, shown: chosen.length > 0 ? chosen : named };
}

type FoundGpu = NonNullable<Awaited<ReturnType<typeof findGpu>>>;

/** The market that is shown is the chosen one, or else the first that has something to show. */
function marketOf(series: Series[], chosen: string | undefined) {
  const inOrder = MARKETS.flatMap((market) => series.filter((each) => each.market === market));
  const lead =
    inOrder.find((each) => each.market === chosen) ??
    inOrder.find(hasPast) ??
    inOrder.find((each) => each.prices.some((row) => row.in_stock_hours)) ??
    inOrder[0];
  return MARKETS.find((each) => each === lead?.market) ?? 'on_demand';
}

export async function loadGpu(asked: PageScope, { model, named, modelLabels, shown }: FoundGpu) {
  const { choices, window } = asked;
  const narrowed = (gpus: string[]) => ({ ...asked, filters: { ...asked.filters, gpus } });
  const scope = narrowed(shown);
  // A label such as `A100` also finds `A100 80GB SXM`.
  const keep = (row: { gpu: string }) => shown.includes(row.gpu);
  const jobFlags = { count: String(choices.count), for: formatDuration(choices.for), best: 'true' };

  async function loadPrices() {
    const modelSeries = (await loadSeries(narrowed(modelLabels))).series.filter(({ gpu }) => modelLabels.includes(gpu));
    const series = modelSeries.filter(keep);
    const market = marketOf(series, choices.market);
    const inMarket = { ...scope, filters: { ...scope.filters, markets: [market] } };
    const [compared, prices, medians] = await Promise.all([
      loadListing(inMarket, 'providers', providers, { keep, flags: shown.length > 1 ? { sort: 'best' } : {} }),
      priceBuckets(inMarket),
      shown.length === 1 ? medianBuckets(inMarket) : [],
    ]);
    return {
      model_series: modelSeries,
      series,
      market,
      step_seconds: stepMsFor(window) / SECOND_MS,
      price_history: prices.filter(keep),
      median_history: medians.filter(keep),
      providers: compared,
    };
  }
  const [prices, index, listed, stock, ways, ...credits] = await Promise.all([
    loadPrices(),
    loadIndex(narrowed([model]), [model]),
    loadListing(scope, 'offers', offers, { keep }),
    loadStock(scope, shown),
    loadListing(scope, 'ways', cost, { keep, flags: jobFlags }),
    creditsFor(providers, scope),
    creditsFor(cost, scope),
  ]);

  return {
    gpu: shown.length === 1 ? (shown[0] ?? model) : model,
    model,
    labels: named,
    model_labels: modelLabels,
    shown_labels: shown,
    ...prices,
    offers: listed,
    stock: { ...stock, summary: await listStock(scope, prices.series) },
    job: { count: choices.count, seconds: choices.for / SECOND_MS, ways },
    index,
    credits: [...new Set(credits.flat())],
  };
}

export type Gpu = Awaited<ReturnType<typeof loadGpu>>;
