/** Exchange rates, and the buyer's questions. */
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { shellOn } from '../support/cli.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';

const daysAgo = (count) => new Date(Date.now() - count * DAY_MS);
const today = () => new Date().toJSON().slice(0, 10);
const valuesOf = (rows) => rows.map(Object.values);

test('a rate is the latest of the past week on which both currencies have one, and can be corrected', async () => {
  const ledger = await freshLedger();
  await recordRates(ledger, { '2026-03-05': { USD: 1.2, GBP: 0.8 }, '2026-03-06': { USD: 1 } });
  expect(await recordRates(ledger, { '2026-03-05': { USD: 1.2 }, '2026-03-06': { USD: 1.25 } })).toMatchObject({
    changes: 1,
  });
  for (const [from, to, day, rate] of [
    ['EUR', 'USD', '2026-03-08', 1.25],
    ['usd', 'EUR', '2026-03-13', 0.8],
    ['GBP', 'USD', '2026-03-08', 1.5],
    ['EUR', 'USD', '2026-03-14', null],
    ['EUR', 'USD', '2026-03-04', null],
    ['AED', 'AED', '2026-03-08', 1],
  ]) {
    expect(await ledger.column('select exchange_rate($1, $2, $3)', from, to, new Date(day)), `${from} ${day}`).toEqual([
      rate,
    ]);
  }
});

async function ledgerWith(offers) {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers', { staleAfterMs: 30 * DAY_MS });
  await feed.record(daysAgo(4), offers.slice(1));
  await feed.record(daysAgo(1), offers);
  await recordRates(ledger, { [today()]: { USD: 1.25 } });
  return ledger;
}

const WAYS = [
  offer({ provider: 'late', gpu_count: 16, price_per_hour: 40, multi_node: true }),
  offer({ provider: 'prepaid', gpu_count: 8, price_per_hour: 16, extras_per_hour: 1, prepaid_hours: 720 }),
  offer({ provider: 'euro', gpu_count: 4, price_per_hour: 8, currency: 'EUR', interconnect_type: 'InfiniBand' }),
  offer({ provider: 'dirham', gpu_count: 1, price_per_hour: 1, currency: 'AED' }),
  offer({ provider: 'listed', gpu_count: 8, price_per_hour: 8, market: 'list' }),
  offer({ provider: 'gone', price_per_hour: 0.1, stock: 'unavailable' }),
  offer({ provider: 'unpriced', price_per_hour: null }),
];

test('a job costs whole machines, with extras, prepayment and currency, and list prices come last', async () => {
  const rows = await (await ledgerWith(WAYS)).rows(`
    select provider, rank, machines, total_cost, ranked_currency, is_interconnected, is_stock_confirmed,
      round(in_stock_ratio::numeric, 2)
    from job_costs(12, '100 hours')`);
  expect(valuesOf(rows)).toEqual([
    ['euro', 1, 3, 3000, 'USD', null, false, 1],
    ['late', 2, 1, 4000, 'USD', true, true, 0.25],
    ['prepaid', 3, 2, 24_480, 'USD', false, false, 1],
    ['dirham', 1, 12, 1200, 'AED', false, false, 1],
    ['listed', 1, 2, 1600, 'USD', false, false, null],
  ]);
});

test('cost says what is not confirmed and what is ranked apart, and ranks in the currency of the settings', async () => {
  const user = shellOn(await ledgerWith(WAYS), { currency: 'eur' });
  const { stdout, stderr } = await user.succeed('cost', 'h100', '--count', '12', '--for', '100h');
  expect(stdout).toMatch(/€2,400 .* 3 × 4 +ask .*euro +test[\s\S]*List prices[\s\S]*€1,280 +\$1,600 /);
  expect(stderr).toMatch(/several machines is not confirmed[\s\S]*Prices in AED are ranked apart/);
});

test("providers' median is in one currency, and a provider that arrives does not seem to move it", async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers', { staleAfterMs: 30 * DAY_MS });
  const market = (factor) => [
    offer({ provider: 'a', price_per_hour: 2 * factor }),
    offer({ provider: 'a', price_per_hour: 9 * factor, cloud_id: 'costly' }),
    offer({ provider: 'b', price_per_hour: 3.2 * factor, currency: 'EUR' }),
  ];
  await feed.record(daysAgo(8), market(1));
  await feed.record(daysAgo(2), [...market(0.5), offer({ provider: 'c', price_per_hour: 7 })]);
  await recordRates(
    ledger,
    Object.fromEntries([9, 4].map((days) => [daysAgo(days).toJSON().slice(0, 10), { USD: 1.25 }])),
  );

  const rows = await ledger.rows("select * from provider_summary(now() - interval '30 days', now(), quote => 2.5)");
  expect(rows).toMatchObject([
    { provider: 'a', rank: 1, ranked_price: 1, usual_price: expect.closeTo(1.75, 3), in_stock_ratio: 1 },
    { provider: 'b', rank: 2, ranked_price: 2, best_price: 1.6, currency: 'EUR' },
    { provider: 'c', rank: 3, ranked_price: 7, in_stock_ratio: expect.closeTo(0.25, 3) },
  ]);
  expect(rows[0]).toMatchObject({
    median_price: 2,
    median_change_percent: -50,
    cheaper_than_quote: 2,
    quote_percent_above_median: 25,
  });
  const medians = await ledger.rows(
    "select distinct median_price, provider_count from median_history($1, $2, '1 hour') order by 1",
    ...[daysAgo(7), daysAgo(3)],
  );
  expect(medians).toEqual([{ median_price: 3, provider_count: 2 }]);
  const { stdout } = await shellOn(ledger).succeed('providers', 'h100', '--quote', '2.50');
  expect(stdout).toContain("Your quote of $2.50 is fair: +25% against the day's H100 index of $2.00.");
});

test('prices ranks across currencies or by memory, and names a source that is missing', async () => {
  const ledger = await ledgerWith([
    offer({ provider: 'dollar' }),
    offer({ provider: 'euro', price_per_hour: 1.8, currency: 'EUR' }),
    offer({ provider: 'roomy', gpu: 'H200 SXM', price_per_hour: 3 }),
  ]);
  const expired = await feedOf(ledger, 'offers', { source: 'expired', staleAfterMs: HOUR_MS });
  await expired.record(daysAgo(1), [offer({ price_per_hour: 0.5 })]);
  const user = shellOn(ledger);
  const { stdout, stderr } = await user.succeed('prices', '--per-gb', '--limit', '5', '--format', 'json');
  expect(JSON.parse(stdout)).toMatchObject([
    { provider: 'roomy', missing_sources: [] },
    { provider: 'dollar', rank: 1, best_price: 2, missing_sources: ['expired'] },
    { provider: 'euro', rank: 2, ranked_price: 2.25 },
  ]);
  expect(stderr).toMatch(/expired\/offers is stale.*missing from these figures/);
});

test('a provider that has dropped out is named, and a quote is not called the cheapest without it', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers', { staleAfterMs: HOUR_MS });
  const steady = offer({ provider: 'steady', price_per_hour: 3.5 });
  await feed.record(Date.now() - 1.2 * HOUR_MS, [steady, offer({ provider: 'cheap' })]);
  await feed.record(Date.now() - 0.5 * HOUR_MS, [steady], { confirmed: new Set() });
  const { stdout, stderr } = await shellOn(ledger).succeed('providers', 'h100', '--quote', '2.5');
  expect(stdout).toContain('That leaves out cheap, whose price is not known.');
  expect(stderr).toMatch(/1 offer of cheap.*The last price was \$2\.00/);
});
