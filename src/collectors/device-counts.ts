/**
 * Holds a node's devices against its own past. A device is what a job can ask for: a whole GPU, a share or a slice.
 * These are different units, so a count is compared only with earlier counts in the same unit.
 */

import { Counts } from '../model/counts.ts';
import { count, text } from '../model/values.ts';

/** The number of devices in each unit. */
export type DeviceCounts = ReadonlyMap<string, number>;

/** This is the unit of whole GPUs. The names of units are stored in `most_devices`, so they must not change. */
export const WHOLE_GPUS = 'gpus';

export interface Fall {
  unit: string;
  count: number;
  most: number;
}

export function countByUnit(groups: { unit: string; count: number }[]): DeviceCounts {
  const counts = new Counts<string>();
  for (const group of groups) if (group.count > 0) counts.add(group.unit, group.count);
  return counts;
}

/**
 * Returns the counts that a node should have from now on. A fault never adds a device. So if any count has risen, the
 * GPUs are offered in another way, and the past no longer applies.
 */
export function mostOf(before: DeviceCounts, now: DeviceCounts): DeviceCounts {
  const hasRisen = [...now].some(([unit, devices]) => devices > (before.get(unit) ?? 0));
  return hasRisen ? now : before;
}

export function fallsFrom(most: DeviceCounts, now: DeviceCounts): Fall[] {
  const compared = [...most].map(([unit, devices]) => ({ unit, count: now.get(unit) ?? 0, most: devices }));
  return compared.filter((each) => each.count < each.most);
}

/** Details hold no objects, so counts are stored as text, such as `3g.40gb=2,gpus=7`. */
export function formatCounts(counts: DeviceCounts): string | null {
  const entries = [...counts].map(([unit, devices]) => `${unit}=${devices}`);
  return text(entries.sort().join(','));
}

export function parseCounts(stored: unknown): DeviceCounts {
  const entries = (text(stored) ?? '').split(',').map((entry) => entry.split('='));
  return countByUnit(entries.map(([unit = '', devices]) => ({ unit, count: count(devices) ?? 0 })));
}

/** The devices of one unit on a node, and how many of them jobs hold. */
export interface HeldDevices {
  unit: string;
  /** This is false for shares and slices. */
  isWhole: boolean;
  count: number;
  held: number;
}

/** A MIG slice is as large as its units of compute, which are the 3 in `3g.20gb` and the 1 in `1c.3g.20gb`. */
const sizeOf = (unit: string): number => Number(/(\d+)[cg]\./.exec(unit)?.[1] ?? 1);

/**
 * Returns how many of a node's cards are held. Nothing says on which card a share or a slice is, so those count as the
 * fewest cards that could hold them. That is unknown if the number of cards is.
 */
export function cardsHeld(devices: HeldDevices[], cardCount: number | null): number | null {
  const whole = { count: 0, held: 0 };
  const divided = { count: 0, held: 0 };
  for (const { unit, isWhole, count, held } of devices) {
    const total = isWhole ? whole : divided;
    total.count += count * sizeOf(unit);
    total.held += Math.min(held, count) * sizeOf(unit);
  }
  if (divided.held === 0) return whole.held;
  if (cardCount === null) return null;
  const dividedCards = Math.max(1, cardCount - whole.count);
  return whole.held + Math.ceil((dividedCards * divided.held) / divided.count);
}
