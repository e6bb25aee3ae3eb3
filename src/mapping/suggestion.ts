/** Shows a user what an input holds. */
import { printable } from '../model/values.ts';
import type { Sample } from './errors.ts';

const MAX_LISTED_FIELDS = 60;
const MAX_NAME_LENGTH = 60;

/** Returns a sentence with the names of the fields. It has none of their values, which may be secrets. */
export function listFields({ item, lacksHeader }: Sample): string {
  const names = Object.keys(item).map((name) => printable(name.slice(0, MAX_NAME_LENGTH)));
  if (lacksHeader) return 'Its first line seems to be a row, so name its columns with "columns".';
  if (names.length === 0) return 'It has no named fields.';
  const more = names.length > MAX_LISTED_FIELDS ? ', and more' : '';
  return `Its fields are: ${names.slice(0, MAX_LISTED_FIELDS).join(', ')}${more}.`;
}
