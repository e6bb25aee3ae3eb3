import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, inject, onTestFinished } from 'vitest';
import { KEYS } from './provider.ts';

const START_TIMEOUT_MS = 30_000;

/** The variables that put the queue on each backend. */
export const BACKENDS = { Postgres: () => ({}), Redis: () => ({ REDIS_URL: inject('redisUrl') }) };

/** A user's shell: an empty folder, and only the variables given. It runs the built command. */
export function shell(variables = {}, settings = undefined, cleanUp = onTestFinished) {
  const cwd = mkdtempSync(join(tmpdir(), 'gpuledger-test-'));
  const env = {
    PATH: process.env.PATH,
    HOME: cwd,
    TZ: 'UTC',
    GPULEDGER_LISTEN: 'off',
    AWS_EC2_METADATA_DISABLED: 'true',
    ...variables,
  };
  const running = new Set();
  cleanUp(async () => {
    await Promise.all([...running].map((each) => each.stop('SIGKILL')));
    rmSync(cwd, { recursive: true, force: true });
  });

  function write(name, content) {
    writeFileSync(
      join(cwd, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
    return name;
  }
  if (settings) write('gpuledger.yaml', settings);

  let release = '.';
  /** Runs later commands from another copy of gpuledger. */
  function use(folder) {
    release = folder;
  }

  function start(...args) {
    const child = spawn(process.execPath, [resolve(release, 'dist/cli/main.js'), ...args], { cwd, env });
    const started = {
      child,
      stdout: '',
      stderr: '',
      exited: once(child, 'close').then(([code]) => {
        running.delete(started);
        return { code, stdout: started.stdout, stderr: started.stderr };
      }),
      stop: (signal = 'SIGTERM') => child.kill(signal) && started.exited,
      logs: () =>
        started.stderr
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line)),
      /** Waits until its HTTP server is up, and returns the address. This also works outside a test. */
      async address() {
        const deadlineMs = Date.now() + START_TIMEOUT_MS;
        while (!/"url".*\n/.test(started.stderr)) {
          if (!running.has(started) || Date.now() > deadlineMs)
            throw new Error(`The command's HTTP server did not start. It wrote:\n${started.stderr}`);
          await sleep(100);
        }
        return started.logs().find((line) => line.url).url;
      },
    };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (chunk) => {
        started[stream] += chunk;
      });
    }
    running.add(started);
    return started;
  }

  const run = (...args) => start(...args).exited;
  async function succeed(...args) {
    const result = await run(...args);
    expect(result.code, result.stderr).toBe(0);
    return result;
  }
  const json = async (...args) => JSON.parse((await succeed(...args, '--format', 'json')).stdout);
  return { cwd, env, write, use, start, run, succeed, json };
}

export const shellOn = (ledger, settings, variables, cleanUp) =>
  shell({ DATABASE_URL: ledger.url, ...KEYS, ...variables }, settings, cleanUp);
