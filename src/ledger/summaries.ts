/**
 * Keeps the offers' summaries and the replicas' runs current. The SQL files series/summaries.sql and runs/runs.sql say why
 * a stale one is never read.
 */
import { lt, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { summaryPeriods } from '../schema/derived.ts';

/** A listener that is told how many periods have been summarized so far, and how many there are to do in all. */
export type SummaryProgress = (done: number, total: number) => void;

async function updateRuns(db: Database, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const [row] = await db.execute<{ has_made: boolean }>(sql`select gpuledger_private.update_runs() as has_made`);
    if (!row?.has_made) return;
  }
}

/** Each period is a statement of its own, so stopping early loses nothing that was done. */
export async function updateSummaries(db: Database, onProgress?: SummaryProgress, signal?: AbortSignal): Promise<void> {
  await updateRuns(db, signal);
  for (let done = 1; !signal?.aborted; done++) {
    const [row] = await db.execute<{ left: number }>(sql`select gpuledger_private.update_summaries() as left`);
    if (!row?.left) return;
    onProgress?.(done, done + row.left);
  }
}

/** Deletes every period of summaries that begins before a time. It takes its turn with whoever is making them. */
export function deleteSummariesBefore(db: Database, before: Date): Promise<void> {
  return db.transaction(async (transaction) => {
    await transaction.execute(sql`select pg_advisory_xact_lock(hashtext('gpuledger summaries'))`);
    await transaction.delete(summaryPeriods).where(lt(summaryPeriods.since, before));
  });
}
