import { clusterHistoryLoader } from '../ledger/cluster-history.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import { type Cluster, REPLICA_STATES, type Replica } from '../model/cluster.ts';
import type { Cells } from './cells.ts';
import { GPU_COLUMNS, gpuReader } from './gpu-columns.ts';
import type { Layout } from './layout.ts';
import { openReplicaMatcher } from './match-replicas.ts';

export const replicaLayout: Layout<Cluster> = {
  feed: 'replicas',
  kind: 'clusters',
  columns: [
    ...['cluster', 'replica_id', 'state', 'cluster_id', 'replicas_wanted', 'kind', 'status', 'status_reason'],
    ...['node_id', 'node_hostname', 'region', ...GPU_COLUMNS],
  ],
  derived: ['source', 'state_since', 'outage_started_at'],
  // A file says which replicas are starting, so no grace period comes into it.
  loadHistory: clusterHistoryLoader(0),
  gpusOf: (cluster) => cluster.replicas?.map((replica) => replica.stated_gpu) ?? [],
  openMatcher: openReplicaMatcher,

  prepare(cells) {
    cells.requireOneOf('cluster', 'cluster_id');
    cells.requireOneOf('replica_id');
    cells.requireOneOf('state');
    const replicaOf = replicaReader(cells);
    const [name, id, wanted] = [cells.name('cluster'), cells.identifier('cluster_id'), cells.count('replicas_wanted')];

    return (rows, catalogue) => {
      const groups = new Map<string, { row: number; replicas: Map<string, Replica> }>();
      for (const row of rows) {
        const clusterId = id(row) ?? name(row) ?? cells.fail(row, 'cluster', 'it is empty.');
        const group = groups.get(clusterId) ?? { row, replicas: new Map<string, Replica>() };
        groups.set(clusterId, group);
        const replica = replicaOf(row, catalogue);
        const twin = group.replicas.get(replica.replica_id);
        if (twin && JSON.stringify(twin) !== JSON.stringify(replica)) {
          cells.fail(row, 'replica_id', `another row says something else of "${replica.replica_id}" at the same time.`);
        }
        group.replicas.set(replica.replica_id, replica);
      }
      return [...groups].map(([clusterId, { row, replicas }]) =>
        clusterOf(clusterId, name(row), wanted(row), [...replicas.values()], catalogue),
      );
    };
  },
};

function replicaReader(cells: Cells): (row: number, catalogue: Catalogue) => Replica {
  const [id, state] = [cells.identifier('replica_id'), cells.word('state', REPLICA_STATES)];
  const [nodeId, hostname, region] = [cells.identifier('node_id'), cells.text('node_hostname'), cells.name('region')];
  const [kind, status, reason] = [cells.text('kind'), cells.text('status'), cells.text('status_reason')];
  const gpuOf = gpuReader(cells);
  return (row, catalogue) => {
    const { gpu, count } = gpuOf(row, catalogue);
    return {
      replica_id: id(row) ?? cells.fail(row, 'replica_id', 'it is empty.'),
      kind: kind(row),
      node_id: nodeId(row),
      node_hostname: hostname(row),
      region: region(row),
      stated_gpu: gpu,
      gpu_count: count && Math.ceil(count),
      status: status(row),
      status_reason: reason(row),
      verdict: state(row) ?? cells.fail(row, 'state', 'it is empty. Write "unknown" for a state that is not known.'),
      created_at: null,
      details: {},
      gauges: null,
    };
  };
}

function clusterOf(
  id: string,
  name: string | null,
  wanted: number | null,
  replicas: Replica[],
  catalogue: Catalogue,
): Cluster {
  /** Returns one of the replicas if they all agree on something, which is then true of the cluster too. */
  const ifAllAgree = (factOf: (replica: Replica) => unknown) =>
    new Set(replicas.map(factOf)).size === 1 ? replicas[0] : undefined;
  return {
    cluster_id: id,
    cluster: name ?? id,
    status: null,
    verdict: 'unknown',
    status_reason: null,
    stated_gpu: ifAllAgree(({ stated_gpu }) => stated_gpu && catalogue.gpu(stated_gpu).gpu)?.stated_gpu ?? null,
    gpus_per_replica: ifAllAgree(({ gpu_count }) => gpu_count)?.gpu_count ?? null,
    replicas_wanted: wanted,
    details: {},
    replicas: replicas.sort((a, b) => (a.replica_id < b.replica_id ? -1 : 1)),
    rejected_replicas: 0,
  };
}
