import type { Database } from '../database/connect.ts';
import { updateSummaries } from '../ledger/summaries.ts';
import { SECOND_MS } from '../model/duration.ts';
import { Progress } from './output/progress.ts';

/** A command that has changed the past calls this last, so that long windows are quick with no worker running. */
export async function summarize(db: Database): Promise<void> {
  const progress = new Progress();
  let sentence = 'Summarizing the history';
  // One period may take a while, so the line goes by a timer.
  const timer = setInterval(() => progress.show(() => sentence), SECOND_MS);
  try {
    await updateSummaries(db, (done, total) => {
      sentence = `Summarized ${done} of ${total} periods`;
    });
  } finally {
    clearInterval(timer);
    progress.clear();
  }
}
