/** Starts and ends silences for the page of alerts. Where its login cannot write, it says what to run instead. */
import { sql } from 'drizzle-orm';
import { endSilenceCommand, readSilenceRequest } from '../alerts/silence-requests.ts';
import { endSilence, startSilence } from '../alerts/silences.ts';
import type { Database } from '../database/connect.ts';
import { UsageError } from '../model/errors.ts';
import { Refusal } from './pages/page.ts';

export const CANNOT_WRITE = 'These pages have a login that cannot write.';

/** The table is found in the catalogue, as a reader's login may not even name it. */
export async function canSilence(db: Database): Promise<boolean> {
  const rows = await db.execute(sql`
    select from pg_class
    where relname = 'silences' and relnamespace = (select oid from pg_namespace where nspname = 'gpuledger_private')
      and has_table_privilege(oid, 'insert') and has_schema_privilege(relnamespace, 'usage')
      and not pg_is_in_recovery() and not current_setting('default_transaction_read_only')::boolean`);
  return rows.length > 0;
}

async function requireWriting(db: Database, command: string): Promise<void> {
  if (!(await canSilence(db))) throw new Refusal(403, `${CANNOT_WRITE} Run this instead: ${command}`);
}

/** A form with `end` ends the silence of that id, which may have ended already. Any other starts one. */
export async function changeSilence(db: Database, form: Record<string, string>): Promise<void> {
  if (form.end === undefined) {
    const { silence, durationMs, command } = readSilenceRequest(form);
    await requireWriting(db, command);
    await startSilence(db, silence, durationMs);
    return;
  }
  if (!/^\d{1,9}$/.test(form.end)) throw new UsageError('end: It must be the number of a silence.');
  await requireWriting(db, endSilenceCommand(Number(form.end)));
  await endSilence(db, Number(form.end));
}
