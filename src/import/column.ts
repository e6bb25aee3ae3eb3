import { UserError } from '../model/errors.ts';

const MAX_QUOTED_LENGTH = 60;

/** What is wrong with one cell: the end of a sentence that begins with its value. */
export class CellError extends Error {}

export const badCell = (line: number | undefined, column: string, problem: string): UserError =>
  new UserError(`Line ${line}, column ${column}: ${problem}`);

/**
 * One column of a file. Each distinct value is kept and parsed once, so a row takes four bytes a column, and choices
 * such as the order of day and month can be made on all the values.
 */
export class Column {
  readonly name: string;
  readonly #indexes = new Map<string, number>();
  readonly #firstLines: number[] = [];
  #cells = new Uint32Array(1024);
  #length = 0;

  constructor(name: string) {
    this.name = name;
  }

  add(value: string, line: number): void {
    let index = this.#indexes.get(value);
    if (index === undefined) {
      index = this.#firstLines.push(line) - 1;
      this.#indexes.set(value, index);
    }
    if (this.#length === this.#cells.length) {
      const larger = new Uint32Array(2 * this.#length);
      larger.set(this.#cells);
      this.#cells = larger;
    }
    this.#cells[this.#length++] = index;
  }

  distinctValues(): Iterable<string> {
    return this.#indexes.keys();
  }

  /** Parses every value now, and returns the look-up of a row's. An empty cell is null. */
  parse<Value>(parseValue: (text: string) => Value): (row: number) => Value | null {
    const parsed = Array.from(this.#indexes.keys(), (text, index) => {
      try {
        return text === '' ? null : parseValue(text);
      } catch (error) {
        if (!(error instanceof CellError)) throw error;
        throw badCell(
          this.#firstLines[index],
          this.name,
          `${JSON.stringify(text.slice(0, MAX_QUOTED_LENGTH))} ${error.message}`,
        );
      }
    });
    const cells = this.#cells;
    return (row) => parsed[cells[row] ?? -1] ?? null;
  }
}
