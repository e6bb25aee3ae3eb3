/** Works out which physical GPUs a node has and should have, from its labels, its resources and its past. */
import type { Details } from '../../model/cluster.ts';
import { machineOf } from './machines.ts';
import {
  bestCount,
  type CountMemory,
  countOf,
  type GpuMemory,
  largest,
  NO_COUNT,
  recall,
  rememberSlices,
} from './memory.ts';
import { type GpuResource, instanceType, label, type Node } from './node.ts';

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

export interface Gpus {
  memory: GpuMemory;
  /** The physical GPUs that the device plugin has found. This is null where slices hide their number. */
  present: number | null;
  /** The slices that a node has under MIG's strategy `single`. This is null for any other node. */
  slices: number | null;
  /** These two count devices, which are whole GPUs unless `isDivided`. */
  capacity: number;
  allocatable: number;
  isDivided: boolean;
  /** With dynamic resource allocation, the Node says nothing of its GPUs' health. */
  usesDra: boolean;
}

const sharesPerDevice = (node: Node) => countOf(label(node, ...SHARING_LABELS)) ?? 1;
const labelledCount = (node: Node) => countOf(label(node, 'nvidia.com/gpu.count'));
const isSlice = ({ name }: GpuResource) => /\/mig-|_nps/.test(name);
const isMigSingle = (node: Node) => label(node, PRODUCT)?.includes('-MIG-') === true;
const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

function nameOf(node: Node): string | null {
  const product = label(node, PRODUCT)?.replace(/(-MIG-.*|-SHARED)$/, '');
  return product || (machineOf(instanceType(node))?.gpu ?? label(node, ...NAME_LABELS));
}

/** A GPU has seven units of compute. A profile such as `1g.10gb` is limited by those, or by the GPU's memory. */
function slicesPerGpu(product: string): number | null {
  const [, wholeGb, units, sliceGb] = /-(\d+)GB.*-MIG-([1-7])g\.([1-9]\d*)gb/.exec(product) ?? [];
  return Math.floor(Math.min(7 / Number(units), Number(wholeGb) / Number(sliceGb))) || null;
}

/** Counts what the device plugin has found. `counted` is what that says of the number of physical GPUs. */
function countDevices(
  node: Node,
  resources: GpuResource[],
  capacity: number,
): Pick<Gpus, 'present' | 'slices' | 'isDivided'> & { counted: CountMemory } {
  const shares = sharesPerDevice(node);
  const devices = Math.ceil(capacity / shares);
  if (isMigSingle(node)) {
    // The label counts slices too. After a change of profile, it and the capacity do not follow at the same moment.
    const labelled = labelledCount(node) ?? devices;
    // A GPU may have fewer slices than would fit, so this estimate never says that a GPU is missing.
    const fit = slicesPerGpu(label(node, PRODUCT) ?? '');
    const counted: CountMemory = { most_gpus: fit && Math.ceil(labelled / fit), most_gpus_from: 'slices' };
    return { counted, present: null, slices: Math.min(labelled, devices), isDivided: true };
  }
  const hidesGpus = (resource: GpuResource) => isSlice(resource) || (shares === 1 && resource.name.endsWith('.shared'));
  const isUncountable =
    label(node, 'cloud.google.com/gke-gpu-partition-size') !== null ||
    resources.some((resource) => resource.capacity > 0 && hidesGpus(resource));
  if (isUncountable) return { counted: NO_COUNT, present: labelledCount(node), slices: null, isDivided: true };
  const counted: CountMemory = { most_gpus: devices, most_gpus_from: shares > 1 ? 'shares' : 'capacity' };
  return { counted, present: devices, slices: null, isDivided: shares > 1 };
}

/** Returns how many GPUs it takes, at the least, to offer the allocatable devices of a resource. */
function gpusBehind(node: Node, resource: GpuResource): number {
  const profile = resource.name.replace('nvidia.com/mig-', '');
  const perGpu = isSlice(resource) ? slicesPerGpu(`${label(node, PRODUCT)}-MIG-${profile}`) : 1;
  return perGpu ? resource.allocatable / sharesPerDevice(node) / perGpu : 0;
}

/** When GPUs move to a resource of another name, the old one keeps its capacity for five minutes, with none allocatable. */
function resourcesInUse(node: Node, expectedGpus: number | null): GpuResource[] {
  const offered = sum(node.resources.map((resource) => gpusBehind(node, resource)));
  return node.resources.filter(({ capacity, allocatable }) => allocatable > 0 || offered < (expectedGpus ?? capacity));
}

/** The cloud's own count does not fall when a GPU is lost. */
function countSold(node: Node): number | null {
  const preset = /^(\d+)gpu-/.exec(label(node, 'nebius.com/resource-preset') ?? '')?.[1];
  const amdLabel = Object.keys(node.labels).find((name) => /^(beta\.)?amd\.com\/gpu\.device-id\./.test(name));
  return machineOf(instanceType(node))?.gpus ?? countOf(preset ?? label(node, ...COUNT_LABELS, amdLabel ?? ''));
}

/** Returns null if it is no GPU node. `past` holds the details of the same Node at the last poll, if it was one then. */
export function readGpus(node: Node, past: Details | undefined, gpusPerReplica: number | undefined): Gpus | null {
  const remembered = recall(past);
  const name = nameOf(node);
  const stated: CountMemory = {
    most_gpus: largest(isMigSingle(node) ? null : labelledCount(node), countSold(node)),
    most_gpus_from: 'label',
  };
  const resources = resourcesInUse(node, gpusPerReplica ?? bestCount(stated, remembered).most_gpus);
  const capacity = sum(resources.map((resource) => resource.capacity));
  const allocatable = sum(resources.map((resource) => resource.allocatable));
  const usesDra = label(node, ...DRA_LABELS) === 'true';
  const isMarked = Object.entries(MARKS).some(([mark, value]) => label(node, mark) === value);
  if (!(past || capacity > 0 || name || stated.most_gpus || isMarked || usesDra)) return null;

  const { counted, present, slices, isDivided } = countDevices(node, resources, capacity);
  // Without the labels, shares look like whole GPUs. So capacity is no count while labels that were there are gone,
  // and a count that was taken from it is dropped when the node turns out to be divided.
  const areLabelsGone = remembered.gpu_name !== null && name === null;
  const wasCountedFromCapacity = isDivided && remembered.most_gpus_from === 'capacity';
  const memory = {
    gpu_name: name ?? remembered.gpu_name,
    ...bestCount(stated, areLabelsGone ? NO_COUNT : counted, wasCountedFromCapacity ? NO_COUNT : remembered),
    ...rememberSlices(remembered, label(node, PRODUCT), slices),
    had_gpu_resource: node.resources.length > 0 || remembered.had_gpu_resource,
  };
  return { memory, present, slices, capacity, allocatable, isDivided, usesDra };
}
