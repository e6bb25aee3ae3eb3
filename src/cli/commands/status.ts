import { ago, counted } from '../../model/format.ts';
import { channelStatus } from '../../queries/alerts.ts';
import { type FeedStatus, feedStatus } from '../../queries/feeds.ts';
import { readLedger } from '../ledger.ts';
import { formatOption, readingCommand } from '../options.ts';
import { printRows } from '../output/data.ts';
import { printTable } from '../output/table.ts';
import { print, say } from '../output/terminal.ts';

export const status = readingCommand('status')
  .description("each feed's freshness and last error; exits 1 if one is stale")
  .addOption(formatOption())
  .action((options) =>
    readLedger(options, async (db) => {
      const feeds = await feedStatus(db);
      printRows(feeds, options.format, () => printFeeds(feeds));
      for (const { channel, waiting, oldest_waiting_at, last_error } of await channelStatus(db)) {
        if (!last_error) continue;
        const backlog = `${counted(waiting, 'message')} waiting, the oldest from ${ago(oldest_waiting_at)}`;
        (options.format === 'table' ? print : say)(`The channel ${channel} is failing, with ${backlog}: ${last_error}`);
      }
      if (feeds.length === 0) say('No feed is being polled. Start "gpuledger run".');
      if (feeds.some((feed) => !feed.is_fresh)) process.exitCode = 1;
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
    { header: 'LAST SNAPSHOT', cell: (feed) => ago(feed.last_success_at) ?? 'never', isNumber: true },
    { header: 'LAST POLL', cell: (feed) => feed.last_outcome },
    { header: 'FAILURES', cell: (feed) => String(feed.consecutive_failures), isNumber: true },
  ]);
  // Below the table, where they are not cut short: the end of an error says what to do.
  for (const { source, feed, is_fresh, last_error } of feeds) {
    const problem = last_error ?? (is_fresh ? null : 'Nothing has polled it lately. Is "gpuledger run" up?');
    if (!problem) continue;
    print();
    print(`${source}/${feed}: ${problem}`);
  }
}
