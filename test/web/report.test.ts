import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR_MS } from '../../src/model/duration.ts';
import { shellOn } from '../support/cli.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { flawsOf, PHONE, tooltipAt, useBrowser } from '../support/pages.ts';

const open = useBrowser();

const HOSTILE = '</script><img src=x onerror=alert(1)>"{a|b}';

test("the file shows prices, sell-outs, gaps and spend, asks nothing of the network, and keeps providers' text as text", async () => {
  const ledger = await freshLedger();
  const hour = (count) => Date.parse('2026-06-01Z') + count * HOUR_MS;
  const [offers, clusters] = [
    await feedOf(ledger, 'offers', { staleAfterMs: 6 * HOUR_MS }),
    await feedOf(ledger, 'clusters', { staleAfterMs: 24 * HOUR_MS }),
  ];
  const listed = [offer({ gpu: HOSTILE, provider: HOSTILE, currency: HOSTILE.toUpperCase(), price_per_hour: 2.5 })];
  for (const [time, items] of [
    [0, listed],
    [6, []],
    [18, listed],
  ])
    await offers.record(hour(time), items);
  const rental = { stated_provider: HOSTILE, price_per_hour: 10, currency: 'USD' };
  const gpu_errors = [{ gpu_id: HOSTILE, gpu_index: null, code: 79 }];
  await clusters.record(hour(0), [
    cluster([replica(HOSTILE, 'down', { status_reason: HOSTILE, ...rental, gpu_errors })], { cluster: HOSTILE }),
    cluster([replica('r2')], { cluster_id: 'c2', cluster: 'not-asked-for' }),
  ]);
  const user = shellOn(ledger);
  const window = ['--since', '2026-06-01', '--until', '2026-06-02'];
  await user.succeed('report', ...window, '--clusters', 'c1', '--output', 'report.html');

  const url = `file://${join(user.cwd, 'report.html')}`;
  const { page, requests, problems } = await open(url, PHONE);
  const prices = (share) => tooltipAt(page, 'The best price', share);
  expect(await prices(0.1)).toMatch(/on-demand: .* 2\.50/);
  expect(await prices(0.4)).toContain('none in stock');
  expect(await prices(0.62)).toContain('not observed');
  expect(await tooltipAt(page, 'The state of each replica', 0.8)).toContain(`down: ${HOSTILE}`);
  expect(await page.locator('#clusters article h3').allInnerTexts()).toEqual([expect.stringContaining(HOSTILE)]);
  expect(await page.locator('#clusters').innerText()).toContain('fallen off the PCIe bus');
  expect(await page.locator('#spend .figures').innerText()).toMatch(/Cost\s+\$240\.00\s+Of that, down\s+\$240\.00/);
  await page.locator('#prices .values summary').click();
  await expect.poll(() => page.locator('#prices .values').innerText()).toContain(HOSTILE.toUpperCase());
  expect(await page.locator('img, form, a:not([href^="#"])').count()).toBe(0);
  expect(await flawsOf(page)).toEqual([]);
  expect([requests, problems]).toEqual([[url], []]);
});

test('an empty ledger gets a page that says so', async () => {
  expect((await shellOn(await freshLedger()).succeed('report')).stdout).toContain('Nothing has been recorded yet');
});
