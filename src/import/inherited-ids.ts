/** The `offer_id` of an offer from stored format 1 does not follow from its row, so `--replace` has to hand it on. */
import { and, eq, isNotNull, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { offers } from '../schema/offers.ts';
import { format1KeyOfOffer, format1KeyOfRow } from './row-identity.ts';

/** Call this before the feed is emptied, and the function that it returns once the feed is filled again. */
export async function rememberInheritedIds(transaction: Database, feedId: number): Promise<() => Promise<void>> {
  const readOffers = () =>
    transaction
      .select({ key: offers.key, identity: sql<string>`identity`, inherited_key: offers.inherited_key })
      .from(offers)
      .where(and(eq(offers.feed_id, feedId), isNotNull(offers.identity)))
      .orderBy(offers.identity);
  const inherited = (await readOffers()).filter(({ inherited_key }) => inherited_key);

  return async () => {
    if (inherited.length === 0) return;
    const fresh = await readOffers();
    const byIdentity = new Map(fresh.map(({ identity, key }) => [identity, key]));
    const byFormat1Key = new Map(fresh.map(({ identity, key }) => [format1KeyOfRow(identity), key]));
    const heirs = inherited.map(({ identity, inherited_key }) => ({
      key: byIdentity.get(identity) ?? byFormat1Key.get(format1KeyOfOffer(identity)),
      inherited_key,
    }));
    await transaction.execute(sql`
      update ${offers} offer set inherited_key = heir.inherited_key
      from jsonb_to_recordset(${JSON.stringify(heirs)}::jsonb) as heir (key bigint, inherited_key bigint)
      where offer.key = heir.key`);
  };
}
