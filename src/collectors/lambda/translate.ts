import { makeOffer, type Offer, SOLD_OUT } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { count, type Fields, fields, identifier, positive, text } from '../../model/values.ts';
import { rejectOffer } from '../offers.ts';

interface Region {
  name: string | null;
  description: string | null;
}

/** The answer never says where a sold-out type would be. */
const NO_REGION: Region = { name: null, description: null };

const COUNTRIES = new Map(Object.entries({ Australia: 'AU', Germany: 'DE', India: 'IN', Israel: 'IL', Japan: 'JP' }));

export function readType(type: Fields) {
  // Older answers have the GPU and its count only in the description, as in "1x A10 (24 GB PCIe)".
  const [, describedCount, describedGpu] = /^(\d+)x (.+)/.exec(identifier(type.description) ?? '') ?? [];
  return {
    gpu: identifier(type.gpu_description ?? describedGpu),
    gpuCount: count(fields(type.specs).gpus ?? describedCount),
    // Cents are whole, so a fraction would mean that the unit has changed.
    cents: count(type.price_cents_per_hour),
  };
}

/** Makes an offer for each region that has the type in stock, or else one sold-out offer. */
export function translateType(name: string, entry: unknown): (Offer | Rejection)[] {
  const { instance_type, regions_with_capacity_available } = fields(entry);
  const type = fields(instance_type);
  const specs = fields(type.specs);
  const { gpu, gpuCount, cents } = readType(type);
  if (gpuCount === 0) return [];

  const id = identifier(name);
  const regions = regionsIn(regions_with_capacity_available);
  if (!id || !gpu || !gpuCount || cents === null || !regions) {
    return [rejectOffer(id, { name: id, gpu_description: gpu, gpus: gpuCount, price_cents_per_hour: cents, regions })];
  }

  return (regions.length > 0 ? regions : [NO_REGION]).map((region) =>
    makeOffer({
      identity: { name: id, gpu, gpuCount, region: region.name },
      provider: 'lambda',
      cloud_id: id,
      gpu: { name: gpu },
      gpu_count: gpuCount,
      region: region.name,
      country: countryOf(region),
      price_per_hour: positive(cents / 100),
      currency: 'USD',
      stock: region.name ? 'available' : SOLD_OUT,
      extras_per_hour: 0,
      vcpus: positive(specs.vcpus),
      memory_gb: positive(specs.memory_gib),
      disk_gb: positive(specs.storage_gib),
      details: { location: region.description },
    }),
  );
}

/** Returns null unless every region can be read, as one that was skipped would be taken for sold out. */
function regionsIn(list: unknown): Region[] | null {
  if (!Array.isArray(list)) return null;
  const regions = list.map(fields).map(({ name, description }) => ({
    name: identifier(name),
    description: text(description),
  }));
  return regions.every(({ name }) => name) ? regions : null;
}

/** Outside the USA, a description ends in the country's name, as in "Osaka, Japan". */
function countryOf({ name, description }: Region): string | null {
  if (name?.startsWith('us-')) return 'US';
  return COUNTRIES.get(description?.split(', ').at(-1) ?? '') ?? null;
}
