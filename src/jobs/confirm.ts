import { setTimeout as sleep } from 'node:timers/promises';
import { PollError } from '../model/errors.ts';
import type { Reading } from '../model/snapshot.ts';

/** False empty lists are reported to refill within seconds. */
const PAUSES_MS = [500, 1000, 2000];
const INCOMPLETE_RETRIES = 2;

export interface Known<Item> {
  lastSize: number | null;
  isAnythingMissingFrom(reading: Reading<Item>): boolean;
}

/**
 * Reads a feed until what is missing from it can be believed. Sold-out offers just vanish from these APIs, but so do
 * offers that slip between pages, and whole lists now and then.
 */
export async function readAndConfirm<Item>(
  read: () => Promise<Reading<Item>>,
  known: Known<Item>,
  deadlineMs: number,
  signal: AbortSignal,
): Promise<{ reading: Reading<Item>; isConfirmed: boolean }> {
  let reading = await readWhole(read);
  const isConfirmed = known.isAnythingMissingFrom(reading);
  const isInDoubt = () =>
    known.lastSize === null
      ? reading.items.size + reading.rejected.length === 0
      : isConfirmed && reading.items.size < known.lastSize / 2;
  if (isConfirmed) reading = merge(reading, await readWhole(read));

  // The pauses shrink to fit a short deadline, or a list that is really empty could never be recorded.
  const scale = Math.min(1, deadlineMs / 10_000);
  for (const pauseMs of PAUSES_MS) {
    if (!isInDoubt()) break;
    await sleep(pauseMs * scale, undefined, { signal });
    reading = merge(reading, await readWhole(read));
  }
  return { reading, isConfirmed };
}

async function readWhole<Item>(
  read: () => Promise<Reading<Item>>,
  retries = INCOMPLETE_RETRIES,
): Promise<Reading<Item>> {
  try {
    return await read();
  } catch (error) {
    if (retries > 0 && error instanceof PollError && error.kind === 'incomplete') return readWhole(read, retries - 1);
    throw error;
  }
}

/** Whatever either reading has is there, in its later state. */
function merge<Item>(earlier: Reading<Item>, later: Reading<Item>): Reading<Item> {
  const has = ({ items }: Reading<Item>, id: string | null) => id !== null && items.has(id);
  const laterIds = new Set(later.rejected.map(({ id }) => id));
  const rejected = [
    ...later.rejected.filter(({ id }) => has(later, id) || !has(earlier, id)),
    ...earlier.rejected.filter(({ id }) => !has(later, id) && !laterIds.has(id)),
  ];
  return { items: new Map([...earlier.items, ...later.items]), rejected };
}
