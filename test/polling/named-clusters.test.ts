import { expect, test } from 'vitest';
import { aionCluster, aionResource } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { poller, simulate, sourceAt } from '../support/provider.ts';

async function setUp(clusters, settings) {
  const [ledger, provider] = [await freshLedger(), await simulate({ aion: clusters })];
  return {
    ledger,
    provider,
    poll: poller(ledger, sourceAt(provider, 'aion', { clusters: clusters.map(({ id }) => id), ...settings })),
  };
}

test('a strange status is unknown, and the log names the setting once', async () => {
  const { ledger, poll } = await setUp([aionCluster('one', [aionResource('r1', 'frobnicating')])]);
  await poll();
  await poll();
  expect(await ledger.rows('select state, gpu_count from replicas_now')).toEqual([
    { state: 'unknown', gpu_count: null },
  ]);
  expect(poll.lines.filter(({ msg }) => msg.includes('sources.test.statuses'))).toHaveLength(1);
});

test("with no resources, the cluster's own status gives its state, and its replicas are not gone", async () => {
  const { ledger, provider, poll } = await setUp([aionCluster('one', [aionResource('r1', 'failed')])]);
  await poll();
  provider.aion = [aionCluster('one', undefined, { status: 'error' })];
  await poll();
  expect(await ledger.rows('select state, replicas_up from clusters_now')).toEqual([
    { state: 'down', replicas_up: null },
  ]);
  expect(await ledger.column('select ended_as from outages')).toEqual([null]);
});

test('a cluster that is taken out of the settings is unknown, not removed, and the others go on unbroken', async () => {
  const { ledger, provider, poll } = await setUp(
    ['one', 'two'].map((id) => aionCluster(id, [aionResource('r', 'failed')])),
  );
  await poll();
  await poller(ledger, sourceAt(provider, 'aion', { clusters: ['two'] }))();
  expect(await ledger.column('select ended_as from outages order by cluster_id')).toEqual(['unknown', null]);
});
