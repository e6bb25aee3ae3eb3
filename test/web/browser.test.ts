/** The live pages in a browser, served by a worker that is polling a simulated provider. */

import { readFileSync } from 'node:fs';
import { beforeAll, expect, test, vi } from 'vitest';
import { answer } from '../../src/demo/apis.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { unpackReadings } from '../../src/web/charts/readings.ts';
import { useCleanUp } from '../support/clean-ups.ts';
import { shell } from '../support/cli.ts';
import { cluster, offer, openrelayCluster, openrelayReplica, primeItem, replica } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { flawsOf, PHONE, smallTargetsOf, tooltipAt, useBrowser } from '../support/pages.ts';
import { KEYS, serveHttp, sourceAt } from '../support/provider.ts';
import { range } from '../support/ticks.ts';

const open = useBrowser();
const cleanUp = useCleanUp();

const priced = (cloudId, provider, gpuCount, perGpu) =>
  primeItem(cloudId, {
    provider,
    gpuCount,
    gpuMemory: 80 * gpuCount,
    prices: { onDemand: gpuCount * perGpu, currency: 'USD' },
  });
const REPLICAS = [openrelayReplica('a-1'), openrelayReplica('a-2', { healthy: false, status: 'failed' })];
const world = {
  singleNode: [priced('large', 'acme', 8, 2), priced('small', 'bolt', 1, 3)],
  openrelay: [openrelayCluster('a', REPLICAS, { statusReason: 'GPU has fallen off the bus (Xid 79)' })],
};
const OTHER_MODELS = [
  offer({ gpu: 'B200 180GB SXM', price_per_hour: 5 }),
  offer({ gpu: 'L40S 48GB PCIe', price_per_hour: 1 }),
];
const TODAY_MS = Math.floor(Date.now() / DAY_MS) * DAY_MS;
const dateOf = (daysAgo) => new Date(TODAY_MS - daysAgo * DAY_MS).toJSON().slice(0, 10);
const GPU_PAGE = '/gpus/H100%2080GB%20SXM';

let site = '';
let ledger = null;
beforeAll(async () => {
  ledger = await freshLedger(cleanUp);
  const earlier = await feedOf(ledger, 'offers', { source: 'earlier', staleAfterMs: 20 * DAY_MS });
  await earlier.record(TODAY_MS - 20 * DAY_MS, [offer({ price_per_hour: 4 }), ...OTHER_MODELS]);
  await earlier.record(TODAY_MS - 10 * DAY_MS + HOUR_MS, [offer({ price_per_hour: 7 }), ...OTHER_MODELS]);
  const nodes = range(0, 250).map((index) => replica(`n${index}`, 'up', { gpus_allocated: index % 9 }));
  const large = await feedOf(ledger, 'clusters', { source: 'large', origin: 'import', staleAfterMs: 30 * DAY_MS });
  await large.record(TODAY_MS - 20 * DAY_MS, [cluster(nodes)]);

  const api = { url: await serveHttp((request) => answer(world, request), cleanUp) };
  const refusing = await serveHttp(() => ({ status: 500, body: 'no' }), cleanUp);
  const fast = { interval: '1s', stale_after: '5m' };
  const settings = {
    sources: {
      prime: sourceAt(api, 'prime', fast),
      serving: sourceAt(api, 'openrelay', fast),
      locked: sourceAt(api, 'prime', { interval: '1m', api_key_env: 'WRONG_KEY' }),
    },
    channels: { pager: { type: 'webhook', url_env: 'HOOK' } },
    alerts: { down: { when: 'replica_down', for: '0s', notify: ['pager'] } },
    contracts: { deal: { price_per_gpu_hour: 2, sla: { credits: { 99: 10 } } } },
  };
  const variables = {
    ...KEYS,
    DATABASE_URL: ledger.url,
    GPULEDGER_LISTEN: '127.0.0.1:0',
    WRONG_KEY: 'a-wrong-key',
    HOOK: refusing,
  };
  const worker = shell(variables, settings, cleanUp).start('run');
  const isReady = async () =>
    (await ledger.count('channel_status where is_failing')) +
      (await ledger.count("offers_now where source = 'prime'")) ===
      3 && (await ledger.count('feed_status where last_error is not null')) > 0;
  await vi.waitUntil(isReady, { timeout: 60_000, interval: 100 });
  site = await worker.address();
});

