import { inject, onTestFinished } from 'vitest';
import { connect, disconnect } from '../../src/database/connect.ts';
import { clusterHistoryLoader } from '../../src/ledger/cluster-history.ts';
import { findFeed, startFeed } from '../../src/ledger/feeds.ts';
import { loadOfferHistory } from '../../src/ledger/offer-history.ts';
import { recordFailure } from '../../src/ledger/polls.ts';
import { loadRateHistory } from '../../src/ledger/rate-history.ts';
import { Recorder } from '../../src/ledger/recorder.ts';
import { MINUTE_MS } from '../../src/model/duration.ts';
import { PollError } from '../../src/model/errors.ts';
import { addOffer } from '../../src/model/offer.ts';
import { gatherRates } from '../../src/polling/read.ts';
import { administer, createDatabase } from './databases.ts';

/** Queries find the public names unqualified. */
export function ledgerAt(url, cleanUp = onTestFinished) {
  const db = connect(url);
  const reader = connect(`${url}${url.includes('?') ? '&' : '?'}search_path=gpuledger`);
  cleanUp(() => Promise.all([disconnect(db), disconnect(reader)]));
  const rows = async (query, ...parameters) => [...(await reader.$client.unsafe(query, parameters))];
  const column = async (query, ...parameters) => (await rows(query, ...parameters)).map((row) => Object.values(row)[0]);
  const count = async (from, ...parameters) => (await column(`select count(*) from ${from}`, ...parameters))[0];
  return { url, db, rows, column, count };
}

/** The copy is dropped last of all that its test cleans up. A thousand that were left would fill gigabytes, and be slow to delete. */
export async function copyOfDatabase(template, cleanUp = onTestFinished) {
  const server = inject('postgresUrl');
  const url = await createDatabase(server, template);
  cleanUp(() => administer(server, `drop database if exists ${new URL(url).pathname.slice(1)} with (force)`));
  return ledgerAt(url, cleanUp);
}

export const freshLedger = (cleanUp) => copyOfDatabase('migrated', cleanUp);
export const emptyDatabase = () => copyOfDatabase('template0');

/** Returns each query beside its rows, which are sorted so that two sets of answers can be compared. */
export const answersTo = (ledger, queries) =>
  Promise.all(
    queries.map(async (query) => [query, (await ledger.rows(query)).map((row) => JSON.stringify(row)).sort()]),
  );

/** Writes polls straight to a feed, at times of the test's choosing. */
export async function feedOf({ db }, kind, options = {}) {
  const { source = 'test', feed = kind, scope = '{}', origin = 'poll', staleAfterMs = 90 * MINUTE_MS } = options;
  const { startupGraceMs = 15 * MINUTE_MS } = options;
  const { credit, isSecondHand, describes } = options;
  const name = { source, feed, kind, scope, credit, isSecondHand, describes };
  const id = origin === 'poll' ? await startFeed(db, name) : await findFeed(db, name, origin);
  const open = () => Recorder.open(db, id, kind === 'offers' ? loadOfferHistory : clusterHistoryLoader(startupGraceMs));

  function snapshot(time, list, more) {
    const at = new Date(time);
    const items = new Map();
    for (const item of list) {
      if (kind === 'offers') addOffer(items, item);
      else items.set(item.cluster_id, item);
    }
    return { at, finishedAt: at, items, rejected: [], staleAfterMs, absence: 'gone', requests: 1, ...more };
  }

  async function record(time, list, more) {
    const recorder = await open();
    const poll = recorder.add(snapshot(time, list, more));
    await recorder.save();
    return poll;
  }

  /** Records a poll that failed at `time`. */
  function fail(time, kind = 'server', message = 'oops', durationMs = 0) {
    const started_at = new Date(time);
    const attempt = { feed_id: id, started_at, finished_at: new Date(+started_at + durationMs), requests: 1 };
    return recordFailure(db, attempt, new PollError(kind, message));
  }
  return { id, open, snapshot, record, fail };
}

/** Takes what one euro is worth, by day and currency. */
export async function recordRates({ db }, byDay) {
  const id = await startFeed(db, { source: 'rates', feed: 'rates', kind: 'rates', scope: '{}' });
  const rates = Object.entries(byDay).flatMap(([date, day]) =>
    Object.entries(day).map(([currency, per_euro]) => ({ date, currency, per_euro })),
  );
  const recorder = await Recorder.open(db, id, loadRateHistory);
  const at = new Date();
  const poll = recorder.add({
    ...(await gatherRates(rates)),
    at,
    finishedAt: at,
    staleAfterMs: 90 * MINUTE_MS,
    requests: 1,
  });
  await recorder.save();
  return poll;
}
