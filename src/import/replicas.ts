import { clusterHistoryLoader } from '../ledger/cluster-history.ts';
import { clusterReader } from '../mapping/rows/replicas.ts';
import type { Cluster } from '../model/cluster.ts';
import type { Layout } from './layout.ts';
import { openReplicaMatcher } from './match-replicas.ts';

export const replicaLayout: Layout<Cluster> = {
  feed: 'replicas',
  kind: 'clusters',
  // A file says which replicas are starting, so no grace period comes into it.
  loadHistory: clusterHistoryLoader(0),
  gpusOf: (cluster) => cluster.replicas?.map((replica) => replica.stated_gpu) ?? [],
  openMatcher: openReplicaMatcher,

  prepare(cells, { autoscaled }) {
    const { open, replicaColumns } = clusterReader(cells, { autoscaled });
    return { open, replicaColumns, findKeys: () => replicaColumns.replicaOf };
  },
};
