import { expect, test } from 'vitest';
import { endImport } from '../../src/ledger/feeds.ts';
import { HOUR_MS } from '../../src/model/duration.ts';
import { filtersOf } from '../../src/settings/filters.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';

const hour = (count) => new Date(Date.parse('2026-01-01Z') + count * HOUR_MS);

test('a GPU is matched by its model or label, in any case or spacing, and never by a part of another', async () => {
  const ledger = await freshLedger();
  const cases = [
    ...['h100', 'H100 80GB SXM', 'h10080gbsxm', 'H100_80GB', 'h100 sxm5', 'NVIDIA H100'].map((name) => [
      'H100 80GB SXM',
      name,
      true,
    ]),
    ['RTX 6000 Ada 48GB PCIe', 'rtx6000ada', true],
    ['A6000 48GB', 'NVIDIA RTX A6000', true],
    ['H100 80GB SXM', 'H100 PCIe', false],
    ['GH200 96GB', 'H200', false],
    ['A4000 16GB', 'A40', false],
    ['L40 48GB', 'L4', false],
    ['L40S 48GB', 'L40', false],
    ['RTX 6000 Ada 48GB', 'RTX 6000', false],
    ['H100 80GB SXM', '%', false],
  ];
  for (const [label, name, matches] of cases)
    expect(await ledger.column('select gpu_matches($1, $2)', label, [name]), name).toEqual([matches]);
});

test('each shared filter narrows the offers, and an empty one does not', async () => {
  const ledger = await freshLedger();
  const other = {
    cloud_id: 'other',
    gpu: 'B200',
    market: 'spot',
    provider: 'bolt',
    region: 'eu',
    country: 'FI',
    gpu_count: 16,
    multi_node: true,
  };
  await (await feedOf(ledger, 'offers')).record(hour(0), [offer()]);
  await (await feedOf(ledger, 'offers', { source: 'second' })).record(hour(0), [offer(other)]);
  const filters = [
    "gpus => '{b200}'",
    "markets => '{spot}'",
    "providers => '{Bolt}'",
    "regions => '{EU}'",
    "countries => '{fi}'",
    "sources => '{second}'",
    'min_gpu_count => 2',
    'multi_node => true',
  ];
  const calls = [
    'offers_at($1,',
    'stock_at($1,',
    "price_history($1, now(), '1 day',",
    'stock_windows($1, now(),',
    "stock_summary($1, now(), 'UTC',",
    "stock_by_hour($1, now(), 'UTC',",
    'price_summary($1, now(),',
  ];
  for (const call of calls) {
    const gpusUnder = (filter) => ledger.column(`select distinct gpu from ${call} ${filter}) order by 1`, hour(0));
    for (const filter of filters) expect(await gpusUnder(filter), call + filter).toEqual(['B200 180GB SXM']);
    expect(await gpusUnder("gpus => '{}', regions => '{}'")).toHaveLength(2);
  }
});

test.each([
  ["price_history(now(), now() - interval '1 day', '1h')", 'the window is reversed'],
  ["stock_windows(now(), now() - interval '1 day')", 'the window is reversed'],
  ["outages_between(now(), now() - interval '1 day')", 'the window is reversed'],
  ['reliability(null, now())', 'must not be NULL'],
  ["stock_history(now() - interval '1 day', now(), '0')", 'step must be above zero'],
  ["stock_history(now() - interval '1 day', now(), '1 month')", 'step must have a fixed length'],
  ["price_history(now() - interval '1 year', now(), '1s')", 'more than 200000 buckets'],
  ["price_history('-infinity', now(), '1 day')", 'more than 200000 buckets'],
  ["price_history(now(), now(), '1h', split_by => 'colour')", 'must be one of: provider, region'],
  ["reliability(now(), now(), 'rack')", "per is 'rack', but must be one of: replica, cluster"],
  ["stock_by_hour(now(), now(), 'Mars/Olympus')", 'not recognized'],
])('%s is refused, even on an empty ledger', async (call, message) => {
  await expect((await freshLedger()).rows(`select * from ${call}`)).rejects.toThrow(message);
});

