/** Reads a feed's past in slices. Each has the safeguards of a poll, and its requests give way to those of polls. */
import { setMaxListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Past } from '../collectors/collector.ts';
import type { Source } from '../collectors/source.ts';
import { PollClient } from '../http/client.ts';
import { formatDuration, MINUTE_MS } from '../model/duration.ts';
import { PollError } from '../model/errors.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { Reader } from './read.ts';

/** The past cannot go stale while it is read, so this limit does not depend on `stale_after`, as a poll's does. */
const SLICE_DEADLINE_MS = 10 * MINUTE_MS;

/** The time from `since` up to, but not including, `until`. */
export interface Slice {
  since: Date;
  until: Date;
}

/** Cuts a stretch of time at the multiples of `sliceMs`. */
export function* slicesOf({ since, until }: Slice, sliceMs: number): Iterable<Slice> {
  for (let startMs = +since; startMs < +until; ) {
    const endMs = Math.min((Math.floor(startMs / sliceMs) + 1) * sliceMs, +until);
    yield { since: new Date(startMs), until: new Date(endMs) };
    startMs = endMs;
  }
}

/** Makes the client of one slice, or of any other reading that can wait. It must be disposed of. */
export function openBackgroundClient({ endpoint }: Source, stop: AbortSignal) {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const interrupt = () => controller.abort(new PollError('interrupted', 'gpuledger was stopped.'));
  const tooSlow = `One slice took more than ${formatDuration(SLICE_DEADLINE_MS)}. Raise requests_per_second.`;
  const timer = setTimeout(() => controller.abort(new PollError('deadline', tooSlow)), SLICE_DEADLINE_MS);
  stop.addEventListener('abort', interrupt);
  if (stop.aborted) interrupt();
  const { signal } = controller;
  return {
    http: new PollClient({ ...endpoint, pacer: endpoint.pacer.givingWay() }, signal, SLICE_DEADLINE_MS),
    signal,
    [Symbol.dispose]() {
      clearTimeout(timer);
      stop.removeEventListener('abort', interrupt);
    },
  };
}

/** One feed's past, and what it takes to read it. */
export interface PastReader<Item, Known> extends Reader<Item> {
  source: Source;
  past: Past<Item, Known>;
  lastKnown(): Promise<Known[]>;
}

/** Yields the snapshots of one slice as they come, so that only one is in memory. Throws `PollError`. */
export async function* readSlice<Item, Known>(
  reader: PastReader<Item, Known>,
  slice: Slice,
  stop: AbortSignal,
): AsyncIterable<Snapshot<Item>> {
  const { source, past, lastKnown } = reader;
  using client = openBackgroundClient(source, stop);
  const { http, signal } = client;
  let countedRequests = 0;
  for await (const { at, items, staleAfterMs = source.staleAfterMs } of past.read({ ...slice, http, lastKnown })) {
    // One answer may hold thousands of snapshots, and polls must get their turns in between.
    await nextTurn();
    signal.throwIfAborted();
    if (at < slice.since || at >= slice.until) continue;
    const reading = await reader.gather(items);
    reader.check(reading);
    const requests = http.requests - countedRequests;
    countedRequests = http.requests;
    yield { ...reading, at, finishedAt: at, staleAfterMs, absence: 'gone', requests };
  }
}
