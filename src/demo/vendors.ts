/** The demo's other sources of prices, and its exchange rates. They are made up. */
import { DAY_MS, HOUR_MS } from '../model/duration.ts';
import { type Market, makeOffer, type Offer, SOLD_OUT } from '../model/offer.ts';
import type { Rate } from '../model/rate.ts';
import { chance, periodOf } from './chance.ts';

const USD_PRICES = { 'H100 SXM': 2.6, 'H200 SXM': 3.5, B200: 5.4, 'A100 80GB SXM': 1.55, L40S: 0.95 };

interface Vendor {
  provider: string;
  region: string;
  currency: string;
  /** Each way in which it sells, with its price against the going one. */
  plans: { market: Market; gpu_count: number; factor: number; prepaid_hours?: number }[];
  /** The share of time for which an offer is in stock. */
  supply: number;
}

export const VENDORS: Record<string, Vendor> = {
  euro: {
    provider: 'eurosim',
    region: 'eu_west',
    currency: 'EUR',
    supply: 0.6,
    plans: [
      { market: 'on_demand', gpu_count: 1, factor: 0.88 },
      { market: 'on_demand', gpu_count: 4, factor: 0.85 },
    ],
  },
  direct: {
    provider: 'playgrid',
    region: 'united_states',
    currency: 'USD',
    supply: 0.5,
    plans: [
      { market: 'on_demand', gpu_count: 2, factor: 0.93 },
      { market: 'reserved', gpu_count: 64, factor: 0.72, prepaid_hours: 90 * 24 },
    ],
  },
  list: {
    provider: 'hypersim',
    region: 'united_states',
    currency: 'USD',
    supply: 1,
    plans: [{ market: 'list', gpu_count: 8, factor: 3.2 }],
  },
};

/** An offer that has not changed is the same object, which spares the ledger most of its work. */
const madeOffers = new Map<string, Offer>();

export function vendorOffersAt({ provider, region, currency, plans, supply }: Vendor, timeMs: number): Offer[] {
  return Object.entries(USD_PRICES).flatMap(([name, usd], gpuIndex) =>
    plans.map(({ factor, ...plan }, planIndex) => {
      const id = 1000 * provider.charCodeAt(0) + 10 * gpuIndex + planIndex;
      const move = 0.94 + 0.12 * chance(id, periodOf(timeMs, 13 * DAY_MS, id));
      const price_per_hour = Number((usd * factor * move).toFixed(2)) * plan.gpu_count;
      const stock = chance(id, periodOf(timeMs, 7 * HOUR_MS, id), 1) < supply ? 'available' : SOLD_OUT;
      const key = `${id} ${price_per_hour} ${stock}`;
      const where = { provider, region, gpu: { name }, identity: { name, ...plan } };
      const offer = madeOffers.get(key) ?? makeOffer({ ...where, ...plan, price_per_hour, currency, stock });
      madeOffers.set(key, offer);
      return offer;
    }),
  );
}

export function ratesAt(timeMs: number): Rate[] {
  const per_euro = Number((1.15 + 0.02 * Math.sin(Math.floor(timeMs / DAY_MS) / 9)).toFixed(4));
  return [{ date: new Date(timeMs).toJSON().slice(0, 10), currency: 'USD', per_euro }];
}
