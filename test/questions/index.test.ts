/** One price for the market, on a ledger as it is on its first day: 90 days of second-hand list prices, and polls since now. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { updateSummaries } from '../../src/ledger/summaries.ts';
import { DAY_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { useCleanUp } from '../support/clean-ups.ts';
import { shellOn } from '../support/cli.ts';
import { importText } from '../support/import.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { siteOf, textOf } from '../support/site.ts';

const CREDIT = 'Prices by <Tracker>, CC BY 4.0';
const ESCAPED_CREDIT = 'Prices by &lt;Tracker&gt;, CC BY 4.0';
const listed = (provider, price_per_hour, gpu = 'H100 80GB SXM') =>
  offer({ provider, price_per_hour, gpu, market: 'list' });

const cleanUp = useCleanUp();
let ledger = null;
beforeAll(async () => {
  ledger = await freshLedger(cleanUp);
  const options = { source: 'tracker', credit: CREDIT, isSecondHand: true, staleAfterMs: 99 * DAY_MS };
  const tracker = await feedOf(ledger, 'offers', options);
  const neoclouds = [listed('acme', 1), listed('bolt', 3, 'H100 80GB PCIe'), listed('cove', 4), listed('dune', 5)];
  await tracker.record(Date.now() - 91 * DAY_MS, [...neoclouds, listed('aws', 6), listed('acme', 1, 'A100 80GB SXM')]);
  const own = {
    acme: [offer({ price_per_hour: 2, gpu_count: 1 }), offer({ gpu: 'L4 24GB PCIe', price_per_hour: 0.1 })],
    aws: [listed('aws', 7), listed('aws', 20, 'B300')],
  };
  // The polls begin before the day does, so that today's index is the same at any hour.
  for (const [source, offers] of Object.entries(own)) {
    const feed = await feedOf(ledger, 'offers', { source, staleAfterMs: 2 * DAY_MS });
    await feed.record(Date.now() - DAY_MS - MINUTE_MS, offers);
  }
  await updateSummaries(ledger.db);
});

const table = async (address) => siteOf(ledger).json(`/tables/${address}`);

test("the index has 90 days, in which a provider's own source takes over from the second-hand one", async () => {
  const rows = (await table('index?gpus=h100')).filter(({ segment }) => segment === 'neocloud');
  expect(rows).toHaveLength(91);
  expect(rows[0]).toMatchObject({ gpu_model: 'H100', low_price: 2.5, median_price: 3.5, provider_count: 4 });
  expect(rows.at(-1)).toMatchObject({ low_price: 2.75, median_price: 3.5, provider_count: 4, change_percent: 0 });
  expect((await table('index?gpus=h100 sxm&since=1d')).at(-1)).toMatchObject({ median_price: 4, provider_count: 3 });
});

test('rankings leave out a superseded price, but the usual price keeps the time before that', async () => {
  const sellers = async (address) => (await table(address)).map((row) => `${row.provider} ${row.source}`).sort();
  const ranked = ['acme acme', 'aws aws', 'bolt tracker', 'cove tracker', 'dune tracker'];
  for (const name of ['prices', 'offers', 'cost', 'providers'])
    expect(await sellers(`${name}?gpus=h100`), name).toEqual(ranked);
  expect(await sellers('prices?gpus=a100')).toEqual(['acme tracker']);
  const [aws] = await table('prices?gpus=h100&providers=aws');
  expect(aws).toMatchObject({ best_price: 7, usual_price: expect.closeTo(6.03, 1) });
  expect(await ledger.count("offers_now where source = 'tracker'")).toBe(6);
});

test.each([
  ['index?gpus=h100', true],
  ['history?providers=aws', true],
  ['cost?memory=80', true],
  ['offers?providers=aws&at=5d', true],
  ['offers?providers=aws', false],
  ['prices?providers=aws&since=1h', false],
  ['prices?markets=on_demand', false],
  ['prices?gpus=l4', false],
  ['stock?gpus=h100', false],
])('the table %s has the credit: %s', async (address, isCredited) => {
  const csv = parse(await siteOf(ledger).html(`/api/v1/tables/${address.replace('?', '.csv?')}`), { columns: true });
  for (const rows of [csv, await table(address)])
    expect(new Set(rows.map((row) => row.data_credit))).toEqual(new Set([isCredited ? CREDIT : undefined]));
});

test('a page and its JSON have the credit only where they have those prices', async () => {
  const site = siteOf(ledger);
  for (const path of ['/', '/gpus/h100']) expect(await site.html(path)).toContain(ESCAPED_CREDIT);
  for (const path of ['/gpus/l4', '/alerts', '/?sources=acme']) expect(await site.html(path)).not.toContain('CC BY');
  expect((await site.json('/overview')).market).toMatchObject({ credits: [CREDIT], index: { credits: [CREDIT] } });
});

test('commands, the report and a query of prices have the credit, and a quote has one verdict', async () => {
  const user = shellOn(ledger);
  const [quoted, saved, queried] = await Promise.all([
    user.succeed('providers', 'h100', '--quote', '4.9'),
    user.succeed('index', 'h100', '--format', 'csv'),
    user.succeed('sql', 'select price_per_hour from offers_now'),
    user.succeed('report', '--output', 'report.html'),
  ]);
  expect(quoted.stdout.match(/Your quote.*/g)).toEqual([
    "Your quote of $4.90 is high: +40% against the day's H100 index of $3.50. The middle half of its 4 neoclouds ask $2.75 to $4.25.",
  ]);
  expect(quoted.stdout).toContain('it does not beat renting on demand at $3.50');
  for (const text of [quoted.stdout, saved.stdout, queried.stderr]) expect(text).toContain(CREDIT);
  const report = readFileSync(join(user.cwd, 'report.html'), 'utf8');
  expect(report).toContain(ESCAPED_CREDIT);
  expect(textOf(report)).toContain('H100 , neocloud $3.50');
});

