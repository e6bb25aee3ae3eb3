import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { migrate } from '../../src/app/migrate.ts';
import { requireCurrentSchema } from '../../src/database/migration/state.ts';
import { shell } from '../support/cli.ts';
import { emptyDatabase, freshLedger } from '../support/ledger.ts';

test('migrating makes nothing in public, and every public name has a comment', async () => {
  const ledger = await emptyDatabase();
  expect([await migrate(ledger.db), await migrate(ledger.db)]).toEqual([true, false]);
  const objects = `(
    select relnamespace::regnamespace::text as schema, relname as name, obj_description(oid, 'pg_class') as comment from pg_class
    union all select pronamespace::regnamespace::text, proname, obj_description(oid, 'pg_proc') from pg_proc) object`;
  expect(
    await ledger.column(
      `select name from ${objects} where schema = 'public' or (schema = 'gpuledger' and comment is null)`,
    ),
  ).toEqual([]);
  expect(await ledger.count(`${objects} where schema = 'gpuledger'`)).toBeGreaterThan(20);
});

test("new definitions are installed under a user's own views", async () => {
  const ledger = await freshLedger();
  await ledger.rows(
    "create view public.mine as select gpu from offers_now union select gpu from price_history(now(), now(), '1h')",
  );
  await ledger.rows("update gpuledger_private.ledger set definitions_digest = 'older'");
  await expect(requireCurrentSchema(ledger.db)).rejects.toThrow('Run "gpuledger migrate"');
  expect(await migrate(ledger.db)).toBe(true);
  expect(await ledger.count('public.mine')).toBe(0);
});

test('an upgrade says where it is, again and again, while one statement runs', async () => {
  const ledger = await freshLedger();
  await ledger.rows("update gpuledger_private.ledger set definitions_digest = 'older'");
  const reports = [];
  const { migrating } = await ledger.db.transaction(async (transaction) => {
    await transaction.execute("select pg_advisory_xact_lock(hashtext('gpuledger migrate'))");
    const migrating = migrate(ledger.db, undefined, { everyMs: 10, report: (sentence) => reports.push(sentence) });
    await expect.poll(() => reports.filter((sentence) => sentence.includes('waiting')).length).toBeGreaterThan(2);
    return { migrating };
  });
  await migrating;
  expect(reports.join('\n')).toMatch(/^Upgrading the database \(.+ so far\): installing views and functions\.$/m);
});

test.each([
  "update gpuledger_private.ledger set release = '99.0.0'",
  "insert into gpuledger_migrations.applied (hash) values ('future')",
])('a database from a newer release is refused: %s', async (statement) => {
  const ledger = await freshLedger();
  await ledger.rows(statement);
  await expect(migrate(ledger.db)).rejects.toThrow('migrated by a newer release');
});

test('the migrations are up to date with the tables', () => {
  const { cwd } = shell();
  cpSync('migrations', join(cwd, 'out'), { recursive: true });
  const options = ['--dialect', 'postgresql', '--schema', resolve('src/schema/*.ts'), '--out', 'out'];
  const output = execFileSync(resolve('node_modules/.bin/drizzle-kit'), ['generate', ...options], {
    cwd,
    encoding: 'utf8',
  });
  expect(output).toContain('No schema changes');
  expect(readdirSync(join(cwd, 'out'))).toEqual(readdirSync('migrations'));
});
