/** Mends a feed of offers once its spans have been moved. The feed is locked. */
import { sql } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import { SOLD_OUT } from '../../model/offer.ts';
import { historyChanges, offerKinds, offerLifetimes } from '../../schema/derived.ts';
import { offerSpans, offers } from '../../schema/offers.ts';
import { indexOffers } from '../derived.ts';
import type { FeedRow } from '../history.ts';
import type { Splice } from './plan.ts';
import { keysOfFeed, lastSpanBefore } from './tables.ts';
import type { Seam } from './timeline.ts';

export async function mendOfferSeams(transaction: Database, splice: Splice, emptiedKeys: string[]): Promise<void> {
  const { feed, firstAt, shares, timeline } = splice;
  for (const seam of timeline.seams) {
    await findEvents(transaction, feed, seam);
    await mergeSpans(transaction, feed, seam.at);
  }
  await deleteEmptyOffers(transaction, emptiedKeys);
  await updateCurrencies(transaction, splice, emptiedKeys);

  const movedKeys = shares.flatMap(({ moves }) => moves.map(({ key }) => key));
  await indexOffers(
    transaction,
    sql`key in (
      select key from ${offerLifetimes} where feed_id = ${feed.id} and first_seen_at <= ${firstAt}
      union all
      select key from unnest(${sql.param(movedKeys)}::bigint[]) moved (key)
      where exists (select from ${offerSpans} span where span.key = moved.key))`,
  );
  await transaction.execute(sql`
    delete from ${offerKinds} kind
    where feed_id = ${feed.id} and not exists (select from ${offerLifetimes} where kind_id = kind.id)`);

  const changedMs = [...timeline.removals, ...timeline.insertions].map(({ from }) => +from);
  await transaction.insert(historyChanges).values({ since: new Date(Math.min(...changedMs)) });
}

/**
 * An offer that both sides have changes at a seam as it would between two polls, and no offer is listed there. A file
 * may say `available` for any word that means in stock, so that word is no change from another.
 */
async function findEvents(transaction: Database, feed: FeedRow, { at, touchesImport }: Seam): Promise<void> {
  await transaction.execute(sql`
    update ${offerSpans} span
    set was_listed = false, price_changed = change.of_price, stock_changed = change.of_stock,
      previous_price_per_hour = case when (of_price or of_stock) and before.currency is not distinct from after.currency
        then before.price_per_hour end,
      previous_stock = case when of_price or of_stock then before.stock end
    from ${keysOfFeed(feed)} own
    cross join lateral (select * from ${offerSpans} where key = own.key and valid_from = ${at} offset 0) after
    left join ${lastSpanBefore(offerSpans, at)} before on before.closed_at = ${at}
    cross join lateral (
      select before.key is not null and (before.price_per_hour, before.currency) is distinct from (after.price_per_hour, after.currency),
        before.key is not null and before.stock <> after.stock and not (
          ${touchesImport} and 'available' in (before.stock, after.stock) and ${SOLD_OUT} not in (before.stock, after.stock)
        )
    ) change (of_price, of_stock)
    where (span.key, span.valid_from) = (after.key, after.valid_from)`);
}

/** A state that goes on through a seam is one span. */
async function mergeSpans(transaction: Database, feed: FeedRow, at: Date): Promise<void> {
  await transaction.execute(sql`
    with after as (
      delete from ${offerSpans} span
      using ${keysOfFeed(feed)} own, ${lastSpanBefore(offerSpans, at)} before
      where (span.key, span.valid_from) = (own.key, ${at}) and before.valid_to = ${at}
        and (span.terms_key, span.price_per_hour, span.currency, span.stock)
          is not distinct from (before.terms_key, before.price_per_hour, before.currency, before.stock)
      returning span.*, before.valid_from as began_at
    )
    update ${offerSpans} span
    set valid_to = after.valid_to, closed_at = after.closed_at, closed_as = after.closed_as, missing_since = after.missing_since
    from after
    where (span.key, span.valid_from) = (after.key, after.began_at)`);
}

async function deleteEmptyOffers(transaction: Database, keys: string[]): Promise<void> {
  for (const table of [offerLifetimes, offers]) {
    await transaction.execute(sql`
      delete from ${table} offer
      where key = any (${sql.param(keys)}::bigint[]) and not exists (select from ${offerSpans} where key = offer.key)`);
  }
}

/** Few offers have had several currencies, and only their spans are read. */
async function updateCurrencies(transaction: Database, { shares }: Splice, emptiedKeys: string[]): Promise<void> {
  const moved = shares.flatMap(({ moves }) => moves.map(({ key, currencies }) => ({ key, currencies })));
  const touched = JSON.stringify([...moved, ...emptiedKeys.map((key) => ({ key, currencies: [] }))]);
  await transaction.execute(sql`
    update ${offers} offer
    set currencies = array(select distinct coalesce(currency, '') from ${offerSpans} where key = offer.key order by 1)
    from jsonb_to_recordset(${touched}::jsonb) as touched (key bigint, currencies text[])
    where offer.key = touched.key and (cardinality(offer.currencies) > 1 or not offer.currencies @> touched.currencies)
      and exists (select from ${offerSpans} where key = offer.key)`);
}
