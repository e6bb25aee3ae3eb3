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
  { title: 'one GPU by provider', functions: HISTORIES, gpus: [GPUS[0].label], byProvider: true },
];

const literal = (timeMs) => `'${new Date(timeMs).toJSON()}'`;

function callOf(name, { sinceMs, untilMs, stepMs, gpus, minGpuCount, byProvider }) {
  const parameters = [
    literal(sinceMs),
    literal(untilMs),
    HISTORIES.includes(name) && `'${stepMs} milliseconds'`,
    gpus && `gpus => '{${gpus}}'`,
    minGpuCount && `min_gpu_count => ${minGpuCount}`,
    byProvider && "split_by => 'provider'",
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
          for (const [measure, { time }] of [
            [`${title}: times faster than from spans`, fromSpans],
            ['The same, times faster than DuckDB', duck],
          ])
            report(measure, `${ms(ours.time)} against ${ms(time)}`, time / ours.time, atLeast(timesFaster));
        }
      }
    }
  });
  report('Their rows that differ without summaries', `of ${round(withSpans.rows)}`, withSpans.differing, atMost(0));
  report("Their rows that differ from DuckDB's", `of ${round(withDuck.rows)}`, withDuck.differing, atMost(0));
}

/** The window ends at the last poll, so that it is made of whole minutes, as DuckDB's short statement needs. */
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
      // DuckDB has no row for a bucket with nothing in stock.
      const mayLack = (row) => row.in_stock_hours === 0 || row.in_stock_ratio === 0;
      tally.add(title, (await answers[0]()).rows, (await answers[1]()).rows, { mayLack });
    }
  });
  report("Their rows that differ from DuckDB's", `of ${round(tally.rows)}`, tally.differing, atMost(0));
}
