/** Makes the command of a question, and prints its answer. */
import { type CommandUnknownOpts, Option } from '@commander-js/extra-typings';
import type { Pool } from '../database/connect.ts';
import { Reading } from '../database/reading.ts';
import { UsageError } from '../model/errors.ts';
import type { Fields } from '../model/values.ts';
import { ask, chooseQuestion } from '../questions/ask.ts';
import { creditsFor, withCredits } from '../questions/credits.ts';
import { FORMATS, renderData } from '../questions/formats.ts';
import type { Asked, Printer, Question } from '../questions/question.ts';
import { remarksOn } from '../questions/remarks.ts';
import { splitNames } from '../settings/fields.ts';
import { readLedger } from './ledger.ts';
import { addFlags, inputOf, questionSettings, readingCommand } from './options.ts';
import { printTable } from './output/table.ts';
import { print, say } from './output/terminal.ts';

const printer: Printer = { line: print, table: printTable, remark: say };

interface Additions<Item = Fields> {
  /** With this, the command also has the format `html`. */
  renderHtml?(rows: Item[], asked: Asked): Promise<string>;
  /** Gives the flags that `--demo` sets by default. */
  demoFlags?(): Fields;
}

export function questionCommand<Item extends Fields>(question: Question<Item>, additions: Additions<Item> = {}) {
  const { name, subcommand, argument, flags } = question;
  const choices = additions.renderHtml ? [...FORMATS, 'html'] : FORMATS;
  const command = addFlags(readingCommand(subcommand?.name ?? name), flags).addOption(
    new Option('--format <format>', 'how to print rows').choices(choices).default('table'),
  );
  if (argument) command.argument(`[${argument.name}]`, argument.help);

  return command.action(async () => {
    // A parent command takes the options that it shares with its subcommand, wherever they stand.
    const options = command.optsWithGlobals();
    const input = { ...(options.demo && additions.demoFlags?.()), ...inputOf(flags, options) };
    const [given] = command.args;
    if (argument && given !== undefined) {
      if (splitNames(given).length === 0) throw new UsageError(`The name of the ${argument.name} is empty.`);
      input[argument.flag] = [input[argument.flag] ?? [], given].flat().join();
    }
    const chosen = chooseQuestion(question, input);

    await readLedger(options, (db) => answer(chosen, db, options, { ...additions, input }));
  });
}

/** Adds the questions that are declared as this command's subcommands. */
export function addSubcommands(command: CommandUnknownOpts, questions: Question[]): void {
  for (const question of questions) command.addCommand(questionCommand(question).description(question.description));
}

interface Request extends Additions {
  input?: Fields;
  /** A command that changes some rows shows only those. */
  isShown?(row: Fields): boolean;
}

export async function answer(
  question: Question,
  db: Pool,
  options: { format: string; demo?: boolean; config?: string },
  request: Request = {},
) {
  const { input = {}, renderHtml, isShown = () => true } = request;
  const asked = await ask(question, new Reading(db), input, await questionSettings(options));
  const { rows: loaded, total } = await question.load(asked);
  const rows = loaded.filter(isShown);
  const end = question.orderOfTime && asked.options.sort === question.orderOfTime ? 'latest' : 'first';
  if (loaded.length < total) say(`These are the ${end} ${rows.length} of ${total}.`);

  if (!renderHtml || options.format !== 'html') await printAnswer(question, rows, asked, options.format);
  else if (rows.length > 0) process.stdout.write(await renderHtml(rows, asked));
  else process.exitCode = 1;

  await printFindings(question, rows, asked, options.format);
  for (const remark of await remarksOn(question, rows, asked)) say(remark);
}

async function printAnswer(question: Question, rows: Fields[], asked: Asked, format: string): Promise<void> {
  const credits = await creditsFor(question, asked);
  if (format === 'csv' || format === 'json') {
    const credited = withCredits(credits);
    process.stdout.write(renderData(rows.map(credited.row), format, credited.columns(question.columnNames)));
  } else if (rows.length > 0) {
    const columns = question.columns(asked);
    if (question.title) print(question.title(asked), 'dim');
    await (question.print ? question.print(rows, columns, asked, printer) : printTable(rows, Object.values(columns)));
    const summary = ((await question.summary?.(rows, asked)) ?? []).filter((line) => line !== null);
    if (summary.length > 0) for (const line of ['', ...summary]) print(line);
    if (credits.length > 0) for (const line of ['', ...credits]) print(line, 'dim');
  }
}

/** The findings go below the table, where they are not cut short, as the end of an error says what to do. */
async function printFindings(question: Question, rows: Fields[], asked: Asked, format: string): Promise<void> {
  for (const { text, isFailure } of (await question.findings?.(rows, asked)) ?? []) {
    if (format !== 'table') say(text);
    else for (const line of ['', text]) print(line, isFailure ? 'red' : undefined);
    if (isFailure) process.exitCode = 1;
  }
}
