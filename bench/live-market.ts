/** The simulated market as APIs on loopback, and 50 alert rules to watch it. */
import { answer } from '../src/demo/apis.ts';
import { openrelayCluster, openrelayReplica } from '../test/support/items.ts';
import { serveHttp } from '../test/support/provider.ts';
import { range } from '../test/support/ticks.ts';
import { pollsOf } from './market/simulation.ts';
import { GPUS, SOURCES } from './market/sources.ts';

/** Returns what Prime's API would send for an offer. It has no list prices, so those are sent as stock. */
function itemFor({ terms, ...offer }) {
  const { prices, ...details } = JSON.parse(terms.details);
  const priceField = offer.market === 'community' ? 'communityPrice' : 'onDemand';
  return {
    ...details,
    ...{ cloudId: offer.cloud_id, provider: offer.stated_provider, gpuCount: offer.gpu_count },
    ...{ region: offer.region, dataCenter: offer.data_center, country: offer.country, stockStatus: offer.stock },
    prices: { ...prices, [priceField]: offer.price_per_hour, currency: offer.currency },
  };
}

/** The source moves on by one of its own intervals in each `intervalMs`. */
async function serveSource(source, intervalMs, cleanUp) {
  const [polls, listed, world] = [pollsOf(source, 0, Infinity), new Map(), {}];
  let tick = 0;
  const base_url = await serveHttp((request) => {
    if (tick !== Math.floor(Date.now() / intervalMs) && request.url.includes('page=1&')) {
      tick = Math.floor(Date.now() / intervalMs);
      const { items, touched = [] } = polls.next().value;
      for (const identity of touched) {
        if (items.has(identity)) listed.set(identity, itemFor(items.get(identity)));
        else listed.delete(identity);
      }
      world.singleNode = [...listed.values()];
    }
    return answer(world, request);
  }, cleanUp);
  return { type: 'prime', feeds: ['gpus'], base_url, requests_per_second: 1000 };
}

async function serveFleet(cleanUp) {
  const replicasOf = (index) => range(20 * index, 20 * index + 20).map((id) => openrelayReplica(`r${id}`));
  const world = { openrelay: range(0, 20).map((index) => openrelayCluster(`c${index}`, replicasOf(index))) };
  const base_url = await serveHttp((request) => answer(world, request), cleanUp);
  return { type: 'openrelay', base_url, requests_per_second: 1000 };
}

/** Returns the settings of the 15 sources and of 400 replicas. `hasten` shortens each one's real interval. */
export async function serveMarket({ cleanUp }, hasten) {
  const timing = (realMs) => ({ interval: `${hasten(realMs)}ms`, stale_after: '5m' });
  const sources = { serving: { ...(await serveFleet(cleanUp)), ...timing(30_000) } };
  for (const source of SOURCES) {
    const served = await serveSource(source, hasten(source.intervalMs), cleanUp);
    sources[source.name] = { ...served, ...timing(source.intervalMs) };
  }
  return sources;
}

const NARROWINGS = [
  {},
  { min_gpu_count: 8 },
  { providers: ['provider-1', 'provider-4', 'provider-7'] },
  { regions: ['eu_north', 'eu_west'] },
  { countries: ['US', 'CA'], min_gpu_count: 2 },
  { markets: ['spot'] },
  { sources: ['reseller', 'marketplace'], max_gpu_count: 2 },
];

/** No two have the same filters. Seven of the 42 on offers watch every GPU. */
function offerRule(index) {
  const { label, price } = GPUS[index % 12];
  const filters = { ...(index >= 7 && { gpus: [label] }), ...NARROWINGS[index % NARROWINGS.length] };
  const conditions = [
    { when: 'in_stock' },
    { when: 'price_below', price_per_gpu_hour: 0.8 * price, currency: index % 2 ? 'USD' : 'EUR' },
    { when: 'price_below', percent_below_usual: 10 },
  ];
  return { ...filters, ...conditions[index % conditions.length] };
}

const OTHER_RULES = [
  { when: 'replica_down' },
  { when: 'replica_down', clusters: ['c1', 'c2'] },
  { when: 'replica_down', gpus: ['h100'] },
  { when: 'cluster_degraded', sources: ['serving'] },
  { when: 'cluster_degraded', clusters: ['c3'] },
  { when: 'disk_full', clusters: ['c4'] },
  { when: 'cluster_gone' },
  { when: 'feed_stale' },
];

export const RULES = Object.fromEntries(
  [...range(0, 42).map(offerRule), ...OTHER_RULES].map((rule, index) => [`rule-${index}`, rule]),
);
