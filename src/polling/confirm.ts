import { setTimeout as sleep } from 'node:timers/promises';
import { PollError } from '../model/errors.ts';
import type { Reading } from '../model/snapshot.ts';

/** Before each further reading. False empty lists are reported to refill within seconds. */
const PAUSES_MS = [0, 500, 1000, 2000];
const INCOMPLETE_RETRIES = 2;
/** A list that loses more than this share between its pages could lose the same item twice. */
const TOLERATED_SLIP = 0.02;

export interface Known<Item> {
  lastSize: number | null;
  missingFrom(reading: Reading<Item>): Set<string>;
}

export interface Confirmation<Item> {
  reading: Reading<Item>;
  /** Whether what is missing from it may be taken for gone. */
  isConfirmed: boolean;
  /** Why a further reading could not be had. */
  problem?: PollError;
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
): Promise<Confirmation<Item>> {
  const { lastSize } = known;
  let reading = await readWhole(read);
  let lastMissing = known.missingFrom(reading);
  let isAnyMissing = lastMissing.size > 0;
  let isConfirmed = false;
  const isShort = () =>
    lastSize === null
      ? reading.items.size + reading.rejected.length === 0
      : isAnyMissing && reading.items.size < lastSize / 2;

  for (const pauseMs of PAUSES_MS) {
    if (!isShort() && (isConfirmed || !isAnyMissing)) break;
    // The pauses shrink to fit a short deadline, or a list that is really empty could never be recorded.
    await sleep(pauseMs * Math.min(1, deadlineMs / 10_000), undefined, { signal });
    try {
      const later = await readWhole(read);
      const missing = known.missingFrom(later);
      const slipped = [...lastMissing].filter((key) => !missing.has(key)).length;
      isConfirmed = slipped <= TOLERATED_SLIP * (lastSize ?? 0);
      lastMissing = missing;
      reading = merge(reading, later);
      isAnyMissing = known.missingFrom(reading).size > 0;
    } catch (problem) {
      // What was read is worth keeping, unless it looks false.
      if (problem instanceof PollError && !isShort()) return { reading, isConfirmed: false, problem };
      throw problem;
    }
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
