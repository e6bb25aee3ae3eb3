import { expect, test } from 'vitest';
import { updateNames } from '../../src/app/migrate.ts';
import { DAY_MS } from '../../src/model/duration.ts';
import { shellOn } from '../support/cli.ts';
import { importText } from '../support/import.ts';
import { emptyDatabase, freshLedger } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';

const offers = (...rows) =>
  ['time,gpu,price_per_hour', ...rows.map(([hour, price]) => `2026-06-01T0${hour}:00Z,H100,${price}`)].join('\n');

function importer(ledger) {
  const user = shellOn(ledger);
  return (content, kind = 'offers', ...more) =>
    user.run('import', kind, user.write('in.csv', content), '--source', 'archive', ...more);
}

test('a file can be imported again and continued, but history is never rewritten or dropped in silence', async () => {
  const ledger = await emptyDatabase();
  const load = importer(ledger);
  expect(await load(offers([3, 3], [2, 2]))).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('A snapshot holds for 3h at most'),
  });
  expect(await load(offers([2, 2], [3, 3]))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('nothing has changed'),
  });
  expect(await load(offers([3, 3], [4, 3]))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Added 1 snapshot with 0 changes'),
  });
  await expect(importText(ledger, 'offers', offers([1, 1], [5, 5]))).rejects.toThrow(
    /is older than the last.*another name/,
  );
  expect(await load(offers([4, 9], [5, 5]))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('differs from the one with that time'),
  });

  expect(await ledger.rows('select price_per_hour, valid_to from offer_history order by valid_from')).toEqual([
    { price_per_hour: 2, valid_to: new Date('2026-06-01T03:00Z') },
    { price_per_hour: 3, valid_to: new Date('2026-06-01T07:00Z') },
  ]);
  expect([await ledger.count('polls'), await ledger.count('feed_status'), await ledger.count('feed_gaps')]).toEqual([
    3, 0, 0,
  ]);
  const window = ['--since', '2026-06-01T02:00Z', '--until', '2026-06-01T06:00Z'];
  expect(await shellOn(ledger).json('prices', ...window)).toMatchObject([{ best_price: 3, usual_price: 2.75 }]);
});

test('a bad row at the very end leaves nothing stored, and without it the outage ends as unknown with the file', async () => {
  const ledger = await freshLedger();
  const load = importer(ledger);
  const rows = range(0, 12_000).map(
    (index) => `${1_780_000_000 + 60 * Math.floor(index / 100)},c,r${index % 100},${index === 11_999 ? 'down' : 'up'}`,
  );
  const file = ['time,cluster,replica_id,state', ...rows].join('\n');
  expect(await load(`${file}\n1780007200,c,r0,`, 'replicas')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Line 12002, column state.*\nNothing was stored/),
  });
  expect(await ledger.count('feeds')).toBe(0);
  await importText(ledger, 'replicas', file);
  expect(await ledger.rows('select * from outages')).toMatchObject([
    { cluster_id: 'c', replica_id: 'r99', ended_as: 'unknown', down_seconds: 180, lost_gpu_hours: null },
  ]);
});

test('a dry run reads standard input, shows the prices and the merged rows, and leaves an empty database empty', async () => {
  const ledger = await emptyDatabase();
  const trial = shellOn(ledger).start('import', 'offers', '-', '--source', 'archive', '--dry-run');
  trial.child.stdin.end(offers([1, 3], [1, 4], [2, 0.03], [3, 3]));
  expect(await trial.exited).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Would add 3 snapshots.*H100.* \$0\.030 +\$3\.00 +\$3\.00/s),
    stderr: expect.stringMatching(/1 row was merged.*Nothing was stored/s),
  });
  expect(await ledger.count("pg_namespace where nspname like 'gpuledger%'")).toBe(0);
});

