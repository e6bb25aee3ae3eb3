/** Takes a feed's own past to the ledger, slice by slice, from wherever the last attempt stopped. */
import type { Logger } from 'pino';
import type { Feed, FeedOf, Past } from '../collectors/collector.ts';
import type { Source } from '../collectors/source.ts';
import { type Database, isUnavailable } from '../database/connect.ts';
import {
  advanceBackfill,
  BACKFILL_LEASE_MS,
  type Backfill,
  beginBackfill,
  failBackfill,
  finishBackfill,
  renewBackfillLease,
  storedBackfill,
  takeBackfill,
  wantedSince,
} from '../ledger/backfills.ts';
import { clusterHistoryLoader } from '../ledger/cluster-history.ts';
import type { LoadHistory } from '../ledger/history.ts';
import { loadOfferHistory } from '../ledger/offer-history.ts';
import { PastRecorder } from '../ledger/past/recorder.ts';
import { listedOffers, storedReplicas } from '../ledger/stored.ts';
import { type ErrorKind, messageOf, PollError } from '../model/errors.ts';
import { BackfillLog } from './backfill-log.ts';
import { type PolledFeed, retryWaitMs } from './poll.ts';
import { CLUSTER_READER, OFFER_READER, type Reader } from './read.ts';
import { openBackgroundClient, readSlice, type Slice, slicesOf } from './slices.ts';

/** A slice whose answer makes no sense is passed over at this attempt, so that it does not hold up all the rest. */
const LAST_ATTEMPT = 3;
const UNREADABLE = new Set<ErrorKind>(['bad_response', 'rejected']);

export interface BackfillContext {
  /** Joining a long past takes longer than a query's usual timeout, so this pool must have none. */
  db: Database;
  /** This pool takes the short statements that the join commits ahead of itself. */
  aside: Database;
  log: Logger;
  /** Aborts when the process must stop. */
  signal: AbortSignal;
  /** With this, neither a failure's wait nor another's lease is respected, as there will be no later tick. */
  isOnlyChance?: boolean;
}

/** `joined` means that this call has finished the past, and `complete` that nothing was left to read. */
export type BackfillResult = 'joined' | 'complete' | 'unfinished';

/** What differs between the kinds of feed. */
interface Handling<Item, Known> {
  feed: FeedOf<Item, Known>;
  past: Past<Item, Known>;
  reader: Reader<Item>;
  loadHistory: LoadHistory<Item>;
  stored(db: Database, feedId: number): Promise<Known[]>;
}

interface Job<Item, Known> extends BackfillContext, Handling<Item, Known> {
  source: Source;
  feedId: number;
}

/** A backfill under way. */
interface Attempt<Item, Known> extends Job<Item, Known> {
  backfill: Backfill;
  recorder: PastRecorder<Item>;
  progress: BackfillLog;
  /** The attempts that have failed since a slice was last read. */
  failures: number;
}

const earlier = (time: Date, other = time) => new Date(Math.min(+time, +other));

export const hasPast = (feed: Feed): boolean => feed.kind !== 'rates' && (feed.past?.reachMs ?? 0) > 0;

/** Reads what is left of a feed's past. It throws only if the database fails. */
export async function backfill(
  { source, feed, feedId }: PolledFeed,
  context: BackfillContext,
): Promise<BackfillResult> {
  if (feed.kind === 'rates' || !feed.past || !hasPast(feed)) return 'complete';
  const job = { ...context, source, feedId };
  if (feed.kind === 'offers') {
    return run({
      ...job,
      feed,
      past: feed.past,
      reader: OFFER_READER,
      loadHistory: loadOfferHistory,
      stored: listedOffers,
    });
  }
  const loadHistory = clusterHistoryLoader(feed.startupGraceMs);
  return run({ ...job, feed, past: feed.past, reader: CLUSTER_READER, loadHistory, stored: storedReplicas });
}

