import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { migrate as migrateTables } from 'drizzle-orm/postgres-js/migrator';
import { UserError } from '../model/errors.ts';
import { ledger } from '../schema/ledger.ts';
import { packagePath, RELEASE } from '../settings/release.ts';
import type { Database } from './connect.ts';

const OLDEST_POSTGRES = 150_000;
const MIGRATIONS = {
  migrationsFolder: packagePath('migrations'),
  migrationsSchema: 'gpuledger_migrations',
  migrationsTable: 'applied',
};

/** Views and functions hold no data, so their current text is installed whole whenever it has changed. */
function readDefinitions() {
  const folder = packagePath('src/schema/sql');
  const files = readdirSync(folder)
    .sort()
    .map((name) => readFileSync(`${folder}/${name}`, 'utf8'));
  return { files, digest: hash('sha256', files.join('')) };
}

export type SchemaState = 'absent' | 'outdated' | 'current';

/** Throws if this release cannot work on the database at all. */
export async function schemaState(db: Database): Promise<SchemaState> {
  // Not to_regclass(): its cache can miss a table that was made while this transaction waited for the lock.
  const [server] = await db.execute<{ version: number; has_ledger: boolean }>(sql`
    select current_setting('server_version_num')::int as version,
      exists (select from pg_tables where schemaname = 'gpuledger_private' and tablename = 'ledger') as has_ledger`);
  if (!server || server.version < OLDEST_POSTGRES) throw new UserError('gpuledger needs PostgreSQL 15 or later.');
  if (!server.has_ledger) return 'absent';

  const [stored] = await db.execute<{ release: string; definitions_digest: string; migrations: number }>(sql`
    select release, definitions_digest, (select count(*) from gpuledger_migrations.applied) as migrations
    from gpuledger_private.ledger`);
  if (!stored) return 'outdated';
  const migrations = readMigrationFiles(MIGRATIONS).length;
  if (stored.migrations > migrations || stored.release.localeCompare(RELEASE, 'en', { numeric: true }) > 0) {
    throw new UserError(
      `This database was migrated by a newer release (${stored.release}) than this one (${RELEASE}). Upgrade gpuledger.`,
    );
  }
  return stored.migrations === migrations && stored.definitions_digest === readDefinitions().digest
    ? 'current'
    : 'outdated';
}

export async function requireCurrentSchema(db: Database): Promise<void> {
  const state = await schemaState(db);
  if (state === 'absent')
    throw new UserError('There is no ledger here yet. "gpuledger run" or "gpuledger migrate" makes one.');
  if (state === 'outdated') throw new UserError('This database is from an older release. Run "gpuledger migrate".');
}

/** Brings the database up to this release, in one transaction. Returns whether there was anything to do. */
export async function migrate(db: Database): Promise<boolean> {
  if ((await schemaState(db)) === 'current') return false;
  return db.transaction(async (transaction) => {
    // Drizzle's migrator takes no lock of its own.
    await transaction.execute(sql`select pg_advisory_xact_lock(hashtext('gpuledger migrate'))`);
    if ((await schemaState(transaction)) === 'current') return false;
    await migrateTables(transaction, MIGRATIONS);
    const { files, digest } = readDefinitions();
    for (const file of files) await transaction.execute(sql.raw(file));
    const installed = { release: RELEASE, definitions_digest: digest };
    await transaction
      .insert(ledger)
      .values(installed)
      .onConflictDoUpdate({ target: ledger.is_only_row, set: installed });
    return true;
  });
}
