import { sql } from 'drizzle-orm';
import { duration } from '../../model/format.ts';
import type { Row } from '../../queries/select.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

function stateOf({ is_silenced, is_resolving, held_because }: Row<'firing_alerts'>): string {
  if (is_silenced) return 'silenced';
  if (is_resolving) return 'resolving';
  return held_because ? 'held' : 'firing';
}

export const firingAlerts = defineQuestion({
  name: 'firing-alerts',
  subcommand: { of: 'alerts', name: 'firing' },
  description: 'the alerts that are firing, and how things are with each',
  from: 'firing_alerts',
  orders: {
    rule: alphabetical('rule'),
    state: ascending('(is_silenced, is_resolving, held_because is not null)'),
    for: descending('now() - since'),
    what: alphabetical('text'),
    held: alphabetical('held_because'),
  },
  defaultOrder: 'rule',
  orderBy: () => sql`fired_at, subject`,
  columns: ({ window }) => ({
    rule: { header: 'Rule', cell: (row) => row.rule },
    state: {
      header: 'State',
      cell: stateOf,
      style: (row) => (row.is_silenced ? 'dim' : stateOf(row) === 'firing' ? 'red' : 'yellow'),
    },
    for: { header: 'For', cell: (row) => duration(+window.now - +row.since), isNumber: true },
    what: { header: 'What', cell: (row) => row.text, isProse: true },
    held: { header: 'Held', cell: (row) => row.held_because, isProse: true, spare: 1 },
  }),
  whyEmpty: () => 'No alert is firing.',
});
