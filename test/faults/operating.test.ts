/** What the operator's docs promise. */
import { spawn } from 'node:child_process';
import { chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { connect, disconnect } from '../../src/database/connect.ts';
import { execute, findOnPath } from '../../src/database/private/programs.ts';
import { makeCertificate } from '../support/certificates.ts';
import { administer, createDatabase } from '../support/databases.ts';
import { ledgerAt } from '../support/ledger.ts';
import { makeSettingsOdd } from '../support/odd-settings.ts';
import { freePort, postgresPrograms, serverAccount } from '../support/servers.ts';
import { range } from '../support/ticks.ts';
import { complaints, rig, scratchFolder } from './rig.ts';

test('a dump of a running ledger restores whole, and polling goes on from it', async () => {
  const { postgres, ledger, user, startWorker, expectPolling } = await rig('Postgres', { stale_after: '1m' });
  const worker = startWorker();
  await expectPolling(30_000, 4);
  const [programs, dump] = [await postgresPrograms(), join(user.cwd, 'ledger.dump')];
  await execute(join(programs, 'pg_dump'), [
    '--format=custom',
    '--exclude-schema=gpuledger_queue',
    '--file',
    dump,
    ledger.url,
  ]);
  await worker.stop();

  const restored = ledgerAt(await createDatabase(postgres.url));
  await execute(join(programs, 'pg_restore'), [
    '--no-owner',
    '--no-acl',
    '--exit-on-error',
    '--dbname',
    restored.url,
    dump,
  ]);
  const [until] = await restored.column('select max(started_at) from polls');
  const past = (where) =>
    where.rows(
      'select started_at, offer.* from polls, offers_at(started_at) offer where started_at <= $1 order by 1, 2',
      until,
    );
  expect((await past(restored)).length).toBeGreaterThan(40);

  user.env.DATABASE_URL = restored.url;
  startWorker('--no-migrate');
  await expect.poll(() => restored.count("polls where outcome = 'ok' and started_at > $1", until)).toBeGreaterThan(2);
  expect(await past(restored)).toEqual(await past(ledger));
  expect(await restored.count('feed_gaps')).toBe(0);
});

/** A server that offers TLS, and lets in only the connections of one type of pg_hba.conf. */
async function rigWithTls(connectionType) {
  const folder = scratchFolder();
  const { keyPath: key, certPath: certificate } = await makeCertificate(folder, 'server');
  chownSync(key, serverAccount.uid ?? -1, serverAccount.gid ?? -1);
  const access = join(folder, 'pg_hba.conf');
  // The test's own connections are in the clear, and only gpuledger's login is restricted.
  writeFileSync(access, `${connectionType} all worker all trust\nhost all admin,owner all trust\n`);
  const postgresSettings = ['ssl=on', `ssl_key_file=${key}`, `ssl_cert_file=${certificate}`, `hba_file=${access}`];
  const parts = await rig('Postgres', { postgresSettings });
  await administer(parts.postgres.url, 'create role worker login in role owner');
  await administer(parts.postgres.url, 'alter role worker set role owner');
  parts.user.env.DATABASE_URL = parts.ledger.url.replace('owner@127.0.0.1', 'worker@localhost');
  return { ...parts, certificate };
}

test('an address that says nothing of TLS works with a server that demands it', async () => {
  const { startWorker, expectPolling } = await rigWithTls('hostssl');
  const worker = startWorker();
  await expectPolling(30_000, 1);
  expect(complaints(worker)).toEqual([]);
});

test('where a server offers TLS and then refuses it, the message names the change', async () => {
  const { user } = await rigWithTls('hostnossl');
  expect(await user.run('run')).toMatchObject({ code: 1, stderr: expect.stringContaining('add sslmode=disable') });
  user.env.DATABASE_URL += '?sslmode=disable';
  await user.succeed('poll');
});

test('both drivers take the parameters that psql takes and that managed services hand out', async () => {
  const { user, startWorker, expectPolling } = await rig('Postgres');
  const options = encodeURIComponent('-c timezone=UTC -c search_path=public');
  user.env.DATABASE_URL += `?options=${options}&sslmode=prefer&keepalives=1&pgbouncer=true&application_name=mine`;
  const worker = startWorker();
  await expectPolling();
  expect(complaints(worker)).toEqual([]);
});

test('both drivers verify a server against a private CA or the system, and secrets may come from files', async () => {
  const { ledger, user, certificate, startWorker, expectPolling } = await rigWithTls('host');
  const url = user.env.DATABASE_URL;

  for (const query of ['sslmode=verify-full', 'sslrootcert=system']) {
    user.env.DATABASE_URL = `${url}?${query}`;
    expect(await user.run('migrate')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Cannot use Postgres: self.signed certificate/),
    });
  }

  Object.assign(user.env, {
    DATABASE_URL: '',
    DATABASE_URL_FILE: 'url',
    PRIME_API_KEY: '',
    PRIME_API_KEY_FILE: user.write('key', 'any-key\n'),
  });
  for (const query of [`sslmode=verify-full&sslrootcert=${certificate}`, 'sslmode=require', 'sslrootcert=system']) {
    if (query === 'sslrootcert=system') user.env.NODE_EXTRA_CA_CERTS = certificate;
    user.write('url', `${url}?${query}\n`);
    const worker = startWorker();
    await expectPolling();
    // One connection in the clear is the test's own.
    expect(
      await ledger.count(
        'pg_stat_ssl join pg_stat_activity using (pid) where datname = current_database() and not ssl',
      ),
    ).toBe(1);
    await worker.stop();
  }
});

