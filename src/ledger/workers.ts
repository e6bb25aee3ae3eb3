/** The workers that are running, and whose settings are in force. The view `live_workers` decides that. */
import { eq, type SQL, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { ledger, workers } from '../schema/ledger.ts';

export type WorkerRow = Omit<typeof workers.$inferSelect, 'seen_at'>;
export type LiveWorker = WorkerRow & { is_in_force: boolean };

/** Says that a worker is running, and returns all that are. */
export async function checkIn(db: Database, worker: WorkerRow): Promise<LiveWorker[]> {
  // A start that is dated in the future, by a clock that was ahead, would keep every later worker standing by.
  const row = { ...worker, seen_at: sql`now()`, started_at: sql`least(${worker.started_at}, now())` };
  // A reload counts as a new start only if it changed the settings.
  const started_at = sql`case
    when ${workers.settings_digest} = excluded.settings_digest then least(${workers.started_at}, now())
    else excluded.started_at end`;
  await db
    .insert(workers)
    .values(row)
    .onConflictDoUpdate({ target: workers.id, set: { ...row, started_at } });
  // A worker that was killed while the clock was ahead would otherwise seem to run again when that time comes.
  await db.delete(workers).where(sql`seen_at not between now() - interval '1 day' and now() + interval '20 seconds'`);
  return db.execute<LiveWorker>(sql`select * from gpuledger_private.live_workers order by started_at`);
}

/** Returns the condition that a worker's settings are still in force, for a write that a newer worker's must outlast. */
export const isInForce = (id: string): SQL =>
  sql`exists (select from gpuledger_private.live_workers worker where worker.id = ${id} and is_in_force)`;

export async function checkOut(db: Database, id: string): Promise<void> {
  await db.delete(workers).where(eq(workers.id, id));
}

/** A worker that stands by counts too, as it may take over at any time. */
export async function isPolledByWorker(db: Database, source: string): Promise<boolean> {
  const rows = await db.execute(sql`select from gpuledger_private.live_workers where ${source} = any (sources)`);
  return rows.length > 0;
}

/** The messages of any other channel are kept, and sent if it comes back into the settings. */
export async function useChannels(db: Database, channels: string[]): Promise<void> {
  await db
    .update(ledger)
    .set({ channels })
    .where(sql`channels is distinct from ${sql.param(channels)}::text[]`);
}

/** Returns an id that differs between any two databases, even a ledger and its restored copy. */
export async function ledgerId(db: Database): Promise<string> {
  const [row] = await db
    .select({ id: sql<string>`id || '-' || (select oid from pg_database where datname = current_database())` })
    .from(ledger);
  return String(row?.id);
}
