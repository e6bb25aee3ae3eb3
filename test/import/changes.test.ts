import { expect, test } from 'vitest';
import { updateSummaries } from '../../src/ledger/summaries.ts';
import { importText } from '../support/import.ts';
import { freshLedger } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';

const timeOf = (hour) => new Date(Date.UTC(2026, 0, 1, hour)).toJSON();
const file = (rows) =>
  ['time,cluster,replica_id,state', ...rows.map(([hour, id, state]) => `${timeOf(hour)},c,${id},${state}`)].join('\n');

const LOG = [
  ...['a', 'b', 'c', 'd'].map((id) => [0, id, 'up']),
  [1, 'a', 'down'],
  [2, 'b', 'down'],
  [3, 'b', 'up'],
  [73, 'a', 'up'],
  [100, 'c', 'stopped'],
];
const load = (ledger, rows, options = { changes: true }) => importText(ledger, 'replicas', file(rows), options);
const totals = (ledger) =>
  ledger.rows(`select up_hours, down_hours, unknown_hours, outages from reliability('${timeOf(0)}', now(), 'all')`);
const TRUTH = [{ up_hours: expect.closeTo(327, 3), down_hours: 73, unknown_hours: 0, outages: 2 }];

test("a row of a log holds until its replica's next, or the file's last time, in whatever order the rows come", async () => {
  const ledger = await freshLedger();
  await load(ledger, LOG.toReversed());
  expect(await totals(ledger)).toEqual(TRUTH);
});

test('a log that has grown continues its source without a gap, and its new part alone is refused', async () => {
  const ledger = await freshLedger();
  await load(ledger, LOG.slice(0, -2));
  await expect(load(ledger, LOG.slice(-2))).rejects.toThrow('Import the whole log');
  expect(await load(ledger, LOG)).toMatchObject({ snapshots: 2, repeats: 4 });
  expect(await load(ledger, LOG)).toMatchObject({ snapshots: 0, repeats: 6 });
  expect(await totals(ledger)).toEqual(TRUTH);
});

test('a log is refused without --changes, but snapshots whose replicas come and go are not', async () => {
  const ledger = await freshLedger();
  const twoReplicas = LOG.filter(([, id]) => id < 'c');
  for (const rows of [LOG, LOG.slice(4), twoReplicas])
    await expect(load(ledger, rows, {})).rejects.toThrow('--changes');

  const rolling = range(0, 20).flatMap((hour) => range(hour, hour + 3).map((id) => [hour, id, 'up']));
  expect(await load(ledger, rolling, {})).toMatchObject({ snapshots: 20 });
  const jobs = range(0, 5).map((hour) => [hour, `job-${hour}`, 'up']);
  await expect(load(ledger, jobs, { source: 'jobs' })).rejects.toThrow('--no-changes');
  expect(await load(ledger, jobs, { source: 'jobs', changes: false })).toMatchObject({ snapshots: 5 });
});

test('of two changes at one time the later line holds, but only where the lines are in order of time', async () => {
  const ledger = await freshLedger();
  const rows = LOG.toSpliced(-1, 0, [80, 'd', 'down'], [80, 'd', 'up']);
  await expect(load(ledger, rows.toReversed())).rejects.toThrow('at the same time');
  expect((await load(ledger, rows)).remarks.join()).toContain('1 row');
  expect(await totals(ledger)).toEqual(TRUTH);
});

test('a cluster wants what its latest row says, and replicas that join the log late get a remark', async () => {
  const ledger = await freshLedger();
  const rows = ['01,c,a,up,1', '02,c,b,up,2', '03,c,a,down,'].map((row) => `2026-01-${row}`);
  const content = ['time,cluster,replica_id,state,replicas_wanted', ...rows].join('\n');
  const { remarks } = await importText(ledger, 'replicas', content, { changes: true });
  expect(remarks.join()).toContain('1 of the 2 replicas');
  expect(await ledger.column('select replicas_wanted from cluster_history order by valid_from')).toEqual([1, 2, 2]);
});

test('a log that has grown leaves no gap where the mark of its earlier end is gone, unless that row changed something', async () => {
  const ledger = await freshLedger();
  await load(ledger, [...LOG.slice(0, -2), [50, 'c', 'up']]);
  await load(ledger, LOG);
  expect(await totals(ledger)).toEqual(TRUTH);

  const options = { source: 'corrected', changes: true };
  await load(ledger, [...LOG.slice(0, -2), [50, 'c', 'down']], options);
  await load(ledger, LOG, options);
  const downHours = "select sum(down_hours) from reliability('2026-01-01', now(), 'all', sources => '{corrected}')";
  expect(await ledger.column(downHours)).toEqual([expect.closeTo(50, 3)]);
});

const hoursInStock = (ledger) =>
  ledger.column("select in_stock_ratio * observed_hours from stock_summary('2026-01-01Z', '2026-05-01Z')");

test.each([
  {
    name: 'log',
    header: 'time',
    versions: [[timeOf(0)], [timeOf(0), timeOf(2400)]],
    options: { changes: true, staleAfterMs: 1 },
  },
  {
    name: 'file of spans',
    header: 'valid_from,valid_to',
    versions: [
      [`${timeOf(0)},`],
      [`${timeOf(0)},${timeOf(120)}`],
      [`${timeOf(0)},${timeOf(2400)}`, `${timeOf(2400)},`],
    ],
  },
])('the time by which a $name has grown counts, although it was summarized as unknown', async (each) => {
  const ledger = await freshLedger();
  for (const times of each.versions) {
    const rows = times.map((time) => `${time},H100 SXM,2`);
    await importText(ledger, 'offers', [`${each.header},gpu,price_per_hour`, ...rows].join('\n'), each.options);
    await updateSummaries(ledger.db);
  }
  expect(await hoursInStock(ledger)).toEqual([expect.closeTo(2400, 3)]);
});
