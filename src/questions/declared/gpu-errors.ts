import { sql } from 'drizzle-orm';
import { clockTime, windowText } from '../../model/format.ts';
import { clusterName } from '../../queries/clusters.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const AGE_NOTE =
  '* The GPU already showed this code when its node was first seen, so the error may be much older.';

const redIfSerious = (row: { class: string | null }) => (row.class === 'out_of_service' ? 'red' : undefined);

export const gpuErrors = defineQuestion({
  name: 'gpu-errors',
  description: 'which GPUs reported an Xid, and what it means',
  about: 'clusters',
  from: 'gpu_errors_between',
  orders: {
    seen: ascending('seen_at'),
    latest: descending('seen_at'),
    cluster: alphabetical('cluster'),
    replica: alphabetical('replica_id'),
    gpu: ascending('gpu_index'),
    code: ascending('code'),
    class: alphabetical('class'),
    meaning: alphabetical('meaning'),
  },
  defaultOrder: 'seen',
  orderOfTime: 'seen',
  orderBy: () => sql`seen_at, source, cluster_id, replica_id, gpu_index, gpu_id, code`,
  title: ({ window }) => `GPU errors from ${windowText(window)}`,
  columns: ({ window, namesakes }) => ({
    seen: {
      header: 'Seen',
      cell: (row) => (row.is_age_known ? '' : '*') + clockTime(row.seen_at, window.timeZone),
      isNumber: true,
    },
    cluster: { header: 'Cluster', cell: (row) => clusterName(row, namesakes), spare: 2 },
    replica: { header: 'Replica', cell: (row) => row.replica_id },
    gpu: { header: 'GPU', cell: (row) => String(row.gpu_index ?? row.gpu_id) },
    code: { header: 'Xid', cell: (row) => String(row.code), isNumber: true, style: redIfSerious },
    class: { header: 'Class', cell: (row) => row.class?.replaceAll('_', ' ') ?? null, style: redIfSerious, spare: 1 },
    meaning: { header: 'Meaning', cell: (row) => row.meaning, isProse: true },
  }),
  summary: (rows) => [rows.some((row) => !row.is_age_known) ? AGE_NOTE : null],
  whyEmpty: ({ window }) =>
    `No GPU error was recorded from ${windowText(window)}. Only a source of type prometheus reports them.`,
});
