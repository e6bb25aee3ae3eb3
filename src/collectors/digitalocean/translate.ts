import type { StatedGpu } from '../../model/gpu.ts';
import { type Market, makeOffer, type Offer, SOLD_OUT } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { amount, count, type Fields, fields, flag, identifier, positive, text } from '../../model/values.ts';
import { rejectOffer } from '../offers.ts';

/** A region is a city's code and a number, as in tor1. */
const COUNTRIES = new Map(
  Object.entries({
    ams: 'NL',
    atl: 'US',
    blr: 'IN',
    fra: 'DE',
    lon: 'GB',
    mem: 'US',
    mkc: 'US',
    nyc: 'US',
    ric: 'US',
    sfo: 'US',
    sgp: 'SG',
    syd: 'AU',
    tor: 'CA',
  }),
);

/** Makes an offer for each region of a GPU size, or one sold-out offer without a region if it names none. */
export function translateSize(value: unknown): (Offer | Rejection)[] {
  const size = fields(value);
  const slug = identifier(size.slug);
  if (slug && !slug.startsWith('gpu-') && !size.gpu_info) return [];

  const info = fields(size.gpu_info);
  const gpu = identifier(info.model);
  const gpuCount = count(info.count) || null;
  const price = amount(size.price_hourly);
  const available = flag(size.available);
  const regions = Array.isArray(size.regions) && size.regions.every(identifier) ? size.regions.map(identifier) : null;
  if (!slug || !gpu || !gpuCount || price === null || available === null || !regions) {
    return [rejectOffer(slug, { slug, gpu_info: gpu && gpuCount, price_hourly: price, available, regions })];
  }

  return (regions.length > 0 ? regions : [null]).map((region) =>
    makeOffer({
      identity: { slug, gpu, gpuCount, region },
      provider: 'digitalocean',
      cloud_id: slug,
      gpu: statedGpuOf(gpu, info, gpuCount),
      gpu_count: gpuCount,
      market: marketOf(slug),
      region,
      country: region && COUNTRIES.get(region.replace(/\d+$/, '')),
      price_per_hour: positive(price),
      currency: 'USD',
      // A Droplet is created in a region, so a size that names none cannot be had, whatever its flag says.
      stock: available && region ? 'available' : SOLD_OUT,
      extras_per_hour: 0,
      vcpus: positive(size.vcpus),
      memory_gb: positive((amount(size.memory) ?? 0) / 1024),
      disk_gb: positive(size.disk),
      details: { description: text(size.description), networking_throughput: positive(size.networking_throughput) },
    }),
  );
}

export const marketOf = (slug: string): Market => (/-spot(-|$)/.test(slug) ? 'spot' : 'on_demand');

export const statedGpuOf = (name: string, info: Fields, gpuCount: number | null): StatedGpu => ({
  name,
  memory_gb: gpuCount && memoryPerGpu(fields(info.vram), gpuCount),
});

/** The amount is the total over all GPUs, although the reference reads as if it were per GPU. */
function memoryPerGpu(vram: Fields, gpuCount: number): number | null {
  return vram.unit === 'gib' ? Math.round((amount(vram.amount) ?? 0) / gpuCount) : null;
}
