/** Reads the GPUs out of a node's generic resources, such as `gpu:h100:8(S:0-1),shard:64`. */

import { sum } from 'd3-array';
import { sharedValue } from '../../model/groups.ts';
import { count, MAX_COUNT, text } from '../../model/values.ts';
import { countByUnit, type DeviceCounts, WHOLE_GPUS } from '../device-counts.ts';

/** Brackets name sockets, and can hold commas and colons of their own. */
const BRACKETS = /\([^()]*\)/g;
const ENTRY = /(?:\([^()]*\)|[^,])+/g;
/** A MIG slice has its profile in its type, as in `a100_3g.20gb` or `1c.3g.20gb`. */
const MIG_PROFILE = /_?((?:\d+c\.)?\d+g\.\d+gb).*/i;

export interface Gpus {
  /** Null if the site gave its GPUs no type, or if the node has several types. */
  type: string | null;
  /** How many whole GPUs there are. Slices do not tell, so with any of those it is null. */
  count: number | null;
  /** The number of whole GPUs, and of the slices of each profile. */
  devices: DeviceCounts;
}

export interface Entry {
  name: string;
  type: string | null;
  profile: string | undefined;
  count: number | null;
  isConsumed: boolean;
  /** What is in brackets after the count. */
  remark: string;
}

/** Returns null if there are no GPUs. `shard` and `mps` are shares of the same GPUs, and so add nothing. */
export function readGpus(gres: string): Gpus | null {
  const entries = readEntries(gres).filter((entry) => entry.name === 'gpu' && entry.count !== 0);
  if (entries.length === 0) return null;

  const total = sum(entries, (entry) => entry.count);
  return {
    type: sharedValue(entries.map((entry) => entry.type)),
    count: entries.some((entry) => entry.profile || entry.count === null) ? null : count(total, MAX_COUNT),
    devices: countByUnit(entries.map((entry) => ({ unit: entry.profile ?? WHOLE_GPUS, count: entry.count ?? 0 }))),
  };
}

export const readEntries = (gres: string): Entry[] => (gres.match(ENTRY) ?? []).map(readEntry);

/** An entry is `name[:type][:no_consume]:count[(remark)]`. In `gres_used`, the type may be `(null)`. */
function readEntry(entry: string): Entry {
  const words = entry.replace(BRACKETS, '').split(':');
  const [name = '', ...parts] = words.filter((word) => word !== 'no_consume');
  const number = readCount(parts.pop() ?? '');
  const [type = ''] = parts;
  return {
    name,
    type: text(type.replace(MIG_PROFILE, '')),
    profile: MIG_PROFILE.exec(type)?.[1],
    count: number,
    isConsumed: !words.includes('no_consume'),
    remark: entry.match(BRACKETS)?.at(-1) ?? '',
  };
}

/** Slurm writes a multiple of 1,024 with a `K`. Its larger suffixes are beyond any number of GPUs. */
function readCount(written: string): number | null {
  return written.endsWith('K') ? count(Number(written.slice(0, -1)) * 1024) : count(written);
}
