import type { Database } from '../database/connect.ts';
import { digest } from '../ledger/keys.ts';
import { type Period, storedClusterIds, storedClusters, storedReplicas } from '../ledger/stored.ts';
import { Spellings } from '../mapping/cells/spellings.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import { type Cluster, type Replica, rentalOf, useOf } from '../model/cluster.ts';
import { Counts } from '../model/counts.ts';
import { counted } from '../model/format.ts';
import { wantedInService } from '../model/states.ts';
import type { Listing, Matched, Matcher } from './layout.ts';

type ClusterFacts = Pick<Cluster, 'cluster_id' | 'cluster' | 'replicas_wanted'>;
type ReplicaFacts = Omit<Replica, 'verdict' | 'gauges'> & { cluster_id: string; state: string };

const describeCluster = ({ cluster_id, cluster, replicas_wanted }: ClusterFacts) =>
  JSON.stringify([cluster_id, cluster, replicas_wanted]);

/** Returns the sum of a digest for each replica that states its use. Being a sum, it can follow changes one by one. */
function sumOfUse(clusters: Cluster[]): bigint {
  let sum = 0n;
  for (const { cluster_id, replicas } of clusters) {
    for (const replica of replicas ?? []) {
      const { gpus_allocated, gpus_busy } = useOf(replica);
      if (gpus_allocated === null && gpus_busy === null) continue;
      sum += BigInt(digest(JSON.stringify([cluster_id, replica.replica_id, gpus_allocated, gpus_busy])));
    }
  }
  return sum;
}

const countInMaintenance = ({ replicas }: Cluster) =>
  replicas?.filter(({ verdict }) => verdict === 'maintenance').length ?? 0;

const usesMoreThanItHas = ({ gpus_allocated, gpus_busy, gpu_count }: Replica) =>
  gpu_count !== null && Math.max(gpus_allocated ?? 0, gpus_busy ?? 0) > gpu_count;

const overuseWarning = (replicaCount: number) =>
  `gpus_allocated or gpus_busy is above gpu_count for ${counted(replicaCount, 'replica')}, and is then taken as gpu_count. ` +
  'Both are numbers of whole cards, and not of shares or percent.';

export async function openReplicaMatcher(
  db: Database,
  feedId: number,
  catalogue: Catalogue,
): Promise<Matcher<Cluster>> {
  const names = new Spellings(await storedClusterIds(db, feedId));
  const known = await storedReplicas(db, feedId);
  const regions = new Spellings(known.map(({ region }) => region));
  const providers = new Spellings(known.map(({ stated_provider }) => stated_provider));

  const respellReplica = (replica: Replica): Replica => ({
    ...replica,
    region: replica.region && regions.of(replica.region),
    stated_provider: replica.stated_provider && providers.of(replica.stated_provider),
  });

  function respell(cluster: Cluster): Cluster {
    // An id from a column of its own is exact. It is the name, standing in for an id, that people respell.
    const name = cluster.cluster_id === cluster.cluster ? names.of(cluster.cluster) : undefined;
    return {
      ...cluster,
      ...(name && { cluster_id: name, cluster: name }),
      replicas: cluster.replicas?.map(respellReplica) ?? null,
    };
  }

  function describeReplica(replica: ReplicaFacts): string {
    const { cluster_id, replica_id, kind, node_id, node_hostname, region, stated_gpu, gpu_count } = replica;
    const gpu = stated_gpu && catalogue.gpu(stated_gpu).gpu.toLowerCase();
    const health = [replica.state, replica.status, replica.state === 'down' ? replica.status_reason : null];
    const placement = [kind, node_id, node_hostname, region, gpu, gpu_count];
    const { stated_provider, is_preempted, ...terms } = rentalOf(replica);
    const provider = stated_provider && catalogue.provider(stated_provider).toLowerCase();
    const rental = [provider, is_preempted && replica.state === 'down', terms];
    return JSON.stringify([cluster_id, replica_id, ...placement, ...health, ...rental]);
  }

  const overusing = new Set<string>();
  // The ledger holds a cluster's size less its replicas in maintenance, and a cluster may not list all of those.
  const inMaintenance = new Counts<string>();
  const wantedAsStored = new WeakMap<Cluster, number | null>();
  function noteWanted(cluster: Cluster): void {
    const maintenanceCount = inMaintenance.get(cluster.cluster_id) ?? 0;
    wantedAsStored.set(cluster, wantedInService(cluster.replicas_wanted, maintenanceCount));
  }
  function followMaintenance(clusters: Cluster[], replaced: Cluster[] | undefined): void {
    if (!replaced) inMaintenance.clear();
    for (const cluster of replaced ?? []) {
      noteWanted(cluster);
      inMaintenance.add(cluster.cluster_id, -countInMaintenance(cluster));
    }
    for (const cluster of clusters) {
      inMaintenance.add(cluster.cluster_id, countInMaintenance(cluster));
      noteWanted(cluster);
    }
  }

  let useSum = 0n;
  function match({ items, ended }: Listing<Cluster>): Matched<Cluster> {
    for (const { cluster_id, replicas } of items) {
      for (const { replica_id } of replicas?.filter(usesMoreThanItHas) ?? [])
        overusing.add(`${cluster_id}\0${replica_id}`);
    }
    const clusters = items.map(respell);
    const replaced = ended?.map(respell);
    followMaintenance(clusters, replaced);
    useSum = (replaced ? useSum - sumOfUse(replaced) : 0n) + sumOfUse(clusters);
    return {
      items: new Map(clusters.map((cluster) => [cluster.cluster_id, cluster])),
      replaced,
      useDigest: useSum > 0n ? BigInt.asUintN(63, useSum).toString() : undefined,
    };
  }

  return {
    match,
    warnings: () => (overusing.size > 0 ? [overuseWarning(overusing.size)] : []),
    describe: (clusters) =>
      [...clusters].flatMap((cluster) => [
        describeCluster({ ...cluster, replicas_wanted: wantedAsStored.get(cluster) ?? null }),
        ...(cluster.replicas ?? []).map((replica) =>
          describeReplica({ ...replica, cluster_id: cluster.cluster_id, state: replica.verdict }),
        ),
      ]),
    readBack: async (period: Period) => [
      ...(await storedClusters(db, feedId, period)).map((span) => ({ ...span, item: describeCluster(span) })),
      ...(await storedReplicas(db, feedId, period)).map((span) => ({ ...span, item: describeReplica(span) })),
    ],
  };
}