test('a feed that has retired does not blind the ones that go on', async () => {
  const ledger = await freshLedger();
  const [old, live] = [await feedOf(ledger, 'offers', { source: 'old' }), await feedOf(ledger, 'offers')];
  await old.record(hour(0), [offer({ price_per_hour: 1 })], { staleAfterMs: HOUR_MS });
  await live.record(hour(0), [offer()], { staleAfterMs: 2 * HOUR_MS });
  const best = () =>
    ledger.column("select avg_best_price_per_gpu_hour from price_history($1, $2, '1h')", hour(0), hour(3));
  expect(await best()).toEqual([1, null, null]);
  const bestAtEnd = () => ledger.column('select best_price from price_summary($1, $2)', hour(0), hour(1.5));
  expect(await bestAtEnd()).toEqual([null]);
  await endImport(ledger.db, old.id);
  expect([await best(), await bestAtEnd()]).toEqual([[1, 2, null], [2]]);
});

test('stock that goes out of sight with its feed has not sold out', async () => {
  const ledger = await freshLedger();
  const [old, live] = [await feedOf(ledger, 'offers', { source: 'old' }), await feedOf(ledger, 'offers')];
  await old.record(hour(0), [offer()], { staleAfterMs: HOUR_MS });
  await endImport(ledger.db, old.id);
  await live.record(hour(0), [offer({ stock: 'unavailable' })]);
  expect(await ledger.column('select ended_as from stock_windows($1, $2)', hour(0), hour(2))).toEqual(['unknown']);
});

test('an open span counts up to now, not up to when it would go stale', async () => {
  const ledger = await freshLedger();
  await (await feedOf(ledger, 'offers')).record(Date.now() - HOUR_MS, [offer()]);
  const [run] = await ledger.rows("select * from stock_windows(now() - interval '1 day', now() + interval '1 day')");
  expect(run).toMatchObject({ ended_at: null, ended_as: null, hours: expect.closeTo(1, 1) });
});

test("the best hours are on the asker's clock", async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers');
  for (const time of range(0, 72)) await feed.record(hour(time), [23, 0, 1].includes(time % 24) ? [offer()] : []);
  expect(await ledger.rows("select * from stock_summary($1, $2, 'Europe/Helsinki')", hour(12), hour(71))).toMatchObject(
    [{ best_hours_start: 1, best_hours_ratio: 1, median_window_hours: 3, sell_outs: 2, in_stock: true }],
  );
});

test('a replica that the platform deletes is missing, and costs uptime and GPU-hours', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  const lists = [['a'], ['a', 'b'], ['a'], ['a', 'c']];
  for (const [time, ids] of lists.entries())
    await feed.record(hour(time), [
      cluster(
        ids.map((id) => replica(id)),
        { replicas_wanted: 2 },
      ),
    ]);
  const figures = { missing_replica_hours: 1, lost_gpu_hours: 8, uptime_ratio: 6 / 7, outages: 0 };
  const per = async (grouping) =>
    (await ledger.rows('select * from reliability($1, $2, $3)', hour(0), hour(4), grouping))[0];
  expect(await per('cluster')).toMatchObject({ ...figures, id: 'c1', name: 'serving', all_up_ratio: 0.5 });
  expect(await per('gpu')).toMatchObject({ ...figures, id: 'H100 80GB SXM' });
  expect(await per('source')).toMatchObject({ ...figures, id: 'test' });
  expect(await per('region')).toMatchObject({ id: 'us-east', uptime_ratio: 1, missing_replica_hours: null });
});

