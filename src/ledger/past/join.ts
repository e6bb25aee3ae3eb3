/**
 * Makes some feeds the past of others, in the caller's transaction, so that a join happens whole or not at all.
 *
 * Polls go on meanwhile. A poll locks its feed, and may then write any identity, any open span and any count of its own
 * day. If the join held one of those rows, the poll would wait for it. So the join has three steps:
 *
 * 1. It commits what is harmless by itself: the identities that the feed lacks, and a cut through spans at each seam.
 * 2. It moves the closed spans and the rows of earlier days. This is nearly all the work, and no poll touches those rows.
 * 3. It locks the feed, and mends the seams. A poll that is under way finds the feed changed, and starts again from it.
 */
import { and, eq, gte, inArray, min, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Database } from '../../database/connect.ts';
import { DAY_MS, HOUR_MS } from '../../model/duration.ts';
import { groupBy } from '../../model/groups.ts';
import { allPolls, feeds } from '../../schema/feeds.ts';
import { rates } from '../../schema/offers.ts';
import { commitAside } from '../feeds.ts';
import type { FeedRow } from '../history.ts';
import { removeFeeds } from '../remove.ts';
import { prepareClusterSeams } from './cluster-seams.ts';
import { joinCoverage, loadPeriods, type Period } from './coverage.ts';
import { mendErrorSeams } from './error-seams.ts';
import { mendOfferSeams } from './offer-seams.ts';
import type { Plan, Share, Splice } from './plan.ts';
import { saveRuns } from './runs.ts';
import * as tables from './tables.ts';
import type { Range } from './timeline.ts';

const IDENTITIES_PER_BATCH = 2000;

/** The part of a join that needs the lock. It is given the feed as it is by then. */
type Finish = (feed: FeedRow) => Promise<void>;

/**
 * The caller has called `lockImports` in `transaction`, before it made the plan, and commits at once afterwards.
 * `pool` takes the short statements of the first step, and must have a connection free.
 */
export async function join(transaction: Database, pool: Database, plan: Plan): Promise<void> {
  const splices = plan.splices
    .filter(({ timeline }) => timeline.seams.length > 0)
    .sort((a, b) => a.feed.id - b.feed.id);
  await planByIndex(transaction);
  for (const splice of splices) {
    await addIdentities(pool, transaction, splice);
    await cutAtSeams(pool, splice);
  }

  const finishes = new Map<number, Finish>();
  for (const splice of splices) finishes.set(splice.feed.id, await moveHistory(transaction, splice));
  for (const splice of plan.splices) await copyRates(transaction, splice);
  const pastIds = plan.pasts.map(({ id }) => id);
  await removeFeeds(transaction, pastIds);

  for (const feed of await lockFeeds(transaction, [...finishes.keys()])) await finishes.get(feed.id)?.(feed);
}

/** The planner has no statistics of rows that were just added, and a feed is a small part of each table. */
async function planByIndex(transaction: Database): Promise<void> {
  await transaction.execute(sql`
    select set_config(name, 'off', true) from unnest('{enable_seqscan,enable_hashjoin,enable_mergejoin,jit}'::text[]) name`);
}

async function lockFeeds(transaction: Database, ids: number[]): Promise<FeedRow[]> {
  // If this process freezes, Postgres ends its transaction, and the polls go on.
  await transaction.execute(sql`set local idle_in_transaction_session_timeout = '20s'`);
  return transaction.update(feeds).set({ version: sql`version + 1` }).where(inArray(feeds.id, ids)).returning();
}

/** Returns each range that a feed is given, with where it comes from. The latest is first. */
function insertionsOf({ shares, timeline }: Splice): { share: Share; range: Range }[] {
  return timeline.insertions
    .toReversed()
    .flatMap((range) => shares.filter(({ past }) => past.id === range.feedId).map((share) => ({ share, range })));
}

/** What the past has only in time that is dropped is not added. */
async function addIdentities(pool: Database, transaction: Database, splice: Splice): Promise<void> {
  for (const { share, range } of insertionsOf(splice)) {
    const needed = await tables.keysDuring(transaction, share.past, range);
    const identities = share.moves.flatMap(({ old_key, identity }) =>
      identity && needed.has(old_key) ? identity : [],
    );
    for (const [table, own] of groupBy(identities, (identity) => identity.table)) {
      const rows = own.map(({ row }) => row);
      while (rows.length > 0) {
        const batch = JSON.stringify(rows.splice(0, IDENTITIES_PER_BATCH));
        await commitAside(pool, async (aside) => {
          await lockFeeds(aside, [splice.feed.id]);
          await tables.insertRows(aside, table, batch);
        });
      }
    }
  }
}

/** An earlier join may have made one span of a past's last and the polls' first, and that span may still be open. */
async function cutAtSeams(pool: Database, { feed, timeline }: Splice): Promise<void> {
  const incomingMs = new Set(timeline.runs.filter(({ feedId }) => feedId !== feed.id).map(({ timesMs }) => timesMs[0]));
  await commitAside(pool, async (aside) => {
    await planByIndex(aside);
    await lockFeeds(aside, [feed.id]);
    for (const { at } of timeline.seams.filter(({ at }) => !incomingMs.has(+at))) {
      for (const table of tables.SPAN_TABLES[feed.kind]) await tables.splitSpans(aside, table, feed, at);
    }
  });
}

