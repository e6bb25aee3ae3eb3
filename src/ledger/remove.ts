import { eq, inArray, type SQL, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import {
  clusterNames,
  clusterSpans,
  clusters,
  diskSamples,
  replicaGauges,
  replicaSpans,
  replicas,
  vacancySpans,
} from '../schema/clusters.ts';
import { coverage, feeds, pasts } from '../schema/feeds.ts';
import { gpuErrorEvents } from '../schema/gpu-errors.ts';
import { offerSpans, offers, rates } from '../schema/offers.ts';
import { openUse, usePeriods } from '../schema/use.ts';
import { unindexFeeds } from './derived.ts';
import { deletePolls } from './packs.ts';

/** These tables have rows under a replica's key, besides its spans. The rows must go when the replica does. */
export const REPLICA_TABLES = [replicaGauges, diskSamples, gpuErrorEvents, usePeriods, openUse];

/** Tests whether a row's key is that of an offer, a cluster or a replica of some feeds. */
export const isOfFeeds = (
  ids: number[],
  table: typeof offers | typeof clusters | typeof replicas,
  key = sql`key`,
): SQL => sql`${key} in (select key from ${table} where ${inArray(table.feed_id, ids)})`;

/** Returns each table of spans, with a test for the rows that belong to some feeds. */
export const spansOfFeeds = (ids: number[]) => [
  { spans: offerSpans, isOwn: isOfFeeds(ids, offers) },
  { spans: clusterSpans, isOwn: isOfFeeds(ids, clusters) },
  { spans: replicaSpans, isOwn: isOfFeeds(ids, replicas) },
  { spans: vacancySpans, isOwn: isOfFeeds(ids, clusters, sql`cluster_key`) },
];

/** Deletes feeds with all their history, in the caller's transaction. */
export async function removeFeeds(transaction: Database, ids: number[]): Promise<void> {
  await deleteHistory(transaction, ids);
  await transaction.delete(feeds).where(inArray(feeds.id, ids));
}

/** Deletes an imported feed's history, in the caller's transaction. The feed keeps its id, which is in every key. */
export async function emptyFeed(transaction: Database, id: number): Promise<void> {
  await deleteHistory(transaction, [id]);
  const times = { last_snapshot_at: null, fresh_since: null, fresh_until: null, retired_at: null };
  await transaction
    .update(feeds)
    .set({ ...times, version: sql`version + 1`, may_hold_merged_offers: false, unread_clusters: {} })
    .where(eq(feeds.id, id));
}

async function deleteHistory(transaction: Database, ids: number[]): Promise<void> {
  // The lock waits for a poll that is being saved, and makes any later one find its feed changed or gone.
  await transaction.select({ id: feeds.id }).from(feeds).where(inArray(feeds.id, ids)).for('update');
  await unindexFeeds(transaction, ids);
  for (const { spans, isOwn } of spansOfFeeds(ids)) await transaction.delete(spans).where(isOwn);
  for (const table of REPLICA_TABLES) {
    await transaction.delete(table).where(isOfFeeds(ids, replicas));
  }
  await deletePolls(transaction, { ofFeeds: inArray(feeds.id, ids) });
  for (const table of [offers, clusters, clusterNames, replicas, rates, coverage, pasts]) {
    await transaction.delete(table).where(inArray(table.feed_id, ids));
  }
}
