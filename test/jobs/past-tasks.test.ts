import { expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { Metrics } from '../../src/jobs/metrics.ts';
import { pastTasks } from '../../src/jobs/past-tasks.ts';
import { pollTasks } from '../../src/jobs/poll-tasks.ts';
import { endImport, putInService } from '../../src/ledger/feeds.ts';
import { DAY_MS } from '../../src/model/duration.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { dailyLists, servePriceLists } from '../support/price-lists.ts';
import { captureLog, serveHttp } from '../support/provider.ts';

/** Returns the function that runs those of a worker's tasks whose names begin with a word, and gives what they ask for. */
async function workerOn({ db }, settings) {
  const { sources } = buildSettings({ sources: settings }, 'the test', {});
  const { feeds, tasks } = await pollTasks(db, sources, new Metrics());
  const ids = feeds.map(({ feedId }) => feedId);
  await putInService(db, ids, null);
  const all = [...tasks, ...pastTasks(sources, feeds, db)];
  return async (word) => {
    const asked = [];
    const { signal } = new AbortController();
    const context = { db, log: captureLog().log, signal, runNow: (name) => asked.push(name), onWritten() {} };
    for (const task of all.filter(({ name }) => name.startsWith(word))) await task.run(context);
    return asked;
  };
}

test('a backfill waits for the first snapshot, and is followed by the summaries and by one poll of the rates', async () => {
  const ledger = await freshLedger();
  const site = await servePriceLists(dailyLists(4));
  // The older days never get a rate, and must still not be asked for at every check.
  const today = `<Cube time="${new Date().toJSON().slice(0, 10)}"><Cube currency="USD" rate="2"/></Cube>`;
  const base_url = await serveHttp(() => ({ body: `<Envelope><Cube>${today}</Cube></Envelope>` }));
  const run = await workerOn(ledger, {
    tracker: { ...site.source, backfill: '5d' },
    ecb: { type: 'ecb', base_url, requests_per_second: 5000 },
  });
  const ratePolls = () => ledger.count("polls where source = 'ecb'");

  expect([await run('backfill'), site.days]).toEqual([[], []]);
  await run('poll');
  await run('retry');
  expect(await ratePolls()).toBe(1);
  expect(await run('backfill')).toEqual(['summaries']);
  await run('retry');
  await run('retry');
  expect(await ratePolls()).toBe(2);
});

test('what was imported under a name is joined once that source has been polled', async () => {
  const ledger = await freshLedger();
  const imported = await feedOf(ledger, 'offers', { source: 'tracker', origin: 'import' });
  await imported.record(Date.now() - 3 * DAY_MS, [offer()]);
  await endImport(ledger.db, imported.id);
  const site = await servePriceLists(dailyLists(1));
  const run = await workerOn(ledger, { tracker: { ...site.source, backfill: '0s' } });

  expect(await run('imported')).toEqual([]);
  await run('poll');
  expect(await run('imported')).toEqual(['summaries']);
  expect(await ledger.rows('select origin, snapshots from feeds')).toEqual([{ origin: 'poll', snapshots: 2 }]);
});
