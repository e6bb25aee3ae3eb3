import { firingAlerts } from '../../queries/alerts.ts';
import type { Question } from '../../queries/charts.ts';
import { loadClusters } from './fleet.ts';
import type { Frame } from './frame.ts';
import { loadMarket } from './market.ts';

export async function loadOverview(question: Question, frame: Frame) {
  return {
    firing: await firingAlerts(question.db),
    clusters: frame.has_clusters ? await loadClusters(question) : [],
    market: frame.has_offers ? await loadMarket(question) : null,
  };
}

export type Overview = Awaited<ReturnType<typeof loadOverview>>;
