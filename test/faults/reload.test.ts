import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { receiver } from '../support/receiver.ts';
import { BACKEND_NAMES, complaints, rig } from './rig.ts';

test.each(BACKEND_NAMES)('%s: a reload applies sources, rules, channels, aliases and the currency', async (backend) => {
  const variables = { GPULEDGER_LISTEN: '127.0.0.1:0' };
  const { ledger, source, user, startWorker, expectPolling, expectFaithful } = await rig(backend, { variables });
  const inbox = await receiver();
  user.write('gpuledger.yaml', { sources: { s0: source('s0'), removed: source('removed') } });
  const worker = startWorker();
  await expectPolling();

  user.write('.env', `HOOK=${inbox.url}`);
  user.write('gpuledger.yaml', {
    sources: { s0: source('s0'), added: source('added') },
    currency: 'EUR',
    public_url: await worker.address(),
    aliases: { providers: { acme: 'renamed' } },
    channels: { hook: { type: 'webhook', url_env: 'HOOK' } },
    alerts: { back: { when: 'in_stock', notify: ['hook'] } },
  });
  worker.child.kill('SIGHUP');
  await expect.poll(() => ledger.count("polls where source = 'added'")).toBeGreaterThan(1);
  await expect.poll(() => inbox.taken).not.toEqual([]);
  expect((await fetch(inbox.taken[0].url)).status).toBe(200);
  expect(await ledger.column('select source from feed_status order by 1')).toEqual(['added', 's0']);
  expect(await ledger.column('select distinct provider from offer_history')).toEqual(['renamed']);
  expect(await ledger.column('select sources from workers')).toEqual([['s0', 'added']]);
  const overview = await fetch(`${await worker.address()}/api/v1/overview`);
  expect(await overview.json()).toMatchObject({ currency: 'EUR' });
  expect(complaints(worker)).toEqual([]);
  expect(await ledger.count('feed_gaps')).toBe(0);
  await expectFaithful();
});

test('settings with a mistake, or whose file is gone, are logged and leave the old ones in force', async () => {
  const { ledger, user, startWorker, expectPolling } = await rig('Postgres');
  const worker = startWorker();
  await expectPolling(30_000, 1);

  const mistakes = [
    [() => user.write('gpuledger.yaml', 'sources: ['), 'gpuledger.yaml, line 1'],
    [() => user.write('gpuledger.yaml', { sources: { s0: { type: 'prim' } } }), 'sources.s0.type'],
    [() => rmSync(join(user.cwd, 'gpuledger.yaml')), 'Cannot read the settings file'],
  ];
  for (const [make, message] of mistakes) {
    make();
    worker.child.kill('SIGHUP');
    await expect.poll(() => complaints(worker).at(-1)).toContain(message);
  }
  await expectPolling();
  expect(await ledger.column('select source from feed_status')).toEqual(['s0']);
});

test('a worker that stands by takes over at a reload only if its settings have changed', async () => {
  const { ledger, source, user, startWorker } = await rig('Postgres');
  const inForce = () => ledger.column('select sources from workers where is_in_force');
  const older = startWorker();
  await expect.poll(() => older.stderr).toContain('"outcome":"ok"');
  startWorker('--config', user.write('newer.yaml', { sources: { newer: source('newer') } }));
  await expect.poll(() => older.stderr).toContain('stands by');

  older.child.kill('SIGHUP');
  await expect.poll(() => older.stderr.match(/Polling 1 feed/g)).toHaveLength(2);
  const [reloadedAt] = await ledger.column('select now()');
  await expect.poll(() => ledger.count('workers where seen_at > $1', reloadedAt)).toBe(2);
  expect(await inForce()).toEqual([['newer']]);

  user.write('gpuledger.yaml', { sources: { changed: source('changed') } });
  older.child.kill('SIGHUP');
  await expect.poll(() => ledger.count("polls where source = 'changed'")).toBeGreaterThan(0);
  expect(await inForce()).toEqual([['changed']]);
});

test("a reload applies a custom source's mapping and its command's key, and delists nothing", async () => {
  const { ledger, user, startWorker } = await rig('Postgres');
  user.write('list.sh', `echo 'id,gpu,cents,site'; echo "a,H100,$CENTS,$ACME_KEY"`);
  function configure(map, key) {
    const acme = { type: 'custom', command: ['sh', 'list.sh'], api_key_env: 'ACME_KEY', set: { in_stock: true } };
    user.write('gpuledger.yaml', { sources: { acme: { ...acme, map: { cloud_id: 'id', ...map } } } });
    user.write('.env', `CENTS=250\nACME_KEY=${key}`);
  }
  const offers = () => ledger.rows('select price_per_hour as price, region from offers_now');
  configure({ price_per_hour: 'cents' }, 'old');
  const worker = startWorker();
  await expect.poll(() => offers().catch(() => [])).toEqual([{ price: 250, region: null }]);

  configure({ price_per_hour: 'cents / 100' }, 'old');
  worker.child.kill('SIGHUP');
  await expect.poll(offers).toEqual([{ price: 2.5, region: null }]);
  configure({ price_per_hour: 'cents / 100', region: 'site' }, 'new');
  worker.child.kill('SIGHUP');
  await expect.poll(offers).toEqual([{ price: 2.5, region: 'new' }]);
  expect(await ledger.column('select event from offer_events')).toEqual(['price_changed']);
  expect(await ledger.count('feeds')).toBe(2);
});

test('the stored contracts are those of the worker in force, through a reload and a rollback', async () => {
  const { ledger, source, user, startWorker, expectPolling } = await rig('Postgres');
  const at = (price_per_gpu_hour) => ({ sources: { s0: source('s0') }, contracts: { acme: { price_per_gpu_hour } } });
  const prices = () => ledger.column('select price_per_gpu_hour from contracts').catch(() => []);
  user.write('gpuledger.yaml', at(1));
  const older = startWorker();
  await expect.poll(prices).toEqual([1]);
  user.write('gpuledger.yaml', at(2));
  older.child.kill('SIGHUP');
  await expect.poll(prices).toEqual([2]);

  const newer = startWorker('--config', user.write('newer.yaml', at(3)));
  await expect.poll(() => older.stderr).toContain('stands by');
  older.child.kill('SIGHUP');
  await expectPolling();
  expect(await prices()).toEqual([3]);
  await newer.stop();
  await expect.poll(prices).toEqual([2]);

  await user.succeed('migrate', '--config', user.write('edited.yaml', at(4)));
  const since = new Date();
  await expect
    .poll(() => ledger.count("gpuledger_private.workers where seen_at > $1::timestamptz + '1 second'", since))
    .toBe(1);
  expect(await prices()).toEqual([4]);
});
