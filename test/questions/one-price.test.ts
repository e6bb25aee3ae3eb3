/** One figure has one value on every surface, on a ledger with several currencies. */
import { beforeAll, expect, test } from 'vitest';
import { evaluate } from '../../src/alerts/evaluate.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { updateSummaries } from '../../src/ledger/summaries.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { claimTotals } from '../../src/queries/claims.ts';
import { hour, ledgerOf } from '../support/claims.ts';
import { useCleanUp } from '../support/clean-ups.ts';
import { shellOn } from '../support/cli.ts';
import { DASHBOARDS, expand } from '../support/grafana.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { KEYS } from '../support/provider.ts';
import { siteOf } from '../support/site.ts';

const daysAgo = (count) => new Date((Math.floor(Date.now() / DAY_MS) - count) * DAY_MS);
const dateOf = (time) => time.toJSON().slice(0, 10);
const dollars = offer({ price_per_hour: 3 });
const euros = offer({ provider: 'euro', price_per_hour: 2, currency: 'EUR' });
const dirhams = offer({ provider: 'gulf', price_per_hour: 1, currency: 'AED' });

/**
 * The best price is $3.00 for two days, €2 at 1.25 for two days, and €2 at 1.10 for two days. After that nothing is in
 * stock until a moment ago. So the usual price is (3 + 2.50 + 2.20) / 3. The offer in dirhams never has a rate.
 */
const USUAL = expect.closeTo(7.7 / 3, 3);
const cleanUp = useCleanUp();
let ledger = null;
beforeAll(async () => {
  ledger = await freshLedger(cleanUp);
  await recordRates(ledger, { [dateOf(daysAgo(7))]: { USD: 1.25 }, [dateOf(daysAgo(3))]: { USD: 1.1 } });
  const feed = await feedOf(ledger, 'offers', { staleAfterMs: 30 * DAY_MS });
  await feed.record(daysAgo(7), [dollars, dirhams]);
  await feed.record(daysAgo(5), [dollars, euros, dirhams]);
  await feed.record(daysAgo(1), [{ ...dollars, stock: 'unavailable' }]);
  await feed.record(Date.now() - 1000, [dollars, euros, dirhams]);
  await updateSummaries(ledger.db);
});

function panelRows(title, from, to) {
  const dashboard = DASHBOARDS.find(({ panels }) => panels.some((panel) => panel.title.startsWith(title)));
  const panel = dashboard.panels.find((each) => each.title.startsWith(title));
  return ledger.rows(expand(panel.targets[0].rawSql, dashboard, panel, { from, to }));
}

test('the best and the usual price are the same in the command, the JSON, the page, an alert and Grafana', async () => {
  const site = siteOf(ledger);
  const figures = { best_price: 2.2, usual_price: USUAL, ranked_currency: 'USD', unconverted_currencies: ['AED'] };

  const command = await shellOn(ledger).succeed('prices', 'h100');
  expect(command.stdout).toMatch(/against its mean\nfrom 2\d+-.* to .*\n.*\n.*€2\.00 \(\$2\.20\) +-14% +\$2\.57 .*\n$/);
  expect(command.stderr).toContain('leave out offers in AED');

  const [best, second] = await site.json('/tables/prices');
  expect([best, second]).toMatchObject([figures, figures]);
  const { market } = await site.json('/overview');
  expect(market.prices[0]).toMatchObject(figures);
  for (const { series } of [market, await site.json('/gpus/h100')])
    expect(series).toMatchObject([{ usual: { price: USUAL, currency: 'USD' } }]);

  const [overview, page] = [await site.text('/'), await site.text('/gpus/h100')];
  expect(overview).toMatch(/\$2\.20 on-demand, usually \$2\.57 -14% 1 GPU for €2\.00/);
  expect(await site.json('/tables/models')).toMatchObject([{ best_price: 2.2, unconverted_currencies: ['AED'] }]);
  expect(page).toMatch(/on-demand \$2\.20 .* usually \$2\.57\. -14%/);
  for (const text of [overview, page])
    expect(text).toMatch(/mean of the best price from 2\d+-.*leave out offers in AED/);

  const alerts = { cheap: { when: 'price_below', percent_below_usual: 10, for: '0s', gather: '0s' } };
  const { rules, sources } = buildSettings({ sources: { test: { type: 'prime' } }, alerts }, 'test', KEYS);
  const [message] = await evaluate(ledger.db, rules[0], sources);
  expect(message.alerts[0].text).toMatch(/\(\$2\.20\).*-14% against the usual \$2\.57 over the last 30 days.*AED/);

  expect(await panelRows('Against the last 30 days', daysAgo(1), new Date())).toMatchObject([
    { Best: 2.2, Usual: 2.57, 'Against usual': -14, 'Left out, with no rate': 'AED' },
  ]);
});

