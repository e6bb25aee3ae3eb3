/** One cluster: its replicas, their history, its disks, and its claims. */
import { DateTime } from 'luxon';
import { clusterRef } from '../../model/cluster.ts';
import { diskBuckets, diskStepMsFor } from '../../queries/charts.ts';
import { claimCaveats, claimRows, claimTotals, mayCover, monthOf } from '../../queries/claims.ts';
import { contractsInForce, contractsJson } from '../../queries/contracts.ts';
import { findClusterId } from '../../queries/names.ts';
import { argumentsOf, select } from '../../queries/select.ts';
import type { ScopeWithSettings } from '../../questions/question.ts';
import type { Contract } from '../../settings/contracts.ts';
import { type Cluster, fleetNow, loadClusters, loadReliability, type SharedRows } from './fleet.ts';
import { loadClusterHistory, streamClusterHistory } from './history.ts';

export const filtersOfCluster = (cluster: Pick<Cluster, 'source' | 'cluster_id'>) => ({
  sources: [cluster.source],
  clusters: [clusterRef(cluster)],
});

/** Returns the scope of one cluster, or null if the ledger has never had it. */
export async function findCluster(asked: ScopeWithSettings, source: string, idOrName: string) {
  const cluster_id = await findClusterId(asked.db, source, idOrName);
  if (cluster_id === null) return null;
  // Other filters could only make the cluster seem not to be there.
  return { ...asked, filters: filtersOfCluster({ source, cluster_id }), source, cluster_id, idOrName };
}

type ClusterScope = NonNullable<Awaited<ReturnType<typeof findCluster>>>;

/** Loads what the page and the JSON share. `cluster` is null if it is neither there now nor in the window. */
async function loadFacts(scope: ClusterScope, shared?: SharedRows) {
  const contracts = contractsJson(scope.settings.contracts);
  const [[cluster = null], [summary = null], hourly_costs, disk_history, claims] = await Promise.all([
    loadClusters(scope, shared),
    select(scope.db, 'fleet_summary', argumentsOf(scope)),
    select(scope.db, 'hourly_costs', { ...argumentsOf(scope), contracts }),
    diskBuckets(scope),
    loadClaims(scope),
  ]);
  return {
    name: cluster?.cluster ?? scope.idOrName,
    cluster,
    summary,
    hourly_costs,
    step_seconds: diskStepMsFor(scope.window) / 1000,
    disk_history,
    claims: cluster ? claims : [],
  };
}

export async function streamCluster(scope: ClusterScope) {
  return { ...(await loadFacts(scope)), ...streamClusterHistory(scope) };
}

/** `all` names the lists that are wanted whole. */
export async function loadCluster(scope: ClusterScope, all: string[]) {
  const figures = loadReliability(scope);
  const fleet = fleetNow(scope);
  const [history, facts] = await Promise.all([
    loadClusterHistory(scope, all, figures),
    loadFacts(scope, { fleet, figures }),
  ]);
  return { fleet: await fleet, ...facts, ...history };
}

export type ClusterDetails = Awaited<ReturnType<typeof loadCluster>>;

/** Returns the cluster's share of each contract, for this month so far and for the last. */
async function loadClaims(scope: ClusterScope) {
  const contracts = await contractsInForce(scope.db, scope.settings.contracts);
  const shares = contracts.flatMap((contract) => [0, 1].map((monthsAgo) => loadShare(scope, contract, monthsAgo)));
  return (await Promise.all(shares)).filter((share) => share !== null);
}

async function loadShare(scope: ClusterScope, contract: Contract, monthsAgo: number) {
  const { db } = scope;
  const month = DateTime.local({ zone: contract.time_zone }).minus({ months: monthsAgo }).toFormat('yyyy-MM');
  const window = await monthOf(db, contract, month);
  if (!(await mayCover(db, contract, scope, window))) return null;
  const rows = (await claimRows(db, contract, window)).filter((row) => row.recorded_as.includes(clusterRef(scope)));
  if (rows.length === 0) return null;
  const totals = claimTotals(rows);
  return {
    contract: contract.name,
    month,
    currency: contract.currency,
    is_final: totals.isFinal,
    bill: totals.bill,
    credit: totals.credit,
    lost_value: totals.lostValue,
    down_hours: totals.downHours,
    caveats: claimCaveats(rows),
  };
}
