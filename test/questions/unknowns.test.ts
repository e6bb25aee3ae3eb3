/** No true figure of money or use in this ledger is 0, so any 0 on a surface stands for something that is not known. */
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { shellOn } from '../support/cli.ts';
import { DASHBOARDS, expand, queriesOf } from '../support/grafana.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { siteOf, textOf } from '../support/site.ts';

/** Nothing is known of the use of any of these. */
const RENTALS = {
  priced: { price_per_hour: 16, currency: 'USD' },
  rateless: { price_per_hour: 900, currency: 'INR' },
  unpriced: {},
};

const MONEY_OR_USE = /cost|price|per hour|paid|index|used|idle|busy|allocated|^down$/i;
/** These say how much is not known, which may well be nothing. */
const ABOUT_GAPS = /unpriced|list_price_gpu_hours/;
const ZERO_IN_TEXT = /(\$|INR )0(\.0+)?(?![.\d])|\b0 (used|idle)/;

const zerosIn = (rows) =>
  rows.flatMap((row) =>
    Object.entries(row).filter(
      ([name, value]) => MONEY_OR_USE.test(name) && !ABOUT_GAPS.test(name) && /^0(\.0*)?$/.test(value),
    ),
  );
const columnOf = (rows, column, name = 'name') => Object.fromEntries(rows.map((row) => [row[name], row[column]]));

async function ledgerWithGaps() {
  const ledger = await freshLedger();
  const startMs = Date.now() - 5 * HOUR_MS;
  const fleet = await feedOf(ledger, 'clusters', { staleAfterMs: DAY_MS });
  for (const [hour, state] of ['up', 'down', 'up'].entries()) {
    const clusters = Object.entries(RENTALS).map(([name, rental]) =>
      cluster([replica(name, state, { stated_provider: name, ...rental })], { cluster_id: name, cluster: name }),
    );
    await fleet.record(startMs + hour * HOUR_MS, clusters);
  }
  const market = await feedOf(ledger, 'offers', { source: 'market', staleAfterMs: DAY_MS });
  await market.record(startMs, [offer({ price_per_hour: null }), offer({ gpu: 'B200 180GB SXM', currency: 'INR' })]);
  return ledger;
}

test('a missing price, rate or use is never shown as 0, on any surface', async () => {
  const ledger = await ledgerWithGaps();
  const user = shellOn(ledger);
  const site = siteOf(ledger);
  const some = expect.any(Number);

  const printed = async (command) => (await user.succeed(command)).stdout;
  const [spendTable, clustersTable, report] = await Promise.all(['spend', 'clusters', 'report'].map(printed));
  expect(spendTable).toMatch(/^unpriced +[\d.]+ +- +- +- /m);
  expect(clustersTable).toMatch(/unpriced +up .* unpriced +-$/m);
  expect(textOf(report)).toMatch(/Of that, idle not known .* have no price in USD.* Prices in INR are left out/);
  const pages = await Promise.all(Object.keys(RENTALS).map((name) => site.text(`/clusters/test/${name}`)));
  expect(pages[1]).toContain('the price is not known, with no rate for INR');
  for (const text of [spendTable, clustersTable, textOf(report), ...pages]) expect(text).not.toMatch(ZERO_IN_TEXT);

  const spend = await site.json('/tables/spend');
  expect(columnOf(spend, 'cost')).toEqual({ priced: some, rateless: null, unpriced: null });
  expect(columnOf(spend, 'idle_cost')).toEqual({ priced: null, rateless: null, unpriced: null });
  for (const query of ['spend?per=all', 'spend?per=replica', 'clusters?', 'prices?', 'offers?']) {
    const rows = await site.json(`/tables/${query}`);
    const csv = parse(await site.html(`/api/v1/tables/${query.replace('?', '.csv?')}`), { columns: true });
    expect(csv.length, query).toBeGreaterThan(0);
    expect(zerosIn([...rows, ...csv]), query).toEqual([]);
  }

  const view = { from: new Date(Date.now() - DAY_MS), to: new Date() };
  const answers = {};
  for (const dashboard of DASHBOARDS.filter(({ uid }) => /spend|clusters/.test(uid))) {
    for (const { panel, sql } of queriesOf(dashboard)) {
      const rows = await ledger.rows(expand(sql, dashboard, panel, view));
      answers[panel.title] = rows;
      const named = panel.type === 'stat' ? rows.map(({ value }) => ({ [panel.title]: value })) : rows;
      expect(zerosIn(named), panel.title).toEqual([]);
    }
  }
  expect(answers['Idle ($currency)']).toEqual([{ value: null }]);
  expect(columnOf(answers['By provider ($currency)'], 'Cost', 'Provider')).toEqual({
    priced: some,
    rateless: null,
    unpriced: null,
  });
  expect(answers['What these totals lack'][0].Caveats).toMatch(/with no price; no rate for INR; .* of unknown use/);

  const metrics = await site.metrics();
  expect(columnOf(metrics.cost_per_hour, 'value', 'provider')).toEqual({ priced: 16 });
  expect(columnOf(metrics.unpriced_gpus, 'value', 'provider')).toEqual({ priced: 0, rateless: 8, unpriced: 8 });
  expect(columnOf(metrics.unpriced_gpus, 'no_rate_for', 'provider').rateless).toBe('INR');
  expect(metrics.up_gpus.map(({ use }) => use)).toEqual(['unknown', 'unknown', 'unknown']);
  expect(metrics.best_price_per_gpu_hour).toMatchObject([{ currency: 'INR', value: 2 }]);
});
