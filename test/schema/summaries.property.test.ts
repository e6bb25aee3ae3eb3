/**
 * Whatever happens to a ledger, its answers are those that it would give with no summaries and an index made anew.
 * offers.property.test.ts holds those in turn against a model.
 */
import { sql, TransactionRollbackError } from 'drizzle-orm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { updateNames } from '../../src/app/migrate.ts';
import { removeSource, renameSource } from '../../src/app/source-history.ts';
import { discardDerived, indexOffers } from '../../src/ledger/derived.ts';
import { endImport } from '../../src/ledger/feeds.ts';
import { prune } from '../../src/ledger/prune.ts';
import { updateSummaries } from '../../src/ledger/summaries.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { importText } from '../support/import.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';

const START_MS = (Math.floor(Date.now() / DAY_MS) - 6) * DAY_MS;
const minute = (minutes) => new Date(START_MS + minutes * MINUTE_MS);

const OFFERS = {
  a: { provider: 'acme', gpu_count: 1 },
  b: { provider: 'bolt', gpu_count: 8 },
  c: { provider: 'bolt', gpu_count: 2, region: 'eu', country: 'FI' },
  d: { provider: 'acme', gpu_count: 4, market: 'spot' },
  e: { provider: 'cove', gpu_count: 8, gpu: 'Big Hopper', region: 'eu', country: 'NO' },
  f: { provider: 'acme', gpu_count: 8, market: 'list' },
  g: { provider: 'bolt', gpu_count: 8, data_center: 'dc-2' },
  // This is the machine of c, in a second region.
  h: { provider: 'bolt', gpu_count: 2, region: 'asia', country: 'JP', cloud_id: 'c' },
};
const often = (usual, ...others) => fc.constantFrom(usual, usual, usual, usual, ...others);
const id = fc.constantFrom(...Object.keys(OFFERS));
const state = fc.record({
  price_per_hour: fc.option(fc.integer({ min: 100, max: 999 }).map((cents) => cents / 100)),
  stock: often('available', 'low', 'unavailable'),
  currency: often('USD', 'EUR'),
});
/** A snapshot holds for three hours, so the longer waits are gaps. */
const poll = fc.record({
  waitMinutes: fc.constantFrom(7, 60, 101, 173, 173, 240, 700),
  listed: fc.dictionary(id, state, { minKeys: 2, maxKeys: 7, size: 'max' }),
  rejected: fc.option(id, { freq: 2 }),
});
const polls = fc.array(poll, { minLength: 6, maxLength: 12, size: 'max' });
const question = fc.record({
  since: fc.oneof(fc.constant(0), fc.nat(1440)),
  until: fc.constantFrom(3 * 1440, 3 * 1440 + 611, 9 * 1440),
  step: fc.constantFrom('1 hour', '5 hours', '1 day', '2 days', '90 minutes'),
  split: fc.constantFrom('null', "'provider'", "'region'", "'source'"),
  filter: often(
    'min_gpu_count => 1',
    'min_gpu_count => 3',
    'min_gpu_count => 8',
    "providers => '{bolt}'",
    "regions => '{eu}'",
    "countries => '{FI}'",
  ),
});

/** Each feed has its own clock, which is behind the summaries. So every poll after the first is a late one. */
async function startSource(ledger, source, isSecondHand = false) {
  const feed = await feedOf(ledger, 'offers', { source, isSecondHand, staleAfterMs: 3 * HOUR_MS });
  let minutes = 0;
  async function record(snapshots, change = (item) => item) {
    const recorder = await feed.open();
    for (const { waitMinutes, listed, rejected } of snapshots) {
      minutes += waitMinutes;
      const items = Object.entries(listed)
        .filter(([cloud_id]) => cloud_id !== rejected)
        .map(([cloud_id, state]) => change(offer({ cloud_id, ...OFFERS[cloud_id], ...state })));
      const rejections = rejected ? [{ id: rejected, kind: 'rejected', reason: 'bad' }] : [];
      recorder.add(feed.snapshot(Math.min(+minute(minutes), Date.now()), items, { rejected: rejections }));
    }
    await recorder.save();
  }
  return { id: feed.id, record };
}

function csvOf(snapshots) {
  let minutes = 0;
  const rows = snapshots.flatMap(({ waitMinutes, listed }) => {
    minutes += waitMinutes;
    return Object.entries(listed).map(([name, { price_per_hour }]) =>
      [
        minute(minutes).toJSON(),
        OFFERS[name].provider,
        'H100 80GB SXM',
        OFFERS[name].gpu_count,
        name,
        price_per_hour ?? 5,
      ].join(),
    );
  });
  return ['time,provider,gpu,gpu_count,data_center,price_per_hour', ...rows].join('\n');
}

