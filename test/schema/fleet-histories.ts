/** Random histories of three sources, and contracts for them. Their times are ticks, which `timeAt` turns into dates. */
import fc from 'fast-check';
import { storeContracts } from '../../src/ledger/contracts.ts';
import { endImport } from '../../src/ledger/feeds.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf } from '../support/ledger.ts';
import { schedule } from '../support/ticks.ts';
import { GPU_COUNTS, STALE_TICKS } from './claims-model.ts';
import { USED_SHARE } from './spend-model.ts';

export const CLUSTER_IDS = ['c1', 'c2'];

const rarely = fc.constantFrom(false, false, false, false, false, false, false, true);
const someOf = (keys, value) => fc.record(Object.fromEntries(keys.map((key) => [key, value])), { requiredKeys: [] });

/** A change says only what differs from the poll before, so that most replicas stay as they are. */
const change = fc.record({
  name: fc.constantFrom(undefined, undefined, undefined, undefined, 'train', 'other'),
  wanted: fc.constantFrom(undefined, undefined, undefined, undefined, 2, 3),
  replicas: someOf(
    Object.keys(GPU_COUNTS),
    fc.constantFrom(
      'up',
      'up',
      'up',
      'down',
      'down',
      'starting',
      'starting',
      'gone',
      'gone',
      'gone',
      'stopped',
      'unknown',
    ),
  ),
  prices: fc.constantFrom(undefined, undefined, undefined, {}, { b: 6 }, { a: 12, b: 4, c: 3, d: 1 }),
  use: fc.constantFrom(undefined, undefined, 'unknown', 'allocated', 'busy'),
  isGone: rarely,
});
const changes = fc.array(
  fc.record({
    step: fc.constantFrom(1, 1, 1, 2, 3, 6),
    clusters: fc.record({ c1: change, c2: change }),
    isUnreadable: rarely,
    retires: rarely,
  }),
  { minLength: 1, maxLength: 12, size: 'max' },
);
export const question = fc.record({
  since: fc.nat(20),
  length: fc.integer({ min: 1, max: 24 }),
  name: fc.constantFrom(null, 'train', 'train'),
  minOutageTicks: fc.constantFrom(0, 2, 4),
  excludedFrom: fc.nat(30),
  hasRateInMarch: fc.boolean(),
  contracts: fc.array(
    fc.record({
      price: fc.integer({ min: 1, max: 3 }),
      currency: fc.constantFrom('USD', 'USD', 'EUR'),
      start: fc.constantFrom(null, null, 'renewal', 'renewal', 5, 19),
      length: fc.constantFrom(null, 9, 14),
      committed: fc.constantFrom(null, null, 12, 24, 72),
      cluster: fc.constantFrom(null, 'train', 'train', 'other'),
      source: fc.constantFrom(null, null, 'east', 'archive'),
      node: fc.constantFrom(null, null, null, null, 'a'),
    }),
    { minLength: 1, maxLength: 3 },
  ),
});

/** A renewal has the filters of the contract before it, and begins where that one ends. */
export function contractsOf(drawn) {
  const contracts = [];
  for (const { start, length, ...terms } of drawn) {
    const previous = contracts.at(-1);
    const isRenewal = start === 'renewal' && previous?.until;
    const { cluster, source, node } = isRenewal ? previous : terms;
    const drawnStart = start === 'renewal' ? null : start;
    // A commitment with no start would be paid for all the months before these too.
    const since = isRenewal ? previous.until : (drawnStart ?? (terms.committed ? 0 : null));
    const until = length && (since ?? 0) + length;
    contracts.push({ ...terms, name: `deal-${contracts.length}`, cluster, source, node, since, until });
  }
  return contracts;
}

function pollsOf(steps, isImport) {
  const clusters = Object.fromEntries(
    CLUSTER_IDS.map((id) => [id, { name: 'train', wanted: 2, replicas: { a: 'up', b: 'up' }, prices: {} }]),
  );
  let delay = 0;
  return schedule(steps).map(({ tick, clusters: changed, isUnreadable, retires }, index) => {
    const listed = {};
    for (const [id, { name, wanted, replicas, prices, use, isGone }] of Object.entries(changed)) {
      const states = Object.entries({ ...clusters[id].replicas, ...(index > 0 && replicas) });
      clusters[id] = {
        name: name ?? clusters[id].name,
        wanted: wanted ?? clusters[id].wanted,
        prices: prices ?? clusters[id].prices,
        use: use ?? clusters[id].use,
        replicas: Object.fromEntries(states.filter(([, state]) => state !== 'gone')),
      };
      if (!isGone) listed[id] = clusters[id];
    }
    const isLast = index === steps.length - 1;
    const poll = {
      tick: tick + delay,
      clusters: isUnreadable ? null : listed,
      retires: retires || (isImport && isLast),
    };
    // A feed comes back only after it has retired.
    if (poll.retires) delay += STALE_TICKS;
    return poll;
  });
}

function replicaOf(id, state, { prices, use }) {
  const gpu_count = GPU_COUNTS[id];
  return replica(id, state, {
    gpu_count,
    price_per_hour: prices[id] ?? null,
    currency: prices[id] ? 'EUR' : null,
    gpus_allocated: USED_SHARE[use] ? gpu_count * USED_SHARE.allocated : null,
    gpus_busy: use === 'busy' ? gpu_count * USED_SHARE.busy : null,
  });
}

async function record(ledger, { name: source, isImport, polls }, timeAt) {
  const staleAfterMs = timeAt(STALE_TICKS) - timeAt(0);
  const feed = await feedOf(ledger, 'clusters', { source, staleAfterMs, origin: isImport ? 'import' : 'poll' });
  for (const { tick, clusters, retires } of polls) {
    const items = Object.entries(clusters ?? {}).map(([cluster_id, { name, wanted, replicas, ...more }]) =>
      cluster(
        Object.entries(replicas).map(([id, state]) => replicaOf(id, state, more)),
        { cluster_id, cluster: name, replicas_wanted: wanted },
      ),
    );
    const rejected = clusters ? [] : [{ id: null, kind: 'server', reason: 'oops' }];
    await feed.record(timeAt(tick), items, { rejected });
    if (retires) await endImport(ledger.db, feed.id);
  }
}

export const histories = fc.tuple(changes, changes, changes).map((steps) =>
  ['east', 'west', 'archive'].map((name, index) => {
    const isImport = name === 'archive';
    return { name, isImport, polls: pollsOf(steps[index], isImport) };
  }),
);

/** Replaces all that the ledger holds. */
export async function recordAnew(ledger, sources, timeAt) {
  await ledger.rows('truncate gpuledger_private.feeds, gpuledger_private.replica_runs cascade');
  await ledger.rows('update gpuledger_private.ledger set pruned_before = null');
  for (const source of sources) await record(ledger, source, timeAt);
}

export function storeContractsOf(ledger, contracts, timeAt) {
  const storedForm = ({ name, price, currency, since, until, committed, cluster, source, node }) => ({
    name,
    price_per_gpu_hour: price,
    currency,
    since: since === null ? null : timeAt(since),
    until: until && timeAt(until),
    committed_gpus: committed,
    filters: { clusters: cluster && [cluster], sources: source && [source], nodes: node && [`node-${node}`] },
  });
  return storeContracts(ledger.db, JSON.stringify(contracts.map(storedForm)));
}
