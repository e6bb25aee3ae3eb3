import { byteCount, positive } from '../model/values.ts';

/** Reads a size that is given in a smaller unit, of which `unitsPerGb` make one gigabyte. */
export const gigabytes = (size: unknown, unitsPerGb: number): number | null =>
  positive((byteCount(size) ?? 0) / unitsPerGb);
