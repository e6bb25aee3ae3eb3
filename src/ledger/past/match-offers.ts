/** Decides which feed each offer of a past goes to, and which of that feed's offers it continues. */
import { and, eq, getTableColumns, gt, isNull, lte, or, sql } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import { addToGroup, groupBy } from '../../model/groups.ts';
import { squeeze } from '../../model/spelling.ts';
import { offerSpans, offers, offerTerms } from '../../schema/offers.ts';
import type { FeedRow } from '../history.ts';
import { offerKey } from '../keys.ts';
import { type Move, onlyTarget, outlasts, type Target } from './identities.ts';

type OfferRow = typeof offers.$inferSelect;

interface Described {
  row: OfferRow;
  /** What a buyer would tell apart besides the GPU's model, its count and the market. Null is what is not stated. */
  facts: (string | null)[];
}

export async function matchOffers(db: Database, past: FeedRow, targets: Target[]): Promise<Move[]> {
  const incoming = await loadOffers(db, { feed: past, firstAt: null, replaced: [] });
  const held: Described[][] = [];
  for (const target of targets) held.push(await loadOffers(db, target));

  const route = router(targets, held.flat());
  const matches = matchByIdentity(incoming, held.flat(), route);
  // One collector gives one offer the same identity each time, so there a difference is meant.
  if (targets.some(({ feed }) => !isSameCollector(feed, past))) {
    const taken = new Set([...matches.values()].map(({ identity }) => identity));
    const unmatched = incoming.filter(({ row }) => !matches.has(row));
    const free = held.flat().filter(({ row }) => !taken.has(row.identity));
    for (const [row, match] of matchByFacts(unmatched, free)) matches.set(row, match);
  }

  return incoming.map(({ row }) => {
    const match = matches.get(row);
    const own = { old_key: row.key, currencies: row.currencies };
    if (match) return { ...own, key: match.key, feed_id: match.feed_id, isContinued: true };
    const feed_id = route(row).feed.id;
    const key = offerKey(feed_id, row.identity ?? row.key);
    const identity = { table: offers, row: { ...row, key, feed_id } };
    return { ...own, key, feed_id, identity, isContinued: false };
  });
}

/** Returns the keys of the offers that a feed lists at a time. */
export async function offerKeysAt(db: Database, feed: FeedRow, at: Date): Promise<string[]> {
  const holds = and(lte(offerSpans.valid_from, at), or(isNull(offerSpans.valid_to), gt(offerSpans.valid_to, at)));
  const rows = await db
    .select({ key: offers.key })
    .from(offers)
    .innerJoin(offerSpans, eq(offerSpans.key, offers.key))
    .where(and(eq(offers.feed_id, feed.id), holds));
  return rows.map(({ key }) => key);
}

/** The scope of a feed names the type of its source, unless it was imported. */
export function isSameCollector(a: FeedRow, b: FeedRow): boolean {
  const { type } = JSON.parse(a.scope);
  return b.past_of === a.id || (type !== undefined && type === JSON.parse(b.scope).type);
}

async function loadOffers(db: Database, target: Target): Promise<Described[]> {
  const lastTerms = sql<unknown[] | null>`(
    select jsonb_build_array(interconnect_type, nullif(interconnect_gbps, 0), nullif(prepaid_hours, 0))
    from ${offerTerms} terms
    where terms.key = (select terms_key from ${offerSpans} span where span.key = offers.key order by valid_from desc limit 1))`;
  const rows = await db
    .select({ row: getTableColumns(offers), terms: lastTerms })
    .from(offers)
    .where(and(eq(offers.feed_id, target.feed.id), outlasts(target, offerSpans, sql`offers.key`)));
  return rows.map(({ row, terms }) => {
    const { provider, cloud_id, gpu_memory_gb, form_factor, region, data_center, country } = row;
    const facts = [provider, cloud_id, gpu_memory_gb, form_factor, region, data_center, country, ...(terms ?? [])];
    return { row, facts: facts.map((fact) => (fact === null ? null : squeeze(String(fact)))) };
  });
}

