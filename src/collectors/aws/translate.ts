import { makeOffer, type Offer, type OfferFields } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { positive } from '../../model/values.ts';
import { rejectOffer } from '../offers.ts';
import { GPU_TYPES } from './instance-types.ts';
import { countryOf } from './regions.ts';

/** One price, from any of the feeds. */
export interface Price extends Pick<OfferFields, 'vcpus' | 'memory_gb' | 'disk_gb' | 'details'> {
  type: string;
  market: 'list' | 'list_spot';
  region: string;
  zone?: string;
  /** The dollars for the whole machine and one hour, as AWS wrote them. */
  dollars: unknown;
}

/** The spot file writes a small price with an exponent, as in `9.0E-4`. */
const readDollars = (value: unknown) =>
  positive(typeof value === 'string' && /^[\d.]+E-?\d+$/.test(value) ? Number(value) : value);

/** AWS writes `N/A*` or a zero where a type is not sold on those terms. */
export const isNotSold = (dollars: unknown): boolean =>
  typeof dollars === 'string' && /^(N\/A\*?|0(\.0+)?)$/.test(dollars);

export function translatePrice({ type, market, region, zone, dollars, ...terms }: Price): Offer | Rejection {
  const hardware = GPU_TYPES.get(type);
  if (!hardware) {
    const reason = `The GPUs of the instance type ${JSON.stringify(type)} are not known. Look for a newer gpuledger.`;
    return { id: type, kind: 'rejected', reason };
  }
  const price = readDollars(dollars);
  if (!price) return rejectOffer(type, { price });

  return makeOffer({
    // Stored history depends on these fields, so they must not change.
    identity: { type, market, region, zone },
    provider: 'aws',
    cloud_id: type,
    gpu: { name: hardware.gpu },
    gpu_count: hardware.gpus,
    market,
    region,
    data_center: zone,
    country: countryOf(region),
    price_per_hour: price,
    currency: 'USD',
    interconnect_type: hardware.efaGbps ? 'EFA' : null,
    interconnect_gbps: hardware.efaGbps,
    ...terms,
  });
}
