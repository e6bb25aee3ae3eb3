/** One GPU: its markets, its providers over time, its offers, and what a job would cost. */

import { BUILT_IN_CATALOGUE } from '../../model/catalogue/catalogue.ts';
import { SECOND_MS } from '../../model/duration.ts';
import { MARKETS } from '../../model/offer.ts';
import { medianBuckets, priceBuckets, stepMsFor } from '../../queries/charts.ts';
import { matchingLabels } from '../../queries/names.ts';
import { loadIn } from '../../questions/ask.ts';
import { creditsFor } from '../../questions/credits.ts';
import { cost } from '../../questions/declared/cost.ts';
import { offers } from '../../questions/declared/offers.ts';
import { providers } from '../../questions/declared/providers.ts';
import type { ScopeWithSettings } from '../../questions/question.ts';
import type { Choices } from '../address.ts';
import { hasPast, loadSeries, loadStock } from './market.ts';
import { loadIndex } from './price-index.ts';

/** Returns null if no GPU goes by the name. A name that stands for several labels gives the first, and lists them all. */
export async function loadGpu(asked: ScopeWithSettings, name: string, choices: Choices) {
  const { db, window } = asked;
  const labels = await matchingLabels(db, name);
  const gpu = labels.includes(name) ? name : labels[0];
  if (gpu === undefined) return null;

  const filters = { ...asked.filters, gpus: [gpu] };
  const scope = { ...asked, filters };
  // A label such as `A100` also finds `A100 80GB SXM`.
  const own = <Row extends { gpu: string }>(rows: Row[]) => rows.filter((row) => row.gpu === gpu);
  const series = own((await loadSeries(scope)).series);
  const lead =
    series.find((each) => each.market === choices.market) ??
    series.find(hasPast) ??
    series.find((each) => each.prices.some((row) => row.in_stock_hours)) ??
    series[0];
  const market = MARKETS.find((each) => each === lead?.market) ?? 'on_demand';
  const inMarket = { ...scope, filters: { ...filters, markets: [market] } };
  const loadProvidersAndIndex = async () => {
    const compared = own((await loadIn(inMarket, providers)).rows);
    const model = compared[0]?.gpu_model ?? BUILT_IN_CATALOGUE.gpu({ name: gpu }).gpu_model;
    return { compared, index: await loadIndex({ ...asked, filters: { ...filters, gpus: [model] } }, [model]) };
  };
  const [{ compared, index }, prices, medians, listed, stock, job, ...credits] = await Promise.all([
    loadProvidersAndIndex(),
    priceBuckets(inMarket),
    medianBuckets(inMarket),
    loadIn(scope, offers, choices),
    loadStock(scope, [gpu]),
    cost.load({ ...scope, options: { ...cost.optionsOf({ best: true }), count: choices.count, for: choices.for } }),
    creditsFor(providers, scope),
    creditsFor(cost, scope),
  ]);

  return {
    gpu,
    labels,
    series,
    market,
    step_seconds: stepMsFor(window) / 1000,
    price_history: own(prices),
    median_history: own(medians),
    providers: compared,
    offers: own(listed.rows),
    stock,
    job: { count: choices.count, seconds: choices.for / SECOND_MS, ways: own(job.rows) },
    index,
    credits: [...new Set(credits.flat())],
  };
}

export type Gpu = NonNullable<Awaited<ReturnType<typeof loadGpu>>>;
