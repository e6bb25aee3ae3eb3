/** The simulated market's 15 sources, which list 5,000 offers. Their intervals are the collectors' defaults. */
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { range } from '../../test/support/ticks.ts';

/** Each GPU has its label and a made-up price per GPU-hour. The most widely offered come first. */
export const GPUS = Object.entries({
  'H100 80GB SXM': 2.6,
  'A100 80GB SXM': 1.5,
  'H200 141GB SXM': 3.4,
  'B200 180GB SXM': 5.2,
  'L40S 48GB PCIe': 1,
  'RTX 4090 24GB PCIe': 0.45,
  'H100 80GB PCIe': 2.2,
  'A100 80GB PCIe': 1.3,
  'A6000 48GB PCIe': 0.55,
  'RTX 5090 32GB PCIe': 0.8,
  'RTX PRO 6000 96GB PCIe': 1.7,
  'L4 24GB PCIe': 0.5,
  'A100 40GB SXM': 1.2,
  'RTX 6000 Ada 48GB PCIe': 0.85,
  'A10 24GB PCIe': 0.7,
  'L40 48GB PCIe': 0.9,
  'H100 94GB NVL': 2.5,
  'B300 288GB SXM': 6.8,
  'A40 48GB PCIe': 0.45,
  'T4 16GB PCIe': 0.35,
  'V100 16GB SXM': 0.4,
  'RTX 3090 24GB PCIe': 0.25,
  'A5000 24GB PCIe': 0.3,
  'A4000 16GB PCIe': 0.2,
  'H200 141GB NVL': 3.1,
  'A100 40GB PCIe': 1.05,
  'GH200 96GB': 1.9,
  'RTX 4000 Ada 20GB PCIe': 0.35,
  'V100 32GB SXM': 0.6,
  'A30 24GB PCIe': 0.4,
  'A16 16GB PCIe': 0.5,
  'GB200 186GB': 9.5,
  'RTX 5080 16GB PCIe': 0.4,
  'RTX 4080 16GB PCIe': 0.3,
  'RTX 5000 Ada 32GB PCIe': 0.6,
  'A4500 20GB PCIe': 0.25,
  'RTX 2000 Ada 16GB PCIe': 0.22,
  'RTX 3080 10GB PCIe': 0.17,
  'P100 16GB PCIe': 0.3,
  'RTX 3070 8GB PCIe': 0.13,
}).map(([label, price]) => ({ label, price }));

const providers = (first, last) => range(first, last + 1).map((number) => `provider-${number}`);

const DEFAULTS = {
  currency: 'USD',
  /** An offer's market is one of these, so repeating one makes it more common. */
  markets: ['on_demand'],
  /** It offers this many kinds of GPU, from the top of the list. */
  gpuKinds: 16,
  /** This many offers take turns to be listed, besides those that are. With Infinity, none comes back. */
  absent: 0,
  /** Each of these is how often something happens to one offer in a day. */
  replacementsPerDay: 0,
  priceChangesPerDay: 0.02,
  stockChangesPerDay: 1,
  /** The share of stock changes that end in the word `unavailable`. */
  soldOutShare: 0.4,
  /** Prices per GPU-hour have this many decimal places. */
  priceDecimals: 2,
};

const SOME_SPOT = ['on_demand', 'on_demand', 'on_demand', 'on_demand', 'spot'];
const cloud = (number, offers, minutes, more) => ({
  name: `cloud-${number}`,
  providers: providers(number, number),
  offers,
  intervalMs: minutes * MINUTE_MS,
  ...more,
});
const priceList = (number, offers, intervalMs, markets) => ({
  name: `price-list-${number}`,
  providers: providers(number, number),
  offers,
  intervalMs,
  markets,
  gpuKinds: 32,
  stockChangesPerDay: 0,
});

export const SOURCES = [
  // Each minute one offer goes, one comes and about one changes, as in the ledgers of 600 offers.
  {
    name: 'reseller',
    providers: providers(1, 10),
    offers: 600,
    intervalMs: MINUTE_MS,
    markets: SOME_SPOT,
    gpuKinds: 40,
    absent: 400,
    replacementsPerDay: 2.4,
    priceChangesPerDay: 1.08,
    stockChangesPerDay: 1.08,
    soldOutShare: 0.1,
  },
  {
    name: 'aggregator',
    providers: providers(4, 18),
    offers: 900,
    intervalMs: 5 * MINUTE_MS,
    gpuKinds: 40,
    absent: 100,
    replacementsPerDay: 0.02,
  },
  cloud(1, 250, 2, { stockChangesPerDay: 3, soldOutShare: 0.7 }),
  cloud(2, 150, 2, { markets: ['on_demand', 'spot'], stockChangesPerDay: 2, priceChangesPerDay: 0.5 }),
  cloud(3, 550, 5, { markets: ['on_demand', 'community', 'spot'], gpuKinds: 40, stockChangesPerDay: 2 }),
  cloud(4, 150, 5, { markets: SOME_SPOT }),
  cloud(5, 100, 5, { currency: 'EUR', gpuKinds: 12 }),
  cloud(6, 50, 5, { gpuKinds: 5 }),
  cloud(7, 100, 5, { absent: 50, replacementsPerDay: 0.5, stockChangesPerDay: 0 }),
  cloud(8, 300, 10, { gpuKinds: 24 }),
  cloud(9, 300, 10, { gpuKinds: 32, absent: 150, replacementsPerDay: 0.5, stockChangesPerDay: 0 }),
  priceList(19, 1000, 12 * HOUR_MS, ['list', 'list_spot']),
  priceList(20, 400, 12 * HOUR_MS, ['list', 'list_spot']),
  priceList(21, 100, DAY_MS, ['list']),
  // Every price moves at every poll. An offer lasts about nine hours, which leaves 50,000 dead ones in a year.
  {
    name: 'marketplace',
    providers: providers(22, 22),
    offers: 50,
    intervalMs: 15 * MINUTE_MS,
    markets: ['community'],
    gpuKinds: 10,
    absent: Infinity,
    replacementsPerDay: 2.75,
    priceChangesPerDay: Infinity,
    stockChangesPerDay: 0,
    priceDecimals: 6,
  },
].map((source, index) => ({ ...DEFAULTS, ...source, seed: index + 1, staleAfterMs: 3 * source.intervalMs }));

/** Every source is simulated in the shape of Prime's API, so that a worker's `prime` collector can continue its feed. */
export const feedIdentityOf = ({ name }) => ({ source: name, feed: 'gpus', kind: 'offers', scope: '{"type":"prime"}' });
