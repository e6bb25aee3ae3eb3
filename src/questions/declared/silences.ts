import { sql } from 'drizzle-orm';
import { clockTime, duration } from '../../model/format.ts';
import type { Row } from '../../queries/select.ts';
import { describeFilters } from '../../settings/filters.ts';
import { alphabetical, ascending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

function describeCover({ filters, labels }: Row<'silences'>): string {
  const ofLabels = Object.entries(labels).map(([name, value]) => (value ? `${name}: ${value}` : `no ${name}`));
  return [describeFilters(filters), ...ofLabels].filter(Boolean).join('; ');
}

export const silences = defineQuestion({
  name: 'silences',
  description: 'the active silences',
  from: 'silences',
  where: () => sql`is_active`,
  orders: {
    id: ascending('id'),
    rules: ascending('rules'),
    only: alphabetical('concat(filters, labels)'),
    ends: ascending('ends_at'),
    left: ascending('ends_at'),
    reason: alphabetical('reason'),
  },
  orderBy: () => sql`id`,
  columns: ({ window }) => ({
    id: { header: 'Silence', cell: (row) => String(row.id) },
    rules: { header: 'Rules', cell: (row) => row.rules?.join(', ') ?? 'all' },
    only: { header: 'Only', cell: (row) => describeCover(row) },
    ends: { header: 'Ends (UTC)', cell: (row) => clockTime(row.ends_at, 'UTC') },
    left: { header: 'In', cell: (row) => duration(+row.ends_at - +window.now), isNumber: true },
    reason: { header: 'Reason', cell: (row) => row.reason, isProse: true },
  }),
  whyEmpty: () => 'Nothing is silenced.',
});
