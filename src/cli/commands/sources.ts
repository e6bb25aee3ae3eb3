import { removeSource, renameSource, unknownSource } from '../../app/source-history.ts';
import type { Database } from '../../database/connect.ts';
import { clockTime, decimal } from '../../model/format.ts';
import { listSources, type SourceRow } from '../../queries/sources.ts';
import { readLedger } from '../ledger.ts';
import { formatOption, readingCommand } from '../options.ts';
import { type Format, printRows } from '../output/data.ts';
import { printTable } from '../output/table.ts';
import { say } from '../output/terminal.ts';
import { sourceName } from '../source-name.ts';
import { summarize } from '../summarize.ts';

export const sources = readingCommand('sources')
  .description('list the sources in the ledger, or rename or remove one')
  .addOption(formatOption())
  .action((options) =>
    readLedger(options, async (db) => {
      const rows = await listSources(db);
      printSources(rows, options.format);
      if (rows.length === 0) say('There is no source yet. Start "gpuledger run", or import a file.');
    }),
  );

sources
  .command('rename')
  .description('give a source another name; its history, open outages and alerts carry on')
  .argument('<old>')
  .argument('<new>', 'a name that no other source has', sourceName)
  .action((name, newName) =>
    readLedger(sources.opts(), async (db) => {
      const { state } = await findSource(db, name);
      await renameSource(db, name, newName);
      say(`Renamed "${name}" to "${newName}".`);
      if (state !== 'polled') return;
      say(
        `Before the next poll, call it "${newName}" in the settings too: under sources, and in each alert that names ` +
          `it. Otherwise a new, empty "${name}" will begin.`,
      );
    }),
  );

sources
  .command('remove')
  .description('delete a source with all its history; without --yes, only say what would go')
  .argument('<name>')
  .option('--yes', 'delete it, for good')
  .action((name, { yes }) =>
    readLedger(sources.opts(), async (db) => {
      const source = await findSource(db, name);
      if (yes) await removeSource(db, name);
      printSources([source], sources.opts().format);
      say(
        yes
          ? `Deleted "${name}", with all its history and alerts.`
          : `Nothing was deleted. To delete "${name}" with all its history and alerts for good, add --yes.`,
      );
      if (source.state === 'polled') say('Take it out of the settings too, or the next poll will begin it anew.');
      if (yes) await summarize(db);
    }),
  );

async function findSource(db: Database, name: string): Promise<SourceRow> {
  const rows = await listSources(db);
  const found = rows.find(({ source }) => source === name);
  if (found) return found;
  throw unknownSource(
    name,
    rows.map(({ source }) => source),
  );
}

function printSources(rows: SourceRow[], format: Format): void {
  printRows(rows, format, () =>
    printTable(rows, [
      { header: 'SOURCE', cell: (row) => row.source },
      { header: 'HOLDS', cell: (row) => row.kinds },
      { header: 'STATE', cell: (row) => row.state },
      { header: 'FIRST (UTC)', cell: (row) => clockTime(row.first_snapshot_at, 'UTC'), spare: 1 },
      { header: 'LAST (UTC)', cell: (row) => clockTime(row.last_snapshot_at, 'UTC') },
      { header: 'SNAPSHOTS', cell: (row) => decimal(row.snapshots, 0), isNumber: true },
      { header: 'OUTAGES', cell: (row) => decimal(row.outages || null, 0), isNumber: true, spare: 2 },
    ]),
  );
}
