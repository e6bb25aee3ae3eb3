/** Works out in which units a node offers its GPUs. The same resource may hold whole GPUs, shares or slices. */

import { sum } from 'd3-array';
import { type DeviceCounts, WHOLE_GPUS } from '../device-counts.ts';
import {
  amdPartitionOf,
  countSold,
  migProfileOf,
  nvidiaCount,
  productOf,
  sharesPerDevice,
  speaksOfSharing,
} from './labels.ts';
import { MOST_GPUS_IN_A_MACHINE } from './memory.ts';
import { type GpuResource, label, type Node } from './node.ts';
import type { Dra } from './resource-slices.ts';

/** A label counts only one of a node's models, so a capacity above it may be of whole GPUs. Beyond this, it is not. */
const MOST_GPUS_OF_SEVERAL_MODELS = 8;
/** The most partitions that each of AMD's modes makes of a GPU, by the mode's first letter. */
const AMD_PARTITIONS: Record<string, number> = { s: 1, d: 2, t: 3, q: 4, c: 8 };

// The names of units are stored in `most_devices`, so they must not change.
export const DRA_GPUS = 'dra';
export const PASSTHROUGH = 'passthrough:';
const VGPU = 'vgpu:';
const SHARES = 'shares';
const isPlainDivided = (unit: string) => /^(shares|slices)/.test(unit);
export const isForVms = (unit: string): boolean => unit.startsWith(PASSTHROUGH) || unit.startsWith(VGPU);

interface Unit {
  unit: string;
  kind: 'gpus' | 'shares' | 'slices';
  /** The devices that one GPU gives, or null if that is not known. For slices, it is the most that would fit. */
  perGpu: number | null;
}

/** The devices of one resource, or those of DRA. */
export interface DeviceGroup extends Unit {
  /** The name under which a pod asks for them. This is null for DRA. */
  resource: string | null;
  capacity: number;
  allocatable: number;
  /** The number that is held against the past. It is the capacity, unless a label counts fewer of the same devices. */
  count: number;
}

/** What is known of a node before its devices are counted. */
export interface Known {
  /** The number of GPUs by its labels, now or earlier. */
  labelledGpus: number | null;
  /** The number of GPUs by any evidence, which may be the settings. */
  gpus: number | null;
  mostDevices: DeviceCounts;
}

const WHOLE: Unit = { unit: WHOLE_GPUS, kind: 'gpus', perGpu: 1 };
const UNCOUNTED_SHARES: Unit = { unit: SHARES, kind: 'shares', perGpu: null };

function slicesPerGpu(node: Node, profile: string): number | null {
  const [, amdMode] = /^(.)px_/.exec(profile) ?? [];
  if (amdMode) return AMD_PARTITIONS[amdMode] ?? null;
  // A GPU has seven units of compute. A profile such as `1g.10gb` is limited by those, or by the GPU's memory.
  const [, wholeGb] = /-(\d+)GB/.exec(productOf(node) ?? '') ?? [];
  const [, units, sliceGb] = /^([1-7])g\.([1-9]\d*)gb/.exec(profile) ?? [];
  const fit = Math.floor(Math.min(7 / Number(units), Number(wholeGb) / Number(sliceGb)));
  return fit * sharesPerDevice(node) || null;
}

/** Returns null if the labels give neither a profile of slices nor a number of shares. */
function labelledUnit(node: Node): Unit | null {
  const shares = sharesPerDevice(node);
  const profile = migProfileOf(node) ?? amdPartitionOf(node) ?? label(node, 'cloud.google.com/gke-gpu-partition-size');
  if (profile === null) return shares > 1 ? { unit: `shares:${shares}`, kind: 'shares', perGpu: shares } : null;
  const unit = shares > 1 ? `slices:${profile}:${shares}` : `slices:${profile}`;
  return { unit, kind: 'slices', perGpu: slicesPerGpu(node, profile) };
}

/** Returns how large a capacity can be and still count whole GPUs. */
function mostWholeGpus(node: Node, known: Known): number {
  if (countSold(node) !== null) return 0;
  return known.gpus === null ? MOST_GPUS_IN_A_MACHINE : MOST_GPUS_OF_SEVERAL_MODELS;
}

function plainUnit(node: Node, capacity: number, known: Known): Unit {
  const { mostDevices } = known;
  const pastUnit = [...mostDevices.keys()].find(isPlainDivided) ?? WHOLE_GPUS;
  const asBefore = pastUnit === WHOLE_GPUS ? WHOLE : { ...UNCOUNTED_SHARES, unit: pastUnit };
  const isUnchanged = mostDevices.get(pastUnit) === capacity;

  const labelled = labelledUnit(node);
  if (labelled) {
    // When sharing is switched on, the labels may change before the plugin does. No GPU has been lost meanwhile.
    const seemsShort = labelled.kind === 'shares' && capacity / sharesPerDevice(node) < (known.labelledGpus ?? 0);
    return seemsShort && isUnchanged && labelled.unit !== pastUnit ? asBefore : labelled;
  }

  const mayBeWhole = !speaksOfSharing(node);
  if (mayBeWhole && capacity <= (known.gpus ?? 0)) return WHOLE;
  // Shares and slices stay what they were when their labels vanish, until the labeller and the plugin both say otherwise.
  const isUndone = pastUnit !== SHARES && productOf(node) !== null && !isUnchanged;
  if (pastUnit !== WHOLE_GPUS && !isUndone) return asBefore;
  return mayBeWhole && capacity <= mostWholeGpus(node, known) ? WHOLE : UNCOUNTED_SHARES;
}

function unitOf(node: Node, { name, kind, capacity }: GpuResource, known: Known): Unit {
  const shortName = name.replace(/^.*\/(mig-)?/, '');
  switch (kind) {
    case 'plain': {
      // Where the shares have a resource of their own, the factor in the labels is theirs.
      const hasRenamedShares = node.resources.some((each) => each.kind === 'shared' && each.allocatable > 0);
      return hasRenamedShares ? WHOLE : plainUnit(node, capacity, known);
    }
    case 'shared':
      return labelledUnit(node) ?? UNCOUNTED_SHARES;
    case 'sliced':
      return { unit: shortName, kind: 'slices', perGpu: slicesPerGpu(node, shortName) };
    case 'passthrough':
      return { unit: PASSTHROUGH + shortName, kind: 'gpus', perGpu: 1 };
    case 'vgpu':
      return { unit: VGPU + shortName, kind: 'slices', perGpu: null };
  }
}

export function deviceGroups(node: Node, dra: Dra, known: Known): DeviceGroup[] {
  const labelledSlices = migProfileOf(node) === null ? null : nvidiaCount(node);
  const groups = node.resources.map((resource): DeviceGroup => {
    const { capacity, allocatable } = resource;
    // After a change of profile, the label and the capacity do not follow at the same moment.
    const count = Math.min(capacity, labelledSlices ? labelledSlices * sharesPerDevice(node) : capacity);
    return { ...unitOf(node, resource, known), resource: resource.name, capacity, allocatable, count };
  });
  if (dra.outcome === 'read') {
    groups.push({
      ...WHOLE,
      unit: DRA_GPUS,
      resource: null,
      capacity: dra.gpus,
      allocatable: dra.healthyGpus,
      count: dra.gpus,
    });
  }
  return groups.filter(({ capacity }) => capacity > 0);
}

/** Returns how many GPUs it takes, at the least, to offer these devices. */
export const gpusBehind = (groups: DeviceGroup[]): number =>
  sum(groups, ({ count, perGpu }) => (perGpu ? count / perGpu : 0));
