import { joinSources, removeSource, renameSource, unknownSource } from '../../app/source-history.ts';
import type { Database, Pool } from '../../database/connect.ts';
import { type Row, select } from '../../queries/select.ts';
import { gaps } from '../../questions/declared/gaps.ts';
import { pollErrors } from '../../questions/declared/poll-errors.ts';
import { polls } from '../../questions/declared/polls.ts';
import { sources as question } from '../../questions/declared/sources.ts';
import { readLedger } from '../ledger.ts';
import { sourceName } from '../options.ts';
import { Progress, print, say } from '../output/terminal.ts';
import { addSubcommands, answer, questionCommand } from '../questions.ts';
import { tidyUp } from '../writing.ts';

export const sources = questionCommand(question);

addSubcommands(sources, [polls, gaps, pollErrors]);

sources
  .command('rename')
  .description('give a source another name, or make it the past of a source that began later')
  .argument('<old>', 'the name that the source has now')
  .argument('<new>', 'a free name, or the source to join it to', sourceName)
  .option('--yes', 'join the two, for good')
  .action((name, newName, { yes = false }) =>
    readLedger(sources.opts(), async (db) => {
      const { state } = await findSource(db, name);
      const isTaken = (await select(db, 'source_summary', {})).some(({ source }) => source === newName);
      await (isTaken ? joinTo(db, name, newName, yes) : rename(db, name, newName));
      if (state !== 'polled' || (isTaken && !yes)) return;
      say(
        `Before the next poll, have only "${newName}" in the settings: under sources, and in each alert that names ` +
          `"${name}". Otherwise a new, empty "${name}" will begin.`,
      );
    }),
  );

async function rename(db: Pool, name: string, newName: string): Promise<void> {
  await renameSource(db, name, newName);
  say(`Renamed "${name}" to "${newName}".`);
}

async function joinTo(db: Pool, name: string, newName: string, isConfirmed: boolean): Promise<void> {
  const joining = joinSources(db, name, newName, isConfirmed);
  const sentences = await new Progress().during(
    joining,
    () => `${isConfirmed ? 'Joining' : 'Comparing'} the two histories`,
  );
  for (const sentence of sentences) print(sentence);
  if (!isConfirmed) return say(`Nothing was changed. To make "${name}" the past of "${newName}" for good, add --yes.`);
  say(`"${name}" is now the past of "${newName}".`);
  await tidyUp(db);
}

sources
  .command('remove')
  .description('delete a source with all its history; without --yes, only say what would go')
  .argument('<name>', 'as "gpuledger sources" lists it')
  .option('--yes', 'delete it, for good')
  .action((name, { yes }) =>
    readLedger(sources.opts(), async (db) => {
      const source = await findSource(db, name);
      await answer(question, db, sources.opts(), { isShown: (row) => row.source === name });
      if (yes) await removeSource(db, name);
      say(
        yes
          ? `Deleted "${name}", with all its history and alerts.`
          : `Nothing was deleted. To delete "${name}" with all its history and alerts for good, add --yes.`,
      );
      if (source.state === 'polled') say('Take it out of the settings too, or the next poll will begin it anew.');
      if (yes) await tidyUp(db);
    }),
  );

async function findSource(db: Database, name: string): Promise<Row<'source_summary'>> {
  const rows = await select(db, 'source_summary', {});
  const found = rows.find(({ source }) => source === name);
  if (found) return found;
  throw unknownSource(name, rows.map(({ source }) => source).sort());
}
