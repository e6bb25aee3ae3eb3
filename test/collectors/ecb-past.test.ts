/** The source `ecb` fetches the rates as far back as the ledger's offers go. */
import { expect, test } from 'vitest';
import { storeContracts } from '../../src/ledger/contracts.ts';
import { DAY_MS } from '../../src/model/duration.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { poller, serveHttp } from '../support/provider.ts';
import { range } from '../support/ticks.ts';

const dateOf = (daysAgo) => new Date(Date.now() - daysAgo * DAY_MS).toJSON().slice(0, 10);
const day = (daysAgo) => `<Cube time="${dateOf(daysAgo)}"><Cube currency="USD" rate="1.25"/></Cube>`;
const file = (days) => `<gesmes:Envelope><Cube>${range(0, days).map(day).join('')}</Cube></gesmes:Envelope>`;

test('rates reach back to the first offer, are fetched once, and are asked for again after a failure', async () => {
  const ledger = await freshLedger();
  const files = { daily: file(1), 'hist-90d': file(90) };
  let asked = [];
  const base_url = await serveHttp(({ url }) => {
    const [, name] = /eurofxref-(.*)\.xml/.exec(url);
    asked.push(name);
    return files[name] ? { body: files[name] } : { status: 404, body: {} };
  });
  const pollRates = poller(ledger, { type: 'ecb', base_url, requests_per_second: 1000 }, 'ecb');
  async function poll() {
    asked = [];
    const { outcome } = await pollRates();
    const [first] = await ledger.column('select min(date)::text from exchange_rates');
    return [outcome, asked, first];
  }
  const recordOffer = async (daysAgo) =>
    (await feedOf(ledger, 'offers', { source: `old-${daysAgo}` })).record(new Date(dateOf(daysAgo)), [offer()]);

  expect(await poll()).toEqual(['ok', ['daily'], dateOf(0)]);
  await recordOffer(30);
  expect(await poll()).toEqual(['ok', ['daily', 'hist-90d'], dateOf(37)]);
  await recordOffer(400);
  expect(await poll()).toEqual(['partial', ['daily', 'hist'], dateOf(37)]);
  files.hist = file(1000);
  expect(await poll()).toEqual(['ok', ['daily', 'hist'], dateOf(407)]);
  expect(await poll()).toEqual(['ok', ['daily'], dateOf(407)]);
});

test('rates reach back to the first replica, and to the start of a commitment', async () => {
  const ledger = await freshLedger();
  const base_url = await serveHttp(({ url }) => ({ body: file(url.includes('daily') ? 1 : 90) }));
  const pollRates = poller(ledger, { type: 'ecb', base_url, requests_per_second: 1000 }, 'ecb');
  async function firstRate() {
    await pollRates();
    return ledger.column('select min(date)::text from exchange_rates');
  }

  await (await feedOf(ledger, 'clusters')).record(new Date(dateOf(30)), [cluster([replica('a')])]);
  expect(await firstRate()).toEqual([dateOf(37)]);

  const terms = { price_per_gpu_hour: 2, currency: 'EUR' };
  const contracts = [
    { ...terms, name: 'committed', since: `${dateOf(50)}T00:00Z`, committed_gpus: 8 },
    { ...terms, name: 'by the hour', since: `${dateOf(70)}T00:00Z` },
  ];
  await storeContracts(ledger.db, JSON.stringify(contracts));
  expect(await firstRate()).toEqual([dateOf(57)]);
});
