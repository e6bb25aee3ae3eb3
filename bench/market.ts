/** A simulated market of realistic offers: 1.2 kB each, 40 GPUs, with a quarter of the offers on the four best known. */
import { translateOffer } from '../src/collectors/prime/translate.ts';
import { chance } from '../src/demo/chance.ts';
import { range } from '../test/support/ticks.ts';

export const FOUR_GPUS = ['H100', 'H200', 'B200', 'A100'];
const OTHER_GPUS = range(0, 36).map((index) => `X${100 + index}`);
const STOCK_WORDS = ['Available', 'Low', 'Medium', 'High'];
const IMAGES = range(0, 14).map((index) => `cuda_12_${index}_pytorch_2_${index}`);

const resource = (defaultCount, additionalInfo = null) => ({
  minCount: null,
  defaultCount,
  maxCount: 4 * defaultCount,
  pricePerUnit: 0.00014,
  step: 1,
  defaultIncludedInPrice: !additionalInfo,
  additionalInfo,
});

/** `change` picks one of the offer's prices and stock words. */
export function itemOf(id, change = 0) {
  const gpu = id % 4 === 0 ? FOUR_GPUS[(id >> 2) % 4] : OTHER_GPUS[Math.floor(36 * chance(id, 1))];
  const gpuCount = 2 ** Math.floor(4 * chance(id, 2));
  const site = Math.floor(30 * chance(id, 3));
  return {
    cloudId: `configuration-${id}`,
    gpuType: `${gpu}_80GB`,
    socket: 'SXM5',
    provider: `provider-${site % 10}`,
    region: `region-${site % 6}`,
    dataCenter: `site-${site}`,
    country: `C${site % 12}`,
    gpuCount,
    gpuMemory: 80 * gpuCount,
    disk: resource(
      100 + (id % 1000),
      'Part of the disk holds the system, and only the rest is free for your own data.',
    ),
    vcpu: resource(16 * gpuCount),
    memory: resource(120 * gpuCount),
    internetSpeed: null,
    interconnect: null,
    provisioningTime: 5,
    stockStatus: STOCK_WORDS[change % 4],
    security: 'secure_cloud',
    prices: {
      onDemand: gpuCount * (2 + site / 20 + (change % 7) / 20),
      communityPrice: null,
      isVariable: null,
      currency: 'USD',
    },
    images: IMAGES,
    isSpot: chance(id, 4) < 0.2,
    prepaidTime: null,
  };
}

export const offerOf = (id, change) => translateOffer(itemOf(id, change), false);
export const readingOf = (offers) => new Map(offers.map((offer) => [offer.identity, offer]));
