import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { chance } from '../../src/demo/chance.ts';
import { range } from '../support/ticks.ts';
import { BACKEND_NAMES, rig } from './rig.ts';

test.each(BACKEND_NAMES)(
  '%s: 50 kills at random moments, of three workers, leave no gap and no false record',
  async (backend) => {
    const { ledger, startWorker, expectPolling, expectFaithful } = await rig(backend, { feeds: 4, latencyMs: 250 });
    const workers = [startWorker(), startWorker(), startWorker()];
    await expectPolling();
    for (const kill of range(0, 50)) {
      await sleep(600 * chance(kill));
      const victim = Math.floor(3 * chance(kill, 1));
      await workers[victim].stop('SIGKILL');
      workers[victim] = startWorker();
      await expect.poll(() => workers[victim].stderr).toContain('Polling 4 feeds');
      // A kill may cost the polls in hand, and these kills come as often as the polls. A long run of them could hit every
      // poll of a feed, and that gap would be true. So each feed gets one snapshot after every second kill.
      if (kill % 2 === 1) await expectPolling(30_000, 1);
    }
    await expectPolling();
    expect(await ledger.rows('select * from feed_gaps')).toEqual([]);
    await expectFaithful();
  },
);
