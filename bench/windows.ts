/** Prices and stock over windows: from summaries, from spans, and in DuckDB. */
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../src/model/duration.ts';
import { Tally } from './agreement.ts';
import { withDuckdb } from './duckdb/parquet.ts';
import { askDuckdb, askDuckdbOfOneSource } from './duckdb/queries.ts';
import { GPUS } from './market/sources.ts';
import { FOUR_GPUS } from './market.ts';
import { atLeast, atMost, compareTimes, median, ms, report, round } from './measure.ts';
import { timedAnswer } from './statements.ts';

const HISTORIES = ['price_history', 'stock_history'];
const FUNCTIONS = [...HISTORIES, 'price_summary', 'stock_summary'];

const WINDOWS = [
  { title: 'a year by day', days: 365, stepMs: DAY_MS, timesFaster: 10 },
  { title: '30 days by hour', days: 30, stepMs: HOUR_MS, timesFaster: 3 },
];

const SELECTIONS = [
  { title: 'all GPUs', functions: FUNCTIONS },
  { title: 'at least 8 GPUs', functions: FUNCTIONS, minGpuCount: 8 },
  { title: 'one GPU by provider', functions: HISTORIES, gpus: [GPUS[0].label], splitBy: 'provider' },
];

const PLACES_AND_SOURCES = [
  { title: 'one region', region: 'eu_north' },
  { title: 'one country', country: 'US' },
  { title: 'split by source', splitBy: 'source' },
];

/** No summaries have these sets of offers. */
const MIXES = {
  'at least 2 GPUs in five countries': "min_gpu_count => 2, countries => '{US,CA,FI,DE,JP}'",
  'at least 4 GPUs, by region': "min_gpu_count => 4, split_by => 'region'",
  'three sources in two regions': "sources => '{reseller,aggregator,cloud-3}', regions => '{united_states,eu_west}'",
  'one GPU, at least 2 of it, by provider': `gpus => '{${GPUS[0].label}}', min_gpu_count => 2, split_by => 'provider'`,
};

const literal = (timeMs) => `'${new Date(timeMs).toJSON()}'`;

function callOf(name, { sinceMs, untilMs, stepMs, gpus, minGpuCount, region, country, splitBy, mix }) {
  const parameters = [
    literal(sinceMs),
    literal(untilMs),
    HISTORIES.includes(name) && `'${stepMs} milliseconds'`,
    gpus && `gpus => '{${gpus}}'`,
    minGpuCount && `min_gpu_count => ${minGpuCount}`,
    region && `regions => '{${region}}'`,
    country && `countries => '{${country}}'`,
    splitBy && `split_by => '${splitBy}'`,
    mix,
  ];
  return `select * from ${name}(${parameters.filter(Boolean).join(', ')})`;
}

/** DuckDB has produced every row when `ask` returns. Turning them into objects is not timed. */
async function timedDuckdb(ask) {
  const startedAt = performance.now();
  const result = await ask();
  return { time: performance.now() - startedAt, rows: await result.getRowObjectsJS() };
}

/** Returns the first answer with the median time. What takes seconds varies little, and is run only once. */
async function repeated(answer) {
  const answers = [await answer()];
  while (answers.length < 5 && answers.reduce((total, { time }) => total + time, 0) < 2000)
    answers.push(await answer());
  return { rows: answers[0].rows, time: median(answers.map(({ time }) => time)) };
}

/**
 * DuckDB's queries follow the six-hour rule for stale offers, except in the two means over all offers, which count the
 * time that the rule hides. Those are compared only in buckets that were observed whole. DuckDB has no row for a bucket
 * that was not observed at all, so its lists of daily prices lack such days.
 */
function duckdbAllowances({ sinceMs, untilMs, stepMs }) {
  function isWhole({ time, observed_hours }) {
    const lengthMs = Math.min(+time + stepMs, untilMs) - Math.max(+time, sinceMs);
    return Math.abs(observed_hours * HOUR_MS - lengthMs) < 0.5;
  }
  return {
    mayDiffer: (row) => (row.time && !isWhole(row) ? ['avg_price_per_gpu_hour', 'avg_offers'] : []),
    mayLack: (row) => row.observed_hours === 0,
  };
}

const withoutEmptyDays = (rows) =>
  rows.map((row) =>
    row.daily_best_prices ? { ...row, daily_best_prices: row.daily_best_prices.filter(Number.isFinite) } : row,
  );

