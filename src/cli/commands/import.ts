import { Argument, Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { loadAliases } from '../../app/settings.ts';
import { defaultStaleAfterMs, type ReadOptions, readArchive } from '../../import/archive.ts';
import type { Layout } from '../../import/layout.ts';
import { DECIMAL_MARKS } from '../../import/numbers.ts';
import { offerLayout } from '../../import/offers.ts';
import { replicaLayout } from '../../import/replicas.ts';
import { storeArchive } from '../../import/store.ts';
import { DATE_ORDERS } from '../../import/times.ts';
import { DAY_MS, formatDuration, parseDuration } from '../../model/duration.ts';
import { UsageError, UserError } from '../../model/errors.ts';
import { clockTime, counted } from '../../model/format.ts';
import { resolveTimeZone } from '../../queries/window.ts';
import { readVariables } from '../../settings/environment.ts';
import { NAME } from '../../settings/fields.ts';
import { writeLedger } from '../ledger.ts';
import { configOption } from '../options.ts';
import { Progress } from '../output/progress.ts';
import { print, say } from '../output/terminal.ts';

const MAX_STALE_AFTER_MS = 3650 * DAY_MS;
const MAX_WARNINGS = 10;

function sourceName(name: string): string {
  if (NAME.test(name)) return name;
  throw new InvalidArgumentError('Use up to 64 letters, digits, "_", "." and "-".');
}

function staleAfter(input: string): number {
  const durationMs = parseDuration(input);
  if (durationMs && durationMs <= MAX_STALE_AFTER_MS) return durationMs;
  throw new InvalidArgumentError('Write a number and a unit, as in 3h, up to ten years.');
}

export const importFile = new Command('import')
  .description('load history from a CSV file; rows with one time are one snapshot')
  .addArgument(new Argument('<kind>').choices(['offers', 'replicas'] as const))
  .argument('<file>')
  .requiredOption('--source <name>', 'the name to keep it under', sourceName)
  .option(
    '--stale-after <duration>',
    "how long a snapshot holds (default: three times the file's median spacing)",
    staleAfter,
  )
  .option('--time-zone <zone>', 'of times that have no offset', resolveTimeZone, 'UTC')
  .addOption(new Option('--date-order <order>', 'where the dates do not show it').choices(DATE_ORDERS))
  .addOption(new Option('--decimal <mark>', 'where the numbers do not show it').choices(DECIMAL_MARKS))
  .option('--replace', 'put the file in the place of all that the source holds of its kind')
  .addOption(configOption())
  .action(async (kind, path, options) => {
    const progress = new Progress();
    try {
      await (kind === 'offers'
        ? load(path, offerLayout, options, progress)
        : load(path, replicaLayout, options, progress));
    } catch (error) {
      progress.clear();
      if (error instanceof UserError) error.message = `${path}: ${error.message}\nNothing was stored.`;
      throw error;
    }
  });

type Options = ReadOptions & { source: string; staleAfter?: number; replace?: boolean; config?: string };

async function load<Item>(path: string, layout: Layout<Item>, options: Options, progress: Progress): Promise<void> {
  const archive = await readArchive(path, layout, options, (rows) =>
    progress.show(() => `Read ${counted(rows, 'row')}`),
  );
  progress.clear();
  const { rowCount, timesMs, remarks } = archive;
  const staleAfterMs = options.staleAfter ?? defaultStaleAfterMs(timesMs);
  if (!staleAfterMs) throw new UsageError('The file has only one time, so say how long that holds with --stale-after.');
  if (!options.staleAfter) {
    remarks.push(
      `A snapshot holds for ${formatDuration(staleAfterMs)} at most: three times the median spacing (--stale-after).`,
    );
  }

  await writeLedger(loadAliases(options.config, readVariables()), async (db) => {
    const { source, replace } = options;
    const stored = await storeArchive(db, archive, layout, { source, staleAfterMs, replace }, (rows) =>
      progress.show(() => `Stored ${Math.floor((100 * rows) / rowCount)}% of ${counted(rowCount, 'row')}`),
    );
    progress.clear();
    for (const remark of [...remarks, ...stored.warnings.slice(0, MAX_WARNINGS)]) say(remark);
    if (stored.warnings.length > MAX_WARNINGS) say(`So it is with ${stored.warnings.length - MAX_WARNINGS} more GPUs.`);
    const [first, last] = [timesMs[0], timesMs.at(-1)].map((timeMs) => clockTime(new Date(timeMs ?? 0), 'UTC'));
    print(`Read ${counted(rowCount, 'row')}, from ${first} to ${last} (UTC).`);
    const repeats = stored.repeats > 0 ? ` It already held the other ${stored.repeats}.` : '';
    if (stored.snapshots === 0) print(`"${source}" already holds all of them, so nothing has changed.`);
    else
      print(
        `Added ${counted(stored.snapshots, 'snapshot')} with ${counted(stored.changes, 'change')} to "${source}".${repeats}`,
      );
  });
}
