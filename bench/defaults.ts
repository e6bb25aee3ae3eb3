/** The database's time for every command and dashboard panel at its defaults, on the market's year. */

import { setTimeout as sleep } from 'node:timers/promises';
import { connect, disconnect } from '../src/database/connect.ts';
import { Reading } from '../src/database/reading.ts';
import { DAY_MS } from '../src/model/duration.ts';
import { resolveWindow } from '../src/queries/window.ts';
import { renderReport } from '../src/web/report.tsx';
import { administer } from '../test/support/databases.ts';
import { DASHBOARDS, expand, queriesOf } from '../test/support/grafana.ts';
import { connectAsReader } from '../test/support/roles.ts';
import { atMost, compareTimes, ms, report } from './measure.ts';
import { userOf } from './processes.ts';
import { statementMs } from './statements.ts';

const LIMIT_MS = 200;

/** These are the commands that only read, with the arguments that they cannot do without. `report` is measured apart. */
const COMMANDS = [
  ...['prices', 'prices h100', 'stock', 'stock h100', 'providers h100', 'index h100', 'cost h100 --for 1d'],
  ...['clusters', 'outages', 'reliability', 'claim fleet', 'status', 'sources', 'alerts', 'silence list'],
];

/** No command here polls, so the source's address is never called. */
export const SETTINGS = {
  sources: { reseller: { type: 'prime', base_url: 'http://127.0.0.1:9' } },
  alerts: {
    back: { when: 'in_stock', gpus: ['b200'] },
    cheap: { when: 'price_below', gpus: ['h100'], percent_below_usual: 10 },
    down: { when: 'replica_down' },
    stale: { when: 'feed_stale' },
  },
  contracts: {
    fleet: { sources: ['fleet'], price_per_gpu_hour: 2.5, sla: { per: 'replica', credits: { 99.5: 10, 99: 30 } } },
  },
};

/** Postgres adds a connection's time in statements to this total when the connection ends, if not before. */
async function activeMs(serverUrl, database) {
  const connections = `select from pg_stat_activity where datname = '${database}' and backend_type = 'client backend'`;
  while ((await administer(serverUrl, connections)).length > 0) await sleep(20);
  const [row] = await administer(serverUrl, `select active_time from pg_stat_database where datname = '${database}'`);
  return row.active_time;
}

/** Runs the real command. Its time is the sum of its statements, on new connections with nothing planned yet. */
function commandTimers({ market, serverUrl, cleanUp }) {
  const user = userOf({ cleanUp }, market, SETTINGS);
  return COMMANDS.map((command) => ({
    name: `\`${command}\``,
    async measure() {
      await market.closeConnections();
      const before = await activeMs(serverUrl, market.database);
      const { code, stderr } = await user.run(...command.split(' '));
      if (code !== 0) throw new Error(`gpuledger ${command} failed: ${stderr}`);
      return (await activeMs(serverUrl, market.database)) - before;
    },
  }));
}

async function reportTimers({ market }) {
  const sent = [];
  const db = connect(market.url);
  db.$client.options.debug = (_connection, query, parameters) => {
    if (query.includes('gpuledger.')) sent.push({ query, parameters });
  };
  const window = await resolveWindow(db, {}, ['offers', 'clusters']);
  await renderReport({ db: new Reading(db), window, filters: {}, currency: 'USD', settings: {} });
  await disconnect(db);
  return sent.map(({ query, parameters }) => ({
    name: [...new Set(query.match(/(?<=gpuledger\."?)\w+/g))].map((name) => `\`${name}\``).join(' + '),
    measure: () => statementMs(market, query, { parameters }),
  }));
}

async function dashboardTimers({ market, cleanUp }) {
  const reader = await connectAsReader(market, cleanUp, 'grafana');
  return DASHBOARDS.flatMap((dashboard) => {
    const [, days] = /^now-(\d+)d$/.exec(dashboard.time.from);
    const view = () => ({ from: new Date(Date.now() - days * DAY_MS), to: new Date() });
    return queriesOf(dashboard).map(({ panel, sql }) => ({
      name: `${dashboard.title}: ${panel.title}`,
      measure: () => statementMs(reader, expand(sql, dashboard, panel, view())),
    }));
  });
}

export async function defaults(context) {
  const groups = {
    commands: commandTimers,
    'statements of `report`': reportTimers,
    'dashboard queries': dashboardTimers,
  };
  for (const [group, timersOf] of Object.entries(groups)) {
    await context.market.summarize();
    const timed = [];
    for (const { name, measure } of await timersOf(context))
      timed.push({ name, time: (await compareTimes([measure], 3))[0] });
    timed.sort((a, b) => b.time - a.time);
    const shown = timed.filter(({ time }, place) => place < 3 || time > LIMIT_MS);
    report(
      `The slowest of ${timed.length} ${group}, in ms`,
      shown.map(({ name, time }) => `${name} ${ms(time)}`).join(', '),
      timed[0].time,
      atMost(LIMIT_MS),
    );
  }
}
