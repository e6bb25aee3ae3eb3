/** Times a year of the questions about clusters: on 5,000 nodes, and on the market's 400. */
import { DAY_MS } from '../src/model/duration.ts';
import { claimRows } from '../src/queries/claims.ts';
import { contractsJson } from '../src/queries/contracts.ts';
import { select } from '../src/queries/select.ts';
import { contractOf } from '../test/support/claims.ts';
import { FLEET_CONTRACT } from './large-fleet.ts';
import { atLeast, atMost, compare, mention, ms, report } from './measure.ts';

/** The year ends at the ledger's last snapshot, so that it is the same in two that were simulated at different times. */
async function lastYearOf(ledger) {
  const [until] = await ledger.column("select max(last_snapshot_at) from feeds where kind = 'clusters'");
  return { since: new Date(until - 365 * DAY_MS), until, timeZone: 'UTC' };
}

export async function reliability({ large_fleet, released_large_fleet }) {
  async function asking(ledger, call) {
    const { since, until } = await lastYearOf(ledger);
    return () => ledger.rows(`select * from ${call}`, since, until);
  }
  for (const [per, times] of Object.entries({ cluster: 5, node: 3 })) {
    const call = `reliability($1, $2, '${per}')`;
    const [nowMs, beforeMs] = await compare(
      [await asking(large_fleet, call), await asking(released_large_fleet, call)],
      5,
    );
    const measure = `A year of \`reliability\` on 5,000 nodes, by ${per}: times faster than 0.2.0`;
    report(measure, `${ms(nowMs)} against ${ms(beforeMs)}`, beforeMs / nowMs, atLeast(times));
  }

  const latest = await asking(large_fleet, 'outages_between($1, $2) order by started_at desc limit 100');
  const [outagesMs, causesMs] = await compare([latest, await asking(large_fleet, 'outage_causes($1, $2)')], 3);
  mention('The latest 100 `outages` of that year, ms', `and its \`causes\` ${ms(causesMs)}`, outagesMs);
}

export async function marketBills({ market }) {
  const window = await lastYearOf(market);
  const contract = contractOf(FLEET_CONTRACT);
  const [claimMs, spendMs] = await compare(
    [
      () => claimRows(market.db, contract, window),
      () => select(market.db, 'spend', { ...window, contracts: contractsJson([contract]) }),
    ],
    5,
  );
  report("A year of `claim` on the market's 400 nodes, ms", 'for each replica', claimMs, atMost(1000));
  report("A year of `spend` on the market's 400 nodes, ms", '', spendMs, atMost(1000));
}
