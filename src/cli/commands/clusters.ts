import { readClock } from '../../database/clock.ts';
import { UsageError } from '../../model/errors.ts';
import { ago, duration, percent } from '../../model/format.ts';
import { resolveTimeZone } from '../../model/time-zone.ts';
import { type ClusterRow, clustersNow, unknownNow } from '../../queries/clusters.ts';
import { parseWhen } from '../../queries/window.ts';
import { readLedger } from '../ledger.ts';
import { filterCommand, filtersFrom, formatOption, timeZoneOption } from '../options.ts';
import { printRows } from '../output/data.ts';
import { printTable } from '../output/table.ts';
import { type Style, say } from '../output/terminal.ts';
import { remarkOn } from '../remarks.ts';

export const clusters = filterCommand('clusters', 'clusters')
  .description('each cluster and its replicas now or earlier, the unhealthy first')
  .option('--at <when>', 'an earlier time: a duration back from now, or a date')
  .addOption(timeZoneOption())
  .addOption(formatOption())
  .action((options) =>
    readLedger(options, async (db) => {
      const filters = filtersFrom(options);
      const now = await readClock(db);
      const at = options.at ? parseWhen(options.at, now, resolveTimeZone(options.timeZone)) : null;
      if (at && at > now) throw new UsageError('--at is in the future.');
      const rows = await clustersNow(db, filters, at);
      printRows(rows, options.format, () => printClusters(rows, at ?? now));
      for (const { source, cluster, replica_id, unknown_since } of at ? [] : await unknownNow(db, filters)) {
        if (replica_id === null)
          say(`${source}/${cluster} is unknown: its last state went stale ${ago(unknown_since)}.`);
      }
      await remarkOn(
        db,
        'clusters',
        filters,
        rows,
        at ? 'No cluster was known at that time.' : 'No cluster is known now. For the past, add --at.',
      );
    }),
  );

const STATE_STYLES: Record<string, Style> = {
  up: 'green',
  degraded: 'yellow',
  down: 'red',
  starting: 'cyan',
  maintenance: 'cyan',
  stopped: 'dim',
  unknown: 'yellow',
};

interface Line {
  isCluster: boolean;
  name: string;
  state: string;
  since: Date;
  what: string | null;
  disk: string;
  note: string;
}

function printClusters(rows: ClusterRow[], at: Date): void {
  const lines = rows.flatMap((row, index) => {
    const previous = rows[index - 1];
    const isFirst = previous?.source !== row.source || previous.cluster_id !== row.cluster_id;
    return [...(isFirst ? [clusterLine(row)] : []), ...replicaLines(row)];
  });
  printTable(lines, [
    { header: 'CLUSTER / REPLICA', cell: (line) => line.name, style: (line) => (line.isCluster ? 'bold' : undefined) },
    { header: 'STATE', cell: (line) => line.state, style: (line) => STATE_STYLES[line.state.replace(/ .*/, '')] },
    { header: 'FOR', cell: (line) => duration(+at - +line.since), isNumber: true },
    { header: 'GPU / NODE', cell: (line) => line.what },
    { header: 'DISK', cell: (line) => line.disk, isNumber: true, spare: 2 },
    { header: 'WHY', cell: (line) => line.note, spare: 1 },
  ]);
}

function clusterLine(row: ClusterRow): Line {
  const { replicas_up: up, replicas_wanted: wanted } = row;
  const tally = up !== null && wanted !== null ? ` ${up}/${wanted}` : '';
  return {
    isCluster: true,
    name: row.source === row.cluster ? row.cluster : `${row.source}/${row.cluster}`,
    state: row.cluster_state + tally,
    since: row.cluster_state_since,
    what: row.gpu,
    disk: '',
    note: row.status_reason ?? '',
  };
}

function replicaLines(row: ClusterRow): Line[] {
  const { replica_id, state, state_since: since, disk_used_bytes: used, disk_total_bytes: total } = row;
  if (!replica_id || !state || !since) return [];
  const disk = percent(used !== null && total ? used / total : null) ?? '';
  const note = state === 'up' ? '' : (row.replica_status_reason ?? row.status ?? '');
  return [
    { isCluster: false, name: `  ${replica_id}`, state, since, what: row.node_hostname ?? row.node_id, disk, note },
  ];
}
