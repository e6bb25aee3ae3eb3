/** Keeps the offers' index and the planner's statistics in step with rewritten history. A poll indexes in `save_offers`. */
import { type SQL, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import {
  clusterNames,
  clusterSpans,
  clusters,
  diskPeaks,
  diskSamples,
  replicaSpans,
  replicas,
  vacancySpans,
} from '../schema/clusters.ts';
import {
  historyChanges,
  offerKinds,
  offerLifetimes,
  replicaChanges,
  replicaRuns,
  summaries,
  summaryPeriods,
} from '../schema/derived.ts';
import { feeds, pollPacks, polls } from '../schema/feeds.ts';
import { offerSpans, offers, offerTerms } from '../schema/offers.ts';
import { openUse, usePeriods } from '../schema/use.ts';

/** Brings the index up to date with some offers, or with all. The summaries of any that were renamed become stale. */
export async function indexOffers(transaction: Database, which: SQL = sql`true`): Promise<void> {
  await transaction.execute(
    sql`select gpuledger_private.index_offers(array(select key from ${offers} where ${which}))`,
  );
}

/** Polls wait while offers are renamed, so only those whose names differ from their kind's are indexed again. */
export const indexRenamedOffers = (transaction: Database): Promise<void> =>
  indexOffers(
    transaction,
    sql`exists (
      select from ${offerLifetimes} lifetime join ${offerKinds} kind on kind.id = kind_id
      where lifetime.key = offers.key
        and (kind.gpu, kind.gpu_model, kind.provider) is distinct from (offers.gpu, offers.gpu_model, offers.provider))`,
  );

/** Takes the offers of some feeds out of the index. The summaries that counted them become stale. */
export async function unindexFeeds(transaction: Database, feedIds: number[]): Promise<void> {
  await transaction.execute(sql`select gpuledger_private.unindex_feeds(${sql.param(feedIds)}::int[])`);
}

/** Deletes the summaries, the runs and the index. No offer can be found until the same transaction has indexed them again. */
export async function discardDerived(transaction: Database): Promise<void> {
  await transaction.execute(
    sql`truncate ${summaries}, ${summaryPeriods}, ${historyChanges}, ${offerLifetimes}, ${offerKinds}, ${replicaRuns}, ${replicaChanges}`,
  );
}

/** Call this after a bulk load, so that the first queries need not wait for autovacuum to get good plans. */
export async function analyzeLedger(db: Database): Promise<void> {
  const tables = [
    feeds,
    polls,
    pollPacks,
    offers,
    offerTerms,
    offerSpans,
    offerKinds,
    offerLifetimes,
    clusters,
    clusterNames,
    clusterSpans,
    replicas,
    replicaSpans,
    vacancySpans,
    diskSamples,
    diskPeaks,
    usePeriods,
    openUse,
  ];
  await db.execute(sql`analyze ${sql.join(tables, sql`, `)}`);
}
