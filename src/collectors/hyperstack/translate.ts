import { makeOffer, type Offer, SOLD_OUT } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { count, type Fields, fields, flag, identifier, positive } from '../../model/values.ts';
import { rejectOffer } from '../offers.ts';

export const PRICEBOOK = '/v1/pricebook';

export const SPOT_SUFFIX = /(?<=.)-spot$/i;

/** A region is named for its country, as in CANADA-1. */
const COUNTRIES = new Map(Object.entries({ CANADA: 'CA', NORWAY: 'NO', US: 'US' }));

/** Returns null for a flavor that has no GPU. */
export function translateFlavor(value: unknown, pricebook: Fields[]): Offer | Rejection | null {
  const flavor = fields(value);
  const gpuCount = count(flavor.gpu_count);
  if (gpuCount === 0) return null;

  const name = identifier(flavor.name);
  const region = identifier(flavor.region_name);
  const gpu = identifier(flavor.gpu);
  const inStock = flag(flavor.stock_available);
  if (!name || !region || !gpu || !gpuCount || inStock === null) {
    return rejectOffer(name, { name, region_name: region, gpu, gpu_count: gpuCount, stock_available: inStock });
  }

  const row = priceRowOf(gpu, pricebook);
  const pricePerGpu = positive(row.value);
  return makeOffer({
    identity: { name, region, gpu, gpuCount },
    provider: 'hyperstack',
    cloud_id: name,
    gpu: { name: gpu.replace(SPOT_SUFFIX, '') },
    gpu_count: gpuCount,
    market: SPOT_SUFFIX.test(gpu) ? 'spot' : 'on_demand',
    region,
    country: COUNTRIES.get(region.replace(/-\d+$/, '')),
    price_per_hour: pricePerGpu && positive(pricePerGpu * gpuCount),
    currency: 'USD',
    stock: inStock ? 'available' : SOLD_OUT,
    extras_per_hour: 0,
    vcpus: positive(flavor.cpu),
    memory_gb: positive(flavor.ram),
    disk_gb: positive(flavor.disk),
    details: {
      ephemeral_gb: positive(flavor.ephemeral),
      discount_applied: flag(row.discount_applied),
      original_value: positive(row.original_value),
    },
  });
}

/** A row is named for a GPU, not for a flavor. Rows that disagree about one GPU give it no price. */
export function priceRowOf(gpu: string, pricebook: Fields[]): Fields {
  const [first = {}, ...others] = pricebook.filter(({ name }) => name === gpu);
  return others.every(({ value }) => positive(value) === positive(first.value)) ? first : {};
}
