/** A simulated GPU market, as Prime's API would list it. The providers and prices are made up. */
import { DAY_MS, HOUR_MS, SECOND_MS } from '../model/duration.ts';
import type { Fields } from '../model/values.ts';
import { chance, periodOf } from './chance.ts';

const GPUS = [
  { type: 'H100_80GB', memoryGb: 80, socket: 'SXM5', price: 2.6, supply: 0.75 },
  { type: 'H200_141GB', memoryGb: 141, socket: 'SXM5', price: 3.5, supply: 0.55 },
  { type: 'B200_180GB', memoryGb: 180, socket: 'SXM6', price: 5.4, supply: 0.16 },
  { type: 'A100_80GB', memoryGb: 80, socket: 'SXM4', price: 1.55, supply: 0.85 },
  { type: 'L40S_48GB', memoryGb: 48, socket: 'PCIe', price: 0.95, supply: 0.85 },
  { type: 'RTX4090_24GB', memoryGb: 24, socket: 'PCIe', price: 0.45, supply: 0.7 },
];

const SITES = [
  { provider: 'simcloud', region: 'united_states', dataCenter: 'US-TX-1', country: 'US', markup: 1.08, hasSpot: false },
  { provider: 'simcloud', region: 'canada', dataCenter: 'CA-QC-1', country: 'CA', markup: 1.03, hasSpot: false },
  { provider: 'mockstack', region: 'eu_north', dataCenter: 'FI-01', country: 'FI', markup: 0.94, hasSpot: true },
  { provider: 'demometal', region: 'eu_west', dataCenter: 'NL-AMS', country: 'NL', markup: 1.16, hasSpot: false },
  { provider: 'toycompute', region: 'asia_northeast', dataCenter: 'JP-1', country: 'JP', markup: 1, hasSpot: false },
];

const SINGLE_NODE_COUNTS = [1, 2, 4, 8];
const MULTI_NODE_COUNTS = [16, 64];

const CONFIGURATIONS = GPUS.flatMap((gpu, gpuIndex) =>
  SITES.flatMap((site, siteIndex) =>
    (site.hasSpot ? [false, true] : [false]).flatMap((isSpot) => {
      const hasMultiNode = gpu.socket !== 'PCIe' && !isSpot && siteIndex % 2 === 0;
      const priceList = 100 * gpuIndex + 10 * siteIndex + Number(isSpot);
      const counts = [...SINGLE_NODE_COUNTS, ...(hasMultiNode ? MULTI_NODE_COUNTS : [])];
      return counts.map((gpuCount) => ({ gpu, site, isSpot, gpuCount, priceList, id: 100 * priceList + gpuCount }));
    }),
  ),
);

type Configuration = (typeof CONFIGURATIONS)[number];

function isListed({ gpu, gpuCount, id }: Configuration, timeMs: number): boolean {
  const isScarce = gpuCount >= 8;
  const lengthMs = (isScarce ? 2 : 4) * HOUR_MS;
  const period = periodOf(timeMs, lengthMs, id);
  // Most is free around 05:00 UTC, when both America and Europe are off work.
  const middleMs = (period - chance(id) + 0.5) * lengthMs;
  const rhythm = Math.cos((2 * Math.PI * (middleMs - 5 * HOUR_MS)) / DAY_MS);
  return chance(id, period) < gpu.supply * (isScarce ? 0.19 * (1 + 0.65 * rhythm) : 1 + 0.25 * rhythm);
}

function pricePerHour({ gpu, site, isSpot, gpuCount, priceList }: Configuration, timeMs: number): number {
  const move = chance(priceList, periodOf(timeMs, isSpot ? 9 * HOUR_MS : 11 * DAY_MS, priceList));
  const factor = isSpot ? 0.35 + 0.2 * move : 0.92 + 0.16 * move;
  return Number((gpu.price * site.markup * factor * (gpuCount > 8 ? 1.1 : 1)).toFixed(2)) * gpuCount;
}

/** A viewer needs something to watch, so whole B200 nodes come and go every five minutes. */
function scripted({ gpu, gpuCount, site }: Configuration, liveForMs: number): boolean | undefined {
  if (liveForMs < 0 || !gpu.type.startsWith('B200') || gpuCount < 8) return undefined;
  const seconds = (liveForMs / SECOND_MS) % 300;
  return gpuCount === 8 && site === SITES[0] && seconds >= 30 && seconds < 120;
}

/** An offer that has not changed is the same object, so that readers can remember what they made of it. */
const latestItems = new Map<Configuration, { price: number; item: Fields }>();

function itemOf(configuration: Configuration, price: number): Fields {
  const latest = latestItems.get(configuration);
  if (latest?.price === price) return latest.item;
  const { gpu, site, isSpot, gpuCount } = configuration;
  const isCommunity = gpu.type.startsWith('RTX') && !isSpot;
  const item = {
    cloudId: `${gpu.type.toLowerCase()}x${gpuCount}`,
    gpuType: gpu.type,
    socket: gpu.socket,
    provider: site.provider,
    region: site.region,
    dataCenter: site.dataCenter,
    country: site.country,
    gpuCount,
    gpuMemory: gpu.memoryGb * gpuCount,
    disk: { defaultCount: 200 * gpuCount, pricePerUnit: 0.0001, defaultIncludedInPrice: site.provider !== 'simcloud' },
    vcpu: { defaultCount: 16 * gpuCount },
    memory: { defaultCount: 120 * gpuCount },
    interconnect: gpuCount > 8 ? 3200 : null,
    interconnectType: gpuCount > 8 ? 'Infiniband' : null,
    stockStatus: gpuCount >= 8 ? 'Low' : 'Available',
    security: isCommunity ? 'community_cloud' : 'secure_cloud',
    prices: { [isCommunity ? 'communityPrice' : 'onDemand']: price, currency: 'USD' },
    images: ['ubuntu_22_cuda_12'],
    isSpot,
  };
  latestItems.set(configuration, { price, item });
  return item;
}

export function marketAt(timeMs: number, liveSinceMs: number): { singleNode: Fields[]; multiNode: Fields[] } {
  const listed = CONFIGURATIONS.filter((each) => scripted(each, timeMs - liveSinceMs) ?? isListed(each, timeMs));
  const itemsOf = (isMultiNode: boolean) =>
    listed
      .filter(({ gpuCount }) => gpuCount > 8 === isMultiNode)
      .map((each) => itemOf(each, pricePerHour(each, timeMs)));
  return { singleNode: itemsOf(false), multiNode: itemsOf(true) };
}
