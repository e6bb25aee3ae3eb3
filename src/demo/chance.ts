/**
 * Returns a number in [0, 1) that looks random, but depends only on the whole numbers given. The simulation is made of
 * these, so it is a function of time alone, and history can be caught up from any point.
 */
export function chance(...numbers: number[]): number {
  let mixed = 0x9e3779b9;
  for (const number of numbers) {
    mixed = Math.imul(mixed ^ number, 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    mixed ^= mixed >>> 16;
  }
  return (mixed >>> 0) / 2 ** 32;
}

/** Returns the period of a given length that a time is in. Each `subject` has its own phase, so no two turn at once. */
export const periodOf = (timeMs: number, lengthMs: number, subject: number): number =>
  Math.floor(timeMs / lengthMs + chance(subject));
