/** The index, for the pages and the report. */
import { sql } from 'drizzle-orm';
import { BUILT_IN_CATALOGUE } from '../../model/catalogue/catalogue.ts';
import { DAY_MS, formatDuration, SECOND_MS } from '../../model/duration.ts';
import { stepMsFor } from '../../queries/charts.ts';
import { argumentsOf, relation, type Scope } from '../../queries/select.ts';
import { type Window, withDefaultDays } from '../../queries/window.ts';
import { creditsFor } from '../../questions/credits.ts';
import { INDEX_DAYS, index, latestOfEach } from '../../questions/declared/index.ts';
import type { PageScope } from '../address.ts';
import { loadListing } from './listing.ts';

const MAX_MODELS = 4;

/** From a week up, the step is at least the command's day. */
export const indexStepMsFor = (window: Window): number =>
  Math.max(stepMsFor(window), +window.until - +window.since >= 7 * DAY_MS ? DAY_MS : 0);

export const loadIndexRows = async (scope: PageScope) =>
  (await index.load({ ...scope, options: { step: indexStepMsFor(scope.window), latest: false } })).rows;

/**
 * Loads the index of some models, over the labels that the filters keep. Unless the page was asked for a start, it reaches
 * back for as much of the command's 90 days as has a price.
 */
export async function loadIndex(asked: PageScope, models: string[]) {
  const gpus = asked.filters.gpus ?? models;
  const window = withDefaultDays(asked.window, INDEX_DAYS);
  const scope = { ...asked, window, filters: { ...asked.filters, gpus } };
  const stepMs = indexStepMsFor(window);
  const step_seconds = stepMs / SECOND_MS;
  const flags = { step: formatDuration(stepMs) };
  const rows = await loadIndexRows(scope);
  const latest = await loadListing(scope, 'index', index, {
    flags: { ...flags, latest: 'true' },
    rows: latestOfEach(rows),
  });
  const firstPriceAt = rows.find((row) => row.provider_count > 0)?.time ?? asked.window.since;
  const since = new Date(Math.max(+window.since, Math.min(+firstPriceAt, +asked.window.since)));
  return { models, gpus, since, step_seconds, rows, latest, credits: await creditsFor(index, scope) };
}

export type PriceIndex = Awaited<ReturnType<typeof loadIndex>>;

/** Returns the models that the most providers list at the end of the window, as those have the surest index. */
export async function widestModels(scope: Scope): Promise<string[]> {
  const rows = await scope.db.execute<{ gpu_model: string }>(sql`
    select gpu_model from ${relation('offers_at', argumentsOf(scope))}
    where gpu_model is not null
    group by gpu_model
    order by count(distinct provider) desc, count(*) desc, gpu_model
    limit ${MAX_MODELS}`);
  return rows.map((row) => row.gpu_model);
}

export function firstModelsOf(labels: string[]): string[] {
  const models = labels.map((name) => BUILT_IN_CATALOGUE.gpu({ name }).gpu_model);
  return [...new Set(models)].slice(0, MAX_MODELS);
}
