/** What the rows of `spend` lack, in words. */
import { decimal } from '../model/format.ts';
import type { Row } from './select.ts';

export type SpendRow = Row<'spend'>;

type Hours = keyof SpendRow & `${string}_hours`;
type Names = 'unconverted_currencies' | 'overlapping_contracts' | 'shared_with';

/** Rounds as the tables do, except that a few seconds are not shown as no hours. */
export const someHours = (hours: number): string | null => decimal(Math.max(hours, 0.01), 2);

const listed = new Intl.ListFormat('en');

/** Says whatever could make the figures too small or too large. */
export function spendCaveats(rows: SpendRow[], currency: string): string[] {
  const total = (column: Hours) => rows.reduce((sum, row) => sum + (row[column] ?? 0), 0);
  const most = (column: Hours) => rows.reduce((highest, row) => Math.max(highest, row[column] ?? 0), 0);
  const names = (column: Names) => listed.format(new Set(rows.flatMap((row) => row[column])));
  const about = (hours: number, sentence: (amount: string | null) => string) => hours > 0 && sentence(someHours(hours));

  const unconverted = names('unconverted_currencies');
  const overlapping = names('overlapping_contracts');
  const sharing = names('shared_with');
  const hasUse = rows.some((row) => row.used_gpu_hours !== null);
  const caveats = [
    about(
      total('unpriced_gpu_hours'),
      (hours) =>
        `${hours} GPU-hours have no price in ${currency}, and are left out of the cost.${unconverted ? '' : ' A contract can give them one.'}`,
    ),
    unconverted &&
      `Prices in ${unconverted} are left out on the days with no exchange rate. A source of type ecb brings the rates of most currencies. Otherwise, choose another currency.`,
    about(
      total('uncounted_hours'),
      (hours) =>
        `${hours} replica-hours have no number of GPUs. They are left out of the GPU-hours, and of the cost unless they have their own price.`,
    ),
    about(
      most('unrecorded_hours'),
      (hours) =>
        `The record of some clusters lacks at least ${hours} hours of the window, so the cost is a lower bound.`,
    ),
    about(
      most('cluster_unobserved_hours'),
      (hours) =>
        `Some clusters were not observed for at least ${hours} hours. Only a replica that was there both before and after is billed for that time.`,
    ),
    about(
      total('unobserved_gpu_hours'),
      (hours) => `${hours} GPU-hours are billed but were not observed. They count as neither down nor idle.`,
    ),
    hasUse &&
      about(
        total('unknown_use_gpu_hours'),
        (hours) => `The use of ${hours} GPU-hours is not known, so the idle cost is a lower bound.`,
      ),
    about(total('shortfall_gpu_hours'), (hours) => `${hours} GPU-hours were committed and paid for, but not listed.`),
    about(
      total('list_price_gpu_hours'),
      (hours) => `${hours} GPU-hours are at their provider's list price, which may not be what it bills.`,
    ),
    about(
      total('stopped_gpu_hours'),
      (hours) =>
        `${hours} GPU-hours were switched off, and are left out of the cost. Their provider still bills for them.`,
    ),
    rows.some((row) => !row.reports_faults) &&
      'Some providers have no word for a fault, so the cost of down time is a lower bound.',
    overlapping &&
      `The contracts ${overlapping} cover some of the same replicas at once. Of those that cover a replica, the first in the settings counts.`,
    sharing &&
      `The sources ${sharing} list some of the same nodes at once, and each counts them. If they are the same machines, let one source describe the other.`,
  ];
  return caveats.flatMap((caveat) => caveat || []);
}