async function moveHistory(transaction: Database, splice: Splice): Promise<Finish> {
  const { feed, shares, timeline } = splice;
  const periods = new Map<number, Period[]>();
  for (const { past } of shares) periods.set(past.id, await loadPeriods(transaction, past, past.last_snapshot_at));
  const awaitedUntil = await lastAwaitedAt(transaction, splice);
  const emptiedKeys = await moveSpans(transaction, splice, awaitedUntil);
  if (feed.kind === 'clusters') await moveUse(transaction, splice);
  const moveRecentMoments = await moveMoments(transaction, splice);
  const mendClusterSeams = feed.kind === 'clusters' && (await prepareClusterSeams(transaction, splice, awaitedUntil));

  return async (locked) => {
    await moveRecentMoments();
    if (feed.kind === 'offers') await mendOfferSeams(transaction, splice, emptiedKeys);
    if (feed.kind === 'clusters') await mendErrorSeams(transaction, splice);
    if (mendClusterSeams) await mendClusterSeams(emptiedKeys);
    await joinCoverage(transaction, locked, timeline, periods);
    await saveRuns(transaction, feed.id, timeline.runs);
  };
}

/** A cluster that the first poll could not read is not gone. It is awaited until a poll is whole, or for an hour. */
async function lastAwaitedAt(transaction: Database, { feed, firstAt }: Splice): Promise<Date> {
  if (feed.kind !== 'clusters') return firstAt;
  const [whole] = await transaction
    .select({ at: min(allPolls.started_at) })
    .from(allPolls)
    .where(and(eq(allPolls.feed_id, feed.id), eq(allPolls.outcome, 'ok'), gte(allPolls.started_at, firstAt)));
  return new Date(Math.min(+(whole?.at ?? feed.last_snapshot_at ?? firstAt), +firstAt + HOUR_MS));
}

/** Returns the keys of what has lost spans, and so may have none left. */
async function moveSpans(transaction: Database, splice: Splice, awaitedUntil: Date): Promise<string[]> {
  const { feed, firstAt, timeline } = splice;
  const emptiedKeys: string[][] = [];
  for (const table of tables.SPAN_TABLES[feed.kind]) {
    function close(cutAt: Date, nextAt: Date): Promise<void> {
      const closing = { cutAt, nextAt, awaitedUntil: +nextAt === +firstAt ? awaitedUntil : nextAt };
      return tables.closeSpans(transaction, table, feed, closing);
    }
    for (const range of timeline.removals) {
      emptiedKeys.push(await tables.deleteSpans(transaction, table, feed, range));
      await close(range.from, range.until);
    }
    for (const { share, range } of insertionsOf(splice)) {
      await tables.copySpans(transaction, table, feed, share, range);
      await close(range.from, range.from);
      await close(range.until, range.until);
    }
  }
  return emptiedKeys.flat();
}

/** No period of use reaches back past the feed's own first snapshot, so no poll touches these rows. */
async function moveUse(transaction: Database, splice: Splice): Promise<void> {
  const { feed, timeline } = splice;
  for (const range of [...timeline.removals, ...timeline.insertions]) await tables.eraseUse(transaction, feed, range);
  for (const { share, range } of insertionsOf(splice)) await tables.copyUse(transaction, share, range);
}

/** Triggers add these rows up by the day or by less. So it returns the function that moves those of the polls' own day. */
async function moveMoments(transaction: Database, splice: Splice): Promise<() => Promise<void>> {
  const { feed, firstAt, timeline } = splice;
  const dayMs = Math.floor(+(feed.last_snapshot_at ?? firstAt) / DAY_MS) * DAY_MS;
  const earlier = ({ from, until }: Range) => ({ from, until: new Date(Math.min(+until, dayMs)) });
  const recent = ({ from, until }: Range) => ({ from: new Date(Math.max(+from, dayMs)), until });
  const columns = tables.MOMENT_COLUMNS[feed.kind];

  const waiting: { table: PgTable; json: string }[] = [];
  for (const time of columns) {
    for (const range of timeline.removals) await tables.deleteMoments(transaction, time, feed, earlier(range));
    for (const { share, range } of insertionsOf(splice)) {
      await tables.copyMoments(transaction, time, feed, share, earlier(range));
      waiting.push({
        table: time.table,
        json: await tables.readMoments(transaction, time, feed, share, recent(range)),
      });
    }
  }
  return async () => {
    for (const time of columns) {
      for (const range of timeline.removals) await tables.deleteMoments(transaction, time, feed, recent(range));
    }
    for (const { table, json } of waiting) await tables.insertRows(transaction, table, json);
  };
}

/** A rate belongs to its day, whenever it was read. A poll adds rates under its lock, so the join takes that first. */
async function copyRates(transaction: Database, { feed, shares }: Splice): Promise<void> {
  if (feed.kind !== 'rates') return;
  await lockFeeds(transaction, [feed.id]);
  for (const { past } of shares) {
    await transaction.execute(sql`
      insert into ${rates} (currency, date, feed_id, per_euro)
      select currency, date, ${feed.id}, per_euro from ${rates} where feed_id = ${past.id}
      on conflict do nothing`);
  }
}
