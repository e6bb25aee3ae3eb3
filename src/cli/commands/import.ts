import { Argument, Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { withTrialLedger } from '../../app/trial.ts';
import type { Database } from '../../database/connect.ts';
import { type ReadOptions, readArchive } from '../../import/archive.ts';
import { nameOfFile } from '../../import/files.ts';
import type { Layout } from '../../import/layout.ts';
import { offerLayout } from '../../import/offers.ts';
import { replicaLayout } from '../../import/replicas.ts';
import { type Destination, type ImportTotals, storeArchive } from '../../import/store.ts';
import { DECIMAL_MARKS } from '../../mapping/cells/numbers.ts';
import { DATE_ORDERS } from '../../mapping/cells/times.ts';
import { KINDS } from '../../mapping/columns.ts';
import { FieldsError } from '../../mapping/errors.ts';
import { INPUT_FORMATS } from '../../mapping/schema.ts';
import { DAY_MS, parseDuration } from '../../model/duration.ts';
import { UsageError, UserError } from '../../model/errors.ts';
import { counted } from '../../model/format.ts';
import { resolveTimeZone } from '../../model/time-zone.ts';
import { readVariables } from '../../settings/environment.ts';
import { type KeptSettings, loadKeptSettings } from '../../settings/parts.ts';
import { limitHeapGrowth } from '../heap.ts';
import { withDatabase } from '../ledger.ts';
import { columnEntry, mappingFrom } from '../mapping-flags.ts';
import { configOption, sourceName } from '../options.ts';
import { printFigures, printImport } from '../output/import.ts';
import { mappingAdvice } from '../output/mapping-guess.ts';
import { Progress, say } from '../output/terminal.ts';
import { tidyUp, writeLedger } from '../writing.ts';

const MAX_STALE_AFTER_MS = 3650 * DAY_MS;

function staleAfter(input: string): number {
  const durationMs = parseDuration(input);
  if (durationMs && durationMs <= MAX_STALE_AFTER_MS) return durationMs;
  throw new InvalidArgumentError('Write a number and a unit, as in 3h, up to ten years.');
}

function encodingName(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError('Use a name such as windows-1252, utf-16le or shift_jis.');
  }
}

export const importFile = new Command('import')
  .addArgument(new Argument('<kind>', 'what each row is').choices(KINDS))
  .argument('<files...>', 'CSV, JSON or JSON Lines, or "-" for standard input')
  .requiredOption(
    '--source <name>',
    'the name to keep it under; if that source is polled, the file is its past',
    sourceName,
  )
  .option('--feed <name>', 'the feed of a polled source whose past it is (default: by what each feed lists)')
  .option('--dry-run', 'check the file and show what it would add, but store nothing')
  .option('--replace', 'put the file in the place of all that was imported into the source, of its kind')
  .option('--changes', "the file is a log: a row holds until that offer's or replica's next")
  .option('--no-changes', 'each time lists all the replicas, although the file looks like a log')
  .option('--autoscaled', 'replicas come and go on purpose, so one that is not listed is not missing')
  .option(
    '--stale-after <duration>',
    "how long a snapshot holds (default: three times the file's median spacing); with --changes, how long the last does",
    staleAfter,
  )
  .option('--time-zone <zone>', 'the zone of times that have no offset (default: UTC)', resolveTimeZone)
  .addOption(
    new Option('--date-order <order>', 'the order within a date, where the dates do not show it').choices(DATE_ORDERS),
  )
  .addOption(
    new Option('--decimal <mark>', 'the decimal mark, where the numbers do not show it').choices(DECIMAL_MARKS),
  )
  .option('--encoding <name>', 'the encoding, such as windows-1252 or utf-16le (default: utf-8)', encodingName)
  .addOption(
    new Option('--format <format>', 'the format of the files (default: by their names)').choices(INPUT_FORMATS),
  )
  .option('--columns <names>', 'the columns of a CSV file that has no header, joined by commas')
  .option('--items <expression>', 'the list in a JSON file or line (default: the whole of it)')
  .option('--where <expression>', 'keep only the items for which this is true')
  .option('--map <column=field>', 'fill a column from a field or a JSONata expression; repeat for each', columnEntry)
  .option('--set <column=value>', 'give a column one value in every row; repeat for each', columnEntry)
  .option('--mapping <file>', 'a YAML file with these keys, to which the flags add')
  .addOption(configOption())
  .action(async (kind, paths, { staleAfter: staleAfterMs, config, ...flags }) => {
    limitHeapGrowth();
    if (kind === 'offers' && flags.autoscaled) throw new UsageError('--autoscaled is for replicas.');
    const mapping = mappingFrom(kind, flags);
    const options = { ...flags, ...loadKeptSettings(config, readVariables()), mapping, staleAfterMs };
    const progress = new Progress();
    try {
      await (kind === 'offers'
        ? load(paths, offerLayout, options, progress)
        : load(paths, replicaLayout, options, progress));
    } catch (error) {
      progress.clear();
      if (!(error instanceof UserError)) throw error;
      // Of several files, the message itself names the one that is at fault.
      const origin = paths.length === 1 ? `${paths.map(nameOfFile)}: ` : '';
      const help =
        error instanceof FieldsError ? mappingAdvice(mapping, error.sample, paths.length === 1 && !staleAfterMs) : [];
      error.message = [origin + error.message, ...help, 'Nothing was stored.'].join('\n');
      throw error;
    }
  });

type Options = ReadOptions & Destination & KeptSettings;

async function load<Item>(paths: string[], layout: Layout<Item>, options: Options, progress: Progress): Promise<void> {
  const archive = await readArchive(paths, layout, options, (rows) =>
    progress.show(() => `Read ${counted(rows, 'row')}`),
  );
  progress.clear();

  async function store(db: Database): Promise<ImportTotals> {
    const verb = options.dryRun ? 'Checked' : 'Stored';
    const { rowCount } = archive;
    let rowsDone = 0;
    function describe(): string {
      if (rowsDone >= rowCount) return `${verb} all ${counted(rowCount, 'row')}, and finishing`;
      return `${verb} ${Math.floor((100 * rowsDone) / rowCount)}% of ${counted(rowCount, 'row')}`;
    }
    const storing = storeArchive(db, archive, layout, options, (rows) => {
      rowsDone = rows;
    });
    const totals = await progress.during(storing, describe);
    printImport(archive, totals, options);
    return totals;
  }
  if (!options.dryRun) return writeLedger(options, (db) => store(db).then(() => tidyUp(db)));

  await withDatabase(false, (db) =>
    withTrialLedger(db, options.aliases, say, async (transaction) => {
      const { past } = await store(transaction);
      await printFigures(transaction, layout.kind, past?.trialSource ?? options.source);
    }),
  );
  say('Nothing was stored. To store it, leave out --dry-run.');
}
