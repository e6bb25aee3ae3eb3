import { expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { serveOnly } from '../../src/ledger/feeds.ts';
import { recentFailures } from '../../src/ledger/polls.ts';
import { BUILT_IN_CATALOGUE } from '../../src/model/catalogue/catalogue.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { dryRun } from '../../src/polling/dry-run.ts';
import { freshLedger } from '../support/ledger.ts';
import { listOf, row, servePriceLists } from '../support/price-lists.ts';
import { poller } from '../support/provider.ts';

const hoursAgo = (hours) => new Date(Date.now() - hours * HOUR_MS);

async function setUp(at) {
  const ledger = await freshLedger();
  const site = await servePriceLists([listOf(at, [row()])]);
  const pollWith = (settings) => poller(ledger, { ...site.source, ...settings });
  const prices = () => ledger.column('select price_per_hour from offers_now order by 1');
  const status = async () => (await ledger.rows('select * from feed_status'))[0];
  return { ledger, site, poll: pollWith({}), pollWith, prices, status };
}

test('a dated list is a snapshot of its date, and reading it again is neither another one nor a failure', async () => {
  const at = hoursAgo(5);
  const { ledger, poll, prices, status } = await setUp(at);
  await poll();
  expect(await poll()).toMatchObject({ outcome: 'ok', changes: 0 });
  expect(poll.lines.at(-1).msg).toContain('nothing new');
  expect(await ledger.rows('select first_snapshot_at, snapshots from feeds')).toEqual([
    { first_snapshot_at: at, snapshots: 1 },
  ]);
  expect(await status()).toMatchObject({ is_fresh: true, fresh_until: new Date(+at + 3 * DAY_MS), last_error: null });
  expect(+(await status()).last_poll_at).toBeGreaterThan(+hoursAgo(1));
  expect(await prices()).toEqual([2]);
});

test('a newer list counts from its date, and an older one that a cache hands out changes nothing', async () => {
  const { ledger, site, poll, prices } = await setUp(hoursAgo(30));
  await poll();
  const at = hoursAgo(6);
  site.lists = [listOf(at, [row({ usd_hr: 3 })])];
  await poll();
  site.lists = [listOf(hoursAgo(7), [row({ usd_hr: 9 })])];
  await poll();
  expect(await prices()).toEqual([3]);
  expect(await ledger.rows('select time, event from offer_events')).toEqual([{ time: at, event: 'price_changed' }]);
});

test('a list that nobody renews is not current, and the log and the status say why', async () => {
  const { poll, prices, status } = await setUp(hoursAgo(30 * 24));
  await poll();
  expect(await prices()).toEqual([]);
  expect(poll.lines[0].msg).toMatch(/dated .* and holds for 3d, so it is not current/);
  expect(await status()).toMatchObject({
    is_fresh: false,
    consecutive_failures: 0,
    last_outcome: 'ok',
    last_error: expect.stringMatching(/still dated .* raise stale_after/),
  });
});

test("a dry run says that a list is not current, and has the list's credit", async () => {
  const site = await servePriceLists([listOf(hoursAgo(100), [row()])]);
  const [source] = buildSettings({ sources: { test: site.source } }, 'the test', {}).sources;
  expect(await dryRun(source, source.feeds[0], BUILT_IN_CATALOGUE, new AbortController().signal)).toMatchObject({
    warnings: [expect.stringContaining('not current')],
    credit: expect.stringContaining('CC BY 4.0'),
  });
});

test('raising stale_after makes the same list current, from then on', async () => {
  const at = hoursAgo(100);
  const { ledger, poll, pollWith, prices, status } = await setUp(at);
  await poll();
  await pollWith({ stale_after: '7d' })();
  expect(await prices()).toEqual([2]);
  expect(await status()).toMatchObject({ fresh_until: new Date(+at + 7 * DAY_MS), last_error: null });
  expect(await ledger.count('offers_at($1)', hoursAgo(1).toJSON())).toBe(0);
});

test('a feed that comes back from retirement is current again without waiting for the next list', async () => {
  const { ledger, poll, prices } = await setUp(hoursAgo(5));
  await poll();
  await serveOnly(ledger.db, [], 'other.yaml');
  expect(await prices()).toEqual([]);
  await expect.poll(async () => (await poll()) && prices()).toEqual([2]);
});

test('reading the same list after a failure ends the failure', async () => {
  const { ledger, site, poll, status } = await setUp(hoursAgo(5));
  const { feed_id } = await poll();
  site.intercept = () => ({ status: 403, body: {} });
  await poll();
  expect(await status()).toMatchObject({ consecutive_failures: 1, last_outcome: 'failed' });
  site.intercept = () => undefined;
  await poll();
  expect(await status()).toMatchObject({ consecutive_failures: 0, last_outcome: 'ok', last_error: null });
  expect(await recentFailures(ledger.db, feed_id)).toMatchObject({ failures: 0 });
});

test('a date a little ahead is taken for now', async () => {
  const { poll, prices } = await setUp(hoursAgo(-9));
  const { outcome, started_at } = await poll();
  expect([outcome, started_at < hoursAgo(-1)]).toEqual(['ok', true]);
  expect(await prices()).toEqual([2]);
});

test('a date far ahead fails its poll, and keeps no later list from being recorded', async () => {
  const { site, poll, prices } = await setUp(hoursAgo(-365 * 24));
  expect(await poll()).toMatchObject({ outcome: 'failed', error: expect.stringContaining('in the future') });
  site.lists = [listOf(hoursAgo(2), [row({ usd_hr: 3 })])];
  await poll();
  expect(await prices()).toEqual([3]);
});

test.each([
  ['with its old rows', [row({ provider: 'crusoe', usd_hr: 4 })]],
  ['without rows', []],
])('a provider that is carried forward %s is neither observed nor delisted', async (_, carried) => {
  const { ledger, site, poll, prices } = await setUp(hoursAgo(0));
  site.lists = [listOf(hoursAgo(80), [row(), row({ provider: 'crusoe', usd_hr: 4 })])];
  await poll();
  site.lists = [{ ...listOf(hoursAgo(56), [row(), ...carried]), providers: { crusoe: { stale: true } } }];
  expect(await poll()).toMatchObject({ outcome: 'ok' });
  expect(await ledger.count('offers_at($1)', hoursAgo(9).toJSON())).toBe(2);
  expect(await prices()).toEqual([2]);
  expect(await ledger.count('offer_events')).toBe(0);
});
