import { UserError } from '../model/errors.ts';
import { counted } from '../model/format.ts';

/** A column that is bad throughout must leave room for the others. */
const MAX_SHOWN_PER_COLUMN = 5;

/** Gathers what is wrong with a file's rows, so that one attempt shows all the kinds of mistake. */
export class BadRows {
  readonly #lines = new Set<number>();
  readonly #byColumn = new Map<string | null, Map<string, { firstLine: number; count: number }>>();

  get count(): number {
    return this.#lines.size;
  }

  has(line: number): boolean {
    return this.#lines.has(line);
  }

  /** Without a column, the problem completes a sentence that begins with the line. */
  add(line: number, column: string | null, problem: string): void {
    this.#lines.add(line);
    const problems = this.#byColumn.get(column) ?? new Map<string, { firstLine: number; count: number }>();
    this.#byColumn.set(column, problems);
    const known = problems.get(problem);
    if (known) problems.set(problem, { firstLine: Math.min(line, known.firstLine), count: known.count + 1 });
    else if (problems.size < MAX_SHOWN_PER_COLUMN) problems.set(problem, { firstLine: line, count: 1 });
  }

  throwIfAny(): void {
    if (this.count === 0) return;
    const shown = [...this.#byColumn]
      .flatMap(([column, problems]) => [...problems].map(([problem, rows]) => ({ column, problem, ...rows })))
      .sort((a, b) => a.firstLine - b.firstLine);
    const lines = shown.map(({ column, problem, firstLine, count }) => {
      const others = count > 1 ? ` (and ${counted(count - 1, 'more row')})` : '';
      return `Line ${firstLine}${column ? `, column ${column}:` : ''} ${problem}${others}`;
    });
    if (this.count === 1) throw new UserError(lines.join('\n'));
    const isAllShown = shown.reduce((sum, { count }) => sum + count, 0) >= this.count;
    const heading = `${counted(this.count, 'row')} need fixing.${isAllShown ? '' : ' These are the first in each column.'}`;
    throw new UserError([heading, ...lines].join('\n  '));
  }
}
