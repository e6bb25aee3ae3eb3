import { isDeepStrictEqual } from 'node:util';
import type { KnownReplica, Replica } from '../../model/cluster.ts';
import { text } from '../../model/values.ts';
import { type Allocations, allocatedGpus } from './allocation.ts';
import { faultRules } from './conditions.ts';
import { readGpus } from './gpus.ts';
import { judgeNode, statusOf, whenMarkedForDeletion } from './health.ts';
import { isMarkedByOperator } from './labels.ts';
import { asDetails, type Memory, recall } from './memory.ts';
import { hasAnyLabel, instanceType, label, type Node } from './node.ts';
import type { Dra } from './resource-slices.ts';
import type { KubernetesSettings } from './settings.ts';
import { hasSignOfGpus, judgeSupply } from './supply.ts';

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
  is_spot: hasAnyLabel(node, SPOT_LABELS),
});

/** Returns the function that translates a node. That gives null for a node without GPUs. */
export function nodeTranslator(settings: KubernetesSettings, known: KnownReplica[], now: Date) {
  const knownByName = new Map(known.map((replica) => [replica.replica_id, replica]));
  const rules = faultRules(settings.conditions);

  return (node: Node, dra: Dra, allocations: Allocations): Replica | null => {
    const namesake = knownByName.get(node.name);
    // A new Node may take an old one's name, and have other GPUs or none.
    const past = namesake?.created_at?.getTime() === node.createdAt?.getTime() ? namesake : undefined;
    const remembered = recall(past);
    const gpus = readGpus(node, dra, remembered, settings.gpus_per_replica);
    if (!(past || hasSignOfGpus(node, gpus) || isMarkedByOperator(node))) return null;

    const supply = judgeSupply(node, gpus, settings.gpus_per_replica);
    const awaitsDraSince = remembered.awaitsDraSince ?? (past ? now : node.createdAt);
    const memory: Memory = {
      ...gpus.memory,
      markedAt: whenMarkedForDeletion(node, remembered.markedAt ?? now),
      awaitsDraSince: supply.finding === 'awaits_dra' ? awaitsDraSince : null,
    };
    const { verdict, reason } = judgeNode(node, supply, {
      rules,
      memory,
      lastReason: past?.status_reason ?? null,
      now,
      startupGraceMs: settings.startup_grace,
    });
    const gpuName = settings.gpu ?? memory.gpuName;
    const gpuCount = settings.gpus_per_replica ?? gpus.count;
    return {
      replica_id: node.name,
      kind: 'node',
      // A provider's id may hold only a name, which a new machine can take.
      node_id: node.systemUuid ?? node.providerId,
      node_hostname: label(node, 'kubernetes.io/hostname') ?? node.name,
      region: label(node, 'topology.kubernetes.io/region'),
      stated_gpu: gpuName ? { name: gpuName } : null,
      gpu_count: gpuCount,
      gpus_allocated: allocatedGpus(node, gpus, gpuCount, allocations),
      status: statusOf(node),
      status_reason: text(reason),
      verdict,
      why_unknown: 'advice' in supply ? supply.advice : undefined,
      created_at: node.createdAt,
      details: { ...detailsOf(node), ...asDetails(memory) },
      has_new_memory: !isDeepStrictEqual(asDetails(memory), asDetails(remembered)),
      gauges: null,
    };
  };
}