const PAGES = {
  '/': 'Needs attention now',
  '/gpus?compare=H100,B200': 'Compared',
  [GPU_PAGE]: 'What a job would cost',
  '/gpus/h1000': 'Nearest: H100',
  '/clusters': 'under half used',
  '/clusters/serving/a': 'Xid 79',
  '/nodes/serving/node-a-2': 'It has carried 1 replica',
  '/spend': 'By contract',
  '/claims': 'under way',
  [`/claims/deal/${dateOf(0).slice(0, 7)}`]: 'Claim for service credit',
  '/alerts': 'Undelivered messages',
  '/sources': 'Coverage',
};

test.each(Object.entries(PAGES))('%s is accessible, fits a phone, and loads only its own files', async (path, text) => {
  const { page, requests, problems } = await open(site + path, { ...PHONE, colorScheme: 'dark' });
  expect(await page.locator('main').innerText()).toContain(text);
  for (const fold of await page.locator('#filters summary').all()) await fold.click();
  expect([await flawsOf(page), await smallTargetsOf(page)]).toEqual([[], []]);
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.emulateMedia({ colorScheme: 'light' });
  expect(await flawsOf(page)).toEqual([]);
  expect([requests.filter((url) => !url.startsWith(site)), problems.filter((text) => !text.includes('404'))]).toEqual([
    [],
    [],
  ]);
});

test("a phone's first screen says which replica is down, where, since when and why, and what else is failing", async () => {
  const { page } = await open(site, PHONE);
  const line = page.locator('#attention p', { hasText: 'on node-a-2' }).first();
  expect(await line.innerText()).toMatch(/^down a-2 on node-a-2 since \d{4}-\d\d-\d\d \d\d:\d\d \(.+\): .*Xid 79/);
  const { y, height } = await line.boundingBox();
  expect(y + height).toBeLessThan(PHONE.viewport.height);
  const attention = await page.locator('#attention').innerText();
  expect(attention).toMatch(/locked\/gpus is stale.* unknown.*401.*WRONG_KEY/);
  expect(attention).toContain('The channel pager is failing');
  expect(await page.title()).toBe('(3) Overview · gpuledger');

  await page.locator('#attention').getByRole('link', { name: 'name-a', exact: true }).click();
  await page
    .getByRole('link', { name: /as a page to send/ })
    .first()
    .click();
  expect(await page.locator('h1').innerText()).toContain('Claim for service credit');
});

test("a page refreshes without losing the reader's place, says its age, and says when the server is gone", async () => {
  const { page } = await open(site + GPU_PAGE, {}, (page) => page.clock.install());
  await page.locator('#stock .values summary').first().click();
  await page.getByLabel('For how long').fill('3w');
  const place = () =>
    page.evaluate(() => [
      document.activeElement.name,
      document.activeElement.value,
      document.activeElement.getBoundingClientRect().top,
      document.querySelectorAll('.values[open] tbody').length,
    ]);
  const before = await place();

  world.singleNode[1] = priced('small', 'bolt', 1, 3.33);
  await expect.poll(() => ledger.count('offers_now where price_per_hour = 3.33')).toBe(1);
  await page.clock.fastForward(16_000);
  await expect.poll(() => page.locator('#offers').innerText()).toContain('$3.33');
  expect(await place()).toEqual(before);

  await page.route('**', (route) => route.abort());
  await page.clock.fastForward(120_000);
  await expect
    .poll(() => page.getByRole('alert').allInnerTexts())
    .toEqual([expect.stringContaining('cannot be reached')]);
  expect(await page.locator('#age').innerText()).toBe('Updated 2m ago');
  expect(await page.locator('#offers').innerText()).toContain('$3.33');
  await page.unroute('**');
  await page.clock.fastForward(16_000);
  await expect.poll(() => page.getByRole('alert').count()).toBe(0);
});

