/** What must be remembered of a node, because a fault can take it away. It is kept in the replica's details. */
import type { Details, KnownReplica } from '../../model/cluster.ts';
import { count, instant, MAX_COUNT, text } from '../../model/values.ts';
import { countByUnit, type DeviceCounts, formatCounts, parseCounts, WHOLE_GPUS } from '../device-counts.ts';

/** A greater capacity can only be one of shares or slices. */
export const MOST_GPUS_IN_A_MACHINE = 16;
/**
 * What a count of GPUs can be taken from, with the least trusted first. Raw capacity may be of shares or slices, MIG's
 * slices give an estimate, and shares are divided by the factor in a label.
 */
const BASES = ['capacity', 'slices', 'shares', 'label'] as const;

export interface GpuCount {
  gpus: number;
  basis: (typeof BASES)[number];
}

export interface GpuMemory {
  gpuName: string | null;
  /** The most physical GPUs that the node is known to have had, by the most trusted evidence. */
  mostGpus: GpuCount | null;
  /** The most devices that it has had since it began to offer them in its present way. */
  mostDevices: DeviceCounts;
  /** The count to which a label has fallen together with the devices. When those are back, the label may lag behind. */
  laggingLabel: number | null;
  /** Whether a device plugin has ever registered a resource for its GPUs. */
  hadGpuResource: boolean;
}

export interface Memory extends GpuMemory {
  /** When the node was marked for deletion. */
  markedAt: Date | null;
  /** Since when it has been marked for DRA while nothing offers its GPUs. */
  awaitsDraSince: Date | null;
}

export const countOf = (value: unknown) => count(value, MAX_COUNT) || null;
export const largest = (...counts: (number | null | undefined)[]) =>
  Math.max(0, ...counts.map((each) => each ?? 0)) || null;
export const gpuCount = (gpus: number | null, basis: GpuCount['basis']): GpuCount | null =>
  gpus ? { gpus, basis } : null;

/** Returns the most trusted of these counts, and the largest of those that are trusted alike. */
export function bestCount(...counts: (GpuCount | null)[]): GpuCount | null {
  const trustIn = ({ basis }: GpuCount) => BASES.indexOf(basis);
  const [best = null] = counts
    .filter((each) => each !== null)
    .sort((a, b) => trustIn(b) - trustIn(a) || b.gpus - a.gpus);
  return best;
}

/** Version 0.2.0 kept no `most_devices`. It kept the slices of one profile, and took other capacity for whole GPUs. */
function devicesOfOldRecord({ details, gpu_count }: KnownReplica): DeviceCounts {
  const [, profile] = /-MIG-(.*)/.exec(text(details.mig_product) ?? '') ?? [];
  if (profile) return countByUnit([{ unit: `slices:${profile}`, count: countOf(details.most_slices) ?? 0 }]);
  const gpus = countOf(details.most_gpus) ?? 0;
  // Where `gpus_per_replica` overruled the count, a fall from it may have been meant.
  if (details.had_gpu_resource !== true || gpus !== gpu_count) return new Map();
  return countByUnit([{ unit: gpus > MOST_GPUS_IN_A_MACHINE ? 'shares' : WHOLE_GPUS, count: gpus }]);
}

/** `past` is the same Node at the last poll, if it was a GPU node then. */
export function recall(past: KnownReplica | undefined): Memory {
  const details = past?.details ?? {};
  const basis = BASES.find((each) => each === details.most_gpus_from);
  const gpus = countOf(details.most_gpus) ?? 0;
  // Version 0.2.0 took any capacity for whole GPUs, however large it was.
  const isOfShares = basis === 'capacity' && gpus > MOST_GPUS_IN_A_MACHINE && !('most_devices' in details);
  return {
    gpuName: text(details.gpu_name),
    mostGpus: basis && !isOfShares ? gpuCount(gpus, basis) : null,
    mostDevices: past && !('most_devices' in details) ? devicesOfOldRecord(past) : parseCounts(details.most_devices),
    laggingLabel: countOf(details.lagging_label),
    hadGpuResource: details.had_gpu_resource === true,
    markedAt: instant(details.marked_for_deletion_at),
    awaitsDraSince: instant(details.awaits_dra_since),
  };
}

export const asDetails = (memory: Memory): Details => ({
  gpu_name: memory.gpuName,
  most_gpus: memory.mostGpus?.gpus ?? null,
  most_gpus_from: memory.mostGpus?.basis ?? null,
  most_devices: formatCounts(memory.mostDevices),
  lagging_label: memory.laggingLabel,
  had_gpu_resource: memory.hadGpuResource,
  marked_for_deletion_at: memory.markedAt?.toISOString() ?? null,
  awaits_dra_since: memory.awaitsDraSince?.toISOString() ?? null,
});
