/**
 * Format 1 had no market `reserved`, so an alert may rest on an offer that the upgrade moves there. Nothing has sold
 * out and no price has risen, so such an alert is dropped, which sends no message.
 */
import { sql } from 'drizzle-orm';
import { seriesSubject } from '../../alerts/rules/offers.ts';
import type { Database } from '../../database/connect.ts';
import { type Market, marketFor } from '../../model/offer.ts';

/** The offers in stock that have one label, market and term. */
type Group = { gpu: string; market: Market; prepaid_hours: number | null; best_price: number | null };

/** This reads the tables of format 1, with the private schema in the search path. */
export async function dropAlertsOnReservedOffers(transaction: Database): Promise<void> {
  const groups = await transaction.execute<Group>(sql`
    select gpu, market, prepaid_hours::float8, min(price_per_hour / gpu_count)::float8 as best_price
    from offer_spans span
    join offers offer using (key)
    join offer_terms terms on terms.key = terms_key
    join feeds feed on feed.id = feed_id
    where closed_as is null and stock <> 'unavailable' and gpu_count > 0 and (in_service or fresh_until > now())
    group by 1, 2, 3`);
  const isMoving = ({ market, prepaid_hours }: Group) => marketFor(market, prepaid_hours) !== market;
  const priceOf = ({ best_price }: Group) => best_price ?? Number.POSITIVE_INFINITY;
  const moving = groups.filter(isMoving);
  if (moving.length === 0) return;

  const keys = moving.flatMap((group) => {
    const subject = seriesSubject(group.gpu, group.market);
    const staying = groups.filter((each) => !isMoving(each) && seriesSubject(each.gpu, each.market) === subject);
    if (staying.length === 0) return keysOf(subject);
    return staying.every((each) => priceOf(each) > priceOf(group)) ? [`price_below ${subject}`] : [];
  });
  await transaction.execute(sql`
    update alerts set ended_at = now(), ended_as = 'dropped'
    where ended_at is null and subject = any (${sql.param(keys)}::text[])`);
  // A rule's filters, which are not stored, may have let only the reserved offer through. With a new digest, the
  // rule's next evaluation drops the subjects that it no longer finds.
  await transaction.execute(sql`
    update alert_rules set subjects = subjects - ${sql.param(keys)}::text[], selection_digest = ''
    where subjects ?| ${sql.param(moving.flatMap(({ gpu, market }) => keysOf(seriesSubject(gpu, market))))}::text[]`);
}

/** A subject's key is the rule's `when`, and then the subject's name. */
const keysOf = (subject: string) => [`in_stock ${subject}`, `price_below ${subject}`];
