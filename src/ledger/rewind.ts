/** Takes back what was recorded while the clock was ahead, so that recording can go on from the true time. */
import { and, eq, gte, inArray, isNotNull, or, sql } from 'drizzle-orm';
import { readClock } from '../database/clock.ts';
import type { Database } from '../database/connect.ts';
import { alerts, outbox } from '../schema/alerts.ts';
import { clusterNames, clusters, diskSamples, replicaGauges, replicas } from '../schema/clusters.ts';
import { allPolls, coverage, feeds, pasts } from '../schema/feeds.ts';
import { gpuErrorEvents } from '../schema/gpu-errors.ts';
import { offers } from '../schema/offers.ts';
import { indexOffers, unindexFeeds } from './derived.ts';
import { lockImports } from './feeds.ts';
import { deletePolls } from './packs.ts';
import { isOfFeeds, spansOfFeeds } from './remove.ts';

const isDatedByClock = or(eq(feeds.origin, 'poll'), isNotNull(feeds.past_of));
const isAhead = and(isDatedByClock, sql`gpuledger_private.is_ahead(last_snapshot_at)`);

/** Returns each polled feed that has snapshots in the future, and how many. */
export function feedsAhead(db: Database) {
  const snapshots = db.$count(allPolls, sql`feed_id = feeds.id and started_at > now() and outcome <> 'failed'`);
  const { source, feed, last_snapshot_at } = feeds;
  return db.select({ source, feed, last_snapshot_at, snapshots }).from(feeds).where(isAhead).orderBy(source, feed);
}

export async function rewind(db: Database): Promise<void> {
  await db.transaction(async (transaction) => {
    await lockImports(transaction);
    const ahead = await transaction.select({ id: feeds.id }).from(feeds).where(isAhead).for('update');
    const ids = ahead.map(({ id }) => id);
    const now = await readClock(transaction);
    // Open use lasts as long as its replica's span does, so it is finished before any span changes.
    const replicaKeys = sql`array(select key from ${replicas} where ${inArray(replicas.feed_id, ids)})`;
    await transaction.execute(sql`select gpuledger_private.finish_use(${replicaKeys})`);
    await transaction.execute(sql`select gpuledger_private.erase_use(${replicaKeys}, ${now}, 'infinity')`);
    for (const { spans, isOwn } of spansOfFeeds(ids)) {
      await transaction.execute(sql`delete from ${spans} where ${isOwn} and valid_from >= ${now}`);
      // What a snapshot of the future ended is the last known state again, and holds no longer than it did.
      await transaction.execute(sql`
        update ${spans} set valid_to = least(valid_to, ${now}), closed_at = null, closed_as = null, missing_since = null
        where ${isOwn} and coalesce(closed_at, 'infinity') >= ${now}`);
    }
    await transaction.delete(clusterNames).where(and(isOfFeeds(ids, clusters), gte(clusterNames.named_at, now)));
    await transaction.delete(diskSamples).where(and(isOfFeeds(ids, replicas), gte(diskSamples.time, now)));
    await transaction.update(replicaGauges).set({ disk_sampled_at: null }).where(isOfFeeds(ids, replicas));
    await rewindErrors(transaction, ids, now);
    await deletePolls(transaction, { ofFeeds: inArray(feeds.id, ids), from: now });
    await transaction.delete(pasts).where(and(inArray(pasts.feed_id, ids), gte(pasts.first_at, now)));
    await transaction
      .update(pasts)
      .set({ last_at: new Date(+now - 1) })
      .where(and(inArray(pasts.feed_id, ids), gte(pasts.last_at, now)));
    await rewindFreshness(transaction, ids, now);
    // A feed's status is read from its last snapshot, which must therefore be a row.
    await transaction.execute(
      sql`select gpuledger_private.unpack_polls(id, last_snapshot_at) from ${feeds} where ${inArray(feeds.id, ids)}`,
    );
    await unindexFeeds(transaction, ids);
    await indexOffers(transaction, inArray(offers.feed_id, ids));
    await transaction.delete(alerts).where(and(gte(alerts.fired_at, now), isNotNull(alerts.ended_at)));
    await transaction.update(alerts).set({ fired_at: now }).where(gte(alerts.fired_at, now));
    await transaction.update(alerts).set({ ended_at: now }).where(gte(alerts.ended_at, now));
    await transaction.update(outbox).set({ delivered_at: now }).where(gte(outbox.delivered_at, now));
    await transaction.update(outbox).set({ refused_at: now }).where(gte(outbox.refused_at, now));
  });
}

async function rewindErrors(transaction: Database, ids: number[], now: Date): Promise<void> {
  const isOwn = isOfFeeds(ids, replicas);
  await transaction.delete(gpuErrorEvents).where(and(isOwn, gte(gpuErrorEvents.seen_at, now)));
  await transaction
    .update(gpuErrorEvents)
    .set({ cleared_at: null })
    .where(and(isOwn, gte(gpuErrorEvents.cleared_at, now)));
}

/**
 * The stretch of freshness that holds a feed's last true snapshot becomes its current one. If the gap after it
 * ended before the true time, then the feed retired at that moment.
 */
async function rewindFreshness(transaction: Database, ids: number[], now: Date): Promise<void> {
  await transaction.execute(sql`
    update ${feeds} feed
    set version = version + 1, unread_clusters = '{}',
      (last_snapshot_at, fresh_since, fresh_until, retired_at) = (
        select last.at, period.fresh_since, least(period.fresh_until, ${now}),
          case when period.gap_until < ${now} then period.gap_until when feed.retired_at is not null then ${now} end
        from (select max(started_at) as at from ${allPolls} where feed_id = feed.id and outcome <> 'failed') last
        join (
          select fresh_since, fresh_until, gap_until from ${coverage} where feed_id = feed.id
          union all
          select feed.fresh_since, feed.fresh_until, null
        ) period on last.at >= period.fresh_since and last.at < period.fresh_until
      )
    where id = any (${sql.param(ids)}::int[])`);
  await transaction.execute(sql`
    delete from ${coverage} period using ${feeds} feed
    where feed.id = feed_id and feed.id = any (${sql.param(ids)}::int[])
      and period.fresh_since >= coalesce(feed.fresh_since, '-infinity')`);
}
