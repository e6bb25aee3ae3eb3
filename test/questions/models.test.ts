import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { siteOf } from '../support/site.ts';

const daysAgo = (count) => new Date((Math.floor(Date.now() / DAY_MS) - count) * DAY_MS);
const LONG = { staleAfterMs: 30 * DAY_MS };
const PCIE = 'H100 80GB PCIe';

test('a model is summed up over its labels and currencies, and only on demand unless asked', async () => {
  const ledger = await freshLedger();
  await recordRates(ledger, { [daysAgo(7).toJSON().slice(0, 10)]: { USD: 1.25 } });
  const feed = await feedOf(ledger, 'offers', LONG);
  const h100 = (factor) => [
    offer({ provider: 'a', price_per_hour: 3 * factor }),
    offer({ provider: 'b', price_per_hour: 4 * factor }),
    offer({ provider: 'b', gpu: PCIE, price_per_hour: 5 * factor }),
    offer({ provider: 'c', gpu: PCIE, price_per_hour: 2 * factor, currency: 'EUR' }),
    offer({ provider: 'd', market: 'spot', price_per_hour: 1 }),
  ];
  const others = [
    offer({ gpu: 'L4 24GB', market: 'spot' }),
    offer({ gpu: 'T4 16GB', market: 'list', price_per_hour: 0.5 }),
    offer({ gpu: 'V100 16GB', provider: null }),
  ];
  // The A100 is in stock on the first day under one label, and on the second under another.
  await feed.record(daysAgo(6), [...h100(1), ...others, offer({ gpu: 'A100 40GB SXM' })]);
  await feed.record(daysAgo(5), [...h100(1), ...others, offer({ gpu: 'A100 80GB SXM' })]);
  await feed.record(daysAgo(4), [...h100(1.1), ...others]);
  const site = siteOf(ledger);
  const window = `since=${daysAgo(6).toJSON()}&until=${daysAgo(2).toJSON()}`;

  expect(await site.json(`/tables/models?${window}`)).toMatchObject([
    {
      gpu_model: 'H100',
      labels: [PCIE, 'H100 80GB SXM'],
      best_price: 2.75,
      best_gpu: PCIE,
      best_provider: 'c',
      index_price: 3.3,
      change_percent: expect.closeTo(10),
      offers: 4,
      provider_count: 3,
      in_stock_ratio: 1,
      other_markets: ['spot'],
    },
    { gpu_model: 'T4', best_price: 0.5, best_market: 'list', in_stock: null, offers: null, provider_count: 1 },
    { gpu_model: 'A100', best_price: null, in_stock: false, offers: 0, in_stock_ratio: 0.5 },
    { gpu_model: 'L4', best_price: null, in_stock: null, other_markets: ['spot'] },
    { gpu_model: 'V100', offers: 1, provider_count: null },
  ]);
  expect(await site.json(`/tables/models?${window}&markets=spot&sort=best`)).toMatchObject([
    { gpu_model: 'H100', best_price: 1, index_price: null },
    { gpu_model: 'L4', best_price: 2 },
  ]);
  expect(await site.json('/tables/models?since=2999-01-01&until=2999-02-01')).toHaveLength(5);
  const found = async (search) => (await site.json(`/tables/models?search=${search}`)).map((row) => row.gpu_model);
  expect([await found('80-gb'), await found('100 40'), await found('z9')]).toEqual([['H100', 'A100'], ['A100'], []]);
});

test("a model's change has the cuts that its providers make one after another, and not the price of one that arrives", async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers', LONG);
  const offers = (...prices) => prices.map((price_per_hour, index) => offer({ provider: `p${index}`, price_per_hour }));
  await feed.record(daysAgo(6), offers(2, 4, 6));
  await feed.record(daysAgo(5), offers(1, 4, 6));
  await feed.record(daysAgo(4), offers(1, 3, 6));
  await feed.record(daysAgo(3), offers(1, 3, 5.4, 20, 30));
  const site = siteOf(ledger);
  expect(await site.json('/tables/models?since=30d')).toMatchObject([{ index_price: 5.4, change_percent: -25 }]);
  expect(await site.json(`/tables/models?until=${daysAgo(5.5).toJSON()}`)).toMatchObject([{ change_percent: null }]);
});

test("a stale source makes a model's price an upper bound, or unknown, and never sold out", async () => {
  const ledger = await freshLedger();
  const stale = await feedOf(ledger, 'offers', { source: 'stale', staleAfterMs: HOUR_MS });
  await stale.record(daysAgo(2), [offer({ gpu: PCIE, price_per_hour: 1 }), offer({ gpu: 'B200 180GB SXM' })]);
  await (await feedOf(ledger, 'offers', LONG)).record(daysAgo(2), [offer({ price_per_hour: 3 })]);
  const site = siteOf(ledger);
  expect(await site.json('/tables/models')).toMatchObject([
    { gpu_model: 'H100', best_price: 3, is_observed: false, in_stock: true, missing_sources: ['stale'] },
    { gpu_model: 'B200', best_price: null, is_observed: false, in_stock: null, offers: null, provider_count: null },
  ]);
  expect(await site.text('/gpus')).toMatch(/stale sources: stale\..* H100 ≤ \$3\.00 .* B200 unknown unknown/);
});
