import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { PollError } from '../model/errors.ts';
import { text } from '../model/values.ts';
import { coverage, feeds, polls } from '../schema/feeds.ts';
import { databaseNow } from './feeds.ts';
import type { PollRow } from './recorder.ts';

/** All workers take a poll's time from one clock, so that their snapshots can be put in order. */
export async function readClock(db: Database): Promise<Date> {
  const [row] = await db.execute<{ now: Date }>(sql`select ${databaseNow} as now`);
  if (!row) throw new Error('the database did not tell its time');
  return row.now;
}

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
