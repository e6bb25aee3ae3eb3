import { get } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { HOUR_MS } from '../../src/model/duration.ts';
import { findBrowser } from '../support/browser.ts';
import { shell, shellOn } from '../support/cli.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';

/** Where the machine has no browser, the first run downloads one. */
const FIRST_DOWNLOAD_MS = 900_000;

let browser = null;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: await findBrowser() });
}, FIRST_DOWNLOAD_MS);
afterAll(() => browser?.close());

async function open(url, options) {
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  const [requests, problems] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  await page.goto(url);
  return { page, requests, problems };
}

/** Points at a place in a chart, given as shares of its size, and returns the tooltip. */
async function tooltipAt(page, label, x, y) {
  const chart = page.getByRole('img', { name: label }).first();
  const { width, height } = await chart.boundingBox();
  await chart.hover({ position: { x: x * width, y: y * height } });
  return chart.locator('.tooltip').innerText();
}

const HOSTILE = '</script><img src=x onerror=alert(1)>"{a|b}';

test("the file shows prices, sell-outs and gaps, asks nothing of the network, and keeps providers' text as text", async () => {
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
  await clusters.record(hour(0), [
    cluster([replica(HOSTILE, 'down', { status_reason: HOSTILE })], { cluster: HOSTILE }),
  ]);
  const user = shellOn(ledger);
  await user.succeed('report', '--since', '2026-06-01', '--until', '2026-06-02', '--output', 'report.html');

  const url = `file://${join(user.cwd, 'report.html')}`;
  const { page, requests, problems } = await open(url);
  const prices = (x) => tooltipAt(page, 'The best price', x, 0.4);
  await expect.poll(() => prices(0.2)).toContain('on-demand: 2.50');
  await expect.poll(() => prices(0.45)).toContain('none in stock');
  await expect.poll(() => prices(0.66)).toContain('not observed');
  await expect.poll(() => tooltipAt(page, 'The state of each replica', 0.8, 0.27)).toContain(`down: ${HOSTILE}`);
  expect(await page.locator('#clusters h3').first().innerText()).toContain(HOSTILE);
  expect(await page.locator('img').count()).toBe(0);
  expect([requests, problems]).toEqual([[url], []]);
});

test('an empty ledger gets a page that says so', async () => {
  expect((await shellOn(await freshLedger()).succeed('report')).stdout).toContain('Nothing was polled in this window.');
});

test('the demo serves it live, with controls, in light and dark, and it fits a phone', async () => {
  const demo = shell({ GPULEDGER_DEMO_DATABASE_URL: (await freshLedger()).url, GPULEDGER_LISTEN: '127.0.0.1:0' }).start(
    'demo',
  );
  const address = await demo.address();
  const { page, problems } = await open(address, { viewport: { width: 360, height: 740 } });
  expect(await page.locator('h1').innerText()).toContain('simulated');
  expect(await page.locator('h2').allInnerTexts()).toEqual(['Prices', 'Stock', 'Clusters', 'Feeds']);
  await expect.poll(() => page.locator('.chart:has(canvas)').count()).toBe(await page.locator('.chart').count());
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const looks = () =>
    page.evaluate(() => [
      getComputedStyle(document.body).backgroundColor,
      document.querySelector('canvas').toDataURL(),
    ]);
  const [lightPage, lightChart] = await looks();
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(async () => (await looks())[1]).not.toBe(lightChart);
  expect((await looks())[0]).not.toBe(lightPage);

  await page.getByLabel('GPUs per offer, at least').selectOption('8');
  await page.waitForURL(/min_gpu_count=8/);
  await page.getByText('GPUs: all').click();
  await page.getByLabel('B200 180GB SXM', { exact: true }).check();
  await page.getByRole('button', { name: 'Show' }).click();
  await page.waitForURL(/min_gpu_count=8.*gpus=B200/);
  expect(await page.locator('#prices h3').allInnerTexts()).toEqual(['B200 180GB SXM']);
  expect(problems).toEqual([]);

  expect((await fetch(`${address}/?since=lately`)).status).toBe(400);
  await page.goto(`${address}/?gpus=h100,b20&markets=on-demand`);
  // The demo has this GPU in dollars and in euros, and each currency has a chart.
  expect(await page.locator('#prices h3').allInnerTexts()).toEqual(['H100 80GB SXM', 'H100 80GB SXM']);
  expect(await page.locator('.warning').innerText()).toContain('No GPU "b20" has been recorded. Nearest: B200');
  const rebound = await new Promise((resolve) => get(address, { headers: { host: 'example.com' } }, resolve));
  expect(rebound.resume().statusCode).toBe(403);
});
