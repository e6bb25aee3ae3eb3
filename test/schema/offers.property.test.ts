/** The ledger and every offer function against the obvious model: keep each snapshot, and look at each moment. */
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { recordFailure } from '../../src/ledger/polls.ts';
import { PollError } from '../../src/model/errors.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { distinct, expectRows, mean, range, ratio, schedule, TICK_HOURS, TICK_MS, timeAt } from '../support/ticks.ts';

const OFFERS = {
  a: { provider: 'acme', gpu_count: 1, region: 'us' },
  b: { provider: 'bolt', gpu_count: 8, region: 'us' },
  c: { provider: 'bolt', gpu_count: 2, region: 'eu' },
  d: { provider: 'acme', gpu_count: 1, region: null, market: 'spot' },
  e: { provider: 'acme', gpu_count: 8, region: 'us', gpu: 'B200 180GB SXM' },
  f: { provider: 'acme', gpu_count: 0, region: 'us', gpu: null },
};
const often = (usual, ...others) => fc.constantFrom(usual, usual, usual, usual, ...others);
const state = fc.record({
  price_per_hour: often(4, 2, 7, null),
  stock: often('available', 'low', 'unavailable'),
  currency: often('USD', 'EUR'),
});
const id = fc.constantFrom(...Object.keys(OFFERS));
const poll = fc.record({
  step: fc.constantFrom(1, 1, 1, 2, 2, 3, 6, 0, -2),
  holds: fc.constantFrom(3, 3, 1, 5),
  listed: fc.dictionary(id, state, { maxKeys: 6, size: 'max' }),
  isUnchanged: fc.boolean(),
  rejected: fc.option(id, { freq: 2 }),
  fails: often(false, true),
  savesAfter: fc.boolean(),
});
const question = fc.record({
  since: fc.nat(6),
  length: fc.integer({ min: 1, max: 30 }),
  step: fc.constantFrom(1, 2, 3, 48),
  split: fc.constantFrom(null, 'provider', 'region'),
  min_gpu_count: often(null, 2),
  regions: often(null, ['us']),
});

/** Applies the polls to the ledger, and returns the snapshots that a feed must have kept. */
async function play(ledger, source, name, polls) {
  const feed = await feedOf(ledger, 'offers', { source, feed: name });
  const snapshots = [];
  let recorder = await feed.open();
  for (const { tick, holds, rejected, ...poll } of schedule(polls)) {
    const last = snapshots.at(-1);
    if (poll.fails) {
      const attempt = { feed_id: feed.id, started_at: timeAt(tick), finished_at: timeAt(tick), requests: 1 };
      await recordFailure(ledger.db, attempt, new PollError('server', 'oops'));
      continue;
    }
    const listed = { ...(poll.isUnchanged && last ? last.listed : poll.listed) };
    delete listed[rejected];
    const items = Object.entries(listed).map(([cloud_id, state]) => offer({ cloud_id, ...OFFERS[cloud_id], ...state }));
    const more = {
      staleAfterMs: holds * TICK_MS,
      rejected: rejected ? [{ id: rejected, kind: 'rejected', reason: 'bad' }] : [],
    };
    const isNewer = !last || tick > last.tick;
    expect(recorder.add(feed.snapshot(timeAt(tick), items, more)) !== null).toBe(isNewer);
    if (poll.savesAfter) recorder = (await recorder.save()) && (await feed.open());
    if (!isNewer) continue;

    const known = Object.fromEntries(
      Object.entries(listed).map(([cloud_id, state]) => [
        cloud_id,
        {
          feed: name,
          cloud_id,
          market: 'on_demand',
          gpu: 'H100 80GB SXM',
          ...OFFERS[cloud_id],
          ...state,
          until: tick + holds,
        },
      ]),
    );
    // What shares a rejected id keeps its last state, until that is stale.
    const held = last?.known[rejected];
    if (held) known[rejected] = { ...held, until: Math.min(held.until, tick + holds) };
    snapshots.push({ tick, until: tick + holds, listed, known });
  }
  await recorder.save();
  return snapshots;
}

const latest = (snapshots, tick) => snapshots.findLast((snapshot) => snapshot.tick <= tick);
const offersAt = (feeds, tick) =>
  feeds.flatMap((snapshots) => Object.values(latest(snapshots, tick)?.known ?? {})).filter(({ until }) => tick < until);

