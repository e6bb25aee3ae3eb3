import { expect, test } from 'vitest';
import { prepareDemo } from '../../src/demo/backfill.ts';
import { demoSettings } from '../../src/demo/settings.ts';
import { DAY_MS } from '../../src/model/duration.ts';
import { claimRows } from '../../src/queries/claims.ts';
import { demoLedger } from '../support/demo.ts';
import { emptyDatabase, feedOf, freshLedger } from '../support/ledger.ts';

test('the demo has 30 days of churn, scarce nodes, price moves, a flapping replica, a bad node, a gap and a source that fails', async () => {
  const ledger = await emptyDatabase();
  await prepareDemo(ledger.db);
  const one = async (query) => (await ledger.column(query))[0];
  const month = "now() - interval '30 days', now()";

  const offers = await one(
    `select sum(avg_offers * observed_hours) from stock_history(${month}, '1 day', sources => '{demo-prime}')`,
  );
  expect(
    (await ledger.count("offer_events where source = 'demo-prime' and event in ('listed', 'delisted')")) / offers,
  ).toBeCloseTo(0.2, 1);
  expect(
    await one(
      `select max(in_stock_ratio) from stock_summary(${month}, gpus => '{b200}', markets => '{on_demand}', min_gpu_count => 8)`,
    ),
  ).toBeLessThan(0.5);
  expect(await ledger.count("offer_events where event = 'price_changed'")).toBeGreaterThan(10);
  expect(await one(`select id from reliability(${month}, 'replica') order by outages desc`)).toBe('embeddings-3');
  expect(await one(`select id from reliability(${month}, 'node') order by uptime_ratio`)).toBe('node-4');
  expect(await ledger.column('select count(*) from feed_gaps group by source, feed order by source')).toEqual([
    1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1,
  ]);
  expect(await ledger.column("select distinct source from polls where outcome = 'failed'")).toEqual(['demo-direct']);
  expect(
    await ledger.count("cheapest_offers(now()) where currency = 'EUR' and ranked_currency = 'USD'"),
  ).toBeGreaterThan(0);
  const lastMonth = { since: new Date(Date.now() - 30 * DAY_MS), until: new Date() };
  expect((await claimRows(ledger.db, demoSettings().contracts[0], lastMonth))[0].credit).toBeGreaterThan(0);
  expect(await ledger.count("offers_now where market = 'list'")).toBeGreaterThan(0);
});

test('the demo has several providers, a renewal, an idle node, a preemption and an Xid', async () => {
  const ledger = await demoLedger();
  const month = "now() - interval '30 days', now()";
  const spendPer = async (per) =>
    Object.fromEntries((await ledger.rows(`select * from spend(${month}, '${per}')`)).map((row) => [row.name, row]));

  const { simcloud, mockstack, toycompute } = await spendPer('provider');
  for (const provider of [simcloud, mockstack])
    expect(provider.price_per_used_gpu_hour).toBeGreaterThan(provider.price_per_gpu_hour);
  expect(toycompute).toMatchObject({ cost: expect.any(Number), idle_cost: null });
  expect(await spendPer('contract')).toMatchObject({
    training: { price_per_gpu_hour: 3.2 },
    'training-renewed': { price_per_gpu_hour: 2.9 },
  });
  expect((await spendPer('replica'))['worker-4'].used_gpu_hours).toBe(0);
  expect(await ledger.column(`select name from reliability(${month}, 'provider') where preemptions > 0`)).toEqual([
    'toycompute',
  ]);
  expect(await ledger.column("select distinct source || '/' || replica_id from gpu_errors where code = 79")).toEqual([
    'demo-training/worker-2',
  ]);
  expect(await ledger.count("feeds where source not like 'demo-%'")).toBe(0);
});

test('the demo refuses a database with a real source in it', async () => {
  const ledger = await freshLedger();
  await feedOf(ledger, 'offers', { source: 'prime' });
  await expect(prepareDemo(ledger.db)).rejects.toThrow('holds the real source "prime"');
});
