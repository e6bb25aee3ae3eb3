import { decimal } from '../../model/format.ts';
import { LimitError } from '../errors.ts';
import { BadRows } from './bad-rows.ts';
import { Column } from './column.ts';

/** The rows of an import or of a poll, under gpuledger's own names for the columns. The cells are still text. */
export class Sheet {
  readonly columns = new Map<string, Column>();
  readonly badRows = new BadRows((row) => this.#placeOf(row));
  /** The separators of the inputs' cells, which hint at their decimal mark. JSON counts as having commas. */
  readonly delimiters = new Set<string>();
  /** These rows have only a time. Each stands for an answer of that time which lists nothing. */
  readonly emptyAnswers = new Set<number>();
  /** True if the rows are ones that gpuledger wrote. */
  isOwnOutput = false;
  /** True if an empty `in_stock` is a mistake, and does not stand for the default. */
  needsStock = false;
  /** If this is a list, it gets the item that each row was made from. */
  items?: unknown[];

  readonly #maxRows: number;
  /** Each row's line or place in its list. */
  readonly #numbers: number[] = [];
  readonly #parts: { firstRow: number; label: string }[] = [];

  constructor(maxRows: number) {
    this.#maxRows = maxRows;
  }

  get rowCount(): number {
    return this.#numbers.length;
  }

  /** Yields the rows that were made from items. */
  *rows(): Iterable<number> {
    for (let row = 0; row < this.rowCount; row++) if (!this.emptyAnswers.has(row)) yield row;
  }

  /** Adds the column if it is new. It is then empty in the earlier rows. */
  column(name: string): Column {
    const known = this.columns.get(name);
    if (known) return known;
    const column = new Column();
    this.columns.set(name, column);
    return column;
  }

  /** Returns each text that a column has, once. A column that the sheet lacks has none. */
  distinctValues(name: string): string[] {
    return [...(this.columns.get(name)?.distinctValues() ?? [])];
  }

  /** Adds an empty row, and returns its index. Messages call it by its label and its number, as in `Line 7`. */
  addRow(label: string, number: number): number {
    const row = this.rowCount;
    if (row === this.#maxRows) throw tooManyRows(this.#maxRows);
    if (this.#parts.at(-1)?.label !== label) this.#parts.push({ firstRow: row, label });
    this.#numbers.push(number);
    return row;
  }

  #placeOf(row: number): string {
    const part = this.#parts.findLast(({ firstRow }) => firstRow <= row);
    return `${part?.label} ${this.#numbers[row]}`;
  }
}

export const tooManyRows = (maxRows: number): LimitError =>
  new LimitError(`There are over ${decimal(maxRows, 0)} rows. Split them by time, and take the oldest part first.`);
