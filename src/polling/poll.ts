/** Takes one poll from its collector to the ledger. Every attempt ends here, in one log line and one `polls` row at most. */
import pRetry from 'p-retry';
import type { Logger } from 'pino';
import type { ClusterFeed, Feed, OfferFeed, RateFeed } from '../collectors/collector.ts';
import { type Source, timedFor } from '../collectors/source.ts';
import { readClock } from '../database/clock.ts';
import { type Database, isUnavailable } from '../database/connect.ts';
import { PollClient } from '../http/client.ts';
import { hasBackfillSinceLastPoll } from '../ledger/backfills.ts';
import { clusterHistoryLoader } from '../ledger/cluster-history.ts';
import { lastRetiredAt } from '../ledger/feeds.ts';
import type { LoadHistory } from '../ledger/history.ts';
import { loadOfferHistory } from '../ledger/offer-history.ts';
import { failIfClockIsBehind, noteDatedAnswer, recordFailure } from '../ledger/polls.ts';
import { firstDayWithoutRate, latestRates, loadRateHistory } from '../ledger/rate-history.ts';
import { Recorder } from '../ledger/recorder.ts';
import { listedOffers, storedReplicas } from '../ledger/stored.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import type { Cluster } from '../model/cluster.ts';
import { MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import type { Offer } from '../model/offer.ts';
import type { Rate } from '../model/rate.ts';
import type { Reading, Snapshot } from '../model/snapshot.ts';
import { readAndConfirm } from './confirm.ts';
import { atOwnDate, failIfDatedAhead, outdatedWarnings } from './dated.ts';
import { asPollError, startDeadline } from './deadline.ts';
import { type FeedMemory, type PollMemory, REMEMBERED_FOR_MS } from './memory.ts';
import { logPoll, logWarningsOnce, type PollReport } from './poll-log.ts';
import { CLUSTER_READER, OFFER_READER, RATE_READER, type Reader } from './read.ts';
import { clusterWarnings, gpuWarnings, productWarnings } from './warnings.ts';

const RETRY_WAIT_MS = { first: 30 * SECOND_MS, longest: 15 * MINUTE_MS };

/** Returns how long to wait after so many failures in a row. The wait doubles with each. */
export const retryWaitMs = (failures: number): number =>
  Math.min(RETRY_WAIT_MS.first * 2 ** (failures - 1), RETRY_WAIT_MS.longest);

/** Tells whether a feed of rates should be polled out of turn, as a backfill has brought days that have no rate. */
export async function lacksOlderRates(db: Database, feed: Feed, feedId: number): Promise<boolean> {
  if (feed.kind !== 'rates' || !(await hasBackfillSinceLastPoll(db, feedId))) return false;
  return (await firstDayWithoutRate(db, feedId)) !== undefined;
}

export interface PollContext {
  db: Database;
  log: Logger;
  /** Aborts when the process must stop. */
  signal: AbortSignal;
  /** This is told at once when the ledger does not take a write, as the poll then goes on trying for a long time. */
  onWriteError?(error: unknown): void;
  /** Puts the feed back into service. Without it, a feed that retires during its poll records nothing. */
  keepInService?(): Promise<void>;
  /** What earlier polls have left. It makes a poll of offers cheaper, and changes nothing that is recorded. */
  memory?: PollMemory;
}

export interface PolledFeed {
  source: Source;
  feed: Feed;
  feedId: number;
}

type Poll = PollContext & PolledFeed;

/** What differs between the kinds of feed. */
interface Handling<Item> extends Pick<Reader<Item>, 'check'> {
  loadHistory: LoadHistory<Item>;
  read(http: PollClient): Promise<Reading<Item>>;
  /** Where the recorder is kept for the next poll. */
  memory?: { recorder: Recorder<Item> | undefined };
  warnings(reading: Reading<Item>, catalogue: Catalogue): Iterable<string>;
}

/** Returns how the poll went, or null if a newer snapshot was recorded first. Throws only if the database fails. */
export async function poll(
  source: Source,
  feed: Feed,
  feedId: number,
  context: PollContext,
): Promise<PollReport | null> {
  const job = { ...context, source: timedFor(source, feed), feed, feedId };
  const row = await runByKind(job);
  logPoll(context.log, { source: source.name, feed: feed.name }, feed.kind, row);
  return row;
}

function runByKind(job: Poll): Promise<PollReport | null> {
  const { feed } = job;
  if (feed.kind === 'offers') return runOffers(job, feed);
  return feed.kind === 'clusters' ? run(job, handleClusters(feed, job)) : run(job, handleRates(feed, job));
}

async function runOffers(job: Poll, feed: OfferFeed): Promise<PollReport | null> {
  const memory = job.memory?.take(job.feedId);
  const report = await run(job, handleOffers(feed, job, memory));
  // Only a recorded snapshot clears out what a recorder has been shown, so a feed that kept failing would grow for ever.
  const isWorthKeeping = report?.outcome !== 'failed' && job.source.intervalMs < REMEMBERED_FOR_MS;
  if (memory && isWorthKeeping) job.memory?.keep(job.feedId, memory);
  return report;
}

function handleOffers(feed: OfferFeed, { db, feedId }: Poll, memory: FeedMemory | undefined): Handling<Offer> {
  const lastKnown = () => listedOffers(db, feedId);
  return {
    ...OFFER_READER,
    loadHistory: loadOfferHistory,
    memory,
    read: (http) => memory?.read(feed, http, lastKnown) ?? OFFER_READER.gather(feed.read({ http, lastKnown })),
    warnings: ({ items, rejected }, catalogue) => [
      ...gpuWarnings(items.values(), catalogue),
      ...productWarnings(rejected),
    ],
  };
}

function handleClusters(feed: ClusterFeed, { db, feedId, source }: Poll): Handling<Cluster> {
  return {
    ...CLUSTER_READER,
    loadHistory: clusterHistoryLoader(feed.startupGraceMs),
    read: (http) => CLUSTER_READER.gather(feed.read({ http, lastKnown: () => storedReplicas(db, feedId) })),
    warnings: ({ items }, catalogue) => clusterWarnings(items.values(), catalogue, source.name),
  };
}

function handleRates(feed: RateFeed, { db, feedId }: Poll): Handling<Rate> {
  const lastKnown = () => latestRates(db, feedId);
  return {
    ...RATE_READER,
    loadHistory: loadRateHistory,
    read: (http) =>
      RATE_READER.gather(feed.read({ http, lastKnown, firstDayWithoutRate: () => firstDayWithoutRate(db, feedId) })),
    warnings: () => [],
  };
}

async function run<Item>(job: Poll, handling: Handling<Item>): Promise<PollReport | null> {
  const { db, source, feed, feedId } = job;
  const { memory } = handling;
  // The deadline starts before the snapshot's time is read, so that no sleep can fall between the two.
  using deadline = startDeadline(source, job.signal);
  const at = await readClock(db);
  const atElapsedMs = deadline.elapsedMs();
  const now = () => new Date(+at + Math.max(0, deadline.elapsedMs() - atElapsedMs));
  async function openRecorder(): Promise<Recorder<Item>> {
    await job.keepInService?.();
    const opened = await Recorder.open(db, feedId, handling.loadHistory, memory?.recorder);
    if (memory) memory.recorder = opened;
    return opened;
  }
  const recorder = await openRecorder();

  const http = new PollClient(source.endpoint, deadline.signal, deadline.durationMs);
  async function read(): Promise<Reading<Item>> {
    http.beginReading();
    const reading = await handling.read(http);
    deadline.throwIfOverrun();
    return reading;
  }

  try {
    if ((recorder.feed.last_snapshot_at ?? at) > at) await failIfClockIsBehind(db, feedId);
    const { reading, confirmed, problem } = await readAndConfirm(read, feed.maySlip, recorder, deadline);
    handling.check(reading);
    const { answerDate } = reading;
    failIfDatedAhead(answerDate, at);
    const warnings = [
      ...outdatedWarnings(answerDate, at, source.staleAfterMs),
      ...handling.warnings(reading, recorder.catalogue),
    ];
    logWarningsOnce(job.log, { source: source.name, feed: feed.name }, warnings);
    const snapshot: Snapshot<Item> = {
      ...reading,
      at,
      finishedAt: now(),
      staleAfterMs: source.staleAfterMs,
      absence: feed.readsOnlyNamed ? 'out_of_sight' : 'gone',
      confirmed,
      revisions: feed.revisions,
      problem,
      requests: http.requests,
    };
    const report = await commit(job, snapshot, recorder, openRecorder);
    if (answerDate) await retryWhileDatabaseDown(job, () => noteDatedAnswer(db, feedId, answerDate, at));
    return report;
  } catch (thrown) {
    if (isUnavailable(thrown)) throw thrown;
    const attempt = { feed_id: feedId, started_at: at, finished_at: now(), requests: http.requests };
    return retryWhileDatabaseDown(job, () => recordFailure(db, attempt, asPollError(thrown, deadline)));
  }
}

/** Tries again when another writer came first. If a save succeeded but its answer was lost, the retry writes nothing. */
async function commit<Item>(
  job: Poll,
  snapshot: Snapshot<Item>,
  opened: Recorder<Item>,
  openRecorder: () => Promise<Recorder<Item>>,
): Promise<PollReport | null> {
  let unused: Recorder<Item> | undefined = opened;
  for (;;) {
    const { row, isDone } = await retryWhileDatabaseDown(job, async () => {
      const recorder = unused ?? (await openRecorder());
      unused = undefined;
      if (job.keepInService && !recorder.feed.in_service) return { row: null, isDone: false };
      const retiredAt = snapshot.answerDate ? await lastRetiredAt(job.db, recorder.feed) : null;
      const placed = atOwnDate(snapshot, recorder.feed, retiredAt);
      const added = placed && recorder.add(placed.snapshot);
      const hasNoNews = !placed || (placed.isRepeat && added?.changes === 0);
      if (hasNoNews) return { row: repeatReport(job, snapshot), isDone: true };
      return { row: added, isDone: await recorder.save() };
    });
    if (isDone) return row;
  }
}

const repeatReport = ({ feedId }: Poll, { at, finishedAt, requests, answerDate }: Snapshot<unknown>): PollReport => ({
  feed_id: feedId,
  started_at: at,
  finished_at: finishedAt,
  outcome: 'ok',
  requests,
  changes: 0,
  repeatedDate: answerDate,
});

/** What was read cannot be read again, so it waits through a restart of the database. */
function retryWhileDatabaseDown<Result>(job: Poll, write: () => Promise<Result>): Promise<Result> {
  const { source, signal } = job;
  return pRetry(write, {
    onFailedAttempt: ({ error }) => (isUnavailable(error) ? job.onWriteError?.(error) : undefined),
    retries: Number.POSITIVE_INFINITY,
    minTimeout: 200,
    maxTimeout: 2 * SECOND_MS,
    maxRetryTime: Math.max(source.staleAfterMs, MINUTE_MS),
    shouldRetry: ({ error }) => isUnavailable(error) && !signal.aborted,
  });
}
