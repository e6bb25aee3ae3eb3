import { expect, onTestFinished, test, vi } from 'vitest';
import { SIMULATED_KEY } from '../../src/demo/apis.ts';
import { openrelayCluster, primeItems } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { poller, simulate, sourceAt, TAKEN_OVER } from '../support/provider.ts';

async function setUp(settings, intercept) {
  const [ledger, provider] = [await freshLedger(), await simulate({ singleNode: primeItems(150) })];
  if (intercept) provider.intercept = intercept;
  return { ledger, provider, poll: poller(ledger, sourceAt(provider, 'prime', settings)) };
}

const firstTime = (reply) => {
  const replies = [reply];
  return (...request) => replies.pop()?.(...request);
};

test.each([408, 429, 500, 503])('status %i is retried', async (status) => {
  const { poll } = await setUp(
    {},
    firstTime(() => ({ status, body: 'oops' })),
  );
  expect(await poll()).toMatchObject({ outcome: 'ok', items: 150, requests: 3 });
});

test('a dropped connection is retried', async () => {
  const { poll } = await setUp(
    {},
    firstTime((_, response) => response.destroy() && TAKEN_OVER),
  );
  expect(await poll()).toMatchObject({ outcome: 'ok', requests: 3 });
});

test.each([
  [
    401,
    { detail: 'Bad key' },
    'auth',
    'Check the key in PRIME_API_KEY: it needs the scope Availability → Read, and for instances Instances → Read.',
  ],
  [403, {}, 'auth', 'PRIME_API_KEY'],
  [403, `The key ${SIMULATED_KEY} has expired.`, 'auth', 'answered 403 ("The key [key] has expired.").'],
  [404, {}, 'not_found', 'Check base_url'],
  [
    422,
    { detail: [{ loc: ['query', 'regions'], msg: 'no such region' }] },
    'bad_request',
    'query regions no such region',
  ],
])(
  'status %i is not retried, and is one row and one log line that say what to do',
  async (status, body, error_kind, advice) => {
    const { ledger, poll } = await setUp({}, () => ({ status, body }));
    await poll();
    expect(await ledger.rows('select * from polls')).toMatchObject([
      { outcome: 'failed', error_kind, requests: 1, error: expect.stringContaining(advice) },
    ]);
    expect(poll.lines).toMatchObject([{ error_kind, msg: expect.stringContaining(advice) }]);
    expect(await ledger.rows('select is_fresh, consecutive_failures from feed_status')).toEqual([
      { is_fresh: false, consecutive_failures: 1 },
    ]);
  },
);

test('Retry-After is waited out', async () => {
  const { provider, poll } = await setUp(
    {},
    firstTime(() => ({ status: 429, headers: { 'retry-after': '1' }, body: {} })),
  );
  expect(await poll()).toMatchObject({ outcome: 'ok' });
  expect(provider.requests[1].at - provider.requests[0].at).toBeGreaterThanOrEqual(1000);
});

test('a Retry-After past the deadline fails the poll, and holds for the next one too', async () => {
  const headers = { 'retry-after': new Date(Date.now() + 600_000).toUTCString() };
  const { provider, poll } = await setUp({}, () => ({ status: 429, headers, body: {} }));
  expect([await poll(), await poll()]).toMatchObject([{ error_kind: 'rate_limited' }, { error_kind: 'rate_limited' }]);
  expect(provider.requests).toHaveLength(1);
});

test('a page that keeps failing changes nothing', async () => {
  const { ledger, provider, poll } = await setUp();
  await poll();
  provider.singleNode[0].prices = { onDemand: 9, currency: 'USD' };
  provider.intercept = (url) => (url.searchParams.get('page') === '2' ? { status: 502, body: 'oops' } : undefined);
  expect(await poll()).toMatchObject({ outcome: 'failed', error_kind: 'server', requests: 5 });
  expect(await ledger.count('offer_history where valid_to is null and price_per_hour = 4')).toBe(150);
});

test.each([
  [{ timeout: '50ms' }, 'timeout'],
  [{ interval: '1s', stale_after: '2s' }, 'deadline'],
])('a silent API is given up on: %j', async (settings, error_kind) => {
  const { poll } = await setUp(settings, () => TAKEN_OVER);
  expect(await poll()).toMatchObject({ outcome: 'failed', error_kind });
});