const EVENTS = {
  latePolls: ({ one }, snapshots) => one.record(snapshots),
  newWords: ({ one }, snapshots) =>
    one.record(snapshots, (item) => ({ ...item, stated_gpu: { ...item.stated_gpu, name: 'H200 141GB SXM' } })),
  newSource: async ({ ledger }, snapshots) => (await startSource(ledger, 'three')).record(snapshots),
  import: ({ ledger, isPruned }, snapshots) =>
    isPruned || importText(ledger, 'offers', csvOf(snapshots), { replace: true, staleAfterMs: 3 * HOUR_MS }),
  catalogue: ({ ledger }) =>
    updateNames(ledger.db, { gpus: { 'Big Hopper': 'H100 SXM' }, providers: { cove: 'bolt' } }),
  rename: ({ ledger }) => renameSource(ledger.db, 'one', 'first'),
  removal: ({ ledger }) => removeSource(ledger.db, 'two'),
  // This retires the feed in the past, as a worker does after the clock has stepped back.
  retirement: ({ ledger, one }) => endImport(ledger.db, one.id),
  prune: (world) => {
    world.isPruned = true;
    return prune(world.ledger.db, minute(1440 + 333));
  },
};

function queriesFor({ since, until, step, split, filter }) {
  const [start, end] = [since, until].map((minutes) => `'${minute(minutes).toJSON()}'`);
  return [
    `price_history(${start}, ${end}, '${step}', split_by => ${split}, ${filter})`,
    `stock_history(${start}, ${end}, '${step}', split_by => ${split}, ${filter})`,
    `provider_summary(${start}, ${end}, ${filter})`,
    `stock_summary(${start}, ${end}, 'Asia/Kolkata', ${filter})`,
    `stock_windows(${start}, ${end}, ${filter})`,
    `offer_events_between(${start}, ${end}, ${filter})`,
  ];
}

/** A real ledger is read in slices only where it has very many spans. */
const CUT_AT_EACH_MIDNIGHT = sql`
  create or replace function gpuledger_private.slice_cuts(sets gpuledger_private.offer_set[], since timestamptz, until timestamptz)
  returns setof timestamptz language sql as $$
    select day from generate_series(date_bin('24 hours', since, 'epoch'), until, '24 hours') as day where day > since and day < until
  $$`;

/** Both sets of answers are taken in one transaction, so that they have the same `now()`. */
async function expectSameAnswers({ db }, queries, after, { inSlices = false } = {}) {
  const compared = db.transaction(async (transaction) => {
    const selects = queries.map((from) => `(select json_agg(row order by row::text) from gpuledger.${from} row)`);
    const ask = async () =>
      (await transaction.execute(sql.raw(`select array[${selects.join()}] as answers`)))[0].answers;
    const answers = await ask();
    await discardDerived(transaction);
    await indexOffers(transaction);
    if (inSlices) await transaction.execute(CUT_AT_EACH_MIDNIGHT);
    expect(answers, `after ${after}`).toEqual(await ask());
    transaction.rollback();
  });
  await compared.catch((error) => {
    if (!(error instanceof TransactionRollbackError)) throw error;
  });
}

test('answers are the same with and without summaries, through gaps, late polls, imports, renames, removals and pruning', async () => {
  const names = Object.keys(EVENTS);
  const order = fc.shuffledSubarray(names, { minLength: names.length });
  const steps = fc.array(fc.tuple(polls, question), { minLength: names.length + 2, maxLength: names.length + 2 });

  const property = fc.asyncProperty(order, steps, async (events, [[first, asked], [second], ...later]) => {
    const ledger = await freshLedger();
    const world = { ledger, one: await startSource(ledger, 'one'), isPruned: false };
    await world.one.record(first);
    await (await startSource(ledger, 'two')).record([...second, ...first]);

    for (const [index, event] of events.entries()) {
      const [snapshots, askedNext] = later[index];
      await updateSummaries(ledger.db);
      await EVENTS[event](world, snapshots);
      // Any summaries that the event has made stale are still stored.
      await expectSameAnswers(ledger, queriesFor(askedNext), event);
    }
    await updateSummaries(ledger.db);
    await expectSameAnswers(ledger, queriesFor(asked), 'all');
  });
  await fc.assert(property, { seed: 20_270_101, numRuns: 2, endOnFailure: true });
});

test('each region, country and source has the same answers from its summaries as from slices of spans, also second-hand and in two currencies', async () => {
  const ledger = await freshLedger();
  const [first, second, third, fourth] = fc.sample(polls, { seed: 20_270_102, numRuns: 4 });
  const onlyBolt = (item) => ({ ...item, stated_provider: 'bolt' });
  await (await startSource(ledger, 'bolt')).record([...first, ...second], onlyBolt);
  await (await startSource(ledger, 'tracker', true)).record([...third, ...fourth, ...first]);
  await recordRates(ledger, { [minute(1440).toJSON().slice(0, 10)]: { USD: 1.25 } });
  await updateSummaries(ledger.db);

  const window = `'${minute(300).toJSON()}', '${minute(3 * 1440 + 611).toJSON()}'`;
  const filters = ["regions => '{eu}'", "regions => '{asia}'", "countries => '{FI}'", "sources => '{tracker}'"];
  const histories = [...filters, "split_by => 'region'", "split_by => 'source'"].flatMap((asked) => [
    `price_history(${window}, '1 day', ${asked})`,
    `price_history(${window}, '1 day', ${asked}, in_currency => 'USD')`,
    `price_history(${window}, '2 days', ${asked}, calendar_zone => 'Asia/Kolkata')`,
    `stock_history(${window}, '1 day', ${asked})`,
    `stock_history(${window}, '6 hours', ${asked})`,
  ]);
  const windows = filters.map((filter) => `stock_windows(${window}, ${filter})`);
  await expectSameAnswers(ledger, [...histories, ...windows], 'summarizing', { inSlices: true });
});

