import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/alerts/evaluate.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { joinSources, removeSource, renameSource } from '../../src/app/source-history.ts';
import { serveOnly } from '../../src/ledger/feeds.ts';
import { checkIn, checkOut } from '../../src/ledger/workers.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { shellOn } from '../support/cli.ts';
import { importText } from '../support/import.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { hour, hourOf } from '../support/past.ts';
import { KEYS } from '../support/provider.ts';

const DOWN = [cluster([replica('r1', 'down')])];

/** Records a source that has an offer in stock, a replica down and a stale feed. */
async function record(ledger, source) {
  const timeMs = Date.now() - HOUR_MS;
  await (await feedOf(ledger, 'offers', { source, staleAfterMs: DAY_MS })).record(timeMs, [offer()]);
  await (await feedOf(ledger, 'clusters', { source, staleAfterMs: DAY_MS })).record(timeMs, DOWN);
  await (await feedOf(ledger, 'offers', { source, feed: 'stale', staleAfterMs: 1 })).record(timeMs, []);
}

/** Evaluates a rule of each shape of subject, as a worker with these settings would, and returns the messages. */
async function alertsOf({ db }, names) {
  const rule = (when) => [when, { when, for: '0s', resolve_after: '0s', gather: '0s', sources: names }];
  const alerts = Object.fromEntries(['in_stock', 'replica_down', 'cluster_degraded', 'feed_stale'].map(rule));
  const sources = Object.fromEntries(names.map((name) => [name, { type: 'openrelay' }]));
  const { rules } = buildSettings({ sources, alerts }, 'test', KEYS);
  const messages = await Promise.all(rules.map((each) => evaluate(db, each, [])));
  return messages.flat().map(({ status, title }) => `${status} ${title}`);
}

test('history, offer ids, open outages and firing alerts carry on under a new name', async () => {
  const ledger = await freshLedger();
  await record(ledger, 'old');
  await record(ledger, 'old-2');
  expect(await alertsOf(ledger, ['old', 'old-2'])).toHaveLength(4);
  const ids = await ledger.column('select offer_id from offer_history order by 1');

  await renameSource(ledger.db, 'old', 'new');
  await record(ledger, 'new');
  expect(await alertsOf(ledger, ['new', 'old-2'])).toEqual([]);
  expect(await ledger.column('select offer_id from offer_history order by 1')).toEqual(ids);
  expect(await ledger.column('select source from outages where ended_at is null order by 1')).toEqual(['new', 'old-2']);
  expect(await ledger.count('alert_history where ended_at is null')).toBe(7);

  await (await feedOf(ledger, 'clusters', { source: 'new' })).record(Date.now() - 1, [cluster([replica('r1')])]);
  expect(await alertsOf(ledger, ['new', 'old-2'])).toEqual([
    'resolved No longer down: new/serving/r1',
    'resolved No longer degraded: new/serving',
  ]);
  expect(await ledger.count('alert_history where ended_at is null')).toBe(5);
});

test('the alerts of namesakes keep their ids under a new name of their source', async () => {
  const ledger = await freshLedger();
  const namesakes = [...DOWN, { ...DOWN[0], cluster_id: 'c/2' }];
  await (await feedOf(ledger, 'clusters', { source: 'old' })).record(Date.now() - 1000, namesakes);
  await alertsOf(ledger, ['old']);
  await renameSource(ledger.db, 'old', 'new');
  const replicaAlerts = "select subject, labels ->> 'source' as source from firing_alerts where rule = 'replica_down'";
  expect(await ledger.rows(`${replicaAlerts} order by subject collate "C"`)).toEqual([
    { subject: 'new/serving (c/2)/r1', source: 'new' },
    { subject: 'new/serving (c1)/r1', source: 'new' },
  ]);
  expect(await alertsOf(ledger, ['new'])).toEqual([]);
});

test('a source that a running worker polls can be neither renamed nor removed', async () => {
  const ledger = await freshLedger();
  await record(ledger, 'old');
  await record(ledger, 'imported');
  const worker = {
    id: randomUUID(),
    started_at: new Date(),
    host: 'here',
    settings: 'test',
    settings_digest: 'digest',
  };
  await checkIn(ledger.db, { ...worker, sources: ['old'], rules: [], problem: null });
  await removeSource(ledger.db, 'imported');
  await expect(renameSource(ledger.db, 'old', 'new')).rejects.toThrow('Stop "gpuledger run"');
  await expect(removeSource(ledger.db, 'old')).rejects.toThrow('Stop "gpuledger run"');
  await checkOut(ledger.db, worker.id);
  await renameSource(ledger.db, 'old', 'new');
});

