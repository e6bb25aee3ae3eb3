/** Every GPU model, and the prices over time of those that are compared. */
import { SECOND_MS } from '../../model/duration.ts';
import { creditsFor } from '../../questions/credits.ts';
import { history } from '../../questions/declared/history.ts';
import { type ModelRow, models } from '../../questions/declared/models.ts';
import type { PageScope } from '../address.ts';
import { MOST_COLOURED_LINES } from '../limits.ts';
import { loadListing } from './listing.ts';
import { indexStepMsFor, loadIndexRows } from './price-index.ts';

/** The markets of `models` and of the index, where none are chosen. */
const USUAL_MARKETS = ['on_demand', 'list'] as const;

function listModels(scope: PageScope) {
  const { search } = scope.choices;
  return loadListing(scope, 'models', models, { flags: search ? { search } : {} });
}

/** Returns the rows of some models from the page's own table, if that has each of them whole and in the usual order. */
function rowsAmong(listed: { rows: ModelRow[]; isSorted: boolean }, { filters }: PageScope, names: string[]) {
  const rows = listed.rows.filter(({ gpu_model }) => names.includes(gpu_model));
  return rows.length === names.length && !filters.gpus && !listed.isSorted ? rows : undefined;
}

async function loadComparison(asked: PageScope, names: string[], listed: ReturnType<typeof listModels>) {
  const scope = { ...asked, filters: { ...asked.filters, gpus: names } };
  const stepMs = indexStepMsFor(scope.window);
  const inMarkets = { ...scope, filters: { ...scope.filters, markets: scope.filters.markets ?? [...USUAL_MARKETS] } };
  const [compared, index, prices] = await Promise.all([
    listed.then((all) => loadListing(scope, 'compared', models, { rows: rowsAmong(all, asked, names) })),
    loadIndexRows(scope),
    history.load({ ...inMarkets, options: { step: stepMs } }),
  ]);
  return { models: compared, step_seconds: stepMs / SECOND_MS, index, price_history: prices.rows };
}

export async function loadModels(scope: PageScope) {
  const { compare } = scope.choices;
  const listed = listModels(scope);
  const [listing, comparison, credits] = await Promise.all([
    listed,
    compare.length > 0 ? loadComparison(scope, compare.slice(0, MOST_COLOURED_LINES), listed) : null,
    creditsFor(models, scope),
  ]);
  return { models: listing, comparison, credits };
}

export type Models = Awaited<ReturnType<typeof loadModels>>;
export type Comparison = NonNullable<Models['comparison']>;
