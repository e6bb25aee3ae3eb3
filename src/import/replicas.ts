import { clusterHistoryLoader } from '../ledger/cluster-history.ts';
import { type Cluster, REPLICA_STATES, type Replica } from '../model/cluster.ts';
import { gpuLabel, parseGpu } from '../model/gpu.ts';
import { text } from '../model/values.ts';
import type { Cells } from './cells.ts';
import type { Layout } from './layout.ts';

export const replicaLayout: Layout<Cluster> = {
  feed: 'replicas',
  kind: 'clusters',
  columns: [
    ...[
      'cluster',
      'replica_id',
      'state',
      'cluster_id',
      'replicas_wanted',
      'kind',
      'node_id',
      'node_hostname',
      'region',
    ],
    ...['gpu', 'gpu_count', 'status', 'status_reason'],
  ],
  derived: ['source', 'state_since', 'outage_started_at'],
  // A file says which replicas are starting, so no grace period comes into it.
  loadHistory: clusterHistoryLoader(0),

  prepare(cells) {
    cells.requireOneOf('cluster', 'cluster_id');
    cells.requireOneOf('replica_id');
    cells.requireOneOf('state');
    const replicaOf = replicaReader(cells);
    const [name, id, wanted] = [cells.name('cluster'), cells.identifier('cluster_id'), cells.count('replicas_wanted')];

    return (rows) => {
      const groups = new Map<string, { row: number; replicas: Map<string, Replica> }>();
      for (const row of rows) {
        const clusterId = id(row) ?? name(row) ?? cells.fail(row, 'cluster', 'it is empty.');
        const group = groups.get(clusterId) ?? { row, replicas: new Map<string, Replica>() };
        groups.set(clusterId, group);
        const replica = replicaOf(row);
        const twin = group.replicas.get(replica.replica_id);
        if (twin && JSON.stringify(twin) !== JSON.stringify(replica)) {
          cells.fail(row, 'replica_id', `another row says something else of "${replica.replica_id}" at the same time.`);
        }
        group.replicas.set(replica.replica_id, replica);
      }
      return new Map(
        [...groups].map(([clusterId, { row, replicas }]) => [
          clusterId,
          clusterOf(clusterId, name(row), wanted(row), [...replicas.values()]),
        ]),
      );
    };
  },
};

function replicaReader(cells: Cells): (row: number) => Replica {
  const [id, state] = [cells.identifier('replica_id'), cells.word('state', REPLICA_STATES)];
  const [nodeId, hostname, region] = [cells.identifier('node_id'), cells.text('node_hostname'), cells.name('region')];
  const [kind, status, reason] = [cells.text('kind'), cells.text('status'), cells.text('status_reason')];
  const [gpu, gpuCount] = [
    cells.parsed('gpu', (cell) => gpuLabel(parseGpu(text(cell) ?? ''))),
    cells.count('gpu_count'),
  ];
  return (row) => ({
    replica_id: id(row) ?? cells.fail(row, 'replica_id', 'it is empty.'),
    kind: kind(row),
    node_id: nodeId(row),
    node_hostname: hostname(row),
    region: region(row),
    gpu: gpu(row),
    gpu_count: gpuCount(row),
    status: status(row),
    status_reason: reason(row),
    verdict: state(row) ?? cells.fail(row, 'state', 'it is empty. Write "unknown" for a state that is not known.'),
    created_at: null,
    details: {},
    gauges: null,
  });
}

function clusterOf(id: string, name: string | null, wanted: number | null, replicas: Replica[]): Cluster {
  const shared = <Key extends 'gpu' | 'gpu_count'>(key: Key) => {
    const values = new Set(replicas.map((replica) => replica[key]));
    return values.size === 1 ? ([...values][0] ?? null) : null;
  };
  return {
    cluster_id: id,
    cluster: name ?? id,
    status: null,
    verdict: 'unknown',
    status_reason: null,
    gpu: shared('gpu'),
    gpus_per_replica: shared('gpu_count'),
    replicas_wanted: wanted,
    details: {},
    replicas: replicas.sort((a, b) => (a.replica_id < b.replica_id ? -1 : 1)),
    rejected_replicas: 0,
  };
}