test('a poll that is interrupted still gets its row', async () => {
  const stop = new AbortController();
  const { ledger, poll } = await setUp({}, () => stop.abort() ?? TAKEN_OVER);
  await poll(stop.signal);
  await poll(stop.signal);
  expect(await ledger.column('select error_kind from polls')).toEqual(['interrupted', 'interrupted']);
});

test('a redirect is followed within the origin, and never carries the key out of it', async () => {
  const elsewhere = await simulate();
  const { provider, poll } = await setUp(
    {},
    firstTime((url) => ({ status: 307, headers: { location: `${url.href}&moved` }, body: {} })),
  );
  expect(await poll()).toMatchObject({ outcome: 'ok' });
  provider.intercept = () => ({ status: 302, headers: { location: elsewhere.url }, body: {} });
  expect(await poll()).toMatchObject({ error_kind: 'redirect' });
  expect(elsewhere.requests).toEqual([]);
});

test('another auth header gets the bare key', async () => {
  const { provider, poll } = await setUp({ auth_header: 'X-Api-Key' });
  await poll();
  expect(provider.requests[0].headers).toMatchObject({ 'x-api-key': SIMULATED_KEY });
  expect(provider.requests[0].headers.authorization).toBeUndefined();
});

test('a key that the API echoes reaches neither the ledger nor the log', async () => {
  const { ledger, provider, poll } = await setUp();
  provider.singleNode[0].debug = SIMULATED_KEY;
  await poll();
  provider.intercept = () => ({ status: 401, body: { detail: `${SIMULATED_KEY} is wrong` } });
  await poll();
  const everything = JSON.stringify([
    await ledger.rows('select * from polls'),
    await ledger.rows('select * from offers_now'),
    poll.lines,
  ]);
  expect(everything).toContain('[key] is wrong');
  expect(everything).not.toContain(SIMULATED_KEY);
});

test('requests keep to the rate and the concurrency of their source', async () => {
  const [ledger, provider] = [
    await freshLedger(),
    await simulate({ openrelay: Array.from({ length: 18 }, (_, id) => openrelayCluster(`c${id}`)) }),
  ];
  const startedAt = performance.now();
  await poller(ledger, sourceAt(provider, 'openrelay', { requests_per_second: 40 }))();
  expect(provider.requests.at(-1).at - startedAt).toBeGreaterThanOrEqual(19 * 25 - 2);

  let [open, mostOpen] = [0, 0];
  provider.intercept = async () => {
    mostOpen = Math.max(mostOpen, ++open);
    await new Promise((resolve) => setTimeout(resolve, 200));
    open--;
  };
  await poller(ledger, sourceAt(provider, 'openrelay'))();
  expect(mostOpen).toBe(8);
});

test('a slow poll that a later one overtakes writes nothing', async () => {
  const { ledger, provider, poll } = await setUp();
  provider.intercept = firstTime(async () => {
    await poll();
    return { body: { items: primeItems(100), totalCount: 100 } };
  });
  expect(await poll()).toBeNull();
  expect([await ledger.count('polls'), await ledger.count('offers_now')]).toEqual([1, 150]);
});

/** As in a suspend, the wall clock jumps and the timers notice nothing. */
function sleepFor(durationMs) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + durationMs });
  onTestFinished(() => vi.useRealTimers());
}

test.each([
  ['answers', undefined],
  ['never answers', TAKEN_OVER],
])('a poll fails if the machine sleeps past its deadline, and the provider then %s', async (_, reply) => {
  const { ledger, poll } = await setUp(
    { interval: '1h', timeout: '5m' },
    firstTime(() => {
      sleepFor(8 * 3_600_000);
      return reply;
    }),
  );
  expect(await poll()).toMatchObject({ outcome: 'failed', error_kind: 'deadline' });
  expect(await ledger.count('offer_history')).toBe(0);
});

test('a poll outlasts a sleep that ends before its deadline, and is dated at its start', async () => {
  const { ledger, poll } = await setUp(
    { interval: '1h' },
    firstTime(() => sleepFor(60_000)),
  );
  expect(await poll()).toMatchObject({ outcome: 'ok' });
  expect(await ledger.count('offer_history where valid_from <= now()')).toBe(150);
});