test('--replace takes the place of one kind of history, but not in a dry run or with a bad row', async () => {
  const ledger = await freshLedger();
  const prices = () => ledger.column('select price_per_hour from offer_history');
  await importText(ledger, 'offers', offers([1, 9], [2, 9]));
  await importText(ledger, 'replicas', 'time,cluster,replica_id,state\n2026-06-01,c,r,up\n2026-06-02,c,r,up');

  await expect(importText(ledger, 'offers', offers([1, 2], [2, '']), { replace: true })).rejects.toThrow('Line 3');
  expect(await importer(ledger)(offers([1, 2], [2, 2]), 'offers', '--replace', '--dry-run')).toMatchObject({
    stdout: expect.stringContaining('Would delete the 2 snapshots'),
  });
  expect(await prices()).toEqual([9]);

  await importText(ledger, 'offers', offers([1, 2], [2, 2]), { replace: true });
  expect([await prices(), await ledger.count('replica_history')]).toEqual([[2], 1]);
});

test("a later file that respells a cluster's case continues the same cluster", async () => {
  const ledger = await freshLedger();
  const load = (day, name) =>
    importText(ledger, 'replicas', `time,cluster,replica_id,state\n${day},${name},r,down`, {
      staleAfterMs: 2 * DAY_MS,
    });
  await load('2026-06-01', 'Chat');
  await load('2026-06-02', 'CHAT');
  expect(await ledger.column('select cluster from outages')).toEqual(['Chat']);
});

/** Makes a file with the GPUs of each day from 1 June on. A GPU's price is the length of its name. */
const daily = (...days) =>
  [
    'time,gpu,price_per_hour',
    ...days.flatMap((gpus, day) => gpus.map((gpu) => `2026-06-0${day + 1},${gpu},${gpu.length}`)),
  ].join('\n');

test('rows of one time that differ in their words are never one offer, and the file is still a repeat', async () => {
  const ledger = await freshLedger();
  const both = ['H100 SXM5', 'H100 SXM'];
  const file = daily(['H100 SXM'], ['H100 SXM5'], both, both.toReversed());
  expect(await importText(ledger, 'offers', file)).toMatchObject({ mergedRows: 0 });
  expect(await ledger.count("offers_at('2026-06-04Z')")).toBe(2);
  expect(await ledger.count("offer_events where event = 'delisted' or time > '2026-06-03Z'")).toBe(0);
  expect(await importText(ledger, 'offers', file)).toMatchObject({ repeats: 4 });
});

test('a word for the interconnect makes another offer of the same label', async () => {
  const ledger = await freshLedger();
  await importText(ledger, 'offers', daily(['H100 SXM'], ['H100 SXM IB'], ['H100 SXM NVLink']));
  expect(await ledger.rows('select count(distinct offer_id) as offers, gpu from offer_history group by gpu')).toEqual([
    { offers: 3, gpu: 'H100 80GB SXM' },
  ]);
});

test("rows that a user's alias makes equal stay apart, so that removing the alias undoes it", async () => {
  const ledger = await freshLedger();
  await updateNames(ledger.db, { gpus: { big: 'H100 SXM' } });
  await importText(ledger, 'offers', daily(['big'], ['H100 SXM'], ['big', 'H100 SXM']));
  await updateNames(ledger.db, {});
  expect(await ledger.column('select gpu from offer_history order by price_per_hour')).toEqual([
    'big',
    'big',
    'H100 80GB SXM',
  ]);
});

test('--replace keeps the id of each offer that is still in the file', async () => {
  const ledger = await freshLedger();
  const history = () => ledger.rows('select * from offer_history order by gpu');
  const file = daily(['L4', 'T4'], ['L4']);
  await importText(ledger, 'offers', file);
  const before = await history();
  await importText(ledger, 'offers', file, { replace: true });
  expect(await history()).toEqual(before);
});

test('a bad row that follows a batch which is still on its way leaves nothing stored', async () => {
  const ledger = await freshLedger();
  const rows = range(0, 11_000).map((row) => {
    const time = new Date(Date.UTC(2026, 0, 1, Math.floor(row / 500))).toJSON();
    return `${time},${row === 10_200 ? '' : 'L40S'},site-${row % 500},2`;
  });
  const content = ['time,gpu,data_center,price_per_hour', ...rows].join('\n');
  await expect(importText(ledger, 'offers', content)).rejects.toThrow('Line 10202');
  expect(await ledger.count('polls')).toBe(0);
  expect(await ledger.count('offer_history')).toBe(0);
});
