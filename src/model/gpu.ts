/**
 * What a source says of a GPU, in the source's own words. This is what the ledger stores. The label is worked out
 * from it, and so can be worked out again by a better catalogue.
 */
export interface StatedGpu {
  name: string;
  /** The memory, where the source gives it apart from the name. */
  memory_gb?: number | null;
  /** The form factor, where the source gives it apart from the name. */
  form_factor?: string | null;
  /** How many GPUs there are, where the memory may be their total. It is below 1 for a slice of one GPU. */
  count?: number | null;
}

/** A GPU as the catalogue names it. The fields are the public columns. */
export interface Gpu {
  /** The label, such as `H100 80GB SXM`. Prices are compared within one label. */
  gpu: string;
  gpu_model: string;
  gpu_memory_gb: number | null;
  form_factor: string | null;
}

/** Leaves out what is not stated, so that equal statements are equal values. */
export function stateGpu({ name, memory_gb, form_factor, count }: StatedGpu): StatedGpu {
  return { name, ...(memory_gb && { memory_gb }), ...(form_factor && { form_factor }), ...(count && { count }) };
}

/** Returns the GPU of a machine that has so many. A count below 1 is a slice, and with 0 the machine has no GPU. */
export function gpuOfMachine(gpu: StatedGpu | null, count: number | null): StatedGpu | null {
  if (!gpu || count === 0) return null;
  return stateGpu(count !== null && count < 1 ? { ...gpu, count } : gpu);
}

export const isSameStatedGpu = (a: StatedGpu | null, b: StatedGpu | null): boolean =>
  a?.name === b?.name && a?.memory_gb === b?.memory_gb && a?.form_factor === b?.form_factor && a?.count === b?.count;
