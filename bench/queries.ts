import { connect, disconnect } from '../src/database/connect.ts';
import { readerExists, readerStatements } from '../src/database/reader.ts';
import { DAY_MS } from '../src/model/duration.ts';
import { clustersNow, outages, reliability, unknownNow } from '../src/queries/clusters.ts';
import { resolveWindow } from '../src/queries/window.ts';
import { renderReport } from '../src/web/page.ts';
import { urlFor } from '../test/support/databases.ts';
import { DASHBOARDS, expand, queriesOf } from '../test/support/grafana.ts';
import { ledgerAt } from '../test/support/ledger.ts';
import { BASELINE_QUERIES } from './baseline.ts';
import { FOUR_GPUS } from './market.ts';
import { atLeast, atMost, compare, ms, report } from './measure.ts';

export async function history({ year, month }) {
  const [until] = await month.column("select max(started_at) from polls where source = 'market'");
  const lastDays = (days) => [new Date(until - days * DAY_MS), until];
  const fourForADay = [...lastDays(1), FOUR_GPUS];

  for (const [name, baselineQuery] of Object.entries(BASELINE_QUERIES)) {
    const query = `select * from ${name}($1, $2, '5 minutes', gpus => $3)`;
    const [young, aged, baseline] = await compare([
      () => month.rows(query, ...fourForADay),
      () => year.rows(query, ...fourForADay),
      () => month.rows(baselineQuery, ...fourForADay),
    ]);
    report(
      `\`${name}\`, a day of four GPUs, times faster`,
      `${ms(young)} against ${ms(baseline)}`,
      baseline / young,
      atLeast(15),
    );
    report('The same with a year stored, times slower', ms(aged), aged / young, atMost(1.5));
  }

  const [young, aged] = await compare(
    [month, year].map((ledger) => () => ledger.rows('select * from offers_now')),
    21,
  );
  report(
    '`offers_now` with a year stored, times slower',
    `${ms(aged)} against ${ms(young)}`,
    aged / young,
    atMost(1.5),
  );

  const oneGpu = (days, step) => () =>
    year.rows(`select * from price_history($1, $2, '${step}', gpus => '{H100}')`, ...lastDays(days));
  const [byDay, byHour] = await compare([oneGpu(365, '1 day'), oneGpu(30, '1 hour')]);
  report(
    'A year of one GPU by day, against 30 days by hour',
    `${ms(byDay)} against ${ms(byHour)}`,
    byDay / byHour,
    atMost(8),
  );
}

/** The statements that the report and the commands send at their defaults. `prices` and `stock` are the report's too. */
async function productQueries(url) {
  const sent = [];
  const logger = {
    logQuery: (query, parameters) =>
      sent.push({ name: query.match(/(?<=gpuledger\.)\w+/g)?.join(' + '), query, parameters }),
  };
  const db = connect(url, { logger });

  const window = await resolveWindow(db, {}, ['offers', 'clusters']);
  await renderReport({ db, window, filters: {}, currency: 'USD' });
  await Promise.all([
    clustersNow(db, {}),
    unknownNow(db),
    outages(db, window, {}),
    reliability(db, window, 'source', {}),
  ]);
  await disconnect(db);
  return sent;
}

/** Connects as Grafana does. */
async function readerOf(ledger, cleanUp) {
  await ledger.rows(
    (await readerStatements(ledger.db, 'grafana', await readerExists(ledger.db, 'grafana'))).join('\n'),
  );
  return ledgerAt(urlFor(ledger.url, 'grafana', new URL(ledger.url).pathname), cleanUp);
}

export async function defaults({ year, cleanUp }) {
  const view = { from: new Date(Date.now() - 7 * DAY_MS), to: new Date() };
  const panels = DASHBOARDS.flatMap((dashboard) =>
    queriesOf(dashboard).map(({ panel, sql }) => ({
      name: panel.title,
      query: expand(sql, dashboard, panel, view),
      parameters: [],
    })),
  );
  const groups = [
    ['dashboard', await readerOf(year, cleanUp), panels],
    ['report or command', year, await productQueries(year.url)],
  ];
  for (const [group, ledger, queries] of groups) {
    const timed = [];
    for (const { name, query, parameters } of queries)
      timed.push({ name, time: (await compare([() => ledger.rows(query, ...parameters)], 3))[0] });
    const slowest = timed.sort((a, b) => b.time - a.time).slice(0, 4);
    report(
      `The slowest of ${timed.length} ${group} queries, in ms`,
      slowest.map(({ name, time }) => `${name} ${ms(time)}`).join(', '),
      slowest[0].time,
      atMost(500),
    );
  }
}
