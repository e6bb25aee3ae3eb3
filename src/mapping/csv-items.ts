/** Turns the rows of a CSV file into the items that an expression sees, so that how it was saved makes no difference. */
import type { Fields } from '../model/values.ts';
import { FLAGS, NO_NUMBER, NOTHING, narrowed, unguarded } from './cells/cells.ts';
import { CellError, type Column } from './cells/column.ts';
import { currencies, withoutPeriod } from './cells/currencies.ts';
import { type DecimalMark, markOf, parseNumber, readsAsNumber, writeNumber } from './cells/numbers.ts';
import { folded } from './cells/spellings.ts';
import { type DateOrder, findDateOrder, parseTime, readsAsTime } from './cells/times.ts';
import { FormulaError } from './formulas/formula.ts';
import type { Reads } from './formulas/reads.ts';
import type { Mapping } from './schema.ts';

export interface CsvField {
  /** The name by which the expression knows it. */
  name: string;
  column: Column;
}

interface CellStyle {
  mapping: Mapping;
  delimiter: string;
}

const MINUS = /^[-−]/;

/** The function that is returned throws `FormulaError` for a row with a number or a date that could be read in two ways. */
export function itemReader(fields: CsvField[], reads: Reads, style: CellStyle): (row: number) => Fields {
  const readers = fields.map((field) => ({ name: field.name, read: valueReader(field, reads, style) }));
  return (row) => {
    const item: Fields = Object.create(null);
    for (const { name, read } of readers) {
      const value = read(row);
      if (value !== undefined) item[name] = value;
    }
    return item;
  };
}

const flagIn = (word: string) => (/\d/.test(word) ? undefined : FLAGS.get(word.toLowerCase()));

/** People vary the letter case of a word, what stands between its parts, and how they say yes. */
const wordKey = (word: string) => flagIn(word) ?? folded(word).replace(/[\s_-]|\.$/g, '');

function valueReader({ name, column }: CsvField, reads: Reads, style: CellStyle): (row: number) => unknown {
  const words = reads.comparisons.flatMap(({ path, words }) => (path.names.at(-1) === name ? words : []));
  const wordsByKey = new Map(words.map((word) => [wordKey(word), word]));
  const isOperand = reads.operands.some(({ names }) => names.at(-1) === name);
  const tidy = (cell: string) => (isOperand ? splitUnit(cell).number : cell);
  const read = cellReader(
    [...column.distinctValues()]
      .filter((cell) => cell && !NOTHING.test(cell))
      .map(narrowed)
      .map(tidy),
    style,
  );
  const problems = new Map<number, string>();
  const valueAt = column.parse(
    (written) => {
      const cell = unguarded(written);
      const comparedWord = words.includes(cell) ? cell : wordsByKey.get(wordKey(cell));
      return comparedWord ?? (NOTHING.test(written) ? null : read(tidy(cell)));
    },
    (row, problem) => problems.set(row, problem),
  );

  // An empty cell is a missing field. But nothing is unequal to that, so `kind != 'x'` would drop the row.
  const isTested = reads.tested.some(({ names }) => names.at(-1) === name);
  const emptyValue = words.length > 0 && !isTested ? '' : undefined;
  return (row) => {
    const problem = problems.get(row);
    if (problem) throw new FormulaError(`in the field "${name}", ${problem}`);
    return valueAt(row) ?? emptyValue;
  };
}

/** Decides by all the cells of a column what they are, as `NO` is also Norway, and `NA` North America. */
function cellReader(cells: string[], { mapping, delimiter }: CellStyle): (cell: string) => unknown {
  if (cells.every((cell) => flagIn(cell) !== undefined)) return (cell) => flagIn(narrowed(cell));
  const order = mapping.date_order ?? findDateOrder(cells);
  if (cells.every((cell) => !readsAsNumber(cell) && readsAsTime(cell))) return (cell) => isoTime(narrowed(cell), order);

  const mark = mapping.decimal ?? markOf(cells, [delimiter]);
  const isNumeric = cells.every((cell) => NO_NUMBER.test(cell) || readsAsNumber(cell.replace(MINUS, '')));
  return (cell) => {
    if (isNumeric && NO_NUMBER.test(cell)) return null;
    if (/^(true|false)$/i.test(cell)) return flagIn(cell);
    return numberIn(narrowed(cell), mark) ?? cell;
  };
}

/** Writes a time so that it can be compared as text. One that has no offset gets none, as its zone is applied later. */
function isoTime(cell: string, order: DateOrder | undefined): string {
  if (/^\d{4}-\d\d-\d\d(T|$)/.test(cell)) return cell;
  const { timeMs, hasOffset } = parseTime(cell, order, 'UTC');
  const text = new Date(timeMs).toJSON().replace('.000', '');
  return hasOffset ? text : text.replace(/(T00:00:00)?Z$/, '');
}

/**
 * Returns the function that gives a calculated price back what its cells said beside their numbers. That is the sign of
 * their currency, or that the price is not known.
 */
export function priceCompleter(fields: CsvField[], { operands }: Reads): (row: number, price: unknown) => unknown {
  const columns = fields
    .filter(({ name }) => operands.some(({ names }) => names[0] === name))
    .map(({ column }) => column);
  const signReaders = columns.map((column) => column.parse((cell) => splitUnit(cell).signs));
  const unknownReaders = fields.map(({ column }) => column.parse((cell) => NOTHING.test(cell) || NO_NUMBER.test(cell)));
  return (row, price) => {
    if (price === undefined) return unknownReaders.some((isUnknown) => isUnknown(row)) ? null : undefined;
    const [after, before = ''] = new Set(signReaders.flatMap((signsAt) => signsAt(row) ?? []));
    return typeof price === 'number' && after ? `${before}${writeNumber(price)} ${after}` : price;
  };
}

/** A spreadsheet saves a cell as it shows it, as in `$2.49` or `80 GB`. Such a cell can still be calculated with. */
function splitUnit(cell: string): { number: string; signs: string[] } {
  const bare = withoutPeriod(narrowed(cell), 'price_per_hour')
    .replace(/(?<=\d)\s?gi?b$/i, '')
    .replace(/^0+(?=\d)/, '');
  if (readsAsNumber(bare)) return { number: bare, signs: [] };
  const price = currencies().splitPrice(bare);
  // A sign of one letter could be something else, as the K of `2K` is.
  const isPrice = readsAsNumber(price.number) && price.signs.every((sign) => !/^[a-z]$/i.test(sign));
  return isPrice ? price : { number: cell, signs: [] };
}

/** An id such as 007, or one with more digits than a number can hold, stays text. */
function numberIn(cell: string, mark: DecimalMark | undefined): number | undefined {
  const digits = cell.replace(MINUS, '');
  if (!readsAsNumber(digits) || /^0\d|^\d{16}/.test(digits)) return undefined;
  const number = parseNumber(digits, mark);
  if (!Number.isFinite(number)) throw new CellError('is too large.');
  return digits === cell ? number : -number;
}
