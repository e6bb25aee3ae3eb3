import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import postgres from 'postgres';
import { expect, onTestFinished, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { primeItems } from '../support/items.ts';
import { emptyDatabase } from '../support/ledger.ts';
import { KEYS, simulate, sourceAt } from '../support/provider.ts';
import { freePort, postgresPrograms } from '../support/servers.ts';

/** A shell with no DATABASE_URL. Its home is closed to other accounts, as root's is. */
async function privateShell(folder, settings, variables) {
  const user = shell({ ...KEYS, PATH: `${await postgresPrograms()}:${process.env.PATH}`, ...variables }, settings);
  user.env.GPULEDGER_DATA_DIR = join(user.cwd, 'my data');
  const pidFile = join(user.env.GPULEDGER_DATA_DIR, folder, 'data/postmaster.pid');
  const serverPid = () => (existsSync(pidFile) ? Number.parseInt(readFileSync(pidFile, 'utf8'), 10) : null);
  onTestFinished(() => void (serverPid() && process.kill(serverPid(), 'SIGQUIT')));
  return { ...user, serverPid };
}

test('its data survives restarts and crashes, commands share it, and the last to leave stops it', async () => {
  const provider = await simulate({ singleNode: primeItems(3) });
  const user = await privateShell('ledger', {
    sources: { prime: sourceAt(provider, 'prime', { interval: '1s', stale_after: '1m' }) },
  });
  const polls = async () => (await user.json('sql', 'select count(*) from polls'))[0].count;

  await Promise.all([user.succeed('poll'), user.succeed('migrate'), user.succeed('migrate')]);
  expect(user.serverPid()).toBeNull();
  // The private server of another test would take the usual port while this one is down.
  writeFileSync(join(user.env.GPULEDGER_DATA_DIR, 'ledger/port'), String(await freePort()));

  const keeper = user.start('postgres');
  await expect.poll(() => keeper.stdout).toContain('passfile');
  expect([await polls(), user.serverPid()]).toEqual([1, expect.any(Number)]);
  expect([(await keeper.stop()).code, user.serverPid()]).toEqual([0, null]);

  const worker = user.start('run');
  await expect.poll(() => worker.stderr).toContain('"outcome":"ok"');
  const [psql, port] = /psql '.*:(\d+)\/.*'/.exec(worker.stderr);
  expect(execSync(`${psql} -XAtc 'show listen_addresses'`, { env: user.env, encoding: 'utf8' })).toBe('127.0.0.1\n');
  const stranger = postgres(`postgres://gpuledger:guess@127.0.0.1:${port}/gpuledger`);
  await expect(stranger`select 1`.finally(() => stranger.end())).rejects.toThrow('password authentication failed');
  const password = readFileSync(join(user.env.GPULEDGER_DATA_DIR, 'ledger/pgpass'), 'utf8').trim().split(':').at(-1);
  expect(worker.stderr).not.toContain(password);

  const before = await polls();
  process.kill(user.serverPid(), 'SIGQUIT');
  await expect.poll(() => worker.stderr).toContain('Working again');
  await expect.poll(polls).toBeGreaterThan(before + 1);

  await worker.stop('SIGKILL');
  expect(user.serverPid()).not.toBeNull();
  expect(await user.json('sql', 'select count(*) from offer_history')).toEqual([{ count: 3 }]);
  expect(user.serverPid()).toBeNull();
});

test('the demo says that it is simulated, needs no key, and leaves a real ledger alone', async () => {
  const real = await emptyDatabase();
  const user = await privateShell('demo', undefined, {
    DATABASE_URL: real.url,
    REDIS_URL: 'not even read',
    PRIME_API_KEY: '',
  });
  const demo = user.start('demo');
  await expect.poll(() => demo.logs().filter(({ outcome }) => outcome === 'ok').length).toBeGreaterThanOrEqual(11);
  expect(demo.stderr).toContain('simulated');
  expect(await user.json('status', '--demo')).toHaveLength(11);
  expect((await demo.stop()).code).toBe(0);
  expect(user.serverPid()).toBeNull();
  expect(await real.count("pg_namespace where nspname like 'gpuledger%'")).toBe(0);
});
