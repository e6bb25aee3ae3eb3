import { formatDuration, SECOND_MS } from '../../model/duration.ts';
import { decimal, windowText } from '../../model/format.ts';
import { feedName } from '../../model/snapshot.ts';
import { FEED_NAME } from '../../queries/feeds.ts';
import { alphabetical, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const polls = defineQuestion({
  name: 'polls',
  subcommand: { of: 'sources', name: 'polls' },
  description: "how each feed's polls went",
  from: 'poll_summary',
  // The window of an archive ends at its last snapshot, which counts too.
  arguments: ({ window }) => ({ until: new Date(+window.until + 1) }),
  orders: {
    feed: alphabetical(FEED_NAME),
    polls: descending('polls'),
    failed: descending('failed'),
    rejected: descending('rejected'),
    median: descending('median_seconds'),
  },
  title: ({ window }) => `Polls from ${windowText(window)}`,
  columns: () => ({
    feed: { header: 'Feed', cell: feedName },
    polls: { header: 'Polls', cell: (row) => decimal(row.polls, 0), isNumber: true },
    failed: { header: 'Failed', cell: (row) => decimal(row.failed, 0), isNumber: true },
    rejected: { header: 'Rejected items', cell: (row) => decimal(row.rejected || null, 0), isNumber: true, spare: 0 },
    median: {
      header: 'Median poll',
      cell: (row) => (row.median_seconds ? formatDuration(row.median_seconds * SECOND_MS) : null),
      isNumber: true,
      spare: 0,
    },
  }),
  whyEmpty: () => 'Nothing was polled in this window.',
});
