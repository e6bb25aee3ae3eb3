/** A code that a GPU showed on both sides of a seam has been recorded by each side, and is one error. */
import { and, eq, lt, sql } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import { replicas } from '../../schema/clusters.ts';
import { gpuErrorEvents } from '../../schema/gpu-errors.ts';
import { isOfFeeds } from '../remove.ts';
import type { Splice } from './plan.ts';

/** The feed must be locked, as its polls go on from the events whose code is still shown. */
export async function mendErrorSeams(transaction: Database, { feed, firstAt, timeline }: Splice): Promise<void> {
  const isOwn = isOfFeeds([feed.id], replicas);
  for (const { at } of timeline.seams) {
    // The earlier event takes the place of one whose age was not known. Any other that follows is an error of its own.
    await transaction.execute(sql`
      with pair as (
        select earlier.key, earlier.seen_at, earlier.gpu_id, earlier.code, later.seen_at as later_at, later.is_age_known,
          case when later.is_age_known then later.seen_at else later.cleared_at end as cleared_at
        from (
          select * from ${gpuErrorEvents} where ${isOwn} and seen_at < ${at} and coalesce(cleared_at, 'infinity') >= ${at}
        ) earlier,
          lateral (
            select * from ${gpuErrorEvents}
            where key = earlier.key and seen_at > earlier.seen_at and gpu_id = earlier.gpu_id and code = earlier.code
            order by seen_at
            limit 1
          ) later
        where later.seen_at <= coalesce(earlier.cleared_at, 'infinity')
      ),
      repeated as (
        delete from ${gpuErrorEvents} event using pair
        where (event.key, event.seen_at, event.gpu_id, event.code) = (pair.key, pair.later_at, pair.gpu_id, pair.code)
          and not pair.is_age_known
      )
      update ${gpuErrorEvents} event set cleared_at = pair.cleared_at
      from pair
      where (event.key, event.seen_at, event.gpu_id, event.code) = (pair.key, pair.seen_at, pair.gpu_id, pair.code)`);
  }
  // What another source found by its polls is now this one's past.
  await transaction
    .update(gpuErrorEvents)
    .set({ is_from_past: true })
    .where(and(isOwn, lt(gpuErrorEvents.seen_at, firstAt), eq(gpuErrorEvents.is_from_past, false)));
}
