import { sql } from 'drizzle-orm';
import { SECOND_MS } from '../../model/duration.ts';
import { clockTime, decimal, duration, windowText } from '../../model/format.ts';
import { CUT_NOTE, clusterName, isCut, nodeOf, outageTotals, whyNoOutage } from '../../queries/clusters.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';
import { causes } from './causes.ts';

const redIfOpen = ({ ended_as }: { ended_as: string | null }) => (ended_as ? undefined : 'red');

export const outages = defineQuestion({
  name: 'outages',
  description: 'which replicas failed, for how long, and the GPU-hours lost',
  about: 'clusters',
  from: 'outages_between',
  alternative: { flag: 'by_cause', help: 'count them by their cause, the most frequent first', question: causes },
  arguments: ({ options: { sort, order, limit } }) => ({
    latest: sort === 'latest' && order !== 'asc' && limit ? limit : undefined,
  }),
  orders: {
    started: ascending('started_at'),
    latest: { ...descending('started_at'), apart: () => sql`ended_at is not null` },
    ended: descending('ended_at'),
    cluster: alphabetical('cluster'),
    replica: alphabetical('replica_id'),
    node: alphabetical('coalesce(node_hostname, node_id)'),
    down: descending('down_seconds'),
    unknown: descending('unknown_seconds'),
    lost: descending('lost_gpu_hours'),
    outcome: ascending("coalesce(ended_as, '')"),
    why: alphabetical('coalesce(status_reason, status)'),
  },
  defaultOrder: 'started',
  orderOfTime: 'started',
  orderBy: () => sql`started_at, source, cluster_id, replica_id`,
  title: ({ window }) => `Outages from ${windowText(window)}`,
  columns: ({ window, namesakes }) => ({
    started: { header: 'Started', cell: (row) => clockTime(row.started_at, window.timeZone), isNumber: true },
    ended: { header: 'Ended', cell: (row) => clockTime(row.ended_at, window.timeZone), isNumber: true, spare: 5 },
    cluster: { header: 'Cluster', cell: (row) => clusterName(row, namesakes), spare: namesakes?.length ? 0 : 4 },
    replica: { header: 'Replica', cell: (row) => row.replica_id },
    node: { header: 'Node', cell: nodeOf, spare: 3 },
    down: {
      header: 'Down',
      cell: (row) => (isCut(row, window) ? '*' : '') + duration(row.down_seconds * SECOND_MS),
      isNumber: true,
    },
    unknown: {
      header: 'Unknown',
      cell: (row) => (row.unknown_seconds ? duration(row.unknown_seconds * SECOND_MS) : ''),
      isNumber: true,
      spare: 6,
    },
    lost: { header: 'GPU-h', cell: (row) => decimal(row.lost_gpu_hours, 1), isNumber: true, spare: 1 },
    outcome: { header: 'Outcome', cell: (row) => row.ended_as ?? 'still open', style: redIfOpen, spare: 2 },
    why: { header: 'Why', cell: (row) => row.status_reason ?? row.status, isProse: true, spare: 0 },
  }),
  async summary(rows, asked) {
    const note = rows.some((row) => isCut(row, asked.window)) ? [CUT_NOTE] : [];
    return [...note, ...(await outageTotals(asked))];
  },
  whyEmpty: whyNoOutage,
});
