import { expect, test } from 'vitest';
import { importText } from '../support/import.ts';
import { freshLedger } from '../support/ledger.ts';

const FOR_AN_HOUR = { staleAfterMs: 3_600_000 };
const timeOf = (hour) => new Date(Date.UTC(2026, 0, 1, hour)).toJSON();
const file = (columns, rows) =>
  [`time,cluster,replica_id,state,${columns}`, ...rows.map(([hour, rest]) => `${timeOf(hour)},c,${rest}`)].join('\n');

test("a replica's price is read as an offer's is, and one that is empty or 0 is no price", async () => {
  const ledger = await freshLedger();
  const rows = ['a,up,8,Lambda Labs,preemptible,€20/hr,', 'b,up,8,,,,2.5', 'c,up,8,acme,,0,', 'd,up,8,,,,'];
  const columns = 'gpu_count,provider,market,price_per_hour,price_per_gpu_hour';
  await importText(
    ledger,
    'replicas',
    file(
      columns,
      rows.map((row) => [0, row]),
    ),
    FOR_AN_HOUR,
  );
  const stored = await ledger.rows(
    'select provider, market, price_per_hour::float8, currency from replica_history order by replica_id',
  );
  expect(stored.map(Object.values)).toEqual([
    ['lambda', 'spot', 20, 'EUR'],
    [null, null, 20, 'USD'],
    ['acme', null, null, null],
    [null, null, null, null],
  ]);
});

test('a price per GPU is refused where the GPUs are not counted', async () => {
  const loading = importText(await freshLedger(), 'replicas', file('price_per_gpu_hour', [[0, 'a,up,2']]), FOR_AN_HOUR);
  await expect(loading).rejects.toThrow('gpu_count');
});

test('a price that changes splits a span but no outage, and the same file imports again as repeats', async () => {
  const ledger = await freshLedger();
  const text = file('price_per_hour', [
    [0, 'a,down,2'],
    [1, 'a,down,3'],
    [2, 'a,up,3'],
  ]);
  await importText(ledger, 'replicas', text);
  expect(await ledger.rows('select from replica_history')).toHaveLength(3);
  expect(await ledger.rows('select down_seconds from outages')).toEqual([{ down_seconds: 7200 }]);
  expect(await importText(ledger, 'replicas', text)).toMatchObject({ snapshots: 0, repeats: 3 });
  await expect(importText(ledger, 'replicas', text.replace('down,2', 'down,9'))).rejects.toThrow('--replace');
});

test('missing time keeps the price of the replica that left, and a place that none filled has only a provider', async () => {
  const ledger = await freshLedger();
  const rows = [
    [0, 'a,up,2,acme,2'],
    [0, 'b,up,2,acme,3'],
    [1, 'a,up,3,acme,2'],
  ];
  await importText(ledger, 'replicas', file('replicas_wanted,provider,price_per_hour', rows));
  const missing = await ledger.rows(
    'select replica_id, provider, price_per_hour::float8 from gpuledger_private.vacancy_spans order by 1',
  );
  expect(missing.map(Object.values)).toEqual([
    ['b', 'acme', 3],
    [null, 'acme', null],
  ]);
});
