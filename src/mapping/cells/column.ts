const MAX_QUOTED_LENGTH = 60;

/** Says what is wrong with one cell. Its message ends a sentence that begins with the cell's value. */
export class CellError extends Error {}

/**
 * One column of a file. Each distinct value is kept and parsed once, so a row takes four bytes a column, and choices
 * such as the order of day and month can be made on all the values.
 */
export class Column {
  /** The empty text has the index 0, so a cell that was never set is empty. */
  readonly #indexes = new Map([['', 0]]);
  #cells = new Uint32Array(64);
  /** A cell is often the same as the one above it, and comparing takes less time than looking up. */
  #lastValue = '';
  #lastIndex = 0;

  set(row: number, value: string): void {
    if (value !== this.#lastValue) this.#lastIndex = this.#indexOf(value);
    this.#lastValue = value;
    this.#setIndex(row, this.#lastIndex);
  }

  /** Copies the given rows of another column to the rows from `firstRow` on. The other rows' values are left behind. */
  copy(source: Column, rows: readonly number[], firstRow: number): void {
    const values = [...source.distinctValues()];
    const ownIndexes = new Int32Array(values.length).fill(-1);
    let target = firstRow;
    for (const row of rows) {
      const index = source.#cells[row] ?? 0;
      if (ownIndexes[index] === -1) ownIndexes[index] = this.#indexOf(values[index] ?? '');
      this.#setIndex(target++, ownIndexes[index] ?? 0);
    }
  }

  /** Returns a number that is equal for the rows whose cells are. */
  indexAt(row: number): number {
    return this.#cells[row] ?? 0;
  }

  distinctValues(): Iterable<string> {
    return this.#indexes.keys();
  }

  /** Parses every value now, and returns the look-up of a row's. A cell that is empty or bad is null. */
  parse<Value>(
    parseValue: (text: string) => Value,
    onBadCell?: (row: number, problem: string) => void,
  ): (row: number) => Value | null {
    const problems = new Map<number, string>();
    const parsed = Array.from(this.#indexes.keys(), (text, index) => {
      try {
        return text === '' ? null : parseValue(text);
      } catch (error) {
        if (!(error instanceof CellError)) throw error;
        problems.set(index, `${JSON.stringify(text.slice(0, MAX_QUOTED_LENGTH))} ${error.message}`);
        return null;
      }
    });
    const cells = this.#cells;
    for (let row = 0; problems.size > 0 && row < cells.length; row++) {
      const problem = problems.get(cells[row] ?? -1);
      if (problem) onBadCell?.(row, problem);
    }
    return (row) => parsed[cells[row] ?? -1] ?? null;
  }

  #indexOf(value: string): number {
    const known = this.#indexes.get(value);
    if (known !== undefined) return known;
    this.#indexes.set(value, this.#indexes.size);
    return this.#indexes.size - 1;
  }

  #setIndex(row: number, index: number): void {
    if (row >= this.#cells.length) {
      const larger = new Uint32Array(2 * row);
      larger.set(this.#cells);
      this.#cells = larger;
    }
    this.#cells[row] = index;
  }
}
