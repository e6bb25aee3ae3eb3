import { expect, test } from 'vitest';
import { importText } from '../support/import.ts';
import { freshLedger } from '../support/ledger.ts';

const timeOf = (hour) => new Date(Date.UTC(2026, 0, 1, hour)).toJSON();
const HEADER = 'time,cluster,replica_id,gpu_count,state,gpus_allocated,gpus_busy';
const lineOf = ([hour, id, allocated = '', busy = '']) => `${timeOf(hour)},c,${id},8,up,${allocated},${busy}`;
const load = (ledger, rows, options) =>
  importText(ledger, 'replicas', [HEADER, ...rows.map(lineOf)].join('\n'), options);

const usedHours = (ledger, untilHour) =>
  ledger.column(
    `select sum(used_gpu_hours) from use_history('${timeOf(0)}', '${timeOf(untilHour)}', '1 day')
    group by replica_id order by replica_id`,
  );

test("in a log, a count holds until its replica's next row, where an empty cell is unknown, also as the log grows", async () => {
  const ledger = await freshLedger();
  const log = [
    [0, 'a', 8],
    [0, 'b', 4, 0.5],
    [2, 'a', 2],
    [200, 'a'],
    [300, 'b', 4],
  ];
  await load(ledger, log.slice(0, 3), { changes: true });
  await load(ledger, log, { changes: true });
  expect(await usedHours(ledger, 300)).toEqual([2 * 8 + 198 * 2, 300 * 0.5]);
  expect(await ledger.count('replica_history')).toBe(2);
});

test('a log in which only the counts change is not taken for snapshots', async () => {
  const ledger = await freshLedger();
  const start = [
    [0, 'a', 8],
    [0, 'b', 8],
    [0, 'c', 8],
  ];
  await expect(load(ledger, [...start, [1, 'a', 1], [2, 'b', 2], [3, 'c', 3]])).rejects.toThrow('--changes');
});

test('a file that comes again with other use is refused, and not passed over as a repeat', async () => {
  const ledger = await freshLedger();
  const withCounts = (...counts) => counts.map((count, hour) => [hour, 'a', count]);
  await load(ledger, withCounts('', '', ''));
  await expect(load(ledger, withCounts(1, 2, 3))).rejects.toThrow(/has other use .* --replace/);
  await load(ledger, withCounts(1, 2, 3), { replace: true });
  expect(await load(ledger, withCounts(1, 2, 3, 4))).toMatchObject({ snapshots: 1, repeats: 3 });
  await expect(load(ledger, withCounts(1, 5, 3))).rejects.toThrow('has other use');
  expect(await usedHours(ledger, 4)).toEqual([10]);
});

test("a count above a replica's GPUs is taken as all of them with a warning, and a negative one is refused", async () => {
  const ledger = await freshLedger();
  const { warnings } = await load(ledger, [
    [0, 'a', 8, 87],
    [1, 'a', 8, 0],
  ]);
  expect(warnings).toEqual([expect.stringContaining('above gpu_count for 1 replica')]);
  expect(await usedHours(ledger, 2)).toEqual([8]);
  await expect(
    load(ledger, [
      [2, 'a', -1],
      [3, 'a', 0],
    ]),
  ).rejects.toThrow('gpus_allocated');
});
