import { Command } from '@commander-js/extra-typings';
import pLimit from 'p-limit';
import { createLog } from '../../app/log.ts';
import { loadSettings, type Source } from '../../app/settings.ts';
import { feedNameOf, startFeed } from '../../ledger/feeds.ts';
import { UsageError } from '../../model/errors.ts';
import { suggestion } from '../../model/spelling.ts';
import { poll as pollFeed } from '../../polling/poll.ts';
import { concurrency, logLevel, readVariables } from '../../settings/environment.ts';
import { writeLedger } from '../ledger.ts';
import { configOption } from '../options.ts';
import { stopSignal } from '../stop-signal.ts';

export const poll = new Command('poll')
  .description('migrate, then poll once without the queue; exits 1 unless every poll is ok')
  .argument('[sources...]', 'the sources to poll (default: all)')
  .addOption(configOption())
  .action(async (names, { config }) => {
    const variables = readVariables();
    const sources = choose(loadSettings(config, variables).sources, names);
    const log = createLog(logLevel(variables));
    const limit = pLimit(concurrency(variables));

    await writeLedger(async (db) => {
      const context = { db, log, signal: stopSignal() };
      const feeds = sources.flatMap((source) => source.feeds.map((feed) => ({ source, feed })));
      const rows = await limit.map(feeds, async ({ source, feed }) =>
        pollFeed(source, feed, await startFeed(db, feedNameOf(source, feed)), context),
      );
      if (rows.some((row) => row && row.outcome !== 'ok')) process.exitCode = 1;
    });
  });

function choose(sources: Source[], names: string[]): Source[] {
  const known = sources.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new UsageError(`There is no source "${unknown}". ${suggestion(unknown, known)}`);
  return names.length > 0 ? sources.filter(({ name }) => names.includes(name)) : sources;
}
