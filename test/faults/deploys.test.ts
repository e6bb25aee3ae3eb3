import { expect, test } from 'vitest';
import { shellOn } from '../support/cli.ts';
import { primeItem } from '../support/items.ts';
import { emptyDatabase } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';
import { BACKEND_NAMES, complaints, rig } from './rig.ts';

test('20 processes migrate one empty database at once, and a newer database is refused', async () => {
  const ledger = await emptyDatabase();
  const user = shellOn(ledger, { sources: { prime: { type: 'prime', base_url: 'http://unused.invalid' } } });
  const results = await Promise.all(range(0, 20).map(() => user.succeed('migrate')));
  expect(results.filter(({ stderr }) => stderr.includes('Migrated'))).toHaveLength(1);

  await ledger.rows("update gpuledger_private.ledger set release = '99.0.0'");
  for (const command of ['migrate', 'run', 'poll', 'status']) {
    expect(await user.run(command), command).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('newer release (99.0.0)'),
    });
  }
});

test.each(BACKEND_NAMES)('%s: workers that start together on an empty database all get to work', async (backend) => {
  const { startWorker, expectPolling, expectFaithful } = await rig(backend, { feeds: 3 });
  const workers = range(0, 6).map(() => startWorker());
  await expect.poll(() => workers.every((worker) => worker.stderr.includes('Polling'))).toBe(true);
  await expectPolling();
  expect(workers.flatMap(complaints)).toEqual([]);
  await expectFaithful();
});

test.each(BACKEND_NAMES)(
  '%s: with old and new settings side by side, the new ones win and nothing is delisted',
  async (backend) => {
    const { ledger, provider, serveMarket, source, user, startWorker, expectPolling, expectFaithful } =
      await rig(backend);
    provider.singleNode = [primeItem('us'), primeItem('ca', { region: 'canada' })];
    provider.intercept = (url) => (url.searchParams.has('cloud_id') ? serveMarket(url) : undefined);
    const everywhere = source('', { filters: {} });
    user.write('old.yaml', { sources: { s0: source('s0'), narrowed: everywhere, removed: everywhere } });
    user.write('new.yaml', {
      sources: { s0: source('s0'), narrowed: source('', { filters: { regions: ['canada'] }, interval: '3s' }) },
    });
    const narrowed = () => ledger.column("select cloud_id from offers_now where source = 'narrowed' order by 1");

    const old = startWorker('--config', 'old.yaml');
    await expectPolling();
    const current = startWorker('--config', 'new.yaml');
    await expect.poll(() => old.stderr).toContain('stands by');
    const since = new Date();
    await expectPolling(30_000, 10);
    expect(await narrowed()).toEqual(['ca']);
    expect(await ledger.count("polls where source = 'removed' and started_at > $1", since)).toBe(0);
    expect(await ledger.count("polls where source = 'narrowed' and started_at > $1", since)).toBeOneOf([2, 3, 4, 5]);

    expect(old.stderr).toContain('Nothing polls these sources meanwhile: removed.');
    expect(current.stderr).toMatch(/displace those of .*old\.yaml.*meanwhile: removed\./);
    expect(current.stderr).toContain('removed/gpus has retired');
    expect(await user.run('status')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('Nothing polls removed until'),
    });

    // A rollback.
    await current.stop();
    await expect.poll(narrowed).toEqual(['ca', 'us']);
    expect(await ledger.count("offer_events where source <> 's0'")).toBe(0);
    await expectFaithful();
  },
);
