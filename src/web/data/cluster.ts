/** One cluster: its replicas, their history, its disks, and its claims. */
import { DateTime } from 'luxon';
import { clusterRef } from '../../model/cluster.ts';
import { diskBuckets, diskStepMsFor } from '../../queries/charts.ts';
import { claimCaveats, claimShare, mayCover, monthOf } from '../../queries/claims.ts';
import { contractsInForce, contractsJson } from '../../queries/contracts.ts';
import { findClusterId } from '../../queries/names.ts';
import { argumentsOf, type Row, select } from '../../queries/select.ts';
import { clusters } from '../../questions/declared/clusters.ts';
import type { PageScope } from '../address.ts';
import { type Cluster, fleetNow, loadClusters, loadReliability, type SharedRows, unknownNow } from './fleet.ts';
import { loadClusterBands, loadFleetHistory, streamClusterHistory } from './history.ts';
import { loadListing, mostRowsOf } from './listing.ts';

const filtersOfCluster = (cluster: Pick<Cluster, 'source' | 'cluster_id'>) => ({
  sources: [cluster.source],
  clusters: [clusterRef(cluster)],
});

/** Returns the scope of one cluster, or null if the ledger has never had it. */
export async function findCluster(asked: PageScope, source: string, idOrName: string) {
  const cluster_id = await findClusterId(asked.db, source, idOrName);
  if (cluster_id === null) return null;
  return { ...asked, filters: filtersOfCluster({ source, cluster_id }), source, cluster_id, idOrName };
}

type ClusterScope = NonNullable<Awaited<ReturnType<typeof findCluster>>>;

/** Loads what the page and the JSON share. `cluster` is null if it is neither there now nor in the window. */
async function loadFacts(scope: ClusterScope, months: ClaimableMonth[], shared?: SharedRows) {
  const contracts = contractsJson(scope.settings.contracts);
  const [claims, [cluster = null], hourly_costs, disk_history] = await Promise.all([
    Promise.all(months.map((month) => loadShare(scope, month))),
    loadClusters(scope, shared),
    select(scope.db, 'hourly_costs', { ...argumentsOf(scope), contracts }),
    diskBuckets(scope),
  ]);
  return {
    name: cluster?.cluster ?? scope.idOrName,
    cluster,
    hourly_costs,
    step_seconds: diskStepMsFor(scope.window) / 1000,
    disk_history,
    claims: cluster ? claims.filter((share) => share !== null) : [],
  };
}

const loadSummary = async (scope: ClusterScope) =>
  (await select(scope.db, 'fleet_summary', argumentsOf(scope)))[0] ?? null;

const reportsUse = (row: Row<'fleet_at'>) => row.gpus_busy !== null || row.gpus_allocated !== null;

export async function streamCluster(scope: ClusterScope) {
  const [facts, summary] = await Promise.all([loadFacts(scope, await claimableMonths(scope)), loadSummary(scope)]);
  return { ...facts, summary, ...streamClusterHistory(scope) };
}

export async function loadCluster(scope: ClusterScope) {
  // Queries wait in one line, so only the slowest starts beside these quick ones. The rest can then be asked for at once.
  const figures = loadReliability(scope, Math.max(mostRowsOf(scope, 'timelines'), mostRowsOf(scope, 'nodes')));
  // If it fails, that is thrown below.
  figures.catch(() => {});
  const [months, unknown] = await Promise.all([claimableMonths(scope), unknownNow(scope)]);
  const fleet = fleetNow(scope);
  const [history, bands, facts, summary] = await Promise.all([
    loadFleetHistory(scope, figures, unknown),
    loadClusterBands(scope, unknown),
    loadFacts(scope, months, { fleet, unknown, overWindow: figures.then((rows) => rows.clusters) }),
    // The page shows only the use from the summary, and many sources report none.
    fleet.then((rows) => (rows.some(reportsUse) ? loadSummary(scope) : null)),
  ]);
  const now = { ...scope, window: { ...scope.window, until: scope.window.now, endsNow: true } };
  const replicas = await loadListing(now, 'replicas', clusters, {
    rows: await fleet,
    keep: (row) => row.replica_id !== null,
  });
  return { replicas, bands, summary, ...facts, ...history };
}

export type ClusterDetails = Awaited<ReturnType<typeof loadCluster>>;

/** Returns this month and the last under each contract that may cover the cluster. */
async function claimableMonths(scope: ClusterScope) {
  const { db } = scope;
  const months = [];
  for (const contract of await contractsInForce(db, scope.settings.contracts)) {
    for (const monthsAgo of [0, 1]) {
      const month = DateTime.local({ zone: contract.time_zone }).minus({ months: monthsAgo }).toFormat('yyyy-MM');
      const window = await monthOf(db, contract, month);
      if (await mayCover(db, contract, scope, window)) months.push({ contract, month, window });
    }
  }
  return months;
}

type ClaimableMonth = Awaited<ReturnType<typeof claimableMonths>>[number];

/** Returns the cluster's share of a month's claim, or null if it has none. */
async function loadShare(scope: ClusterScope, { contract, month, window }: ClaimableMonth) {
  const share = await claimShare(scope.db, contract, window, clusterRef(scope));
  if (!share) return null;
  const { is_final, bill, credit, lost_value, down_hours } = share;
  const { name, currency } = contract;
  return {
    contract: name,
    month,
    currency,
    is_final,
    bill,
    credit,
    lost_value,
    down_hours,
    caveats: claimCaveats([share]),
  };
}
