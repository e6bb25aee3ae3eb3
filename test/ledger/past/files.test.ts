/** A file as the past of a polled source. Times are hours of one day. */
import { expect, test } from 'vitest';
import { removeSource } from '../../../src/app/source-history.ts';
import { joinImports } from '../../../src/ledger/past/imports.ts';
import { prune } from '../../../src/ledger/prune.ts';
import { updateSummaries } from '../../../src/ledger/summaries.ts';
import { HOUR_MS } from '../../../src/model/duration.ts';
import { shellOn } from '../../support/cli.ts';
import { importText } from '../../support/import.ts';
import { cluster, offer, replica } from '../../support/items.ts';
import { answersTo, feedOf, freshLedger } from '../../support/ledger.ts';
import { hour, hourOf } from '../../support/past.ts';

const csv = (header, rows) => [header, ...rows.map(([at, cells]) => `${hour(at).toJSON()},${cells}`)].join('\n');
const prices = (...rows) =>
  csv(
    'time,gpu,price_per_hour',
    rows.map(([at, price]) => [at, `H100,${price}`]),
  );
const load = (ledger, content, options, kind = 'offers') =>
  importText(ledger, kind, content, { source: 'test', staleAfterMs: 3 * HOUR_MS, ...options });
const priceSpans = async (ledger) =>
  (await ledger.rows('select * from offer_history order by valid_from')).map((row) => [
    hourOf(row.valid_from),
    row.price_per_hour,
  ]);
const ALL = ['offer_history', 'offer_events', 'polls', 'feeds', 'feed_coverage', 'feed_gaps', 'filter_values'].map(
  (view) => `select * from ${view}`,
);

async function polledAt(at, items = [offer()], options = {}) {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, options.kind ?? 'offers', options);
  await feed.record(hour(at), items);
  return Object.assign(ledger, { feed });
}

test('an offer continues if it contradicts nothing and is no tie, and the seam makes no event', async () => {
  const l40s = (region) => offer({ gpu: 'L40S', cloud_id: 'l40s', region });
  const ledger = await polledAt(10, [offer({ stock: 'low' }), l40s('east'), l40s('west'), offer({ gpu: 'B200' })]);
  const rows = ['H100,ACME,,2', 'H100,other,,2', 'L40S,acme,,2', 'L40S,acme,West,2', 'A100,acme,,1'];
  const { past } = await load(
    ledger,
    csv(
      'time,gpu,provider,region,price_per_hour',
      rows.map((cells) => [9, cells]),
    ),
  );
  expect(past.sentences).toContain('That past has 5 offers, of which the feed continues 2.');
  expect(past.sentences).toContain(
    'That past lacks 2 offers with which the feed begins. What it lacks counts as sold out in its time.',
  );
  const lasting = `select distinct gpu, region from offers_at('${hour(9).toJSON()}') past join offers_at('${hour(10).toJSON()}') polled using (offer_id, gpu, region)`;
  expect(await ledger.rows(`${lasting} order by gpu`)).toEqual([
    { gpu: 'H100 80GB SXM', region: 'united_states' },
    { gpu: 'L40S 48GB PCIe', region: 'west' },
  ]);
  expect(await ledger.count('offer_events')).toBe(0);
  expect(await ledger.count('feed_coverage')).toBe(1);
});

test('files come in any order, the polls count, a gap stays, and the same file again changes nothing', async () => {
  const ledger = await polledAt(20);
  await load(ledger, prices([5, 5], [6, 5]));
  await load(ledger, prices([1, 1], [4, 4], [5, 9]));
  const { past } = await load(ledger, prices([6, 9], [8, 8], [20, 9], [21, 9]));
  expect(past.sentences).toEqual([
    'Joined 1 snapshot to the past of test/offers, from 2026-06-01 08:00 to 2026-06-01 08:00 (UTC).',
    'That past has 1 offer, of which the feed continues 1.',
    'Dropped 2 snapshots from 2026-06-01 20:00 (UTC) on, where the polls of test/offers count.',
    'Dropped 1 snapshot from time for which test/offers already has a past.',
    'To put this file in the place of the earlier imports, add --replace.',
  ]);
  expect(await priceSpans(ledger)).toEqual([
    [1, 1],
    [4, 4],
    [5, 5],
    [8, 8],
    [20, 2],
  ]);
  expect(await ledger.rows('select started_at, ended_at from feed_gaps where ended_at is not null')).toEqual([
    { started_at: hour(11), ended_at: hour(20) },
  ]);
  const before = await answersTo(ledger, ALL);
  expect(await load(ledger, prices([1, 1], [4, 4], [5, 9]))).toMatchObject({ snapshots: 0 });
  expect(await answersTo(ledger, ALL)).toEqual(before);
});

