/** Keeps the summaries current. They only make long windows quick: `update_summaries` says how they are kept right. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';

/** This is told how many periods have been summarized so far, and how many there are to do in all. */
export type SummaryProgress = (done: number, total: number) => void;

/** Each period is a statement of its own, so stopping early loses nothing that was done. */
export async function updateSummaries(db: Database, onProgress?: SummaryProgress, signal?: AbortSignal): Promise<void> {
  for (let done = 1; !signal?.aborted; done++) {
    const [row] = await db.execute<{ left: number }>(sql`select gpuledger_private.update_summaries() as left`);
    if (!row?.left) return;
    onProgress?.(done, done + row.left);
  }
}
