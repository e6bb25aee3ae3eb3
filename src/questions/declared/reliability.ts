import { sql } from 'drizzle-orm';
import { decimal, hours, percent, windowText } from '../../model/format.ts';
import { clusterName, UPPER_BOUND_NOTE, uptimeCell } from '../../queries/clusters.ts';
import { contractsJson } from '../../queries/contracts.ts';
import { choiceFlag, switchFlag } from '../flags.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const WORST_UPTIME_FIRST = sql`uptime_ratio, source, name, cluster_id`;

export const reliability = defineQuestion({
  name: 'reliability',
  description: 'uptime, MTBF, MTTR and lost GPU-hours, the worst first',
  about: 'clusters',
  from: 'reliability',
  flags: {
    per: choiceFlag(
      ['cluster', 'replica', 'node', 'gpu', 'region', 'provider', 'source', 'all'],
      'grouping',
      'what each row is',
    ),
    failed: switchFlag('only the rows that have an id and have had an outage'),
  },
  where: ({ options }) => (options.failed ? sql`outages > 0 and id is not null` : sql`true`),
  arguments: ({ settings }) => ({ contracts: contractsJson(settings.contracts) }),
  orders: {
    uptime: ascending('uptime_ratio'),
    name: alphabetical('name'),
    cluster: alphabetical('cluster'),
    source: alphabetical('source'),
    replicas: descending('replicas'),
    all_up: ascending('all_up_ratio'),
    outages: descending('outages'),
    preemptions: descending('preemptions'),
    down: descending('down_hours'),
    missing: descending('missing_replica_hours'),
    maintenance: descending('maintenance_hours'),
    unknown: descending('unknown_hours'),
    mtbf: ascending('mtbf_hours'),
    mttr: descending('mttr_hours'),
    lost: descending('lost_gpu_hours'),
  },
  defaultOrder: 'uptime',
  orderBy: () => WORST_UPTIME_FIRST,
  title: ({ window }) => `Reliability from ${windowText(window)}`,
  columns: ({ options: { per }, namesakes }) => ({
    name: {
      header: per === 'all' ? 'Of' : per,
      cell: (row) => (per === 'cluster' ? clusterName(row, namesakes) : row.name) ?? '(not known)',
      isProse: true,
    },
    cluster: { header: 'Cluster', cell: (row) => (per === 'replica' ? clusterName(row, namesakes) : null), spare: 4 },
    source: { header: 'Source', cell: (row) => (per === 'source' ? null : row.source), spare: 7 },
    replicas: {
      header: 'Replicas',
      cell: (row) => (per === 'replica' ? null : decimal(row.replicas, 0)),
      isNumber: true,
      spare: 6,
    },
    uptime: { header: 'Uptime', cell: uptimeCell, isNumber: true, style: () => 'bold' },
    all_up: { header: 'All up', cell: (row) => percent(row.all_up_ratio, 2), isNumber: true, spare: 2 },
    outages: { header: 'Outages', cell: (row) => decimal(row.outages, 0), isNumber: true },
    preemptions: {
      header: 'Preemptions',
      cell: (row) => (per === 'provider' || row.preemptions > 0 ? decimal(row.preemptions, 0) : null),
      isNumber: true,
    },
    down: { header: 'Down h', cell: (row) => decimal(row.down_hours, 1), isNumber: true },
    missing: {
      header: 'Missing h',
      cell: (row) => decimal(row.missing_replica_hours || null, 1),
      isNumber: true,
      spare: 1,
    },
    maintenance: {
      header: 'Maint. h',
      cell: (row) => decimal(row.maintenance_hours || null, 1),
      isNumber: true,
      spare: 2,
    },
    unknown: { header: 'Unknown h', cell: (row) => decimal(row.unknown_hours, 1), isNumber: true },
    mtbf: { header: 'MTBF', cell: (row) => hours(row.mtbf_hours), isNumber: true, spare: 5 },
    mttr: { header: 'MTTR', cell: (row) => hours(row.mttr_hours), isNumber: true, spare: 3 },
    lost: { header: 'Lost GPU-h', cell: (row) => decimal(row.lost_gpu_hours, 1), isNumber: true },
  }),
  summary: async (rows) => (rows.every((row) => row.reports_faults) ? [] : [UPPER_BOUND_NOTE]),
  whyEmpty: ({ window }) => `No replica was observed from ${windowText(window)}.`,
});
