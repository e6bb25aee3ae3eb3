/** What the rules on offers ask. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { Filters } from '../settings/filters.ts';
import { filterArguments } from './filters.ts';
import { cheapestOffers, OFFER_COLUMNS, type OfferColumns } from './prices.ts';

/** A GPU in a market now, with its cheapest offer if it has one. */
export type SeriesNow = OfferColumns & {
  gpu: string;
  market: string;
  currency: string | null;
  /** This is null if it is not known, and for a list price. */
  in_stock: boolean | null;
  offers: number | null;
  /** How many offers could be had when they were last seen, and the lowest of their prices in the currency asked for. */
  stale_offers: number | null;
  stale_price: number | null;
};

/** An offer that cannot be converted to `currency` is the cheapest only if there is no other. */
export function seriesNow(db: Database, filters: Filters, currency: string): Promise<SeriesNow[]> {
  return db.execute<SeriesNow>(sql`
    select gpu, market, in_stock, coalesce(offers, listed) as offers, ${OFFER_COLUMNS}, currency, stale_offers, stale_price
    from gpuledger.stock_at(now() ${filterArguments('offers', filters)})
    full join (
      select distinct on (gpu, market) *, count(*) over (partition by gpu, market) as listed
      from ${cheapestOffers(null, filters, currency)}
      order by gpu, market, ranked_price is null, ranked_currency <> ${currency}, ranked_currency, rank
    ) cheapest using (gpu, market)
    full join (
      select gpu, market, count(*) as stale_offers,
        min(price_per_gpu_hour * gpuledger.exchange_rate(currency, ${currency})) as stale_price
      from gpuledger.stale_offers_at(now() ${filterArguments('offers', filters)})
      group by gpu, market
    ) stale using (gpu, market)`);
}

export type UsualPrice = { gpu: string; market: string; usual_price: number | null };

/** Where a GPU is sold in several currencies, its usual price is the lowest of theirs. */
export function usualPrices(
  db: Database,
  period: { since: Date; until: Date; leastHours: number },
  filters: Filters,
  currency: string,
) {
  return db.execute<UsualPrice>(sql`
    select gpu, market, round(min(usual_price * gpuledger.exchange_rate(currency, ${currency})), 6) as usual_price
    from gpuledger.price_summary(${period.since}, ${period.until} ${filterArguments('offers', filters)})
    where in_stock_hours >= ${period.leastHours}
    group by gpu, market`);
}
