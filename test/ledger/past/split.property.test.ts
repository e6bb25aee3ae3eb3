/** A history that is recorded in parts, and then joined, against the same history recorded by one feed. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { updateSummaries } from '../../../src/ledger/summaries.ts';
import { cluster, offer, replica } from '../../support/items.ts';
import { feedOf, freshLedger } from '../../support/ledger.ts';
import { joinFeeds } from '../../support/past.ts';
import { schedule, TICK_MS, timeAt } from '../../support/ticks.ts';

const RUNS = 15;
const WINDOW = `'${timeAt(0).toJSON()}', '${timeAt(150).toJSON()}'`;
const OWN = 'sources => array[$1]';

/** The first two cuts part an older past from a newer one and from the polls. Polls from the third come during the join. */
const splitting = fc.record({
  cuts: fc.tuple(fc.nat(100), fc.nat(100), fc.nat(100)),
  isOlderFirst: fc.boolean(),
  overlap: fc.nat(2),
  hasWrongImport: fc.boolean(),
});

async function record(ledger, kind, source, snapshots, origin = 'poll') {
  const feed = await feedOf(ledger, kind, { source, origin, staleAfterMs: 3 * TICK_MS, startupGraceMs: 2.5 * TICK_MS });
  async function add(more) {
    const recorder = await feed.open();
    for (const { tick, items, rejected = [] } of more) recorder.add(feed.snapshot(timeAt(tick), items, { rejected }));
    await recorder.save();
  }
  await add(snapshots);
  return { id: feed.id, add };
}

/** Returns the indexes at which the newer past, the polls and the late polls begin. */
function cutsOf({ cuts }, count) {
  const [newer, polled] = [cuts[0] % count, 1 + (cuts[1] % (count - 1))].sort((a, b) => a - b);
  return { newer, polled, late: polled + 1 + (cuts[2] % (count - polled)) };
}

async function recordInParts(ledger, kind, source, snapshots, how) {
  const { newer, polled, late } = cutsOf(how, snapshots.length);
  const feed = await record(ledger, kind, source, snapshots.slice(polled, late));
  if (how.hasWrongImport) {
    const wrong = snapshots.map(({ tick }, index) => ({ ...snapshots.at(-1 - index), tick: tick - 1 }));
    await joinFeeds(ledger, (await record(ledger, kind, `${source}-wrong`, wrong, 'import')).id, feed.id);
  }
  const pasts = [snapshots.slice(0, newer), snapshots.slice(newer, polled + how.overlap)].filter(
    (part) => part.length > 0,
  );
  for (const [index, part] of (how.isOlderFirst ? pasts : pasts.toReversed()).entries()) {
    const past = await record(ledger, kind, `${source}-past`, part, 'import');
    const meanwhile = () => (index === pasts.length - 1 ? feed.add(snapshots.slice(late)) : null);
    await joinFeeds(ledger, past.id, feed.id, { replace: index === 0, meanwhile });
  }
}

/** Ids are made from the feed's own, and a mean may differ in its last digits. */
async function answers(ledger, queries, source) {
  const plain = (name, value) =>
    name === 'offer_id' ? undefined : typeof value === 'number' ? Number(value.toPrecision(9)) : value;
  const texts = async (query) =>
    (await ledger.rows(query, source)).map((row) => JSON.stringify(row, plain).replaceAll(source, 'it')).sort();
  return Object.fromEntries(await Promise.all(queries.map(async (query) => [query, await texts(query)])));
}

const OF_FEEDS = [
  'select * from feed_coverage where source = $1',
  'select * from feed_gaps where source = $1',
  'select * from source_summary where source = $1',
  'select started_at, outcome, items from polls where source = $1',
];

const step = fc.constantFrom(1, 1, 1, 2, 3, 6);
const some = (ids, arbitrary) => fc.record(Object.fromEntries(ids.map((id) => [id, arbitrary])), { requiredKeys: [] });
const histories = (poll) =>
  fc
    .array(
      fc.record({ step, isUnchanged: fc.boolean(), isUnreadable: fc.constantFrom(false, false, false, true), poll }),
      {
        minLength: 2,
        maxLength: 12,
        size: 'max',
      },
    )
    .map((polls) => {
      let last = polls[0].poll;
      return schedule(polls).map((each) => {
        last = each.isUnchanged ? last : each.poll;
        return { ...each, poll: last };
      });
    });