test('workers migrate and record alike whatever the settings of the server', async () => {
  const { ledger, startWorker, expectPolling, expectFaithful } = await rig('Postgres', { feeds: 4 });
  await makeSettingsOdd(ledger);
  const workers = [startWorker(), startWorker()];
  await expectPolling(30_000, 4);
  expect(workers.flatMap((worker) => worker.logs()).filter(({ level }) => level !== 'info')).toEqual([]);
  await expectFaithful();
});

/** Returns the ledger's address through a PgBouncer in transaction mode, which has two connections to share out. */
async function startPgBouncer({ postgres, ledger }) {
  const [folder, port] = [scratchFolder(), await freePort()];
  writeFileSync(join(folder, 'users'), '"owner" ""\n');
  const settings = {
    listen_addr: '127.0.0.1',
    listen_port: port,
    unix_socket_dir: '',
    auth_type: 'trust',
    auth_file: 'users',
    pool_mode: 'transaction',
    default_pool_size: 2,
  };
  const lines = Object.entries(settings).map((setting) => setting.join(' = '));
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    ['[databases]', `* = host=127.0.0.1 port=${postgres.port}`, '[pgbouncer]', ...lines].join('\n'),
  );
  const pgbouncer = spawn(findOnPath('pgbouncer') ?? '/usr/sbin/pgbouncer', ['pgbouncer.ini'], {
    cwd: folder,
    stdio: 'ignore',
    ...serverAccount,
  });
  onTestFinished(() => void pgbouncer.kill('SIGKILL'));
  return Object.assign(new URL(ledger.url), { port }).href;
}

test('through PgBouncer in transaction mode, and with any settings of the server, it migrates and records with Redis, and asks for Redis without', async () => {
  const { postgres, ledger, user, startWorker, expectPolling, expectFaithful } = await rig('Redis', { feeds: 4 });
  await makeSettingsOdd(ledger);
  user.env.DATABASE_URL = `${await startPgBouncer({ postgres, ledger })}?pgbouncer=true`;
  startWorker();
  await expectPolling(30_000, 4);
  expect(await user.json('prices')).toHaveLength(1);
  expect(await user.json('sql', 'select 1234.5678::float8 as amount')).toEqual([{ amount: 1234.5678 }]);
  await expectFaithful();

  user.env.REDIS_URL = '';
  expect(await user.run('run')).toMatchObject({ code: 2, stderr: expect.stringMatching(/PgBouncer.*Set REDIS_URL/) });
});

test('through PgBouncer, each of many queries at once gets its own answer', async () => {
  const url = await startPgBouncer(await rig('Postgres'));
  const pools = [4, 1, 1, 1].map((size) => connect(url, { size, queryTimeoutSeconds: 20 }));
  onTestFinished(() => Promise.all(pools.map(disconnect)));
  await expect.poll(() => pools[0].execute(sql`select 1`)).toHaveLength(1);

  async function askOften(db) {
    for (const number of range(0, 500)) {
      const padding = 'x'.repeat(number % 3 ? 5 : 9000);
      expect(await db.execute(sql`select ${number}::integer as number, ${padding} as padding`)).toMatchObject([
        { number },
      ]);
    }
  }
  await Promise.all(pools.flatMap((db) => range(0, 6).map(() => askOften(db))));
});
