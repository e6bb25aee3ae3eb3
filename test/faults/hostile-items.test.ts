import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hostileJson, mutated, mutationsOf } from '../support/hostile.ts';
import { aionCluster, aionResource, openrelayCluster, openrelayReplica, primeItem } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { poller, simulate, sourceAt } from '../support/provider.ts';

const sound = ['sound-1', 'sound-2', 'sound-3'];
const timestamps = {
  startedAt: '2025-01-01T00:00:00Z',
  lastHealthCheckAt: '2025-01-01T00:00:00Z',
  consecutiveFailures: 0,
};

const COLLECTORS = {
  prime: {
    item: primeItem('victim', { interconnect: 400, prepaidTime: 1, vcpu: { defaultCount: 8 } }),
    intercept: (json) => () => ({
      body: `{"totalCount":4,"items":[${json},${sound.map((id) => JSON.stringify(primeItem(id)))}]}`,
    }),
    survivors: "offers_now where cloud_id like 'sound%' and price_per_hour = 4",
  },
  openrelay: {
    item: openrelayCluster('victim', [openrelayReplica('r', timestamps)], { statusReason: 'why', tier: 't' }),
    intercept: (json) => (url) => (url.pathname.includes('victim') ? { body: json } : undefined),
    survivors: "replicas_now where cluster_id like 'sound%' and state = 'up'",
  },
  aion: {
    item: { cluster: aionCluster('victim', [aionResource('r')]) },
    intercept: (json) => (url) => (url.pathname.includes('victim') ? { body: json } : undefined),
    survivors: "replicas_now where cluster_id like 'sound%' and state = 'up'",
  },
};

test.each(Object.keys(COLLECTORS))(
  '%s: whatever is in one item, it is cleaned or rejected and the rest recorded',
  async (type) => {
    const { item, intercept, survivors } = COLLECTORS[type];
    const ledger = await freshLedger();
    const provider = await simulate({
      openrelay: sound.map((id) => openrelayCluster(id)),
      aion: sound.map((id) => aionCluster(id, [aionResource('r')])),
    });
    const poll = poller(ledger, sourceAt(provider, type, type === 'prime' ? {} : { clusters: ['victim', ...sound] }));

    await fc.assert(
      fc.asyncProperty(mutationsOf(item), async (mutations) => {
        provider.intercept = intercept(hostileJson(mutated(item, mutations)));
        const { outcome, error } = await poll();
        expect(outcome, error).not.toBe('failed');
        expect(await ledger.count(survivors)).toBe(3);
      }),
      { seed: 20_261_231, numRuns: 80 },
    );
  },
);
