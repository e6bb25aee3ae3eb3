import { byteCount, positive } from '../model/values.ts';

export const MB_PER_GB = 1024;

/** Reads a size that is given in a smaller unit, of which `unitsPerGb` make one gigabyte. */
export const gigabytes = (size: unknown, unitsPerGb: number): number | null =>
  positive((byteCount(size) ?? 0) / unitsPerGb);
