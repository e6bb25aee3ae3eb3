/**
 * Adds one count of GPUs up over a period, in GPU-seconds.
 *
 * A mark is the total so far at a full hour of UTC, rounded to a whole GPU-second. A period has one for each full hour
 * after its start, up to its end. Two marks give the use between any two hours, however far apart those are.
 *
 * Marks are stored as bytes, since an array of integers would take a third more room. The first byte says how many bytes
 * each mark has, which is 3 for a node of 8 GPUs. `mark_at` in src/schema/sql/use/periods.sql reads them.
 */
import { HOUR_MS } from '../model/duration.ts';

export interface Total {
  gpuSeconds: number;
  marks: number[];
}

/** Returns the full hours after one time, up to and including another. */
function fullHoursBetween(fromMs: number, toMs: number): number[] {
  const first = Math.floor(fromMs / HOUR_MS) + 1;
  const last = Math.floor(toMs / HOUR_MS);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * HOUR_MS);
}

export const gpuSecondsOf = (count: number, fromMs: number, toMs: number): number => (count * (toMs - fromMs)) / 1000;

/** Adds a count that held from the end of a total's period until `toMs`. */
export function addCount(total: Total, count: number, fromMs: number, toMs: number): void {
  for (const hourMs of fullHoursBetween(fromMs, toMs)) {
    total.marks.push(Math.round(total.gpuSeconds + gpuSecondsOf(count, fromMs, hourMs)));
  }
  total.gpuSeconds += gpuSecondsOf(count, fromMs, toMs);
}

/** A total that was spread evenly needs no marks. Any other is rounded as its marks are, so that idle hours are exactly 0. */
export function finalTotal({ gpuSeconds, marks }: Total, fromMs: number, toMs: number): Total {
  const evenMarkAt = (hourMs: number) => Math.round((gpuSeconds * (hourMs - fromMs)) / (toMs - fromMs));
  const isEven = fullHoursBetween(fromMs, toMs).every((hourMs, index) => marks[index] === evenMarkAt(hourMs));
  return isEven ? { gpuSeconds, marks: [] } : { gpuSeconds: Math.round(gpuSeconds), marks };
}

/** Returns the marks as Postgres reads bytes from text, or null if there are none. */
export function packMarks(marks: number[]): string | null {
  const largest = marks.at(-1);
  if (largest === undefined) return null;
  const width = Math.ceil(largest.toString(16).length / 2);
  const packed = Buffer.alloc(1 + width * marks.length);
  packed.writeUInt8(width);
  for (const [index, mark] of marks.entries()) packed.writeUIntBE(mark, 1 + width * index, width);
  return `\\x${packed.toString('hex')}`;
}

export function unpackMarks(packed: Buffer | null): number[] {
  if (!packed) return [];
  const width = packed.readUInt8();
  const marks: number[] = [];
  for (let offset = 1; offset < packed.length; offset += width) marks.push(packed.readUIntBE(offset, width));
  return marks;
}
