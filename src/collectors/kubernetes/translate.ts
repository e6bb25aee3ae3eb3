import type { Replica } from '../../model/cluster.ts';
import { text } from '../../model/values.ts';
import type { KnownReplica } from '../collector.ts';
import { faultTest } from './conditions.ts';
import { readGpus } from './gpus.ts';
import { judgeNode, statusOf } from './health.ts';
import { instanceType, label, type Node, readNode } from './node.ts';
import type { KubernetesSettings } from './settings.ts';

const POOL_LABELS = [
  'cloud.google.com/gke-nodepool',
  'eks.amazonaws.com/nodegroup',
  'karpenter.sh/nodepool',
  'kubernetes.azure.com/agentpool',
  'compute.coreweave.com/node-pool',
  'nebius.com/node-group-id',
];

const SPOT_LABELS = {
  'cloud.google.com/gke-spot': 'true',
  'cloud.google.com/gke-preemptible': 'true',
  'eks.amazonaws.com/capacityType': 'SPOT',
  'karpenter.sh/capacity-type': 'spot',
  'kubernetes.azure.com/scalesetpriority': 'spot',
  'nebius.com/preemptible': 'true',
};

const detailsOf = (node: Node) => ({
  provider_id: node.providerId,
  instance_type: instanceType(node),
  zone: label(node, 'topology.kubernetes.io/zone'),
  pool: label(node, ...POOL_LABELS),
  is_spot: Object.entries(SPOT_LABELS).some(([name, value]) => label(node, name) === value),
});

/**
 * Returns the function that translates one item of the list of nodes. That gives nothing for a node without GPUs, and
 * null for an item that cannot be read.
 */
export function nodeTranslator(settings: KubernetesSettings, known: KnownReplica[], now: Date) {
  const knownByName = new Map(known.map((replica) => [replica.replica_id, replica]));
  const isFault = faultTest(settings.conditions);

  return (item: unknown): (Replica | null)[] => {
    const node = readNode(item);
    if (!node) return [null];
    const namesake = knownByName.get(node.name);
    // A new Node may take an old one's name, and have other GPUs or none.
    const past = namesake?.created_at?.getTime() === node.createdAt?.getTime() ? namesake : undefined;
    const gpus = readGpus(node, past?.details, settings.gpus_per_replica);
    if (!gpus) return [];

    const gpuName = settings.gpu ?? gpus.memory.gpu_name;
    const gpuCount = settings.gpus_per_replica ?? gpus.memory.most_gpus;
    const { verdict, reason } = judgeNode(node, gpus, {
      isFault,
      gpuCount,
      mustOfferGpus: settings.gpus_per_replica !== undefined,
      isWithinGrace: +now < +(node.createdAt ?? 0) + settings.startup_grace,
      lastReason: past?.status_reason ?? null,
    });
    return [
      {
        replica_id: node.name,
        kind: 'node',
        // A provider's id may hold only a name, which a new machine can take.
        node_id: node.systemUuid ?? node.providerId,
        node_hostname: label(node, 'kubernetes.io/hostname') ?? node.name,
        region: label(node, 'topology.kubernetes.io/region'),
        stated_gpu: gpuName ? { name: gpuName } : null,
        gpu_count: gpuCount,
        status: statusOf(node),
        status_reason: text(reason),
        verdict,
        created_at: node.createdAt,
        details: { ...detailsOf(node), ...gpus.memory },
        gauges: null,
      },
    ];
  };
}
