import { Redis } from 'ioredis';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { ledgerId } from '../../src/ledger/workers.ts';
import { DAY_MS } from '../../src/model/duration.ts';
import { BACKENDS, shellOn } from '../support/cli.ts';
import { offer, openrelayCluster, primeItems } from '../support/items.ts';
import { emptyDatabase, feedOf, freshLedger } from '../support/ledger.ts';
import { simulate, sourceAt, TAKEN_OVER } from '../support/provider.ts';

const FAST = { interval: '1s', stale_after: '20s' };

async function jobsInQueue(backend, ledger) {
  if (backend === 'Postgres') return ledger.count('gpuledger_queue.job');
  const redis = new Redis(inject('redisUrl'));
  onTestFinished(() => redis.disconnect());
  return (await redis.keys(`gpuledger:{${await ledgerId(ledger.db)}}:jobs:repeat:*:*`)).length;
}

describe.each(Object.keys(BACKENDS))('with the queue on %s', (backend) => {
  async function setUp(sourcesAt, variables) {
    const [ledger, provider] = [
      await freshLedger(),
      await simulate({ singleNode: primeItems(3), openrelay: [openrelayCluster('a')] }),
    ];
    const user = shellOn(ledger, { sources: sourcesAt(provider) }, { ...BACKENDS[backend](), ...variables });
    const okPolls = (source) => ledger.count("polls where outcome = 'ok' and source = $1", source);
    return { ledger, provider, user, okPolls };
  }

  test('a hanging feed neither delays another nor piles up jobs, and the worker stays healthy and stops cleanly', async () => {
    const { ledger, provider, user, okPolls } = await setUp(
      (api) => ({
        slow: sourceAt(api, 'openrelay', { interval: '1s', timeout: '1m' }),
        quick: sourceAt(api, 'prime', FAST),
      }),
      { GPULEDGER_LISTEN: '127.0.0.1:0' },
    );
    provider.intercept = (url) => (url.pathname === '/v1/whoami' ? TAKEN_OVER : undefined);
    const worker = user.start('run');
    await expect.poll(() => okPolls('quick')).toBeGreaterThanOrEqual(5);
    expect(provider.requests.filter(({ url }) => url.pathname === '/v1/whoami')).toHaveLength(1);
    // Each feed's next job, the one that hangs, and at most one of each in hand.
    expect(await jobsInQueue(backend, ledger)).toBeOneOf([3, 4, 5]);

    const address = await worker.address();
    expect((await fetch(`${address}/healthz`)).status).toBe(200);
    const metrics = await (await fetch(`${address}/metrics`)).text();
    expect(metrics).toMatch(/^gpuledger_polls_total{source="quick",feed="gpus",outcome="ok"} \d+$/m);
    expect(metrics).toContain('gpuledger_feed_fresh{source="slow",feed="clusters"} 0');

    expect((await worker.stop('SIGINT')).code).toBe(0);
    expect(await ledger.column("select error_kind from polls where source = 'slow'")).toEqual(['interrupted']);
    expect(await ledger.count('offer_history')).toBe(3);
  });

  test('a restart polls at once, and a feed that was removed stops and is not stale', async () => {
    const hourly = (api) => sourceAt(api, 'prime', { interval: '1h' });
    const { ledger, provider, user, okPolls } = await setUp((api) => ({
      kept: hourly(api),
      removed: sourceAt(api, 'openrelay', FAST),
    }));
    const first = user.start('run');
    await expect.poll(async () => Math.min(await okPolls('kept'), await okPolls('removed'))).toBe(1);
    expect((await first.stop()).code).toBe(0);

    const before = await okPolls('removed');
    user.write('gpuledger.yaml', { sources: { kept: hourly(provider), added: sourceAt(provider, 'prime', FAST) } });
    user.start('run');
    await expect.poll(() => okPolls('added')).toBeGreaterThanOrEqual(3);
    expect([await okPolls('kept'), await okPolls('removed')]).toEqual([2, before]);
    expect((await user.json('status')).map(({ source }) => source)).toEqual(['added', 'kept']);
    expect(await ledger.count('replica_history')).toBe(1);
  });

  test('several workers share the polls without doubling them', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const { ledger, provider, user } = await setUp(
      (api) => Object.fromEntries(names.map((name) => [name, sourceAt(api, 'prime', FAST)])),
      { GPULEDGER_CONCURRENCY: '1' },
    );
    provider.intercept = () => new Promise((resolve) => setTimeout(resolve, 300));
    const workers = [user.start('run'), user.start('run')];
    const pollsBy = (worker) => worker.logs().filter(({ outcome }) => outcome === 'ok').length;
    await expect.poll(() => Math.min(...workers.map(pollsBy))).toBeGreaterThanOrEqual(6);
    await Promise.all(workers.map((worker) => worker.stop()));
    expect(await ledger.count('polls')).toBe(pollsBy(workers[0]) + pollsBy(workers[1]));
    expect(await ledger.count('polls')).toBe(provider.requests.length);
    expect(await ledger.count('offer_history')).toBe(12);
  });
});

test('a running worker summarizes the history that it finds', async () => {
  const ledger = await freshLedger();
  await (await feedOf(ledger, 'offers', { source: 'earlier' })).record(Date.now() - 3 * DAY_MS, [offer()]);
  expect(await ledger.count('gpuledger_private.summaries')).toBe(0);
  shellOn(ledger, { sources: { prime: sourceAt(await simulate(), 'prime') } }).start('run', '--no-migrate');
  await expect.poll(() => ledger.count('gpuledger_private.summaries')).toBeGreaterThan(0);
});

test('run --no-migrate refuses a database that is not migrated', async () => {
  const user = shellOn(await emptyDatabase(), { sources: { prime: sourceAt(await simulate(), 'prime') } });
  expect(await user.run('run', '--no-migrate')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"gpuledger migrate"'),
  });
});
