import { expect, test } from 'vitest';
import { chance } from '../../../src/demo/chance.ts';
import { primeItem, primeItems } from '../../support/items.ts';
import { freshLedger } from '../../support/ledger.ts';
import { poller, simulate, sourceAt } from '../../support/provider.ts';

async function setUp(offers, settings) {
  const [ledger, provider] = [await freshLedger(), await simulate({ singleNode: offers, multiNode: offers })];
  return { ledger, provider, poll: poller(ledger, sourceAt(provider, 'prime', settings)) };
}

const charged = (defaultCount, pricePerUnit) => ({ defaultCount, pricePerUnit, defaultIncludedInPrice: false });

const CASES = {
  plain: [
    {},
    {
      gpu: 'H100 80GB SXM',
      price_per_hour: 4,
      price_per_gpu_hour: 2,
      market: 'on_demand',
      in_stock: true,
      extras_per_hour: 0.01,
    },
  ],
  noise: [{ prices: { onDemand: 1.6567999999999998, currency: 'EUR' } }, { price_per_hour: 1.6568, currency: 'EUR' }],
  spot: [{ isSpot: true }, { market: 'spot', price_per_hour: 4 }],
  community: [
    { security: 'community_cloud', prices: { communityPrice: 3, currency: 'USD' } },
    { market: 'community', price_per_hour: 3 },
  ],
  cpu: [
    { gpuType: 'CPU_NODE', gpuCount: 1, gpuMemory: 0 },
    { gpu: null, form_factor: null, gpu_count: 0, price_per_gpu_hour: null },
  ],
  totalMemory: [{ gpuType: 'GB200', gpuCount: 4, gpuMemory: 744, socket: 'SXM6' }, { gpu: 'GB200 186GB SXM' }],
  free: [{ prices: { onDemand: 0, currency: 'USD' } }, { price_per_hour: null, price_per_gpu_hour: null }],
  noStatus: [
    { stockStatus: undefined, region: undefined },
    { stock: 'available', in_stock: true, region: null },
  ],
  soldOut: [{ stockStatus: 'Unavailable' }, { stock: 'unavailable', in_stock: false }],
  newWords: [
    { stockStatus: 'Plenty', gpuType: 'R100_288GB', provider: 'new' },
    { stock: 'plenty', gpu: 'R100 288GB SXM', provider: 'new' },
  ],
  extras: [
    { vcpu: charged(10, 0.01), memory: { ...charged(64, 1), defaultIncludedInPrice: true } },
    { extras_per_hour: 0.11, vcpus: 10, memory_gb: 64 },
  ],
  unpricedExtras: [{ vcpu: charged(10, null) }, { extras_per_hour: null }],
  terms: [
    { interconnect: 3200, interconnectType: 'Infiniband', prepaidTime: 24 },
    { interconnect_gbps: 3200, interconnect_type: 'Infiniband', prepaid_hours: 24 },
  ],
  badOptionals: [
    { interconnect: 'fast', country: {}, disk: 7 },
    { interconnect_gbps: null, country: null, disk_gb: null },
  ],
  newField: [
    { carbon: { grams: 3 } },
    { details: { carbon: { grams: 3 }, socket: 'SXM5', images: ['ubuntu_22_cuda_12'] } },
  ],
};

test('each kind of item becomes the right row', async () => {
  const { ledger, poll } = await setUp(Object.entries(CASES).map(([name, [sent]]) => primeItem(name, sent)));
  await poll();
  const rows = Object.fromEntries((await ledger.rows('select * from offers_now')).map((row) => [row.cloud_id, row]));
  expect(rows).toMatchObject(Object.fromEntries(Object.entries(CASES).map(([name, [, expected]]) => [name, expected])));
});

test.each([
  ['gpus', false],
  ['multi-node', true],
  ['multi-node-legacy', true],
])('the feed %s is read to its last page', async (feed, multi_node) => {
  const { ledger, poll } = await setUp(primeItems(601), { feeds: [feed] });
  expect(await poll()).toMatchObject({ outcome: 'ok', items: 601 });
  expect(await ledger.count('offers_now where multi_node = $1', multi_node)).toBe(601);
});

test('every filter is sent, and a list as repeated keys', async () => {
  const filters = {
    regions: ['canada', 'united_states'],
    gpu_count: 8,
    gpu_type: 'H100_80GB',
    socket: 'SXM5',
    security: 'secure_cloud',
    data_center_id: 'a&b',
    cloud_id: 'c',
    disks: ['d1'],
  };
  const { provider, poll } = await setUp(primeItems(1), { filters });
  await poll();
  expect(provider.requests[0].url.search).toBe(
    '?regions=canada&regions=united_states&gpu_count=8&gpu_type=H100_80GB&socket=SXM5&security=secure_cloud&data_center_id=a%26b&cloud_id=c&disks=d1&page=1&page_size=100',
  );
});

test('a legacy server that ignores paging is recorded once', async () => {
  const { provider, poll } = await setUp([], { feeds: ['multi-node-legacy'] });
  provider.intercept = () => ({ body: { H100_80GB: [...primeItems(3), {}] } });
  expect(await poll()).toMatchObject({ items: 3, rejected: 1, requests: 2 });
});

