/** One worker on every source of prices at once, each served from one of its test cases. */
import { expect, test } from 'vitest';
import * as COLLECTORS from '../../src/collectors/registry.ts';
import { shellOn } from '../support/cli.ts';
import { freshLedger } from '../support/ledger.ts';
import { dailyLists, servePriceLists } from '../support/price-lists.ts';
import { serveHttp } from '../support/provider.ts';
import { readCase, serveCase, TEST_SECRETS } from '../support/testcases.ts';

const CASES = {
  aws: 'on-demand-in-every-open-region',
  azure: 'linked-pages',
  cloudrift: 'each-kind-of-variant',
  cudo: 'each-kind-of-type',
  custom: 'numbered-pages-of-a-post',
  digitalocean: 'each-kind-of-size',
  ecb: 'one-day',
  gcp: 'parts-on-two-pages',
  gpuai: 'two-pages',
  hotaisle: 'each-kind-of-size',
  hydrahost: 'two-pages',
  hyperbolic: 'each-kind-of-option',
  hyperstack: 'each-kind-of-flavor',
  jarvislabs: 'each-market',
  koyeb: 'each-kind-of-type',
  lambda: 'each-kind-of-type',
  latitude: 'each-kind-of-region',
  linode: 'stock-and-prices-by-region',
  lium: 'whole-machines-and-parts',
  massedcompute: 'each-kind-of-type',
  openrelay: 'each-kind-of-offer',
  oracle: 'prices-of-one-gpu',
  ovh: 'each-kind-of-addon',
  prime: 'each-kind-of-offer',
  runpod: 'each-kind-of-type',
  scaleway: 'two-pages-of-each-list',
  shadeform: 'each-kind-of-type',
  verda: 'each-kind-of-type',
  voltagepark: 'two-networks',
  vultr: 'stock-by-region-and-market',
};

const CLUSTERS_ONLY = ['aion', 'kubernetes', 'prometheus', 'slurm'];
const TYPES = Object.keys(COLLECTORS).filter((type) => !CLUSTERS_ONLY.includes(type));

test('sources that hang, refuse or change their shape hold up no other, and delist nothing', async () => {
  const served = {};
  for (const [type, name] of Object.entries(CASES)) served[type] = await serveCase(readCase(type, name));
  const sources = Object.fromEntries(
    Object.entries(served).map(([type, { source }]) => [type, { ...source, interval: '2s' }]),
  );
  // A list with a fixed date would be stale.
  const dated = await servePriceLists(dailyLists(1));
  sources.gpurentalprices = { ...dated.source, interval: '2s', backfill: '0s' };
  sources.hanging = { type: 'lambda', base_url: await serveHttp(() => new Promise(() => {})) };
  sources.refusing = { type: 'runpod', base_url: await serveHttp(() => ({ status: 401, body: {} })) };
  const ledger = await freshLedger();
  const user = shellOn(ledger, { sources }, TEST_SECRETS);
  user.start('run');

  const sourcesWith = (condition) => ledger.column(`select distinct source from ${condition} order by 1`);
  await expect.poll(() => sourcesWith('feed_status where is_fresh')).toEqual(TYPES.toSorted());
  const offers = await ledger.count('offers_now');
  for (const each of Object.values(served)) each.bodies = each.bodies.map(() => ({ message: 'This API has moved.' }));
  dated.intercept = () => ({ body: { message: 'This API has moved.' } });
  await expect.poll(() => sourcesWith("polls where outcome = 'failed'")).toEqual([...TYPES, 'refusing'].sort());

  expect([await ledger.count('offers_now'), await ledger.count('offer_events')]).toEqual([offers, 0]);
  const ways = await user.json('cost', 'h100', '--count', '8', '--for', '1d');
  expect(new Set(ways.map(({ source }) => source)).size).toBeGreaterThan(4);
});
