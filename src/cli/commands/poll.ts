import { once } from 'node:events';
import { resolve } from 'node:path';
import { Command } from '@commander-js/extra-typings';
import type { Logger } from 'pino';
import { createLog } from '../../app/log.ts';
import { loadSettings, requireSources } from '../../app/settings.ts';
import type { Source } from '../../collectors/source.ts';
import type { Database } from '../../database/connect.ts';
import { packPolls } from '../../ledger/packs.ts';
import { updateSummaries } from '../../ledger/summaries.ts';
import { SECOND_MS } from '../../model/duration.ts';
import { messageOf, UsageError } from '../../model/errors.ts';
import { suggestion } from '../../model/spelling.ts';
import { pollOnce } from '../../polling/once.ts';
import { concurrency, logLevel, readVariables } from '../../settings/environment.ts';
import { splitNames } from '../../settings/fields.ts';
import { dryRunSources } from '../dry-run.ts';
import { configOption, formatOption } from '../options.ts';
import { stopSignal } from '../signals.ts';
import { writeLedger } from '../writing.ts';

/** Under cron nothing else packs polls or makes summaries. Any backlog but a new past is spread over runs, so that they do not pile up. */
const TIDYING_MS = 5 * SECOND_MS;

export const poll = new Command('poll')
  .argument('[sources...]', 'the sources to poll, joined by spaces or commas (default: all)')
  .option('--dry-run', 'print what the sources answer as rows, with no database')
  .option('--save <folder>', "with --dry-run, keep each source's answers there as a test case, with secrets hidden")
  .addOption(formatOption())
  .addOption(configOption())
  .action(async (names, options) => {
    if (options.save !== undefined && !options.dryRun) throw new UsageError('--save goes with --dry-run. Add that.');
    if (options.save === '') throw new UsageError('--save needs the name of a folder.');
    const variables = readVariables();
    const settings = requireSources(loadSettings(options.config, variables));
    const { origin, sources } = settings;
    const chosen = choose(sources, names);

    if (options.dryRun) return dryRunSources(chosen, settings, variables, options);

    const log = createLog(logLevel(variables));
    await writeLedger(settings, async (db) => {
      const polls = { sources, chosen, origin: resolve(origin), concurrency: concurrency(variables) };
      const signal = stopSignal();
      const { rows, hasNewPast } = await pollOnce({ db, log, signal }, polls);
      if (rows.some((row) => row && row.outcome !== 'ok')) process.exitCode = 1;
      await tidyUp(db, log, signal, hasNewPast ? signal : AbortSignal.timeout(TIDYING_MS));
    });
  });

/** The batch or period in hand is finished even after `timeUp`, unless the user stops the command. */
async function tidyUp(db: Database, log: Logger, stop: AbortSignal, timeUp: AbortSignal): Promise<void> {
  const jobs = [
    { work: packPolls, failure: 'Old polls could not be packed' },
    { work: updateSummaries, failure: 'The summaries could not be brought up to date' },
  ];
  for (const { work, failure } of jobs) {
    if (stop.aborted) return;
    await Promise.race([work(db, undefined, timeUp), once(stop, 'abort')]).catch((error) =>
      log.warn(`${failure}: ${messageOf(error)}`),
    );
  }
}

function choose(sources: Source[], given: string[]): Source[] {
  const names = given.flatMap(splitNames);
  if (given.length > 0 && names.length === 0) throw new UsageError('The name of the source is empty.');
  const known = sources.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new UsageError(`There is no source "${unknown}". ${suggestion(unknown, known)}`);
  return names.length > 0 ? sources.filter(({ name }) => names.includes(name)) : sources;
}
