import { suggestion } from '../../model/spelling.ts';
import { amount, count, type Fields, identifier, isFields, MAX_COUNT, text } from '../../model/values.ts';
import { CellError } from './column.ts';
import { type DecimalMark, markOf, parseNumber } from './numbers.ts';
import type { Sheet } from './sheet.ts';
import { Spellings } from './spellings.ts';

/** Gives the value of one column in a row. That is null if the cell is empty, or the file has no such column. */
export type Getter<Value> = (row: number) => Value | null;

export const FLAGS = new Map(
  Object.entries({
    true: true,
    t: true,
    yes: true,
    y: true,
    1: true,
    false: false,
    f: false,
    no: false,
    n: false,
    0: false,
  }),
);
/** How databases and spreadsheets spell an empty cell. */
export const NOTHING = /^(null|n\/a|#n\/a|\\N|-)$/i;
/** Words that mean an empty cell where a number should be. As text they are names: NA is also North America. */
export const NO_NUMBER = /^(n\.?a\.?|nan|none|unknown|[–—])$/i;

/** Says what is wrong with a row whose cells are each readable. */
class RowError extends Error {
  readonly column: string;

  constructor(column: string, problem: string) {
    super(problem);
    this.column = column;
  }
}

/** Keyboards for Chinese and Japanese type wide digits and letters. Other marks stay, so that `2.5¹` is not 2.51. */
export const narrowed = (cell: string) => cell.replace(/[！-～]+/g, (wide) => wide.normalize('NFKC'));

/** In the CSV that gpuledger writes, an apostrophe keeps a spreadsheet from taking a text for a formula. */
export const unguarded = (cell: string): string => cell.replace(/^'(?=\s*[=+\-@＝＋－＠])/, '').trim();

const asWritten = (cell: string): string => cell;

function refuse(problem: string): never {
  throw new CellError(problem);
}

/** Typed access to a sheet. Asking for a column checks all of it, and adds what is wrong to the sheet's bad rows. */
export class Cells {
  readonly sheet: Sheet;
  readonly #chosenMark: DecimalMark | undefined;

  constructor(sheet: Sheet, chosenMark: DecimalMark | undefined) {
    this.sheet = sheet;
    this.#chosenMark = chosenMark;
  }

  has(name: string): boolean {
    return this.sheet.columns.has(name);
  }

  /** Returns the first of the columns that the sheet has, for a message to name. */
  firstOf(...names: string[]): string {
    return names.find((name) => this.has(name)) ?? names.join(' or ');
  }

  /** Returns the function that gives a text which is equal for two rows if they differ only in the `ignored` columns. */
  likeness(ignored: string[]): (row: number) => string {
    const columns = [...this.sheet.columns].flatMap(([name, column]) => (ignored.includes(name) ? [] : column));
    return (row) => columns.map((column) => column.indexAt(row)).join();
  }

  /** Passes over the rows that are known to be bad. A row for which `read` calls `fail` becomes one of them. */
  forEachGoodRow(rows: Iterable<number>, read: (row: number) => void): void {
    const { badRows } = this.sheet;
    for (const row of rows) {
      if (badRows.count > 0 && badRows.has(row)) continue;
      try {
        read(row);
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
        badRows.add(row, error.column, error.message);
      }
    }
  }

  /** Gives up on the row that `forEachGoodRow` is at. */
  fail(column: string, problem: string): never {
    throw new RowError(column, problem);
  }

  /** Reads a column whose cells stand for values, such as numbers or times, and are not kept as text. */
  parsed<Value>(name: string, parse: (cell: string) => Value | null): Getter<Value> {
    return this.#verbatim(name, (cell) => parse(narrowed(cell)));
  }

  /** Tells a cell that says that it has no value, as `n/a` does, from one that is empty. */
  isFilled(name: string): Getter<true> {
    return this.#parse(name, () => true);
  }

  text(name: string): Getter<string> {
    return this.#verbatim(name, text);
  }

  identifier(name: string): Getter<string> {
    return this.#verbatim(name, (cell) => identifier(cell) ?? refuse('is too long for an id.'));
  }

  /** Reads a name, such as a provider's. Each takes the letter case that it first has in the file. */
  name(name: string): Getter<string> {
    const spellings = new Spellings(this.sheet.distinctValues(name).map(unguarded));
    return this.#verbatim(name, (cell) => identifier(spellings.of(cell)) ?? refuse('is too long for a name.'));
  }

  flag(name: string): Getter<boolean> {
    return this.parsed(name, (cell) => FLAGS.get(cell.toLowerCase()) ?? refuse('is neither true nor false.'));
  }

  /** Tells the word `unknown` from an empty cell, which stands for the default. */
  flagOrUnknown(name: string): Getter<boolean | 'unknown'> {
    return this.parsed(name, (cell) => {
      if (cell.toLowerCase() === 'unknown') return 'unknown';
      return FLAGS.get(cell.toLowerCase()) ?? refuse('is neither true, false nor unknown.');
    });
  }

  word<Word extends string>(name: string, words: readonly Word[], synonyms: Record<string, Word> = {}): Getter<Word> {
    const keyOf = (word: string) => word.toLowerCase().replace(/[\s_.-]/g, '');
    const meanings = new Map(words.map((word) => [keyOf(word), word]));
    for (const [synonym, word] of Object.entries(synonyms)) meanings.set(keyOf(synonym), word);
    return this.parsed(name, (cell) => meanings.get(keyOf(cell)) ?? refuse(`is not known. ${suggestion(cell, words)}`));
  }

  /** `withoutUnit` takes from a cell what may stand beside its number. */
  amount(name: string, withoutUnit = asWritten): Getter<number> {
    return this.#number(name, withoutUnit, (number) => amount(number) ?? refuse('is too large.'));
  }

  gigabytes(name: string): Getter<number> {
    return this.amount(name, (cell) => cell.replace(/gi?b$/i, '').trimEnd());
  }

  count(name: string): Getter<number> {
    return this.#number(
      name,
      asWritten,
      (number) => count(number, MAX_COUNT) ?? refuse('is not a whole number up to a million.'),
    );
  }

  /** Reads a count that may be a mean over time, and so need not be whole. */
  meanCount(name: string): Getter<number> {
    return this.#number(
      name,
      asWritten,
      (number) => amount(number, MAX_COUNT) ?? refuse('is not a number up to a million.'),
    );
  }

  /** Reads a whole number, or a part of one such as 0.5 or 1/8. */
  countOrShare(name: string): Getter<number> {
    const mark = this.#markOf(this.sheet.distinctValues(name).map(narrowed));
    return this.parsed(name, (cell) => {
      const [, part, whole] = /^(\d+) ?\/ ?(\d+)$/.exec(cell) ?? [];
      const number = whole ? Number(part) / Number(whole) : parseNumber(cell, mark);
      return (
        (number < 1 ? amount(number) : count(number, MAX_COUNT)) ??
        refuse('is neither a whole number nor a part of one.')
      );
    });
  }

  json(name: string): Getter<Fields> {
    return this.#verbatim(name, (cell) => {
      try {
        const value: unknown = JSON.parse(cell);
        if (isFields(value)) return value;
      } catch {
        // Bad JSON is refused below, like any other value that is no object.
      }
      return refuse('is not a JSON object.');
    });
  }

  #verbatim<Value>(name: string, parse: (cell: string) => Value | null): Getter<Value> {
    return this.#parse(name, (cell) => (NOTHING.test(cell) ? null : parse(unguarded(cell))));
  }

  #parse<Value>(name: string, parse: (cell: string) => Value | null): Getter<Value> {
    const { columns, badRows } = this.sheet;
    const onBadCell = (row: number, problem: string) => badRows.add(row, name, problem);
    return columns.get(name)?.parse(parse, onBadCell) ?? (() => null);
  }

  #number(name: string, withoutUnit: (cell: string) => string, check: (number: number) => number): Getter<number> {
    const mark = this.#markOf(this.sheet.distinctValues(name).map(narrowed).map(withoutUnit));
    return this.parsed(name, (cell) => (NO_NUMBER.test(cell) ? null : check(parseNumber(withoutUnit(cell), mark))));
  }

  #markOf(values: string[]): DecimalMark | undefined {
    return this.#chosenMark ?? markOf(values, [...this.sheet.delimiters]);
  }
}
