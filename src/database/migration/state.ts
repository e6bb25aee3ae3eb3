/** Tells how a database stands against this release. */
import { sql } from 'drizzle-orm';
import { codeOf, UserError } from '../../model/errors.ts';
import { FORMAT, RELEASE } from '../../settings/release.ts';
import type { Database } from '../connect.ts';
import { readDefinitions } from './sql-files.ts';

const OLDEST_POSTGRES = 150_000;

export type SchemaState = 'absent' | 'outdated' | 'current';

/** Throws if this release cannot work on the database at all. It reads only what every stored format has. */
export async function schemaState(db: Database): Promise<SchemaState> {
  // to_regclass() would not do: its cache can miss a table that was made while this transaction waited for the lock.
  const [server] = await db.execute<{ version: number; has_ledger: boolean }>(sql`
    select current_setting('server_version_num')::int as version,
      exists (select from pg_tables where schemaname = 'gpuledger_private' and tablename = 'ledger') as has_ledger`);
  if (!server || server.version < OLDEST_POSTGRES) throw new UserError('gpuledger needs PostgreSQL 15 or later.');
  if (!server.has_ledger) return 'absent';

  const [stored] = await db.execute<{ release: string; definitions_digest: string; format: number }>(sql`
    select release, definitions_digest, (select count(*) from gpuledger_migrations.applied) as format
    from gpuledger_private.ledger`);
  if (!stored) return 'outdated';
  if (stored.format > FORMAT || stored.release.localeCompare(RELEASE, 'en', { numeric: true }) > 0) {
    throw new UserError(
      `This database was migrated by a newer release (${stored.release}) than this one (${RELEASE}). Upgrade gpuledger.`,
    );
  }
  const isCurrent =
    stored.release === RELEASE && stored.format === FORMAT && stored.definitions_digest === readDefinitions().digest;
  return isCurrent ? 'current' : 'outdated';
}

export async function requireCurrentSchema(db: Database): Promise<void> {
  const state = await schemaState(db);
  if (state === 'absent')
    throw new UserError('There is no ledger here yet. "gpuledger run" or "gpuledger migrate" makes one.');
  if (state === 'outdated') throw new UserError('This database is from an older release. Run "gpuledger migrate".');
}

/** A reader's login cannot see which release made the ledger. It is left to fail on any view or function that differs. */
export async function requireReadableSchema(db: Database): Promise<void> {
  const hidden = await db.execute(sql`
    select from pg_namespace where nspname = 'gpuledger_private' and not has_schema_privilege(oid, 'usage')`);
  if (hidden.length === 0) await requireCurrentSchema(db);
}

/** Tells whether a write was refused because a newer release has migrated the database. See `refuse_other_releases`. */
export const isSuperseded = (error: unknown): boolean => codeOf(error) === 'GL001';
