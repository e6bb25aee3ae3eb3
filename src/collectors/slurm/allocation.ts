/** Works out how many of a node's GPUs jobs hold, from `gres_used`, such as `gpu:h100:1(IDX:0),shard:h100:3(0/8,3/8)`. */

import { sum } from 'd3-array';
import { cardsHeld, type HeldDevices, WHOLE_GPUS } from '../device-counts.ts';
import { type Entry, readEntries } from './gres.ts';

/** These resources are shares of the node's GPUs. A GPU is held either whole or in shares, and never in both ways. */
const SHARES = ['shard', 'mps'];
/** Newer releases say for each GPU how many of its shares are held, as in `0/8,3/8`. This finds those with any. */
const SHARED_GPU = /\b[1-9]\d*\/\d/g;

const totalOf = (entries: Entry[]) => sum(entries, (entry) => entry.count);
const named = (entries: Entry[], name: string) => entries.filter((entry) => entry.name === name);

/** Returns the number of whole cards, or null if Slurm does not tell. */
export function allocatedGpus(gres: string, gresUsed: string, gpuCount: number | null): number | null {
  const listed = readEntries(gres);
  const used = readEntries(gresUsed);
  const gpus = named(listed, 'gpu');
  // Slurm keeps no count of the jobs on a resource that is not consumed.
  if (gpus.length === 0 || gpus.some(({ isConsumed }) => !isConsumed)) return null;
  if (named(used, 'gpu').length === 0) return null;
  if ([...listed, ...used].some(({ name, count }) => count === null && ['gpu', ...SHARES].includes(name))) return null;

  const devices = [...new Set(gpus.map(({ profile }) => profile))].map((profile): HeldDevices => {
    const ofProfile = (entries: Entry[]) => totalOf(named(entries, 'gpu').filter((entry) => entry.profile === profile));
    return { unit: profile ?? WHOLE_GPUS, isWhole: !profile, count: ofProfile(listed), held: ofProfile(used) };
  });
  const hasSlices = devices.some(({ isWhole }) => !isWhole);
  let cards = cardsHeld(devices, gpuCount);
  for (const name of SHARES) {
    const inShares = cardsInShares(named(listed, name), named(used, name), gpuCount, hasSlices);
    cards = cards === null || inShares === null ? null : cards + inShares;
  }
  return cards;
}

function cardsInShares(listed: Entry[], used: Entry[], gpuCount: number | null, hasSlices: boolean): number | null {
  const shares = { unit: 'shares', isWhole: false, count: totalOf(listed), held: totalOf(used) };
  const fewest = cardsHeld([shares], gpuCount);
  // With MIG, Slurm's figures for each GPU are those of each slice.
  if (fewest === null || hasSlices) return fewest;
  return Math.max(fewest, used.flatMap(({ remark }) => remark.match(SHARED_GPU) ?? []).length);
}
