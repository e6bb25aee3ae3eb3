import { sql } from 'drizzle-orm';
import { clockTime, duration, windowText } from '../../model/format.ts';
import { switchFlag } from '../flags.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const DROPPED_NOTE =
  'An alert is dropped when its rule or its subject is taken away. That says nothing of whether it was over.';

export const alertHistory = defineQuestion({
  name: 'alert-history',
  subcommand: { of: 'alerts', name: 'history' },
  description: 'the alerts that were firing in a window, with what each said when it fired',
  from: 'alerts_between',
  flags: { ended: switchFlag('only those that have ended') },
  where: ({ options }) => (options.ended ? sql`ended_at is not null` : sql`true`),
  orders: {
    fired: descending('fired_at'),
    rule: alphabetical('rule'),
    for: descending('coalesce(ended_at, now()) - fired_at'),
    outcome: ascending("coalesce(ended_as, '')"),
    what: alphabetical('text'),
  },
  defaultOrder: 'fired',
  orderBy: () => sql`fired_at desc, rule, subject`,
  title: ({ window }) => `Alerts from ${windowText(window)}`,
  columns: ({ window }) => ({
    rule: { header: 'Rule', cell: (row) => row.rule },
    fired: { header: 'Fired', cell: (row) => clockTime(row.fired_at, window.timeZone), isNumber: true },
    for: { header: 'For', cell: (row) => duration(+(row.ended_at ?? window.now) - +row.fired_at), isNumber: true },
    outcome: {
      header: 'Outcome',
      cell: (row) => row.ended_as ?? 'still firing',
      style: ({ ended_as }) => (ended_as === 'resolved' ? 'green' : ended_as ? undefined : 'red'),
    },
    what: { header: 'What', cell: (row) => row.text, isProse: true },
  }),
  summary: (rows) => [rows.some(({ ended_as }) => ended_as === 'dropped') ? DROPPED_NOTE : null],
  whyEmpty: ({ options }) => `No alert ${options.ended ? 'that has ended ' : ''}was firing in this window.`,
});
