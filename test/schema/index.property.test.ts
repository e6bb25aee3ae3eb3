/** The index against the obvious model: look at every offer in every hour. */
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { updateSummaries } from '../../src/ledger/summaries.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { offer } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { distinct, expectRows, mean, range } from '../support/ticks.ts';

/** The history lies within the 35 days that have hourly summaries. */
const START_MS = +DateTime.utc().minus({ days: 20 }).startOf('day');
const DAYS = 12;
const STALE_HOURS = 6;
const timeAt = (hour) => new Date(START_MS + hour * HOUR_MS);

const [SXM, PCIE, A100] = ['H100 80GB SXM', 'H100 80GB PCIe', 'A100 80GB SXM'];
const modelOf = ({ gpu }) => gpu.split(' ')[0];
const sells = (provider, gpu, market = 'on_demand', currency = 'USD') => ({ provider, gpu, market, currency });

/** What each source may list. Only `acme` and `aws` are a provider's own, and `tracker` is second-hand. */
const SOURCES = {
  reseller: [
    ...['acme', 'bolt', 'cove', 'dune'].map((provider) => sells(provider, SXM)),
    sells('bolt', PCIE),
    sells('bolt', SXM, 'spot'),
    sells('cove', A100, 'on_demand', 'EUR'),
    sells('euro', PCIE, 'on_demand', 'EUR'),
    sells(null, SXM),
  ],
  acme: [sells('acme', SXM), sells('acme', SXM, 'on_demand', 'EUR'), sells('acme', A100)],
  aws: [sells('aws', SXM, 'list'), sells('aws', SXM, 'list_spot')],
  tracker: [
    ...['acme', 'bolt', 'fern', 'aws', 'azure', 'gcp'].map((provider) => sells(provider, PCIE, 'list')),
    sells('aws', SXM, 'list'),
    sells('aws', SXM, 'list_spot'),
    sells('acme', A100, 'list'),
  ],
};

const often = (usual, ...others) => fc.constantFrom(usual, usual, usual, ...others);
const state = fc.record({
  price: fc.constantFrom(2, 2.5, 3, 4, 5, 7),
  is: often('available', 'unavailable', 'absent'),
});
const poll = fc.record({
  waitHours: fc.constantFrom(1, 7, 19, 30, 47, 70),
  holdsHours: fc.constantFrom(9, 26, 45, 72),
  states: fc.array(state, { minLength: 9, maxLength: 9 }),
});
const polls = fc.array(poll, { minLength: 5, maxLength: 9, size: 'max' });
const history = fc.record(Object.fromEntries(Object.keys(SOURCES).map((source) => [source, polls])));
const question = fc.record({
  since: fc.constantFrom(0, 0, 5, 100),
  length: fc.constantFrom(30, 101, DAYS * 24),
  stepHours: fc.constantFrom(5, 24, 24, 48),
  currency: often('USD', 'EUR', 'GBP'),
  gpus: often(null, [SXM]),
  markets: often(null, ['list'], ['spot', 'list_spot']),
});

async function play(ledger, source, catalogue, polls, firstHour = 0) {
  const feed = await feedOf(ledger, 'offers', { source, isSecondHand: source === 'tracker' });
  const recorder = await feed.open();
  let hour = firstHour;
  const snapshots = polls.map(({ waitHours, holdsHours, states }) => {
    hour = Math.min(hour + waitHours, hour + 1 + Math.max(0, Math.floor((DAYS * 24 - hour) / 3)));
    const offers = catalogue.flatMap((sold, index) => {
      const { price, is } = states[index];
      if (is === 'absent' || (is === 'unavailable' && sold.market.startsWith('list'))) return [];
      return { ...sold, cloud_id: String(index), price_per_hour: price, stock: is };
    });
    recorder.add(feed.snapshot(timeAt(hour), offers.map(offer), { staleAfterMs: holdsHours * HOUR_MS }));
    return { source, hour, until: hour + holdsHours, offers };
  });
  await recorder.save();
  return snapshots;
}

