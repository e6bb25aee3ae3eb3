const MAX_QUOTED_LENGTH = 60;

/** Says what is wrong with one cell. Its message ends a sentence that begins with the cell's value. */
export class CellError extends Error {}

/**
 * One column of a file. Each distinct value is kept and parsed once, so a row takes four bytes a column, and choices
 * such as the order of day and month can be made on all the values.
 */
export class Column {
  readonly #indexes = new Map<string, number>();
  #cells = new Uint32Array(1024);
  #length = 0;

  add(value: string): void {
    let index = this.#indexes.get(value);
    if (index === undefined) {
      index = this.#indexes.size;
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

  /** Parses every value now, and returns the look-up of a row's. A cell that is empty or bad is null. */
  parse<Value>(
    parseValue: (text: string) => Value,
    onBadCell: (row: number, problem: string) => void,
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
    for (let row = 0; problems.size > 0 && row < this.#length; row++) {
      const problem = problems.get(cells[row] ?? -1);
      if (problem) onBadCell(row, problem);
    }
    return (row) => parsed[cells[row] ?? -1] ?? null;
  }
}
