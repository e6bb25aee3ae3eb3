import { Option } from '@commander-js/extra-typings';
import { decimal, hours, percent, windowText } from '../../model/format.ts';
import {
  GROUPINGS,
  type Grouping,
  reliability as queryReliability,
  RELIABILITY_ORDERS,
  type ReliabilityRow,
} from '../../queries/clusters.ts';
import { resolveWindow, type Window } from '../../queries/window.ts';
import { readLedger } from '../ledger.ts';
import { filterCommand, filtersFrom, formatOption, limitOption, sortOption, withWindow } from '../options.ts';
import { printRows } from '../output/data.ts';
import { limitRows } from '../output/limit.ts';
import { printTable } from '../output/table.ts';
import { print } from '../output/terminal.ts';
import { remarkOn } from '../remarks.ts';

export const reliability = withWindow(filterCommand('reliability', 'clusters'))
  .description('uptime, MTBF, MTTR and lost GPU-hours, the worst first')
  .addOption(new Option('--per <grouping>', 'what each row is').choices(GROUPINGS).default('cluster' as const))
  .addOption(sortOption(RELIABILITY_ORDERS, 'what makes a row the worst (default: uptime)'))
  .addOption(limitOption())
  .addOption(formatOption())
  .action((options) =>
    readLedger(options, async (db) => {
      const filters = filtersFrom(options);
      const window = await resolveWindow(db, { ...options, sources: filters.sources }, ['clusters']);
      const rows = await queryReliability(
        db,
        window,
        options.per,
        filters,
        RELIABILITY_ORDERS[options.sort ?? 'uptime'],
      );
      limitRows(rows, options.limit);
      printRows(rows, options.format, () => printReliability(rows, options.per, window));
      await remarkOn(db, 'clusters', filters, rows, `No replica was observed from ${windowText(window)}.`);
    }),
  );

function printReliability(rows: ReliabilityRow[], per: Grouping, window: Window): void {
  print(`Reliability from ${windowText(window)}`, 'dim');
  printTable(rows, [
    { header: per === 'all' ? 'OF' : per.toUpperCase(), cell: (row) => row.name ?? '(not known)' },
    { header: 'CLUSTER', cell: (row) => (per === 'replica' ? row.cluster : null), spare: 4 },
    { header: 'SOURCE', cell: (row) => (per === 'source' ? null : row.source), spare: 7 },
    { header: 'REPLICAS', cell: (row) => (per === 'replica' ? null : String(row.replicas)), isNumber: true, spare: 6 },
    { header: 'UPTIME', cell: (row) => percent(row.uptime_ratio, 2), isNumber: true, style: () => 'bold' },
    { header: 'ALL UP', cell: (row) => percent(row.all_up_ratio, 2), isNumber: true, spare: 2 },
    { header: 'OUTAGES', cell: (row) => String(row.outages), isNumber: true },
    { header: 'DOWN H', cell: (row) => decimal(row.down_hours, 1), isNumber: true },
    { header: 'MISSING H', cell: (row) => decimal(row.missing_replica_hours || null, 1), isNumber: true, spare: 1 },
    { header: 'MAINT. H', cell: (row) => decimal(row.maintenance_hours || null, 1), isNumber: true, spare: 2 },
    { header: 'UNKNOWN H', cell: (row) => decimal(row.unknown_hours, 1), isNumber: true },
    { header: 'MTBF', cell: (row) => hours(row.mtbf_hours), isNumber: true, spare: 5 },
    { header: 'MTTR', cell: (row) => hours(row.mttr_hours), isNumber: true, spare: 3 },
    { header: 'LOST GPU-H', cell: (row) => decimal(row.lost_gpu_hours, 1), isNumber: true },
  ]);
}
