import { SECOND_MS } from '../../model/duration.ts';
import { clockTime, counted, decimal, duration, windowText } from '../../model/format.ts';
import { type OutageRow, outages as queryOutages, type ReliabilityRow, reliability } from '../../queries/clusters.ts';
import { resolveWindow, type Window } from '../../queries/window.ts';
import { readLedger } from '../ledger.ts';
import { filterCommand, filtersFrom, formatOption, withWindow } from '../options.ts';
import { printRows } from '../output/data.ts';
import { printTable } from '../output/table.ts';
import { print } from '../output/terminal.ts';
import { remarkOn } from '../remarks.ts';

export const outages = withWindow(filterCommand('outages', 'clusters'))
  .description('which replicas failed, for how long, and the GPU-hours lost')
  .addOption(formatOption())
  .action((options) =>
    readLedger(options, async (db) => {
      const filters = filtersFrom(options);
      const window = await resolveWindow(db, { ...options, sources: filters.sources }, ['clusters']);
      const [rows, totals] = await Promise.all([
        queryOutages(db, window, filters),
        reliability(db, window, 'source', filters),
      ]);
      printRows(rows, options.format, () => {
        printOutages(rows, window);
        for (const total of totals) print(describeTotal(total));
      });
      const wasObserved = totals.some((total) => total.uptime_ratio !== null);
      const whyEmpty = `${wasObserved ? 'No replica was seen down' : 'No replica was observed'} from ${windowText(window)}.`;
      await remarkOn(db, 'clusters', filters, rows, [whyEmpty, ...totals.map(describeTotal)].join('\n'));
    }),
  );

function printOutages(rows: OutageRow[], window: Window): void {
  const { since, until, timeZone, endsNow } = window;
  const isCut = ({ started_at, ended_at }: OutageRow) => started_at < since || (ended_at ? ended_at > until : !endsNow);
  const mark = (row: OutageRow) => (isCut(row) ? '*' : '');
  print(`Outages from ${windowText(window)}`, 'dim');
  printTable(rows, [
    { header: 'STARTED', cell: (row) => clockTime(row.started_at, timeZone), isNumber: true },
    { header: 'ENDED', cell: (row) => clockTime(row.ended_at, timeZone), isNumber: true, spare: 5 },
    { header: 'CLUSTER', cell: (row) => row.cluster, spare: 3 },
    { header: 'REPLICA', cell: (row) => row.replica_id },
    { header: 'NODE', cell: (row) => row.node_hostname ?? row.node_id, spare: 2 },
    { header: 'DOWN', cell: (row) => mark(row) + duration(row.down_seconds * SECOND_MS), isNumber: true },
    {
      header: 'UNKNOWN',
      cell: (row) => (row.unknown_seconds ? duration(row.unknown_seconds * SECOND_MS) : ''),
      isNumber: true,
      spare: 6,
    },
    { header: 'GPU-H', cell: (row) => decimal(row.lost_gpu_hours, 1), isNumber: true },
    {
      header: 'OUTCOME',
      cell: (row) => row.ended_as ?? 'still open',
      style: (row) => (row.ended_as ? undefined : 'red'),
      spare: 1,
    },
    { header: 'WHY', cell: (row) => row.status_reason ?? row.status, spare: 4 },
  ]);
  print();
  if (rows.some(isCut)) print('* Crosses an edge of the window. Only the time inside is counted.', 'dim');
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
