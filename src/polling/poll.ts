/** Takes one poll from its collector to the ledger. Every attempt ends here as one `polls` row and one log line. */
import { setMaxListeners } from 'node:events';
import pRetry from 'p-retry';
import type { Log } from '../app/log.ts';
import type { Source } from '../app/settings.ts';
import type { Feed, FeedOf } from '../collectors/collector.ts';
import { type Database, isUnavailable } from '../database/connect.ts';
import { GuardedClient } from '../http/client.ts';
import { clusterHistoryLoader } from '../ledger/cluster-history.ts';
import type { LoadHistory } from '../ledger/history.ts';
import { loadOfferHistory } from '../ledger/offer-history.ts';
import { readClock, recordFailure } from '../ledger/polls.ts';
import { type PollRow, Recorder } from '../ledger/recorder.ts';
import { formatDuration, SECOND_MS } from '../model/duration.ts';
import { messageOf, PollError } from '../model/errors.ts';
import { type Absence, type Reading, type Snapshot, summarizeRejections } from '../model/snapshot.ts';
import { readAndConfirm } from './confirm.ts';
import { logPoll, warnOfUnknownStatuses } from './poll-log.ts';

export interface PollContext {
  db: Database;
  log: Log;
  /** Aborts when the process must stop. */
  signal: AbortSignal;
}

/** Returns the `polls` row, or null if a newer snapshot was recorded first. Throws only if the database fails. */
export async function poll(source: Source, feed: Feed, feedId: number, context: PollContext): Promise<PollRow | null> {
  const label = { source: source.name, feed: feed.name };
  const row =
    feed.kind === 'offers'
      ? await new Poll(source, feed, feedId, loadOfferHistory, context).run(failIfMostlyRejected)
      : await new Poll(source, feed, feedId, clusterHistoryLoader(feed.startupGraceMs), context).run((reading) => {
          failIfNoneRead(reading);
          warnOfUnknownStatuses(context.log, label, reading.items.values());
        });
  logPoll(context.log, label, feed.kind, row);
  return row;
}

function failIfMostlyRejected({ items, rejected }: Reading<unknown>): void {
  if (rejected.length <= items.size) return;
  const advice = 'The API may have changed: look for a newer gpuledger.';
  throw new PollError('rejected', `Most offers were rejected. ${summarizeRejections(rejected)?.message} ${advice}`);
}

function failIfNoneRead({ items, rejected }: Reading<unknown>): void {
  const problem = items.size === 0 && summarizeRejections(rejected);
  if (problem) throw new PollError(problem.kind, `No cluster could be read. ${problem.message}`);
}

class Poll<Item> {
  readonly #source: Source;
  readonly #feed: FeedOf<Item>;
  readonly #feedId: number;
  readonly #context: PollContext;
  readonly #openRecorder: () => Promise<Recorder<Item>>;

  constructor(
    source: Source,
    feed: FeedOf<Item>,
    feedId: number,
    loadHistory: LoadHistory<Item>,
    context: PollContext,
  ) {
    this.#source = source;
    this.#feed = feed;
    this.#feedId = feedId;
    this.#context = context;
    this.#openRecorder = () => Recorder.open(context.db, feedId, loadHistory);
  }

  async run(inspect: (reading: Reading<Item>) => void): Promise<PollRow | null> {
    const { db } = this.#context;
    const { staleAfterMs, endpoint } = this.#source;
    const at = await readClock(db);
    const startedMs = performance.now();
    const now = () => new Date(+at + performance.now() - startedMs);
    const recorder = await this.#openRecorder();

    // Half of stale_after, so that no snapshot is born stale.
    const deadlineMs = staleAfterMs / 2;
    using deadline = startDeadline(deadlineMs, this.#context.signal);
    const http = new GuardedClient(endpoint, deadline.signal, deadlineMs);
    const read = () => {
      http.beginReading();
      return this.#feed.read(http);
    };

    try {
      const { reading, isConfirmed, problem } = await readAndConfirm(read, recorder, deadlineMs, deadline.signal);
      inspect(reading);
      const absence = this.#absence(isConfirmed);
      const snapshot = { ...reading, at, finishedAt: now(), staleAfterMs, absence, problem, requests: http.requests };
      return await this.#commit(snapshot, recorder);
    } catch (thrown) {
      if (isUnavailable(thrown)) throw thrown;
      const error = asPollError(thrown, deadline.signal);
      const attempt = { feed_id: this.#feedId, started_at: at, finished_at: now(), requests: http.requests };
      return this.#patiently(() => recordFailure(db, attempt, error));
    }
  }

  #absence(isConfirmed: boolean): Absence {
    if (!isConfirmed) return 'unconfirmed';
    return this.#feed.listsEverything ? 'gone' : 'out_of_sight';
  }

  /** Tries again when another writer came first. A save whose answer was lost is then simply not newer. */
  async #commit(snapshot: Snapshot<Item>, opened: Recorder<Item>): Promise<PollRow | null> {
    const unused = [opened];
    for (;;) {
      const { row, isSaved } = await this.#patiently(async () => {
        const recorder = unused.pop() ?? (await this.#openRecorder());
        return { row: recorder.add(snapshot), isSaved: await recorder.save() };
      });
      if (isSaved) return row;
    }
  }

  /** What was read cannot be read again, so it outwaits a restart of the database. */
  #patiently<Result>(write: () => Promise<Result>): Promise<Result> {
    return pRetry(write, {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 200,
      maxTimeout: 2 * SECOND_MS,
      maxRetryTime: Math.max(this.#source.staleAfterMs, 60 * SECOND_MS),
      shouldRetry: ({ error }) => isUnavailable(error) && !this.#context.signal.aborted,
    });
  }
}

function startDeadline(deadlineMs: number, stop: AbortSignal) {
  const controller = new AbortController();
  // Every request of a poll listens, and a poll may have thousands.
  setMaxListeners(0, controller.signal);
  const late = `The poll took more than ${formatDuration(deadlineMs)}, half of stale_after. Raise stale_after or requests_per_second.`;
  const timer = setTimeout(() => controller.abort(new PollError('deadline', late)), deadlineMs);
  const interrupt = () => controller.abort(new PollError('interrupted', 'gpuledger was stopped during the poll.'));
  stop.addEventListener('abort', interrupt);
  if (stop.aborted) interrupt();
  return {
    signal: controller.signal,
    [Symbol.dispose]() {
      clearTimeout(timer);
      stop.removeEventListener('abort', interrupt);
    },
  };
}

function asPollError(error: unknown, signal: AbortSignal): PollError {
  if (error instanceof PollError) return error;
  if (error instanceof Error && error.name === 'AbortError' && signal.reason instanceof PollError) return signal.reason;
  return new PollError('internal', `gpuledger could not record this poll: ${messageOf(error)}. Please report it.`);
}
