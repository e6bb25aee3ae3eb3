import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { chance } from '../../src/demo/chance.ts';
import { primeItem } from '../support/items.ts';
import { range } from '../support/ticks.ts';
import { BACKEND_NAMES, rig } from './rig.ts';

test.each(BACKEND_NAMES)(
  '%s: a worker frozen mid-poll blocks no one, and its old snapshot changes nothing',
  async (backend) => {
    const { ledger, provider, serveMarket, startWorker, expectPolling, expectFaithful } = await rig(backend, {
      stale_after: '1m',
    });
    const frozen = startWorker();
    await expectPolling();
    await new Promise((resolve) => {
      provider.intercept = async (url) => {
        provider.intercept = serveMarket;
        frozen.child.kill('SIGSTOP');
        resolve();
        const { items } = (await serveMarket(url)).body;
        return { body: { items: [...items, primeItem('only-in-the-old-snapshot')], totalCount: items.length + 1 } };
      };
    });

    startWorker();
    // Well within the 30 seconds that the frozen poll may take.
    await expectPolling(15_000, 3);
    frozen.child.kill('SIGCONT');
    await expect.poll(() => frozen.stderr).toContain('nothing recorded');
    expect(await ledger.count("offer_history where cloud_id like 'only%'")).toBe(0);
    await expectFaithful();
  },
);

test.each(BACKEND_NAMES)('%s: wherever a worker is frozen, the other goes on', async (backend) => {
  const { ledger, startWorker, expectPolling, expectFaithful } = await rig(backend, { feeds: 12 });
  const workers = [startWorker(), startWorker()];
  await expectPolling();
  for (const freeze of range(0, 8)) {
    const { child } = workers[freeze % 2];
    const lines = workers[freeze % 2].stderr.length;
    // Just after it has finished one poll, it is in the thick of the others.
    await expect.poll(() => workers[freeze % 2].stderr.length, { interval: 2 }).toBeGreaterThan(lines);
    await sleep(20 * chance(freeze));
    child.kill('SIGSTOP');
    await expectPolling(30_000, 1).finally(() => child.kill('SIGCONT'));
  }
  expect(await ledger.rows('select * from feed_gaps')).toEqual([]);
  await expectFaithful();
});
