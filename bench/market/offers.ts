/** Makes the simulated market's offers. Each depends only on its source and its number. */
import { translateOffer } from '../../src/collectors/prime/translate.ts';
import { chance } from '../../src/demo/chance.ts';
import { isListMarket, makeOffer, SOLD_OUT } from '../../src/model/offer.ts';
import { itemOf } from '../market.ts';
import { GPUS } from './sources.ts';

const STOCK_WORDS = ['available', 'low', 'medium', 'high'];
const MARKET_FACTORS = { on_demand: 1, spot: 0.5, community: 0.7, list: 2, list_spot: 0.8 };
const PLACES = Object.entries({
  US: 'united_states',
  CA: 'canada',
  FI: 'eu_north',
  NO: 'eu_north',
  FR: 'eu_west',
  DE: 'eu_west',
  IN: 'asia_south',
  JP: 'asia_northeast',
});

const pick = (list, draw) => list[Math.floor(draw * list.length)];

/** Returns an offer without its price and stock, and the price per GPU-hour around which it moves. */
export function configurationOf(source, number) {
  const draw = (purpose) => chance(source.seed, number, purpose);
  // Squaring puts about a third of a wide source's offers on the first four GPUs.
  const gpu = GPUS[Math.floor(source.gpuKinds * draw(1) ** 2)];
  const gpuCount = pick([1, 2, 4, 8], draw(2));
  const provider = pick(source.providers, draw(3));
  const market = pick(source.markets, draw(4));
  const [country, region] = pick(PLACES, draw(5) ** 2);
  const template = itemOf(number);
  const offer = translateOffer(
    {
      ...template,
      gpuType: gpu.label,
      socket: null,
      gpuCount,
      gpuMemory: null,
      vcpu: { ...template.vcpu, defaultCount: 16 * gpuCount, maxCount: 64 * gpuCount },
      memory: { ...template.memory, defaultCount: 120 * gpuCount, maxCount: 480 * gpuCount },
      // A marketplace's machines all differ, so each of its dead offers leaves details of its own behind.
      internetSpeed: source.absent === Infinity ? 500 + number / 100 : null,
      provider,
      region,
      country,
      dataCenter: `${country}-${1 + Math.floor(3 * draw(6))}`,
      security: market === 'community' ? 'community_cloud' : 'secure_cloud',
      isSpot: market.endsWith('spot'),
      prices: { onDemand: null, communityPrice: null, isVariable: null, currency: source.currency },
    },
    false,
  );
  const providerFactor = 0.85 + 0.4 * chance(Number(provider.split('-')[1]));
  return {
    offer: isListMarket(market) ? { ...offer, market, stock: LIST_STOCK } : offer,
    usualPrice: gpu.price * MARKET_FACTORS[market] * providerFactor * (0.95 + 0.1 * draw(7)),
  };
}

const LIST_STOCK = makeOffer({ identity: {}, market: 'list' }).stock;

/** Prices swing by a tenth over some months, and each is set within a tenth of that. */
export function priceOf(source, { offer, usualPrice }, day, draw) {
  const perGpu = usualPrice * (1 + 0.1 * Math.sin(day / 40)) * (0.9 + 0.2 * draw);
  const scale = 10 ** source.priceDecimals;
  return (Math.round(perGpu * scale) * offer.gpu_count) / scale;
}

/** A source whose stock never changes shows a sell-out by leaving the offer out, or says nothing of stock. */
export function stockOf(source, { offer }, draw) {
  if (source.stockChangesPerDay === 0) return offer.stock;
  const { soldOutShare } = source;
  return draw < soldOutShare ? SOLD_OUT : pick(STOCK_WORDS, (draw - soldOutShare) / (1 - soldOutShare));
}
