import { isFields } from '../../model/values.ts';
import type { Formula, Variables } from './formula.ts';
import type { FieldPath } from './reads.ts';

interface Search {
  path: FieldPath;
  /** The number of the path's names that some item has. */
  foundCount: number;
  /** The number of its names that were looked for. A null or an empty list on the way ends a search undecided. */
  soughtCount: number;
}

/**
 * Finds a field that a formula reads and that is in none of the items. An API that has renamed a field would otherwise
 * seem to have sold out, or to have moved every offer to another place.
 */
export class FieldCheck {
  readonly #formula: Formula;
  #searches: Search[];

  constructor(formula: Formula) {
    this.#formula = formula;
    this.#searches = formula.reads.paths.map((path) => ({ path, foundCount: 0, soughtCount: 0 }));
  }

  see(item: unknown, variables: Variables): void {
    if (this.#searches.length === 0) return;
    for (const search of this.#searches) {
      const { root } = search.path;
      follow(search, root === 'item' ? item : (variables[root] ?? {}), 0);
    }
    const isName = isFields(item) && Object.hasOwn(item, this.#formula.text);
    this.#searches = this.#searches.filter(({ path, foundCount }) => !isName && foundCount < path.names.length);
  }

  /** Returns a sentence about the first field that was sought in vain. */
  complaint(): string | undefined {
    const missing = this.#searches
      .filter(({ foundCount, soughtCount }) => foundCount < soughtCount)
      .map(({ path, soughtCount }) => ({ root: path.root, names: path.names.slice(0, soughtCount) }));
    return complaintAbout(this.#formula, missing);
  }
}

function follow(search: Search, value: unknown, depth: number): void {
  const name = search.path.names[depth];
  if (name === undefined || value === null) return;
  if (Array.isArray(value)) {
    for (const entry of value) follow(search, entry, depth);
    return;
  }
  search.soughtCount = Math.max(search.soughtCount, depth + 1);
  if (!isFields(value) || !Object.hasOwn(value, name)) return;
  search.foundCount = Math.max(search.foundCount, depth + 1);
  follow(search, value[name], depth + 1);
}

/** Returns a sentence about the first of the missing fields that the formula does not test for. */
export function complaintAbout(formula: Formula, missing: FieldPath[]): string | undefined {
  const isTested = ({ root, names }: FieldPath) =>
    formula.reads.tested.some((path) => path.root === root && names.every((name, index) => path.names[index] === name));
  const path = missing.find((each) => !isTested(each));
  if (!path) return undefined;

  const field = JSON.stringify([...(path.root === 'item' ? [] : [`$${path.root}`]), ...path.names].join('.'));
  if (formula.syntaxError)
    return `${formula} is the name of no field, and is no expression either. ${formula.syntaxError}`;
  if (formula.name === 'items') return `The answer has no field ${field}, which items needs.`;
  if (formula.name === 'paging')
    return `The answer has no field ${field}, which paging needs. If it may be absent, test for it with $exists.`;
  const reader = formula.isOnlyName ? formula.name : `the expression ${formula}`;
  return `No item has the field ${field}, which ${reader} needs. If it may be absent, test for it with $exists.`;
}
