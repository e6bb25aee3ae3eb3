/** The past is read from runs in place of spans. That must change no figure, whatever has happened since they were made. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { removeSource } from '../../src/app/source-history.ts';
import { prune } from '../../src/ledger/prune.ts';
import { updateSummaries } from '../../src/ledger/summaries.ts';
import { DAY_MS } from '../../src/model/duration.ts';
import { cluster, replica } from '../support/items.ts';
import { answersTo, feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { schedule } from '../support/ticks.ts';
import { contractsOf, histories, question, recordAnew, storeContractsOf } from './fleet-histories.ts';

const TICK_DAYS = 9;
/** A history reaches over several periods of runs. */
const timeAt = (tick) => new Date(Date.parse('2025-01-03Z') + tick * TICK_DAYS * DAY_MS);
const RUNS = 'gpuledger_private.replica_runs';
const SPANS = 'gpuledger_private.replica_spans';

function queriesOf({ since, length, minOutageTicks, contracts: [{ committed }] }) {
  const window = `'${timeAt(since).toJSON()}', '${timeAt(since + length).toJSON()}'`;
  const terms = `min_outage => '${minOutageTicks * TICK_DAYS} days', sources => '{east,west,archive}', committed_gpus => ${committed}`;
  return [
    `select * from spend_breakdown(${window}, '{replica,contract,month}')`,
    `select * from claim(${window}, 1, credits => '{"95": 25}', ${terms})`,
    `select * from claim_outages(${window}, ${terms})`,
    `select * from fleet_reliability(${window})`,
    `select * from reliability(${window}, 'source', clusters => '{train}')`,
    `select * from outage_causes(${window})`,
  ];
}

const CHANGES = {
  prune: (ledger, at) => prune(ledger.db, at),
  remove: (ledger) => removeSource(ledger.db, 'archive'),
  erase: (ledger, at) => ledger.rows(`delete from ${SPANS} where closed_at > $1 and state = 'up'`, at),
  resize: (ledger, at) => ledger.rows(`update ${SPANS} set gpu_count = 2 where closed_at > $1`, at),
};

test('spend, claims, reliability and causes are the same from runs as from spans, before and after the past changes', async () => {
  const ledger = await freshLedger();
  let runCount = 0;

  const changes = fc.tuple(fc.constantFrom(...Object.keys(CHANGES)), fc.nat(20));
  const property = fc.asyncProperty(histories, question, changes, async (sources, asked, [change, tick]) => {
    await recordAnew(ledger, sources, timeAt);
    await storeContractsOf(ledger, contractsOf(asked.contracts), timeAt);
    await recordRates(ledger, { '2025-01-28': { USD: 2 }, '2025-03-14': { USD: 4 } });
    const answers = () => answersTo(ledger, queriesOf(asked));

    const fromSpans = await answers();
    await updateSummaries(ledger.db);
    runCount += await ledger.count(RUNS);
    expect(await answers()).toEqual(fromSpans);

    await CHANGES[change](ledger, timeAt(tick));
    const withStaleRuns = await answers();
    await updateSummaries(ledger.db);
    expect(await answers()).toEqual(withStaleRuns);
    await ledger.rows(`delete from ${RUNS}`);
    expect(await answers()).toEqual(withStaleRuns);
  });
  await fc.assert(property, { seed: 20_270_104, numRuns: 15, endOnFailure: true });
  expect(runCount).toBeGreaterThan(100);
});

const mostly = (usual, ...others) => fc.constantFrom(...Array(7).fill(usual), ...others);
const sighting = fc.record({
  verdict: fc.oneof(
    mostly('up', 'gone'),
    mostly('down', 'unknown'),
    fc.constantFrom('up', 'starting', 'maintenance', 'stopped'),
  ),
  status_reason: fc.constantFrom(null, 'Xid 79: GPU 1', 'Xid 79: GPU 2', 'Link down'),
  node_id: mostly('own', 'spare'),
  gpu_count: mostly(8, null),
  is_preempted: mostly(false, true),
});
const poll = fc.record({ step: mostly(1, 3), a: sighting, b: sighting });

test('reliability and causes are the same from runs as from spans, whatever the outages and the window', async () => {
  const ledger = await freshLedger();
  const seen = { outages: 0, pauses: 0 };
  const tick = fc.nat(60).map((halves) => halves / 2);

  const property = fc.asyncProperty(
    fc.array(poll, { minLength: 40, maxLength: 40 }),
    tick,
    tick,
    async (polls, since, length) => {
      await recordAnew(ledger, [], timeAt);
      const feed = await feedOf(ledger, 'clusters', { staleAfterMs: 2 * TICK_DAYS * DAY_MS });
      const recorder = await feed.open();
      for (const { tick, a, b } of schedule(polls)) {
        const replicas = Object.entries({ a, b }).filter(([, { verdict }]) => verdict !== 'gone');
        const listed = replicas.map(([id, facts]) =>
          replica(id, facts.verdict, { ...facts, is_preempted: facts.is_preempted && facts.verdict === 'down' }),
        );
        recorder.add(feed.snapshot(timeAt(tick), [cluster(listed)]));
      }
      await recorder.save();
      const window = `'${timeAt(since).toJSON()}', '${timeAt(since + 4 + length).toJSON()}'`;
      const queries = ['fleet_reliability', 'outage_causes'].map((name) => `select * from ${name}(${window})`);

      const fromSpans = await answersTo(ledger, queries);
      await updateSummaries(ledger.db);
      expect(await answersTo(ledger, queries)).toEqual(fromSpans);
      seen.outages += await ledger.count(`${RUNS}, unnest(outage_starts)`);
      seen.pauses += await ledger.count(`${RUNS}, unnest(pause_starts)`);
    },
  );
  await fc.assert(property, { seed: 20_270_104, numRuns: 40, endOnFailure: true });
  expect(Math.min(seen.outages, seen.pauses)).toBeGreaterThan(50);
});