test('the controls work by keyboard, always match the page, and outlive a bad address', async () => {
  const { page } = await open(`${site}/?since=banana&providers=x,acme`);
  expect(await page.getByRole('alert').innerText()).toContain('"banana" is neither a duration');
  await page.getByRole('link', { name: 'Remove Provider: x' }).click();
  await expect.poll(() => page.getByRole('alert').count()).toBe(0);
  expect(page.url()).toBe(`${site}/?providers=acme`);

  const current = () => page.locator('.choices [aria-current]').allInnerTexts();
  await page.getByRole('link', { name: '24 hours' }).press('Enter');
  await expect.poll(current).toEqual(['24 hours']);
  await page.getByText('Filters', { exact: true }).press('Enter');
  const least = page.getByLabel('GPUs per offer, at least').and(page.locator('select'));
  for (const _ of [2, 4, 8]) await least.press('ArrowDown');
  expect(await page.evaluate(() => [document.activeElement.name, location.search])).toEqual([
    'min_gpu_count',
    '?providers=acme&since=24h',
  ]);
  await page.getByRole('button', { name: 'Apply' }).press('Enter');
  await page.getByRole('link', { name: 'Remove GPUs per offer, at least: 8' }).waitFor();
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Apply');

  await page.goBack();
  await expect.poll(() => least.inputValue()).toBe('');
  await page.goBack();
  await expect.poll(current).toEqual(['30 days']);

  await page.goto(`${site}/?until=${dateOf(3)}`);
  await page.getByRole('link', { name: '24 hours' }).click();
  await expect.poll(current).toEqual(['24 hours']);
});

test("a price is given with its period and unit in the reader's zone, which can be changed", async () => {
  const window = `since=${dateOf(25)}T00:00Z&until=${dateOf(0)}T00:00Z`;
  const { page } = await open(`${site}${GPU_PAGE}?${window}`, { timezoneId: 'Asia/Tokyo' });
  await expect.poll(() => page.locator('#zone summary').innerText()).toBe('Asia/Tokyo');
  // These three hours have one at 4 and two at 7.
  expect((await tooltipAt(page, 'The price of', (15 * 24 + 1.5) / (25 * 24))).split('\n')).toEqual([
    'Mean best price per GPU-hour, in USD',
    `${dateOf(10)} 09:00 to ${dateOf(10)} 12:00 (Asia/Tokyo)`,
    'median: $6.00',
    'acme: $6.00',
  ]);

  await page.locator('#zone summary').click();
  await page.getByLabel('Time zone').selectOption('UTC');
  await page.getByRole('button', { name: 'Use this zone' }).click();
  await expect.poll(() => page.locator('#zone summary').innerText()).toBe('UTC');
  await page.locator('#prices .values summary').press('Enter');
  await page.getByRole('row', { name: `${dateOf(10)} 00:00 to ${dateOf(10)} 03:00 median: $6.00` }).waitFor();
});

test('picking dates and dragging across a chart both zoom in, with finer steps', async () => {
  const { page } = await open(site + GPU_PAGE);
  const stepMinutes = async () => {
    const [[from, to]] = unpackReadings(await page.locator('#prices .plot').getAttribute('data-readings'));
    return (to - from) / 60_000;
  };
  expect(await stepMinutes()).toBe(180);
  await page.locator('#dates summary').click();
  await page.getByLabel('From', { exact: true }).fill(`${dateOf(10)}T00:00`);
  await page.getByLabel('To', { exact: true }).fill(`${dateOf(9)}T00:00`);
  await page.getByRole('button', { name: 'Show these dates' }).click();
  await expect.poll(stepMinutes).toBe(15);

  await page.locator('#prices .plot').scrollIntoViewIfNeeded();
  const { x, y, width } = await page.locator('#prices .plot').boundingBox();
  await page.mouse.move(x + width / 2, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 0.6 * width, y + 20);
  await page.mouse.up();
  await expect.poll(stepMinutes).toBe(1);
  expect(await page.locator('#dates summary').innerText()).toMatch(
    new RegExp(`^${dateOf(10)} 1(1:5|2:0). to ${dateOf(10)} 14:2.$`),
  );
  await page.getByRole('link', { name: 'Zoom out' }).click();
  await expect.poll(stepMinutes).toBe(5);
});

