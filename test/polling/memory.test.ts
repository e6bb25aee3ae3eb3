/** A worker's memory only saves work. Each test polls with it, and most hold the result against polls without it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { renameAll } from '../../src/ledger/names.ts';
import { Catalogue } from '../../src/model/catalogue/catalogue.ts';
import { isSameOffer } from '../../src/model/offer.ts';
import { PollMemory, REMEMBERED_FOR_MS } from '../../src/polling/memory.ts';
import { offer, primeItem, primeItems } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { madeUpSource, poller, serveHttp, simulate, sourceAt, sourcePoller } from '../support/provider.ts';
import { setClock } from '../support/testcases.ts';

/** Two ledgers are polled at different times, so each time is replaced by the number of polls before it. */
const pollsBy = (time) => `(select count(*) from gpuledger_private.polls where started_at <= ${time})::int`;
const historyOf = (ledger) =>
  ledger.rows(`
    select identity, gpu, provider, terms_key::text, price_per_hour, stock, closed_as, was_listed, price_changed,
      ${pollsBy('valid_from')} as began, ${pollsBy('closed_at')} as closed, valid_to is null as goes_on
    from gpuledger_private.offer_spans join gpuledger_private.offers using (key)
    order by identity, valid_from`);

const priced = (id, onDemand) => primeItem(id, { prices: { onDemand, currency: 'USD' } });

test('the ledger and the requests are the same with and without it', async () => {
  const provider = await simulate({ singleNode: primeItems(150) });
  const items = provider.singleNode;
  const sides = [];
  for (const memory of [new PollMemory(), undefined]) {
    const ledger = await freshLedger();
    const settings = sourceAt(provider, 'prime');
    const otherWorker = poller(ledger, settings, 'test', memory && new PollMemory());
    sides.push({ ledger, otherWorker, poll: poller(ledger, settings, 'test', memory) });
  }
  const onBoth = (work) => Promise.all(sides.map(work));
  const changeFeed = (assignment) =>
    onBoth(({ ledger }) => ledger.rows(`update gpuledger_private.feeds set ${assignment}`));
  const aliases = new Catalogue({ providers: { acme: 'Acme Cloud' } });
  const steps = {
    'a first poll': () => {},
    'a price on the last page': () => items.splice(140, 1, priced('c140', 5)),
    'only details': () => items.splice(3, 1, primeItem('c3', { images: [] })),
    'a sell-out': () => items.splice(5, 1),
    'its return': () => items.splice(5, 0, primeItem('c5')),
    'an item that cannot be read': () => items.splice(7, 1, primeItem('c7', { gpuType: null })),
    'its mending': () => items.splice(7, 1, primeItem('c7')),
    'a failing second page': () => {
      provider.intercept = (url) => (url.searchParams.get('page') === '2' ? { status: 404, body: {} } : undefined);
    },
    'a change that only another worker saw': async () => {
      provider.intercept = () => undefined;
      const [usual] = items.splice(9, 1, priced('c9', 9));
      await onBoth(({ otherWorker }) => otherWorker());
      items.splice(9, 1, usual);
    },
    'a gap': () => changeFeed(`fresh_until = last_snapshot_at + interval '1 millisecond'`),
    'new aliases and a new offer': async () => {
      await onBoth(({ ledger }) => ledger.db.transaction((transaction) => renameAll(transaction, aliases)));
      items.push(primeItem('new'));
    },
  };

  for (const [name, step] of Object.entries(steps)) {
    await step();
    // The second poll finds everything as the first has left it.
    for (const _ of ['first', 'second']) {
      const [remembering, plain] = await onBoth(async ({ poll }) => {
        const { outcome, error, requests, items, rejected, changes } = await poll();
        return { outcome, error, requests, items, rejected, changes };
      });
      expect(remembering, name).toEqual(plain);
    }
  }
  const [remembered, plain] = await onBoth(({ ledger }) => historyOf(ledger));
  expect(remembered).toEqual(plain);
  expect(plain.length).toBeGreaterThan(300);
});

