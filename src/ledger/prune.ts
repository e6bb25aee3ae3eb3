/** The only code that deletes history. */
import { type SQL, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Database } from '../database/connect.ts';
import { alerts, outbox } from '../schema/alerts.ts';
import { clusterSpans, diskSamples, replicaSpans } from '../schema/clusters.ts';
import { coverage, feeds, polls } from '../schema/feeds.ts';
import { ledger } from '../schema/ledger.ts';
import { offerSpans } from '../schema/offers.ts';

/** What no answer about `before` or later depends on. Identities stay: they say which feeds can list a GPU. */
const prunable = (before: Date): { what: string; table: PgTable; which: SQL }[] => [
  { what: 'offer spans', table: offerSpans, which: sql`closed_at < ${before}` },
  { what: 'cluster spans', table: clusterSpans, which: sql`closed_at < ${before}` },
  {
    what: 'replica spans',
    table: replicaSpans,
    // An outage that goes on past the date is kept whole.
    which: sql`closed_at < ${before} and not exists (
      select from ${replicaSpans} later
      where (later.key, later.outage_started_at) = (replica_spans.key, replica_spans.outage_started_at)
        and coalesce(later.closed_at, 'infinity') >= ${before})`,
  },
  { what: 'disk samples', table: diskSamples, which: sql`time < ${before}` },
  {
    what: 'polls',
    table: polls,
    // Those since a feed's last snapshot make up its status.
    which: sql`started_at < ${before} and not exists (
      select from ${feeds} where id = feed_id and in_service and started_at >= coalesce(last_snapshot_at, '-infinity'))`,
  },
  { what: 'gaps', table: coverage, which: sql`gap_until < ${before}` },
  { what: 'alerts', table: alerts, which: sql`ended_at < ${before}` },
  { what: 'alert messages', table: outbox, which: sql`delivered_at < ${before}` },
];

export type PruneCount = { what: string; rows: number };

export function countPrunable(db: Database, before: Date): Promise<PruneCount[]> {
  return Promise.all(
    prunable(before).map(async ({ what, table, which }) => ({ what, rows: await db.$count(table, which) })),
  );
}

export async function prune(db: Database, before: Date): Promise<PruneCount[]> {
  // First, so that the earlier time reads as unknown, never as sold out, even if this is cut short.
  await db.update(ledger).set({ pruned_before: sql`greatest(pruned_before, ${before})` });
  const counts: PruneCount[] = [];
  for (const { what, table, which } of prunable(before))
    counts.push({ what, rows: (await db.delete(table).where(which)).count });
  return counts;
}
