import { makeOffer, type Offer, SOLD_OUT } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { count, type Fields, fields, flag, identifier, positive, text } from '../../model/values.ts';
import { rejectOffer } from '../offers.ts';
import { gigabytes, MB_PER_GB } from '../sizes.ts';
import { gpusOf } from './gpus.ts';

export interface Region {
  id: string;
  country: string | null;
  /** The ids of the plans that can be deployed there now. */
  available: Set<unknown>;
}

/** Older answers do not say what can be deployed. Every plan has a spot price, whether or not it is sold as spot. */
const MARKETS = [
  { market: 'on_demand', priceField: 'hourly_cost', flagField: 'deploy_ondemand', isSoldByDefault: true },
  { market: 'spot', priceField: 'hourly_cost_preemptible', flagField: 'deploy_preemptible', isSoldByDefault: false },
] as const;

/** Gives a plan's offers in each of its regions and markets. A plan with no region is sold out, in no region. */
export function translatePlan(plan: Fields, regions: Region[]): (Offer | Rejection)[] {
  const id = identifier(plan.id);
  if (!id) return [rejectOffer(id, { id })];
  const { name, count: gpus, memoryGb, isNamedInId } = gpusOf(id, plan);
  if (!name || !gpus) return [rejectOffer(id, { gpu_type: name, gpu_count: gpus })];

  return MARKETS.flatMap(({ market, priceField, flagField, isSoldByDefault }) => {
    const isSold = flag(plan[flagField] ?? isSoldByDefault);
    if (isSold === null) return rejectOffer(id, { [flagField]: null });
    if (!isSold) return [];

    return (regions.length > 0 ? regions : [null]).map((region) => {
      const ownPrices = fields(region && fields(plan.location_cost)[region.id]);
      const price = positive(ownPrices[priceField] ?? plan[priceField]);
      if (!price) return rejectOffer(id, { [priceField]: null });
      return makeOffer({
        // Stored history depends on these fields, so they must not change. Vultr adds `gpu_type` to plans that had
        // none, so it counts only where it says more than the id.
        identity: { id, gpus, gpu_type: isNamedInId ? null : name, region: region?.id, market },
        provider: 'vultr',
        cloud_id: id,
        gpu: { name, memory_gb: memoryGb },
        gpu_count: gpus,
        market,
        region: region?.id,
        country: region?.country,
        price_per_hour: price,
        currency: 'USD',
        stock: region?.available.has(id) ? 'available' : SOLD_OUT,
        vcpus: positive(plan.vcpu_count ?? plan.cpu_threads),
        memory_gb: gigabytes(plan.ram, MB_PER_GB),
        // Whether `disk` is one disk's size or the total is unconfirmed, so only a single disk's is certain.
        disk_gb: plan.disk_count === 1 ? positive(plan.disk) : null,
        details: { cpu_model: text(plan.cpu_model), disk: positive(plan.disk), disk_count: count(plan.disk_count) },
      });
    });
  });
}
