import { expect, test } from 'vitest';
import { openrelayCluster, openrelayReplica } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { poller, simulate, sourceAt } from '../support/provider.ts';

async function setUp(clusters, settings) {
  const [ledger, provider] = [await freshLedger(), await simulate({ openrelay: clusters })];
  return { ledger, provider, poll: poller(ledger, sourceAt(provider, 'openrelay', settings)) };
}

const failing = (id) => openrelayCluster(id, [openrelayReplica('r', { healthy: false })], { statusReason: 'Xid 79' });

test("every cluster of the key's organisation is found, over all pages", async () => {
  const { poll } = await setUp(Array.from({ length: 101 }, (_, index) => openrelayCluster(`c/${index}`)));
  expect(await poll()).toMatchObject({ outcome: 'ok', items: 101 });
});

test('a replica is recorded with its node, GPU, health and disk, and with no secret', async () => {
  const secrets = { deployToken: 'hush', envVars: { TOKEN: 'hush' }, notes: 'hush', newSecret: 'hush' };
  const sick = openrelayReplica('r1', { healthy: false, consecutiveFailures: 4, nodeHostname: 'host', ...secrets });
  const { ledger, poll } = await setUp([
    openrelayCluster('a', [sick, openrelayReplica('r2')], { ...secrets, statusReason: 'OOM' }),
  ]);
  await poll();
  const replicas = await ledger.rows('select * from replicas_now order by replica_id');
  const clusters = await ledger.rows('select * from clusters_now');
  expect(replicas).toMatchObject([
    {
      cluster: 'name-a',
      state: 'down',
      status_reason: 'OOM',
      node_hostname: 'host',
      gpu: 'H100 80GB SXM',
      gpu_count: 8,
      failed_health_checks: 4,
    },
    { state: 'up', status_reason: null, disk_used_bytes: 2 ** 33 },
  ]);
  expect(clusters).toMatchObject([{ state: 'degraded', replicas_up: 1, replicas_wanted: 2 }]);
  expect(JSON.stringify([replicas, clusters, poll.lines])).not.toContain('hush');
});

test('values that move all the time split no span', async () => {
  const { ledger, provider, poll } = await setUp([openrelayCluster('a')]);
  await poll();
  Object.assign(provider.openrelay[0].replicas[0], {
    diskUsedBytes: 5,
    consecutiveFailures: 1,
    lastHealthCheckAt: new Date().toJSON(),
  });
  expect(await poll()).toMatchObject({ changes: 0 });
  expect(await ledger.column('select disk_used_bytes from replicas_now')).toEqual([5]);
  expect(await ledger.column('select used_bytes from disk_usage')).toEqual([2 ** 33]);
});

test('a discovered cluster that cannot be read is not gone', async () => {
  const { ledger, provider, poll } = await setUp([failing('a'), openrelayCluster('b')]);
  await poll();
  provider.intercept = (url) => (url.pathname.includes('/a/') ? { status: 404, body: {} } : undefined);
  expect(await poll()).toMatchObject({ outcome: 'partial', error_kind: 'not_found' });
  expect(await ledger.rows('select ended_as, status_reason from outages')).toEqual([
    { ended_as: null, status_reason: 'Xid 79' },
  ]);
});

test('an error with an empty list of clusters in it fails the poll', async () => {
  const { provider, poll } = await setUp([failing('a')]);
  provider.intercept = (url) =>
    url.pathname.endsWith('/clusters') ? { body: { items: [], error: 'busy' } } : undefined;
  expect(await poll()).toMatchObject({
    outcome: 'failed',
    error: expect.stringContaining('reports an error ("busy")'),
  });
});

test('a replica that is listed twice has one state, whatever the order', async () => {
  const twins = [openrelayReplica('r'), openrelayReplica('r', { healthy: false })];
  const { ledger, provider, poll } = await setUp([
    openrelayCluster('a', twins, { status: 'degraded', replicaCount: 1 }),
  ]);
  await poll();
  provider.openrelay[0].replicas.reverse();
  expect(await poll()).toMatchObject({ changes: 0 });
  expect(await ledger.column('select state from replica_history')).toEqual(['down']);
});

test('the status "degraded" is known', async () => {
  const sick = openrelayReplica('r', { healthy: null, status: 'degraded' });
  const { ledger, poll } = await setUp([openrelayCluster('a', [sick], { status: 'degraded' })]);
  await poll();
  expect(await ledger.column('select state from replicas_now')).toEqual(['down']);
});

test('a list of clusters that is falsely empty removes none', async () => {
  const { ledger, provider, poll } = await setUp([failing('a')]);
  await poll();
  let lies = 2;
  provider.intercept = (url) =>
    url.pathname.endsWith('/clusters') && lies-- > 0 ? { body: { items: [] } } : undefined;
  await poll();
  expect(await ledger.column('select ended_as from outages')).toEqual([null]);
});

test('a replica with no id is counted, and no other is taken for removed or missing', async () => {
  const { ledger, provider, poll } = await setUp([
    openrelayCluster('a', [openrelayReplica('r1'), openrelayReplica('r2')]),
  ]);
  await poll();
  provider.openrelay[0].replicas[1].id = null;
  expect(await poll()).toMatchObject({ outcome: 'partial', rejected: 1 });
  expect(await ledger.count('replicas_now')).toBe(2);
  expect(await ledger.column('select replicas_missing from clusters_now')).toEqual([0]);
});

test('a cluster that hangs neither spoils another nor keeps a replica from being removed', async () => {
  const { ledger, provider, poll } = await setUp(
    ['a', 'b', 'c'].map((id) => openrelayCluster(id)),
    { interval: '1s', stale_after: '12s' },
  );
  provider.intercept = (url) => (url.pathname.includes('/a/') ? new Promise(() => {}) : undefined);
  expect(await poll()).toMatchObject({ outcome: 'partial', error_kind: 'timeout' });
  provider.openrelay[2].replicas = [];
  expect(await poll()).toMatchObject({ outcome: 'partial', changes: 2 });
  expect(await ledger.column('select cluster_id from replicas_now')).toEqual(['b']);
});

test('one answer with no replicas in it ends no outage', async () => {
  const { ledger, provider, poll } = await setUp([failing('a')]);
  await poll();
  const lies = [{ body: { ...failing('a'), replicas: [] } }];
  provider.intercept = (url) => (url.pathname.endsWith('/detail') ? lies.pop() : undefined);
  await poll();
  expect(await ledger.column('select ended_as from outages')).toEqual([null]);
});

test('a cluster that listed no replicas while it was stopped starts again without an outage', async () => {
  const { ledger, provider, poll } = await setUp([openrelayCluster('a')]);
  const starting = [openrelayReplica('a-1', { healthy: false, status: 'starting' })];
  for (const [status, replicas] of [
    ['running', undefined],
    ['stopped', []],
    ['starting', []],
    ['starting', starting],
  ]) {
    provider.openrelay = [openrelayCluster('a', replicas, { status, replicaCount: 1 })];
    await poll();
  }
  expect(await ledger.column('select state from cluster_history order by valid_from')).toEqual([
    'up',
    'stopped',
    'starting',
  ]);
  expect(await ledger.count('outages')).toBe(0);
});

test('named clusters need no discovery, and the poll fails if none can be read', async () => {
  const { provider, poll } = await setUp([], { clusters: ['a'] });
  expect(await poll()).toMatchObject({
    outcome: 'failed',
    error_kind: 'not_found',
    error: expect.stringContaining('Cluster "a"'),
  });
  expect(provider.requests.map(({ url }) => url.pathname)).toEqual(['/v1/clusters/a/detail']);
});
