import { setTimeout as sleep } from 'node:timers/promises';
import { PollError } from '../model/errors.ts';
import type { Reading } from '../model/snapshot.ts';
import { asPollError, type Deadline } from './deadline.ts';

/** The pause before each further reading. False empty lists are reported to refill within seconds. */
const PAUSES_MS = [0, 500, 1000, 2000];
const INCOMPLETE_RETRIES = 2;
/** A list that loses more than this share between its pages could lose the same item twice. */
const TOLERATED_SLIP = 0.02;
/** From one poll to the next, offers also come back for real. */
const TOLERATED_SLIP_BETWEEN_POLLS = 0.1;

/** What the ledger last knew of a feed. */
export interface LastKnown<Item> {
  lastSize: number | null;
  /** The keys of what the last poll lacked and could not confirm. */
  alreadyMissing: Set<string>;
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
  deadline: Deadline,
): Promise<Confirmation<Item>> {
  const { durationMs, signal } = deadline;
  const { lastSize } = known;
  let reading = await readWhole(read);
  let lastMissing = known.missingFrom(reading);
  let missing = lastMissing;
  let confirmed = new Set<string>();
  const isShort = () =>
    lastSize === null
      ? reading.items.size + reading.rejected.length === 0
      : missing.size > 0 && reading.items.size < lastSize / 2;

  /** Returns what two readings in a row lack, unless so much came back between them that the list is slipping. */
  function missedTwice(earlier: Set<string>, later: Set<string>, toleratedSlip: number): string[] {
    const keys = [...earlier].filter((key) => later.has(key));
    return !maySlip || earlier.size - keys.length <= toleratedSlip * (lastSize ?? 0) ? keys : [];
  }

  for (const pauseMs of PAUSES_MS) {
    if (!isShort() && confirmed.size === missing.size) break;
    try {
      // The pauses shrink to fit a short deadline, or a list that is really empty could never be recorded.
      await sleep(pauseMs * Math.min(1, durationMs / 10_000), undefined, { signal });
      const later = await readWhole(read);
      const laterMissing = known.missingFrom(later);
      const twice = missedTwice(lastMissing, laterMissing, TOLERATED_SLIP);
      reading = maySlip ? merge(reading, later) : later;
      lastMissing = laterMissing;
      missing = maySlip ? known.missingFrom(reading) : laterMissing;
      confirmed = new Set(twice.filter((key) => missing.has(key)));
    } catch (thrown) {
      const problem = asPollError(thrown, deadline);
      if (problem.kind === 'internal' || (isShort() && lastSize === null)) throw thrown;
      // What was read is worth keeping. The last poll's reading then takes the place of the one that failed.
      const sinceLastPoll = missedTwice(known.alreadyMissing, missing, TOLERATED_SLIP_BETWEEN_POLLS);
      return { reading, confirmed: new Set([...(isShort() ? [] : confirmed), ...sinceLastPoll]), problem };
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
  if (earlier === later) return later;
  const has = ({ items }: Reading<Item>, id: string | null) => id !== null && items.has(id);
  const laterIds = new Set(later.rejected.map(({ id }) => id));
  const rejected = [
    ...later.rejected.filter(({ id }) => has(later, id) || !has(earlier, id)),
    ...earlier.rejected.filter(({ id }) => !has(later, id) && !laterIds.has(id)),
  ];
  return { ...later, items: new Map([...earlier.items, ...later.items]), rejected };
}
