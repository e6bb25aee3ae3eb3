/** Finds the items in a JSON answer. */
import { explanationIn, reportsError } from '../http/explanation.ts';
import { UserError } from '../model/errors.ts';
import { type Fields, fields, isFields } from '../model/values.ts';
import { FieldsError } from './errors.ts';
import { type Formula, FormulaError, type Variables } from './formulas/formula.ts';

/** Finding nothing is an error, as only a list that is there can be believed to be empty. */
export async function findItems(
  formula: Formula | undefined,
  answer: unknown,
  variables: Variables,
): Promise<unknown[]> {
  const found = formula
    ? await formula.valueFor(answer, variables).catch((error) => {
        throw error instanceof FormulaError ? new UserError(`items: ${error.message}`) : error;
      })
    : answer;
  const items = isFields(found) ? [found] : found;
  // `$each` within `$each` makes lists within a list. A list of plain values is one item, though.
  if (Array.isArray(items) && items.length > 0)
    return items.flatMap((item) => (Array.isArray(item) && item.every(isFields) ? item : [item]));
  if (reportsError(answer)) throw new UserError(`The answer reports an error${explanationIn(answer)}.`);
  if (Array.isArray(items)) return items;
  const complaint = formula ? `${formula} finds no list.` : 'The answer is neither a list nor an object.';
  throw new FieldsError(`${complaint} ${formula?.syntaxError ?? ''}`.trim(), { items: [fields(answer)], answer });
}

/** Returns `$parent` and `$key` for each object in an answer: the nearest object that holds it, and under which name. */
export function placesIn(answer: unknown): Map<unknown, Pick<Variables, 'parent' | 'key'>> {
  const places = new Map<unknown, Pick<Variables, 'parent' | 'key'>>();
  function visit(value: unknown, parent: Fields | undefined, key: string | undefined): void {
    if (typeof value !== 'object' || value === null) return;
    places.set(value, { parent, key });
    if (isFields(value)) for (const [name, part] of Object.entries(value)) visit(part, value, name);
    else for (const entry of Object.values(value)) visit(entry, parent, key);
  }
  visit(answer, undefined, undefined);
  return places;
}
