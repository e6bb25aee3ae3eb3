/** A worker's memory only saves work. Each test polls with it, and most hold the result against polls without it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { renameAll } from '../../src/ledger/names.ts';
import { prune } from '../../src/ledger/prune.ts';
import { Catalogue } from '../../src/model/catalogue/catalogue.ts';
import { HOUR_MS } from '../../src/model/duration.ts';
import { isSameOffer } from '../../src/model/offer.ts';
import { PollMemory, REMEMBERED_FOR_MS } from '../../src/polling/memory.ts';
import { importText } from '../support/import.ts';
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

/**
 * Makes one ledger that is polled with a memory and one that is polled without. Each step is taken on both, and then
 * both are polled twice, so that the second poll finds everything as the first has left it. Returns the history.
 */
async function expectSameAfter(makeSide, steps) {
  const sides = await Promise.all(
    [new PollMemory(), undefined].map(async (memory) => makeSide(await freshLedger(), memory)),
  );
  for (const [name, step] of Object.entries(steps)) {
    const [remembering, plain] = await Promise.all(
      sides.map(async (side) => {
        await step(side);
        const rows = [await side.poll(), await side.poll()];
        return rows.map((row) => row && { ...row, started_at: null, finished_at: null });
      }),
    );
    expect(remembering, name).toEqual(plain);
  }
  const [remembered, plain] = await Promise.all(sides.map(({ ledger }) => historyOf(ledger)));
  expect(remembered).toEqual(plain);
  return plain;
}

const primeSide = (count) => async (ledger, memory) => {
  const provider = await simulate({ singleNode: primeItems(count) });
  const pollerWith = (more) => poller(ledger, sourceAt(provider, 'prime', more), 'test', memory);
  const otherWorker = poller(ledger, sourceAt(provider, 'prime'), 'test', memory && new PollMemory());
  return { ledger, provider, items: provider.singleNode, pollerWith, otherWorker, poll: pollerWith() };
};

test('the ledger and the requests are the same with and without it, however the list changes', async () => {
  const history = await expectSameAfter(primeSide(110), {
    'a first poll': () => {},
    'a price on the last page': ({ items }) => items.splice(105, 1, priced('c105', 5)),
    'only details': ({ items }) => items.splice(3, 1, primeItem('c3', { images: [] })),
    'a sell-out': ({ items }) => items.splice(5, 1),
    'its return': ({ items }) => items.splice(5, 0, primeItem('c5')),
    'an item that cannot be read': ({ items }) => items.splice(7, 1, primeItem('c7', { gpuType: null })),
    'its mending, and a cheaper twin': ({ items }) => items.splice(7, 1, primeItem('c7'), priced('c8', 1)),
    'another order, without the twin': ({ items }) => items.reverse().splice(-9, 1),
    'a failing second page'({ provider }) {
      provider.intercept = (url) => (url.searchParams.get('page') === '2' ? { status: 404, body: {} } : undefined);
    },
    'its end'({ provider }) {
      provider.intercept = () => undefined;
    },
  });
  expect(history.filter(({ price_changed }) => price_changed)).toHaveLength(3);
});

test('the ledger is the same with and without it, whatever else happens to the ledger', async () => {
  const aliases = new Catalogue({ providers: { acme: 'Acme Cloud' } });
  const history = await expectSameAfter(primeSide(6), {
    'a first poll': () => {},
    async 'a change that only another worker saw'({ items, otherWorker }) {
      items[0] = priced('c0', 9);
      await otherWorker();
      items[0] = primeItem('c0');
    },
    'another worker that saves in the middle of a poll'({ items, provider, otherWorker }) {
      provider.intercept = async () => {
        provider.intercept = () => undefined;
        await sleep(2);
        items[1] = priced('c1', 9);
        await otherWorker();
        items[1] = primeItem('c1');
      };
    },
    async 'a commit that fails'({ ledger, items, poll }) {
      items[2] = priced('c2', 7);
      await ledger.rows('alter table gpuledger_private.offer_spans add constraint no check (price_per_hour <> 7)');
      expect(await poll()).toMatchObject({ outcome: 'failed' });
      await ledger.rows('alter table gpuledger_private.offer_spans drop constraint no');
    },
    'a gap': ({ ledger }) =>
      ledger.rows(`update gpuledger_private.feeds set fresh_until = last_snapshot_at + interval '1 millisecond'`),
    async 'new aliases and a new offer'({ ledger, items }) {
      await ledger.db.transaction((transaction) => renameAll(transaction, aliases));
      items.push(primeItem('new'));
    },
    'a save that is overtaken by a change of names'({ ledger, items, provider }) {
      items[3] = priced('c3', 8);
      provider.intercept = async () => {
        provider.intercept = () => undefined;
        await ledger.db.transaction((transaction) => renameAll(transaction, aliases));
      };
    },
    'other filters for a while': ({ pollerWith }) => pollerWith({ filters: { regions: ['united_states'] } })(),
  });
  expect(history.filter(({ price_changed }) => price_changed)).toHaveLength(6);
});

test('the ledger is the same with and without it, when a past is joined to the feed or history is pruned', async () => {
  const pastAt = new Date(Date.now() - 1000).toJSON();
  async function makeSide(ledger, memory) {
    const items = ['H100', 'A100', 'L4'].map((gpu) => ({ gpu, price_per_hour: 2, currency: 'USD', in_stock: true }));
    const base_url = await serveHttp(() => ({ body: items }));
    const settings = { type: 'custom', base_url, path: '/', requests_per_second: 5000, set: { provider: 'acme' } };
    return { ledger, items, poll: poller(ledger, settings, 'test', memory) };
  }
  const history = await expectSameAfter(makeSide, {
    'a first poll': () => {},
    async 'a past that becomes the start of an open span'({ ledger, items }) {
      const file = `time,provider,gpu,price_per_hour,currency,in_stock\n${pastAt},acme,H100,2,USD,true`;
      await importText(ledger, 'offers', file, { source: 'test', staleAfterMs: HOUR_MS });
      items[0].price_per_hour = 3;
    },
    'a sell-out': ({ items }) => items.pop(),
    async 'its return, once it is pruned'({ ledger, items }) {
      expect((await historyOf(ledger)).filter(({ gpu }) => gpu.startsWith('H100'))).toMatchObject([
        { began: 1, closed: 4 },
        { began: 4, goes_on: true },
      ]);
      await prune(ledger.db, new Date());
      items.push({ ...items[0], gpu: 'L4' });
    },
  });
  expect(history).toHaveLength(3);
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
  ['does not fit into the memory', {}, {}, new PollMemory({ offers: 0 })],
  ['has answers that do not fit', {}, {}, new PollMemory({ answerBytes: 5 })],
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