test('a period is cut into slices at midnights, but only if it has too many spans to hold in memory', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers', { staleAfterMs: 30 * DAY_MS });
  for (const day of [0, 1, 2]) {
    const offers = range(0, 200).map((number) => offer({ cloud_id: `offer-${number}`, price_per_hour: 2 + day }));
    await feed.record(minute(day * 1440 + 60), offers);
  }
  const cutsFor = (copies) =>
    ledger.db.transaction(async (transaction) => {
      await transaction.execute(sql`set local search_path = gpuledger_private`);
      const rows = await transaction.execute(sql`
        select extract(epoch from cut)::float8 * 1000 as ms
        from array_fill(row(1, array(select id from offer_kinds), null, false)::offer_set, array[${copies}::int]) as sets,
          slice_cuts(sets, ${minute(0).toJSON()}, now()) as cut
        order by cut`);
      return rows.map(({ ms }) => new Date(ms));
    });
  expect(await cutsFor(1)).toEqual([]);
  expect(await cutsFor(5000)).toEqual([minute(1440), minute(2 * 1440)]);
});

/** Wrong summaries show where summaries are read. */
const spoilSummaries = (ledger) =>
  ledger.rows(
    'update gpuledger_private.summaries set min_prices = array_fill(1, array[cardinality(min_prices)]) where min_prices is not null',
  );

test('the whole days of a region, a country or a source are read from summaries, and its hours from spans', async () => {
  const ledger = await freshLedger();
  const places = [
    { region: 'north', country: 'FI' },
    { region: 'north', country: 'NO' },
    { region: 'west', country: 'FI' },
  ];
  const offers = places.map((place) => offer({ ...place, cloud_id: place.country, price_per_hour: 2 }));
  for (const source of ['one', 'two']) {
    const feed = await feedOf(ledger, 'offers', { source, staleAfterMs: 30 * DAY_MS });
    await feed.record(minute(0), offers);
  }
  await updateSummaries(ledger.db);
  await spoilSummaries(ledger);
  const lowest = (until, step, filter) =>
    ledger.column(
      `select min_price_per_gpu_hour from price_history($1, $2, $3, ${filter})`,
      minute(1380),
      minute(until),
      step,
    );

  for (const filter of ["regions => '{north}'", "countries => '{Finland}'", "sources => '{two}'"]) {
    expect(await lowest(2 * 1440 + 60, '1 day', filter), filter).toEqual([2, 1, 2]);
    expect(await lowest(1500, '1 hour', filter), filter).toEqual([2, 2]);
  }
  expect(await lowest(2 * 1440, '1 day', "regions => '{north}', sources => '{two}'")).toEqual([2, 2]);
});

test('whole days and hours are read from the summaries, until a late poll changes them', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers', { staleAfterMs: 30 * DAY_MS });
  await feed.record(minute(0), [offer({ price_per_hour: 2 })]);
  await updateSummaries(ledger.db);
  await spoilSummaries(ledger);
  const lowest = (since, until, step, filter = 'gpus => null') =>
    ledger.column(
      `select min_price_per_gpu_hour from price_history($1, $2, $3, ${filter})`,
      minute(since),
      minute(until),
      step,
    );

  expect(await lowest(30, 210, '1 hour')).toEqual([2, 1, 1, 2]);
  expect(await lowest(0, 3 * 1440, '1 day')).toEqual([1, 1, 1]);
  expect(await lowest(0, 60, '30 minutes')).toEqual([2, 2]);
  expect(await lowest(0, 60, '1 hour', "countries => '{US}'")).toEqual([1]);

  await feed.record(minute(1440 + 10), [offer({ price_per_hour: 3 })]);
  expect(await lowest(0, 3 * 1440, '1 day')).toEqual([1, 2, 3]);
  await updateSummaries(ledger.db);
  expect(await lowest(1440, 3 * 1440, '1 day')).toEqual([2, 3]);
});

test('a poll neither waits for summaries that are being made, nor is missed by them', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers', { staleAfterMs: 30 * DAY_MS });
  await feed.record(minute(0), [offer({ price_per_hour: 2 })]);
  await ledger.db.transaction(async (transaction) => {
    await updateSummaries(transaction);
    await feed.record(minute(60), [offer({ price_per_hour: 3 })]);
  });
  const usual = () => ledger.column('select usual_price from price_summary($1, $2)', minute(1440), minute(2 * 1440));
  expect(await usual()).toEqual([3]);
  await updateSummaries(ledger.db);
  expect([await usual(), await ledger.count('gpuledger_private.history_changes')]).toEqual([[3], 0]);
});