/** Records one replica of 8 GPUs, which has one of the states for each day. */
async function ledgerWith(states) {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', { staleAfterMs: 2 * DAY_MS });
  const dayAt = (day) => new Date(+timeAt(0) + day * DAY_MS);
  const record = (day, state) => feed.record(dayAt(day), [cluster([replica('a', state, { gpu_count: 8 })])]);
  for (const [day, state] of states.entries()) await record(day, state);
  const claimed = async () => {
    const query = 'select bill, down_hours, healthy_gpu_hours from claim($1, $2, 1)';
    return (await ledger.rows(query, dayAt(0), dayAt(6)))[0];
  };
  return { ledger, record, claimed };
}

test('a run is read in place of its spans, and grows as more of them close', async () => {
  const { ledger, record, claimed } = await ledgerWith(['up', 'down', 'maintenance', 'up']);
  await updateSummaries(ledger.db);
  for (const [index, state] of ['down', 'up', 'down'].entries()) await record(4 + index, state);
  const expected = { bill: 6 * 24 * 8, down_hours: 2 * 24, healthy_gpu_hours: 3 * 24 * 8 };
  expect(await claimed()).toEqual(expected);

  await updateSummaries(ledger.db);
  expect(await ledger.count(RUNS)).toBe(1);
  expect(await claimed()).toEqual(expected);
  await ledger.rows(`update ${RUNS} set lost = null`);
  expect(await claimed()).toMatchObject({ down_hours: 0 });
});

test('a long window reads the outages of runs, and an outage that lies in two runs is one outage', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', { staleAfterMs: 2 * TICK_DAYS * DAY_MS });
  const polls = [
    ['up'],
    ['down'],
    ['maintenance'],
    ['down', { status_reason: 'Xid 79: GPU 3', node_id: 'spare' }],
    ['up'],
    ['down', { status_reason: 'Link down' }],
    ['up'],
    ['down', { status_reason: 'Link down' }],
  ];
  for (const [tick, [state, more]] of polls.entries()) {
    await feed.record(timeAt(tick), [cluster([replica('a', state, { gpu_count: 8, ...more })])]);
  }
  await updateSummaries(ledger.db);
  const ask = (query) => ledger.rows(query, timeAt(0.5), timeAt(5.5));
  const figures = () => ask('select up_hours, down_hours, maintenance_hours, outages from reliability($1, $2)');
  const causes = () => ask('select cause, outages, down_hours from outage_causes($1, $2)');
  const hours = (ticks) => ticks * TICK_DAYS * 24;

  expect(await figures()).toEqual([
    { up_hours: hours(1.5), down_hours: hours(2.5), maintenance_hours: hours(1), outages: 2 },
  ]);
  expect(await causes()).toEqual([
    { cause: 'Xid 79', outages: 1, down_hours: hours(2) },
    { cause: 'Link down', outages: 1, down_hours: hours(0.5) },
  ]);
  await ledger.rows(`delete from ${RUNS} where node_id = 'spare'`);
  expect(await figures()).toMatchObject([{ down_hours: hours(1.5) }]);
  expect(await causes()).toMatchObject([{ down_hours: hours(1) }, {}]);
});

test.each([
  ['updated', `update ${SPANS} set state = 'down', outage_started_at = $1 where closed_as is null`],
  [
    'replaced',
    `with old as (delete from ${SPANS} where closed_as is null returning *)
      insert into ${SPANS} select (jsonb_populate_record(old::${SPANS}, jsonb_build_object('state', 'down', 'outage_started_at', $1::timestamptz))).*
      from old`,
  ],
])('an outage at the end of a run goes on if the span after it is %s', async (_, change) => {
  const { ledger } = await ledgerWith(['up', 'down', 'up']);
  await updateSummaries(ledger.db);
  const [startedAt] = await ledger.column(`select unnest(outage_starts) from ${RUNS}`);
  await ledger.rows(change, startedAt);
  expect(await ledger.rows('select outages, down_hours from outage_causes($1, $2)', timeAt(0), timeAt(9))).toEqual([
    { outages: 1, down_hours: 3 * 24 },
  ]);
});

test('a change that is committed only after the runs were made makes them stale', async () => {
  const { ledger, claimed } = await ledgerWith(['up', 'down', 'up', 'up', 'up', 'up', 'down']);
  await ledger.db.$client.begin(async (writer) => {
    await writer.unsafe(`update ${SPANS} set gpu_count = 4`);
    await updateSummaries(ledger.db);
  });
  expect(await ledger.column(`select gpu_count from ${RUNS}`)).toEqual([8]);
  expect(await claimed()).toMatchObject({ bill: 6 * 24 * 4 });
  await updateSummaries(ledger.db);
  expect(await ledger.column(`select gpu_count from ${RUNS}`)).toEqual([4]);
});