function eventsOf(snapshots) {
  return snapshots.slice(1).flatMap(({ tick, known }, index) =>
    Object.keys(OFFERS).flatMap((cloud_id) => {
      const [before, after] = [snapshots[index].known[cloud_id], known[cloud_id]];
      const events = {
        listed: !before && after,
        delisted: before && !after,
        price_changed:
          before && after && (before.price_per_hour !== after.price_per_hour || before.currency !== after.currency),
        stock_changed: before && after && before.stock !== after.stock,
      };
      const previous_price_per_hour =
        before && before.currency === (after ?? before).currency ? before.price_per_hour : null;
      const common = {
        time: timeAt(tick),
        feed: (before ?? after)?.feed,
        cloud_id,
        previous_price_per_hour,
        previous_stock: before?.stock ?? null,
      };
      return Object.keys(events).flatMap((event) => (events[event] ? { ...common, event } : []));
    }),
  );
}

/** Each series, with the offers in stock at each tick of the window: null where it was not observed. */
function seriesOf(feeds, { since, length, min_gpu_count, regions }, split) {
  const matches = (offer) =>
    offer.gpu && offer.gpu_count >= min_gpu_count && (!regions || regions.includes(offer.region));
  const nameOf = (offer) => ({
    gpu: offer.gpu,
    market: offer.market,
    ...(split && { [split]: offer[split] }),
  });
  const everListed = (snapshots) => snapshots.flatMap(({ known }) => Object.values(known));

  return distinct(feeds.flatMap(everListed).filter(matches).map(nameOf)).map((name) => {
    const belongs = (offer) => matches(offer) && JSON.stringify(nameOf(offer)) === JSON.stringify(name);
    const listers = feeds.filter((snapshots) => everListed(snapshots).some(belongs));
    function stockAt(tick) {
      const inService = listers.flatMap((snapshots) => latest(snapshots, tick) ?? []);
      if (
        tick < since ||
        tick >= since + length ||
        inService.length === 0 ||
        inService.some(({ until }) => until <= tick)
      )
        return null;
      const inStock = offersAt(feeds, tick).filter((offer) => belongs(offer) && offer.stock !== 'unavailable');
      const hasLapsed = (offer) => offer.until <= tick && members.includes(offer.feed + offer.cloud_id);
      return inStock.length === 0 && inService.some(({ known }) => Object.values(known).some(hasLapsed))
        ? null
        : inStock;
    }
    const members = feeds
      .flatMap(everListed)
      .filter(belongs)
      .map(({ feed, cloud_id }) => feed + cloud_id);
    const currencies = distinct(
      feeds
        .flatMap(everListed)
        .flatMap((offer) => (members.includes(offer.feed + offer.cloud_id) ? offer.currency : [])),
    );
    return { name, stockAt, currencies };
  });
}

function bucketsOf({ since, length, step }) {
  const startOf = (tick) => tick - ((timeAt(tick) / TICK_MS) % step);
  return distinct(range(since, since + length).map(startOf)).map((start) => ({
    time: timeAt(start),
    ticks: range(start, start + step),
  }));
}

function stockFigures(series, ticks) {
  const observed = ticks.map(series.stockAt).filter(Boolean);
  return {
    in_stock_ratio: ratio(observed.filter((offers) => offers.length).length, observed.length),
    observed_hours: observed.length * TICK_HOURS,
  };
}

function priceFigures(series, currency, ticks) {
  const pricesAt = (tick) =>
    (series.stockAt(tick) ?? []).flatMap((offer) =>
      offer.currency === currency && offer.price_per_hour ? offer.price_per_hour / offer.gpu_count : [],
    );
  const prices = ticks.map(pricesAt).filter((each) => each.length > 0);
  const min = prices.length > 0 ? Math.min(...prices.flat()) : null;
  return {
    min,
    best: mean(prices.map((each) => Math.min(...each))),
    all: mean(prices.flat()),
    in_stock_hours: prices.length * TICK_HOURS,
  };
}

function runsOf(series, { since, length }) {
  const runs = [];
  for (const tick of range(since, since + length)) {
    if (!series.stockAt(tick)?.length) continue;
    if (!series.stockAt(tick - 1)?.length) runs.push({ ...series.name, started_at: timeAt(tick) });
    Object.assign(runs.at(-1), {
      ended_at: timeAt(tick + 1),
      ended_as: series.stockAt(tick + 1) ? 'sold_out' : 'unknown',
    });
  }
  return runs;
}

