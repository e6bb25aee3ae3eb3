import { sql } from 'drizzle-orm';
import { feedStatus, lastSnapshotText } from '../../queries/feeds.ts';
import { findProblems } from '../../queries/problems.ts';
import { relation } from '../../queries/select.ts';
import { list, word } from '../../settings/fields.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const status = defineQuestion({
  name: 'status',
  description: 'whether it is recording and alerting; exits 1 if a feed or cluster is stale, or a channel fails',
  from: 'feed_status',
  flags: { sources: { schema: list(word).optional(), value: 'names', help: "list only these sources' feeds" } },
  where: ({ options }) => sql`source in (select source from ${relation('sources_named', { names: options.sources })})`,
  orders: {
    source: alphabetical('source'),
    feed: alphabetical('feed'),
    state: ascending('is_fresh'),
    last_snapshot: descending('last_success_at'),
    last_poll: alphabetical('last_outcome'),
    failures: descending('consecutive_failures'),
    error: alphabetical('last_error'),
  },
  orderBy: () => sql`source, feed`,
  columns: ({ window }) => ({
    source: { header: 'Source', cell: (row) => row.source },
    feed: { header: 'Feed', cell: (row) => row.feed },
    state: {
      header: 'State',
      cell: (row) => (row.is_fresh ? 'fresh' : 'stale'),
      style: (row) => (row.is_fresh ? 'green' : 'red'),
    },
    last_snapshot: { header: 'Last snapshot', cell: (row) => lastSnapshotText(row, window.now), isNumber: true },
    last_poll: { header: 'Last poll', cell: (row) => row.last_outcome },
    failures: { header: 'Failures', cell: (row) => String(row.consecutive_failures), isNumber: true },
    error: { header: 'Last error', cell: (row) => row.last_error, isProse: true },
  }),
  // The findings have the errors in full.
  print: (rows, { error: _inFindings, ...columns }, _asked, printer) => printer.table(rows, Object.values(columns)),
  findings: async (_rows, { db }) => findProblems(db, await feedStatus(db)),
  whyEmpty: ({ options }) =>
    options.sources ? 'No feed of those sources is being polled.' : 'No feed is being polled. Start "gpuledger run".',
});
