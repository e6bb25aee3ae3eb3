/** All workers take the time from one clock, the database's, so that what they write can be put in order. */
import { type SQL, sql } from 'drizzle-orm';
import type { Database } from './connect.ts';

/** The time is cut to what a JavaScript date can hold. */
export const databaseNow = sql`date_trunc('milliseconds', statement_timestamp())`;

export const fromNow = (durationMs: number): SQL => sql`now() + ${durationMs} * interval '1 millisecond'`;

export async function readClock(db: Database): Promise<Date> {
  const [row] = await db.execute<{ now: Date }>(sql`select ${databaseNow} as now`);
  if (!row) throw new Error('the database did not tell its time');
  return row.now;
}
