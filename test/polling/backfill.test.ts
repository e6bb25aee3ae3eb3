import { expect, test } from 'vitest';
import { UsualPrices } from '../../src/alerts/usual-prices.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { feedIdentityOf, startFeed } from '../../src/ledger/feeds.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { backfill } from '../../src/polling/backfill.ts';
import { pollOnce } from '../../src/polling/once.ts';
import { feedStatus } from '../../src/queries/feeds.ts';
import { findProblems } from '../../src/queries/problems.ts';
import { cluster, replica } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { dailyLists, row, servePriceLists } from '../support/price-lists.ts';
import { captureLog, madeUpSource, serveHttp, sourcePoller } from '../support/provider.ts';

const { signal } = new AbortController();
const sourcesOf = (sources) => buildSettings({ sources }, 'the test', {}).sources;

/** The site has six daily lists. The one that is n days old has the price 2 + n. */
async function setUp(lists = dailyLists(6)) {
  const ledger = await freshLedger();
  const site = await servePriceLists(lists);
  const { log, lines } = captureLog();
  const settings = (more) => ({ ...site.source, backfill: '7d', ...more });
  const cron = (sources) =>
    pollOnce({ db: ledger.db, log, signal }, { sources, chosen: sources, origin: 'test', concurrency: 1 });

  /** Polls once, and returns the function that makes one of a worker's attempts. */
  async function worker() {
    const [source] = sourcesOf({ tracker: settings() });
    const { feed_id: feedId } = await sourcePoller(ledger, source)();
    return (stop = signal) =>
      backfill({ source, feed: source.feeds[0], feedId }, { db: ledger.db, aside: ledger.db, log, signal: stop });
  }
  return {
    ledger,
    site,
    worker,
    poll: (more, others) => cron(sourcesOf({ ...others, tracker: settings(more) })),
    messages: () => lines.map(({ msg }) => msg),
    prices: () => ledger.column('select price_per_hour from offer_history order by valid_from'),
    letLeaseEnd: () => ledger.rows('update gpuledger_private.backfills set leased_until = now()'),
  };
}

test('a first poll brings the past, as one history with no gap, and the past is never read again', async () => {
  const { ledger, site, poll, prices, messages } = await setUp();
  expect(await poll()).toMatchObject({ hasNewPast: true });
  expect(await prices()).toEqual([7, 6, 5, 4, 3, 2]);
  expect(await ledger.count('(select distinct offer_id from offer_history) offer')).toBe(1);
  expect(await ledger.rows('select * from feed_gaps')).toEqual([]);
  expect(await ledger.rows('select source, snapshots from feeds')).toEqual([{ source: 'tracker', snapshots: 6 }]);
  expect(messages()).toContainEqual(expect.stringContaining('its past has been read, with 5 snapshots'));

  site.days = [];
  expect(await poll()).toMatchObject({ hasNewPast: false });
  expect(site.days).toEqual([]);
});

test('a past in which the source has nothing is not asked for again either', async () => {
  const { site, poll } = await setUp(dailyLists(1));
  await poll();
  site.days = [];
  await poll();
  expect(site.days).toEqual([]);
});

test('a feed whose polls reach back far enough reads nothing, and leaves nothing behind', async () => {
  const { ledger, site, poll } = await setUp();
  await poll({ backfill: '10m' });
  expect([site.days, await ledger.count('feeds')]).toEqual([[], 1]);
  expect(await ledger.column('select share_read from backfill_status')).toEqual([1]);
});

test('0s reads no past, and each raise of backfill reads only the rest', async () => {
  const { ledger, site, poll, prices } = await setUp();
  await poll({ backfill: '0s' });
  expect([site.days, await prices()]).toEqual([[], [2]]);
  await poll({ backfill: '60h' });
  expect(await prices()).toEqual([4, 3, 2]);

  site.days = [];
  await poll();
  expect(await prices()).toEqual([7, 6, 5, 4, 3, 2]);
  expect(site.days).not.toContain(site.lists.at(-2).date);
  expect(await ledger.rows('select * from feed_gaps')).toEqual([]);
});

test('after an error the polls stay ok, status says why, and a later attempt goes on from there', async () => {
  const { ledger, site, worker, prices, letLeaseEnd } = await setUp();
  const broken = site.lists[2].date;
  site.intercept = (day) => (day === broken ? { status: 403, body: {} } : undefined);
  const attempt = await worker();
  expect(await attempt()).toBe('unfinished');
  expect(await findProblems(ledger.db, await feedStatus(ledger.db))).toEqual([
    { isFailure: false, text: expect.stringMatching(/\d+% of its past has been read.*tried again.*answered 403/) },
  ]);

  Object.assign(site, { days: [], intercept: () => undefined });
  expect([await attempt(), site.days]).toEqual(['unfinished', []]);
  await letLeaseEnd();
  expect(await attempt()).toBe('joined');
  expect(site.days[0]).toBe(broken);
  expect(await prices()).toEqual([7, 6, 5, 4, 3, 2]);
  expect(await findProblems(ledger.db, await feedStatus(ledger.db))).toEqual([]);
});

test('a day that never makes sense is left out at the third attempt, and the rest is read', async () => {
  const { site, poll, prices, messages } = await setUp();
  site.intercept = (day) => (day === site.lists[2].date ? { body: '{"offers": [' } : undefined);
  for (const hasNewPast of [false, false, true]) expect(await poll()).toMatchObject({ hasNewPast });
  expect(await prices()).toEqual([7, 6, 4, 3, 2]);
  expect(messages()).toContainEqual(expect.stringMatching(/is left out.*cut-off JSON/));
});

