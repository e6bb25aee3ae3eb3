/** Spend reads the months of a long window together. That must change no figure of any month. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/model/duration.ts';
import { freshLedger, recordRates } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';
import { contractsOf, histories, question, recordAnew, storeContractsOf } from './fleet-histories.ts';

const timeAt = (tick) => new Date(Date.parse('2025-01-03Z') + tick * 9 * DAY_MS);
const MONTHS = range(1, 11).map((month) => `2025-${String(month).padStart(2, '0')}`);

/** These may be added up over months. The others are compared in each month's own row. */
const SUMS = ['gpu_hours', 'cost', 'down_cost', 'idle_cost', 'unobserved_gpu_hours', 'shortfall_gpu_hours'];
const sumsOf = (rows) => `
  select per, coalesce(source || cluster_id, name) as name, replica_id, ${SUMS.map((name) => `coalesce(sum(${name}), 0) as ${name}`)}
  from ${rows} where per <> 'month' group by 1, 2, 3 order by 1, 2, 3`;

test('a long window has the figures of its months, each asked for by itself', async () => {
  const ledger = await freshLedger();
  const groupings = "'{month,provider,contract,replica}'";
  const whole = `spend_breakdown('${MONTHS[0]}-01Z', '2025-11-01Z', ${groupings})`;
  const apart = `
    (select (month || '-01')::timestamp from unnest('{${MONTHS}}'::text[]) as month) asked (start),
    spend_breakdown(start at time zone 'UTC', (start + interval '1 month') at time zone 'UTC', ${groupings}) spent`;

  const property = fc.asyncProperty(histories, question, async (sources, { contracts }) => {
    await recordAnew(ledger, sources, timeAt);
    await storeContractsOf(ledger, contractsOf(contracts), timeAt);
    await recordRates(ledger, { '2025-01-28': { USD: 2 }, '2025-03-14': { USD: 4 }, '2025-06-27': { USD: 3 } });

    const months = await ledger.rows(`select spent.* from ${apart} where per = 'month' order by name`);
    expect(await ledger.rows(`select * from ${whole} where per = 'month'`)).toEqual(months);
    expect(await ledger.rows(sumsOf(whole))).toEqual(await ledger.rows(sumsOf(apart)));
  });
  await fc.assert(property, { seed: 20_270_102, numRuns: 15, endOnFailure: true });
});