test('offers can be sorted, and a job is priced, each at an address of its own', async () => {
  const { page } = await open(site + GPU_PAGE);
  const providers = () => page.locator('#offers tbody td:first-child').allInnerTexts();
  expect(await providers()).toEqual(['acme', 'bolt']);
  await page.getByRole('link', { name: 'Total per hour' }).click();
  await expect.poll(providers).toEqual(['bolt', 'acme']);

  await page.getByLabel('GPUs', { exact: true }).fill('16');
  await page.getByLabel('For how long').fill('100h');
  await page.getByRole('button', { name: 'Work it out' }).click();
  // Two machines at 16 an hour, with a cent of extras each.
  await expect.poll(() => page.locator('#job tbody tr').first().innerText()).toMatch(/acme\s+\$3,202\s+2 × 8/);
  await page.reload();
  expect([await providers(), await page.getByLabel('For how long').inputValue()]).toEqual([['bolt', 'acme'], '100h']);
});

test('the controls match the window after a typed date, and after zooming in and out', async () => {
  const { page } = await open(`${site}/?since=7d`);
  const current = () => page.locator('.presets [aria-current]').allInnerTexts();
  const from = page.getByLabel('From', { exact: true });
  await page.locator('#dates summary').click();
  await from.fill('2020-01-01T00:00');
  await page.getByRole('link', { name: '7 days' }).click();
  await expect.poll(() => from.inputValue()).toContain(dateOf(7));

  await page.getByRole('link', { name: '24 hours' }).click();
  await expect.poll(current).toEqual(['24 hours']);
  await page.getByRole('link', { name: 'Zoom in' }).click();
  await expect.poll(current).toEqual([]);
  await page.getByRole('link', { name: 'Zoom out' }).click();
  await expect.poll(current).toEqual(['24 hours']);
});

test('models are searched as one types, and stay chosen for the comparison while the search hides them', async () => {
  const { page } = await open(`${site}/gpus?until=${dateOf(1)}`);
  const models = (section) => page.locator(`#${section} tbody td:first-child a`).allInnerTexts();
  await page.getByRole('link', { name: 'Best', exact: true }).click();
  await expect.poll(() => models('models')).toEqual(['L40S', 'B200', 'H100']);
  await page.getByLabel('Compare H100').check();
  await expect.poll(() => models('comparison')).toEqual(['H100']);

  await page.getByLabel('Search').pressSequentially('b20', { delay: 170 });
  await expect.poll(() => models('models')).toEqual(['B200']);
  expect(await page.getByLabel('Search').inputValue()).toBe('b20');
  await page.getByLabel('Compare B200').check();
  await expect.poll(() => models('comparison')).toEqual(['B200', 'H100']);
  expect(await tooltipAt(page, 'The compared models', 0.9)).toMatch(/The lowest price.*B200: \$5\.00\nH100: \$7\.00/s);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Save the compared models').click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/^gpu_model,.*\nB200,.*\nH100,.*\n$/s);
  await page.getByLabel('Compare B200').uncheck();
  await expect.poll(() => models('comparison')).toEqual(['H100']);

  await page.getByLabel('Search').focus();
  await page.goBack();
  await expect.poll(() => models('models')).toHaveLength(3);
  expect(await page.getByLabel('Search').inputValue()).toBe('');
});

