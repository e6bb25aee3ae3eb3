import { expect, test } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { shellOn } from '../support/cli.ts';
import { tableOf } from '../support/describes.ts';
import { freshLedger } from '../support/ledger.ts';
import { gpuNode } from '../support/nodes.ts';
import { serveHttp } from '../support/provider.ts';
import { receiver } from '../support/receiver.ts';
import { nvidiaGpu, startServer } from './prometheus-rig.ts';

test('a real Prometheus gives a cluster that is first polled today its past, its use and its errors', async () => {
  const server = await startServer('prometheus');
  const endMs = Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS;
  const ago = (hours) => endMs - hours * HOUR_MS;
  const gpusOf = (host, valuesOf) => [0, 1, 2, 3, 4, 5, 6, 7].flatMap((gpu) => nvidiaGpu(host, gpu, valuesOf(gpu)));
  // Node b does no work, and one of its GPUs fell off the bus for an hour.
  const lost = {
    isThere: (timeMs) => timeMs < ago(4) || timeMs >= ago(3),
    DEV_XID_ERRORS: (timeMs) => (timeMs >= ago(4.25) ? 79 : 0),
  };
  const series = [
    ...gpusOf('a', () => ({})),
    ...gpusOf('B.example.com', (gpu) => ({ DEV_GPU_UTIL: 0, ...(gpu === 0 && lost) })),
    ...nvidiaGpu('elsewhere', 0),
  ];
  await server.write(series, ago(6), ago(0) + 1);

  const nodes = { kind: 'NodeList', items: [gpuNode('a'), gpuNode('b')] };
  const base_url = await serveHttp(({ url }) =>
    url.startsWith('/api/v1/nodes') ? { body: nodes } : { status: 403, body: {} },
  );
  const inbox = await receiver();
  const ledger = await freshLedger();
  const atOnce = { gather: '0s', notify: ['hook'] };
  const dcgm = { ...server.source, interval: '2s', delay: '0s', backfill: '12h', describes: 'eks' };
  const settings = {
    sources: { eks: { type: 'kubernetes', base_url }, dcgm },
    contracts: { train: { clusters: ['eks'], price_per_gpu_hour: 1 } },
    channels: { hook: { type: 'webhook', url_env: 'HOOK_URL' } },
    alerts: { idle: { when: 'gpus_idle', for: '1s', ...atOnce }, xid: { when: 'gpu_error', ...atOnce } },
  };
  const worker = shellOn(ledger, settings, { HOOK_URL: inbox.url }).start('run');
  await expect.poll(() => worker.stderr, { timeout: 60_000 }).toContain('eks has been given the past of 2 nodes');

  expect(await tableOf(ledger, 'select source, replica_id, gpus_busy from replicas_now order by 2')).toEqual([
    ['eks', 'a', 8],
    ['eks', 'b', 0],
  ]);
  const outages = 'select source, replica_id, round(down_seconds / 3600), ended_as from outages';
  expect(await tableOf(ledger, outages)).toEqual([['eks', 'b', 1, 'recovered']]);
  expect(await tableOf(ledger, 'select source, replica_id, code from gpu_errors')).toEqual([['eks', 'b', 79]]);

  // These are in hours of one node.
  const spend = `select name, round(cost / 8) as cost, round(down_cost / 8) as down, round(idle_cost / 8) as idle
    from spend(now() - interval '1 day', now(), 'cluster')`;
  expect(await tableOf(ledger, spend)).toEqual([['eks', 12, 1, 5]]);
  const use = `select replica_id, round(sum(used_gpu_hours) / 8)
    from use_history(now() - interval '1 day', now(), '1 hour') group by 1 order by 1`;
  expect(await tableOf(ledger, use)).toEqual([
    ['a', 6],
    ['b', 0],
  ]);

  const nowMs = Date.now();
  await server.write(nvidiaGpu('a', 3, { DEV_XID_ERRORS: 48 }), nowMs, nowMs + 1);
  const alerts = () => tableOf(ledger, `select rule, labels from alert_history order by 1`);
  await expect.poll(alerts, { timeout: 60_000 }).toEqual([
    ['idle', expect.objectContaining({ source: 'eks', cluster: 'eks' })],
    ['xid', expect.objectContaining({ source: 'eks', replica_id: 'a' })],
  ]);
  expect(await tableOf(ledger, `select replica_id, idle_gpus from idle_gpus('1 second')`)).toEqual([['b', 8]]);
  expect(worker.stderr).toContain('match no node in the first poll of eks: elsewhere.');
});