test('--replace leaves no trace of a wrong file, in the summaries either, and a bad file replaces nothing', async () => {
  const [mended, clean] = [await polledAt(50), await polledAt(50)];
  await load(
    mended,
    csv('time,gpu,price_per_hour,currency', [
      [1, 'H100,7,EUR'],
      [1, 'A100,1,USD'],
      [49, 'H100,2,USD'],
    ]),
  );
  await updateSummaries(mended.db);
  await expect(load(mended, prices([30, 'dear']), { replace: true })).rejects.toThrow('dear');
  expect(await mended.count('polls')).toBe(3);
  for (const ledger of [mended, clean]) await load(ledger, prices([48, 3]), { replace: true });
  const history = `select * from price_history('${hour(0).toJSON()}', '${hour(72).toJSON()}', '1 day')`;
  expect(await answersTo(mended, [...ALL, history])).toEqual(await answersTo(clean, [...ALL, history]));
});

test('each offer goes to the feed that lists its like, and a doubt is refused until the feed is named', async () => {
  const ledger = await polledAt(10, [offer({ market: 'list' })], { feed: 'list' });
  await (await feedOf(ledger, 'offers', { feed: 'spot' })).record(hour(10), [offer({ market: 'list_spot' })]);
  const file = (...markets) =>
    csv(
      'time,gpu,market,price_per_hour',
      markets.map((market) => [9, `A100,${market},1`]),
    );
  await expect(load(ledger, file('list', 'reserved'))).rejects.toThrow(/market reserved.*list; spot.*--feed/);
  await expect(load(ledger, file('list'), { feed: 'lsit' })).rejects.toThrow('--feed takes one of: list, spot.');
  await expect(load(ledger, csv('time,cluster,replica_id,state', [[9, 'c,r,up']]), {}, 'replicas')).rejects.toThrow(
    'not for clusters',
  );
  expect(await ledger.count('polls')).toBe(2);

  const placed = () =>
    ledger.column("select feed || ' ' || market from offer_history where gpu_model = 'A100' order by 1");
  await load(ledger, file('list', 'list_spot'));
  expect(await placed()).toEqual(['list list', 'spot list_spot']);
  await load(ledger, file('reserved'), { feed: 'list', replace: true });
  expect(await placed()).toEqual(['list reserved', 'spot list_spot']);
});

test('a file from before the first poll is joined after it, and can still be replaced', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers', { feed: 'gpus' });
  await feed.fail(hour(8.5));
  await load(ledger, prices([8, 1], [9, 2]));
  expect(await joinImports(ledger.db, ledger.db, 'test')).toEqual([]);
  await feed.record(hour(10), [offer()]);
  expect(await joinImports(ledger.db, ledger.db, 'test')).toContainEqual(expect.stringContaining('Joined 2 snapshots'));
  expect(await ledger.rows('select feed, snapshots from feeds')).toEqual([{ feed: 'gpus', snapshots: 3 }]);
  await load(ledger, prices([7, 4]), { replace: true });
  expect(await priceSpans(ledger)).toEqual([
    [7, 4],
    [10, 2],
  ]);
  expect(await ledger.column('select outcome from polls order by started_at')).toEqual(['ok', 'failed', 'ok']);
});

