import { sql } from 'drizzle-orm';
import { SECOND_MS } from '../../model/duration.ts';
import { clockTime, duration, windowText } from '../../model/format.ts';
import { feedName } from '../../model/snapshot.ts';
import { CUT_NOTE } from '../../queries/clusters.ts';
import { FEED_NAME } from '../../queries/feeds.ts';
import type { Row } from '../../queries/select.ts';
import type { Window } from '../../queries/window.ts';
import { alphabetical, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const isCut = (gap: Row<'feed_gaps_between'>, { endsNow }: Window) => gap.is_cut || (gap.is_open && !endsNow);

export const gaps = defineQuestion({
  name: 'gaps',
  subcommand: { of: 'sources', name: 'gaps' },
  description: 'the times in which nothing was known of what a feed lists, the open and the latest first',
  from: 'feed_gaps_between',
  orders: {
    feed: alphabetical(FEED_NAME),
    from: descending('started_at'),
    to: descending('(is_open, ended_at)'),
    length: descending('gap_seconds'),
  },
  orderBy: () => sql`is_open desc, started_at desc, source, feed`,
  title: ({ window }) => `Gaps from ${windowText(window)}`,
  columns: ({ window }) => ({
    feed: { header: 'Feed', cell: feedName },
    from: { header: 'From', cell: (row) => clockTime(row.started_at, window.timeZone), isNumber: true },
    to: {
      header: 'To',
      cell: (row) => (row.is_open ? 'still open' : clockTime(row.ended_at, window.timeZone)),
      style: (row) => (row.is_open ? 'red' : undefined),
      isNumber: true,
    },
    length: {
      header: 'Length',
      cell: (row) => (isCut(row, window) ? '*' : '') + duration(row.gap_seconds * SECOND_MS),
      isNumber: true,
    },
  }),
  summary: (rows, { window }) => [rows.some((row) => isCut(row, window)) ? CUT_NOTE : null],
  whyEmpty: () => 'There was no gap in this window.',
});