test('offers answer as the whole does, but that none is listed or delisted at a seam', async () => {
  const ledger = await freshLedger();
  const state = fc.record({
    price_per_hour: fc.constantFrom(1, 2, 2, null),
    stock: fc.constantFrom('high', 'high', 'low', 'unavailable'),
    currency: fc.constantFrom('USD', 'USD', 'USD', 'EUR'),
  });
  let run = 0;
  const property = fc.asyncProperty(histories(some(['a', 'b', 'c'], state)), splitting, async (polls, how) => {
    // Summaries are of all sources together, so each has a provider of its own to be asked by.
    const snapshotsOf = (provider) =>
      polls.map(({ tick, poll }) => ({
        tick,
        items: Object.entries(poll).map(([id, own]) =>
          offer({ provider, cloud_id: id, gpu: id === 'c' ? 'L40S' : 'H200', ...own }),
        ),
      }));
    const [whole, split] = [`whole${++run}`, `split${run}`];
    await record(ledger, 'offers', whole, snapshotsOf(whole));
    await updateSummaries(ledger.db);
    await recordInParts(ledger, 'offers', split, snapshotsOf(split), how);
    await updateSummaries(ledger.db);

    const { newer, polled } = cutsOf(how, polls.length);
    const seams = [newer, polled].map((index) => `'${timeAt(polls[index].tick).toJSON()}'`);
    const isOfSeam = `event in ('listed', 'delisted') and time in (${seams})`;
    const queries = [
      ...OF_FEEDS,
      'select * from offer_history where source = $1',
      'select count(distinct offer_id) from offer_history where source = $1',
      `select * from offer_events_between(${WINDOW}, ${OWN}) where not (${isOfSeam})`,
      `select * from price_history(${WINDOW}, '1 day', ${OWN})`,
      `select * from stock_summary(${WINDOW}, ${OWN})`,
      `select at, own.* from generate_series(${WINDOW}, interval '2 hours') at, offers_at(at, ${OWN}) own`,
    ];
    expect(await answers(ledger, queries, split)).toEqual(await answers(ledger, queries, whole));
    expect(await ledger.count(`offer_events where source = $1 and ${isOfSeam}`, split)).toBe(0);
  });
  await fc.assert(property, { seed: 20_270_102, numRuns: RUNS, endOnFailure: true });
});

test('clusters answer as the whole does, through outages, graces, missing replicas, renames and gaps', async () => {
  const ledger = await freshLedger();
  const verdict = fc.constantFrom(
    'up',
    'up',
    'up',
    'down',
    'not_ready',
    'not_ready',
    'maintenance',
    'unknown',
    'stopped',
  );
  const poll = fc.record({
    listed: some(['r1', 'r2', 'r3'], verdict),
    verdict: fc.constantFrom('up', 'up', 'up', 'not_ready', 'stopped'),
    hasList: fc.constantFrom(true, true, true, true, false),
    name: fc.constantFrom('chat', 'chat', 'talk'),
    hasSecond: fc.boolean(),
  });
  let run = 0;
  const property = fc.asyncProperty(
    histories(poll),
    fc.constantFrom(2, 2, 3, null),
    splitting,
    async (polls, wanted, how) => {
      const { newer, polled } = cutsOf(how, polls.length);
      const snapshots = polls.map(({ tick, poll, isUnreadable }, index) => {
        // What the first snapshot of a part cannot read, that part does not know to be there.
        const isFirst = [0, newer, polled].includes(index);
        const gauges = { disk_used_bytes: tick, disk_total_bytes: 1000 };
        const replicas = Object.entries(poll.listed).map(([id, state]) =>
          replica(id, state, { created_at: null, status_reason: `it is ${state}`, gauges }),
        );
        const more = { cluster: poll.name, verdict: poll.verdict, status: poll.verdict, replicas_wanted: wanted };
        const first = cluster(poll.hasList || isFirst ? replicas : null, { ...more, may_autoscale: wanted === null });
        const others = poll.hasSecond ? [cluster([replica('r1', 'down')], { cluster_id: 'c2', cluster: 'batch' })] : [];
        if (isUnreadable && !isFirst)
          return { tick, items: others, rejected: [{ id: 'c1', kind: 'server', reason: 'oops' }] };
        return { tick, items: [first, ...others] };
      });
      const [whole, split] = [`whole${++run}`, `split${run}`];
      await record(ledger, 'clusters', whole, snapshots);
      await recordInParts(ledger, 'clusters', split, snapshots, how);

      const queries = [
        ...OF_FEEDS,
        'select * from cluster_history where source = $1',
        'select * from replica_history where source = $1',
        `select * from outages_between(${WINDOW}, ${OWN})`,
        'select cluster_id, name, period::text from gpuledger_private.cluster_name_periods where source = $1',
        `select * from reliability(${WINDOW}, 'replica', ${OWN})`,
        `select * from claim(${WINDOW}, price_per_gpu_hour => 2, ${OWN})`,
        `select * from claim_outages(${WINDOW}, ${OWN})`,
        `select * from disk_history(${WINDOW}, '1 hour', ${OWN})`,
      ];
      expect(await answers(ledger, queries, split)).toEqual(await answers(ledger, queries, whole));
    },
  );
  await fc.assert(property, { seed: 20_270_102, numRuns: RUNS, endOnFailure: true });
});
