import { sql } from 'drizzle-orm';
import { clockTime, decimal, windowText } from '../../model/format.ts';
import { feedName } from '../../model/snapshot.ts';
import { FEED_NAME } from '../../queries/feeds.ts';
import { alphabetical, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const pollErrors = defineQuestion({
  name: 'poll-errors',
  subcommand: { of: 'sources', name: 'errors' },
  description: 'the polls that were not ok, counted by their feed and their kind of error',
  from: 'poll_errors',
  orders: {
    last: descending('last_at'),
    feed: alphabetical(FEED_NAME),
    kind: alphabetical('error_kind'),
    polls: descending('polls'),
    error: alphabetical('last_error'),
  },
  defaultOrder: 'last',
  orderBy: () => sql`source, feed, error_kind`,
  title: ({ window }) => `Errors of polls from ${windowText(window)}`,
  columns: ({ window }) => ({
    feed: { header: 'Feed', cell: feedName },
    kind: { header: 'Kind', cell: (row) => row.error_kind },
    polls: { header: 'Polls', cell: (row) => decimal(row.polls, 0), isNumber: true },
    last: { header: 'Last', cell: (row) => clockTime(row.last_at, window.timeZone), isNumber: true },
    error: { header: 'The last error', cell: (row) => row.last_error, isProse: true },
  }),
  whyEmpty: () => 'No poll had an error in this window.',
});
