/** Turns what a field or an expression gives into a cell of the sheet, or into the verdict of `where`. */
import { FLAGS, NOTHING } from './cells/cells.ts';
import { writeNumber } from './cells/numbers.ts';
import type { Sheet } from './cells/sheet.ts';
import { FormulaError } from './formulas/formula.ts';

/** Writes a value of JSON, or of an expression, as the cell that a clean CSV file would have. */
export function cellOf(value: unknown, column: string): string {
  if (typeof value === 'string') return value.trim();
  if (typeof value === 'number') {
    if (column.endsWith('_id') && Math.abs(value) > Number.MAX_SAFE_INTEGER)
      throw new FormulaError('it is a number with too many digits to be read exactly.');
    return writeNumber(value);
  }
  if (value === undefined) return '';
  if (value === null || typeof value === 'boolean') return String(value);
  if (typeof value === 'function' || '_jsonata_lambda' in Object(value) || '_jsonata_function' in Object(value))
    throw new FormulaError('it is a function, where one value is needed.');
  if (Array.isArray(value) && value.length <= 1) return cellOf(value[0], column);
  if (column === 'details') return JSON.stringify(value, (key, part) => (part?._jsonata_lambda && key ? null : part));
  throw new FormulaError(`it is ${Array.isArray(value) ? 'a list' : 'an object'}, where one value is needed.`);
}

/** Puts a value into a cell. If it cannot be had, the row is bad. */
export async function fillCell(sheet: Sheet, row: number, column: string, read: () => unknown): Promise<void> {
  try {
    sheet.column(column).set(row, cellOf(await read(), column));
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    sheet.badRows.add(row, column, error.message);
  }
}

/** Returns whether `where` keeps an item, or the error that makes the item's row bad. */
export async function decideWhere(read: () => unknown): Promise<boolean | FormulaError> {
  try {
    const value = await read();
    if (typeof value === 'string') return FLAGS.get(value.toLowerCase()) ?? (value !== '' && !NOTHING.test(value));
    return Array.isArray(value) ? value.some(Boolean) : Boolean(value);
  } catch (error) {
    if (error instanceof FormulaError) return error;
    throw error;
  }
}
