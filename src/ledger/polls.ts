import { eq, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { SECOND_MS } from '../model/duration.ts';
import { PollError } from '../model/errors.ts';
import { text } from '../model/values.ts';
import { coverage, feeds, polls } from '../schema/feeds.ts';
import type { PollRow } from './recorder.ts';

type Attempt = Pick<PollRow, 'feed_id' | 'started_at' | 'finished_at' | 'requests'>;

export async function recordFailure(db: Database, attempt: Attempt, error: PollError): Promise<PollRow> {
  const row: PollRow = {
    ...attempt,
    outcome: 'failed',
    changes: 0,
    error_kind: error.kind,
    error: text(error.message),
  };
  await db.insert(polls).values(row);
  await db.execute(sql`
    insert into ${coverage} (feed_id, fresh_since, fresh_until, gap_until)
    select id, ${row.started_at}, ${row.started_at}, 'infinity' from ${feeds}
    where id = ${row.feed_id} and in_service and retired_at < ${row.started_at}
      and not exists (select from ${coverage} where feed_id = id and gap_until = 'infinity')
    on conflict do nothing`);
  return row;
}

/** A dated list's `polls` row starts at its date, and a repeat of it has none. So the feed notes when it was read. */
export async function noteDatedAnswer(db: Database, feedId: number, date: Date, readAt: Date): Promise<void> {
  await db.update(feeds).set({ answer_date: date, answer_read_at: readAt }).where(eq(feeds.id, feedId));
}

/** History only grows forward, so nothing can be recorded while the clock is behind a feed's last snapshot. */
export async function failIfClockIsBehind(db: Database, feedId: number): Promise<void> {
  const [row] = await db.execute<{ problem: string | null }>(
    sql`select gpuledger_private.clock_problem(last_snapshot_at) as problem from ${feeds} where id = ${feedId}`,
  );
  if (row?.problem) throw new PollError('clock', row.problem);
}

/** Counts the polls that have failed since a feed was last read, and tells how long ago the last of them ended. */
export async function recentFailures(db: Database, feedId: number): Promise<{ failures: number; sinceLastMs: number }> {
  const [row] = await db.execute<{ failures: number; seconds: number | null }>(sql`
    select count(*) as failures, date_part('epoch', now() - max(finished_at)) as seconds
    from ${polls}
    where feed_id = ${feedId} and started_at <= now()
      and started_at > (select coalesce(last_read_at, '-infinity') from gpuledger_private.feed_rows where id = ${feedId})`);
  return { failures: row?.failures ?? 0, sinceLastMs: (row?.seconds ?? 0) * SECOND_MS };
}