/** The made-up API has one price for each path, and `readings` counts how often the collector has run. */
async function setUp(read, feed = {}, memory = new PollMemory()) {
  const api = { price: 2, headers: {}, readings: 0, paths: [], underWay: 0, mostUnderWay: 0 };
  const base_url = await serveHttp(async ({ url }) => {
    api.paths.push(url);
    api.mostUnderWay = Math.max(api.mostUnderWay, ++api.underWay);
    await sleep(url.startsWith('/slow') ? 100 : 0);
    api.underWay--;
    return { headers: api.headers, body: { price: api.price } };
  });
  async function* readOffers(context) {
    api.readings++;
    yield offer({ price_per_hour: await read(context) });
  }
  const feeds = () => [{ kind: 'offers', name: 'prices', maySlip: false, read: readOffers, ...feed }];
  const poll = sourcePoller(await freshLedger(), madeUpSource({ feeds }, { base_url }), memory);
  const changesIn = async (count) => (count === 0 ? [] : [(await poll()).changes, ...(await changesIn(count - 1))]);
  return { api, changesIn };
}

const priceAt = async (http, path = '/', options = {}) => (await http.getJson(path, options)).price;

test('the same answers are asked for but not translated again, until the memory is too old', async () => {
  const { api, changesIn } = await setUp(({ http }) => priceAt(http));
  expect(await changesIn(3)).toEqual([1, 0, 0]);
  expect(api).toMatchObject({ readings: 1, paths: ['/', '/', '/'] });
  setClock(Date.now() + REMEMBERED_FOR_MS);
  await changesIn(1);
  expect(api.readings).toBe(2);
});

test('a request that follows from a changed answer is not sent as it was', async () => {
  const { api, changesIn } = await setUp(async ({ http }) => priceAt(http, `/after-${await priceAt(http)}`));
  await changesIn(1);
  api.price = 3;
  expect(await changesIn(1)).toEqual([1]);
  expect(api.paths).toEqual(['/', '/after-2', '/', '/after-3']);
});

test('requests that went together go together again', async () => {
  const readBoth = async ({ http }) =>
    Math.max(...(await Promise.all([priceAt(http, '/slow-a'), priceAt(http, '/slow-b')])));
  const { api, changesIn } = await setUp(readBoth);
  await changesIn(1);
  api.mostUnderWay = 0;
  await changesIn(1);
  expect(api).toMatchObject({ readings: 1, mostUnderWay: 2 });
});

test('a header counts only if the collector looks at it', async () => {
  const { api, changesIn } = await setUp(async ({ http }) =>
    Number((await http.request('/')).headers.get('x-price') ?? 1),
  );
  await changesIn(1);
  api.headers = { 'x-other': '5' };
  expect([await changesIn(1), api.readings]).toEqual([[0], 1]);
  api.headers = { 'x-price': '5' };
  expect(await changesIn(1)).toEqual([1]);
});

test('a collector that asks what was last known runs again when that has changed', async () => {
  const { api, changesIn } = await setUp(async ({ http, lastKnown }) => {
    const [known] = await lastKnown();
    return Math.min((known?.price_per_hour ?? 0) + 1, await priceAt(http));
  });
  expect(await changesIn(5)).toEqual([1, 1, 0, 0, 0]);
  expect(api.readings).toBe(3);
});

test.each([
  ['has other inputs', { hasOtherInputs: true }, {}, undefined],
  ['discards its answers', {}, { isDiscardedAfterUse: true }, undefined],
  ['does not fit into the memory', {}, {}, new PollMemory(0)],
])('a feed that %s is translated at every poll', async (_, feed, options, memory) => {
  const { api, changesIn } = await setUp(({ http }) => priceAt(http, '/', options), feed, memory);
  expect([await changesIn(2), api.readings]).toEqual([[1, 0], 2]);
});

test.each([
  ['price', [1, 0]],
  ['price + $millis() % 1000000', [1, 1]],
])('a mapping with the price "%s" gives the changes %j', async (price_per_hour, changes) => {
  const base_url = await serveHttp(() => ({ body: [{ gpu: 'H100', price: 2 }] }));
  const settings = { type: 'custom', base_url, path: '/', map: { price_per_hour, in_stock: 'true' } };
  const poll = poller(await freshLedger(), settings, 'test', new PollMemory());
  expect([await poll(), await poll()]).toMatchObject(changes.map((count) => ({ error: null, changes: count })));
});

test('offers that differ in any one field are not the same', () => {
  const usual = offer();
  const others = [
    ...Object.keys(usual).map((name) => ({ ...usual, [name]: { name: 'other' } })),
    ...Object.keys(usual.terms).map((name) => ({ ...usual, terms: { ...usual.terms, [name]: 'other' } })),
  ];
  expect(isSameOffer(usual, offer())).toBe(true);
  expect(others.filter((other) => isSameOffer(usual, other))).toEqual([]);
});