test.each([
  ['stops short', (url) => (url.searchParams.get('page') === '2' ? { body: { items: [], totalCount: 0 } } : undefined)],
  ['repeats its first page', () => ({ body: { items: primeItems(100), totalCount: 200 } })],
])('a list that %s is incomplete', async (_, intercept) => {
  const { ledger, provider, poll } = await setUp(primeItems(200));
  provider.intercept = intercept;
  expect(await poll()).toMatchObject({ outcome: 'failed', error_kind: 'incomplete' });
  expect(await ledger.count('offer_history')).toBe(0);
});

test('a legacy answer that is an error in disguise is no empty list', async () => {
  const { provider, poll } = await setUp([], { feeds: ['multi-node-legacy'] });
  provider.intercept = () => ({ body: { detail: 'Try again' } });
  expect(await poll()).toMatchObject({ outcome: 'failed', error_kind: 'bad_response' });
});

test('a false empty list delists nothing, and a lasting one does', async () => {
  const { ledger, provider, poll } = await setUp(primeItems(10), { interval: '1s', stale_after: '8s' });
  await poll();
  let emptyAnswers = 4;
  provider.intercept = () => (emptyAnswers-- > 0 ? { body: { items: [], totalCount: 0 } } : undefined);
  expect(await poll()).toMatchObject({ items: 10, changes: 0 });
  emptyAnswers = Number.POSITIVE_INFINITY;
  expect(await poll()).toMatchObject({ outcome: 'ok', items: 0, changes: 10 });
  expect(await ledger.count("offer_events where event = 'delisted'")).toBe(10);
});

test('an offer that slips between pages is not delisted', async () => {
  const { ledger, provider, poll } = await setUp(primeItems(250));
  await poll();
  provider.intercept = (url) => {
    if (url.searchParams.get('page') === '2' && provider.singleNode.length === 250) provider.singleNode.shift();
  };
  await poll();
  await poll();
  expect(await ledger.rows('select cloud_id, event from offer_events')).toEqual([
    { cloud_id: 'c0', event: 'delisted' },
  ]);
});

test('a rejected item makes the poll partial and delists nothing that shares its id, but most of them fail it', async () => {
  const { ledger, provider, poll } = await setUp(primeItems(3));
  await poll();
  provider.singleNode[0].gpuCount = 'two';
  expect(await poll()).toMatchObject({
    outcome: 'partial',
    rejected: 1,
    error: 'The offer "c0" has no usable gpuCount.',
  });
  provider.singleNode[1] = null;
  expect(await poll()).toMatchObject({ outcome: 'failed', error_kind: 'rejected' });
  expect(await ledger.count('offers_now')).toBe(3);
});

test('new filters retire the feed and start it afresh, so that nothing looks sold out', async () => {
  const { ledger, provider, poll } = await setUp([
    primeItem('us'),
    primeItem('ca', { region: 'canada', gpuType: 'A40_48GB' }),
  ]);
  await poll();
  await poller(ledger, sourceAt(provider, 'prime', { filters: { regions: ['canada'] } }))();
  expect(await ledger.column('select cloud_id from offers_now')).toEqual(['ca']);
  expect(await ledger.column("select in_stock from stock_at(now(), gpus => '{h100}')")).toEqual([null]);
  await poll();
  expect([
    await ledger.count('offers_now'),
    await ledger.count('offer_events'),
    await ledger.count('feed_gaps'),
  ]).toEqual([2, 0, 0]);
  expect(await ledger.column('select is_fresh from feed_status')).toEqual([true]);
});

test('a list that is shuffled anew for every page delists nothing', async () => {
  const { ledger, provider, poll } = await setUp(primeItems(600), { interval: '1s', stale_after: '20s' });
  await poll();
  provider.intercept = () => {
    const rank = ({ cloudId }) => chance(Number(cloudId.slice(1)), provider.requests.length);
    provider.singleNode.sort((a, b) => rank(a) - rank(b));
  };
  expect(await poll()).toMatchObject({ outcome: 'ok', changes: 0 });
  expect(await ledger.count('offers_now')).toBe(600);
});

test('if the confirming read fails, what was read is kept and nothing is delisted', async () => {
  const { ledger, provider, poll } = await setUp(primeItems(10));
  await poll();
  const answers = [{ body: { items: [...primeItems(9), primeItem('new')], totalCount: 10 } }];
  provider.intercept = () => answers.pop() ?? { status: 403, body: {} };
  expect(await poll()).toMatchObject({ outcome: 'partial', error_kind: 'auth' });
  expect(await ledger.count('offers_now')).toBe(11);
});

test('a bad optional value does not make an offer another', async () => {
  const { provider, ledger, poll } = await setUp([primeItem('a', { gpuType: 'GB200' })]);
  await poll();
  provider.singleNode[0].gpuMemory = null;
  await poll();
  expect([await ledger.column('select gpu from offers_now'), await ledger.count('offer_events')]).toEqual([
    ['GB200 80GB SXM'],
    0,
  ]);
});
