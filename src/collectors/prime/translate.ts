import { type Gpu, NO_GPU, parseFormFactor, parseGpu } from '../../model/gpu.ts';
import type { Market, Offer } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import {
  amount,
  canonicalJson,
  count,
  type Fields,
  fields,
  flag,
  identifier,
  positive,
  text,
} from '../../model/values.ts';

const CPU_ONLY = 'CPU_NODE';

export function translateOffer(value: unknown, multi_node: boolean): Offer | Rejection {
  const item = fields(value);
  // What is named here goes into a column. The rest goes into `details`.
  const { cloudId, provider, gpuCount, dataCenter, country, stockStatus, prices, ...unpriced } = item;
  const { region, interconnect, interconnectType, prepaidTime, ...rest } = unpriced;

  const identity = { cloudId: identifier(cloudId), provider: identifier(provider), gpuType: identifier(item.gpuType) };
  const gpu_count = identity.gpuType === CPU_ONLY ? 0 : count(gpuCount) || null;
  if (!identity.cloudId || !identity.provider || !identity.gpuType || gpu_count === null) {
    const unusable = Object.entries({ ...identity, gpuCount: gpu_count }).find(([, part]) => part === null)?.[0];
    const which = identity.cloudId ? `The offer ${JSON.stringify(identity.cloudId)}` : 'An offer';
    return { id: identity.cloudId, kind: 'rejected', reason: `${which} has no usable ${unusable}.` };
  }

  const security = text(item.security)?.toLowerCase() ?? null;
  const market = marketOf(item.isSpot, security);
  const { currency, isVariable, ...amounts } = fields(prices);
  const priceField = priceFieldOf(market, amounts);
  const { [priceField]: price, ...otherPrices } = amounts;

  return {
    provider: identity.provider,
    cloud_id: identity.cloudId,
    gpu_type: identity.gpuType,
    ...(gpu_count === 0 ? NO_GPU : gpuOf(identity.gpuType, gpu_count, item)),
    gpu_count,
    multi_node,
    market,
    security,
    data_center: identifier(dataCenter),
    country: identifier(country),
    price_per_hour: positive(price),
    currency: text(currency)?.toUpperCase() ?? null,
    stock: text(stockStatus)?.toLowerCase() ?? 'available',
    terms: {
      region: text(region),
      extras_per_hour: extrasOf([item.disk, item.sharedDisk, item.vcpu, item.memory].map(fields)),
      interconnect_type: text(interconnectType),
      interconnect_gbps: positive(interconnect),
      prepaid_hours: amount(prepaidTime),
      is_variable_price: flag(isVariable),
      vcpus: positive(fields(item.vcpu).defaultCount),
      memory_gb: positive(fields(item.memory).defaultCount),
      disk_gb: positive(fields(item.disk).defaultCount),
      details: canonicalJson({ ...rest, prices: otherPrices }),
    },
  };
}

function marketOf(isSpot: unknown, security: string | null): Market {
  if (isSpot === true) return 'spot';
  return security === 'community_cloud' ? 'community' : 'on_demand';
}

/** A spot offer has its price in `onDemand`, unless it is in a community cloud and has none there. */
function priceFieldOf(market: Market, prices: Fields): string {
  if (market === 'spot') return positive(prices.onDemand) ? 'onDemand' : 'communityPrice';
  return market === 'community' ? 'communityPrice' : 'onDemand';
}

/** `gpuMemory` is the total over all GPUs, although the reference says that it is per GPU. */
function gpuOf(gpuType: string, gpuCount: number, item: Fields): Gpu {
  const gpu = parseGpu(gpuType);
  return {
    gpu_model: gpu.gpu_model,
    gpu_memory_gb: gpu.gpu_memory_gb ?? (Math.round((positive(item.gpuMemory) ?? 0) / gpuCount) || null),
    form_factor: parseFormFactor(identifier(item.socket)) ?? gpu.form_factor,
  };
}

/** Null if something is charged for at a price that is not given. */
function extrasOf(resources: Fields[]): number | null {
  let total = 0;
  for (const { defaultIncludedInPrice, defaultCount, pricePerUnit } of resources) {
    const units = positive(defaultCount);
    if (defaultIncludedInPrice !== false || units === null) continue;
    if (amount(pricePerUnit) === null) return null;
    total += units * Number(pricePerUnit);
  }
  return amount(total);
}
