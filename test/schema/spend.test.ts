/** Spend in November 2026, which has 720 hours. The property test of claims has the awkward histories. */
import { expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { claimShare } from '../../src/queries/claims.ts';
import { contractsJson } from '../../src/queries/contracts.ts';
import { select } from '../../src/queries/select.ts';
import { spendCaveats } from '../../src/queries/spend.ts';
import { claimLedger, contractOf, FOR_EVER, hour, NOVEMBER } from '../support/claims.ts';
import { machine, node, sourceOf } from '../support/describes.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, recordRates } from '../support/ledger.ts';
import { siteOf } from '../support/site.ts';

const ACME = { acme: { price_per_gpu_hour: 2.5 } };
const priced = (price_per_hour, more) => ({ stated_provider: 'runpod', price_per_hour, currency: 'USD', ...more });

async function spendLedger() {
  const ledger = await claimLedger();
  function spend(contracts, more) {
    const list = contractsJson(buildSettings({ contracts }, 'test', {}).contracts);
    return select(ledger.db, 'spend', { ...NOVEMBER, contracts: list, ...more });
  }
  return Object.assign(ledger, { spend, list: await sourceOf(ledger, 'train') });
}

test("the worked example in the SQL's comment is right", async () => {
  const { list, spend } = await spendLedger();
  const b = node('b', { gpus_allocated: 8, gpus_busy: 4 });
  await list(0, [node('a', { gpus_allocated: 8 }), b]);
  await list(48, [node('a', { verdict: 'down' }), b]);
  await list(96, [node('a', { gpus_allocated: 8 }), b]);
  const rows = await spend(ACME);
  expect(rows).toMatchObject([
    {
      name: 'acme',
      gpu_hours: 11_520,
      cost: 28_800,
      down_cost: 960,
      idle_cost: 7200,
      used_gpu_hours: 8256,
      price_per_used_gpu_hour: expect.closeTo(28_800 / 8256, 5),
      index_price_per_gpu_hour: null,
    },
  ]);
  expect(spendCaveats(rows, 'USD')).toEqual([]);
});

test('a breakdown has the rows of each grouping, once', async () => {
  const { db, list, spend } = await spendLedger();
  await list(0, [node('a', { gpus_allocated: 8 }), node('b', priced(10))]);
  await list(48, [node('a', { verdict: 'down' }), node('b', priced(12))]);
  const groupings = ['all', 'month', 'provider', 'replica'];
  const each = await Promise.all(
    groupings.map(async (per) => (await spend({}, { per })).map((row) => ({ per, ...row }))),
  );
  expect(each.map((rows) => rows.length)).toEqual([1, 1, 2, 2]);
  expect(await select(db, 'spend_breakdown', { ...NOVEMBER, groupings: [...groupings, 'all'] })).toEqual(each.flat());
});

test('the price of a used hour leaves out the time whose use is not known, with its down time', async () => {
  const { list, spend } = await spendLedger();
  const used = { gpus_allocated: 4 };
  for (const [at, more] of [[0], [10, { verdict: 'down' }], [20], [620, used], [700, { verdict: 'down' }]])
    await list(at, [node('a', more)]);
  const rows = await spend(ACME);
  expect(rows).toMatchObject([
    { down_cost: 600, idle_cost: 800, used_gpu_hours: 320, price_per_used_gpu_hour: 2000 / 320 },
  ]);
  expect(spendCaveats(rows, 'USD')).toEqual([expect.stringContaining('The use of 4,880.00 GPU-hours is not known')]);
});

test('a missing price or number of GPUs is never 0, and a partial sum says what it lacks', async () => {
  const { list, spend } = await spendLedger();
  await list(0, [
    node('own', priced(10)),
    node('none', { verdict: 'down' }),
    node('uncounted', { gpu_count: null }),
    node('cpu', priced(1, { gpu_count: 0, stated_gpu: null })),
  ]);
  expect(await spend({}, { per: 'replica' })).toMatchObject([
    { name: 'own', cost: 7200, down_cost: 0, idle_cost: null, used_gpu_hours: null, price_per_gpu_hour: 1.25 },
    { name: 'cpu', cost: 720, gpu_hours: 0, price_per_gpu_hour: null },
    { name: 'none', cost: null, down_cost: null, unpriced_gpu_hours: 5760 },
    { name: 'uncounted', cost: null, gpu_hours: null, uncounted_hours: 720 },
  ]);
  const all = await spend({}, { per: 'all' });
  expect(all).toMatchObject([{ cost: 7920, down_cost: null, gpu_hours: 11_520, price_per_gpu_hour: 1.25 }]);
  expect(spendCaveats(all, 'USD')).toEqual([
    expect.stringContaining('5,760.00 GPU-hours have no price in USD'),
    expect.stringContaining('720.00 replica-hours have no number of GPUs'),
  ]);
});

test('a contract covers a replica with its own price only if it names its cluster or source', async () => {
  const ledger = await spendLedger();
  await ledger.list(0, [node('own', priced(10)), node('plain'), node('cpu', priced(1, { gpu_count: 0 }))]);
  const costs = async (terms) =>
    (await ledger.spend({ acme: { price_per_gpu_hour: 2.5, ...terms } })).map((row) => [row.name, row.cost]);
  expect(await costs({ gpus: 'h100', provider: 'Acme Cloud' })).toEqual([
    ['Acme Cloud', 14_400],
    ['runpod', 7920],
  ]);
  expect(await costs({ sources: 'train', provider: 'RunPod' })).toEqual([['runpod', 29_520]]);
  expect((await ledger.claim({})).map((row) => row.name)).toEqual(['plain']);
  expect((await ledger.claim({ clusters: 'train' })).map((row) => row.bill)).toEqual([14_400, 14_400]);
});

test('of two contracts the first counts, and spend says so only where they hold at once', async () => {
  const { list, spend } = await spendLedger();
  await list(0, [node('a')]);
  const first = { price_per_gpu_hour: 1, until: '2026-11-16' };
  const rows = await spend({ first, second: { price_per_gpu_hour: 2, since: '2026-11-11' } }, { per: 'contract' });
  expect(rows.map((row) => row.cost)).toEqual([5760, 2880]);
  expect(spendCaveats(rows, 'USD')).toEqual([expect.stringContaining('The contracts first and second cover')]);
  expect(spendCaveats(await spend({ first, second: { price_per_gpu_hour: 2, since: '2026-11-16' } }), 'USD')).toEqual(
    [],
  );
});

test("each day is converted at its own rate, a weekend at Friday's, and a day with none is left out", async () => {
  const ledger = await spendLedger();
  await ledger.list(0, [node('a', { gpus_allocated: 4 })]);
  await recordRates(ledger, { '2026-11-05': { USD: 1.1 }, '2026-11-06': { USD: 1.3 } });
  const contracts = { acme: { price_per_gpu_hour: 1, currency: 'EUR' } };
  const window = { since: hour(3 * 24), until: hour(8 * 24) };
  const rows = await ledger.spend(contracts, window);
  expect(rows).toMatchObject([{ cost: 960, idle_cost: 480, unpriced_gpu_hours: 192, price_per_used_gpu_hour: 2.5 }]);
  expect(spendCaveats(rows, 'USD').at(1)).toContain('Prices in EUR are left out');
  expect(await ledger.spend(contracts, { ...window, in_currency: 'eur' })).toMatchObject([
    { cost: 960, currency: 'EUR' },
  ]);
  expect(await ledger.spend(contracts, { in_currency: 'GBP' })).toMatchObject([{ cost: null, idle_cost: null }]);
});

test('months follow the time zone, and a later rename does not change what an earlier month cost', async () => {
  const ledger = await spendLedger();
  const feed = await feedOf(ledger, 'clusters', FOR_EVER);
  await feed.record(hour(-48), [cluster([replica('a')], { cluster: 'trial' })]);
  await feed.record(hour(24), [cluster([replica('a')], { cluster: 'paid' })]);
  const contracts = { acme: { price_per_gpu_hour: 1, clusters: 'paid' } };
  const asked = { since: '-infinity', until: hour(48), per: 'month', time_zone: 'Asia/Tokyo' };
  expect(await ledger.spend(contracts, asked)).toMatchObject([
    { name: '2026-10', cost: null, gpu_hours: 8 * 39 },
    { name: '2026-11', cost: 8 * 57 },
  ]);
  expect(await ledger.spend(contracts, { ...asked, per: 'cluster' })).toMatchObject([{ name: 'paid', gpu_hours: 768 }]);
});

test('a preempted machine is not billed, and one that is billed while it is off is told of', async () => {
  const ledger = await spendLedger();
  const off = { verdict: 'stopped', details: { is_billed_while_stopped: true } };
  await ledger.list(0, [machine('taken', 'a', 3), machine('off', 'b', 1, { details: { is_list_price: true } })]);
  await ledger.list(10, [
    machine('taken', 'a', 3, { verdict: 'down', is_preempted: true }),
    machine('off', 'b', 1, off),
  ]);
  const rows = await ledger.spend({});
  expect(rows).toMatchObject([{ cost: 40, down_cost: 0, stopped_gpu_hours: 8 * 710, list_price_gpu_hours: 80 }]);
  expect(spendCaveats(rows, 'USD').join()).toMatch(/list price.*switched off/);
  expect(await ledger.spend({}, { since: hour(20) })).toMatchObject([{ cost: null, gpu_hours: 0 }]);
  expect(await ledger.claim({ sources: 'train' })).toMatchObject([
    { bill: 200, down_hours: 0 },
    { bill: 200, down_hours: 0 },
  ]);
});

test('a machine under another source counts once, with its own price and the use that a host reports', async () => {
  const ledger = await spendLedger();
  const lambda = await sourceOf(ledger, 'lambda', { describes: 'train' });
  const dcgm = await sourceOf(ledger, 'dcgm', { describes: 'train' });
  await lambda(0, [machine('i-1', 'a', 20), machine('i-2', 'spare', 1)]);
  await ledger.list(10, [node('a')]);
  await dcgm(10, [node('a', { gpus_busy: 2 }), node('stranger')]);
  await ledger.list(700, [node('a', { verdict: 'down' })]);

  expect(await ledger.spend({}, { per: 'replica' })).toMatchObject([
    { name: 'a', source: 'train', cost: 14_200, down_cost: 400, idle_cost: 690 * 15, shared_with: [] },
    { name: 'i-2', source: 'lambda', cost: 720 },
    { name: 'i-1', source: 'lambda', cost: 200 },
  ]);
  expect(await ledger.spend(ACME)).toMatchObject([{ name: 'lambda', cost: 15_120 }]);
  expect(await ledger.spend({ acme: { price_per_gpu_hour: 1, clusters: 'train' } }, { per: 'contract' })).toMatchObject(
    [
      { name: 'acme', cost: 8 * 710 },
      { name: '(no contract)', cost: 920 },
    ],
  );

  const ofMachines = { price_per_gpu_hour: 1, sources: 'lambda' };
  expect(await ledger.spend({ acme: ofMachines }, { per: 'contract' })).toMatchObject([{ cost: 11_520 }]);
  expect((await ledger.claim(ofMachines)).map((row) => [row.name, row.bill, row.down_hours])).toEqual([
    ['a', 5680, 20],
    ['i-1', 80, 0],
    ['i-2', 5760, 0],
  ]);
  const [ofNodes] = await ledger.column("select source || '/' || cluster_id from clusters_now");
  expect(await claimShare(ledger.db, contractOf(ofMachines), NOVEMBER, ofNodes)).toMatchObject({ bill: 5680 });
});

test('the missing time of a replica with a list price is at a list price too', async () => {
  const { db, spend } = await spendLedger();
  const feed = await feedOf({ db }, 'clusters', FOR_EVER);
  const listed = (id) => replica(id, 'up', priced(10, { details: { is_list_price: true } }));
  await feed.record(hour(-20), [cluster([listed('a'), listed('b')], { replicas_wanted: 2 })]);
  await feed.record(hour(-10), [cluster([listed('a')], { replicas_wanted: 2 })]);
  expect(await spend({})).toMatchObject([{ gpu_hours: 11_520, list_price_gpu_hours: 11_520 }]);
});

test('spend says where two sources list one node', async () => {
  const ledger = await spendLedger();
  await ledger.list(0, [node('a'), node('b')]);
  await (await sourceOf(ledger, 'lambda'))(0, [machine('i-1', 'a', 20)]);
  const rows = await ledger.spend(ACME, { per: 'replica', sources: ['train'] });
  expect(rows.map((row) => row.shared_with)).toEqual([['lambda', 'train'], []]);
  expect(spendCaveats(rows, 'USD')).toEqual([expect.stringContaining('The sources lambda and train list')]);
});

test('the index is that of the days on which the GPUs were rented, and comes with its credit', async () => {
  const ledger = await spendLedger();
  const market = await feedOf(ledger, 'offers', { ...FOR_EVER, credit: 'Prices by Somebody' });
  const offersAt = (price_per_hour) =>
    ['a', 'b', 'c'].map((provider) => offer({ provider, cloud_id: provider, gpu: 'H100 80GB PCIe', price_per_hour }));
  await market.record(hour(0), offersAt(2));
  await market.record(hour(240), offersAt(5));
  await ledger.list(0, [node('always'), node('early')]);
  await ledger.list(240, [node('always')]);
  expect((await ledger.spend(ACME, { per: 'replica' })).map((row) => row.index_price_per_gpu_hour)).toEqual([4, 2]);
  expect(await siteOf(ledger).json('/tables/spend?month=2026-11&time_zone=UTC')).toMatchObject([
    { index_price_per_gpu_hour: 3.5, data_credit: 'Prices by Somebody' },
  ]);
});

test('an hour now costs what the contracts and the own prices say, with what has no price beside it', async () => {
  const ledger = await spendLedger();
  const feed = await feedOf(ledger, 'clusters', FOR_EVER);
  const replicas = [replica('a'), replica('b', 'up', priced(3)), replica('c', 'up', priced(3, { currency: 'GBP' }))];
  await feed.record(Date.now() - 60_000, [cluster(replicas)]);
  const contracts = JSON.stringify([{ name: 'acme', price_per_gpu_hour: 2, currency: 'USD', committed_gpus: 12 }]);
  expect(await select(ledger.db, 'hourly_costs', { contracts })).toMatchObject([
    { provider: 'acme', gpus: 12, cost_per_hour: 24 },
    { provider: 'runpod', gpus: 16, cost_per_hour: 3, unpriced_gpus: 8, unconverted_currencies: ['GBP'] },
  ]);
});

test("a cluster's hour has no shortfall that another cluster of its contract makes good", async () => {
  const ledger = await spendLedger();
  const feed = await feedOf(ledger, 'clusters', FOR_EVER);
  const clusters = ['c1', 'c2'].map((id) => cluster([replica(id)], { cluster_id: id, cluster: id }));
  await feed.record(Date.now() - 60_000, clusters);
  for (const committed_gpus of [null, 16]) {
    const contracts = JSON.stringify([{ name: 'acme', price_per_gpu_hour: 2, currency: 'USD', committed_gpus }]);
    expect(await select(ledger.db, 'hourly_costs', { contracts, clusters: ['c1'] })).toMatchObject([
      { cluster: 'c1', gpus: 8, cost_per_hour: 16 },
    ]);
  }
});

test.each([
  [{ per: 'node' }, 'must be one of'],
  [{ contracts: '[{"name": "acme"}]' }, 'each contract needs'],
  [
    {
      since: '0900-01-01Z',
      contracts: '[{"name": "a", "price_per_gpu_hour": 1, "currency": "USD", "committed_gpus": 1}]',
    },
    'over 100 years',
  ],
])('the arguments %j are refused', async (more, message) => {
  const { spend } = await spendLedger();
  await expect(spend({}, more)).rejects.toHaveProperty('cause.message', expect.stringContaining(message));
});