test("no day is left out while today's list makes no sense either", async () => {
  const { site, worker, prices, letLeaseEnd } = await setUp();
  const attempt = await worker();
  site.intercept = () => ({ body: '<html>Please log in</html>' });
  for (let count = 0; count < 4; count++) {
    expect(await attempt()).toBe('unfinished');
    await letLeaseEnd();
  }
  site.intercept = () => undefined;
  await attempt();
  expect(await prices()).toEqual([7, 6, 5, 4, 3, 2]);
});

test('a stop is no failure', async () => {
  const { ledger, site, worker } = await setUp();
  const stop = new AbortController();
  site.intercept = (day) => (day === site.lists[2].date ? stop.abort() : undefined);
  expect(await (await worker())(stop.signal)).toBe('unfinished');
  expect(await ledger.rows('select last_error, finished_at from backfill_status')).toEqual([
    { last_error: null, finished_at: null },
  ]);
});

test('of two workers, one reads the past', async () => {
  const { site, worker, prices } = await setUp();
  const attempt = await worker();
  expect((await Promise.all([attempt(), attempt()])).sort()).toEqual(['joined', 'unfinished']);
  expect(site.days).toEqual([...new Set(site.days)]);
  expect(await prices()).toEqual([7, 6, 5, 4, 3, 2]);
});

test('a worker that was held up while another read the whole past changes nothing', async () => {
  const { ledger, site, worker, poll, prices } = await setUp();
  site.intercept = async (day) => {
    if (day !== site.lists[2].date) return;
    site.intercept = () => undefined;
    await poll();
  };
  expect(await (await worker())()).toBe('unfinished');
  expect(await prices()).toEqual([7, 6, 5, 4, 3, 2]);
  expect(await ledger.rows('select snapshots from feeds')).toEqual([{ snapshots: 6 }]);
  expect(await ledger.rows('select share_read, last_error from backfill_status')).toEqual([
    { share_read: 1, last_error: null },
  ]);
});

test('a provider that was carried forward in the past is not delisted', async () => {
  const lists = dailyLists(6, (age) => (age === 3 ? [row()] : [row(), row({ provider: 'crusoe' })]));
  lists[2].providers = { crusoe: { stale: true } };
  const { ledger, poll } = await setUp(lists);
  await poll();
  expect(await ledger.rows('select * from offer_events')).toEqual([]);
});

test('a usual price that was worked out before the past is renewed after it', async () => {
  const { ledger, worker } = await setUp(dailyLists(6, (age) => [row({ usd_hr: age === 0 ? 2 : 4 })]));
  const attempt = await worker();
  const usualPrices = new UsualPrices(ledger.db);
  const usual = () => usualPrices.atHand({ markets: ['list'] }, 'USD', new Date());
  expect(await usualPrices.waitFor({ markets: ['list'] }, 'USD', new Date())).toEqual([]);
  await usualPrices.renew(signal);
  await attempt();
  await usualPrices.renew(signal);
  expect(usual()).toMatchObject([{ usual_price: expect.closeTo(4, 1) }]);
});

test('exchange rates reach back as far as the new past', async () => {
  const cube = (age) =>
    `<Cube time="${new Date(Date.now() - age * DAY_MS).toJSON().slice(0, 10)}"><Cube currency="USD" rate="2"/></Cube>`;
  const base_url = await serveHttp(({ url }) => ({
    body: `<Envelope><Cube>${(url.includes('daily') ? [0] : [0, 2, 4, 6]).map(cube).join('')}</Cube></Envelope>`,
  }));
  const { ledger, poll } = await setUp();
  const others = { ecb: { type: 'ecb', base_url, requests_per_second: 5000 } };
  await poll({}, others);
  expect(await ledger.column("select exchange_rate('USD', 'EUR', now() - interval '5 days')")).toEqual([0.5]);
  expect((await poll({}, others)).rows).toHaveLength(2);
});

test("a cluster's past is read in slices that know what came before, and its outage goes on into the polls", async () => {
  const ledger = await freshLedger();
  const downSince = Math.floor(Date.now() / HOUR_MS - 5) * HOUR_MS;
  const known = [];
  const stateAt = (timeMs) => cluster([replica('a', timeMs < downSince ? 'up' : 'down'), replica('b', 'up')]);
  async function* readPast({ since, until, lastKnown }) {
    known.push((await lastKnown()).length);
    for (let timeMs = Math.ceil(+since / HOUR_MS) * HOUR_MS; timeMs < +until; timeMs += HOUR_MS) {
      yield { at: new Date(timeMs), items: [stateAt(timeMs)], staleAfterMs: 2 * HOUR_MS };
    }
  }
  const feed = {
    kind: 'clusters',
    name: 'nodes',
    maySlip: false,
    startupGraceMs: 0,
    async *read() {
      yield stateAt(Date.now());
    },
    past: { reachMs: 2 * DAY_MS, sliceMs: 12 * HOUR_MS, read: readPast },
  };
  const source = madeUpSource({ feeds: () => [feed] }, { base_url: 'http://127.0.0.1:1' });
  await sourcePoller(ledger, source)();
  const feedId = await startFeed(ledger.db, feedIdentityOf(source, feed));
  expect(
    await backfill({ source, feed, feedId }, { db: ledger.db, aside: ledger.db, log: captureLog().log, signal }),
  ).toBe('joined');
  expect([known[0], known.at(-1)]).toEqual([0, 2]);
  expect(await ledger.rows('select replica_id, started_at, ended_at from outages')).toEqual([
    { replica_id: 'a', started_at: new Date(downSince), ended_at: null },
  ]);
});
