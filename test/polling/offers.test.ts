import { expect, test } from 'vitest';
import { chance } from '../../src/demo/chance.ts';
import { primeItem, primeItems } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { poller, simulate, sourceAt } from '../support/provider.ts';

async function setUp(offers, settings) {
  const [ledger, provider] = [await freshLedger(), await simulate({ singleNode: offers, multiNode: offers })];
  return { ledger, provider, poll: poller(ledger, sourceAt(provider, 'prime', settings)) };
}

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

test.each([
  ['stops short', (url) => (url.searchParams.get('page') === '2' ? { body: { items: [], totalCount: 0 } } : undefined)],
  ['repeats its first page', () => ({ body: { items: primeItems(100), totalCount: 200 } })],
])('a list that %s is incomplete', async (_, intercept) => {
  const { ledger, provider, poll } = await setUp(primeItems(200));
  provider.intercept = intercept;
  expect(await poll()).toMatchObject({ outcome: 'failed', error_kind: 'incomplete' });
  expect(await ledger.count('offer_history')).toBe(0);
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

test('a label follows what is stated later, and a value that goes missing neither unmakes it nor makes another offer', async () => {
  const { provider, ledger, poll } = await setUp([primeItem('a', { gpuType: 'A100', gpuMemory: null })]);
  const labels = [];
  for (const gpuMemory of [null, 160, null]) {
    provider.singleNode[0].gpuMemory = gpuMemory;
    await poll();
    labels.push(...(await ledger.column('select gpu from offer_history')));
  }
  expect([labels, await ledger.count('offer_events')]).toEqual([['A100 SXM', 'A100 80GB SXM', 'A100 80GB SXM'], 0]);
});

test('the sell-out of one region is a delisting, and no change of price in another', async () => {
  const cheap = primeItem('a', { region: 'canada', prices: { onDemand: 1, currency: 'USD' } });
  const { provider, ledger, poll } = await setUp([primeItem('a'), cheap, primeItem('b')]);
  await poll();
  provider.singleNode = [primeItem('a', { socket: 'sxm' }), primeItem('b')];
  await poll();
  expect(await ledger.rows('select region, event from offer_events')).toEqual([
    { region: 'canada', event: 'delisted' },
  ]);
});

test('a GPU that the catalogue lacks keeps its name, can be filtered by it, and is reported once', async () => {
  const { ledger, poll } = await setUp([primeItem('a', { gpuType: 'H1000_80GB' })]);
  await poll();
  await poll();
  expect(await ledger.column("select gpu from offers_at(now(), gpus => '{h1000}')")).toEqual(['H1000 80GB SXM']);
  expect(poll.lines.filter(({ msg }) => /"H1000_80GB" is not in the catalogue.*: H100/.test(msg))).toHaveLength(1);
});

test.each([
  ['is refused', { status: 403, body: {} }],
  ['must wait past the deadline', { status: 429, headers: { 'retry-after': '0.3' }, body: {} }],
])('if every second reading %s, the next poll delists what two polls in a row lack', async (_, refusal) => {
  const { ledger, provider, poll } = await setUp(primeItems(20), { interval: '1s', stale_after: '2s' });
  const pollWithout = async (...ids) => {
    const items = primeItems(20).filter(({ cloudId }) => !ids.includes(cloudId));
    const answers = [{ body: { items, totalCount: items.length } }];
    provider.intercept = () => answers.pop() ?? refusal;
    await poll();
    return ledger.column("select cloud_id from offer_events where event = 'delisted'");
  };
  await pollWithout();
  expect(await pollWithout('c0', 'c1')).toEqual([]);
  expect(await pollWithout('c1', 'c2')).toEqual(['c1']);
});

test.each([
  ['multi-node-legacy', { detail: 'upstream unavailable', errors: [] }],
  ['multi-node-legacy', { errors: [] }],
  ['gpus', { items: [], totalCount: 0, errors: [{ message: 'upstream unavailable' }] }],
])('%s: the answer %j is no empty list', async (feed, body) => {
  const { provider, poll } = await setUp([], { feeds: [feed] });
  provider.intercept = () => ({ body });
  expect(await poll()).toMatchObject({ outcome: 'failed', error_kind: 'bad_response' });
});

test('each way of saying "sold out" is not in stock', async () => {
  const words = ['Unavailable', 'Out of stock', 'SOLD_OUT', 'no-capacity', 'Low'];
  const { ledger, poll } = await setUp(words.map((stockStatus) => primeItem(stockStatus, { stockStatus })));
  await poll();
  expect(await ledger.column('select cloud_id from offers_now where in_stock')).toEqual(['Low']);
});

test('a source with an interval of 17 days can be polled', async () => {
  const { poll } = await setUp(primeItems(1), { interval: '17d' });
  expect(await poll()).toMatchObject({ outcome: 'ok' });
});
