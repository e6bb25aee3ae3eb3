import type { StatedGpu } from '../../model/gpu.ts';
import { type IdentityFields, type Market, makeOffer, type Offer } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { amount, count, type Fields, fields, flag, identifier, positive, text, without } from '../../model/values.ts';
import { rejectOffer } from '../offers.ts';

export const CPU_ONLY = 'CPU_NODE';

const MACHINE_FIELDS = ['cloudId', 'provider', 'gpuCount', 'interconnect', 'interconnectType'];
const PLACE_FIELDS = ['region', 'dataCenter', 'country'];
/** The fields that go into columns. The rest go into `details`. */
const IN_COLUMNS = new Set([...MACHINE_FIELDS, ...PLACE_FIELDS, 'stockStatus', 'prepaidTime']);

export function translateOffer(value: unknown, multi_node: boolean): Offer | Rejection {
  const item = fields(value);
  const { cloudId, provider, gpuCount, dataCenter, country, stockStatus, prices } = item;
  const { region, interconnect, interconnectType, prepaidTime } = item;

  const gpuType = identifier(item.gpuType);
  const required = {
    cloudId: identifier(cloudId),
    provider: identifier(provider),
    gpuType,
    gpuCount: gpuType === CPU_ONLY ? 0 : count(gpuCount) || null,
  };
  if (!required.cloudId || !required.provider || !gpuType || required.gpuCount === null) {
    return rejectOffer(required.cloudId, required);
  }

  // The API has no id for an offer. Stored history depends on these fields, so they must not change.
  const identity = {
    cloudId: required.cloudId,
    provider: required.provider,
    gpuType,
    gpuCount: required.gpuCount,
    // SXM4 and SXM5 are one socket for a buyer, and the API has used both for one GPU.
    socket: identifier(item.socket)
      ?.toLowerCase()
      .replace(/[^a-z]/g, ''),
    security: text(item.security)?.toLowerCase(),
    isSpot: item.isSpot === true,
    region: text(region),
    dataCenter: identifier(dataCenter),
    country: identifier(country),
    interconnect: positive(interconnect),
    interconnectType: text(interconnectType),
    prepaidTime: positive(prepaidTime),
  } satisfies IdentityFields;
  const market = marketOf(identity.isSpot, identity.security);
  const priceField = priceFieldOf(market, fields(prices));
  const { currency, isVariable, [priceField]: price } = fields(prices);
  const details = without(item, IN_COLUMNS);
  details.prices = without(fields(prices), new Set(['currency', 'isVariable', priceField]));

  return makeOffer({
    identity,
    provider: required.provider,
    cloud_id: required.cloudId,
    gpu: gpuOf(gpuType, required.gpuCount, item),
    gpu_count: required.gpuCount,
    multi_node,
    market,
    region: identity.region,
    data_center: identity.dataCenter,
    country: identity.country,
    price_per_hour: positive(price),
    currency: text(currency)?.toUpperCase() ?? null,
    stock: text(stockStatus)?.toLowerCase(),
    extras_per_hour: extrasOf([item.disk, item.sharedDisk, item.vcpu, item.memory].map(fields)),
    interconnect_type: identity.interconnectType,
    interconnect_gbps: identity.interconnect,
    prepaid_hours: amount(prepaidTime),
    is_variable_price: flag(isVariable),
    vcpus: positive(fields(item.vcpu).defaultCount),
    memory_gb: positive(fields(item.memory).defaultCount),
    disk_gb: positive(fields(item.disk).defaultCount),
    details,
  });
}

export function marketOf(isSpot: boolean, security: string | undefined): Market {
  if (isSpot) return 'spot';
  return security === 'community_cloud' ? 'community' : 'on_demand';
}

/** A spot offer has its price in `onDemand`, unless it is in a community cloud and has none there. */
function priceFieldOf(market: Market, prices: Fields): string {
  if (market === 'spot') return positive(prices.onDemand) ? 'onDemand' : 'communityPrice';
  return market === 'community' ? 'communityPrice' : 'onDemand';
}

function gpuOf(name: string, gpuCount: number, item: Fields): StatedGpu {
  // `gpuMemory` is the total over all GPUs, although the reference says that it is per GPU. So the memory that ends
  // most types' names is the safer one.
  const dividedGb = Math.round((positive(item.gpuMemory) ?? 0) / gpuCount);
  return { name, memory_gb: /\dGB$/i.test(name) ? null : dividedGb, form_factor: identifier(item.socket) };
}

/** Returns null if something is charged for at a price that is not given. */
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
