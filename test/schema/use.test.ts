/** Use as users read it, and through the commands that rewrite history. */
import { expect, test } from 'vitest';
import { nodePool } from '../../src/collectors/clusters.ts';
import { prune } from '../../src/ledger/prune.ts';
import { removeFeeds } from '../../src/ledger/remove.ts';
import { rewind } from '../../src/ledger/rewind.ts';
import { HOUR_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { hour } from '../support/claims.ts';
import { asHour, node, sourceOf, tableOf } from '../support/describes.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';

const FIGURES = 'gpus_allocated, gpus_busy, up_gpu_hours, used_gpu_hours, idle_gpu_hours, unknown_use_gpu_hours';

const history = (ledger, since, until, step) =>
  tableOf(ledger, `select ${asHour('time')}, ${FIGURES} from use_history($1, $2, $3)`, hour(since), hour(until), step);

test('each count is a mean over its own known time, and time that is down is not idle', async () => {
  const ledger = await freshLedger();
  const list = await sourceOf(ledger, 'eks');
  await list(0, [node('a', { gpus_allocated: 8 })]);
  await list(0.5, [node('a', { gpus_allocated: 4, gpus_busy: 2 })]);
  await list(1, [node('a', { gpus_allocated: 0, gpus_busy: 0, verdict: 'down' })]);
  await list(1.75, [node('a', { gpus_allocated: 4 })]);
  await list(2, [node('a')]);
  await list(3, [node('a', { gpus_allocated: 80 })]);
  expect(await history(ledger, 0, 4, '1 hour')).toEqual([
    [0, 6, 2, 8, 5, 3, 0],
    [1, 4, null, 2, 1, 1, 0],
    [2, null, null, 8, null, null, 8],
    [3, 8, null, 8, 8, 0, 0],
  ]);
});

test('use that was always known leaves no trace of unknown time, whatever the times of the polls', async () => {
  const ledger = await freshLedger();
  const list = await sourceOf(ledger, 'eks');
  // The node is up for 0.1 and for 0.2 seconds, which do not make 0.3 in floating point.
  for (const [poll, seconds] of [0, 0.1, 1, 1.2].entries()) {
    await list(seconds / 3600, [node('a', { gpus_allocated: 4, verdict: poll % 2 ? 'down' : 'up' })]);
  }
  const [figures] = await history(ledger, 0, 1, '1 hour');
  expect(figures.at(-1)).toBe(0);
});

test('a window that begins inside an hour takes its share of that hour', async () => {
  const ledger = await freshLedger();
  const list = await sourceOf(ledger, 'eks');
  for (const [hours, gpus_allocated] of [
    [0, 8],
    [1, 2],
    [1.5, 6],
    [2, 0],
    [3, 8],
  ]) {
    await list(hours, [node('a', { gpus_allocated })]);
  }
  const used = async (since, until) => (await history(ledger, since, until, '1 day'))[0][4];
  expect([await used(0, 1.5), await used(1.5, 3), await used(0, 3)]).toEqual([10, 2, 12]);
});

test("a node has its own source's allocated GPUs and another's busy ones, for the time in which it is up", async () => {
  const ledger = await freshLedger();
  const list = await sourceOf(ledger, 'eks');
  const measure = await sourceOf(ledger, 'dcgm', { describes: 'eks' });
  await list(0, [node('a', { gpus_allocated: 8 })]);
  await measure(1, [node('a', { gpus_busy: 2 })]);
  await list(3, [node('a', { gpus_allocated: 8, verdict: 'down' })]);
  expect(await history(ledger, 0, 4, '4 hours')).toEqual([[0, 8, 2, 24, 12, 12, 0]]);
});

test('pruning changes no later use, and removing the source leaves none', async () => {
  const ledger = await freshLedger();
  const list = await sourceOf(ledger, 'eks');
  for (const step of range(0, 12)) {
    await list(
      20 * step,
      (step < 3 ? ['a', 'gone'] : ['a']).map((name) => node(name, { gpus_allocated: step % 9 })),
    );
  }
  const before = await history(ledger, 100, 300, '5 hours');
  expect(await prune(ledger.db, hour(100))).toContainEqual({ what: 'periods of use', rows: 2 });
  expect(await history(ledger, 100, 300, '5 hours')).toEqual(before);
  await ledger.db.transaction((transaction) => removeFeeds(transaction, [list.feed.id]));
  expect(await ledger.count('gpuledger_private.use_periods')).toBe(0);
});

test('a rewind takes back the use of the future, and keeps what came before', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', { staleAfterMs: 100 * HOUR_MS });
  const startMs = Date.now() - (Date.now() % HOUR_MS) - 3 * HOUR_MS;
  const list = (timeMs, gpus_allocated) => feed.record(timeMs, [nodePool('eks', [node('a', { gpus_allocated })])]);
  await list(startMs, 2);
  await list(startMs + HOUR_MS, 4);
  await list(startMs + 10 * HOUR_MS, 8);
  await rewind(ledger.db);
  await list(Date.now() + 5, 1);
  const window = [new Date(startMs), new Date(startMs + 3 * HOUR_MS)];
  expect(await ledger.column(`select gpus_allocated from use_history($1, $2, '1 hour')`, ...window)).toEqual([2, 4, 4]);
  expect(await ledger.column('select gpus_allocated from replicas_now')).toEqual([1]);
  expect(
    await ledger.count('gpuledger_private.use_periods where valid_to > $1', new Date(Date.now() + MINUTE_MS)),
  ).toBe(0);
});
