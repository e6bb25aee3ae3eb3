/** Checks that a question about clusters or alerts costs what it asks about, and not what else is stored. */
import { sql } from 'drizzle-orm';
import { DAY_MS, MINUTE_MS } from '../src/model/duration.ts';
import { channelStatus, firingAlerts } from '../src/queries/alerts.ts';
import { claimOutages, claimRows } from '../src/queries/claims.ts';
import { select } from '../src/queries/select.ts';
import { atMost, compare, ms, report } from './measure.ts';

const CONTRACT = {
  ...{ price_per_gpu_hour: 2, currency: 'USD', filters: {} },
  sla: { per: 'cluster', credits: [{ below: 99, percent: 10 }], min_outage: 5 * MINUTE_MS },
};

const ABOUT_NOW = {
  clusters: (db) => select(db, 'fleet_at', { at: sql`now()` }),
  replicas_now: (db) => db.execute(sql`select * from gpuledger.replicas_now`),
  unknown_now: (db) => select(db, 'unknown_now', {}),
  cluster_gone: (db, { since }) => select(db, 'clusters_that_served', { since, regions: ['us-east'] }),
  alerts: firingAlerts,
  channel_status: channelStatus,
};

const ABOUT_A_WINDOW = {
  outages: (db, window) => select(db, 'outages_between', window),
  reliability: (db, window) => select(db, 'reliability', window),
  claim: (db, window) => claimRows(db, CONTRACT, window),
  claim_outages: (db, window) => claimOutages(db, CONTRACT, window),
};

/** Reports the query that the longer history slows most. `daysOf` gives the length of the window in each ledger. */
async function reportGrowth(measure, ledgers, queries, daysOf, { runs, target }) {
  const windows = await Promise.all(
    ledgers.map(async (ledger, index) => {
      const [until] = await ledger.column('select last_snapshot_at from feeds');
      return { since: new Date(until - daysOf[index] * DAY_MS), until, timeZone: 'UTC' };
    }),
  );
  const timed = [];
  for (const [name, ask] of Object.entries(queries)) {
    const [short, long] = await compare(
      ledgers.map((ledger, index) => () => ask(ledger.db, windows[index])),
      runs,
    );
    timed.push({ text: `${name} ${ms(long)} against ${ms(short)}`, ratio: long / short });
  }
  timed.sort((a, b) => b.ratio - a.ratio);
  report(measure, timed.map(({ text }) => text).join(', '), timed[0].ratio, atMost(target));
}

/** The ledgers hold 36 and 360 days of nodes that are replaced, so about 5,000 and 50,000 that are gone. */
export async function deadNodes({ few_nodes, many_nodes }) {
  const ledgers = [few_nodes, many_nodes];
  const level = { runs: 31, target: 1.5 };
  await reportGrowth(
    'Clusters and alerts now, with ten times the dead nodes, times slower',
    ledgers,
    ABOUT_NOW,
    [1, 1],
    level,
  );
  const aboutADay = { ...ABOUT_A_WINDOW, 'ended alerts': (db, window) => select(db, 'alerts_between', window) };
  await reportGrowth('Their last day, times slower', ledgers, aboutADay, [1, 1], level);
  await reportGrowth('Their whole history, times slower', ledgers, ABOUT_A_WINDOW, [36, 360], { runs: 3, target: 12 });
}
