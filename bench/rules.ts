/** What 50 alert rules cost Postgres on the market, and whether they delay a poll. Postgres must be on this machine. */
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE_MS, SECOND_MS } from '../src/model/duration.ts';
import { RULES, serveMarket } from './live-market.ts';
import { atMost, report, round } from './measure.ts';
import { processorMs, reportLatePolls, stopAndCheckLog, userOf } from './processes.ts';

/** The quickest source is polled every 10 seconds, which leaves the rules at their usual five. */
const hasten = (intervalMs) => Math.min(Math.max(intervalMs / 6, 10 * SECOND_MS), 20 * SECOND_MS);
const USUAL_PRICES_EVERY_MS = 10 * MINUTE_MS;

/** A connection is known by a statement that only its kind of work makes. */
const CONNECTIONS = `
  select pid, query like '%update_summaries%' as is_summaries, query ~ 'price_summary|filter_values' as is_history,
    state = 'active' or now() - state_change < interval '2 seconds' as is_busy
  from pg_stat_activity
  where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()`;

/** Follows the processor time of the database's connections, also of those that close. */
function postgresMeter(ledger) {
  const known = new Map();
  const sum = (isCounted) => [...known.values()].reduce((total, each) => total + (isCounted(each) ? each.ms : 0), 0);
  return async () => {
    const connections = await ledger.rows(CONNECTIONS);
    for (const { pid, is_summaries, is_history } of connections) {
      const kind = known.get(pid)?.kind ?? (is_summaries ? 'summaries' : is_history ? 'history' : undefined);
      try {
        known.set(pid, { kind, ms: processorMs(pid) });
      } catch (error) {
        // The connection may just have closed.
        if (!['ENOENT', 'ESRCH'].includes(error.code)) throw error;
      }
    }
    if (known.size === 0 && connections.length > 0) throw new Error('Postgres is not on this machine.');
    return {
      steadyMs: sum(({ kind }) => !kind),
      historyMs: sum(({ kind }) => kind === 'history'),
      isReadingHistory: connections.some(({ pid, is_busy }) => is_busy && known.get(pid)?.kind === 'history'),
    };
  };
}

/** Returns the share of a core that Postgres used once the worker had settled, and the time of its usual prices. */
async function runWorker(context, ledger, settings, durationMs) {
  const [worker, read] = [userOf(context, ledger, settings).start('run'), postgresMeter(ledger)];
  async function readFor(waitMs) {
    for (const endsAt = Date.now() + waitMs; Date.now() < endsAt; await sleep(500)) await read();
    return read();
  }
  let before = await readFor(12 * SECOND_MS);
  while (before.isReadingHistory) before = await readFor(SECOND_MS);
  const since = new Date();
  const after = await readFor(durationMs);
  const until = new Date();
  await stopAndCheckLog(worker);
  return { cores: (after.steadyMs - before.steadyMs) / (until - since), historyMs: after.historyMs, until };
}

export async function rules(context) {
  const ledger = await context.copyOfMarket();
  const sources = await serveMarket(context, hasten);
  const without = await runWorker(context, ledger, { sources }, 20 * SECOND_MS);
  const since = new Date();
  const { cores, historyMs, until } = await runWorker(context, ledger, { sources, alerts: RULES }, 40 * SECOND_MS);

  const checked = await ledger.count(
    "gpuledger_private.alert_rules where evaluated_at > $1::timestamptz - interval '6 seconds'",
    until,
  );
  if (checked !== Object.keys(RULES).length) throw new Error(`Only ${checked} rules were being checked.`);
  await reportLatePolls('Late polls, with 50 rules on the market', ledger, sources, since, until);
  report(
    'Cores that those rules use in Postgres',
    `${round(cores)} with them and ${round(without.cores)} without, and ${round(historyMs / SECOND_MS)} s in ten minutes for usual prices`,
    cores - without.cores + historyMs / USUAL_PRICES_EVERY_MS,
    atMost(0.1),
  );
}