test("a chart's table scrolls in its own box, and stays with its card when the cards change places", async () => {
  const { page } = await open(site, {}, (page) => page.clock.install());
  const card = page.locator('#prices article', { hasText: 'L40S' });
  const heightBefore = (await card.boundingBox()).height;
  await card.locator('.values summary').press('Enter');
  await card.locator('.values tbody tr').first().waitFor();
  expect((await card.boundingBox()).height - heightBefore).toBeLessThan(300);
  await card.locator('h3 a').selectText();
  await card.locator('.values summary').focus();

  const order = () => page.locator('#prices article h3').allInnerTexts();
  expect((await order()).at(-1)).toContain('L40S');
  const dear = await feedOf(ledger, 'offers', { source: 'dear', staleAfterMs: 30 * DAY_MS });
  await dear.record(TODAY_MS - 20 * DAY_MS, [offer({ gpu: 'GB300 288GB', price_per_hour: 90 })]);
  await page.clock.fastForward(16_000);
  await expect.poll(async () => (await order()).length).toBe(4);
  const place = await page.evaluate(() => [
    document.activeElement.closest('article').querySelector('h3').textContent,
    [...document.querySelectorAll('.values[open]')].map(
      (open) => open.closest('article').querySelector('h3').textContent,
    ),
    getSelection().toString(),
  ]);
  expect(place).toEqual(['L40S 48GB PCIe', ['L40S 48GB PCIe'], 'L40S 48GB PCIe']);
});

test("a cell of a large map tells of its node and leads to it, and a job's cost is one tap away", async () => {
  const { page } = await open(`${site}/clusters`);
  const block = page.locator('.node-blocks svg').nth(1);
  const { width } = await block.boundingBox();
  const position = { x: 0.35 * width, y: 0.25 * width };
  await block.hover({ position });
  expect(await page.getByRole('tooltip').innerText()).toBe('n123\n6 of 8 used');
  await block.click({ position });
  await page.getByRole('heading', { name: 'node-n123 up' }).waitFor();

  const { page: phone } = await open(site + GPU_PAGE, PHONE);
  const jump = phone.getByRole('link', { name: "A job's cost" });
  expect((await jump.boundingBox()).y).toBeLessThan(PHONE.viewport.height);
  await jump.tap();
  await expect.poll(async () => (await phone.locator('#job').boundingBox()).y).toBeLessThan(PHONE.viewport.height / 2);
});

test('an incident leads to the silencing of its alert, whose silence can be ended, and the alert to its node', async () => {
  const { page } = await open(site, PHONE);
  await page.getByRole('link', { name: 'Silence serving/name-a/a-2' }).tap();
  await page.getByLabel('every alert of this rule in the cluster name-a').check();
  await page.getByLabel('Why').fill('<b>repair</b>');
  expect([await flawsOf(page), await smallTargetsOf(page)]).toEqual([[], []]);
  await page.getByRole('button', { name: 'Silence' }).tap();
  await expect.poll(() => page.locator('#silences').innerText()).toContain('<b>repair</b>');
  expect(await page.locator('#firing tbody').innerText()).toContain('silenced');

  await page.getByRole('button', { name: 'End silence' }).tap();
  await page.locator('#silences').waitFor({ state: 'detached' });
  expect(await ledger.count('silences where is_active')).toBe(0);
  await page.locator('#firing').getByRole('link', { name: 'serving/name-a/a-2', exact: true }).tap();
  await page.getByRole('heading', { name: 'node-a-2 down' }).waitFor();
});

test('the currency can be chosen, and stays chosen on the next page', async () => {
  await recordRates(ledger, { [dateOf(1)]: { USD: 2 } });
  const { page } = await open(`${site}/gpus?search=h100`);
  await page.locator('#currency summary').click();
  await page.getByRole('combobox', { name: 'Currency' }).selectOption('EUR');
  await page.getByRole('button', { name: 'Use this currency' }).click();
  await expect.poll(() => page.locator('#models tbody').innerText()).toContain('€1.00');
  await page.getByRole('link', { name: 'Spend' }).click();
  await expect.poll(() => page.locator('.figures').innerText()).toContain('€');
});
