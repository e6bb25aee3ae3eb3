/** Works out which physical GPUs a node has and should have, from its labels, its resources and its past. */
import type { Details } from '../../model/cluster.ts';
import { count, text } from '../../model/values.ts';
import { machineOf } from './machines.ts';
import { instanceType, label, type Node } from './node.ts';

const PRODUCT = 'nvidia.com/gpu.product';
/** These are less exact than the GPU operator's product and than the instance type. */
const NAME_LABELS = [
  'cloud.google.com/gke-accelerator',
  'gpu.nvidia.com/class',
  'gpu.nvidia.com/model',
  'nebius.com/gpu-name',
  'karpenter.k8s.aws/instance-gpu-name',
  'eks.amazonaws.com/instance-gpu-name',
  'k8s.amazonaws.com/accelerator',
  'amd.com/gpu.product-name',
  'beta.amd.com/gpu.product-name',
];
const COUNT_LABELS = ['karpenter.k8s.aws/instance-gpu-count', 'eks.amazonaws.com/instance-gpu-count'];
const SHARING_LABELS = ['nvidia.com/gpu.replicas', 'cloud.google.com/gke-max-shared-clients-per-gpu'];
/** A node is marked as having GPUs by any of these labels with its value. */
const MARKS = {
  'nvidia.com/gpu.present': 'true',
  'nebius.com/gpu': 'true',
  'kubernetes.azure.com/accelerator': 'nvidia',
};
const DRA_LABELS = ['cloud.google.com/gke-gpu-dra-driver', 'cloud.google.com/gke-nvidia-gpu-dra-driver'];
const MAX_GPUS = 1e6;

/** What must be remembered of a node, because a fault can take it away. It is kept in the replica's details. */
export type GpuMemory = {
  gpu_name: string | null;
  /** The most physical GPUs that the node is known to have had. */
  most_gpus: number | null;
  /** Whether a device plugin has ever offered its GPUs. */
  had_gpu_resource: boolean;
};

export interface Gpus {
  memory: GpuMemory;
  /** The physical GPUs that the device plugin has found. This is null where slices hide their number. */
  present: number | null;
  /** These two count devices, which are whole GPUs unless `isDivided`. */
  capacity: number;
  allocatable: number;
  isDivided: boolean;
  /** With dynamic resource allocation, the Node says nothing of its GPUs' health. */
  usesDra: boolean;
}

const countOf = (value: unknown) => count(value, MAX_GPUS) || null;
const largest = (...counts: (number | null | undefined)[]) => Math.max(...counts.map((each) => each ?? 0)) || null;

function nameOf(node: Node): string | null {
  const product = label(node, PRODUCT)?.replace(/(-MIG-.*|-SHARED)$/, '');
  return product || (machineOf(instanceType(node))?.gpu ?? label(node, ...NAME_LABELS));
}

/** A GPU has seven units of compute. A profile such as `1g.10gb` is limited by those, or by the GPU's memory. */
function slicesPerGpu(product: string): number | null {
  const [, wholeGb, units, sliceGb] = /-(\d+)GB.*-MIG-([1-7])g\.([1-9]\d*)gb/.exec(product) ?? [];
  return Math.floor(Math.min(7 / Number(units), Number(wholeGb) / Number(sliceGb))) || null;
}

/** Counts physical GPUs in two ways: as the GPU operator's labels have them, and as the device plugin does. */
function countGpus(node: Node, capacity: number) {
  const product = label(node, PRODUCT) ?? '';
  const labelled = countOf(label(node, 'nvidia.com/gpu.count'));
  const shares = countOf(label(node, ...SHARING_LABELS)) ?? 1;
  if (product.includes('-MIG-')) {
    // Under MIG's strategy `single`, even the label counts slices.
    const slices = slicesPerGpu(product);
    const present = slices && Math.ceil(capacity / shares / slices);
    return { labelled: slices && labelled && Math.ceil(labelled / slices), present, isDivided: true };
  }
  const hasSlices =
    label(node, 'cloud.google.com/gke-gpu-partition-size') !== null ||
    node.resources.some(({ name, capacity }) => capacity > 0 && /\/mig-|_nps/.test(name));
  if (hasSlices) return { labelled, present: labelled, isDivided: true };
  return { labelled, present: Math.ceil(capacity / shares), isDivided: shares > 1 };
}

/** The cloud's own count does not fall when a GPU is lost. */
function countSold(node: Node): number | null {
  const preset = /^(\d+)gpu-/.exec(label(node, 'nebius.com/resource-preset') ?? '')?.[1];
  const amdLabel = Object.keys(node.labels).find((name) => /^(beta\.)?amd\.com\/gpu\.device-id\./.test(name));
  return machineOf(instanceType(node))?.gpus ?? countOf(preset ?? label(node, ...COUNT_LABELS, amdLabel ?? ''));
}

/** Returns null if it is no GPU node. `past` holds the details of the same Node at the last poll, if it was one then. */
export function readGpus(node: Node, past: Details | undefined): Gpus | null {
  const capacity = node.resources.reduce((sum, resource) => sum + resource.capacity, 0);
  const allocatable = node.resources.reduce((sum, resource) => sum + resource.allocatable, 0);
  const { labelled, present, isDivided } = countGpus(node, capacity);
  const [name, stated] = [nameOf(node), largest(labelled, countSold(node))];
  const usesDra = label(node, ...DRA_LABELS) === 'true';
  const isMarked = Object.entries(MARKS).some(([mark, value]) => label(node, mark) === value);
  if (!(past || capacity > 0 || name || stated || isMarked || usesDra)) return null;

  const pastName = text(past?.gpu_name);
  // Without the labels, shares look like whole GPUs. So capacity is no count while labels that were there are gone,
  // and a count that was taken before they came is dropped.
  const found = pastName && !name ? null : present;
  const wasOfDevices = isDivided && past?.most_gpus === capacity;
  const memory = {
    gpu_name: name ?? pastName,
    most_gpus: largest(stated ?? found, wasOfDevices ? null : countOf(past?.most_gpus)),
    had_gpu_resource: node.resources.length > 0 || past?.had_gpu_resource === true,
  };
  return { memory, present, capacity, allocatable, isDivided, usesDra };
}
