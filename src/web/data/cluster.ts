/** One cluster: its replicas, their history, its disks, and its claims. */
import { DateTime } from 'luxon';
import type { Database } from '../../database/connect.ts';
import { clusterRef } from '../../model/cluster.ts';
import { diskBuckets, diskStepMsFor } from '../../queries/charts.ts';
import { claimCaveats, claimRows, claimTotals, mayCover, monthOf } from '../../queries/claims.ts';
import { contractsInForce, contractsJson } from '../../queries/contracts.ts';
import { findClusterId } from '../../queries/names.ts';
import { argumentsOf, select } from '../../queries/select.ts';
import type { ScopeWithSettings } from '../../questions/question.ts';
import type { Contract } from '../../settings/contracts.ts';
import { type Cluster, loadClusters } from './fleet.ts';
import type { ClusterHistory } from './history.ts';

export const filtersOfCluster = (cluster: Pick<Cluster, 'source' | 'cluster_id'>) => ({
  sources: [cluster.source],
  clusters: [clusterRef(cluster)],
});

/** Returns null if the ledger has never had the cluster. `cluster` is null if it is neither there now nor in the window. */
export async function loadCluster<History>(
  asked: ScopeWithSettings,
  source: string,
  idOrName: string,
  loadHistory: (scope: ScopeWithSettings) => Promise<History>,
) {
  const id = await findClusterId(asked.db, source, idOrName);
  if (id === null) return null;
  // Other filters could only make the cluster seem not to be there.
  const scope = { ...asked, filters: filtersOfCluster({ source, cluster_id: id }) };
  const [cluster = null] = await loadClusters(scope);
  const [summary = null] = await select(scope.db, 'fleet_summary', argumentsOf(scope));
  const contracts = contractsJson(scope.settings.contracts);

  return {
    name: cluster?.cluster ?? idOrName,
    cluster,
    summary,
    hourly_costs: await select(scope.db, 'hourly_costs', { ...argumentsOf(scope), contracts }),
    ...(await loadHistory(scope)),
    step_seconds: diskStepMsFor(asked.window) / 1000,
    disk_history: await diskBuckets(scope),
    claims: cluster ? await loadClaims(asked.db, cluster, asked.settings.contracts) : [],
  };
}

export type ClusterDetails = NonNullable<Awaited<ReturnType<typeof loadCluster<ClusterHistory>>>>;

/** Returns the cluster's share of each contract, for this month so far and for the last. */
async function loadClaims(db: Database, cluster: Cluster, ofSettings: Contract[] | undefined) {
  const claims = [];
  for (const contract of await contractsInForce(db, ofSettings)) {
    for (const monthsAgo of [0, 1]) {
      const month = DateTime.local({ zone: contract.time_zone }).minus({ months: monthsAgo }).toFormat('yyyy-MM');
      const window = await monthOf(db, contract, month);
      if (!(await mayCover(db, contract, cluster, window))) continue;
      const rows = (await claimRows(db, contract, window)).filter((row) =>
        row.recorded_as.includes(clusterRef(cluster)),
      );
      if (rows.length === 0) continue;
      const totals = claimTotals(rows);
      claims.push({
        contract: contract.name,
        month,
        currency: contract.currency,
        is_final: totals.isFinal,
        bill: totals.bill,
        credit: totals.credit,
        lost_value: totals.lostValue,
        down_hours: totals.downHours,
        caveats: claimCaveats(rows),
      });
    }
  }
  return claims;
}
