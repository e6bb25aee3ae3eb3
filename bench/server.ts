/** The benchmark's Postgres, and the folder in which its histories are kept between runs. */
import { chownSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { execute } from '../src/database/private/programs.ts';
import { freePort, postgresPrograms, serverAccount } from '../test/support/servers.ts';

/** Root's home is closed to the account that runs the server, so root's folder is elsewhere. */
export const KEPT_FOLDER = resolve(
  process.env.BENCH_FOLDER ??
    (serverAccount.uid ? '/var/cache/gpuledger-bench' : envPaths('gpuledger-bench', { suffix: '' }).cache),
);

/** Starts a server with default settings. Its data stays when it stops. */
export async function startKeptPostgres() {
  const programs = await postgresPrograms();
  // Data opens only with the major version that made it.
  const [major] = /\d+/.exec((await execute(join(programs, 'postgres'), ['--version'])).stdout);
  const folder = join(KEPT_FOLDER, `postgres-${major}`);
  mkdirSync(folder, { recursive: true });
  if (serverAccount.uid) chownSync(folder, serverAccount.uid, serverAccount.gid);
  const run = (program, ...args) => execute(join(programs, program), args, { cwd: folder, ...serverAccount });

  const data = join(folder, 'data');
  if (!existsSync(data)) {
    rmSync(join(folder, 'new'), { recursive: true, force: true });
    await run('initdb', '-D', 'new', '-U', 'admin', '-A', 'trust', '-E', 'UTF8');
    renameSync(join(folder, 'new'), data);
  }
  if (await run('pg_ctl', 'status', '-D', data).catch(() => false)) {
    throw new Error(
      `Another run is using ${data}. If that run was killed, stop its server: kill -INT $(head -1 ${data}/postmaster.pid)`,
    );
  }
  const port = await freePort();
  const options = `-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c port=${port}`;
  await run('pg_ctl', 'start', '-D', data, '-w', '-t', '600', '-l', 'log', '-o', options);
  return {
    url: `postgres://admin@127.0.0.1:${port}/postgres`,
    stop: () => run('pg_ctl', 'stop', '-D', data, '-w', '-t', '600', '-m', 'fast'),
  };
}
