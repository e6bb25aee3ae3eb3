import { ago } from '../../model/format.ts';
import { type FeedStatus, feedStatus } from '../../queries/feeds.ts';
import { findProblems } from '../../queries/problems.ts';
import { readLedger } from '../ledger.ts';
import { formatOption, readingCommand } from '../options.ts';
import { printRows } from '../output/data.ts';
import { printTable } from '../output/table.ts';
import { print, say } from '../output/terminal.ts';

export const status = readingCommand('status')
  .description('whether it is recording and alerting; exits 1 if a feed or cluster is stale, or a channel fails')
  .addOption(formatOption())
  .action((options) =>
    readLedger(options, async (db) => {
      const feeds = await feedStatus(db);
      printRows(feeds, options.format, () => printFeeds(feeds));
      const findings = await findProblems(db, feeds);
      // They go below the table, where they are not cut short: the end of an error says what to do.
      for (const { text, isFailure } of findings) {
        if (options.format !== 'table') say(text);
        else for (const line of ['', text]) print(line, isFailure ? 'red' : undefined);
      }
      if (feeds.length === 0) say('No feed is being polled. Start "gpuledger run".');
      if (findings.some(({ isFailure }) => isFailure)) process.exitCode = 1;
    }),
  );

function printFeeds(feeds: FeedStatus[]): void {
  printTable(feeds, [
    { header: 'SOURCE', cell: (feed) => feed.source },
    { header: 'FEED', cell: (feed) => feed.feed },
    {
      header: 'STATE',
      cell: (feed) => (feed.is_fresh ? 'fresh' : 'stale'),
      style: (feed) => (feed.is_fresh ? 'green' : 'red'),
    },
    { header: 'LAST SNAPSHOT', cell: lastSnapshot, isNumber: true },
    { header: 'LAST POLL', cell: (feed) => feed.last_outcome },
    { header: 'FAILURES', cell: (feed) => String(feed.consecutive_failures), isNumber: true },
  ]);
}

function lastSnapshot({ last_success_at, fresh_until }: FeedStatus): string {
  // The clock that counts is that of Postgres, which ends the freshness of a feed that is ahead of it.
  if (last_success_at && fresh_until && last_success_at > fresh_until) return 'in the future';
  return ago(last_success_at) ?? 'never';
}
