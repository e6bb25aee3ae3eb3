import { sql } from 'drizzle-orm';
import { decimal, money } from '../../model/format.ts';
import { contractsJson } from '../../queries/contracts.ts';
import type { Row } from '../../queries/select.ts';
import { limitFlag } from '../flags.ts';
import { alphabetical, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

type Month = Row<'monthly_claims'>;

export const LOWER_BOUND_NOTE =
  '≥ marks a month of which some time, or some faults, are not on record. Its claim says more.';

/** A claim is in its contract's currency, so a converted sum only stands beside it. */
function sumText(row: Month, sum: 'bill' | 'credit' | 'lost_value'): string | null {
  const own = money(row[sum], row.currency, 2);
  if (own === null) return null;
  const converted = money(row[`converted_${sum}`], row.converted_currency, 2) ?? 'no rate';
  // More hours on record could raise an uptime as well as lower it, so a credit is no bound.
  const atLeast = row.is_lower_bound && sum !== 'credit' ? '≥ ' : '';
  return `${atLeast}${own}${row.currency === row.converted_currency ? '' : ` (${converted})`}`;
}

export const claims = defineQuestion({
  name: 'claims',
  description: "each contract's months, with their bills and credits",
  about: 'clusters',
  from: 'monthly_claims',
  flags: { most_rows: limitFlag('stop working months out once their claims have had so many rows (default: never)') },
  arguments: ({ settings }) => ({ contracts: contractsJson(settings.contracts) }),
  orders: {
    month: descending('month'),
    contract: alphabetical('contract'),
    state: descending('is_final'),
    bill: descending('converted_bill'),
    credit: descending('converted_credit'),
    lost: descending('converted_lost_value'),
    down: descending('down_hours'),
  },
  defaultOrder: 'month',
  orderBy: () => sql`month desc, contract`,
  columns: () => ({
    month: { header: 'Month', cell: (row) => row.month },
    contract: { header: 'Contract', cell: (row) => row.contract },
    state: { header: 'State', cell: (row) => (row.is_final ? 'over' : 'under way'), spare: 2 },
    bill: { header: 'Bill', cell: (row) => sumText(row, 'bill'), isNumber: true },
    credit: {
      header: 'Credit',
      cell: (row) => sumText(row, 'credit'),
      isNumber: true,
      style: (row) => (row.credit ? 'bold' : 'dim'),
      spare: 0,
    },
    lost: { header: 'Lost value', cell: (row) => sumText(row, 'lost_value'), isNumber: true, spare: 1 },
    down: { header: 'Down h', cell: (row) => decimal(row.down_hours, 2), isNumber: true },
  }),
  summary: (rows) => [rows.some((row) => row.is_lower_bound) ? LOWER_BOUND_NOTE : null],
  whyEmpty: () => 'No contract has covered anything. Add one under "contracts" in gpuledger.yaml.',
});