type Route = (row: OfferRow) => Target;

/** An offer goes to the feed that has listed others like it: on one node or on several, in its market, in its region. */
function router(targets: Target[], held: Described[]): Route {
  const featuresOf = ({ multi_node, market, region }: OfferRow) => [`${multi_node}`, `in ${market}`, `at ${region}`];
  const listed = new Set(held.flatMap(({ row }) => featuresOf(row).map((feature) => `${row.feed_id} ${feature}`)));
  return (row) => {
    let choices = targets;
    for (const [index, feature] of featuresOf(row).entries()) {
      // A feed with no snapshot may be the right one, unless another has listed this market.
      const mayList = ({ feed, firstAt }: Target) => listed.has(`${feed.id} ${feature}`) || (index === 0 && !firstAt);
      if (choices.length > 1) choices = choices.filter(mayList);
    }
    const nodes = row.multi_node ? ' on several nodes' : '';
    return onlyTarget(choices, targets, `${row.gpu_count}× ${row.gpu ?? 'no GPU'}${nodes} in the market ${row.market}`);
  };
}

function matchByIdentity(incoming: Described[], held: Described[], route: Route): Map<OfferRow, OfferRow> {
  const byIdentity = groupBy(
    held.map(({ row }) => row),
    (row) => row.identity,
  );
  const matches = new Map<OfferRow, OfferRow>();
  for (const { row } of incoming) {
    const same = (row.identity && byIdentity.get(row.identity)) || [];
    const match = same.length > 1 ? same.find(({ feed_id }) => feed_id === route(row).feed.id) : same[0];
    if (match) matches.set(row, match);
  }
  return matches;
}

/**
 * A file does not have a collector's ids, and may leave out much that the collector knows. Two offers are one if they
 * contradict each other in nothing, and each agrees with the other in more than with any third. A tie is no match.
 */
function matchByFacts(incoming: Described[], held: Described[]): Map<OfferRow, OfferRow> {
  const productOf = ({ gpu_model, gpu_count, market, multi_node }: OfferRow) =>
    JSON.stringify([gpu_model, gpu_count, market, multi_node]);
  const withId = (row: OfferRow, cloudId: string | null) => productOf(row) + squeeze(cloudId ?? '');
  const byProduct = groupBy(held, ({ row }) => productOf(row));
  const byCloudId = groupBy(held, ({ row }) => withId(row, row.cloud_id));
  function candidatesFor(row: OfferRow): Described[] {
    if (row.cloud_id === null) return byProduct.get(productOf(row)) ?? [];
    return [...(byCloudId.get(withId(row, row.cloud_id)) ?? []), ...(byCloudId.get(withId(row, null)) ?? [])];
  }

  const rivalsByMatch = new Map<OfferRow, Scored[]>();
  for (const offer of incoming) {
    const best = onlyBest(
      candidatesFor(offer.row).map((other) => ({ row: other.row, score: agreement(offer, other) })),
    );
    if (best) addToGroup(rivalsByMatch, best.row, { row: offer.row, score: best.score });
  }
  const matches = new Map<OfferRow, OfferRow>();
  for (const [match, rivals] of rivalsByMatch) {
    const best = onlyBest(rivals);
    if (best) matches.set(best.row, match);
  }
  return matches;
}

type Scored = { row: OfferRow; score: number };

const CONTRADICTION = -1;

function agreement(a: Described, b: Described): number {
  let score = 0;
  for (const [index, fact] of a.facts.entries()) {
    const other = b.facts[index] ?? null;
    if (fact === null || other === null) continue;
    if (fact !== other) return CONTRADICTION;
    score++;
  }
  return score;
}

function onlyBest(scored: Scored[]): Scored | undefined {
  const [best, second] = scored.filter(({ score }) => score !== CONTRADICTION).sort((a, b) => b.score - a.score);
  return best?.score === second?.score ? undefined : best;
}
