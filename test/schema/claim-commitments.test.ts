/** Claims under a contract that has a period or committed GPUs. */
import { expect, test } from 'vitest';
import { claimCaveats, claimOutages, claimRows } from '../../src/queries/claims.ts';
import { renderClaim } from '../../src/web/claim.tsx';
import { CREDITS, claimLedger, contractOf, FOR_EVER, hour, ledgerOf, NOVEMBER } from '../support/claims.ts';
import { node, sourceOf } from '../support/describes.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf } from '../support/ledger.ts';

const sla = { credits: CREDITS };
const figures = (rows) => rows.map((row) => [row.name, row.bill, row.down_hours, row.credit]);

async function poolOf(steps, options) {
  const ledger = await claimLedger();
  const list = await sourceOf(ledger, 'train', options);
  for (const [at, names, more] of steps)
    await list(
      at,
      [...names].map((name) => node(name)),
      more,
    );
  return ledger;
}

const claimOf = async (db, contract, window) => ({
  contract,
  window,
  rows: await claimRows(db, contract, window),
  outages: await claimOutages(db, contract, window),
});

test('uptime, outages and the hours of the month are those of the part in which the contract holds', async () => {
  const ledger = await ledgerOf(1, [0, { a: 'down' }], [10, { a: 'up' }], [357, { a: 'down' }], [363, { a: 'up' }]);
  const contract = contractOf({ since: '2026-11-16', sla });
  const claim = await claimOf(ledger.db, contract, NOVEMBER);
  expect(claim.rows).toMatchObject([
    { bill: 7200, down_hours: 3, uptime_ratio: expect.closeTo(357 / 360, 9), credit: 720, cluster_rented_hours: 360 },
  ]);
  expect(claim.outages).toMatchObject([{ down_hours: 3, other_hours: 0 }]);
  expect(renderClaim(claim)).toMatch(/2026-11-16 00:00 to 2026-12-01 00:00.*crosses an edge/s);
  expect(await ledger.claim({ until: '2026-11-01' })).toEqual([]);
  expect(await ledger.claim({ until: '2026-11-02', time_zone: 'Europe/Berlin' })).toMatchObject([{ bill: 23 * 20 }]);
});

test('committed GPUs go to the replica that left until it is relieved, and the rest has a row of its own', async () => {
  const ledger = await poolOf([
    [0, 'ab'],
    [100, 'a'],
    [148, 'ac'],
  ]);
  const terms = { committed_gpus: 24, sla };
  const claim = await claimOf(ledger.db, contractOf(terms), NOVEMBER);
  expect(figures(claim.rows)).toEqual([
    ['b', 2960, 48, 2960],
    ['train (missing)', 14_400, 0, 0],
    ['a', 14_400, 0, 0],
    ['c', 11_440, 0, 0],
  ]);
  expect(claim.outages).toMatchObject([
    { replica_id: null, down_hours: 720, status_reason: 'Up to 8 of the committed GPUs were missing' },
    { replica_id: 'b', down_hours: 48, is_missing: true },
  ]);
  expect(renderClaim(claim)).toContain('24 GPUs, paid for whether listed or not');
  expect(figures(await ledger.claim({ ...terms, sla: { ...sla, per: 'cluster' } }))).toEqual([
    ['train', 43_200, 768, 43_200],
  ]);
  expect(
    await ledger.claim({ ...terms, sla: { ...sla, min_outage: '3d' }, nodes: 'b', committed_gpus: 8 }),
  ).toMatchObject([{ name: 'b', down_hours: 620 }]);
  expect(
    (await ledger.claim({ ...terms, sla: { ...sla, min_outage: '3d' } })).find(({ name }) => name === 'b'),
  ).toMatchObject({
    down_hours: 0,
    short_hours: 48,
  });
});

test('a replica that is missing by replicas_wanted is not counted again, and GPUs above the commitment are billed', async () => {
  const ledger = await poolOf(
    [
      [0, 'ab'],
      [100, 'a'],
      [148, 'ab'],
    ],
    { wanted: 2 },
  );
  const plain = await ledger.claim({ sla });
  expect(await ledger.claim({ sla, committed_gpus: 16 })).toEqual(plain);
  expect(await ledger.claim({ sla, committed_gpus: 8 })).toEqual(plain);
});

test('committed GPUs are billed for time that was not observed, and are not claimed for it', async () => {
  const ledger = await poolOf([[240, 'a', { staleAfterMs: 240 * 3_600_000 }]]);
  expect(await ledger.claim({ committed_gpus: 8, sla: { ...sla, per: 'cluster' } })).toMatchObject([
    { bill: 14_400, down_hours: 0, unobserved_hours: 480, credit: 0 },
  ]);
});

test("committed GPUs that are no one cluster's are claimed by themselves", async () => {
  const ledger = await poolOf([[0, 'a']]);
  await (await sourceOf(ledger, 'serve'))(0, [node('b')]);
  const claim = await claimOf(ledger.db, contractOf({ committed_gpus: 20, sla: { ...sla, per: 'cluster' } }), NOVEMBER);
  expect(figures(claim.rows)).toEqual([
    ['(committed GPUs)', 7200, 360, 7200],
    ['serve', 14_400, 0, 0],
    ['train', 14_400, 0, 0],
  ]);
  expect(claimCaveats(claim.rows)).toEqual([expect.stringContaining('2,880.00 of the GPU-hours')]);
  expect(renderClaim(claim)).toContain('Up to 4 of the committed GPUs were missing');
  expect(await ledger.claim({ committed_gpus: 8, clusters: 'never-delivered' })).toMatchObject([
    { bill: 14_400, down_hours: 0, unobserved_hours: 720, source: null },
  ]);
});

test('a replica that was down before it left has had one loss, even if its own price changed meanwhile', async () => {
  const ledger = await claimLedger();
  const feed = await feedOf(ledger, 'clusters', FOR_EVER);
  const list = (at, ...others) =>
    feed.record(hour(at), [cluster([replica('a'), ...others], { replicas_wanted: null })]);
  const b = (state, price_per_hour) => replica('b', state, { price_per_hour, currency: 'USD' });
  await list(0, b('up', 10));
  await list(10, b('down', 10));
  await list(20, b('down', 12));
  await list(21);
  await list(22, b('up', 12));
  const rows = await ledger.claim({ sources: 'test', committed_gpus: 16, sla: { credits: CREDITS, min_outage: '5h' } });
  expect(rows.find(({ name }) => name === 'b')).toMatchObject({ down_hours: 12, short_hours: 0 });
});
