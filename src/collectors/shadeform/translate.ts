import type { StatedGpu } from '../../model/gpu.ts';
import { makeOffer, type Offer, SOLD_OUT } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { amount, count, type Fields, fields, flag, identifier, positive, text } from '../../model/values.ts';
import { rejectOffer } from '../offers.ts';

const ANY_REGION = 'any';

/** The entry that stands in for the entries of a type that lists none. */
const NOWHERE = { region: ANY_REGION, available: false };

/** Makes an offer for each entry of the type's `availability`. A region has one entry for each market. */
export function translateType(value: unknown): (Offer | Rejection)[] {
  const type = fields(value);
  // The fields of the configuration may be repeated beside it.
  const machine = { ...type, ...fields(type.configuration) };
  const gpu = identifier(machine.gpu_type);
  const gpuCount = count(machine.num_gpus);
  if (gpuCount === 0) return [];

  const cloud = identifier(type.cloud);
  const shadeType = identifier(type.shade_instance_type);
  const cloudType = identifier(type.cloud_instance_type);
  // Cents are whole, so a fraction would mean that the unit has changed.
  const cents = count(type.hourly_price);
  const availability = Array.isArray(type.availability) ? type.availability : null;
  if (!cloud || !shadeType || !cloudType || !gpu || !gpuCount || cents === null || !availability) {
    const names = { cloud, shade_instance_type: shadeType, cloud_instance_type: cloudType, gpu_type: gpu };
    return [rejectOffer(shadeType, { ...names, num_gpus: gpuCount, hourly_price: cents, availability })];
  }

  return (availability.length > 0 ? availability : [NOWHERE]).map(fields).map((entry) => {
    const region = identifier(entry.region);
    const available = flag(entry.available);
    const market = marketOf(entry.rental_type);
    if (!region || available === null || !market) {
      return rejectOffer(shadeType, { region, available, rental_type: market });
    }

    const location = text(entry.display_name);
    return makeOffer({
      identity: { cloud, shadeType, cloudType, gpu, gpuCount, region, market },
      provider: cloud,
      cloud_id: shadeType,
      gpu: statedGpuOf(gpu, [shadeType, cloudType], machine),
      gpu_count: gpuCount,
      market,
      region: region === ANY_REGION ? null : region,
      country: location && countryOf(location),
      // The type's price is for on demand, and the unit of an entry's own price is not confirmed.
      price_per_hour: market === 'spot' ? null : positive(cents / 100),
      currency: 'USD',
      stock: available ? 'available' : SOLD_OUT,
      vcpus: positive(machine.vcpus),
      memory_gb: positive(machine.memory_in_gb),
      disk_gb: positive(machine.storage_in_gb),
      details: {
        cloud_instance_type: cloudType,
        deployment_type: text(type.deployment_type),
        nvlink: flag(machine.nvlink),
        location,
        stated_hourly_price: amount(entry.hourly_price),
      },
    });
  });
}

/** Answers from before spot was offered have no rental type. */
function marketOf(rentalType: unknown): 'on_demand' | 'spot' | null {
  const market = rentalType ?? 'on_demand';
  return market === 'on_demand' || market === 'spot' ? market : null;
}

export const statedGpuOf = (name: string, typeNames: (string | null)[], configuration: Fields): StatedGpu => ({
  name,
  memory_gb: positive(configuration.vram_per_gpu_in_gb),
  // `interconnect` holds the form factor and no network. It is sometimes wrong, so the type's names come first.
  form_factor: formFactorIn([name, ...typeNames, text(configuration.interconnect)]),
});

const formFactorIn = (texts: (string | null)[]) => /sxm|pcie|nvl(?!ink)/.exec(texts.join(' ').toLowerCase())?.[0];

/** A location reads "US, Wichita, KS". UK and EU are no ISO codes of countries. */
function countryOf(location: string): string | null {
  const code = /^([A-Z]{2}),/.exec(location)?.[1];
  if (code === 'UK') return 'GB';
  return code && code !== 'EU' ? code : null;
}
