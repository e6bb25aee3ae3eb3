import { isUnavailable, type Pool } from '../../database/connect.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import type { Fields } from '../../model/values.ts';
import { readLedger } from '../ledger.ts';
import { formatOption, readingCommand } from '../options.ts';
import { plainText, printRows } from '../output/data.ts';
import { printTable } from '../output/table.ts';
import { say } from '../output/terminal.ts';

export const sql = readingCommand('sql')
  .description('run one read-only query; the public views and functions need no schema name')
  .argument('<query>')
  .addOption(formatOption())
  .action((query, options) =>
    readLedger(options, async (db) => {
      const result = await runReadOnly(db, query);
      const names = distinctNames(result.columns?.map(({ name }) => name) ?? []);
      const rows: Fields[] = result.map((values) =>
        Object.fromEntries(names.map((name, index) => [name, values[index]])),
      );
      const columns = names.map((name) => ({
        header: name,
        cell: (row: Fields) => plainText(row[name]),
        isNumber: rows.some((row) => typeof row[name] === 'number'),
      }));
      printRows(rows, options.format, () => printTable(rows, columns), names);
      if (rows.length === 0) say('No rows.');
    }),
  );

async function runReadOnly(db: Pool, query: string) {
  try {
    const { result } = await db.$client.begin('read only', async (transaction) => {
      await transaction`set local search_path = gpuledger, public`;
      // The extended protocol takes one statement, so a query cannot commit and then go on to write.
      return { result: await transaction.unsafe(query, [], { simple: false }).values() };
    });
    return result;
  } catch (error) {
    throw isUnavailable(error) ? error : new UserError(`The query failed: ${messageOf(error)}`);
  }
}

/** `count, count` becomes `count, count_2`. */
function distinctNames(names: string[]): string[] {
  return names.map((name, index) => (names.indexOf(name) === index ? name : `${name}_${index + 1}`));
}