/** Returns the offers that count in each hour, and those that are stale. */
function offersByHour(snapshots) {
  const bySource = Object.keys(SOURCES).map((source) => snapshots.filter((each) => each.source === source));
  const providersOf = (own) => distinct(own.flatMap(({ offers }) => offers.flatMap(({ provider }) => provider ?? [])));
  const ownSources = bySource.filter((own) => providersOf(own).length === 1).map(([{ source }]) => source);
  return range(0, 2 * DAYS * 24).map((hour) => {
    const listed = bySource
      .flatMap((own) => own.findLast((each) => each.hour <= hour) ?? [])
      .filter(({ until }) => hour < until + STALE_HOURS)
      .flatMap(({ source, offers, until }) =>
        offers.map((each) => ({ ...each, source, hour, isStale: hour >= until })),
      );
    const supersedes = (own, repeated) =>
      ownSources.includes(own.source) &&
      !own.isStale &&
      own.provider === repeated.provider &&
      modelOf(own) === modelOf(repeated) &&
      (repeated.market.endsWith('spot') || !own.market.endsWith('spot'));
    const isSuperseded = (each) => each.source === 'tracker' && listed.some((own) => supersedes(own, each));
    return listed.filter((each) => each.stock === 'available' && !isSuperseded(each));
  });
}

/** From `firstRateDay` on, a euro is worth a little more each day. The pound never has a rate. */
const dollarsPerEuro = (day) => 1 + day / 20;
function rateOf({ currency, hour }, to, firstRateDay) {
  const day = Math.floor(hour / 24);
  if (currency === to) return 1;
  if (to === 'GBP' || day < firstRateDay) return null;
  return to === 'USD' ? dollarsPerEuro(day) : 1 / dollarsPerEuro(day);
}

function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = share * (sorted.length - 1);
  return sorted[Math.floor(place)] + (place % 1) * (sorted[Math.ceil(place)] - sorted[Math.floor(place)]);
}

/** Returns the series of each label, market and provider that has a price, with its mean best price in each bucket. */
function seriesOf(offers, buckets, asked, firstRateDay) {
  const nameOf = ({ gpu, market, provider }) => JSON.stringify([gpu, market, provider]);
  return distinct(offers.map(nameOf)).flatMap((name) => {
    const own = offers.filter((each) => nameOf(each) === name);
    function inCurrency(currency, rate, leftOut) {
      function bestAt(hour) {
        const rated = own.filter((each) => each.hour === hour && rate(each));
        const best = (isStale) =>
          Math.min(...rated.flatMap((each) => (each.isStale === isStale ? each.price_per_hour * rate(each) : [])));
        return best(false) < Infinity && best(false) <= best(true) + 1e-9 ? best(false) : [];
      }
      const prices = buckets.map((hours) => mean(hours.flatMap(bestAt)));
      const { provider } = own[0];
      const segment = ['aws', 'azure', 'gcp'].includes(provider) ? 'hyperscaler' : 'neocloud';
      return prices.some(Boolean) ? { gpu_model: modelOf(own[0]), segment, provider, currency, prices, leftOut } : [];
    }
    const converted = (each) => rateOf(each, asked.currency, firstRateDay);
    const leftOut = distinct(own.filter((each) => !converted(each)).map(({ currency }) => currency));
    if (own.some(converted)) return inCurrency(asked.currency, converted, leftOut);
    return leftOut.flatMap((currency) => inCurrency(currency, (each) => Number(each.currency === currency), []));
  });
}

function chainOf(series, bucketCount) {
  const providers = distinct(series.map(({ provider }) => provider));
  let before = null;
  let level = 1;
  return range(0, bucketCount).map((bucket) => {
    const prices = providers.map((name) =>
      Math.min(...series.map(({ provider, prices }) => (provider === name && prices[bucket]) || Infinity)),
    );
    const known = prices.filter(Number.isFinite);
    if (known.length > 0) {
      const ratios = prices.flatMap((price, place) => {
        const earlier = (before ?? prices)[place];
        return price < Infinity && earlier < Infinity ? price / earlier : [];
      });
      level = level && ratios.length > 0 ? level * quantile(ratios, 0.5) : null;
      before = prices;
    }
    const [low_price, median_price, high_price] = [0.25, 0.5, 0.75].map((share) =>
      known.length >= 3 ? quantile(known, share) : null,
    );
    const change_percent = known.length > 0 && level ? 100 * (level - 1) : null;
    return { low_price, median_price, high_price, provider_count: known.length, change_percent };
  });
}

