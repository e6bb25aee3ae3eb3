import { EventEmitter, once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { UsualPrices } from '../../src/alerts/usual-prices.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { connect, disconnect } from '../../src/database/connect.ts';
import { alertTasks } from '../../src/jobs/alert-tasks.ts';
import { DAY_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { captureLog, KEYS } from '../support/provider.ts';
import { range } from '../support/ticks.ts';

/** The ledger has ten days of an offer at 4, which has just fallen to 2. */
async function setUp() {
  const [ledger, queries] = [await freshLedger(), []];
  const feed = await feedOf(ledger, 'offers', { staleAfterMs: 30 * DAY_MS });
  await feed.record(Date.now() - 10 * DAY_MS, [offer({ price_per_hour: 4 })]);
  await feed.record(Date.now() - 1000, [offer({ price_per_hour: 2 })]);
  const db = connect(ledger.url, { size: 1, logger: { logQuery: (query) => queries.push(query) } });
  onTestFinished(() => disconnect(db));

  /** Returns a worker's check of all its rules, which gives the outcome of each. */
  function worker(alerts, historyDb = ledger.db) {
    const { rules, sources } = buildSettings({ sources: { test: { type: 'prime' } }, alerts }, 'test', KEYS);
    const tasks = alertTasks(rules, [], sources, historyDb).filter(({ name }) => name.startsWith('evaluate/'));
    return () => tasks.map((task) => task.run({ db, log: captureLog().log }));
  }
  const firing = () => ledger.column('select rule from alert_history order by 1');
  return { ledger, db, queries, worker, firing };
}

test('a check of many rules takes as few queries as a check of one, and a second worker adds no read', async () => {
  const { queries, worker, firing } = await setUp();
  const rules = (prefix, count) =>
    Object.fromEntries(range(0, count).map((id) => [prefix + id, { when: 'in_stock', max_gpu_count: id + 1 }]));
  async function queriesOf(check) {
    queries.length = 0;
    await Promise.all(check());
    return [...queries];
  }
  const [one, many] = [worker(rules('a', 1)), worker(rules('b', 12))];
  await Promise.all([...one(), ...many()]);
  expect(await firing()).toHaveLength(13);
  expect(await queriesOf(many)).toHaveLength((await queriesOf(one)).length);
  expect((await queriesOf(many)).join()).toContain('cheapest_offers');
  expect((await queriesOf(worker(rules('b', 12)))).join()).not.toContain('cheapest_offers');
});

test('a rule that Postgres cannot take silences none that shares its read', async () => {
  const { worker, firing } = await setUp();
  const check = worker({ broken: { when: 'in_stock', regions: ['a\0b'] }, sound: { when: 'in_stock' } });
  expect((await Promise.allSettled(check())).map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
  expect(await firing()).toEqual(['sound']);
});

test('only a rule that needs the usual price waits for it, and the others mention it once it is at hand', async () => {
  const { ledger, worker, firing } = await setUp();
  const gate = new EventEmitter();
  const opened = once(gate, 'open');
  const slowDb = { execute: (query) => opened.then(() => ledger.db.execute(query)) };
  const check = worker(
    {
      bargain: { when: 'price_below', percent_below_usual: 20 },
      cheap: { when: 'price_below', price_per_gpu_hour: 3 },
      patient: { when: 'in_stock', for: '1ms' },
    },
    slowDb,
  );
  const [bargain, ...others] = check();
  await Promise.all(others);
  expect(await firing()).toEqual(['cheap']);
  gate.emit('open');
  await bargain;
  await Promise.all(check());
  expect(await ledger.column("select text like '%-50% against the usual%' from alert_history order by rule")).toEqual([
    true,
    false,
    true,
  ]);
});

test('a usual price is worked out in the background, again after ten minutes, and is dropped after an hour', async () => {
  const { db, queries } = await setUp();
  const [usual, { signal }, startMs] = [new UsualPrices(db), new AbortController(), Date.now()];
  async function after(minutes) {
    const known = usual.atHand({}, 'USD', new Date(startMs + minutes * MINUTE_MS));
    await usual.renew(signal);
    return [known.length, queries.filter((query) => query.includes('price_summary')).length];
  }
  expect([await after(0), await after(9), await after(11), await after(72)]).toEqual([
    [0, 1],
    [1, 1],
    [1, 2],
    [0, 3],
  ]);
});
