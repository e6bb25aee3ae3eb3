/** A login that can read the public SQL and nothing else. */
import { createHmac, hash, pbkdf2Sync, randomBytes } from 'node:crypto';
import { sql } from 'drizzle-orm';
import pg from 'pg';
import { UsageError } from '../model/errors.ts';
import type { Database } from './connect.ts';

const STATEMENT_TIMEOUT = '30s';
const SCRAM_ITERATIONS = 4096;

/** What Postgres stores, so that the password itself is in no statement and no server log. */
function scramVerifier(password: string): string {
  const salt = randomBytes(16);
  const salted = pbkdf2Sync(password.normalize('NFKC'), salt, SCRAM_ITERATIONS, 32, 'sha256');
  const keyFor = (name: string) => createHmac('sha256', salted).update(name).digest();
  const keys = `${hash('sha256', keyFor('Client Key'), 'base64')}:${keyFor('Server Key').toString('base64')}`;
  return `SCRAM-SHA-256$${SCRAM_ITERATIONS}:${salt.toString('base64')}$${keys}`;
}

/** Throws if the role is there and may do more than a reader should. */
export async function readerExists(db: Database, name: string): Promise<boolean> {
  const [role] = await db.execute<{ is_privileged: boolean }>(sql`
    select not rolcanlogin or rolsuper or rolcreaterole or rolcreatedb or rolreplication or rolbypassrls
      or exists (select from pg_auth_members where member = role.oid)
      or exists (
        select from pg_shdepend
        where refobjid = role.oid and case
          when deptype = 'o' then true
          when dbid <> (select oid from pg_database where datname = current_database()) then false
          when classid = 'pg_namespace'::regclass then objid <> 'gpuledger'::regnamespace
          when classid = 'pg_default_acl'::regclass then false
          else (pg_identify_object(classid, objid, 0)).schema is distinct from 'gpuledger'
        end
      ) as is_privileged
    from pg_roles role
    where rolname = ${name}`);
  if (role?.is_privileged)
    throw new UsageError(`The role "${name}" already has other rights. Choose a name of its own for the reader.`);
  return role !== undefined;
}

export async function readerStatements(
  db: Database,
  name: string,
  exists: boolean,
  password: string | undefined,
): Promise<string[]> {
  const [here] = await db.execute<{ database: string; owner: string }>(sql`
    select quote_ident(current_database()) as database, nspowner::regrole::text as owner from pg_namespace where nspname = 'gpuledger'`);
  const role = pg.escapeIdentifier(name);
  const setting = (assignment: string) => `alter role ${role} in database ${here?.database} set ${assignment};`;
  return [
    `${exists ? 'alter' : 'create'} role ${role} login${password ? ` password '${scramVerifier(password)}'` : ''};`,
    setting(`statement_timeout = '${STATEMENT_TIMEOUT}'`),
    // An open transaction would hold up migrations and vacuum.
    setting(`idle_in_transaction_session_timeout = '${STATEMENT_TIMEOUT}'`),
    setting('default_transaction_read_only = on'),
    setting('search_path = gpuledger'),
    // It takes longer to compile a dashboard's queries than they take to run.
    setting('jit = off'),
    `grant connect on database ${here?.database} to ${role};`,
    `grant usage on schema gpuledger to ${role};`,
    `grant select on all tables in schema gpuledger to ${role};`,
    `alter default privileges for role ${here?.owner} in schema gpuledger grant select on tables to ${role};`,
  ];
}
