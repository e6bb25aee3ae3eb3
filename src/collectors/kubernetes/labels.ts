/** What a node's labels say of its GPUs. */

import { greatest, sum } from 'd3-array';
import { identifier } from '../../model/values.ts';
import { machineOf } from './machines.ts';
import { countOf } from './memory.ts';
import { hasAnyLabel, instanceType, label, type Node } from './node.ts';

/** These labels are less exact than the GPU operator's product and than the instance type. */
const NAME_LABELS = [
  'cloud.google.com/gke-accelerator',
  'gpu.nvidia.com/class',
  'gpu.nvidia.com/model',
  'karpenter.k8s.aws/instance-gpu-name',
  'eks.amazonaws.com/instance-gpu-name',
  'k8s.amazonaws.com/accelerator',
];
const COUNT_LABELS = ['karpenter.k8s.aws/instance-gpu-count', 'eks.amazonaws.com/instance-gpu-count'];
const FACTOR_LABELS = ['nvidia.com/gpu.replicas', 'cloud.google.com/gke-max-shared-clients-per-gpu'];
const STRATEGY_LABELS = [
  'nvidia.com/gpu.sharing-strategy',
  'cloud.google.com/gke-gpu-sharing-strategy',
  // The owner chooses this name for the plugin's settings, and it is usually that of the strategy.
  'nvidia.com/device-plugin.config',
];

const GKE_DRA_MARKS = {
  'cloud.google.com/gke-gpu-dra-driver': 'true',
  'cloud.google.com/gke-nvidia-gpu-dra-driver': 'true',
};
const DRA_MARKS = {
  ...GKE_DRA_MARKS,
  'nvidia.com/dra-kubelet-plugin': 'true',
  'nvidia.com/gpu.deploy.device-plugin': 'false',
};
/** A cloud sets these only on a machine that it sold with GPUs. */
const CLOUD_MARKS = { ...GKE_DRA_MARKS, 'nebius.com/gpu': 'true', 'kubernetes.azure.com/accelerator': 'nvidia' };

/** AMD's labeller may write no product's name, but it writes the PCI id. A virtual function has an id of its own. */
const AMD_PRODUCTS = new Map([
  ['738c', 'MI100'],
  ['740f', 'MI210'],
  ['74a0', 'MI300A'],
  ['74a1', 'MI300X'],
  ['74b5', 'MI300X'],
  ['74a2', 'MI308X'],
  ['74a5', 'MI325X'],
  ['74b9', 'MI325X'],
  ['75a0', 'MI350X'],
  ['75a3', 'MI355X'],
]);
/** No machine holds more of the GPUs that AMD can partition. */
const MOST_PARTITIONED_GPUS = 8;

export const productOf = (node: Node): string | null => label(node, 'nvidia.com/gpu.product');

/** Under MIG's strategy `single`, the product ends in the profile of every slice, and the count is of slices. */
export const migProfileOf = (node: Node): string | null => /-MIG-(.*)/.exec(productOf(node) ?? '')?.[1] ?? null;

/** Returns the mode of AMD's partitions, such as `cpx_nps4`. In the mode `spx`, each GPU is whole. */
export function amdPartitionOf(node: Node): string | null {
  const mode = label(node, 'amd.com/compute-memory-partition');
  return mode?.startsWith('spx') ? null : mode;
}

/** AMD's labeller puts a value into a label's name and a count into its value, with `beta.` before it or not. */
function amdCounts(node: Node, property: 'device-id' | 'product-name'): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [name, value] of Object.entries(node.labels)) {
    const [, counted] = name.split(`amd.com/gpu.${property}.`);
    if (counted) counts.set(counted, countOf(value) ?? 0);
  }
  return counts;
}

/** Of several models, this gives the one that the node has most of. */
function amdName(node: Node): string | null {
  const commonest = (counts: Map<string, number>) => greatest(counts.keys(), (name) => counts.get(name));
  const product = label(node, 'amd.com/gpu.product-name', 'beta.amd.com/gpu.product-name');
  const id = label(node, 'amd.com/gpu.device-id', 'beta.amd.com/gpu.device-id');
  const namedById = AMD_PRODUCTS.get(id ?? commonest(amdCounts(node, 'device-id')) ?? '');
  return product ?? identifier(commonest(amdCounts(node, 'product-name'))) ?? namedById ?? null;
}

function nebiusName(node: Node): string | null {
  const name = label(node, 'nebius.com/gpu-name');
  // Elsewhere this is the name of a Quadro with 24 GB, which Nebius does not rent.
  return name === 'RTX6000' ? 'RTX PRO 6000' : name;
}

export function labelledName(node: Node): string | null {
  const product = productOf(node)?.replace(/(-MIG-.*|-SHARED)$/, '');
  const sold = machineOf(instanceType(node))?.gpu;
  return product || (sold ?? nebiusName(node) ?? label(node, ...NAME_LABELS) ?? amdName(node));
}

/** The number in NVIDIA's label, which is of one model only. It may count slices. */
export const nvidiaCount = (node: Node): number | null => countOf(label(node, 'nvidia.com/gpu.count'));

/** The number of GPUs that a labeller on the node has found. It falls when a GPU is lost. */
export function countFound(node: Node): number | null {
  if (migProfileOf(node) !== null) return null;
  const amdCount = countOf(sum(amdCounts(node, 'device-id').values()));
  const countsPartitions = amdPartitionOf(node) !== null && (amdCount ?? 0) > MOST_PARTITIONED_GPUS;
  return nvidiaCount(node) ?? (countsPartitions ? null : amdCount);
}

/** The cloud's own count does not fall when a GPU is lost. */
export function countSold(node: Node): number | null {
  const type = instanceType(node);
  const inGoogleType = /^a\dx?-\w+gpu-(\d+)g\b/.exec(type ?? '')?.[1];
  const inNebiusPreset = /^(\d+)gpu-/.exec(label(node, 'nebius.com/resource-preset') ?? '')?.[1];
  return countOf(machineOf(type)?.gpus ?? inGoogleType ?? inNebiusPreset ?? label(node, ...COUNT_LABELS));
}

export const sharesPerDevice = (node: Node): number => countOf(label(node, ...FACTOR_LABELS)) ?? 1;

/** Whether anything says that the GPUs are shared, even if nothing says how many ways. */
export const speaksOfSharing = (node: Node): boolean =>
  node.usesHami ||
  productOf(node)?.endsWith('-SHARED') === true ||
  label(node, 'nvidia.com/mps.capable') === 'true' ||
  STRATEGY_LABELS.some((name) => /slic|shar|mps/i.test(label(node, name) ?? ''));

export const isMarkedForDra = (node: Node): boolean => hasAnyLabel(node, DRA_MARKS);

export const isMarkedForVms = (node: Node): boolean =>
  label(node, 'nvidia.com/gpu.workload.config')?.startsWith('vm-') === true;

export const isMarkedByCloud = (node: Node): boolean => hasAnyLabel(node, CLOUD_MARKS);

/** The GPU operator also sets this mark on machines that have only a network card of NVIDIA's. */
export const isMarkedByOperator = (node: Node): boolean => label(node, 'nvidia.com/gpu.present') === 'true';
