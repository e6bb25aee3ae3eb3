/** One worker on every source of prices at once, each served from one of its test cases. */
import { expect, test } from 'vitest';
import { shellOn } from '../support/cli.ts';
import { freshLedger } from '../support/ledger.ts';
import { serveHttp } from '../support/provider.ts';
import { readCase, serveCase, TEST_SECRETS } from '../support/testcases.ts';

const CASES = {
  azure: 'linked-pages',
  digitalocean: 'each-kind-of-size',
  hyperstack: 'each-kind-of-flavor',
  lambda: 'each-kind-of-type',
  linode: 'stock-and-prices-by-region',
  lium: 'whole-machines-and-parts',
  openrelay: 'each-kind-of-offer',
  oracle: 'prices-of-one-gpu',
  prime: 'each-kind-of-offer',
  runpod: 'each-kind-of-type',
  scaleway: 'two-pages-of-each-list',
  shadeform: 'each-kind-of-type',
  verda: 'each-kind-of-type',
  vultr: 'stock-by-region-and-market',
  ecb: 'one-day',
};

test('sources that hang, refuse or change their shape hold up no other, and delist nothing', async () => {
  const served = {};
  for (const [type, name] of Object.entries(CASES)) served[type] = await serveCase(readCase(type, name));
  const sources = Object.fromEntries(
    Object.entries(served).map(([type, { source }]) => [type, { ...source, interval: '2s' }]),
  );
  sources.hanging = { type: 'lambda', base_url: await serveHttp(() => new Promise(() => {})) };
  sources.refusing = { type: 'runpod', base_url: await serveHttp(() => ({ status: 401, body: {} })) };
  const ledger = await freshLedger();
  const user = shellOn(ledger, { sources }, TEST_SECRETS);
  user.start('run');

  const sourcesWith = (condition) => ledger.column(`select distinct source from ${condition} order by 1`);
  await expect.poll(() => sourcesWith('feed_status where is_fresh')).toEqual(Object.keys(CASES).sort());
  const offers = await ledger.count('offers_now');
  for (const each of Object.values(served)) each.bodies = each.bodies.map(() => ({ message: 'This API has moved.' }));
  await expect
    .poll(() => sourcesWith("polls where outcome = 'failed'"))
    .toEqual([...Object.keys(CASES), 'refusing'].sort());

  expect([await ledger.count('offers_now'), await ledger.count('offer_events')]).toEqual([offers, 0]);
  const ways = await user.json('cost', 'h100', '--count', '8', '--for', '1d');
  expect(new Set(ways.map(({ source }) => source)).size).toBeGreaterThan(4);
});
