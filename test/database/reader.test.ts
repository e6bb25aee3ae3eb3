import { expect, inject, test } from 'vitest';
import { migrate } from '../../src/app/migrate.ts';
import { shellOn } from '../support/cli.ts';
import { administer, urlFor } from '../support/databases.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { connectAs, uniqueName } from '../support/roles.ts';

test('a reader reads all of the public SQL and nothing else, also after later migrations', async () => {
  const [ledger, name] = [await freshLedger(), uniqueName('reader')];
  await (await feedOf(ledger, 'offers')).record(Date.now(), [offer()]);
  const user = shellOn(ledger);
  expect((await user.succeed('reader', name)).stdout).toMatch(/password +[\w-]{32}\n/);
  expect((await user.succeed('reader', name)).stdout).toContain('(as before)');

  await ledger.rows(
    "drop view gpuledger.offer_history; update gpuledger_private.ledger set definitions_digest = 'older'",
  );
  await migrate(ledger.db);
  const reader = connectAs(name, ledger);
  for (const view of await ledger.column("select viewname from pg_views where schemaname = 'gpuledger'"))
    await reader.count(view);
  expect([await reader.count('offer_history'), await reader.count('offers_at(now())')]).toEqual([1, 1]);
  expect(await reader.column('show statement_timeout')).toEqual(['30s']);
  for (const statement of [
    'select from gpuledger_private.feeds',
    "select gpuledger_private.save_changes('{}')",
    'delete from gpuledger.alert_history',
    'create table gpuledger.mine ()',
  ]) {
    await expect(reader.rows(`set transaction read write; ${statement}`), statement).rejects.toThrow(
      'permission denied',
    );
  }
});

test('a role that has other rights is not made a reader', async () => {
  const [ledger, app] = [await freshLedger(), uniqueName('app')];
  await ledger.rows(`create role ${app} login; create table public.orders (); grant all on public.orders to ${app}`);
  for (const name of ['owner', app]) {
    expect(await shellOn(ledger).run('reader', name)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('already has other rights'),
    });
  }
});

test('an owner who may not create roles gets the SQL for an administrator, with no password in it', async () => {
  const [owner, name] = [uniqueName('plain'), uniqueName('reader')];
  await administer(inject('postgresUrl'), `create role ${owner} login`);
  await administer(inject('postgresUrl'), `create database ${owner} owner ${owner}`);
  const ledger = { url: urlFor(inject('postgresUrl'), owner, owner) };
  const { code, stdout, stderr } = await shellOn(ledger, undefined, { GPULEDGER_READER_PASSWORD: 'hush' }).run(
    'reader',
    name,
  );
  expect([code, stdout.includes('hush'), stderr]).toEqual([1, false, expect.stringContaining('Ask an administrator')]);
  await connectAs('admin', ledger).rows(stdout);
  expect(await connectAs(name, ledger).count('polls')).toBe(0);
});