test("the price of each day is the same in the command, the pages' charts and Grafana", async () => {
  const [since, until] = [daysAgo(40), daysAgo(1)];
  const daily = [3, 3, 2.5, 2.5, 2.2, 2.2];
  const pricesIn = (rows, column) => rows.flatMap((row) => row[column] ?? []);
  const site = siteOf(ledger);
  const query = `since=${since.toJSON()}&until=${until.toJSON()}`;

  const window = ['--since', since.toJSON(), '--until', until.toJSON()];
  const { stdout, stderr } = await shellOn(ledger).succeed('history', 'h100', '--step', '1d', ...window);
  expect([...stdout.matchAll(/:\d\d +\$([\d.]+)/g)].map(([, price]) => Number(price))).toEqual(daily);
  expect(stderr).toContain('leave out offers in AED');
  expect(pricesIn(await site.json(`/tables/history?${query}`), 'avg_best_price_per_gpu_hour')).toEqual(daily);
  expect(pricesIn((await site.json(`/gpus/h100?${query}`)).price_history, 'price')).toEqual(daily);
  expect(pricesIn((await site.json(`/overview?${query}`)).market.price_history, 'price')).toEqual(daily);

  const line = await panelRows('Best price', since, until);
  expect(pricesIn(line, 'price')).toEqual(daily);
  expect(line[0].metric).toBe('H100 80GB SXM on_demand (without AED)');
});

test("a provider's usual price is that of its own series, and one with no rate keeps its currency", async () => {
  const usual = (price) => expect.closeTo(price, 3);
  expect(await siteOf(ledger).json('/tables/providers?gpus=h100')).toMatchObject([
    {
      provider: 'euro',
      best_price: 2,
      currency: 'EUR',
      ranked_price: 2.2,
      usual_price: usual(2.35),
      ranked_currency: 'USD',
    },
    { provider: 'acme', ranked_price: 3, usual_price: 3, ranked_currency: 'USD' },
    { provider: 'gulf', ranked_price: 1, usual_price: 1, ranked_currency: 'AED' },
  ]);
});

test('a window with no length still has the best price of any currency', async () => {
  expect(await ledger.rows("select * from price_summary(now(), now(), in_currency => 'USD')")).toMatchObject([
    { best_price: 2.2, usual_price: null, unconverted_currencies: ['AED'] },
  ]);
});

test("one cheap hour in euros hardly moves the market's price in a claim, which names a currency with no rate", async () => {
  const own = await ledgerOf(1, [0, { r1: 'up' }]);
  await recordRates(own, { '2026-10-30': { USD: 1 } });
  const feed = await feedOf(own, 'offers', { source: 'market', staleAfterMs: 2000 * HOUR_MS });
  await feed.record(hour(0), [dollars, dirhams, { ...euros, price_per_hour: 1 }]);
  await feed.record(hour(1), [dollars]);
  expect(claimTotals(await own.claim())).toMatchObject({
    marketPrices: [{ price: expect.closeTo((1 + 719 * 3) / 720, 5) }],
    marketCaveat: expect.stringContaining('leaves out offers in AED on'),
  });
});

test("a week or a month of history follows the time zone's calendar, also when its clocks change", async () => {
  const own = await freshLedger();
  const feed = await feedOf(own, 'offers', { staleAfterMs: 100 * DAY_MS });
  await feed.record(new Date('2026-02-20Z'), [dollars]);
  await feed.record(new Date('2026-03-31T22:00Z'), [offer({ price_per_hour: 2 })]);
  await updateSummaries(own.db);
  const site = siteOf(own);
  async function history(query) {
    const rows = await site.json(`/tables/history?time_zone=Europe/Berlin&${query}`);
    return rows.error ?? rows.map((row) => [row.time, row.observed_hours, row.avg_best_price_per_gpu_hour]);
  }

  expect(await history('step=month&since=2026-03-01&until=2026-05-01')).toEqual([
    ['2026-02-28T23:00:00.000Z', 31 * 24 - 1, 3],
    ['2026-03-31T22:00:00.000Z', 30 * 24, 2],
  ]);
  expect(await history('step=week&since=2026-03-29&until=2026-04-03')).toEqual([
    ['2026-03-22T23:00:00.000Z', 23, 3],
    ['2026-03-29T22:00:00.000Z', 96, 2.5],
  ]);
  expect(await history('step=1mo&month=2026-04')).toEqual([['2026-03-31T22:00:00.000Z', 30 * 24, 2]]);
  expect(await history('step=fortnight')).toContain('Write day, week, month');
  expect(await history('step=1m')).toContain('more than 10000 steps');
});
