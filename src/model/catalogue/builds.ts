/** Completes a GPU's memory and form factor from the builds in which its model is made. */
import { sharedValue } from '../groups.ts';

export interface Build {
  /** The first is the size that labels get, and the rest are other ways in which providers state it. */
  sizesGb: [number, ...number[]];
  formFactor: string | null;
}

export interface Hardware {
  memoryGb: number | null;
  formFactor: string | null;
}

/** Providers count memory in GB or GiB, and with or without what the driver keeps for itself. */
const MEMORY_TOLERANCE = 0.1;

/** Reads a build as the table of models writes it, such as `180/192GB SXM`. */
export function parseBuild(text: string): Build {
  const [sizes = '', formFactor] = text.split(/GB ?/);
  const [size = 0, ...others] = sizes.split('/').map(Number);
  return { sizesGb: [size, ...others], formFactor: formFactor || null };
}

/** Some cards are rebuilt with twice their memory, as the RTX 4090 of 48 GB is, but none with more than this. */
const MAX_REBUILT_GB = 96;

/** Returns the size among `builds` that a stated memory stands for. */
export function sizeFor(builds: Build[], memoryGb: number): number | undefined {
  const fits = ({ sizesGb }: Build) =>
    sizesGb.includes(memoryGb) || Math.abs(memoryGb - sizesGb[0]) <= MEMORY_TOLERANCE * sizesGb[0];
  return builds.find(fits)?.sizesGb[0];
}

export const canBeOneGpu = (builds: Build[], memoryGb: number): boolean =>
  memoryGb <= MAX_REBUILT_GB && builds.some(({ sizesGb: [size] }) => memoryGb <= 2 * size);

/** Providers rent parts of a card under the card's name. Memory is stated in whole GB, so half of 141 GB is 71. */
export const isMemoryOfSlice = (builds: Build[], memoryGb: number | null): boolean =>
  memoryGb !== null && builds.length > 0 && builds.every(({ sizesGb: [size] }) => memoryGb <= Math.ceil(size / 2));

/**
 * Adds what all the builds that fit agree on, and guesses nothing else. What fits no build is kept as stated.
 * `count` is the number of GPUs whose total the memory may be.
 */
export function complete(builds: Build[], stated: Hardware, count: number): Hardware {
  const size = stated.memoryGb && (sizeFor(builds, stated.memoryGb) ?? sizeFor(builds, stated.memoryGb / count));
  const ofSize = size ? builds.filter(({ sizesGb }) => sizesGb[0] === size) : builds;
  const formFactor = correctFormFactor(builds, ofSize, stated.formFactor);
  const fitting = formFactor ? ofSize.filter((build) => build.formFactor === formFactor) : ofSize;
  return {
    memoryGb: size ?? stated.memoryGb ?? sharedValue(fitting.map(({ sizesGb }) => sizesGb[0])),
    formFactor: formFactor ?? sharedValue(fitting.map((build) => build.formFactor)),
  };
}

function correctFormFactor(builds: Build[], ofSize: Build[], stated: string | null): string | null {
  // Some APIs have only two words to choose from, and call an MI300X "SXM". The hardware knows better.
  if (new Set(builds.map((build) => build.formFactor)).size === 1) return null;
  const isMade = (formFactor: string) => ofSize.some((build) => build.formFactor === formFactor);
  // An NVL card sits in a PCIe slot, and is often listed as such.
  return stated === 'PCIe' && !isMade('PCIe') && isMade('NVL') ? 'NVL' : stated;
}
