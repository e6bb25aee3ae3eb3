/** Joins a log of changes to what its source already holds. */
import { eq, min } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { storedReplicas } from '../ledger/stored.ts';
import { UserError } from '../model/errors.ts';
import { counted } from '../model/format.ts';
import { feeds, polls } from '../schema/feeds.ts';
import type { Archive } from './archive.ts';

/** Call this before the feed's recorder is opened, in the import's transaction. */
export async function continueLog(
  transaction: Database,
  feed: { id: number; source: string },
  { timesMs, firstRowCount }: Pick<Archive<unknown>, 'timesMs' | 'firstRowCount'>,
): Promise<void> {
  const [held] = await transaction
    .select({ first: min(polls.started_at), last: feeds.last_snapshot_at })
    .from(feeds)
    .innerJoin(polls, eq(polls.feed_id, feeds.id))
    .where(eq(feeds.id, feed.id))
    .groupBy(feeds.id);
  if (!held?.first || !held.last) return;

  // The new part of a log alone would leave only the replicas that fail to count towards uptime.
  const heldCount = (await storedReplicas(transaction, feed.id)).length;
  if ((timesMs[0] ?? 0) > +held.first && 2 * firstRowCount <= heldCount) {
    throw new UserError(
      `"${feed.source}" holds ${counted(heldCount, 'replica')}, but this log begins with ${counted(firstRowCount, 'row')}, ` +
        'so the others would be unknown. Import the whole log from its start, or begin this file with a row for each replica.',
    );
  }

  // The earlier import knew nothing after its last time. This file goes on from that time, so those rows held longer.
  const lastIndex = timesMs.indexOf(+held.last);
  const nextMs = lastIndex < 0 ? undefined : timesMs[lastIndex + 1];
  if (!nextMs) return;
  await transaction
    .update(feeds)
    .set({ fresh_until: new Date(nextMs), retired_at: null })
    .where(eq(feeds.id, feed.id));
}
