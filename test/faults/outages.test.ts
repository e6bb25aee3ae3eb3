import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { receiver } from '../support/receiver.ts';
import { BACKEND_NAMES, complaints, rig } from './rig.ts';

/** Long enough for many ticks and many rounds to fail. */
const OUTAGE_MS = 12_000;

test.each(BACKEND_NAMES)(
  '%s: with Postgres down at start-up, and later stopped hard, the worker waits and says why once',
  async (backend) => {
    const { postgres, ledger, startWorker, expectPolling, expectFaithful } = await rig(backend, {
      feeds: 3,
      postgresSettings: [],
    });
    await postgres.crash();
    const worker = startWorker();
    await expect
      .poll(() => complaints(worker))
      .toEqual([expect.stringMatching(/^Waiting for Postgres: .*ECONNREFUSED/)]);
    await postgres.start();
    await expectPolling();

    await postgres.crash();
    await sleep(OUTAGE_MS);
    await postgres.start();
    await expectPolling();
    expect(complaints(worker)).toEqual(Array(2).fill(expect.stringMatching(/^Waiting for .*Postgres/)));
    expect(await ledger.count('feed_gaps')).toBe(3);
    await expectFaithful();
  },
);

test('a snapshot that was read just as Postgres went down is stored when it is back', async () => {
  const { postgres, ledger, provider, serveMarket, user, expectFaithful } = await rig('Postgres', {
    postgresSettings: [],
  });
  provider.intercept = (url) => postgres.crash().then(() => serveMarket(url));
  const poll = user.run('poll');
  await expect.poll(() => provider.requests).toHaveLength(1);
  await sleep(3000);
  await postgres.start();
  expect((await poll).code).toBe(0);
  await expect.poll(() => ledger.count('polls')).toBe(1);
  await expectFaithful();
});

async function flush(redis) {
  const client = new Redis(redis.url);
  await client.flushall().finally(() => client.disconnect());
}

test('after Redis is flushed, restarted or down for a while, the schedules come back by themselves', async () => {
  const { redis, startWorker, expectPolling, expectFaithful } = await rig('Redis', { feeds: 3 });
  const worker = startWorker();
  await expectPolling();
  await flush(redis);
  await expectPolling();
  await redis.stop();
  await redis.start();
  await expectPolling();
  await redis.stop();
  await expect.poll(() => complaints(worker)).toEqual([expect.stringMatching(/^Waiting for Redis.*ECONNREFUSED/)]);
  await redis.start();
  await expectPolling();
  await expectFaithful();
});

test.each(BACKEND_NAMES)('%s: a message outlives the worker that was sending it, and the queue', async (backend) => {
  const team = await receiver(() => new Promise(() => {}));
  const more = {
    channels: { team: { type: 'webhook', url_env: 'TEAM' } },
    alerts: { back: { when: 'in_stock', notify: ['team'] } },
  };
  const { redis, ledger, user, startWorker } = await rig(backend, { more });
  user.env.TEAM = team.url;
  const worker = startWorker();
  await expect.poll(() => team.requests).toHaveLength(1);
  await worker.stop('SIGKILL');
  await (redis ? flush(redis) : ledger.rows('drop schema gpuledger_queue cascade'));

  team.reply = () => undefined;
  startWorker();
  await expect.poll(() => team.taken).toEqual([team.requests[0].body]);
});
