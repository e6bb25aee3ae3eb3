import { expect, test } from 'vitest';
import { prune } from '../../src/ledger/prune.ts';
import { removeFeeds } from '../../src/ledger/remove.ts';
import { rewind } from '../../src/ledger/rewind.ts';
import { HOUR_MS } from '../../src/model/duration.ts';
import { watchReplicas } from '../support/alerting.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { hour, hourOf, joinFeeds } from '../support/past.ts';

/** Takes each GPU's code under its index. */
const host = (name, codes, verdict = 'up') =>
  replica(name, verdict, {
    gpu_errors: Object.entries(codes).map(([index, code]) => ({ gpu_id: `GPU-${index}`, gpu_index: +index, code })),
  });
const showing = (codes, verdict) => [cluster([host('a', codes, verdict)])];

async function errorsIn(ledger) {
  const rows = await ledger.rows('select * from gpu_errors');
  return rows.map((row) => `${row.is_age_known ? 'at' : 'by'} ${hourOf(row.seen_at)}: ${row.code} on ${row.gpu_id}`);
}

test('a code is one event for as long as it is shown, and is no down time', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  const steps = [{ 0: 31 }, { 0: 31, 1: 79 }, { 0: 31, 1: 79 }, { 1: 45 }, { 0: 31, 1: 999 }];
  for (const [index, codes] of steps.entries()) await feed.record(hour(index), showing(codes));
  await feed.record(hour(30), showing({ 0: 31, 1: 999 }));

  expect(await errorsIn(ledger)).toEqual([
    'by 0: 31 on GPU-0',
    'at 1: 79 on GPU-1',
    'at 3: 45 on GPU-1',
    'at 4: 31 on GPU-0',
    'at 4: 999 on GPU-1',
  ]);
  expect(await ledger.column('select class from gpu_errors')).toEqual([
    'job',
    'out_of_service',
    'follow_up',
    'job',
    null,
  ]);
  expect(await ledger.count('outages')).toBe(0);
  const filtered = (filter) => ledger.count(`gpu_errors_between($1, $2, ${filter})`, hour(1), hour(4));
  expect([await filtered("gpus => '{h100}'"), await filtered("nodes => '{other}'")]).toEqual([2, 0]);
});

test('a GPU or a host that comes back into sight with its old code has had no new error', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  await feed.record(hour(0), showing({}));
  await feed.record(hour(1), showing({ 0: 79, 1: 48 }));
  await feed.record(hour(2), showing({ 1: 45 }, 'down'));
  await feed.record(hour(3), [cluster([replica('a', 'unknown')])]);
  await feed.record(hour(4), showing({ 0: 79, 1: 48 }));
  expect((await errorsIn(ledger)).slice(2)).toEqual(['at 2: 45 on GPU-1', 'at 4: 48 on GPU-1']);
});

test('a code that both sides of a seam saw is stored once, with the time that the past knows', async () => {
  const ledger = await freshLedger();
  const past = await feedOf(ledger, 'clusters', { source: 'old' });
  const feed = await feedOf(ledger, 'clusters');
  await past.record(hour(0), showing({}));
  await past.record(hour(1), showing({ 0: 79, 1: 48, 2: 31, 3: 13 }));
  await past.record(hour(2), showing({ 0: 79, 1: 48, 2: 31 }));
  await feed.record(hour(3), showing({ 0: 79, 1: 48, 3: 13 }));
  await feed.record(hour(4), showing({ 0: 79, 2: 31, 3: 13 }));
  await joinFeeds(ledger, past.id, feed.id);
  await feed.record(hour(5), showing({ 0: 79, 1: 48, 2: 31, 3: 13 }));

  expect(await errorsIn(ledger)).toEqual([
    'at 1: 79 on GPU-0',
    'at 1: 48 on GPU-1',
    'at 1: 31 on GPU-2',
    'at 1: 13 on GPU-3',
    'by 3: 13 on GPU-3',
    'at 4: 31 on GPU-2',
    'at 5: 48 on GPU-1',
  ]);
  expect(await ledger.count('gpuledger_private.gpu_error_events')).toBe(7);
  expect(await ledger.column('select code from gpu_errors where not is_from_past')).toEqual([31, 48]);
});

test('pruning makes no new error of an old code, and removing a feed takes its errors', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  await feed.record(hour(0), [cluster([host('a', { 0: 79, 1: 31 }), host('gone', { 0: 48 })])]);
  await feed.record(hour(1), showing({ 0: 79 }));
  await prune(ledger.db, hour(2));
  await feed.record(hour(3), showing({ 0: 79, 1: 13 }));
  expect(await errorsIn(ledger)).toEqual(['at 3: 13 on GPU-1']);
  expect(await ledger.count('gpuledger_private.gpu_error_events')).toBe(2);

  await removeFeeds(ledger.db, [feed.id]);
  expect(await ledger.count('gpuledger_private.gpu_error_events')).toBe(0);
});

test('a rewind takes back what was seen and what was cleared in the future', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  await feed.record(Date.now() - HOUR_MS, showing({ 0: 79 }));
  await feed.record(Date.now() + 24 * HOUR_MS, showing({ 1: 48 }));
  await rewind(ledger.db);
  await feed.record(Date.now(), showing({ 0: 79 }));
  expect(await ledger.column('select code from gpu_errors')).toEqual([79]);
});

async function watchErrors(settings) {
  const watch = await watchReplicas();
  const hook = { type: 'webhook', url_env: 'URL' };
  const start = (more) => watch.start({ hook }, { when: 'gpu_error', forget_after: '1d', ...settings, ...more });
  await start();
  return { ...watch, start, titles: () => watch.inbox.taken.map(({ title }) => title) };
}

test('the rule tells of each new code that puts a GPU out of service, and not of what the first poll found', async () => {
  const { see, titles, inbox, start } = await watchErrors();
  await see(showing({ 0: 79 }));
  await see(showing({ 0: 79, 1: 31 }));
  expect(titles()).toEqual([]);

  await see(showing({ 0: 79, 1: 48 }));
  await see(showing({ 0: 79, 1: 45 }));
  expect(titles()).toEqual(['GPU error: test/serving/a']);
  expect(inbox.taken[0].alerts[0].text).toMatch(/a had Xid 48 on GPU 1 \(GPU-1\) at .* UTC: Two bits of memory/);

  await see(showing({ 0: 79, 1: 45, 2: 119 }));
  await start({ forget_after: '1m' });
  expect(titles().slice(1)).toEqual(['Another GPU error: test/serving/a', 'No new GPU error: test/serving/a']);
});

test('the rule takes its own list of codes, and the filters', async () => {
  const { see, titles } = await watchErrors({ codes: [31], nodes: ['node-b', 'node-c'] });
  await see([cluster([host('a', {}), host('b', {}), host('c', {})])]);
  await see([cluster([host('a', { 0: 31 }), host('b', { 0: 31 }), host('c', { 0: 79 })])]);
  expect(titles()).toEqual(['GPU error: test/serving/b']);
});
