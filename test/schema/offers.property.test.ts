/** The ledger and every offer function against the obvious model: keep each snapshot, and look at each moment. */
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { distinct, expectRows, mean, range, ratio, schedule, TICK_HOURS, TICK_MS, timeAt } from '../support/ticks.ts';

const OFFERS = {
  a: { provider: 'acme', gpu_count: 1, region: 'us' },
  b: { provider: 'bolt', gpu_count: 8, region: 'us' },
  c: { provider: 'bolt', gpu_count: 2, region: 'eu' },
  d: { provider: 'acme', gpu_count: 1, region: null, market: 'spot' },
  e: { provider: 'acme', gpu_count: 8, region: 'us', gpu: 'B200 180GB SXM' },
  f: { provider: 'acme', gpu_count: 0, region: 'us', gpu: null },
  g: { provider: 'acme', gpu_count: 8, region: 'us', market: 'list' },
};
/** A stale offer counts for six hours. */
const STALE_TICKS = 12;
const USD_PER_EURO = 1.25;
const often = (usual, ...others) => fc.constantFrom(usual, usual, usual, usual, ...others);
const state = fc.record({
  price_per_hour: often(4, 2, 7, null),
  stock: often('available', 'low', 'unavailable'),
  currency: often('USD', 'EUR'),
});
const id = fc.constantFrom(...Object.keys(OFFERS));
const poll = fc.record({
  step: fc.constantFrom(1, 1, 1, 2, 2, 3, 6, 16, 0, -2),
  holds: fc.constantFrom(3, 3, 1, 5),
  listed: fc.dictionary(id, state, { maxKeys: 7, size: 'max' }),
  isUnchanged: fc.boolean(),
  rejected: fc.option(id, { freq: 2 }),
  fails: often(false, true),
  savesAfter: fc.boolean(),
});
const question = fc.record({
  since: fc.nat(6),
  length: fc.integer({ min: 1, max: 30 }),
  step: fc.constantFrom(1, 2, 3, 48),
  split: fc.constantFrom(null, 'provider', 'region', 'source'),
  min_gpu_count: often(null, 2),
  max_gpu_count: often(null, 2),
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
      await feed.fail(timeAt(tick));
      continue;
    }
    const listed = { ...(poll.isUnchanged && last ? last.listed : poll.listed) };
    delete listed[rejected];
    if (listed.g) listed.g = { ...listed.g, stock: null };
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
          source,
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

const isWanted =
  ({ min_gpu_count, max_gpu_count, regions }) =>
  (offer) =>
    offer.gpu &&
    offer.gpu_count >= min_gpu_count &&
    offer.gpu_count <= (max_gpu_count ?? 8) &&
    (!regions || regions.includes(offer.region));
const canBeHad = (offer) => offer.stock !== 'unavailable';
const pricesIn = (currency, offers) =>
  offers.flatMap((offer) =>
    offer.currency === currency && offer.price_per_hour ? offer.price_per_hour / offer.gpu_count : [],
  );

/** Each series, with what is known of its stock and its prices at each tick of the window: null where not observed. */
function seriesOf(feeds, asked, split) {
  const nameOf = (offer) => ({ gpu: offer.gpu, market: offer.market, ...(split && { [split]: offer[split] }) });
  const everListed = (snapshots) => snapshots.flatMap(({ known }) => Object.values(known));

  return distinct(feeds.flatMap(everListed).filter(isWanted(asked)).map(nameOf)).map((name) => {
    const belongs = (offer) => isWanted(asked)(offer) && JSON.stringify(nameOf(offer)) === JSON.stringify(name);
    const listers = feeds.filter((snapshots) => everListed(snapshots).some(belongs));
    function momentAt(tick) {
      const inService = listers.flatMap((snapshots) => latest(snapshots, tick) ?? []);
      const isInside = tick >= asked.since && tick < asked.since + asked.length;
      if (!isInside || !inService.some(({ until }) => tick < until)) return null;
      const last = inService
        .flatMap(({ known }) => Object.values(known))
        .filter(belongs)
        .filter(canBeHad);
      return {
        known: last.filter(({ until }) => tick < until),
        stale: last.filter(({ until }) => until <= tick && tick < until + STALE_TICKS),
        isComplete: inService.every(({ until }) => tick < until),
      };
    }
    function stockAt(tick) {
      const { known = null, stale } = momentAt(tick) ?? {};
      return known?.length === 0 && stale.length > 0 ? null : known;
    }
    function pricesAt(currency, tick) {
      if (!momentAt(tick)) return null;
      const [known, stale] = [pricesIn(currency, momentAt(tick).known), pricesIn(currency, momentAt(tick).stale)];
      return Math.min(...stale) < Math.min(...known) ? null : known;
    }
    const hoursOf = (observedTicks) => ({
      observed_hours: observedTicks.length * TICK_HOURS,
      complete_hours: observedTicks.filter((tick) => momentAt(tick).isComplete).length * TICK_HOURS,
    });
    const currencies = distinct(
      feeds
        .flatMap(everListed)
        .filter(belongs)
        .map(({ currency }) => currency),
    );
    return { name, stockAt, pricesAt, hoursOf, currencies, hasStock: name.market !== 'list' };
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
  const observed = ticks.filter((tick) => series.pricesAt(currency, tick));
  const prices = observed.map((tick) => series.pricesAt(currency, tick)).filter((each) => each.length > 0);
  const min = prices.length > 0 ? Math.min(...prices.flat()) : null;
  return {
    min,
    best: mean(prices.map((each) => Math.min(...each))),
    all: mean(prices.flat()),
    in_stock_hours: prices.length * TICK_HOURS,
    ...series.hoursOf(observed),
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
  await recordRates(ledger, { '2026-03-27': { USD: USD_PER_EURO } });

  const property = fc.asyncProperty(polls, polls, question, async (first, second, asked) => {
    const sources = [`one-${run}`, `two-${run++}`];
    const feeds = [await play(ledger, sources[0], 'one', first), await play(ledger, sources[1], 'two', second)];
    const ticks = range(asked.since, asked.since + asked.length);
    const window = [
      timeAt(asked.since),
      timeAt(asked.since + asked.length),
      sources,
      asked.min_gpu_count,
      asked.regions,
      asked.max_gpu_count,
    ];
    const ask = (name, more = '') =>
      ledger.rows(
        `select * from ${name}($1, $2${more}, sources => $3, min_gpu_count => $4, regions => $5, max_gpu_count => $6)`,
        ...window,
      );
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
    const span = [timeAt(0), timeAt(39), sources];
    expectRows(await ledger.rows(`select * from ${moments}, offers_at(at, sources => $3)`, ...span), snapshots);
    expectRows(
      await ledger.rows(
        `select * from ${moments}, offer_history where source = any ($3) and valid_from <= at and at < valid_to`,
        ...span,
      ),
      snapshots,
    );
    expectRows(
      await ledger.rows('select * from offer_events where source = any ($1)', sources),
      feeds.flatMap(eventsOf),
    );

    const cells = seriesOf(feeds, asked, asked.split).flatMap((series) =>
      bucketsOf(asked).map((bucket) => ({ series, ...bucket })),
    );
    expectRows(
      await ask('stock_history', bucketing),
      cells
        .filter(({ series }) => series.hasStock)
        .map(({ series, time, ticks }) => {
          const avg_offers = mean(ticks.flatMap((tick) => series.stockAt(tick)?.length ?? []));
          return {
            time,
            ...series.name,
            ...stockFigures(series, ticks),
            ...series.hoursOf(ticks.filter(series.stockAt)),
            avg_offers,
          };
        }),
    );
    expectRows(
      await ask('price_history', bucketing),
      cells.flatMap(({ series, time, ticks }) =>
        series.currencies.map((currency) => {
          const { min, best, all, ...hours } = priceFigures(series, currency, ticks);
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
            ...hours,
          };
        }),
      ),
    );

    const wanted = offersAt(feeds, asked.since).filter(isWanted(asked)).filter(canBeHad);
    const inDollars = (offers) => [
      ...pricesIn('USD', offers),
      ...pricesIn('EUR', offers).map((price) => price * USD_PER_EURO),
    ];
    expectRows(
      await ledger.rows(
        `select * from cheapest_offers($1, sources => $2, min_gpu_count => $3, regions => $4, max_gpu_count => $5)
        where rank = 1 and ranked_price is not null`,
        ...window.toSpliced(1, 1),
      ),
      distinct(wanted.map(({ gpu, market }) => ({ gpu, market }))).flatMap((name) => {
        const prices = inDollars(wanted.filter(({ gpu, market }) => gpu === name.gpu && market === name.market));
        return prices.length > 0 ? { ...name, ranked_price: Math.min(...prices) } : [];
      }),
    );

    const whole = seriesOf(feeds, asked, null);
    const stocked = whole.filter(({ hasStock }) => hasStock);
    expectRows(
      await ask('stock_windows'),
      stocked.flatMap((series) => runsOf(series, asked)),
    );
    expectRows(
      await ask('stock_summary'),
      stocked.map((series) => ({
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
            priceFigures(series, currency, ticks).observed_hours >= (ticks.length * TICK_HOURS) / 2
              ? priceFigures(series, currency, ticks).best
              : null,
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
        stocked.flatMap((series) =>
          slots.map((slot) => ({ ...series.name, ...slot, ...stockFigures(series, within(slot)) })),
        ),
      );
    }
  });
  await fc.assert(property, { seed: 20_260_328, numRuns: 50, endOnFailure: true });
});
