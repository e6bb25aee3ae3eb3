import { expect, test } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { parseContract } from '../../src/settings/contracts.ts';
import { Exposition } from '../../src/web/metrics/exposition.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { connectAsReader } from '../support/roles.ts';
import { siteOf } from '../support/site.ts';
import { range } from '../support/ticks.ts';

const H100 = { gpu: 'H100 80GB SXM', market: 'on_demand' };
const recently = () => Date.now() - MINUTE_MS;
/** A feed that was last read then went stale ten minutes ago. */
const longAgo = () => Date.now() - 100 * MINUTE_MS;
const valuesBy = (samples, label) => Object.fromEntries(samples.map((sample) => [sample[label], sample.value]));

test("a reader's login gives the best prices and the stock, with credits, in any currency and under any filter", async () => {
  const ledger = await freshLedger();
  await recordRates(ledger, { [new Date().toJSON().slice(0, 10)]: { USD: 1.25 } });
  const own = await feedOf(ledger, 'offers');
  await own.record(recently(), [
    offer({ price_per_hour: 2, currency: 'EUR' }),
    offer({ price_per_hour: 24, gpu_count: 8 }),
    offer({ price_per_hour: 100, currency: 'INR', provider: 'other' }),
    offer({ gpu: 'B200 180GB SXM', stock: 'unavailable' }),
  ]);
  const list = await feedOf(ledger, 'offers', { source: 'list', credit: 'By a list', isSecondHand: true });
  await list.record(recently(), [offer({ provider: 'third', market: 'list', price_per_hour: 4 })]);
  const site = siteOf(await connectAsReader(ledger));

  const metrics = await site.metrics();
  expect(metrics.best_price_per_gpu_hour).toEqual([
    { ...H100, currency: 'USD', value: 2.5 },
    { ...H100, currency: 'INR', value: 100 },
    { ...H100, market: 'list', currency: 'USD', data_credit: 'By a list', value: 4 },
  ]);
  expect(metrics.best_offer_info[0]).toMatchObject({ ...H100, provider: 'acme', source: 'test', value: 1 });
  expect(valuesBy(metrics.offers_in_stock, 'gpu')).toEqual({ 'B200 180GB SXM': 0, 'H100 80GB SXM': 3 });

  const narrowed = await site.metrics('?min_gpu_count=8&currency=eur&gpus=h100&gpus=a100');
  expect(narrowed.best_price_per_gpu_hour).toEqual([{ ...H100, currency: 'EUR', value: 2.4 }]);
  const mistake = await site.request('/metrics/ledger?gpu=h100');
  expect([mistake.status, await mistake.text()]).toEqual([400, expect.stringMatching(/^gpu: It is not known.*gpus/)]);
});

test('what has gone stale has no series, and its feed and its cluster say so', async () => {
  const ledger = await freshLedger();
  const record = async (kind, source, time, items) => (await feedOf(ledger, kind, { source })).record(time, items);
  await record('offers', 'stale', longAgo(), [offer({ price_per_hour: 1 }), offer({ gpu: 'B200 180GB SXM' })]);
  await record('offers', 'fresh', recently(), [offer({ price_per_hour: 3 })]);
  await record('clusters', 'lost', longAgo(), [cluster([replica('a'), replica('b', 'down')])]);
  await record('clusters', 'bare', recently(), [cluster(null)]);
  const downAt = Math.round((Date.now() - HOUR_MS) / 1000);
  await record('clusters', 'seen', downAt * 1000, [
    cluster([replica('a', 'up', { gpu_count: null }), replica('b', 'down')]),
  ]);
  const metrics = await siteOf(ledger).metrics();

  expect(valuesBy(metrics.feed_fresh, 'source')).toEqual({ stale: 0, lost: 0, fresh: 1, bare: 1, seen: 1 });
  expect(metrics.best_price_per_gpu_hour).toEqual([]);
  expect(metrics.offers_in_stock).toEqual([{ ...H100, value: 1 }]);
  expect(metrics.cluster_state.map(({ source, state }) => `${source} ${state}`)).toEqual([
    'seen degraded',
    'lost unknown',
    'bare up',
  ]);
  const replicasOf = (source) =>
    valuesBy(
      metrics.replicas.filter((each) => each.source === source),
      'state',
    );
  expect(replicasOf('seen')).toEqual({
    up: 1,
    down: 1,
    starting: 0,
    stopped: 0,
    maintenance: 0,
    preempted: 0,
    unknown: 0,
  });
  expect(replicasOf('lost')).toEqual({ unknown: 2 });
  expect(replicasOf('bare')).toEqual({});
  expect(metrics.up_gpus).toEqual([]);
  expect(valuesBy(metrics.replicas_missing, 'source')).toEqual({ seen: 0 });
  expect(metrics.replica_down_since_timestamp_seconds).toMatchObject([
    { source: 'seen', cluster: 'serving', replica_id: 'b', node: 'node-b', value: downAt },
  ]);
});

test('use and cost are those of now, a contract of the settings gives its price, and a preemption is not down', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  await feed.record(recently(), [
    cluster([
      replica('busy', 'up', { gpus_allocated: 8, gpus_busy: 2.5 }),
      replica('held', 'up', { gpus_allocated: 4 }),
      replica('silent'),
      replica('broken', 'down', { gpus_allocated: 8 }),
      replica('taken', 'down', { is_preempted: true, status_reason: 'preempted' }),
    ]),
  ]);
  const contracts = [parseContract('deal', 'USD', { price_per_gpu_hour: 2, provider: 'acme' })];
  const metrics = await siteOf(ledger, { contracts }).metrics();

  expect(valuesBy(metrics.up_gpus, 'use')).toEqual({ used: 6.5, idle: 9.5, unknown: 8 });
  expect(valuesBy(metrics.replicas, 'state')).toMatchObject({ up: 3, down: 1, preempted: 1 });
  expect(metrics.replica_down_since_timestamp_seconds).toMatchObject([{ replica_id: 'broken' }]);
  expect(metrics.cost_per_hour).toMatchObject([{ provider: 'acme', contract: 'deal', currency: 'USD', value: 64 }]);
});

test('outside text stays text in labels, and names that look alike keep their own series', async () => {
  const ledger = await freshLedger();
  const names = [
    { cluster: 'a"} 0\ngpuledger_replicas{x="\\', cluster_id: 'größe \\n' },
    { cluster: 'a,cluster_id:b', cluster_id: 'c' },
    { cluster: 'a', cluster_id: 'b,cluster_id:c' },
  ];
  const feed = await feedOf(ledger, 'clusters');
  await feed.record(
    recently(),
    names.map((name) => cluster([replica('r')], name)),
  );
  const { cluster_state } = await siteOf(ledger).metrics();
  expect(cluster_state).toHaveLength(3);
  expect(cluster_state).toEqual(expect.arrayContaining(names.map((name) => expect.objectContaining(name))));
});

test('a metric ends at its limit of series or of bytes, and says how many it left out', () => {
  const metrics = new Exposition();
  const many = metrics.gauge('many', 'Many.');
  const long = metrics.gauge('long', 'Long.');
  for (const index of range(0, 2500)) {
    many.add({ id: String(index) }, 1);
    long.add({ id: String(index).padStart(977, '0') }, 1);
  }
  const text = metrics.text();
  expect(text.match(/^gpuledger_many/gm)).toHaveLength(2000);
  expect(text.match(/^gpuledger_long/gm)).toHaveLength(499);
  expect(text).toContain('gpuledger_series_left_out{metric="gpuledger_many"} 500\n');
  expect(text).toContain('gpuledger_series_left_out{metric="gpuledger_long"} 2001\n');
});