test('snapshots, events, prices and stock are those of the model, through failures, gaps, repeats and reorderings', async () => {
  const ledger = await freshLedger();
  const polls = fc.array(poll, { minLength: 1, maxLength: 14, size: 'max' });
  let run = 0;

  const property = fc.asyncProperty(polls, polls, question, async (first, second, asked) => {
    const source = `run-${run++}`;
    const feeds = [await play(ledger, source, 'one', first), await play(ledger, source, 'two', second)];
    const ticks = range(asked.since, asked.since + asked.length);
    const window = [
      timeAt(asked.since),
      timeAt(asked.since + asked.length),
      [source],
      asked.min_gpu_count,
      asked.regions,
    ];
    const ask = (name, more = '') =>
      ledger.rows(`select * from ${name}($1, $2${more}, sources => $3, min_gpu_count => $4, regions => $5)`, ...window);
    const bucketing = `, '${asked.step * 30} minutes', split_by => ${asked.split && `'${asked.split}'`}`;

    const snapshots = range(0, 40).flatMap((tick) =>
      offersAt(feeds, tick).map(({ feed, cloud_id, price_per_hour, stock, currency, region }) => ({
        at: timeAt(tick),
        feed,
        cloud_id,
        price_per_hour,
        stock,
        currency,
        region,
      })),
    );
    const moments = "generate_series($1::timestamptz, $2, '30 minutes') at";
    const span = [timeAt(0), timeAt(39), source];
    expectRows(await ledger.rows(`select * from ${moments}, offers_at(at, sources => array[$3])`, ...span), snapshots);
    expectRows(
      await ledger.rows(
        `select * from ${moments}, offer_history where source = $3 and valid_from <= at and at < valid_to`,
        ...span,
      ),
      snapshots,
    );
    expectRows(await ledger.rows('select * from offer_events where source = $1', source), feeds.flatMap(eventsOf));

    const cells = seriesOf(feeds, asked, asked.split).flatMap((series) =>
      bucketsOf(asked).map((bucket) => ({ series, ...bucket })),
    );
    expectRows(
      await ask('stock_history', bucketing),
      cells.map(({ series, time, ticks }) => {
        const avg_offers = mean(ticks.flatMap((tick) => series.stockAt(tick)?.length ?? []));
        return { time, ...series.name, ...stockFigures(series, ticks), avg_offers };
      }),
    );
    expectRows(
      await ask('price_history', bucketing),
      cells.flatMap(({ series, time, ticks }) =>
        series.currencies.map((currency) => {
          const { min, best, all, in_stock_hours } = priceFigures(series, currency, ticks);
          const prices = {
            min_price_per_gpu_hour: min,
            avg_best_price_per_gpu_hour: best,
            avg_price_per_gpu_hour: all,
          };
          return {
            time,
            ...series.name,
            currency,
            ...prices,
            in_stock_hours,
            observed_hours: stockFigures(series, ticks).observed_hours,
          };
        }),
      ),
    );

    const whole = seriesOf(feeds, asked, null);
    expectRows(
      await ask('stock_windows'),
      whole.flatMap((series) => runsOf(series, asked)),
    );
    expectRows(
      await ask('stock_summary'),
      whole.map((series) => ({
        ...series.name,
        ...stockFigures(series, ticks),
        sell_outs: runsOf(series, asked).filter((run) => run.ended_as === 'sold_out').length,
      })),
    );
    expectRows(
      await ask('price_summary'),
      whole.flatMap((series) =>
        series.currencies.map((currency) => ({
          ...series.name,
          currency,
          usual_price:
            ticks.filter(series.stockAt).length >= ticks.length / 2 ? priceFigures(series, currency, ticks).best : null,
        })),
      ),
    );
    for (const zone of ['Europe/Berlin', 'Asia/Kolkata']) {
      const slotOf = (tick) => DateTime.fromJSDate(timeAt(tick), { zone }).toFormat('E H');
      const slots = range(0, 168).map((slot) => ({ iso_weekday: 1 + Math.floor(slot / 24), hour: slot % 24 }));
      const slotOfTick = new Map(ticks.map((tick) => [tick, slotOf(tick)]));
      const within = ({ iso_weekday, hour }) =>
        ticks.filter((tick) => slotOfTick.get(tick) === `${iso_weekday} ${hour}`);
      expectRows(
        await ask('stock_by_hour', `, '${zone}'`),
        whole.flatMap((series) =>
          slots.map((slot) => ({ ...series.name, ...slot, ...stockFigures(series, within(slot)) })),
        ),
      );
    }
  });
  await fc.assert(property, { seed: 20_260_328, numRuns: 50, endOnFailure: true });
});
