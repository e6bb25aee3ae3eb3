/** What it costs to record use that moves all the time, in bytes and in the time of a poll. */
import { chance } from '../src/demo/chance.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../src/model/duration.ts';
import { select } from '../src/queries/select.ts';
import { cluster, replica } from '../test/support/items.ts';
import { feedOf } from '../test/support/ledger.ts';
import { range } from '../test/support/ticks.ts';
import { atMost, compare, mention, ms, report, round } from './measure.ts';

const PRICE = { price_per_hour: 20, currency: 'USD' };

const movingUse = (id, poll) => ({ gpus_allocated: Math.floor(9 * chance(id, poll)), gpus_busy: 8 * chance(poll, id) });

const poolAt = (size, poll, useOf) => [
  cluster(range(0, size).map((id) => replica(`r${id}`, 'up', { ...PRICE, ...useOf(id, poll) }))),
];

/** Each poll is read and saved by itself, as a worker's is. Nothing is vacuumed but by Postgres's own defaults. */
async function sizeOfAYear(ledger) {
  const nodes = 20;
  const spacingMs = 50 * MINUTE_MS;
  const polls = (365 * DAY_MS) / spacingMs;
  const feed = await feedOf(ledger, 'clusters');
  const startMs = Date.now() - 365 * DAY_MS;
  for (const poll of range(0, polls)) await feed.record(startMs + poll * spacingMs, poolAt(nodes, poll, movingUse));
  const [bytes] = await ledger.column(
    "select pg_total_relation_size('gpuledger_private.use_periods') + pg_total_relation_size('gpuledger_private.open_use')",
  );
  const detail = `${nodes} nodes, whose two counts change at each of ${round(polls)} polls`;
  report('The use of one replica for a year, kB', detail, bytes / nodes / 1000, atMost(100));
}

/** Returns the function that records the next poll of 5,000 nodes. Their open periods are half full by then. */
async function largePool(ledger, useOf) {
  const feed = await feedOf(ledger, 'clusters', { staleAfterMs: 7 * DAY_MS });
  const lastMs = Date.now() - HOUR_MS;
  await feed.record(lastMs - 36 * HOUR_MS, poolAt(5000, 0, useOf));
  let poll = 0;
  return () => feed.record(lastMs + ++poll * MINUTE_MS, poolAt(5000, poll, useOf));
}

export async function use({ freshLedger }) {
  await sizeOfAYear(await freshLedger());

  const steady = await freshLedger();
  const [without, withSteady, withMoving] = await compare([
    await largePool(await freshLedger(), () => ({})),
    await largePool(steady, (id) => ({ gpus_allocated: id % 9 })),
    await largePool(await freshLedger(), movingUse),
  ]);
  const against = (time) => `${ms(time)} against ${ms(without)} with no use`;
  report('Recording 5,000 nodes whose use stays, times slower', against(withSteady), withSteady / without, atMost(1.4));
  report('The same if every count moves, times slower', against(withMoving), withMoving / without, atMost(2.5));

  await steady.rows('analyze');
  const idle = (in_currency) => () => select(steady.db, 'idle_gpus', { in_currency });
  const [check, withCosts] = await compare([idle(null), idle('USD')], 3);
  mention('A check of gpus_idle on 5,000 nodes, ms', `and ${ms(withCosts)} when it works out their cost`, check);
}
