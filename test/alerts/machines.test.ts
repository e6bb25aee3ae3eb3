import { expect, test } from 'vitest';
import { watchReplicas } from '../support/alerting.ts';
import { cluster, replica } from '../support/items.ts';

const PREEMPTED = { is_preempted: true, status_reason: 'preempted' };
const accountWith = (...machines) => [
  cluster(machines, { replicas_wanted: null, may_autoscale: true, details: { is_account: true } }),
];

async function watchAccount(rule) {
  const watch = await watchReplicas();
  await watch.start({ hook: { type: 'webhook', url_env: 'URL' }, pager: watch.pager('ONE') }, rule);
  await watch.see(accountWith(replica('a'), replica('b')));
  const told = () =>
    watch.inbox.taken.flatMap(({ status, alerts = [] }) => alerts.map(({ text }) => `${status}: ${text}`));
  return { ...watch, told };
}

test('a preemption is told at once, with no reminder and no end, and its incident is still resolved', async () => {
  const { see, tick, told, events, ledger } = await watchAccount({ for: '1h', repeat: '1s' });
  await see(accountWith(replica('a'), replica('b', 'down', PREEMPTED)));
  await ledger.rows(`
    update gpuledger_private.alert_rules
    set subjects = (select jsonb_object_agg(key, jsonb_set(value, '{lastSent,atMs}', '0')) from jsonb_each(subjects))`);
  await tick();
  await see(accountWith(replica('a')));
  await tick();
  expect(told()).toEqual([expect.stringMatching(/^firing: .*b was preempted/)]);
  expect(events()).toEqual(['trigger 1 one', 'resolve 1 one']);
});

test('the end of a fault is told, also where a preemption ended it', async () => {
  const { see, told } = await watchAccount({});
  await see(accountWith(replica('b', 'down')));
  await see(accountWith(replica('b', 'down', PREEMPTED)));
  await see(accountWith());
  expect(told()).toEqual([expect.stringMatching(/^firing: .*b is down/), expect.stringMatching(/^resolved/)]);
});

test.each(['cluster_degraded', 'cluster_gone'])(
  '%s is silent on a preemption and on an empty account',
  async (when) => {
    const { see, told } = await watchAccount({ when });
    await see(accountWith(replica('a'), replica('b', 'down', PREEMPTED)));
    await see(accountWith(replica('b', 'down', PREEMPTED)));
    await see(accountWith());
    expect(told()).toEqual([]);
  },
);
