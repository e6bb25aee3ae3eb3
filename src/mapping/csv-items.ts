/** Turns the rows of a CSV file into the items that an expression sees, so that how it was saved makes no difference. */
import type { Fields } from '../model/values.ts';
import { NO_NUMBER, NOTHING, narrowed, unguarded } from './cells/cells.ts';
import { CellError, type Column } from './cells/column.ts';
import { type DecimalMark, markOf, parseNumber, readsAsNumber } from './cells/numbers.ts';
import { folded } from './cells/spellings.ts';
import { FormulaError } from './formulas/formula.ts';
import type { Reads } from './formulas/reads.ts';

export interface CsvField {
  /** The name by which the expression knows it. */
  name: string;
  column: Column;
}

export interface NumberStyle {
  chosenMark: DecimalMark | undefined;
  delimiter: string;
}

/** The function that is returned throws `FormulaError` for a row with a number that could be read in two ways. */
export function itemReader(fields: CsvField[], reads: Reads, style: NumberStyle): (row: number) => Fields {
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

/** People vary the letter case of a word, and what stands between its parts. */
const wordKey = (word: string) => folded(word).replace(/[\s_-]|\.$/g, '');

function valueReader({ name, column }: CsvField, reads: Reads, style: NumberStyle): (row: number) => unknown {
  const words = reads.comparisons.flatMap(({ path, words }) => (path.names.at(-1) === name ? words : []));
  const wordsByKey = new Map(words.map((word) => [wordKey(word), word]));
  const mark = style.chosenMark ?? markOf([...column.distinctValues()].map(narrowed), [style.delimiter]);

  function valueIn(written: string): unknown {
    const cell = unguarded(written);
    const comparedWord = words.includes(cell) ? cell : wordsByKey.get(wordKey(cell));
    if (comparedWord !== undefined) return comparedWord;
    if (NOTHING.test(written)) return null;
    if (/^(true|false)$/i.test(cell)) return cell.toLowerCase() === 'true';
    return numberIn(narrowed(cell), mark) ?? cell;
  }
  const problems = new Map<number, string>();
  const parsedOf = column.parse(valueIn, (row, problem) => problems.set(row, problem));

  // An empty cell is a missing field. But nothing is unequal to that, so `kind != 'x'` would drop the row.
  const isTested = reads.tested.some(({ names }) => names.at(-1) === name);
  const emptyValue = words.length > 0 && !isTested ? '' : undefined;
  const isNumeric = [...column.distinctValues()].every(
    (cell) => !cell || NOTHING.test(cell) || NO_NUMBER.test(cell) || readsAsNumber(narrowed(cell).replace(/^-/, '')),
  );
  return (row) => {
    const problem = problems.get(row);
    if (problem) throw new FormulaError(`in the field "${name}", ${problem}`);
    const value = parsedOf(row);
    const isNoNumber = isNumeric && words.length === 0 && typeof value === 'string' && NO_NUMBER.test(value);
    return value === null || isNoNumber ? emptyValue : value;
  };
}

/** An id such as 007, or one with more digits than a number can hold, stays text. */
function numberIn(cell: string, mark: DecimalMark | undefined): number | undefined {
  const digits = cell.replace(/^[-−]/, '');
  if (!readsAsNumber(digits) || /^0\d|^\d{16}/.test(digits)) return undefined;
  const number = parseNumber(digits, mark);
  if (!Number.isFinite(number)) throw new CellError('is too large.');
  return digits === cell ? number : -number;
}
