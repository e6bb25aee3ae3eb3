/**
 * Stored format 1 took offers that differ only in region, interconnect or term for one, and kept the cheapest. The
 * others appear in the first snapshot after the upgrade. They were there all along, so they make no `listed` event.
 */
import type { Database } from '../database/connect.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import type { Offer } from '../model/offer.ts';
import { storedOffers } from './stored.ts';

export type WasMerged = (offer: Offer) => boolean;

export async function loadMergedOffers(db: Database, feedId: number, catalogue: Catalogue): Promise<WasMerged> {
  const whatFormat1Saw = (offer: Offer) =>
    JSON.stringify([
      offer.stated_provider && catalogue.provider(offer.stated_provider),
      offer.stated_gpu && catalogue.gpu(offer.stated_gpu).gpu,
      offer.cloud_id,
      offer.gpu_count,
      offer.data_center,
      offer.country,
      offer.market === 'reserved' ? 'on_demand' : offer.market,
    ]);
  const listed = new Set((await storedOffers(db, feedId)).map(({ item }) => whatFormat1Saw(item)));
  return (offer) => listed.has(whatFormat1Saw(offer));
}