export async function longWindows({ market }) {
  const [withSpans, withDuck] = [new Tally(), new Tally()];
  await withDuckdb(market.parquetFolder, async (duckdb) => {
    for (const { title: window, days, stepMs, timesFaster } of WINDOWS) {
      for (const { title: selection, functions, ...filters } of SELECTIONS) {
        for (const name of functions) {
          await market.summarize();
          const untilMs = Date.now();
          const question = { sinceMs: untilMs - days * DAY_MS, untilMs, stepMs, ...filters };
          const call = callOf(name, question);
          const fromSpans = await repeated(() => timedAnswer(market, call, { fromSpans: true }));
          const ours = await repeated(() => timedAnswer(market, call));
          const duck = await repeated(() => timedDuckdb(() => askDuckdb(duckdb, market.parquetFolder, name, question)));

          const title = `\`${name}\`, ${HISTORIES.includes(name) ? window : window.replace(/ by .*/, '')}, ${selection}`;
          withSpans.add(title, ours.rows, fromSpans.rows);
          withDuck.add(title, withoutEmptyDays(ours.rows), withoutEmptyDays(duck.rows), duckdbAllowances(question));
          reportTimesFaster(`${title}: times faster than from spans`, ours, fromSpans, timesFaster);
          reportTimesFaster('The same, times faster than DuckDB', ours, duck, timesFaster);
        }
      }
    }
  });
  report('Their rows that differ without summaries', `of ${round(withSpans.rows)}`, withSpans.differing, atMost(0));
  report("Their rows that differ from DuckDB's", `of ${round(withDuck.rows)}`, withDuck.differing, atMost(0));
}

function lastYear() {
  const untilMs = Date.now();
  return { sinceMs: untilMs - 365 * DAY_MS, untilMs, stepMs: DAY_MS };
}

function reportTimesFaster(measure, ours, theirs, times) {
  report(measure, `${ms(ours.time)} against ${ms(theirs.time)}`, theirs.time / ours.time, atLeast(times));
}

/** A year of some of the market's offers, against the last release, and a year of the index. */
export async function filteredYears({ market, released_market }) {
  async function againstRelease(title, name, question, times) {
    const call = callOf(name, question);
    const ours = await repeated(() => timedAnswer(market, call));
    const released = await repeated(() => timedAnswer(released_market, call));
    reportTimesFaster(`\`${name}\`, a year by day, ${title}: times faster than 0.2.0`, ours, released, times);
    return ours;
  }

  await market.summarize();
  const { sinceMs, untilMs } = lastYear();
  const index = `select * from price_index(${literal(sinceMs)}, ${literal(untilMs)}, '1 day')`;
  const { time, rows } = await repeated(() => timedAnswer(market, index));
  report('`price_index`, the last 365 days of every GPU, in ms', `${round(rows.length)} rows`, time, atMost(300));

  const tally = new Tally();
  await withDuckdb(market.parquetFolder, async (duckdb) => {
    for (const { title, ...filters } of PLACES_AND_SOURCES) {
      for (const name of HISTORIES) {
        const question = { ...lastYear(), ...filters };
        const ours = await againstRelease(title, name, question, 10);
        const duck = await repeated(() => timedDuckdb(() => askDuckdb(duckdb, market.parquetFolder, name, question)));
        reportTimesFaster('The same, times faster than DuckDB', ours, duck, 10);
        tally.add(`${name}, ${title}`, ours.rows, duck.rows, duckdbAllowances(question));
      }
    }
  });
  report("Their rows that differ from DuckDB's", `of ${round(tally.rows)}`, tally.differing, atMost(0));

  for (const [title, mix] of Object.entries(MIXES)) {
    for (const name of HISTORIES) await againstRelease(title, name, { ...lastYear(), mix }, 3);
  }
}

/**
 * DuckDB is timed on a short statement that takes every poll to be exactly on its minute. Each is a little late, so the
 * answers are compared with those of its exact statement, which is slower.
 */
export async function shortWindow({ year }) {
  const [lastPollAt] = await year.column('select last_snapshot_at from feeds');
  const [stepMs, tally] = [5 * MINUTE_MS, new Tally()];
  const untilMs = lastPollAt - (lastPollAt % stepMs);
  const gpus = await year.column('select distinct gpu from offers_at(now(), gpus => $1)', FOUR_GPUS);
  const question = { sinceMs: untilMs - DAY_MS, untilMs, stepMs, gpus };
  await withDuckdb(year.parquetFolder, async (duckdb) => {
    for (const name of HISTORIES) {
      const answers = [
        () => timedAnswer(year, callOf(name, question)),
        () => timedDuckdb(() => askDuckdbOfOneSource(duckdb, year.parquetFolder, name, question)),
      ];
      const [ours, duck] = await compareTimes(
        answers.map((answer) => async () => (await answer()).time),
        15,
      );
      const title = `\`${name}\`, a day of four GPUs by 5 minutes`;
      report(`${title}: times faster than DuckDB`, `${ms(ours)} against ${ms(duck)}`, duck / ours, atLeast(1));
      const exact = await timedDuckdb(() => askDuckdb(duckdb, year.parquetFolder, name, question));
      tally.add(title, (await answers[0]()).rows, exact.rows, duckdbAllowances(question));
    }
  });
  report("Their rows that differ from DuckDB's", `of ${round(tally.rows)}`, tally.differing, atMost(0));
}