test('a name that is taken, in any letter case, is refused until its source is removed with its alerts', async () => {
  const ledger = await freshLedger();
  await record(ledger, 'old');
  await record(ledger, 'new');
  await alertsOf(ledger, ['old', 'new']);
  await expect(renameSource(ledger.db, 'old', 'NEW')).rejects.toThrow('already a source "new"');
  await expect(renameSource(ledger.db, 'odl', 'other')).rejects.toThrow('Did you mean "old"?');

  await removeSource(ledger.db, 'new');
  await renameSource(ledger.db, 'old', 'new');
  expect(await alertsOf(ledger, ['new'])).toEqual([]);
  expect(await ledger.count('alert_history')).toBe(4);
  expect(await ledger.rows('select * from source_summary')).toMatchObject([
    { source: 'new', state: 'polled', snapshots: 3, outages: 1 },
  ]);
});

test('sources remove deletes nothing without --yes, and only that source with it', async () => {
  const ledger = await freshLedger();
  await record(ledger, 'kept');
  await record(ledger, 'typo');
  const user = shellOn(ledger);
  expect(await user.succeed('sources', 'remove', 'typo')).toMatchObject({
    stdout: expect.stringMatching(/typo +clusters, offers +polled/),
    stderr: expect.stringContaining('add --yes'),
  });
  expect(await ledger.count('offer_history')).toBe(2);
  await user.succeed('sources', 'remove', 'typo', '--yes');
  expect(await ledger.column('select source from polls union select source from outages')).toEqual(['kept']);
});

test('a source that was renamed in the settings is joined to its new name, but only with --yes', async () => {
  const ledger = await freshLedger();
  await record(ledger, 'old');
  await (await feedOf(ledger, 'offers', { source: 'old', feed: 'dropped' })).record(hour(1), [offer()]);
  expect(await alertsOf(ledger, ['old'])).not.toEqual([]);
  await serveOnly(ledger.db, [], 'settings');
  await (await feedOf(ledger, 'offers', { source: 'new' })).record(Date.now() + 1, [offer()]);
  await (await feedOf(ledger, 'clusters', { source: 'new' })).record(Date.now() + 1, DOWN);
  const user = shellOn(ledger);
  expect(await user.succeed('sources', 'rename', 'old', 'new')).toMatchObject({
    stdout: expect.stringMatching(/Would join 1 snapshot to the past of new\/clusters.*Would rename old\/dropped/s),
    stderr: expect.stringContaining('add --yes'),
  });
  expect(await ledger.count('source_summary')).toBe(2);
  await expect(joinSources(ledger.db, 'new', 'old', true)).rejects.toThrow('nothing from before');

  await user.succeed('sources', 'rename', 'old', 'new', '--yes');
  expect(await ledger.rows('select * from source_summary')).toMatchObject([
    { source: 'new', snapshots: 6, outages: 1 },
  ]);
  expect(await ledger.count('offer_events')).toBe(0);
  expect(await ledger.count("firing_alerts where labels ? 'source'")).toBe(0);
  expect(await ledger.count("alert_history where labels ->> 'source' = 'old'")).toBe(0);
});

test('the polls of a joined source, under each of its filters, take the place of a file, and are never replaced', async () => {
  const ledger = await freshLedger();
  const poll = async (source, scope, at) =>
    (await feedOf(ledger, 'offers', { source, scope })).record(hour(at), [offer()]);
  await poll('old', '{"region":"a"}', 3);
  await poll('old', '{"region":"a"}', 5);
  await poll('old', '{"region":"b"}', 7);
  await poll('new', '{}', 10);
  function load(hours, replace) {
    const rows = hours.map((at) => `${hour(at).toJSON()},H100,5`);
    return importText(ledger, 'offers', ['time,gpu,price_per_hour', ...rows].join('\n'), { source: 'new', replace });
  }
  const pollHours = async () => (await ledger.column('select started_at from polls order by 1')).map(hourOf);
  await load([2, 4, 6, 8]);
  expect(await joinSources(ledger.db, 'old', 'new', true)).toContainEqual(
    expect.stringContaining('Deleted 1 snapshot'),
  );
  expect(await pollHours()).toEqual([2, 3, 5, 6, 7, 8, 10]);
  await load([1, 4], true);
  expect(await pollHours()).toEqual([1, 3, 5, 7, 10]);
  expect(await ledger.column('select price_per_hour from offers_at($1)', hour(4))).toEqual([2]);
});

test('the rates of a joined source are kept', async () => {
  const ledger = await freshLedger();
  await recordRates(ledger, { '2026-06-01': { USD: 1.1 }, '2026-06-02': { USD: 1.2 } });
  await renameSource(ledger.db, 'rates', 'old');
  await recordRates(ledger, { '2026-06-02': { USD: 1.3 } });
  await joinSources(ledger.db, 'old', 'rates', true);
  expect(await ledger.column('select per_euro from gpuledger_private.rates order by date')).toEqual([1.1, 1.3]);
});
