/** What a feed can count on, through a collector that is made up for the purpose. */
import { expect, test } from 'vitest';
import { Metrics } from '../../src/jobs/metrics.ts';
import { pollTasks } from '../../src/jobs/poll-tasks.ts';
import { serveOnly } from '../../src/ledger/feeds.ts';
import { PollError } from '../../src/model/errors.ts';
import { shell } from '../support/cli.ts';
import { cluster, offer, openrelayCluster, primeItem, replica } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { captureLog, KEYS, madeUpSource, simulate, sourceAt, sourcePoller } from '../support/provider.ts';

/** Each reading takes the next list, and the last list stays. */
function sourceOf(readings, feed, settings) {
  const known = [];
  async function* read({ lastKnown }) {
    known.push(await lastKnown());
    const reading = readings.length > 1 ? readings.shift() : readings[0];
    if (reading instanceof Error) throw reading;
    yield* reading;
  }
  const feeds = () => [{ kind: 'offers', name: 'prices', maySlip: false, startupGraceMs: 0, read, ...feed }];
  return { known, source: madeUpSource({ feeds }, { base_url: 'http://unused.invalid', ...settings }) };
}

const [A, B, C, D, E] = [...'abcde'].map((cloud_id) => offer({ cloud_id }));

test('a feed is handed what it last listed', async () => {
  const ledger = await freshLedger();
  const offers = sourceOf([[A]]);
  const clusters = sourceOf([[cluster([replica('r')])]], { kind: 'clusters', name: 'clusters' });
  for (const { source } of [offers, offers, clusters, clusters]) await sourcePoller(ledger, source)();
  expect(offers.known).toEqual([[], [A]]);
  expect(clusters.known).toMatchObject([[], [{ cluster_id: 'c1', replica_id: 'r', gpu_count: 8 }]]);
});

test.each([
  [true, ['a', 'b', 'c', 'e']],
  [false, ['a', 'b', 'c']],
])('only the readings of a list that may slip (%s) are merged', async (maySlip, listed) => {
  const ledger = await freshLedger();
  const poll = sourcePoller(
    ledger,
    sourceOf(
      [
        [A, B, C, D],
        [A, B, C, E],
        [A, B, C],
      ],
      { maySlip },
    ).source,
  );
  await poll();
  await poll();
  expect(await ledger.column('select cloud_id from offers_now order by 1')).toEqual(listed);
});

test('what only the second reading lacks is not gone', async () => {
  const ledger = await freshLedger();
  const poll = sourcePoller(
    ledger,
    sourceOf([
      [A, B, C, D],
      [A, B, C],
      [A, B],
      [A, B, C],
    ]).source,
  );
  await poll();
  await poll();
  expect(await ledger.rows('select cloud_id, event from offer_events')).toEqual([{ cloud_id: 'd', event: 'delisted' }]);
});

const unreadable = (id) => ({ id, kind: 'rejected', reason: `The offer "${id}" has no usable gpu.` });

test('an unknown product is counted and logged once, and leaves every poll ok', async () => {
  const poll = sourcePoller(await freshLedger(), sourceOf([[A, unreadable('launched')]]).source);
  expect([await poll(), await poll()]).toMatchObject(Array(2).fill({ outcome: 'ok', items: 1, rejected: 1 }));
  expect(poll.lines.filter(({ msg }) => msg.includes('"launched"'))).toHaveLength(1);
});

test('a poll fails if most of its products are unknown, however many offers each one has', async () => {
  const inEachRegion = ['north', 'south', 'west'].map((region) => offer({ cloud_id: 'a', region }));
  const readings = [
    [...inEachRegion, unreadable('x'), unreadable('y')],
    [A, B, ...Array(5).fill(unreadable('x'))],
  ];
  const poll = sourcePoller(await freshLedger(), sourceOf(readings).source);
  expect([await poll(), await poll()]).toMatchObject([
    { outcome: 'failed', error_kind: 'rejected' },
    { outcome: 'ok' },
  ]);
});

test('the first poll of a revised feed makes no event of what the revision adds or drops, and keeps the real ones', async () => {
  const ledger = await freshLedger();
  const F = offer({ cloud_id: 'f' });
  await sourcePoller(ledger, sourceOf([[A, B, C]]).source)();
  const revisions = [({ cloud_id }) => ['b', 'd', 'f'].includes(cloud_id)];
  const revisedPoll = (offers) => sourcePoller(ledger, sourceOf([offers], { revisions }).source)();
  const events = () => ledger.column("select event || ' ' || cloud_id from offer_events order by time, 1");

  expect(await revisedPoll([A, D, E])).toMatchObject({ outcome: 'ok' });
  expect(await ledger.column('select cloud_id from offers_now order by 1')).toEqual(['a', 'd', 'e']);
  expect(await events()).toEqual(['delisted c', 'listed e']);
  await revisedPoll([A, E, F]);
  expect((await events()).slice(2)).toEqual(['delisted d', 'listed f']);
});

test('a slow feed that has failed is tried again within minutes, less often each time, and not once it has worked', async () => {
  const ledger = await freshLedger();
  const down = new PollError('server', 'oops');
  const { source } = sourceOf([down, down, [A]], {}, { interval: '6h' });
  const { feeds, tasks } = await pollTasks(ledger.db, [source], new Metrics());
  await serveOnly(ledger.db, [feeds[0].feedId], 'gpuledger.yaml');
  const [tick, retry] = tasks;
  const context = { db: ledger.db, log: captureLog().log, signal: new AbortController().signal, onWritten() {} };
  async function pollsAfter(seconds) {
    await ledger.rows(`update gpuledger_private.polls set finished_at = finished_at - interval '${seconds} seconds'`);
    await retry.run(context);
    return ledger.count('polls');
  }

  await tick.run(context);
  expect(retry.everyMs).toBeLessThan(60_000);
  const counts = [];
  for (const seconds of [10, 25, 35, 30, 9999]) counts.push(await pollsAfter(seconds));
  expect([counts, await ledger.count('offers_now')]).toEqual([[1, 2, 2, 3, 3], 1]);
});

test('poll --dry-run prints the rows of every source with no database, and fails if one cannot be read', async () => {
  const provider = await simulate({
    singleNode: [primeItem('a', { gpuType: 'big' })],
    openrelay: [openrelayCluster('c')],
  });
  const settings = {
    sources: { prime: sourceAt(provider, 'prime'), serving: sourceAt(provider, 'openrelay') },
    aliases: { gpus: { big: 'H100' } },
  };
  const user = shell({ ...KEYS, GPULEDGER_PRIVATE_POSTGRES: 'off' }, settings);
  expect(await user.json('poll', '--dry-run')).toMatchObject([
    { source: 'prime', feed: 'gpus', gpu: 'H100 80GB SXM', gpu_name: 'big', price_per_gpu_hour: 2 },
    { source: 'serving', replica_id: 'c-1', state: 'up' },
  ]);
  provider.intercept = (url) => (url.pathname === '/v1/whoami' ? { status: 401, body: {} } : undefined);
  expect(await user.run('poll', '--dry-run')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/H100 80GB SXM +2 +on_demand +\$2\.00 +\$4\.00/),
    stderr: expect.stringContaining('serving/clusters: The poll failed. GET /v1/whoami answered 401'),
  });
});
