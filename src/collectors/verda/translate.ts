import type { StatedGpu } from '../../model/gpu.ts';
import { makeOffer, type Offer, SOLD_OUT } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { amount, count, type Fields, fields, identifier, positive, text } from '../../model/values.ts';
import { rejectOffer } from '../offers.ts';

export const PRICE_FIELDS = { on_demand: 'price_per_hour', spot: 'spot_price' };
export type VerdaMarket = keyof typeof PRICE_FIELDS;

export interface Location {
  code: string;
  typesInStock: unknown[];
}

/** A location is named for its country, as in FIN-01. */
const COUNTRIES = new Map(Object.entries({ FIN: 'FI', ICE: 'IS' }));

/** Makes an offer for each location that has the type in stock, or else one sold-out offer without a location. */
export function translateType(type: Fields, market: VerdaMarket, stock: Location[]): (Offer | Rejection)[] {
  const gpuCount = count(fields(type.gpu).number_of_gpus);
  if (gpuCount === 0) return [];

  const id = identifier(type.instance_type);
  const gpu = identifier(type.name);
  const currency = text(type.currency);
  const priceField = PRICE_FIELDS[market];
  // Null says that there is no price, whereas a field that is missing or unreadable has changed.
  const price = type[priceField] === null ? 0 : amount(type[priceField]);
  if (!id || !gpu || !gpuCount || !currency || price === null) {
    return [rejectOffer(id, { instance_type: id, name: gpu, number_of_gpus: gpuCount, currency, [priceField]: price })];
  }

  const codes = stock.filter(({ typesInStock }) => typesInStock.includes(id)).map(({ code }) => code);
  // A type with neither a price nor stock is not sold in this market.
  if (price === 0 && codes.length === 0) return [];
  return (codes.length > 0 ? codes : [null]).map((location) =>
    makeOffer({
      // The API has written both "RTX6000 Ada" and "RTX 6000 Ada".
      identity: { id, gpu: gpu.replaceAll(' ', ''), gpuCount, market, location },
      provider: 'verda',
      cloud_id: id,
      gpu: statedGpuOf(gpu, type, gpuCount),
      gpu_count: gpuCount,
      market,
      region: location,
      country: location && COUNTRIES.get(location.replace(/-\d+$/, '')),
      price_per_hour: positive(price),
      currency: currency.toUpperCase(),
      stock: location ? 'available' : SOLD_OUT,
      vcpus: positive(fields(type.cpu).number_of_cores),
      memory_gb: gigabytesOf(type.memory),
      disk_gb: gigabytesOf(type.storage),
      details: {
        p2p: text(type.p2p),
        confidential_computing: id.endsWith('.CC'),
        // The shape of these prices is not confirmed, so they are not read.
        has_location_prices: Object.keys(type.location_prices ?? {}).length > 0,
      },
    }),
  );
}

/** The API gives the memory of all the GPUs together. */
export const statedGpuOf = (name: string, { gpu_memory }: Fields, gpuCount: number | null): StatedGpu => ({
  name,
  memory_gb: gpuCount && Math.round((gigabytesOf(gpu_memory) ?? 0) / gpuCount),
});

const gigabytesOf = (part: unknown) => positive(fields(part).size_in_gigabytes);
