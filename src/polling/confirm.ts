import { setTimeout as sleep } from 'node:timers/promises';
import { PollError } from '../model/errors.ts';
import type { Reading } from '../model/snapshot.ts';
import type { Deadline } from './deadline.ts';

/** The pause before each further reading. False empty lists are reported to refill within seconds. */
const PAUSES_MS = [0, 500, 1000, 2000];
const INCOMPLETE_RETRIES = 2;
/** A list that loses more than this share between its pages could lose the same item twice. */
const TOLERATED_SLIP = 0.02;

/** What the ledger last knew of a feed. */
export interface LastKnown<Item> {
  lastSize: number | null;
  missingFrom(reading: Reading<Item>): Set<string>;
}

export interface Confirmation<Item> {
  reading: Reading<Item>;
  /** The keys of the missing items that may be taken for gone. */
  confirmed: Set<string>;
  /** Why a further reading could not be had. */
  problem?: PollError;
}

/**
 * Reads a feed until what is missing from it can be believed. Sold-out offers just vanish from these APIs, but so do
 * offers that slip between pages, and whole lists now and then.
 */
export async function readAndConfirm<Item>(
  read: () => Promise<Reading<Item>>,
  maySlip: boolean,
  known: LastKnown<Item>,
  { durationMs, signal }: Deadline,
): Promise<Confirmation<Item>> {
  const { lastSize } = known;
  let reading = await readWhole(read);
  let lastMissing = known.missingFrom(reading);
  let missing = lastMissing;
  let confirmed = new Set<string>();
  const isShort = () =>
    lastSize === null
      ? reading.items.size + reading.rejected.length === 0
      : missing.size > 0 && reading.items.size < lastSize / 2;

  for (const pauseMs of PAUSES_MS) {
    if (!isShort() && confirmed.size === missing.size) break;
    // The pauses shrink to fit a short deadline, or a list that is really empty could never be recorded.
    await sleep(pauseMs * Math.min(1, durationMs / 10_000), undefined, { signal });
    try {
      const later = await readWhole(read);
      const laterMissing = known.missingFrom(later);
      const missedTwice = [...lastMissing].filter((key) => laterMissing.has(key));
      const isSteady = !maySlip || lastMissing.size - missedTwice.length <= TOLERATED_SLIP * (lastSize ?? 0);
      reading = maySlip ? merge(reading, later) : later;
      [lastMissing, missing] = [laterMissing, maySlip ? known.missingFrom(reading) : laterMissing];
      confirmed = new Set(isSteady ? missedTwice.filter((key) => missing.has(key)) : []);
    } catch (problem) {
      // What was read is worth keeping, unless it looks false.
      if (problem instanceof PollError && !isShort()) return { reading, confirmed, problem };
      throw problem;
    }
  }
  return { reading, confirmed };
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
