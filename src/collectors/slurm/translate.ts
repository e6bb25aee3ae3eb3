import type { Cluster, KnownReplica, Replica } from '../../model/cluster.ts';
import { sharedValue } from '../../model/groups.ts';
import { count, type Fields, identifier, text } from '../../model/values.ts';
import { nodePool } from '../clusters.ts';
import { type DeviceCounts, fallsFrom, formatCounts, mostOf, parseCounts, WHOLE_GPUS } from '../device-counts.ts';
import { allocatedGpus } from './allocation.ts';
import { type Gpus, readGpus } from './gres.ts';
import { readHealth } from './health.ts';
import type { SlurmSettings } from './settings.ts';

export const partitionsOf = (node: Fields): string[] => [node.partitions].flat().flatMap((name) => text(name) ?? []);

export function translateCluster(
  name: string,
  nodes: Fields[],
  known: KnownReplica[],
  settings: SlurmSettings,
): Cluster {
  const knownById = new Map(known.map((replica) => [replica.replica_id, replica]));
  const translated = nodes.flatMap((node) => {
    const id = identifier(node.name);
    // With no name it could be any node, so it counts as one that could not be read.
    if (!id) return [null];
    if (settings.partitions && !partitionsOf(node).some((each) => settings.partitions?.includes(each))) return [];
    return translateNode(id, node, knownById.get(id), settings) ?? [];
  });
  const replicas = translated.filter((replica) => replica !== null);
  const gpu = settings.gpu ?? sharedValue(replicas.map(({ stated_gpu }) => stated_gpu?.name));
  return {
    ...nodePool(name, translated, settings.replicas_wanted),
    stated_gpu: gpu ? { name: gpu } : null,
    gpus_per_replica: settings.gpus_per_replica ?? sharedValue(replicas.map(({ gpu_count }) => gpu_count)),
  };
}

/** Returns null for a node that has no GPUs, and had none before. */
function translateNode(
  id: string,
  node: Fields,
  known: KnownReplica | undefined,
  settings: SlurmSettings,
): Replica | null {
  const gres = text(node.gres);
  const gpus = readGpus(gres ?? '');
  if (!gpus && !known) return null;

  // An answer that has no `gres` at all does not say that the GPUs are gone.
  const listed = gpus ? gpus.count : typeof node.gres === 'string' ? 0 : null;
  const nodeId = identifier(node.instance_id);
  // Another cloud instance may take the node's name, and have other GPUs.
  const past = known?.node_id === nodeId ? known.details : {};
  const mostBefore = count(past.most_gpus);
  const usual = settings.gpus_per_replica ?? mostBefore;
  const isShort = listed !== null && listed < (usual ?? 1);
  const gpuShortfall = isShort ? `${listed}${usual ? ` of ${usual}` : ''} listed` : null;
  const slices = checkSlices(gpus, parseCounts(past.most_devices));
  const health = readHealth(node, gpuShortfall ?? slices.shortfall, settings);
  const gpu = settings.gpu ?? (gpus ? gpus.type : known?.stated_gpu?.name);
  // An outage costs all the GPUs that the node should have, however few it still lists.
  const gpuCount = (health.verdict === 'up' ? (listed ?? usual) : Math.max(listed ?? 0, usual ?? 0)) || null;
  return {
    replica_id: id,
    kind: 'node',
    node_id: nodeId,
    node_hostname: text(node.hostname),
    region: null,
    stated_gpu: gpu ? { name: gpu } : null,
    gpu_count: gpuCount,
    gpus_allocated: allocatedGpus(gres ?? '', text(node.gres_used) ?? '', gpuCount),
    ...health,
    created_at: null,
    details: {
      gres,
      partitions: text(partitionsOf(node).sort().join(',')),
      instance_type: text(node.instance_type),
      // The setting itself is never remembered, as it may be wrong. A smaller count that it accepts is.
      most_gpus: (isShort ? Math.max(listed, mostBefore ?? 0) : (listed ?? mostBefore)) || null,
      ...(slices.most && { most_devices: slices.most }),
    },
    has_new_memory: slices.most !== text(past.most_devices),
    gauges: null,
  };
}

/** MIG slices hide the number of GPUs, so a node that has or had any is held against the devices that it has listed. */
function checkSlices(gpus: Gpus | null, before: DeviceCounts): { most: string | null; shortfall: string | null } {
  if (!gpus) return { most: formatCounts(before), shortfall: null };
  const most = mostOf(before, gpus.devices);
  if ([...most.keys()].every((unit) => unit === WHOLE_GPUS)) return { most: null, shortfall: null };
  const [fall] = fallsFrom(most, gpus.devices);
  return { most: formatCounts(most), shortfall: fall ? `${fall.count} of ${fall.most} listed as ${fall.unit}` : null };
}