function indexOf(byHour, asked, firstRateDay) {
  const hours = range(asked.since, asked.since + asked.length);
  const startOf = (hour) => +timeAt(hour) - (timeAt(hour) % (asked.stepHours * HOUR_MS));
  const starts = distinct(hours.map(startOf));
  const buckets = starts.map((start) => hours.filter((hour) => startOf(hour) === start));
  const isWanted = ({ gpu, market, provider }) =>
    provider && (asked.gpus ?? [gpu]).includes(gpu) && (asked.markets ?? ['on_demand', 'list']).includes(market);
  // The end of the window counts for which currencies are left out.
  const offers = byHour
    .slice(asked.since, asked.since + asked.length + 1)
    .flat()
    .filter(isWanted);
  const series = seriesOf(offers, buckets, asked, firstRateDay);

  return distinct(series.map(({ gpu_model, segment }) => ({ gpu_model, segment }))).flatMap((name) => {
    const own = series.filter(({ gpu_model, segment }) => gpu_model === name.gpu_model && segment === name.segment);
    const currencies = distinct(own.map(({ currency }) => currency));
    const isConverted = currencies.includes(asked.currency);
    const others = distinct([...currencies, ...own.flatMap(({ leftOut }) => leftOut)]).filter(
      (each) => each !== asked.currency,
    );
    return (isConverted ? [asked.currency] : currencies).flatMap((currency) =>
      chainOf(
        own.filter((each) => each.currency === currency),
        buckets.length,
      ).map((figures, bucket) => ({
        time: new Date(starts[bucket]),
        ...name,
        currency,
        unconverted_currencies: isConverted ? others.sort() : [],
        ...figures,
      })),
    );
  });
}

async function expectModel(ledger, byHour, asked, firstRateDay) {
  const { since, length, stepHours, currency, gpus, markets } = asked;
  const query = 'select * from price_index($1, $2, $3, gpus => $4, markets => $5, in_currency => $6)';
  const rows = await ledger.rows(
    query,
    timeAt(since),
    timeAt(since + length),
    `${stepHours} hours`,
    gpus,
    markets,
    currency,
  );
  expectRows(rows, indexOf(byHour, asked, firstRateDay));

  const hour = since + Math.floor(length / 2);
  const ranked = byHour[hour].filter(({ isStale }) => !isStale);
  expectRows(
    await ledger.rows('select * from cheapest_offers($1)', timeAt(hour)),
    ranked.map(({ source, cloud_id }) => ({ source, cloud_id })),
  );
  return rows;
}

test('the index and the ranking are those of a plain model, with and without summaries, as sources are added', async () => {
  const answers = [];
  const questions = fc.array(question, { minLength: 14, maxLength: 14 });
  const property = fc.asyncProperty(
    history,
    fc.constantFrom(0, 0, 4, 99),
    questions,
    async (polls, firstRateDay, asked) => {
      const ledger = await freshLedger();
      const dateOf = (day) => new Date(START_MS + day * DAY_MS).toJSON().slice(0, 10);
      const rates = range(firstRateDay, Math.max(firstRateDay, 20)).map((day) => [
        dateOf(day),
        { USD: dollarsPerEuro(day) },
      ]);
      await recordRates(ledger, Object.fromEntries(rates));
      const snapshots = [];
      const unasked = [...asked];
      async function ask(count) {
        const byHour = offersByHour(snapshots);
        for (const each of unasked.splice(0, count))
          answers.push(...(await expectModel(ledger, byHour, each, firstRateDay)));
      }

      for (const sources of [
        ['reseller', 'tracker'],
        ['acme', 'aws'],
      ]) {
        for (const source of sources) snapshots.push(...(await play(ledger, source, SOURCES[source], polls[source])));
        // The second time, the summaries that the own sources have made stale are still stored.
        await ask(2);
        await updateSummaries(ledger.db);
        await ask(4);
      }

      // Long afterwards, a source lists a second provider. So it never was a provider's own.
      const late = [{ waitHours: 1, holdsHours: 1, states: [{ price: 1, is: 'available' }] }];
      snapshots.push(...(await play(ledger, 'acme', [sells('bolt', SXM)], late, 19 * 24)));
      await ask(2);
    },
  );
  await fc.assert(property, { seed: 20_270_103, numRuns: 4, endOnFailure: true });

  // The histories must have reached each awkward case.
  const seen = (isCase) => answers.filter(isCase).length;
  expect(seen((row) => row.segment === 'hyperscaler' && row.median_price)).toBeGreaterThan(0);
  expect(seen((row) => row.provider_count === 0)).toBeGreaterThan(0);
  expect(seen((row) => row.provider_count > 0 && row.change_percent === null)).toBeGreaterThan(0);
  expect(seen((row) => row.unconverted_currencies.length > 0)).toBeGreaterThan(0);
});
