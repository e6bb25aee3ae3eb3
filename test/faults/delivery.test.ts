import { describe, expect, test } from 'vitest';
import { BACKENDS, shellOn } from '../support/cli.ts';
import { primeItem, primeItems } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { simulate, sourceAt } from '../support/provider.ts';
import { receiver } from '../support/receiver.ts';

const B200 = primeItem('b200', { gpuType: 'B200_180GB' });

async function setUp(variables, resolve_after) {
  const [ledger, provider] = [await freshLedger(), await simulate({ singleNode: primeItems(3) })];
  const [team, other] = [await receiver(), await receiver()];
  const settings = {
    sources: { prime: sourceAt(provider, 'prime', { interval: '1s', stale_after: '1m' }) },
    channels: { team: { type: 'webhook', url_env: 'TEAM' }, other: { type: 'webhook', url_env: 'OTHER' } },
    alerts: { b200: { when: 'in_stock', gpus: ['B200'], resolve_after, notify: ['team', 'other'] } },
  };
  const user = shellOn(ledger, settings, { ...variables, TEAM: `${team.url}/hush`, OTHER: other.url });

  async function setStock(isInStock) {
    provider.singleNode = [...primeItems(3), ...(isInStock ? [B200] : [])];
    await expect.poll(() => ledger.count("offers_now where cloud_id = 'b200'")).toBe(Number(isInStock));
  }
  return { ledger, user, team, other, setStock };
}

const statuses = (inbox) => inbox.taken.map(({ status }) => status);

describe.each(Object.keys(BACKENDS))('with the queue on %s', (backend) => {
  test('one incident is one message, through flapping, two workers and a restart', async () => {
    const { ledger, user, team, setStock } = await setUp(BACKENDS[backend](), '6s');
    const workers = [user.start('run'), user.start('run')];
    await setStock(true);
    await expect.poll(() => statuses(team)).toEqual(['firing']);
    for (const isInStock of [false, true, false, true]) await setStock(isInStock);
    expect(await user.json('alerts')).toMatchObject([
      { rule: 'b200', firing: [{ subject: 'B200 180GB SXM on-demand' }] },
    ]);

    await Promise.all(workers.map((worker) => worker.stop('SIGKILL')));
    user.start('run');
    await setStock(false);
    await expect.poll(() => statuses(team)).toEqual(['firing', 'resolved']);
    expect(await ledger.count('alert_history')).toBe(1);
  });

  test('a channel that fails at first loses nothing, keeps its order, holds up no other, and shows in status', async () => {
    const { ledger, user, team, other, setStock } = await setUp(BACKENDS[backend](), '0s');
    team.reply = () => ({ status: 429, headers: { 'retry-after': '3' }, body: 'slow down' });
    const worker = user.start('run');
    await setStock(true);
    await expect.poll(() => statuses(other)).toEqual(['firing']);
    await setStock(false);
    await expect.poll(() => statuses(other)).toEqual(['firing', 'resolved']);
    const { code, stdout } = await user.run('status');
    expect(code).toBe(1);
    expect(stdout).toMatch(/The channel team is failing, with 2 messages waiting.*It answered 429/);

    team.reply = () => undefined;
    await expect.poll(() => team.taken).toEqual(other.taken);
    expect(team.requests[1].at - team.requests[0].at).toBeGreaterThanOrEqual(3000);
    expect(new Set(team.requests.slice(0, -1).map(({ body }) => body.id))).toEqual(new Set([other.taken[0].id]));
    expect(
      stdout + worker.stderr + JSON.stringify(await ledger.rows('select * from gpuledger_private.outbox')),
    ).not.toContain('hush');
  });
});

test('alerts test sends a sample, and says if it was refused', async () => {
  const { user, team, other } = await setUp({}, '0s');
  await user.succeed('alerts', 'test', 'team');
  expect(statuses(team)).toEqual(['test']);
  other.reply = () => ({ status: 404, body: '' });
  expect(await user.run('alerts', 'test', 'other')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('It answered 404'),
  });
  expect((await user.run('alerts', 'test', 'teem')).code).toBe(2);
});

test('a silence is made, shown and ended from the command line', async () => {
  const { user } = await setUp({}, '0s');
  const [made, aimless] = await Promise.all([
    user.json('silence', '--rules', 'b200', '--for', '2h', '--reason', 'bought'),
    user.run('silence', '--for', '2h'),
  ]);
  expect([made, aimless.code]).toMatchObject([[{ id: 1, rules: ['b200'], reason: 'bought' }], 2]);
  expect(await user.json('alerts')).toMatchObject([{ silences: made }]);
  await user.succeed('silence', 'end', '1');
  expect(await user.json('silence', 'list')).toEqual([]);
});