test("the worked examples in the SQL's comments are right", async () => {
  const ledger = await freshLedger();
  const [offers, clusters] = [await feedOf(ledger, 'offers'), await feedOf(ledger, 'clusters')];
  const second = (count) => new Date(+hour(0) + 1000 * count);
  const [a, b] = [offer({ cloud_id: 'a', price_per_hour: 3 }), offer({ cloud_id: 'b', price_per_hour: 1 })];
  for (const [time, listed] of Object.entries({ 0: [], 2: [a], 8: [a, b], 12: [a], 16: [] }))
    await offers.record(second(time), listed);
  expect(await ledger.rows("select * from price_history($1, $2, '10s')", second(0), second(20))).toMatchObject([
    { avg_best_price_per_gpu_hour: 20 / 8, avg_price_per_gpu_hour: 26 / 10 },
    { avg_best_price_per_gpu_hour: expect.closeTo(14 / 6), avg_price_per_gpu_hour: 20 / 8 },
  ]);

  for (const [time, others] of [[replica('b')], [replica('b', 'down')], [], [replica('c')]].entries())
    await clusters.record(hour(time), [cluster([replica('a'), ...others], { replicas_wanted: 2 })]);
  const figures = { uptime_ratio: 6 / 8, lost_gpu_hours: 16, mtbf_hours: 6 };
  const per = (grouping) => ledger.rows('select * from reliability($1, $2, $3)', hour(0), hour(4), grouping);
  expect([await per('cluster'), await per('all')]).toMatchObject([[{ ...figures, all_up_ratio: 2 / 4 }], [figures]]);
});

test('every public function that takes one filter of a kind takes them all', async () => {
  const functions = await (await freshLedger()).rows(
    "select proname, proargnames[:pronargs] as names from pg_proc where pronamespace = 'gpuledger'::regnamespace",
  );
  for (const [kind, sign] of [
    ['offers', 'markets'],
    ['clusters', 'clusters'],
  ]) {
    // These two are about whole clusters, which have no region.
    const exempt = ['cluster_states', 'disk_history'];
    const takers = functions.filter(({ proname, names }) => names?.includes(sign) && !exempt.includes(proname));
    expect(takers.length).toBeGreaterThan(3);
    for (const { proname, names } of takers)
      expect(names, proname).toEqual(expect.arrayContaining(filtersOf(kind).map(({ name }) => name)));
  }
});

test('of two offers at one price the smaller ranks first, and one with no price last', async () => {
  const ledger = await freshLedger();
  await (await feedOf(ledger, 'offers')).record(hour(0), [
    offer({ cloud_id: 'unpriced', price_per_hour: null }),
    offer({ cloud_id: 'node', gpu_count: 8, price_per_hour: 16 }),
    offer({ cloud_id: 'single' }),
    offer({ cloud_id: 'sold-out', price_per_hour: 1, stock: 'unavailable' }),
  ]);
  expect(await ledger.column('select cloud_id from cheapest_offers($1) order by rank', hour(0))).toEqual([
    'single',
    'node',
    'unpriced',
  ]);
});

test('each filter narrows every function that takes it, although a column may have its name', async () => {
  const ledger = await freshLedger();
  const [fresh, stale] = [
    await feedOf(ledger, 'offers', { credit: 'By someone' }),
    await feedOf(ledger, 'offers', { source: 'stale', staleAfterMs: 1 }),
  ];
  await fresh.record(Date.now() - 2000, []);
  await fresh.record(Date.now() - 1000, [offer(), offer({ country: null })]);
  await stale.record(Date.now() - 1000, [offer()]);
  const values = {
    at: 'now()',
    since: "now() - interval '1 hour'",
    until: 'now()',
    step: "'1 hour'",
    gpus_needed: 1,
    duration: "'1 hour'",
  };
  const functions = await ledger.rows(`
    select proname as name, proargnames[:pronargs - pronargdefaults] as required from pg_proc
    where pronamespace = 'gpuledger'::regnamespace and proretset and 'multi_node' = any (proargnames[:pronargs])`);
  expect(functions.length).toBeGreaterThan(10);
  for (const { name, required } of functions) {
    const call = (more) => ledger.count(`${name}(${required.map((each) => values[each]).join()}${more})`);
    expect(await call(''), name).toBeGreaterThan(0);
    for (const filter of filtersOf('offers')) {
      const other = { names: "'{other}'", flag: true, count: filter.name === 'min_gpu_count' ? 2 : 0 }[filter.type];
      expect(await call(`, ${filter.name} => ${other}`), `${name} ${filter.name}`).toBe(0);
    }
  }
});
