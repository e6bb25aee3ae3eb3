import { expect, onTestFinished, test } from 'vitest';
import { range } from '../support/ticks.ts';
import { BACKEND_NAMES, rig } from './rig.ts';

test.each(BACKEND_NAMES)('%s: rules that are stuck delay no poll and no rule of another kind', async (backend) => {
  const stuck = range(0, 20).map((id) => [`down-${id}`, { when: 'replica_down', clusters: [`c${id}`] }]);
  const { ledger, user, startWorker, expectPolling, expectFaithful } = await rig(backend, {
    more: { alerts: { ...Object.fromEntries(stuck), back: { when: 'in_stock' } } },
    variables: { GPULEDGER_CONCURRENCY: '1' },
  });
  await user.succeed('migrate');
  const holder = await ledger.db.$client.reserve();
  onTestFinished(() => holder.release());
  await holder.unsafe('begin; lock table gpuledger_private.replica_spans');

  startWorker();
  await expectPolling(15_000, 5);
  expect(await ledger.column('select distinct rule from alert_history')).toEqual(['back']);
  expect(await ledger.count("pg_stat_activity where wait_event = 'relation' and query like '%unknown_now%'")).toBe(1);

  await holder.unsafe('rollback');
  await expect.poll(() => ledger.count('gpuledger_private.alert_rules')).toBe(21);
  expect(await ledger.rows('select * from feed_gaps')).toEqual([]);
  await expectFaithful();
});
