/** Reads CSV, as a spreadsheet may have saved it, into columns under the file's own names. */
import { pipeline } from 'node:stream/promises';
import { CsvError, type Options, Parser } from 'csv-parse';
import { UserError } from '../../model/errors.ts';
import type { Column } from '../cells/column.ts';
import { tooManyRows } from '../cells/sheet.ts';
import { MAX_CSV_ROW_LENGTH, MAX_ROWS } from '../limits.ts';
import { type Header, headerName } from './csv-header.ts';

/** How anybody's CSV is split into cells. */
export const LENIENT_CSV = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
};

export interface CsvRows {
  /** The line of the file on which each row ends. */
  lines: number[];
  /** What is wrong with the rows that have too many cells. */
  problems: Map<number, string>;
}

/** Hands each row over as soon as it is read. The option `on_record` would do so too, at a third more time for a file. */
class RowParser extends Parser {
  readonly #onRow: (cells: string[], line: number) => void;

  constructor(options: Options, onRow: (cells: string[], line: number) => void) {
    super(options);
    this.#onRow = onRow;
  }

  override push(cells: string[] | null): boolean {
    if (cells === null) return super.push(null);
    try {
      this.#onRow(cells, this.info.lines);
    } catch (error) {
      this.destroy(error instanceof Error ? error : new Error(String(error)));
    }
    return true;
  }
}

/** Reads the rows after the header. `columns` has a place for each cell of a row, which is empty if that is not needed. */
export async function readCsvRows(
  header: Header,
  chunks: AsyncIterable<string>,
  columns: (Column | undefined)[],
  onRows: (count: number) => void,
): Promise<CsvRows> {
  const { delimiter } = header;
  const names = header.names.map(headerName);
  const lines: number[] = [];
  const problems = new Map<number, string>();
  const shortRows: number[] = [];

  function addRow(cells: string[], line: number): void {
    const row = lines.length;
    if (row === MAX_ROWS) throw tooManyRows(MAX_ROWS);
    lines.push(line);
    if (cells.length < names.length && shortRows.length < 2) shortRows.push(row);
    if (cells.length > names.length && cells.slice(names.length).some(Boolean)) {
      const advice = `A value with a "${delimiter}" in it needs quotes.`;
      problems.set(row, `has ${cells.length} cells, but the header has ${names.length}. ${advice}`);
    } else {
      for (let index = 0; index < columns.length; index++) columns[index]?.set(row, cells[index] ?? '');
    }
  }

  const options = {
    ...LENIENT_CSV,
    delimiter,
    skip_records_with_empty_values: true,
    max_record_size: MAX_CSV_ROW_LENGTH,
  };
  const parser = new RowParser(options, (cells, line) => {
    // Files that were joined repeat their header.
    if (!names.every((name, index) => headerName(cells[index] ?? '') === name)) addRow(cells, line);
    onRows(lines.length);
  });
  try {
    await pipeline(async function* () {
      // Empty lines stand in for the title and the header, so that the parser's line numbers are the file's.
      yield '\n'.repeat(header.line) + header.rest;
      yield* chunks;
    }, parser.resume());
  } catch (error) {
    throw error instanceof CsvError ? new UserError(`It is not valid CSV. ${error.message}.`) : error;
  }

  // Some programs leave out empty cells at the end of a row, but not in the last row alone.
  const [shortRow] = shortRows;
  if (shortRow && shortRow === lines.length - 1)
    throw new UserError(
      `Line ${lines[shortRow]} is the last, and has fewer cells than the header. Was the file cut off?`,
    );
  return { lines, problems };
}
