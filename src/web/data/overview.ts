import { firingAlerts } from '../../queries/alerts.ts';
import type { ScopeWithSettings } from '../../questions/question.ts';
import { type Filters, filtersOf, givenFilters } from '../../settings/filters.ts';
import { loadClusters, needsAttention } from './fleet.ts';
import type { Frame } from './frame.ts';
import { loadMarket } from './market.ts';

export async function loadOverview(scope: ScopeWithSettings, frame: Frame) {
  const clustersOf = async (filters: Filters) => (frame.has_clusters ? loadClusters({ ...scope, filters }) : []);
  async function loadFleet() {
    const clusters = await clustersOf(scope.filters);
    // A filter that was set to look at prices must not hide a cluster that is down.
    const all = givenFilters(scope.filters, filtersOf('clusters')).length > 0 ? await clustersOf({}) : clusters;
    return { troubled_clusters: all.filter(needsAttention), clusters, firing: await firingAlerts(scope.db) };
  }
  // The market comes first, as its charts cannot be read until its prices have been.
  const [market, fleet] = await Promise.all([frame.has_offers ? loadMarket(scope) : null, loadFleet()]);
  return { ...fleet, market };
}

export type Overview = Awaited<ReturnType<typeof loadOverview>>;
