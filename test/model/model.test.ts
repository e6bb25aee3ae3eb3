import { describe, expect, test } from 'vitest';
import { formatDuration, MINUTE_MS, parseDuration } from '../../src/model/duration.ts';
import { addOffer } from '../../src/model/offer.ts';
import { decideCluster, decideReplica } from '../../src/model/states.ts';
import { statusReader } from '../../src/model/statuses.ts';
import { canonicalJson } from '../../src/model/values.ts';
import { cluster, offer } from '../support/items.ts';

test.each([
  ['90s', 90_000],
  ['1h 30m', 5_400_000],
  ['2 Days', 172_800_000],
  ['30', null],
  ['6M', null],
  ['5 parsecs', null],
  ['1h and a bit', null],
  ['-5m', null],
  ['', null],
])('the duration "%s" is %s', (text, durationMs) => {
  expect(parseDuration(text)).toBe(durationMs);
});

test('a duration is shown in its two largest units', () => {
  expect([0, 250, 61_000, 3_600_000, 90_061_000].map(formatDuration)).toEqual(['0s', '250ms', '1m 1s', '1h', '1d 1h']);
});

test('of twins, the one in stock wins, then the cheapest, whatever their order', () => {
  const twins = [
    offer({ price_per_hour: 1, stock: 'unavailable' }),
    offer({ price_per_hour: null }),
    offer({ price_per_hour: 3 }),
    offer(),
  ];
  for (const order of [twins, twins.toReversed()]) {
    const offers = new Map();
    for (const twin of order) addOffer(offers, twin);
    expect([...offers.values()]).toEqual([offer()]);
  }
});

test('details are equal whatever the order of their keys, and too much of them costs only the longest field', () => {
  expect(canonicalJson({ b: { d: 1, c: 2 }, a: 1 })).toBe(canonicalJson({ a: 1, b: { c: 2, d: 1 } }));
  expect(canonicalJson({ small: 1, huge: Array(50_000).fill('x') })).toBe('{"small":1}');
});

test.each([
  ['terminated', true, 'stopped'],
  ['failed', true, 'up'],
  ['RUNNING', null, 'up'],
  ['running', false, 'not_ready'],
  ['frobnicating', false, 'not_ready'],
  ['frobnicating', null, 'unknown'],
  ['Error', false, 'down'],
  ['serving', null, 'up'],
])('the status %s with the health flag %s means %s', (status, healthy, verdict) => {
  expect(statusReader({ up: ['Serving'] })(status, healthy)).toBe(verdict);
});

describe('a replica that is not ready', () => {
  /** Each sighting is `[minute, verdict, minute of creation]`. */
  function statesOf(...sightings) {
    let previous = null;
    return sightings.map(([minute, verdict, created = 0]) => {
      const created_at = created === null ? null : new Date(created * MINUTE_MS);
      previous = decideReplica({ verdict, created_at }, previous, new Date(minute * MINUTE_MS), 15 * MINUTE_MS);
      return previous.state;
    });
  }

  test('is starting during its grace period, and down after it', () => {
    expect(statesOf([1, 'not_ready'], [14, 'not_ready'], [15, 'not_ready'])).toEqual(['starting', 'starting', 'down']);
  });
  test('is down at once if it has been up', () => {
    expect(statesOf([1, 'up'], [2, 'unknown'], [3, 'not_ready'])).toEqual(['up', 'unknown', 'down']);
  });
  test('is down at first sight if it was created long ago', () => {
    expect(statesOf([60, 'not_ready'])).toEqual(['down']);
  });
  test('gets its grace from first sight if its creation is not known', () => {
    expect(statesOf([60, 'not_ready', null], [75, 'not_ready', null])).toEqual(['starting', 'down']);
  });
  test('gets a new grace period after a stop, or when it is created anew', () => {
    expect(statesOf([20, 'up'], [21, 'stopped'], [99, 'not_ready'])).toEqual(['up', 'stopped', 'starting']);
    expect(statesOf([20, 'up'], [31, 'not_ready', 30])).toEqual(['up', 'starting']);
  });
});

// Each step is the replicas that are listed, and how many are wanted.
// biome-ignore format: a table reads best with one row to a line
test.each([
  ['a surge', [['up', 1], ['up starting', 1]], 'up', 0],
  ['a failure', [['up down', 2]], 'degraded', 0],
  ['a first start', [['starting', 1]], 'starting', 0],
  ['a first start that is half done', [['up', 2]], 'degraded', 0],
  ['a deletion', [['up up', 2], ['up', 2]], 'degraded', 1],
  ['a replica that is stopped but wanted', [['up up', 2], ['up stopped', 2]], 'degraded', 1],
  ['a replica that is stopped', [['up up', null], ['up stopped', null]], 'up', 0],
  ['an unknown status', [['up up', 2], ['up unknown', 2]], 'unknown', 0],
  ['a replacement', [['up', 1], ['starting', 1]], 'down', 1],
  ['a replacement where no number is wanted', [['up up', null], ['up starting', null]], 'degraded', 1],
  ['a replacement in a cluster that was never whole', [['up up starting', 3], ['up starting starting', 3]], 'degraded', 1],
  ['a scale-up', [['up', 1], ['up starting starting', 3]], 'degraded', 0],
  ['a scale-up after a scale-down', [['up up', 2], ['up', 1], ['up starting', 2]], 'degraded', 0],
  ['a start after a stop', [['up', 1], ['', 0], ['starting', 1]], 'starting', 0],
  ['the loss of every replica', [['up up', 2], ['', 2]], 'down', 2],
  ['the same where no number is wanted', [['up up', null], ['', null], ['', null]], 'down', 2],
  ['the loss of the only one that was ever up', [['up', 2], ['', 2]], 'down', 1],
  ['a scale-down to nothing', [['up', 1], ['', 0]], 'stopped', 0],
  ['maintenance', [['up up', 2], ['up maintenance', 2]], 'up', 0],
  ['maintenance of all', [['up', 1], ['maintenance', 1]], 'maintenance', 0],
  ['no list of replicas', [['up up', 2], [null, 2]], 'up', 0],
])('%s: %j makes a cluster %s, with %i missing', (_, steps, state, replicas_missing) => {
  const decide = (previous, [states, replicas_wanted]) =>
    decideCluster(cluster([], { replicas_wanted }), states === null ? null : (states.match(/\w+/g) ?? []), previous);
  expect(steps.reduce(decide, undefined)).toMatchObject({ state, replicas_missing });
});

test.each([
  [['up', 'starting'], 'up'],
  [['up', 'down'], 'degraded'],
  [['starting'], 'starting'],
  [[], 'stopped'],
])('a pool that may be autoscaled, with %j, is %s and has nothing missing', (states, state) => {
  const pool = cluster([], { replicas_wanted: null, may_autoscale: true });
  const before = decideCluster(pool, ['up', 'up', 'up']);
  expect(decideCluster(pool, states, before)).toMatchObject({ state, replicas_missing: 0 });
});
