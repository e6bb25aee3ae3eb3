import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { execute } from '../../src/database/private/programs.ts';
import { rig } from './rig.ts';

function tooManyClients() {
  const fields = Buffer.from('SFATAL\0C53300\0Msorry, too many clients already (simulated)\0\0');
  return Buffer.concat([Buffer.from([0x45, 0, 0, 0, 4 + fields.length]), fields]);
}

/** The queue connects three times: as a trial, and then for BullMQ's queue and for its worker. */
test.each([
  ['is reset', (client) => client.resetAndDestroy()],
  ['meets too many clients', (client) => client.end(tooManyClients())],
])("the worker recovers when any one of the queue's first connections %s", async (_, refuse) => {
  const { postgres, user, startWorker, expectPolling } = await rig('Postgres', { stale_after: '4s' });
  let untilRefusal = 0;
  const relay = createServer((client) => {
    client.on('error', () => {});
    client.once('data', (startup) => {
      if (startup.includes('search_path') && --untilRefusal === 0) return refuse(client);
      const server = connect(postgres.port, '127.0.0.1').on('error', () => client.destroy());
      server.write(startup);
      client.pipe(server).pipe(client);
    });
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void relay.close());
  const throughRelay = { port: relay.address().port, search: 'sslmode=disable' };
  user.env.DATABASE_URL = Object.assign(new URL(user.env.DATABASE_URL), throughRelay).href;

  for (const nth of [1, 2, 3]) {
    untilRefusal = nth;
    const worker = startWorker();
    await expectPolling(30_000, 1);
    expect(untilRefusal).toBeLessThanOrEqual(0);
    expect((await worker.stop()).code).toBe(0);
  }
});

test('the worker survives losing a connection on which the queue is checking its tables', async () => {
  const { ledger, startWorker, expectPolling } = await rig('Postgres', { stale_after: '4s' });
  const first = startWorker();
  await expectPolling(30_000, 1);
  await first.stop();

  const worker = await ledger.db.$client.begin(async (transaction) => {
    await transaction`lock gpuledger_queue.migration`;
    const started = startWorker();
    const endWaiting = "select pg_terminate_backend(pid) from pg_stat_activity where wait_event_type = 'Lock'";
    await expect.poll(() => ledger.column(endWaiting)).toContain(true);
    return started;
  });
  await expect.poll(() => worker.stderr).toMatch(/Working again|Unhandled/);
  expect(worker.stderr).not.toContain('Unhandled');
  await expectPolling(30_000, 1);
});

function runWatched(code) {
  const watchdog = JSON.stringify(resolve('dist/jobs/watchdog.js'));
  const script = `import(${watchdog}).then(({ startWatchdog }) => { startWatchdog(1000); ${code} })`;
  return execute(process.execPath, ['--eval', script], { timeout: 60_000 });
}

test('the watchdog ends a process whose event loop is blocked, and leaves one alone that only waits', async () => {
  await Promise.all([
    expect(runWatched('(async () => { for (;;) await null; })()')).rejects.toMatchObject({
      signal: 'SIGKILL',
      stderr: expect.stringContaining('has been blocked'),
    }),
    expect(runWatched('setTimeout(() => {}, 2500)')).resolves.toMatchObject({ stderr: '' }),
  ]);
});
