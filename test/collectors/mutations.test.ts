import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aionCluster, aionResource, openrelayCluster, openrelayReplica, primeItem } from '../support/items.ts';
import { freshLedger } from '../support/ledger.ts';
import { poller, simulate, sourceAt } from '../support/provider.ts';

/** Stand-ins for JSON that JavaScript cannot write. */
const RAW = { '"@huge"': '1e999', '"@deep"': `${'['.repeat(20_000)}${']'.repeat(20_000)}` };

const HOSTILE = [
  ...[
    '',
    'a\0b',
    '\0',
    '\ud800',
    `${'x'.repeat(999)}😀`,
    'x'.repeat(2 ** 20),
    '\x1b[2J',
    "'); drop table polls; --",
    '__proto__',
  ],
  ...[
    -1,
    0,
    0.5,
    1e-320,
    2 ** 31,
    2 ** 63,
    1e308,
    '@huge',
    '@deep',
    '9999-99-99T00:00:00Z',
    '2999-12-31T23:59:59Z',
    'X_99999999999GB',
  ],
  ...[null, undefined, true, [], {}, [null], { 'a\0\ud800': 1 }],
];

function pathsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])]);
}

function mutated(original, mutations) {
  const copy = structuredClone(original);
  for (const [path, value] of mutations) {
    const parent = path.slice(0, -1).reduce((node, key) => node?.[key], copy);
    if (typeof parent === 'object' && parent !== null) parent[path.at(-1)] = structuredClone(value);
  }
  return Object.entries(RAW).reduce((json, [mark, raw]) => json.replaceAll(mark, raw), JSON.stringify(copy));
}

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
    const mutation = fc.tuple(fc.constantFrom(...pathsIn(item)), fc.constantFrom(...HOSTILE));

    await fc.assert(
      fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 6 }), async (mutations) => {
        provider.intercept = intercept(mutated(item, mutations));
        const { outcome, error } = await poll();
        expect(outcome, error).not.toBe('failed');
        expect(await ledger.count(survivors)).toBe(3);
      }),
      { seed: 20_261_231, numRuns: 120 },
    );
  },
);
