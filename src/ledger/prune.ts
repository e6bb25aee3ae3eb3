/** Deletes the history before a date. */
import { is, type SQL, sql } from 'drizzle-orm';
import { PgTable } from 'drizzle-orm/pg-core';
import type { Database } from '../database/connect.ts';
import { alerts, outbox, silences } from '../schema/alerts.ts';
import { clusterSpans, diskSamples, replicaSpans, vacancySpans } from '../schema/clusters.ts';
import { allPolls, coverage, feeds } from '../schema/feeds.ts';
import { gpuErrorEvents } from '../schema/gpu-errors.ts';
import { ledger } from '../schema/ledger.ts';
import { offerSpans, offerTerms } from '../schema/offers.ts';
import { usePeriods } from '../schema/use.ts';
import { countDeadIdentities, deleteDeadIdentities, type PruneCount } from './dead-identities.ts';
import { lockImports } from './feeds.ts';
import { deletePolls } from './packs.ts';
import { deleteSummariesBefore } from './summaries.ts';

/** Whether a span of a cluster, a replica or missing time ended before the date, and no later claim needs it. */
const isSpareSpan = (before: Date): SQL =>
  sql`closed_at < ${before} and (key, valid_from) not in (select * from gpuledger_private.spans_to_keep(${before}))`;

/** The polls since a feed's last snapshot make up its status. */
const IS_STATUS_POLL = sql`exists (
  select from ${feeds} where id = feed_id and in_service and started_at >= coalesce(last_snapshot_at, '-infinity'))`;

/** What no answer about `before` or later depends on. */
const prunable = (before: Date): { what: string; table: PgTable | typeof allPolls; which: SQL }[] => [
  { what: 'offer spans', table: offerSpans, which: sql`closed_at < ${before}` },
  { what: 'cluster spans', table: clusterSpans, which: isSpareSpan(before) },
  { what: 'replica spans', table: replicaSpans, which: isSpareSpan(before) },
  { what: 'spans of missing time', table: vacancySpans, which: isSpareSpan(before) },
  { what: 'disk samples', table: diskSamples, which: sql`time < ${before}` },
  // A code that is still shown would otherwise pass for a new error.
  { what: 'GPU errors', table: gpuErrorEvents, which: sql`seen_at < ${before} and cleared_at is not null` },
  { what: 'periods of use', table: usePeriods, which: sql`valid_to < ${before}` },
  { what: 'polls', table: allPolls, which: sql`started_at < ${before} and not ${IS_STATUS_POLL}` },
  {
    what: 'gaps',
    table: coverage,
    // The last stretch before the date says that the record had begun, even if the feed was retired after it.
    which: sql`gap_until < ${before} and fresh_since < (
      select max(fresh_since) from gpuledger_private.feed_periods period
      where period.feed_id = coverage.feed_id and fresh_since <= ${before})`,
  },
  { what: 'alerts', table: alerts, which: sql`ended_at < ${before}` },
  { what: 'silences', table: silences, which: sql`ends_at < ${before}` },
  {
    what: 'alert messages',
    table: outbox,
    which: sql`coalesce(delivered_at, refused_at) < ${before}
      or created_at < ${before} and (select channel <> all (channels) from ${ledger})`,
  },
];

const DETAILS_PER_BATCH = 10_000;

const DETAILS = 'offer details';

/** Returns null if the ledger has never been pruned. */
export async function readPrunedBefore(db: Database): Promise<Date | null> {
  const [row] = await db.select({ at: ledger.pruned_before }).from(ledger);
  return row?.at ?? null;
}

export async function countPrunable(db: Database, before: Date): Promise<PruneCount[]> {
  const counts = await Promise.all(
    prunable(before).map(async ({ what, table, which }) => ({ what, rows: await db.$count(table, which) })),
  );
  const isUnused = sql`not exists (
    select from ${offerSpans} where terms_key = offer_terms.key and coalesce(closed_at, 'infinity') >= ${before})`;
  const details = { what: DETAILS, rows: await db.$count(offerTerms, isUnused) };
  return [...counts, ...(await countDeadIdentities(db, before)), details];
}

export async function prune(db: Database, before: Date): Promise<PruneCount[]> {
  // The date is saved first, so that the earlier time reads as unknown, never as sold out, even if pruning is cut short.
  await db.update(ledger).set({ pruned_before: sql`greatest(pruned_before, ${before})` });
  const counts: PruneCount[] = [];
  for (const { what, table, which } of prunable(before)) {
    const rows = is(table, PgTable) ? (await db.delete(table).where(which)).count : await prunePolls(db, before);
    counts.push({ what, rows });
  }
  await deleteSummariesBefore(db, before);
  counts.push(...(await deleteDeadIdentities(db, before)));
  return [...counts, { what: DETAILS, rows: await deleteUnusedTerms(db) }];
}

function prunePolls(db: Database, before: Date): Promise<number> {
  return db.transaction((transaction) =>
    deletePolls(transaction, { ofFeeds: sql`true`, until: before, except: IS_STATUS_POLL }),
  );
}

/** Deletes the terms, with their details, that no span has any more. Returns how many there were. */
async function deleteUnusedTerms(db: Database): Promise<number> {
  // Nothing else looks spans up by their terms, so the index is not worth its space at other times.
  const dropIndex = sql`drop index concurrently if exists gpuledger_private.offer_spans_by_terms`;
  await db.execute(dropIndex);
  await db.execute(sql`create index concurrently offer_spans_by_terms on ${offerSpans} (terms_key)`);
  let deleted = 0;
  let after = '-1';
  for (;;) {
    const [batch] = await db.transaction(async (transaction) => {
      await lockImports(transaction);
      // A poll may be about to use a row again. Polls wait for this lock, so each batch is small.
      await transaction.execute(sql`lock table ${offerTerms} in share row exclusive mode`);
      return transaction.execute<{ last: string | null; deleted: number }>(sql`
        with batch as (select key from ${offerTerms} where key > ${after}::bigint order by key limit ${DETAILS_PER_BATCH}),
        deleted as (
          delete from ${offerTerms}
          where key in (select key from batch) and not exists (select from ${offerSpans} where terms_key = offer_terms.key)
          returning key
        )
        select (select max(key) from batch)::text as last, (select count(*) from deleted) as deleted`);
    });
    if (!batch?.last) break;
    deleted += batch.deleted;
    after = batch.last;
  }
  await db.execute(dropIndex);
  return deleted;
}
