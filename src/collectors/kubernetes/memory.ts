/** What must be remembered of a node, because a fault can take it away. It is kept in the replica's details. */
import type { Details } from '../../model/cluster.ts';
import { count, text } from '../../model/values.ts';

const MAX_GPUS = 1e6;
/**
 * What a count of GPUs can be taken from, with the least trusted first. Raw capacity may be of shares or slices, MIG's
 * slices give an estimate, and shares are divided by the factor in a label.
 */
const BASES = ['capacity', 'slices', 'shares', 'label'] as const;

export type CountMemory = {
  /** The most physical GPUs that the node is known to have had. */
  most_gpus: number | null;
  most_gpus_from: (typeof BASES)[number] | null;
};

/** These are for MIG's strategy `single`, in which the product label names the size of every slice. */
type SliceMemory = { mig_product: string | null; most_slices: number | null };

export type GpuMemory = CountMemory &
  SliceMemory & {
    gpu_name: string | null;
    /** Whether a device plugin has ever offered its GPUs. */
    had_gpu_resource: boolean;
  };

export const NO_COUNT: CountMemory = { most_gpus: null, most_gpus_from: null };

export const countOf = (value: unknown) => count(value, MAX_GPUS) || null;
export const largest = (...counts: (number | null)[]) => Math.max(0, ...counts.map((each) => each ?? 0)) || null;

export const recall = (past: Details | undefined): GpuMemory => ({
  gpu_name: text(past?.gpu_name),
  most_gpus: countOf(past?.most_gpus),
  most_gpus_from: BASES.find((basis) => basis === past?.most_gpus_from) ?? null,
  mig_product: text(past?.mig_product),
  most_slices: countOf(past?.most_slices),
  had_gpu_resource: past?.had_gpu_resource === true,
});

/** Returns the most trusted of these counts, and the largest of those that are trusted alike. */
export function bestCount(...counts: CountMemory[]): CountMemory {
  for (const basis of BASES.toReversed()) {
    const most = largest(...counts.filter((each) => each.most_gpus_from === basis).map((each) => each.most_gpus));
    if (most) return { most_gpus: most, most_gpus_from: basis };
  }
  return NO_COUNT;
}

/** Another product label starts the count afresh. A label that is merely gone does not. */
export function rememberSlices(past: SliceMemory, product: string | null, slices: number | null): SliceMemory {
  if (product && product !== past.mig_product) {
    return { mig_product: slices === null ? null : product, most_slices: slices };
  }
  return { mig_product: past.mig_product, most_slices: largest(past.most_slices, slices) };
}
