import { expect, test } from 'vitest';
import { evaluate } from '../../src/alerts/evaluate.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { nodePool } from '../../src/collectors/clusters.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { node } from '../support/describes.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { KEYS } from '../support/provider.ts';
import { range } from '../support/ticks.ts';

const PRICED = { price_per_hour: 16, currency: 'USD' };
const holding = (name, gpus_allocated, more) => node(name, { gpus_allocated, ...PRICED, ...more });

/** `list` records a source's nodes some hours ago, and `look` returns what the rule then says. */
async function watch(rule) {
  const ledger = await freshLedger();
  const alerts = { rule: { when: 'gpus_idle', resolve_after: '0s', gather: '0s', ...rule } };
  const { rules, sources } = buildSettings({ sources: { eks: { type: 'openrelay' } }, alerts }, 'test', KEYS);
  const startMs = Date.now();
  async function sourceNamed(source, options) {
    const feed = await feedOf(ledger, 'clusters', { source, staleAfterMs: 30 * DAY_MS, ...options });
    return (hoursAgo, nodes, more) => feed.record(startMs - hoursAgo * HOUR_MS, [nodePool(source, nodes)], more);
  }
  const look = () => evaluate(ledger.db, rules[0], sources);
  const statuses = async () => (await look()).map(({ status }) => status);
  return { ledger, sourceNamed, list: await sourceNamed('eks'), look, statuses };
}

test('it tells of each GPU that has been unused for long enough, with the cost that spend gives', async () => {
  const { ledger, list, look } = await watch();
  const others = [holding('full', 8), holding('broken', 0, { verdict: 'down' }), holding('unknown', null)];
  await list(12, [holding('a', 8), holding('brief', 0), ...others]);
  await list(10, [holding('a', 6), holding('brief', 0), ...others]);
  await list(5, [holding('a', 2), holding('brief', 0), ...others]);
  // A job of a few seconds is enough for a GPU to count as used.
  await list(1.001, [holding('a', 2), holding('brief', 8), ...others]);
  await list(1, [holding('a', 2), holding('brief', 0), ...others]);
  const [message, ...rest] = await look();
  expect([message.title, rest]).toEqual(['Idle GPUs: eks/eks', []]);
  const [{ text, facts }] = message.alerts;
  expect(text).toMatch(
    /^eks\/eks has had 6 GPUs unused since .* \(10h\)\. That is 40\.0 GPU-hours, which cost \$80\.\d\d\. They are on a\.$/,
  );
  const [spent] = await ledger.column(
    `select idle_cost from spend(now() - interval '1 day', now(), 'replica') where name = 'a'`,
  );
  expect(facts.idle_cost).toBeCloseTo(spent, 0);
});

test('a price that is missing is never 0', async () => {
  const { list, look } = await watch();
  const unpriced = holding('a', 0, { price_per_hour: null });
  await list(10, [unpriced, holding('b', 8)]);
  expect(await look()).toMatchObject([
    { alerts: [{ text: expect.stringContaining('whose price in USD is not known'), facts: { idle_cost: null } }] },
  ]);
  await list(5, [unpriced, holding('b', 0)]);
  expect(await look()).toMatchObject([
    { title: 'More idle GPUs: eks/eks', alerts: [{ text: expect.stringContaining('cost at least $80.') }] },
  ]);
});

test('a hundred nodes that fall idle one after another make a few messages, and their use makes one more', async () => {
  const { list, look, statuses } = await watch({ min_gpus: 16 });
  const pool = (idleCount) => range(0, 100).map((index) => holding(`n${index}`, index < idleCount ? 0 : 8));
  const told = [];
  for (const [index, idleCount] of [1, 2, 3, 4, 7, 60, 80, 100].entries()) {
    await list(20 - index, pool(idleCount));
    told.push(...(await look()).map(({ count, alerts }) => [count, alerts[0].facts.idle_gpus]));
  }
  expect(told).toEqual([16, 32, 480].map((gpus) => [1, gpus]));
  await list(1, pool(1));
  expect(await statuses()).toEqual(['resolved']);
});

test('use that is unknown neither fires nor resolves it, and the wait starts again afterwards', async () => {
  const { ledger, list, statuses } = await watch();
  const neverKnown = holding('b', null);
  await list(20, [holding('a', null), neverKnown]);
  expect(await statuses()).toEqual([]);
  await list(10, [holding('a', 0), neverKnown]);
  expect(await statuses()).toEqual(['firing']);
  await list(4, [holding('a', null), neverKnown]);
  expect(await statuses()).toEqual([]);
  await list(3, [holding('a', 0), neverKnown], { staleAfterMs: 1 });
  expect(await statuses()).toEqual([]);
  await list(1, [holding('a', 0), neverKnown]);
  expect(await statuses()).toEqual([]);
  expect(await ledger.rows('select idle_gpus, undecided_gpus from idle_gpus()')).toEqual([
    { idle_gpus: 0, undecided_gpus: 8 },
  ]);
  await list(0.5, [holding('a', 8), neverKnown]);
  expect(await statuses()).toEqual(['resolved']);
});

test('a new price does not start the wait again, and each hour costs its own', async () => {
  const { list, look } = await watch({ for: '3h' });
  await list(4, [holding('a', 0)]);
  await list(1, [holding('a', 0, { price_per_hour: 32 })]);
  expect(await look()).toMatchObject([{ alerts: [{ facts: { idle_cost: expect.closeTo(80, 0) } }] }]);
});

test('it sees that held GPUs are not busy through a source that describes them, and holds while that is stale', async () => {
  const { ledger, sourceNamed, list, look, statuses } = await watch();
  const measure = await sourceNamed('dcgm', { describes: 'eks' });
  await list(20, [holding('a', 8)]);
  await measure(20, [node('a', { gpus_busy: 8 })]);
  expect(await statuses()).toEqual([]);
  await measure(10, [node('a', { gpus_busy: 2.5 })]);
  expect(await look()).toMatchObject([{ alerts: [{ labels: { source: 'eks' }, facts: { idle_gpus: 5 } }] }]);
  await measure(2, [node('a', { gpus_busy: 2.5 })], { staleAfterMs: HOUR_MS });
  expect(await statuses()).toEqual([]);
  expect(await ledger.count('alert_history where ended_at is null')).toBe(1);
  await measure(0.5, [node('a', { gpus_busy: 8 })]);
  expect(await statuses()).toEqual(['resolved']);
});