async function run<Item, Known>(job: Job<Item, Known>): Promise<BackfillResult> {
  const { db, feedId, isOnlyChance = false } = job;
  const stored = await storedBackfill(db, feedId);
  if (stored && !stored.finished_at) {
    const taken = await takeBackfill(db, stored, isOnlyChance);
    const recorder = taken && (await PastRecorder.open(db, feedId, job.loadHistory));
    return taken && recorder ? attempt(job, taken, recorder) : 'unfinished';
  }

  // This time moves forward with the clock, so only a higher setting reaches before a backfill that has finished.
  const since = await wantedSince(db, job.past.reachMs);
  if (stored && stored.since <= since) return 'complete';
  const recorder = await PastRecorder.open(db, feedId, job.loadHistory);
  if (!recorder) return 'unfinished';
  const until = earlier(recorder.until, stored?.since);
  // If the polls reach back far enough, the backfill is empty, and only notes that.
  const begun = await beginBackfill(db, feedId, earlier(since, until), until);
  return begun ? attempt(job, begun, recorder) : 'unfinished';
}

async function attempt<Item, Known>(
  job: Job<Item, Known>,
  backfill: Backfill,
  recorder: PastRecorder<Item>,
): Promise<BackfillResult> {
  const { db, aside, signal } = job;
  const progress = new BackfillLog(job.log, { source: job.source.name, feed: job.feed.name }, backfill);
  const state = { ...job, backfill, recorder, progress, failures: backfill.failures };
  try {
    const joined = await whileLeased(db, backfill, async () => (await readRest(state)) && recorder.join(aside));
    if (!joined) {
      progress.overtaken();
      return 'unfinished';
    }
    await finishBackfill(db, backfill);
    progress.finished(joined.snapshots);
    return 'joined';
  } catch (error) {
    if (signal.aborted) return 'unfinished';
    if (isUnavailable(error)) throw error;
    await failBackfill(db, backfill, messageOf(error), retryWaitMs(state.failures + 1));
    progress.failed(messageOf(error));
    return 'unfinished';
  }
}

async function whileLeased<Result>(db: Database, backfill: Backfill, work: () => Promise<Result>): Promise<Result> {
  let renewal = Promise.resolve();
  const timer = setInterval(() => {
    // A lease that cannot be renewed runs out by itself.
    renewal = renewBackfillLease(db, backfill).catch(() => {});
  }, BACKFILL_LEASE_MS / 3);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await renewal;
  }
}

/** Returns false if another process has saved a part of this past first. That one then goes on with it. */
async function readRest<Item, Known>(state: Attempt<Item, Known>): Promise<boolean> {
  const { db, backfill, recorder, past, progress } = state;
  // A slice may have been saved only in part.
  const since = new Date(Math.max(+backfill.read_until, +(recorder.lastSnapshotAt ?? 0) + 1));
  const until = earlier(backfill.until, recorder.until);
  if (since < until) progress.started(since);
  for (const slice of slicesOf({ since, until }, past.sliceMs)) {
    try {
      if (!(await recordSlice(state, slice))) return false;
    } catch (error) {
      if (!(await isBeyondRepair(state, error))) throw error;
      progress.passedOver(slice, messageOf(error));
      continue;
    }
    await advanceBackfill(db, backfill, slice.until);
    state.failures = 0;
    progress.reached(slice.until);
  }
  return true;
}

async function recordSlice<Item, Known>(state: Attempt<Item, Known>, slice: Slice): Promise<boolean> {
  const { db, source, past, reader, recorder, signal } = state;
  const lastKnown = () => state.stored(db, recorder.feedId);
  for await (const snapshot of readSlice({ ...reader, source, past, lastKnown }, slice, signal)) {
    recorder.add(snapshot);
    if (recorder.isSaveDue && !(await recorder.save())) return false;
  }
  return recorder.save();
}

/**
 * Tells whether a slice should be given up. That is so if its answer has made no sense several times, while today's
 * list can be read. Without that test, a proxy's error page or a changed API would cost the whole past.
 */
async function isBeyondRepair<Item, Known>(state: Attempt<Item, Known>, error: unknown): Promise<boolean> {
  const { db, source, feed, feedId, reader, signal, failures } = state;
  if (!(error instanceof PollError && UNREADABLE.has(error.kind)) || failures + 1 < LAST_ATTEMPT) return false;
  using client = openBackgroundClient(source, signal);
  reader.check(await reader.gather(feed.read({ http: client.http, lastKnown: () => state.stored(db, feedId) })));
  return true;
}
