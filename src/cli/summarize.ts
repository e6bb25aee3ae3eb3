import type { Database } from '../database/connect.ts';
import { updateSummaries } from '../ledger/summaries.ts';
import { Progress } from './output/progress.ts';

/** A command that has changed the past calls this last, so that long windows are quick with no worker running. */
export async function summarize(db: Database): Promise<void> {
  const progress = new Progress();
  try {
    await updateSummaries(db, (done, total) => progress.show(() => `Summarized ${done} of ${total} periods`));
  } finally {
    progress.clear();
  }
}
