/** A log and a file of spans are recorded change by change. Whole snapshots of the same history are their model. */
import { expect, test } from 'vitest';
import { chance } from '../../src/demo/chance.ts';
import { HOUR_MS } from '../../src/model/duration.ts';
import { importText } from '../support/import.ts';
import { answersTo, freshLedger } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';

const STEPS = 120;
const STATES = ['up', 'up', 'down', 'starting', 'starting', 'stopped', 'stopped', 'maintenance', 'unknown'];
const SIZES = [[''], ['', 3, 4, 4, 6], [...range(0, 20).map(() => 24), 14, 22, 30]];
const timeOf = (step) => new Date(Date.UTC(2026, 0, 1) + step * 1.5 * HOUR_MS).toJSON();

function picker(seed) {
  let draws = 0;
  return (values) => values[Math.floor(chance(seed, draws++) * values.length)];
}

/** The last cluster is large, so that many of its replicas are missing at once. */
function replicaRow(pick, id, step) {
  const cluster = Math.min(2, Math.floor(id / 4));
  return {
    cluster_id: `c${cluster}`,
    cluster: pick([...range(0, 30).map(() => `name${cluster}`), 'renamed', '']),
    replica_id: id,
    state: step === 0 ? 'up' : pick(STATES),
    replicas_wanted: pick(SIZES[cluster]),
    gpu: cluster === 1 ? 'H100 SXM' : pick(['H100 SXM', 'H100 SXM', 'H100 SXM', 'L40S']),
    gpu_count: pick([8, 8, 8, 8, 4]),
    provider: cluster === 1 ? pick(['AWS', 'Amazon Web Services']) : pick(['aws', 'aws', 'aws', 'lambda']),
    price_per_hour: pick([20, 20, 24, '']),
    is_preempted: pick([false, false, true]),
    gpus_allocated: pick([0, 4, 4, '']),
    gpus_busy: pick([0, 2, 3, '']),
  };
}

function offerRow(pick, id) {
  return {
    provider: 'lambda',
    gpu: id % 2 ? pick(['H100 SXM', 'NVIDIA H100 SXM']) : 'L40S',
    region: `r${id}`,
    price_per_hour: pick([2, 2, 2.5, 3]),
    currency: pick(['USD', 'USD', 'USD', 'EUR']),
    in_stock: pick([true, true, false]),
    vcpus: pick([8, 8, 16]),
  };
}

/** Returns rows in order of time. Each holds until its subject's next, unless `mayLeave` lets it end sooner. */
function historyOf(seed, rowOf, mayLeave) {
  const pick = picker(seed);
  const latest = new Map();
  return range(0, STEPS).flatMap((step) => {
    const ids = step === 0 ? range(2, 32) : range(0, pick([1, 1, 2, 3])).map(() => pick(range(0, 36)));
    const leaver = latest.get(pick(range(0, 36)));
    if (mayLeave && leaver) leaver.until ??= step;
    return [...new Set(ids)].map((id) => {
      if (latest.has(id)) latest.get(id).until ??= step;
      latest.set(id, { step, cells: rowOf(pick, id, step) });
      return latest.get(id);
    });
  });
}

const csv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');

const asLog = (history) => csv(history.map(({ step, cells }) => ({ time: timeOf(step), ...cells })));

const asSpans = (history) =>
  csv(
    history.map(({ step, until, cells }) => ({ valid_from: timeOf(step), valid_to: until && timeOf(until), ...cells })),
  );

const asSnapshots = (history) =>
  csv(
    range(0, STEPS).flatMap((now) =>
      history
        .filter(({ step, until = STEPS }) => step <= now && now < until)
        .map(({ cells }) => ({ time: timeOf(now), ...cells }))
        .reverse(),
    ),
  );

const TABLES = {
  offers: ['offer_terms', 'offer_spans'],
  replicas: ['cluster_names', 'cluster_spans', 'replica_spans', 'vacancy_spans', 'use_periods', 'open_use'],
};

const contentsOf = (ledger, kind) =>
  answersTo(ledger, [
    ...[...TABLES[kind], 'coverage'].map((table) => `select * from gpuledger_private.${table}`),
    'select * from offer_history',
    'select started_at, outcome, items, changes from polls',
  ]);

const CASES = [1, 2].flatMap((seed) => [
  { seed, kind: 'replicas', rowOf: replicaRow },
  { seed, kind: 'offers', rowOf: offerRow },
]);

async function ledgerOf(kind, files, options) {
  const ledger = await freshLedger();
  for (const file of files) await importText(ledger, kind, file, { staleAfterMs: 2 * HOUR_MS, ...options });
  return ledger;
}

test.each(CASES)('a log of $kind gives the ledger that whole snapshots give (seed $seed)', async (each) => {
  const { seed, kind, rowOf } = each;
  const history = historyOf(seed, rowOf, false);
  const autoscaled = seed === 2;
  const model = await ledgerOf(kind, [asSnapshots(history)], { changes: false, autoscaled });
  const expected = await contentsOf(model, kind);
  const options = { changes: true, autoscaled };
  expect(await contentsOf(await ledgerOf(kind, [asLog(history)], options), kind)).toEqual(expected);

  const grown = await ledgerOf(kind, [asLog(history.filter(({ step }) => step < STEPS / 2)), asLog(history)], options);
  expect(await contentsOf(grown, kind)).toEqual(expected);

  expect(await importText(model, kind, asLog(history), options)).toMatchObject({ snapshots: 0, repeats: STEPS });
  const altered = history.map((row, index) =>
    index === 99 ? { ...row, cells: { ...row.cells, price_per_hour: 7 } } : row,
  );
  await expect(importText(model, kind, asLog(altered), options)).rejects.toThrow(`${timeOf(history[99].step)} differs`);
});

test.each(CASES)('spans of $kind give the ledger that whole snapshots give (seed $seed)', async (each) => {
  const { seed, kind, rowOf } = each;
  const history = historyOf(seed, rowOf, true);
  const model = await ledgerOf(kind, [asSnapshots(history)], { changes: false, autoscaled: true });
  const ledger = await ledgerOf(kind, [asSpans(history)], { autoscaled: true });
  expect(await contentsOf(ledger, kind)).toEqual(await contentsOf(model, kind));
});
