/** Reads a feed's items back from the ledger: the last known ones, or all those of a period. */
import { and, eq, getTableColumns, gt, isNull, lte, or, type SQL, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { StatedGpu } from '../model/gpu.ts';
import type { Offer } from '../model/offer.ts';
import { canonicalJson } from '../model/values.ts';
import { clusterSpans, clusters, replicaSpans, replicas, vacancySpans } from '../schema/clusters.ts';
import { offerSpans, offers, offerTerms } from '../schema/offers.ts';
import type { Span } from './spans.ts';

/** Both ends are part of it. */
export interface Period {
  first: Date;
  last: Date;
}

export interface Stored<Item> {
  valid_from: Date;
  valid_to: Date | null;
  item: Item;
}

type SpanTable = typeof offerSpans | typeof clusterSpans | typeof replicaSpans;

function isWanted(span: SpanTable, period: Period | undefined): SQL | undefined {
  if (!period) return isNull(span.closed_as);
  return and(lte(span.valid_from, period.last), or(isNull(span.valid_to), gt(span.valid_to, period.first)));
}

export async function storedOffers(db: Database, feedId: number, period?: Period): Promise<Stored<Offer>[]> {
  const { key: _key, columns_digest: _digest, ...terms } = getTableColumns(offerTerms);
  const rows = await db
    .select({
      valid_from: offerSpans.valid_from,
      valid_to: offerSpans.valid_to,
      price_per_hour: offerSpans.price_per_hour,
      currency: offerSpans.currency,
      stock: offerSpans.stock,
      identity: offers.identity,
      stated_provider: offers.stated_provider,
      cloud_id: offers.cloud_id,
      stated_gpu: offers.stated_gpu,
      gpu_count: offers.gpu_count,
      multi_node: offers.multi_node,
      market: offers.market,
      region: offers.region,
      data_center: offers.data_center,
      country: offers.country,
      terms,
    })
    .from(offerSpans)
    .innerJoin(offers, eq(offers.key, offerSpans.key))
    .innerJoin(offerTerms, eq(offerTerms.key, offerSpans.terms_key))
    .where(and(eq(offers.feed_id, feedId), isWanted(offerSpans, period)));
  return rows.map(({ valid_from, valid_to, identity, terms, ...columns }) => ({
    valid_from,
    valid_to,
    item: { ...columns, identity: identity ?? '', terms: { ...terms, details: canonicalJson(terms.details) } },
  }));
}

/** Returns the offers that a feed listed when it was last read. */
export async function listedOffers(db: Database, feedId: number): Promise<Offer[]> {
  return (await storedOffers(db, feedId)).map(({ item }) => item);
}

export interface OfferSpan
  extends Span,
    Pick<Offer, 'cloud_id' | 'stated_provider' | 'stated_gpu' | 'price_per_hour' | 'currency' | 'stock'> {
  terms_key: string;
  columns_digest: string;
  /** These say which events began the span. They are not loaded with a span that is already stored. */
  events?: SpanEvents;
}

export type SpanEvents = Pick<
  typeof offerSpans.$inferSelect,
  'was_listed' | 'price_changed' | 'stock_changed' | 'previous_price_per_hour' | 'previous_stock'
>;

export interface OpenSpans {
  spans: OfferSpan[];
  /** Looking a key up is quicker than hashing the identity again. */
  keysByIdentity: Map<string, string>;
}

type OpenSpanRow = Omit<OfferSpan, 'stated_gpu'> & { stated_gpu: string | null; identity: string | null };

/** Loads what a poll of offers is compared with. Every poll does this for every offer, so it is written for speed. */
export async function loadOpenSpans(db: Database, feedId: number): Promise<OpenSpans> {
  // Drizzle's query builder would take longer to map these rows than Postgres takes to find them.
  const rows = await db.execute<OpenSpanRow>(
    sql`
    select span.key::text, terms_key::text, columns_digest::text, valid_from, valid_to, closed_at, closed_as, missing_since,
      price_per_hour, currency, stock, cloud_id, stated_provider, stated_gpu::text, identity
    from ${offerSpans} span
    join ${offers} offer on offer.key = span.key
    join ${offerTerms} terms on terms.key = terms_key
    where feed_id = ${feedId} and closed_as is null`.inlineParams(),
  );

  // A feed repeats a few GPUs many times, so each is parsed once.
  const gpus = new Map<string | null, StatedGpu | null>();
  const keysByIdentity = new Map<string, string>();
  const spans = rows.map((row) => {
    if (!gpus.has(row.stated_gpu)) gpus.set(row.stated_gpu, JSON.parse(row.stated_gpu ?? 'null'));
    if (row.identity !== null) keysByIdentity.set(row.identity, row.key);
    return Object.assign(row, { stated_gpu: gpus.get(row.stated_gpu) ?? null });
  });
  return { spans, keysByIdentity };
}

export type ClusterSpan = typeof clusterSpans.$inferSelect & { cluster_id: string };
export type ReplicaSpan = typeof replicaSpans.$inferSelect & { cluster_id: string; replica_id: string };

export function storedClusters(db: Database, feedId: number, period?: Period): Promise<ClusterSpan[]> {
  return db
    .select({ ...getTableColumns(clusterSpans), cluster_id: clusters.cluster_id })
    .from(clusterSpans)
    .innerJoin(clusters, eq(clusters.key, clusterSpans.key))
    .where(and(eq(clusters.feed_id, feedId), isWanted(clusterSpans, period)));
}

export function storedReplicas(db: Database, feedId: number, period?: Period): Promise<ReplicaSpan[]> {
  return db
    .select({ ...getTableColumns(replicaSpans), cluster_id: replicas.cluster_id, replica_id: replicas.replica_id })
    .from(replicaSpans)
    .innerJoin(replicas, eq(replicas.key, replicaSpans.key))
    .where(and(eq(replicas.feed_id, feedId), isWanted(replicaSpans, period)));
}

export type VacancySpan = typeof vacancySpans.$inferSelect;

/** What a vacancy keeps of the replica that left. */
export type Placement = Pick<
  ReplicaSpan,
  | 'node_id'
  | 'node_hostname'
  | 'region'
  | 'stated_gpu'
  | 'gpu'
  | 'gpu_count'
  | 'stated_provider'
  | 'provider'
  | 'market'
  | 'price_per_hour'
  | 'currency'
>;

export type ReplicaFacts = Pick<ReplicaSpan, 'key' | 'cluster_key' | 'replica_id' | 'state'> & Placement;

export function storedVacancies(db: Database, feedId: number): Promise<VacancySpan[]> {
  return db
    .select(getTableColumns(vacancySpans))
    .from(vacancySpans)
    .innerJoin(clusters, eq(clusters.key, vacancySpans.cluster_key))
    .where(and(eq(clusters.feed_id, feedId), isNull(vacancySpans.closed_as)));
}

/** Returns the id of every cluster that the feed has ever had. */
export async function storedClusterIds(db: Database, feedId: number): Promise<string[]> {
  const rows = await db.select({ id: clusters.cluster_id }).from(clusters).where(eq(clusters.feed_id, feedId));
  return rows.map(({ id }) => id).sort();
}
