import { eq, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { ledger } from '../schema/ledger.ts';

/** How long the settings of workers that have gone silent stay in force. */
const SILENCE = sql`interval '20 seconds'`;

/**
 * Whether a worker's settings are the ones in force. Those of the newest worker are, so that old and new workers do
 * not undo each other during a deploy. The old ones take over again if the new ones go away.
 */
export async function claimSettings(db: Database, digest: string, workerStartedAt: Date): Promise<boolean> {
  const claimed = await db
    .update(ledger)
    .set({
      settings_digest: digest,
      settings_seen_at: sql`now()`,
      settings_started_at: sql`greatest(${workerStartedAt}, case when settings_digest = ${digest} then settings_started_at end)`,
    })
    .where(sql`settings_seen_at is null or settings_seen_at < now() - ${SILENCE}
      or settings_digest = ${digest} or settings_started_at < ${workerStartedAt}`)
    .returning({ id: ledger.id });
  return claimed.length > 0;
}

export async function releaseSettings(db: Database, digest: string): Promise<void> {
  await db.update(ledger).set({ settings_seen_at: null }).where(eq(ledger.settings_digest, digest));
}

/** Returns an id that differs between any two databases, even a ledger and its restored copy. */
export async function ledgerId(db: Database): Promise<string> {
  const [row] = await db
    .select({ id: sql<string>`id || '-' || (select oid from pg_database where datname = current_database())` })
    .from(ledger);
  return String(row?.id);
}
