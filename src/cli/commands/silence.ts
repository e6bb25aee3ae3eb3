import { InvalidArgumentError } from '@commander-js/extra-typings';
import { checkedRules, endSilence, startSilence } from '../../alerts/silences.ts';
import type { Database } from '../../database/connect.ts';
import { DAY_MS, parseDuration } from '../../model/duration.ts';
import { UsageError } from '../../model/errors.ts';
import { clockTime, duration } from '../../model/format.ts';
import { suggestion } from '../../model/spelling.ts';
import { unknownNames } from '../../queries/names.ts';
import { activeSilences, type SilenceRow } from '../../queries/silences.ts';
import { splitNames } from '../../settings/fields.ts';
import { describeFilters, type Filters, givenFilters } from '../../settings/filters.ts';
import { readLedger } from '../ledger.ts';
import { filterCommand, filtersFrom, formatOption, wholeNumber } from '../options.ts';
import { printRows } from '../output/data.ts';
import { printTable } from '../output/table.ts';
import { print, say } from '../output/terminal.ts';

const KINDS = ['offers', 'clusters'] as const;

function silenceLength(value: string): number {
  const durationMs = parseDuration(value);
  if (durationMs && durationMs <= 365 * DAY_MS) return durationMs;
  throw new InvalidArgumentError('It must be a duration of up to a year, such as 30m, 2h or 3d.');
}

/** A silence may be about either kind of rule, so it takes the filters of both. */
function commandWithAllFilters() {
  const command = filterCommand('silence', 'offers');
  const isNew = ({ flags }: { flags: string }) => !command.options.some((option) => option.flags === flags);
  for (const option of filterCommand('silence', 'clusters').options.filter(isNew)) command.addOption(option);
  return command;
}

export const silence = commandWithAllFilters()
  .description('keep alerts from the channels for a while')
  .option('--for <duration>', 'how long, such as 2h', silenceLength)
  .option('--reason <text>', 'why, for whoever finds it')
  .option('--rules <names>', 'only these rules', (names, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    ...splitNames(names),
  ])
  .option('--all', 'every alert')
  .addOption(formatOption())
  .action((options) => {
    const [filters, rules] = [filtersFrom(options), options.rules?.length ? options.rules : null];
    const given = givenFilters(filters).map(({ filter }) => filter);
    if (!options.for)
      throw new UsageError('Say how long, as in --for 2h. "gpuledger silence list" shows the silences.');
    if (!!options.all === (given.length > 0 || rules !== null))
      throw new UsageError('Say what to silence: either --rules and filters such as --clusters, or --all.');
    if (!KINDS.some((kind) => given.every(({ kinds }) => kinds.includes(kind))))
      throw new UsageError('No alert is about both clusters and offers. Make a silence for each.');

    const durationMs = options.for;
    return readLedger(options, async (db) => {
      const id = await startSilence(db, { rules, filters, reason: options.reason ?? null }, durationMs);
      const started = (await activeSilences(db)).filter((row) => row.id === id);
      printRows(started, options.format, () => printSilences(started));
      for (const warning of await warningsAbout(db, rules, filters)) say(`It may silence nothing. ${warning}`);
      say(`To end it early: gpuledger silence end ${id}`);
    });
  });

silence
  .command('list')
  .description('the active silences')
  .action(() =>
    readLedger(silence.opts(), async (db) => {
      const rows = await activeSilences(db);
      printRows(rows, silence.opts().format, () => printSilences(rows));
      if (rows.length === 0) say('Nothing is silenced.');
    }),
  );

silence
  .command('end')
  .description('end a silence now')
  .argument('<id>', 'as "silence list" shows it', wholeNumber)
  .action((id) =>
    readLedger(silence.opts(), async (db) => {
      if (!(await endSilence(db, id)))
        throw new UsageError(`Silence ${id} is not active. See "gpuledger silence list".`);
      print(`Silence ${id} has ended. What it kept quiet and still fires will be told.`);
    }),
  );

async function warningsAbout(db: Database, rules: string[] | null, filters: Filters): Promise<string[]> {
  const known = await checkedRules(db);
  const unknown = rules?.filter((name) => !known.includes(name)) ?? [];
  return [
    ...unknown.map((name) => `No worker has checked a rule "${name}". ${known.length ? suggestion(name, known) : ''}`),
    ...(await unknownNames(db, [...KINDS], filters)),
  ];
}

export function printSilences(rows: SilenceRow[]): void {
  printTable(rows, [
    { header: 'SILENCE', cell: (row) => String(row.id) },
    { header: 'RULES', cell: (row) => row.rules?.join(', ') ?? 'all' },
    { header: 'ONLY', cell: (row) => describeFilters(row.filters) },
    { header: 'ENDS (UTC)', cell: (row) => clockTime(row.ends_at, 'UTC') },
    { header: 'IN', cell: (row) => duration(+row.ends_at - Date.now()), isNumber: true },
    { header: 'REASON', cell: (row) => row.reason },
  ]);
}
