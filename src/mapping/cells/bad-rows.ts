import { UserError } from '../../model/errors.ts';
import { counted } from '../../model/format.ts';

/** A column that is bad throughout must leave room for the others. */
const MAX_SHOWN_PER_COLUMN = 5;

/** Without a column, the text completes a sentence that begins with the row's place. */
export interface RowProblem {
  row: number;
  column: string | null;
  text: string;
}

/** Gathers what is wrong with the rows, so that one attempt shows all the kinds of mistake. */
export class BadRows {
  readonly #rows = new Set<number>();
  readonly #byColumn = new Map<string | null, Map<string, { firstRow: number; count: number }>>();
  readonly #placeOf: (row: number) => string;
  /** This is called with the first problem of each bad row. */
  onBadRow?: (problem: RowProblem) => void;

  constructor(placeOf: (row: number) => string) {
    this.#placeOf = placeOf;
  }

  get count(): number {
    return this.#rows.size;
  }

  has(row: number): boolean {
    return this.#rows.has(row);
  }

  add(row: number, column: string | null, text: string): void {
    if (!this.has(row)) this.onBadRow?.({ row, column, text });
    this.#rows.add(row);
    const problems = this.#byColumn.get(column) ?? new Map<string, { firstRow: number; count: number }>();
    this.#byColumn.set(column, problems);
    const known = problems.get(text);
    if (known) problems.set(text, { firstRow: Math.min(row, known.firstRow), count: known.count + 1 });
    else if (problems.size < MAX_SHOWN_PER_COLUMN) problems.set(text, { firstRow: row, count: 1 });
  }

  describe({ row, column, text }: RowProblem): string {
    return `${this.#placeOf(row)}${column ? `, column ${column}:` : ''} ${text}`;
  }

  throwIfAny(): void {
    if (this.count === 0) return;
    const shown = [...this.#byColumn]
      .flatMap(([column, problems]) => [...problems].map(([text, rows]) => ({ column, text, ...rows })))
      .sort((a, b) => a.firstRow - b.firstRow);
    const lines = shown.map(({ column, text, firstRow, count }) => {
      const others = count > 1 ? ` (and ${counted(count - 1, 'more row')})` : '';
      return this.describe({ row: firstRow, column, text }) + others;
    });
    if (this.count === 1) throw new UserError(lines.join('\n'));
    const isAllShown = shown.reduce((sum, { count }) => sum + count, 0) >= this.count;
    const heading = `${counted(this.count, 'row')} need fixing.${isAllShown ? '' : ' These are the first in each column.'}`;
    throw new UserError([heading, ...lines].join('\n  '));
  }
}
