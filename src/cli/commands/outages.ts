import { SECOND_MS } from '../../model/duration.ts';
import { clockTime, counted, decimal, duration, hours, windowText } from '../../model/format.ts';
import type { Fields } from '../../model/values.ts';
import {
  CAUSE_ORDERS,
  type CauseRow,
  isCut,
  OUTAGE_ORDERS,
  type OutageRow,
  outageCauses,
  outages as queryOutages,
  type ReliabilityRow,
  reliability,
} from '../../queries/clusters.ts';
import { resolveWindow, type Window } from '../../queries/window.ts';
import { readLedger } from '../ledger.ts';
import { filterCommand, filtersFrom, formatOption, limitOption, sortOption, withWindow } from '../options.ts';
import { printRows } from '../output/data.ts';
import { limitRows } from '../output/limit.ts';
import { printTable } from '../output/table.ts';
import { print } from '../output/terminal.ts';
import { remarkOn } from '../remarks.ts';

export const outages = withWindow(filterCommand('outages', 'clusters'))
  .description('which replicas failed, for how long, and the GPU-hours lost')
  .option('--by-cause', 'count them by their cause, the most frequent first')
  .addOption(sortOption(OUTAGE_ORDERS, 'down and lost put the worst first (default: started)'))
  .addOption(limitOption())
  .addOption(formatOption())
  .action((options) =>
    readLedger(options, async (db) => {
      const { sort, limit, format } = options;
      const filters = filtersFrom(options);
      const window = await resolveWindow(db, { ...options, sources: filters.sources }, ['clusters']);
      const totals = await reliability(db, window, 'source', filters);

      async function show<Row extends Fields>(
        query: Promise<Row[]>,
        isInTime: boolean,
        printAll: (rows: Row[], window: Window) => void,
      ) {
        const rows = await query;
        limitRows(rows, limit, isInTime);
        printRows(rows, format, () => {
          printAll(rows, window);
          for (const total of totals) print(describeTotal(total));
        });
        return rows;
      }
      const rows = options.byCause
        ? await show(outageCauses(db, window, filters, sort && CAUSE_ORDERS[sort]), sort === 'started', printCauses)
        : await show(
            queryOutages(db, window, filters, sort && OUTAGE_ORDERS[sort]),
            (sort ?? 'started') === 'started',
            printOutages,
          );
      const wasObserved = totals.some((total) => total.uptime_ratio !== null);
      const whyEmpty = `${wasObserved ? 'No replica was seen down' : 'No replica was observed'} from ${windowText(window)}.`;
      await remarkOn(db, 'clusters', filters, rows, [whyEmpty, ...totals.map(describeTotal)].join('\n'));
    }),
  );

function printOutages(rows: OutageRow[], window: Window): void {
  const { timeZone } = window;
  const mark = (row: OutageRow) => (isCut(row, window) ? '*' : '');
  print(`Outages from ${windowText(window)}`, 'dim');
  printTable(rows, [
    { header: 'STARTED', cell: (row) => clockTime(row.started_at, timeZone), isNumber: true },
    { header: 'ENDED', cell: (row) => clockTime(row.ended_at, timeZone), isNumber: true, spare: 5 },
    { header: 'CLUSTER', cell: (row) => row.cluster, spare: 4 },
    { header: 'REPLICA', cell: (row) => row.replica_id },
    { header: 'NODE', cell: nodeOf, spare: 3 },
    {
      header: 'DOWN',
      cell: (row) => mark(row) + duration(row.down_seconds * SECOND_MS),
      isNumber: true,
      style: (row) => (row.ended_as ? undefined : 'red'),
    },
    {
      header: 'UNKNOWN',
      cell: (row) => (row.unknown_seconds ? duration(row.unknown_seconds * SECOND_MS) : ''),
      isNumber: true,
      spare: 6,
    },
    { header: 'GPU-H', cell: (row) => decimal(row.lost_gpu_hours, 1), isNumber: true, spare: 1 },
    {
      header: 'OUTCOME',
      cell: (row) => row.ended_as ?? 'still open',
      style: (row) => (row.ended_as ? undefined : 'red'),
      spare: 2,
    },
    { header: 'WHY', cell: (row) => row.status_reason ?? row.status, spare: 0 },
  ]);
  print();
  if (rows.some(mark)) print('* Crosses an edge of the window. Only the time inside is counted.', 'dim');
}

/** Where a replica is named after its node, the node is not given again. */
const nodeOf = ({ node_hostname, node_id, replica_id }: OutageRow) =>
  node_hostname === replica_id ? '' : (node_hostname ?? node_id);

function printCauses(rows: CauseRow[], window: Window): void {
  print(`Causes of outages from ${windowText(window)}`, 'dim');
  printTable(rows, [
    { header: 'OUTAGES', cell: (row) => String(row.outages), isNumber: true, style: () => 'bold' },
    { header: 'NODES', cell: (row) => String(row.nodes), isNumber: true },
    { header: 'DOWN H', cell: (row) => decimal(row.down_hours, 1), isNumber: true },
    { header: 'MEDIAN', cell: (row) => hours(row.median_outage_hours), isNumber: true, spare: 2 },
    { header: 'GPU-H', cell: (row) => decimal(row.lost_gpu_hours, 1), isNumber: true, spare: 1 },
    { header: 'CAUSE', cell: (row) => row.cause ?? '(not given)' },
  ]);
  print();
}

function describeTotal(total: ReliabilityRow): string {
  const parts = [
    counted(total.outages, 'outage'),
    `${decimal(total.down_hours, 1)} replica-hours down`,
    total.missing_replica_hours ? `${decimal(total.missing_replica_hours, 1)} missing` : '',
    total.lost_gpu_hours === null ? 'GPU-hours not known' : `${decimal(total.lost_gpu_hours, 1)} GPU-hours lost`,
  ];
  const unknown = total.unknown_hours > 0 ? ` (${decimal(total.unknown_hours, 1)} replica-hours unknown)` : '';
  return `${total.source}: ${parts.filter(Boolean).join(', ')}${unknown}`;
}
