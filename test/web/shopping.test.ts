/** What the pages tell a buyer, read without a browser. */
import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { checkIn } from '../../src/ledger/workers.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { siteOf } from '../support/site.ts';

async function siteWith(offers, ageMs = 100 * HOUR_MS) {
  const ledger = await freshLedger();
  await (await feedOf(ledger, 'offers', { staleAfterMs: 90 * DAY_MS })).record(Date.now() - ageMs, offers);
  return siteOf(ledger);
}

test('a name that is not known leads to the nearest, and to the search', async () => {
  const response = await (await siteWith([offer(), offer({ gpu: 'L40S 48GB PCIe' })])).request('/gpus/h1000');
  expect(response.status).toBe(404);
  expect(await response.text()).toMatch(
    /"Nearest names"><a href="..\/gpus\/H100">H100<\/a><\/nav><form class="fields" action="..\/gpus">/,
  );
});

test("a model's page has all its labels, or the one that is chosen, while its JSON stays that of the first", async () => {
  const labels = ['A100', 'A100 40GB PCIe', 'A100 80GB SXM'];
  const site = await siteWith(
    labels.map((gpu, index) => offer({ gpu, provider: `p${index}`, price_per_hour: 3 - index })),
  );
  const providersOn = async (path) => (await site.text(path)).match(/Offers now.*?as CSV/)[0].match(/p\d/g);
  expect(await site.text('/gpus/a100')).toMatch(
    /Any A100 \$1\.00 A100 \$3\.00 A100 40GB PCIe \$2\.00 A100 80GB SXM \$1\.00/,
  );
  expect(await providersOn('/gpus/A100')).toEqual(['p2', 'p1', 'p0']);
  expect(await providersOn('/gpus/a100?label=A100')).toEqual(['p0']);
  expect(await providersOn('/gpus/A100%2040GB%20PCIe')).toEqual(['p1']);
  expect(await providersOn('/gpus/A100%2040GB%20PCIe?label=all&sort=price&order=desc')).toEqual(['p0', 'p1', 'p2']);
  expect(await site.json('/gpus/a100')).toMatchObject({ gpu: 'A100', labels, offers: [{ provider: 'p0' }] });
  expect((await site.json('/gpus/a100?label=all')).offers).toHaveLength(3);
});

test('compared models are whole and in their own order, however the table above them is narrowed or sorted', async () => {
  const site = await siteWith([
    offer({ gpu: 'A100 40GB PCIe', provider: 'p0', price_per_hour: 1 }),
    offer({ gpu: 'A100 80GB SXM', provider: 'p1', price_per_hour: 2 }),
    offer({ gpu: 'H100 80GB SXM', provider: 'p0', price_per_hour: 3 }),
    offer({ gpu: 'L40S 48GB PCIe', provider: 'p0', price_per_hour: 4 }),
  ]);
  const compare = '/gpus?compare=H100,A100';
  const others = ['&search=h100', '&gpus=A100 80GB SXM,H100', '&sort=models.best&order=desc'];
  for (const path of [compare, '/gpus?compare=h100,a100', ...others.map((query) => compare + query)]) {
    expect((await site.json(path)).comparison.models, path).toMatchObject([
      { gpu_model: 'A100', best_price: 1, provider_count: 2 },
      { gpu_model: 'H100', best_price: 3, provider_count: 1 },
    ]);
  }
});

test('a new ledger says what is being read and when there will be more, in place of empty charts', async () => {
  const site = await siteWith([offer()], HOUR_MS);
  expect(await site.text('/')).toMatch(
    /What is being read Recording began 1h ago.* so come at 2\d+-.* test\/offers : prices, last read 1h ago See the last 24 hours .* \$2\.00 /,
  );
  for (const path of ['/', '/gpus/h100']) {
    expect(await site.html(path)).not.toContain('<figure');
    expect(await site.html(`${path}?since=24h`)).toContain('<figure');
  }
});

test('a worker that has just started is not said to be stopped', async () => {
  const ledger = await freshLedger();
  await feedOf(ledger, 'offers');
  const site = siteOf(ledger);
  expect(await site.text('/')).toContain('Is "gpuledger run" up?');

  const settings = { settings: 'test', settings_digest: 'd', sources: ['test'], rules: [] };
  await checkIn(ledger.db, { id: randomUUID(), started_at: new Date(), host: 'h', problem: null, ...settings });
  const text = await site.text('/');
  expect(text).toMatch(/^ Overview .* Waiting for the first poll of test\/offers\. .* No poll has succeeded yet/);
  expect(text).not.toContain('stale');
});
