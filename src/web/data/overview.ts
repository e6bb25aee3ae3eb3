import { sum } from 'd3-array';
import { sql } from 'drizzle-orm';
import { DateTime } from 'luxon';
import { timedFor } from '../../collectors/source.ts';
import { DAY_MS } from '../../model/duration.ts';
import { firingAlerts } from '../../queries/alerts.ts';
import { feedStatus, unfinishedBackfills } from '../../queries/feeds.ts';
import { type Row, select } from '../../queries/select.ts';
import { resolveWindow } from '../../queries/window.ts';
import { loadIn } from '../../questions/ask.ts';
import { reliability } from '../../questions/declared/reliability.ts';
import { spend } from '../../questions/declared/spend.ts';
import { type Filters, filtersOf, givenFilters } from '../../settings/filters.ts';
import type { PageScope } from '../address.ts';
import { type Cluster, loadClusters, needsAttention } from './fleet.ts';
import type { Frame } from './frame.ts';
import { loadMarket } from './market.ts';
import type { SeriesLoader } from './series.ts';

/** A usual price takes this long. Until then, a ledger counts as new. */
export const NEW_FOR_MS = 3 * DAY_MS;

/**
 * Counts the GPUs that are meant to run. `is_whole` is false if some cluster or replica leaves its own unknown. `shared_with` has
 * the sources that list a node of one name. As in spend, only the setting `describes` can say that those are one machine.
 */
function countGpus(clusters: Cluster[], shared: Row<'shared_nodes'>[]) {
  const present = clusters.filter(({ state }) => state !== null && state !== 'stopped');
  const replicas = present
    .flatMap((cluster) => cluster.replicas)
    .filter((each) => each.state !== 'stopped' && !each.is_preempted);
  const counted = replicas.filter(({ gpu_count }) => gpu_count !== null);
  const up = counted.filter(({ state }) => state === 'up');
  const isKnown = ({ replicas_up, stale_replicas }: Cluster) => replicas_up !== null && stale_replicas.length === 0;
  const is_whole =
    present.every(isKnown) && counted.length === replicas.length && !counted.some(({ state }) => state === 'unknown');
  const sources = new Set(present.flatMap(({ source, replicas }) => (replicas.length > 0 ? source : [])));
  const doubled = shared.filter(({ source, other_source }) => sources.has(source) && sources.has(other_source));
  const hasCount = counted.length > 0 || (is_whole && clusters.some(({ state }) => state !== null));
  return {
    up: hasCount ? sum(up, (each) => each.gpu_count) : null,
    listed: hasCount ? sum(counted, (each) => each.gpu_count) : null,
    is_whole,
    shared_with: [...new Set(doubled.map(({ source }) => source))],
  };
}

/** Loads this month so far, or the last month of an archive. */
async function loadMonth(asked: PageScope) {
  const { timeZone } = asked.window;
  const { until } = await resolveWindow(asked.db, { timeZone }, ['clusters']);
  const month = DateTime.fromMillis(+until - 1, { zone: timeZone }).toFormat('yyyy-MM');
  const window = await resolveWindow(asked.db, { month, timeZone }, ['clusters']);
  const scope = { ...asked, window, filters: {} };
  const [paid, uptime] = await Promise.all([
    loadIn(scope, spend, { per: 'all' }),
    loadIn(scope, reliability, { per: 'all' }),
  ]);
  return { since: window.since, until: window.until, spend: paid.rows[0] ?? null, reliability: uptime.rows[0] ?? null };
}

/** Returns what a new ledger is reading, or null if it has a history and reads no past. */
async function loadBeginning({ db, window, settings }: PageScope, { recorded_since }: Frame) {
  const backfills = await unfinishedBackfills(db);
  if (recorded_since && +window.now - +recorded_since > NEW_FOR_MS && backfills.length === 0) return null;

  const feeds = (await feedStatus(db)).map(({ source, feed, kind, last_success_at, last_poll_at }) => {
    const own = settings.sources?.find(({ name }) => name === source);
    const ownFeed = own?.feeds.find(({ name }) => name === feed);
    const intervalMs = own && ownFeed && timedFor(own, ownFeed).intervalMs;
    const backfill = backfills.find((each) => each.source === source && each.feed === feed);
    const next_poll_at = last_poll_at && intervalMs ? new Date(+last_poll_at + intervalMs) : null;
    return { source, feed, kind, last_success_at, next_poll_at, past_share_read: backfill?.share_read ?? null };
  });
  return feeds.length > 0 ? { feeds } : null;
}

export async function loadOverview(scope: PageScope, frame: Frame, loadSeries: SeriesLoader) {
  const clustersOf = async (filters: Filters) => (frame.has_clusters ? loadClusters({ ...scope, filters }) : []);
  async function loadFleet() {
    const clusters = await clustersOf(scope.filters);
    // A filter that was set to look at prices must not hide a cluster that is down.
    const all = givenFilters(scope.filters, filtersOf('clusters')).length > 0 ? await clustersOf({}) : clusters;
    return { clusters, all };
  }
  // The market comes first, as its charts cannot be read until its prices have been.
  const [market, month, { clusters, all }, shared, firing, beginning] = await Promise.all([
    frame.has_offers ? loadMarket(scope, loadSeries) : null,
    frame.has_clusters ? loadMonth(scope) : null,
    loadFleet(),
    select(scope.db, 'shared_nodes', { since: sql`now() - interval '1 microsecond'`, until: sql`now()` }),
    firingAlerts(scope.db),
    loadBeginning(scope, frame),
  ]);
  const totals = month && { gpus: countGpus(all, shared), month };
  return { totals, troubled_clusters: all.filter(needsAttention), clusters, firing, market, beginning };
}

export type Overview = Awaited<ReturnType<typeof loadOverview>>;