test('such a file may end with the dated list that the first poll reads, and one that goes further says so', async () => {
  async function joinTo(firstPollAt) {
    const ledger = await freshLedger();
    await load(ledger, prices([8, 1], [9, 2], [10, 3]));
    const feed = await feedOf(ledger, 'offers', { feed: 'gpus' });
    await feed.record(firstPollAt, [offer()]);
    const sentences = await joinImports(ledger.db, ledger.db, 'test');
    return [sentences[0], await ledger.column('select snapshots from feeds order by 1')];
  }
  expect(await joinTo(hour(10))).toEqual([expect.stringContaining('Joined 2 snapshots'), [3]]);
  expect(await joinTo(hour(9))).toEqual([expect.stringMatching(/stays apart.*--replace/), [1, 3]]);
});

test.each([
  ['its id', 'c1,old', [cluster([], { cluster_id: 'c2', cluster: 'old' })]],
  ['its name', 'x,Serving', [cluster([], { cluster_id: 'c2', cluster: 'other' })]],
  ['being the only one', 'x,old', []],
])('a cluster continues by %s, with one outage', async (_, cells, others) => {
  const ledger = await polledAt(10, [cluster([replica('r1', 'down')]), ...others], { kind: 'clusters' });
  await load(
    ledger,
    csv('time,cluster_id,cluster,replica_id,state', [
      [8, `${cells},r1,up`],
      [9, `${cells},r1,down`],
    ]),
    {},
    'replicas',
  );
  await ledger.feed.record(hour(11), [cluster([replica('r1')])]);
  expect(await ledger.rows('select * from outages')).toMatchObject([
    { cluster_id: 'c1', started_at: hour(9), ended_as: 'recovered', down_seconds: 7200 },
  ]);
});

test('an outage goes on through a first poll that could not read its cluster, and no cluster of the past is reported gone', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  await feed.record(hour(10), [], { rejected: [{ id: 'c1', kind: 'server', reason: 'oops' }] });
  await feed.record(hour(10.5), [cluster([replica('r1', 'down'), replica('r2')])]);
  await load(
    ledger,
    csv('time,cluster,replica_id,state', [
      [9, 'serving,r1,down'],
      [9, 'retired,r1,up'],
    ]),
    {},
    'replicas',
  );
  expect(await ledger.column('select started_at from outages')).toEqual([hour(9)]);
  expect(await ledger.column('select cluster from clusters_that_served($1)', hour(0))).toEqual(['serving']);
});

test('a pruned past stays pruned, the rest can be replaced, and the source can be removed', async () => {
  const ledger = await polledAt(10);
  await load(ledger, prices([1, 1], [3, 3], [6, 6]));
  await prune(ledger.db, hour(4));
  await expect(load(ledger, prices([2, 2]))).rejects.toThrow('pruned');
  expect(await load(ledger, prices([5, 5], [8, 8]))).toMatchObject({ snapshots: 1 });
  expect(await priceSpans(ledger)).toEqual([
    [3, 3],
    [6, 6],
    [8, 8],
    [10, 2],
  ]);
  await load(ledger, prices([5, 5]), { replace: true });
  expect(await priceSpans(ledger)).toEqual([
    [5, 5],
    [10, 2],
  ]);
  await removeSource(ledger.db, 'test');
  expect(await ledger.count('feeds')).toBe(0);
});

test('a dry run says what it would join and delete, shows the figures of the file, and stores nothing', async () => {
  const ledger = await polledAt(10);
  await load(ledger, prices([1, 1]));
  const before = await answersTo(ledger, ALL);
  const user = shellOn(ledger);
  const file = user.write('prices.csv', prices([8, 7], [9, 7], [10, 7]));
  const { stdout } = await user.succeed('import', 'offers', file, '--source', 'test', '--replace', '--dry-run');
  expect(stdout).toMatch(
    /Would delete 1 snapshot.*Would join 2 snapshots.*Would drop 1 snapshot.*\$7\.00 +\$7\.00 +\$7\.00/s,
  );
  expect(await answersTo(ledger, ALL)).toEqual(before);
});
