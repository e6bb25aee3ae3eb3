/** A log or a file of spans is imported again when it has grown. This joins it to what its source already holds. */
import { and, eq, gte, lt, min } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { storedOffers, storedReplicas } from '../ledger/stored.ts';
import { UserError } from '../model/errors.ts';
import { counted } from '../model/format.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { historyChanges } from '../schema/derived.ts';
import { allPolls, feeds } from '../schema/feeds.ts';
import type { Archive } from './archive.ts';

interface Feed {
  id: number;
  source: string;
}

/** Call this before the feed's recorder is opened. */
export async function continueHistory(
  transaction: Database,
  feed: Feed,
  archive: Archive<unknown>,
  kind: FeedKind,
): Promise<void> {
  const [held] = await transaction
    .select({ first: min(allPolls.started_at), last: feeds.last_snapshot_at })
    .from(feeds)
    .innerJoin(allPolls, eq(allPolls.feed_id, feeds.id))
    .where(eq(feeds.id, feed.id))
    .groupBy(feeds.id);
  if (!held?.first || !held.last) return;

  const beginsLater = (archive.timesMs[0] ?? 0) > +held.first;
  if (archive.isChangeLog && beginsLater) await refuseNewPartAlone(transaction, feed, archive.firstRowCount, kind);

  // The earlier import knew nothing after its last time. This file may say that those rows held longer.
  const period = archive.statedPeriodAround(held.last);
  if (!period || !(await isUnchangedSince(transaction, feed.id, period.since))) return;
  const extended = await transaction
    .update(feeds)
    .set({ fresh_until: period.until, retired_at: null })
    .where(and(eq(feeds.id, feed.id), lt(feeds.fresh_until, period.until)));
  if (extended.count > 0 && kind === 'offers') await transaction.insert(historyChanges).values({ since: held.last });
}

/** The new part of a log alone would delist the quiet offers, or leave only the replicas that fail to count. */
async function refuseNewPartAlone(db: Database, feed: Feed, firstRowCount: number, kind: FeedKind): Promise<void> {
  const noun = kind === 'offers' ? 'offer' : 'replica';
  const heldCount = (await (kind === 'offers' ? storedOffers : storedReplicas)(db, feed.id)).length;
  if (2 * firstRowCount > heldCount) return;
  throw new UserError(
    `"${feed.source}" holds ${counted(heldCount, noun)}, but this log begins with ${counted(firstRowCount, 'row')}, ` +
      `so the others would be unknown. Import the whole log from its start, or begin this file with a row for each ${noun}.`,
  );
}

/** A row that only marked the end of the earlier file made a snapshot too, and the file may no longer have that row. */
async function isUnchangedSince(db: Database, feedId: number, since: Date): Promise<boolean> {
  const [first, ...later] = await db
    .select({ changes: allPolls.changes, useDigest: allPolls.use_digest })
    .from(allPolls)
    .where(and(eq(allPolls.feed_id, feedId), gte(allPolls.started_at, since)))
    .orderBy(allPolls.started_at);
  return later.every(({ changes, useDigest }) => changes === 0 && useDigest === first?.useDigest);
}
