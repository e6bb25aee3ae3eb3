import { text } from 'node:stream/consumers';
import type { Pool } from '../../database/connect.ts';
import { codeOf, messageOf, UsageError, UserError } from '../../model/errors.ts';
import type { Fields } from '../../model/values.ts';
import { whyStoredDiffer } from '../../queries/contracts.ts';
import { creditsOfQuery } from '../../queries/credits.ts';
import { runUserQuery } from '../../queries/user-query.ts';
import { dataRenderer, plainText } from '../../questions/formats.ts';
import { readLedger } from '../ledger.ts';
import { formatOption, questionSettings, readingCommand } from '../options.ts';
import { printTable } from '../output/table.ts';
import { say } from '../output/terminal.ts';

const USES_CONTRACTS = /\b(spend|hourly_costs|contracts)\b/i;

export const sql = readingCommand('sql')
  .argument('[query]', 'without it, or with "-", it is read from standard input')
  .addOption(formatOption())
  .action(async (argument, options) => {
    const isPiped = argument === '-' || (argument === undefined && !process.stdin.isTTY);
    const query = isPiped ? await text(process.stdin) : argument;
    if (!query?.trim()) throw new UsageError('Give a query, as an argument or on standard input.');
    const { format } = options;
    await readLedger(options, async (db) => {
      const rowCount = await (format === 'table' ? printAsTable(db, query) : printAsData(db, query, format));
      if (rowCount === 0) say('No rows.');
      // The columns are the user's own, so the credits are not among them.
      else for (const credit of await creditsOfQuery(db, query)) say(credit);
      if (!USES_CONTRACTS.test(query)) return;
      const remark = await whyStoredDiffer(db, (await questionSettings(options)).contracts);
      if (remark) say(remark);
    });
  });

/** The widths of a table's columns depend on every row, so this holds them all. Returns how many there were. */
async function printAsTable(db: Pool, query: string): Promise<number> {
  const rows: Fields[] = [];
  const names = await runUserQuery(db, query, async (batch) => void rows.push(...batch));
  const columns = names.map((name) => ({
    header: name,
    cell: (row: Fields) => plainText(row[name]),
    isNumber: rows.some((row) => typeof row[name] === 'number'),
  }));
  if (rows.length > 0) printTable(rows, columns);
  return rows.length;
}

/** Prints each batch of rows before it fetches the next. Returns how many rows there were. */
async function printAsData(db: Pool, query: string, format: 'csv' | 'json'): Promise<number> {
  const renderer = dataRenderer(format);
  let rowCount = 0;
  let failure: Error | null | undefined;
  const columns = await runUserQuery(db, query, async (rows, names) => {
    rowCount += rows.length;
    failure = await write(renderer.next(rows, names));
    return failure ? 'stop' : undefined;
  });
  failure ??= await write(renderer.end(columns));
  // A reader such as `head` may leave early, but an export that a full disk has cut short must not pass for whole.
  if (failure && codeOf(failure) !== 'EPIPE') throw new UserError(`The rows cannot be written: ${messageOf(failure)}`);
  return rowCount;
}

/** Resolves once the reader has taken the text, or with the reason why it has not. */
const write = (output: string) =>
  new Promise<Error | null | undefined>((resolve) => process.stdout.write(output, resolve));
