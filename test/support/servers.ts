/** Real Postgres and Redis: the machine's programs, else containers where Docker answers, else conda-forge. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  execute,
  findOnPath,
  findPrograms,
  installFromCondaForge,
  installRoot,
  requirePrograms,
} from '../../src/database/private/programs.ts';

/** Postgres refuses to run as root. */
export const serverAccount = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

export const postgresPrograms = () => requirePrograms(serverAccount, undefined, console.error);

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export function openFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'gpuledger-test-'));
  chmodSync(folder, 0o777);
  return folder;
}

// Not UTC, and not a whole number of hours from it, so that nothing passes by accident.
const TEST_SETTINGS = ['timezone=Asia/Kolkata', 'fsync=off', 'max_connections=400'];

// No test needs its shared server to be vacuumed, or to outlast a crash.
const SHARED_SETTINGS = [...TEST_SETTINGS, 'autovacuum=off', 'full_page_writes=off', 'synchronous_commit=off'];

/** A server that a test may crash and start again. `variables` are added to its environment. */
export async function startLocalPostgres(settings = TEST_SETTINGS, variables = {}) {
  const programs = await postgresPrograms();
  const folder = openFolder();
  const port = await freePort();
  const run = (program, ...args) =>
    execute(join(programs, program), ['-D', 'data', ...args], {
      cwd: folder,
      env: { ...process.env, ...variables },
      ...serverAccount,
    });
  const options = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', `port=${port}`, ...settings];
  const start = () =>
    run('pg_ctl', 'start', '-w', '-l', 'log', '-o', options.map((option) => `-c ${option}`).join(' '));
  const crash = () => run('pg_ctl', 'stop', '-w', '-m', 'immediate');
  await run('initdb', '-U', 'admin', '-A', 'trust', '-E', 'UTF8', '--no-sync');
  await start();
  async function stop() {
    await crash().catch(() => {});
    rmSync(folder, { recursive: true });
  }
  return { url: `postgres://admin@127.0.0.1:${port}/postgres`, port, start, crash, stop };
}

const findRedis = () =>
  findOnPath('redis-server') ?? [join(installRoot(), 'redis-server/bin/redis-server')].find(existsSync);

/** `options` go on its command line, before its port. */
export async function startLocalRedis(...options) {
  if (!findRedis()) await installFromCondaForge('redis-server', console.error);
  if (!findRedis()) throw new Error('The tests need Redis: sudo apt install redis-server, or brew install redis');
  const port = await freePort();
  let child = null;
  async function start() {
    child = spawn(findRedis(), [...options, '--port', String(port), '--bind', '127.0.0.1', '--save', ''], {
      cwd: tmpdir(),
    });
    await new Promise((ready) =>
      child.stdout.on('data', (line) => /Ready to accept|Sentinel ID/.test(line) && ready()),
    );
  }
  async function stop() {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  }
  await start();
  return { url: `redis://127.0.0.1:${port}`, port, start, stop };
}

function dockerAnswers() {
  try {
    execFileSync('docker', ['info'], { stdio: 'ignore', timeout: 10_000 });
    return true;
  } catch {
    return false;
  }
}

async function startContainer(image, port, readyLine, times, configure = (container) => container) {
  const { GenericContainer, Wait } = await import('testcontainers');
  const plain = new GenericContainer(image)
    .withExposedPorts(port)
    .withWaitStrategy(Wait.forLogMessage(readyLine, times));
  const container = await configure(plain).start();
  return { address: `${container.getHost()}:${container.getMappedPort(port)}`, stop: () => container.stop() };
}

export async function startPostgres() {
  if ((await findPrograms(serverAccount)) || !dockerAnswers()) return startLocalPostgres(SHARED_SETTINGS);
  const { address, stop } = await startContainer(
    'postgres:17-alpine',
    5432,
    /ready to accept connections/,
    2,
    (container) =>
      container
        .withEnvironment({ POSTGRES_USER: 'admin', POSTGRES_HOST_AUTH_METHOD: 'trust' })
        .withCommand(SHARED_SETTINGS.flatMap((setting) => ['-c', setting])),
  );
  return { url: `postgres://admin@${address}/postgres`, stop };
}

export async function startRedis() {
  if (findRedis() || !dockerAnswers()) return startLocalRedis();
  const { address, stop } = await startContainer('redis:7-alpine', 6379, /Ready to accept/, 1);
  return { url: `redis://${address}`, stop };
}