test('a quote is good below the low quartile, and has no verdict under three providers', async () => {
  const verdictOf = async (query) => (await table(`providers?${query}`))[0];
  expect(await verdictOf('gpus=h100&quote=2.7')).toMatchObject({ quote_verdict: 'good', index_price: 3.5 });
  expect(await verdictOf('gpus=h100&quote=4.25')).toMatchObject({ quote_verdict: 'fair' });
  expect(await verdictOf('gpus=a100&quote=1')).toMatchObject({ quote_verdict: null, index_provider_count: 1 });
  expect(await verdictOf('gpus=h100')).toMatchObject({ quote_verdict: null, index_provider_count: null });
});

test('a quote breaks even at its share of the price on demand, whatever market it is held against', async () => {
  const [good] = await table('providers?gpus=h100&quote=2.8');
  expect(good).toMatchObject({ on_demand_index_price: 3.5, break_even_use_ratio: 0.8 });
  const { stdout } = await shellOn(ledger).succeed('providers', 'h100', '--quote', '2.8');
  expect(stdout).toContain('beats renting on demand at $3.50 if you use the GPUs more than 80% of the time');
  expect(await table('providers?gpus=a100&quote=1')).toMatchObject([{ break_even_use_ratio: null }]);

  const market = await freshLedger();
  const offers = ['a', 'b', 'c'].flatMap((provider) => [
    offer({ provider, cloud_id: `${provider}-now`, price_per_hour: 4 }),
    offer({ provider, cloud_id: `${provider}-year`, market: 'reserved', price_per_hour: 2 }),
  ]);
  await (await feedOf(market, 'offers')).record(Date.now() - MINUTE_MS, offers);
  const [reserved] = await siteOf(market).json('/tables/providers?gpus=h100&quote=3&markets=reserved');
  expect(reserved).toMatchObject({ index_price: 2, quote_verdict: 'high', break_even_use_ratio: 0.75 });
});

test("the overview and a GPU's page lead with the prices that have a past", async () => {
  const site = siteOf(ledger);
  const { market } = await site.json('/overview');
  expect(market.featured.slice(-2)).toEqual(['B300 288GB SXM', 'L4 24GB PCIe']);
  expect(market.index.models[0]).toBe('H100');
  const narrowed = (await site.json('/overview?gpus=h100 sxm')).market.index.rows;
  expect(narrowed.at(-1)).toMatchObject({ segment: 'neocloud', provider_count: 3 });
  expect((await site.json('/gpus/H100 80GB SXM')).market).toBe('list');
  const [card] = (await site.html('/')).match(/aria-label="The best price of H100 80GB SXM".*?<\/figure>/s);
  expect(card).toContain('tone-list');
});

test("an imported file's last snapshot is in the index", async () => {
  const archive = await freshLedger();
  const rows = ['a,2', 'b,3', 'c,7'].map((row) => `2026-03-01,H100,${row}`);
  await importText(archive, 'offers', ['time,gpu,provider,price_per_hour', ...rows].join('\n'), {
    staleAfterMs: DAY_MS,
  });
  const site = siteOf(archive);
  expect((await site.json('/tables/index')).at(-1)).toMatchObject({
    time: '2026-03-01T00:00:00.000Z',
    median_price: 3,
  });
  expect((await site.json('/tables/providers?gpus=h100&quote=3'))[0].quote_verdict).toBe('fair');
});

test('a job that needs some memory takes whole machines of any model whose memory is known', async () => {
  const market = await freshLedger();
  await (await feedOf(market, 'offers')).record(Date.now() - MINUTE_MS, [
    offer({ gpu_count: 8, price_per_hour: 20 }),
    offer({ gpu: 'H200 141GB SXM', gpu_count: 2, price_per_hour: 6 }),
    offer({ gpu: 'Mystery', price_per_hour: 0.01 }),
  ]);
  const ways = async (query) =>
    (await siteOf(market).json(`/tables/cost?${query}`)).map((row) => [
      row.machines,
      row.total_gpu_memory_gb,
      row.total_cost,
    ]);
  expect(await ways('memory=640')).toEqual([
    [3, 846, 18],
    [1, 640, 20],
  ]);
  expect(await ways('memory=641&for=2h')).toEqual([
    [3, 846, 36],
    [2, 1280, 80],
  ]);
  expect(await ways('memory=80&count=8')).toEqual([
    [1, 640, 20],
    [4, 1128, 24],
  ]);
});
