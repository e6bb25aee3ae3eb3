import { expect, test } from 'vitest';
import { shellOn } from '../support/cli.ts';
import { freshLedger } from '../support/ledger.ts';
import { poller } from '../support/provider.ts';
import { receiver } from '../support/receiver.ts';
import { startSlurm } from './slurm-rig.ts';

const H100 = { type: 'h100', count: 8 };

/** Returns the state of each replica, with its reason or else its status. */
async function statesIn(ledger) {
  const lines = await ledger.column(
    `select array[replica_id, state, coalesce(status_reason, status)] from replicas_now`,
  );
  return Object.fromEntries(lines.map(([id, ...health]) => [id, health.join(', ')]));
}

test('each way in which a real node leaves service is recorded with its cause', async () => {
  const slurm = await startSlurm({
    busy: H100,
    drained: H100,
    reserved: H100,
    short: H100,
    rebooted: H100,
    login: null,
  });
  const ledger = await freshLedger();
  const poll = poller(ledger, { ...slurm.source, partitions: ['main', 'spare'] });
  const pollStates = async () => {
    expect(await poll()).toMatchObject({ outcome: 'ok' });
    return statesIn(ledger);
  };
  const healthy = 'up, in_service';
  expect(await pollStates()).toEqual({
    busy: healthy,
    drained: healthy,
    reserved: healthy,
    short: healthy,
    rebooted: healthy,
  });

  // An allocation with no shell holds the node as a job does, and leaves no process behind.
  await slurm.run('salloc', '--no-shell', '--nodelist=busy', '--job-name=training', '--gres=gpu:3');
  await slurm.untilState('busy', 'allocated');
  expect(await poll()).toMatchObject({ outcome: 'ok', changes: 0 });
  expect(await ledger.column('select gpus_allocated from replicas_now order by replica_id')).toEqual([3, 0, 0, 0, 0]);

  await slurm.run('scontrol', 'update', 'nodename=busy,drained', 'state=drain', 'reason=Xid 79');
  const reservation = ['starttime=now', 'duration=60', 'flags=maint', 'nodes=reserved', `users=${slurm.source.user}`];
  await slurm.run('scontrol', 'create', 'reservation', ...reservation);
  await slurm.kill('short');
  slurm.startNode('short', 7);
  await expect.poll(pollStates).toEqual({
    busy: 'up, draining',
    drained: 'down, Drained: Xid 79',
    reserved: 'maintenance, Maintenance reservation',
    short: expect.stringMatching(/^down, GPUs are missing: .*7 < 8/),
    rebooted: healthy,
  });
  expect(await ledger.column('select distinct gpu_count from replicas_now')).toEqual([8]);

  await slurm.run('scancel', '--name=training');
  await expect.poll(pollStates).toMatchObject({ busy: 'down, Drained: Xid 79' });

  // The rig's RebootProgram does nothing, so the node stays in this state.
  await slurm.run('scontrol', 'reboot', 'asap', 'rebooted');
  await expect.poll(pollStates).toMatchObject({ rebooted: expect.stringMatching(/^maintenance, Rebooting: /) });
});

test('a refused token is a failure of auth that removes no node, and a new token is used at once', async () => {
  const slurm = await startSlurm({ a: H100 });
  const ledger = await freshLedger();
  const poll = poller(ledger, slurm.source);
  await poll();

  slurm.useToken(await slurm.newToken(1));
  await expect.poll(poll).toMatchObject({ outcome: 'failed', error_kind: 'auth' });
  expect(await statesIn(ledger)).toEqual({ a: 'up, in_service' });

  slurm.useToken(await slurm.newToken(3600));
  expect(await poll()).toMatchObject({ outcome: 'ok', changes: 0 });
});

test('a running worker sends one message for one incident, and one when it is over', async () => {
  const slurm = await startSlurm({ a: H100, b: H100, c: H100 });
  const [ledger, inbox] = [await freshLedger(), await receiver()];
  const settings = {
    sources: { hpc: { ...slurm.source, interval: '1s' } },
    channels: { hook: { type: 'webhook', url_env: 'HOOK_URL' } },
    alerts: { broken: { when: 'replica_down', gather: '0s', for: '0s', resolve_after: '0s', notify: ['hook'] } },
  };
  shellOn(ledger, settings, { HOOK_URL: inbox.url }).start('run');
  const messages = () =>
    inbox.taken.map(({ status, alerts }) => [status, ...alerts.map(({ facts }) => facts.replica_id)]);
  await expect.poll(() => ledger.count('replicas_now')).toBe(3);

  await slurm.kill('a');
  await expect.poll(messages).toEqual([['firing', 'a']]);
  expect(inbox.taken[0].alerts[0].text).toMatch(/8× H100.*: Not responding$/);
  // Slurm first calls the node silent, and later down. That is still the same incident.
  await slurm.untilState('a', 'down*');
  slurm.startNode('a');
  await expect.poll(messages).toEqual([
    ['firing', 'a'],
    ['resolved', 'a'],
  ]);

  await slurm.run('scontrol', 'update', 'nodename=b,c', 'state=drain', 'reason=Leaf switch 4 failed');
  await expect.poll(() => messages().slice(2)).toEqual([['firing', 'b', 'c']]);
  expect(await ledger.count('alert_history')).toBe(3);
});
