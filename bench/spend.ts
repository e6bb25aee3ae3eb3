/** Times spend and claims on fleets whose use changes every hour. */
import { sql } from 'drizzle-orm';
import { chance } from '../src/demo/chance.ts';
import { DAY_MS } from '../src/model/duration.ts';
import { claimRows } from '../src/queries/claims.ts';
import { contractsJson } from '../src/queries/contracts.ts';
import { select } from '../src/queries/select.ts';
import { contractOf } from '../test/support/claims.ts';
import { cluster, replica } from '../test/support/items.ts';
import { recordRates } from '../test/support/ledger.ts';
import { range } from '../test/support/ticks.ts';
import { atMost, compare, mention, ms, report } from './measure.ts';
import { recordHourly } from './replicas.ts';

const CLUSTERS = 20;

/** The tables that a cluster has rows in, each with its columns that must differ in a copy. */
const COPIED = {
  clusters: ['key', 'cluster_id'],
  cluster_names: ['key', 'cluster_id', 'name'],
  cluster_spans: ['key', 'cluster'],
  replicas: ['key', 'cluster_key', 'cluster_id', 'replica_id'],
  replica_spans: ['key', 'cluster_key', 'cluster', 'node_id'],
  use_periods: ['key'],
  open_use: ['key'],
};

/** Each node fails about once a week, as the market's do. One cluster is recorded, and the others are copies of it. */
async function recordUsedFleet(ledger, nodes, days, untilMs) {
  await recordHourly(ledger, days, untilMs, (hour) => [
    cluster(
      range(0, nodes / CLUSTERS).map((id) => {
        if (chance(id, hour) < 1 / 168) return replica(`r${id}`, 'down');
        const gpus_busy = Math.floor(9 * chance(hour, id, 1));
        return replica(`r${id}`, 'up', { gpus_allocated: 8, gpus_busy });
      }),
    ),
  ]);
  for (const [table, columns] of Object.entries(COPIED)) {
    const changes = columns.map((name) => `'${name}', ${name} ${name.endsWith('key') ? '# copy' : "|| '-' || copy"}`);
    await ledger.rows(`
      insert into gpuledger_private.${table}
      select copied.*
      from gpuledger_private.${table} original, generate_series(1, ${CLUSTERS - 1}) as copy,
        jsonb_populate_record(original, jsonb_build_object(${changes})) copied`);
  }
  const dates = range(0, days + 2).map((day) => new Date(untilMs - day * DAY_MS).toJSON().slice(0, 10));
  await recordRates(ledger, Object.fromEntries(dates.map((date, day) => [date, { USD: 1.1 + day / 10_000 }])));
  await ledger.db.execute(sql`vacuum analyze`);
}

async function timeQuestions(ledger, nodes, days) {
  const until = new Date();
  await recordUsedFleet(ledger, nodes, days, +until);
  const window = { since: new Date(until - days * DAY_MS), until, timeZone: 'UTC' };
  const renewedAt = new Date(until - (days / 2) * DAY_MS).toJSON();
  const contracts = contractsJson([
    { ...contractOf({ until: renewedAt }), name: 'first' },
    { ...contractOf({ since: renewedAt, committed_gpus: 8 * nodes + 64 }), name: 'renewed' },
  ]);
  const claimed = contractOf({ sla: { credits: { 99: 10 }, min_outage: '5m' } });
  const spend = (more) => () => select(ledger.db, 'spend', { ...window, contracts, ...more });
  const week = { since: new Date(until - 7 * DAY_MS), until, step: '1 day' };
  const [provider, perReplica, converted, claim, use] = await compare(
    [
      spend({}),
      spend({ per: 'replica' }),
      spend({ in_currency: 'EUR' }),
      () => claimRows(ledger.db, claimed, window),
      () => select(ledger.db, 'use_history', week),
    ],
    5,
  );
  return { provider, perReplica, converted, claim, use };
}

export async function spend({ freshLedger }) {
  for (const [period, nodes, days] of [
    ['month', 5000, 30],
    ['year', 400, 365],
  ]) {
    const times = await timeQuestions(await freshLedger(), nodes, days);
    const fleet = `${nodes.toLocaleString('en-US')} nodes with use`;
    report(
      `A ${period} of \`spend\` on ${fleet}, ms`,
      `per replica ${ms(times.perReplica)}`,
      times.provider,
      atMost(1000),
    );
    mention('The same in another currency, ms', 'each day has its own rate', times.converted);
    report(`A ${period} of \`claim\` on those, ms`, '', times.claim, atMost(1000));
    mention('A week of their `use_history` by day, ms', '', times.use);
  }
}
