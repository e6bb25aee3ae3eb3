/** Looks into one answer of a poll without mapping it, as paging must. It throws `PollError`. */
import { PollError, UserError } from '../model/errors.ts';
import { FieldsError, LimitError } from './errors.ts';
import { FieldCheck } from './formulas/field-check.ts';
import { Formula, FormulaError } from './formulas/formula.ts';
import type { Header } from './inputs/csv-header.ts';
import { formatOf } from './inputs/format.ts';
import { findItems } from './items.ts';
import { csvHeaderFor } from './map-csv.ts';
import { Plan } from './plan.ts';
import { listFields } from './sample.ts';
import type { Mapping } from './schema.ts';

/** One answer, or one page of it. Its name is the path of the file or the request. */
export interface Body {
  name: string;
  text: string;
  contentType?: string;
}

/** Returns the value of a field or an expression in an answer, or undefined if it has none. */
export async function valueIn(answer: unknown, text: string): Promise<unknown> {
  try {
    return await new Formula('paging', text, true).valueFor(answer, { answer });
  } catch (error) {
    throw asPollError(error);
  }
}

/** Returns a sentence if an expression needs a field that the answer lacks. A field that stands alone may be absent. */
export function missingFieldIn(answer: unknown, text: string): string | undefined {
  const formula = new Formula('paging', text, true);
  const isOnlyField = formula.isOnlyName || /^(`[^`]*`|[\w$.])+$/.test(text);
  if (isOnlyField) return undefined;
  const check = new FieldCheck(formula);
  check.see(answer, { answer });
  return check.complaint();
}

/** Returns the items of one JSON answer as they are, before `where` and `map`. */
export async function itemsIn({ items }: Mapping, answer: unknown): Promise<unknown[]> {
  try {
    return await findItems(items ? new Formula('items', items, true) : undefined, answer, { answer });
  } catch (error) {
    throw asPollError(error);
  }
}

/** Returns the header that the mapping finds in a body, or null if it does not take that for CSV. */
export function csvHeaderIn(mapping: Mapping, { name, text, contentType }: Body): Header | null {
  if ((mapping.format ?? formatOf(name, contentType, text)) !== 'csv') return null;
  return csvHeaderFor(new Plan(mapping, { isHistory: false }), text);
}

/** Makes a failed poll of a mistake in a mapping or in its input. Any other error stays as it is. */
export function asPollError(error: unknown, prefix = ''): unknown {
  if (!(error instanceof UserError || error instanceof FormulaError)) return error;
  const fieldList = error instanceof FieldsError ? ` ${listFields(error.sample)}` : '';
  const message = prefix + error.message.replaceAll('\n', ' ') + fieldList;
  return new PollError(error instanceof LimitError ? 'too_large' : 'bad_response', message);
}
