import type { Gpu } from './gpu.ts';

export const MARKETS = ['on_demand', 'spot', 'community'] as const;
export type Market = (typeof MARKETS)[number];

/** The one `stock` word that means "not in stock". */
export const SOLD_OUT = 'unavailable';

/** One rentable configuration. Fields have the names of the public columns. */
export interface Offer extends Gpu {
  provider: string | null;
  cloud_id: string | null;
  /** The API's own name for the GPU, which is its identity: memory may be worked out from a less reliable field. */
  gpu_type: string | null;
  gpu_count: number;
  multi_node: boolean;
  market: Market;
  /** Tells a spot offer in a secure cloud from one in a community cloud. */
  security: string | null;
  data_center: string | null;
  country: string | null;
  price_per_hour: number | null;
  currency: string | null;
  stock: string;
  terms: Terms;
}

/** The part of an offer's state that rarely changes, and that many offers share. */
export interface Terms {
  region: string | null;
  extras_per_hour: number | null;
  interconnect_type: string | null;
  interconnect_gbps: number | null;
  prepaid_hours: number | null;
  is_variable_price: boolean | null;
  vcpus: number | null;
  memory_gb: number | null;
  disk_gb: number | null;
  /** JSON text, from `canonicalJson`. */
  details: string;
}

export function offerIdentity(offer: Offer): string {
  return JSON.stringify([
    offer.provider,
    offer.cloud_id,
    offer.gpu_type ?? [offer.gpu_model, offer.gpu_memory_gb],
    offer.form_factor,
    offer.gpu_count,
    offer.multi_node,
    offer.data_center,
    offer.country,
    offer.security,
    offer.market,
  ]);
}

/** Two items with one identity are one offer, whatever their order: in stock before sold out, then the cheapest. */
export function addOffer(offers: Map<string, Offer>, offer: Offer): void {
  const identity = offerIdentity(offer);
  const rival = offers.get(identity);
  if (!rival || compareOffers(offer, rival) < 0) offers.set(identity, offer);
}

function compareOffers(a: Offer, b: Offer): number {
  return (
    Number(a.stock === SOLD_OUT) - Number(b.stock === SOLD_OUT) ||
    Number(a.price_per_hour === null) - Number(b.price_per_hour === null) ||
    (a.currency ?? '~').localeCompare(b.currency ?? '~') ||
    (a.price_per_hour ?? 0) - (b.price_per_hour ?? 0) ||
    (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1)
  );
}
