import { sql } from 'drizzle-orm';
import { decimal, hours, windowText } from '../../model/format.ts';
import { outageTotals, whyNoOutage } from '../../queries/clusters.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const causes = defineQuestion({
  name: 'causes',
  description: 'the causes of outages, the most frequent first',
  about: 'clusters',
  from: 'outage_causes',
  orders: {
    outages: descending('outages'),
    started: ascending('last_started_at'),
    nodes: descending('nodes'),
    down: descending('down_hours'),
    median: descending('median_outage_hours'),
    lost: descending('lost_gpu_hours'),
    cause: alphabetical('cause'),
  },
  defaultOrder: 'outages',
  orderOfTime: 'started',
  orderBy: () => sql`down_hours desc, cause`,
  title: ({ window }) => `Causes of outages from ${windowText(window)}`,
  columns: () => ({
    outages: { header: 'Outages', cell: (row) => decimal(row.outages, 0), isNumber: true, style: () => 'bold' },
    nodes: { header: 'Nodes', cell: (row) => decimal(row.nodes, 0), isNumber: true },
    down: { header: 'Down h', cell: (row) => decimal(row.down_hours, 1), isNumber: true },
    median: { header: 'Median', cell: (row) => hours(row.median_outage_hours), isNumber: true, spare: 2 },
    lost: { header: 'GPU-h', cell: (row) => decimal(row.lost_gpu_hours, 1), isNumber: true, spare: 1 },
    cause: { header: 'Cause', cell: (row) => row.cause ?? '(not given)', isProse: true },
  }),
  summary: (_rows, asked) => outageTotals(asked),
  whyEmpty: whyNoOutage,
});
