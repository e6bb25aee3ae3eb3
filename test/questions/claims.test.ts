import { expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { claimTotals } from '../../src/queries/claims.ts';
import { claimLedger, contractOf, FOR_EVER, hour } from '../support/claims.ts';
import { shellOn } from '../support/cli.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { siteOf } from '../support/site.ts';

const CONTRACTS = {
  old: {
    clusters: ['serving'],
    price_per_gpu_hour: 2,
    currency: 'EUR',
    time_zone: 'Asia/Tokyo',
    until: '2025-03-10',
    sla: { credits: { 99.9: 10, 99: 30 }, min_outage: '5m', exclude: [{ since: '2025-02-10', until: '2025-02-11' }] },
  },
  new: { price_per_gpu_hour: 3, since: '2025-03-10', sla: { per: 'cluster', credits: { 99: 25 } } },
  unused: { clusters: ['elsewhere'], price_per_gpu_hour: 1 },
};

/** An imported history from January to April, with long, short and excluded outages. */
async function importedSite() {
  const ledger = await freshLedger();
  await recordRates(ledger, { '2025-02-27': { USD: 1.5 } });
  const times = [
    '01-20',
    '02-05',
    '02-05T00:03',
    '02-09',
    '02-12',
    '03-01',
    '03-02',
    '03-20',
    '03-22',
    '04-01',
    '04-02',
  ];
  const lines = times.flatMap((time, index) => [
    `2025-${time},serving,a,8,${index % 2 ? 'down' : 'up'}`,
    `2025-${time},serving,b,8,up`,
  ]);
  const user = shellOn(ledger);
  const file = user.write('replicas.csv', ['time,cluster,replica_id,gpu_count,state', ...lines].join('\n'));
  await user.succeed('import', 'replicas', file, '--source', 'old', '--stale-after', '20d', '--time-zone', 'UTC');
  return siteOf(ledger, { contracts: buildSettings({ contracts: CONTRACTS }, 'test', {}).contracts });
}

test("the list has each contract's months, imported ones too, with the sums of their claims", async () => {
  const site = await importedSite();
  const months = await site.json('/tables/claims');
  expect(months.map(({ month, contract }) => `${month} ${contract}`)).toEqual([
    '2025-04 new',
    '2025-03 new',
    '2025-03 old',
    '2025-02 old',
    '2025-01 old',
  ]);
  for (const { contract, month, bill, credit, lost_value, down_hours } of months) {
    const totals = claimTotals((await site.json(`/claims/${contract}/${month}`)).rows);
    const sums = [totals.bill, totals.credit, totals.lostValue, totals.downHours];
    expect([bill, credit, lost_value, down_hours], month).toEqual(sums.map((sum) => expect.closeTo(sum, 6)));
  }
  // Of February's three days of down time, one is excluded. The three minutes are too short to count.
  expect(months[3]).toMatchObject({
    bill: 21_504,
    down_hours: 48,
    credit: 3225.6,
    converted_credit: 4838.4,
    is_lower_bound: false,
  });
  expect(await site.text('/claims')).toMatch(
    /2025-02 old over €21,504\.00 \(\$32,256\.00\) .* 2025-01 old over ≥ €[\d,.]+ \(no rate\) .* Nothing has been rented under unused\./,
  );
});

test('past a number of rows, the earlier months are listed without their sums', async () => {
  const months = await (await importedSite()).json('/tables/claims?most_rows=2');
  expect(months.map((row) => [row.is_worked_out, row.bill !== null])).toEqual([
    [true, true],
    [true, true],
    [true, true],
    [false, false],
    [false, false],
  ]);
});

test('a log that ends with a month adds no month to the list, and spend marks a window that it does not fill', async () => {
  const ledger = await freshLedger();
  const user = shellOn(ledger);
  const lines = ['time,cluster,replica_id,gpu_count,state', '2025-06-01T00:00Z,c,a,8,up', '2025-07-01T00:00Z,c,a,8,up'];
  await user.succeed('import', 'replicas', user.write('log.csv', lines.join('\n')), '--source', 'old', '--changes');
  const { contracts } = buildSettings({ contracts: { all: { price_per_gpu_hour: 1 } } }, 'test', {});
  const site = siteOf(ledger, { contracts });
  expect(await site.json('/tables/claims')).toMatchObject([{ month: '2025-06', bill: 5760 }]);
  expect(await site.text('/spend?since=2025-06-01&until=2025-07-01')).toContain('Cost $5,760.00');
  expect(await site.text('/spend?since=2025-06-01&until=2025-07-11')).toContain('Cost ≥ $5,760.00');
});

test("a claim's hours can be sorted by a header of their own table", async () => {
  const ledger = await claimLedger();
  const feed = await feedOf(ledger, 'clusters', FOR_EVER);
  const named = (name) => cluster([replica(name)], { cluster_id: name, cluster: name });
  await feed.record(hour(0), [named('old')]);
  await feed.record(hour(100), [named('old'), named('young')]);
  const site = siteOf(ledger, { contracts: [contractOf({})] });
  const page = '/claims/acme/2026-11';
  const [, query] = (await site.html(page)).match(/href="([^"#]*)#hours">Not rented/);
  expect(await site.text(page)).toMatch(/Not recorded \(h\) old .* young /);
  expect(await site.text(page + query)).toMatch(/Not recorded \(h\) young .* old /);
});
