/** What an input holds, for a user whose mapping does not fit it. */
import { type Fields, isFields, printable } from '../model/values.ts';

export const MAX_SAMPLE_ITEMS = 1000;
const MAX_LISTED_FIELDS = 60;
const MAX_NAME_LENGTH = 60;
const MAX_LISTED_DEPTH = 3;

export interface Sample {
  /** The first items. Where `items` found none, this has the answer itself. */
  items: Fields[];
  /** The first JSON answer or line. A CSV file has none. */
  answer?: unknown;
  /** True for a CSV file whose first line seems to be a row, so that its fields have only made-up names. */
  lacksHeader?: boolean;
  /** The path of the file. */
  path?: string;
}

export const fieldNamesIn = (items: Fields[]): string[] => [...new Set(items.flatMap((item) => Object.keys(item)))];

/** Returns the names as an expression reads them, such as `gpu.count` for a field within the object `gpu`. */
function pathsIn(items: Fields[], depthLeft: number): string[] {
  const names = fieldNamesIn(items);
  if (depthLeft === 1 || names.length > MAX_LISTED_FIELDS) return names;
  return names.flatMap((name) => {
    const inner = pathsIn(items.map((item) => item[name]).filter(isFields), depthLeft - 1);
    return inner.length > 0 ? inner.map((path) => `${name}.${path}`) : name;
  });
}

/** Returns a sentence with the names of the fields. It has none of their values, which may be secrets. */
export function listFields({ items, lacksHeader }: Sample): string {
  if (lacksHeader) return 'Its first line seems to be a row, so its columns need names.';
  const paths = pathsIn(items, MAX_LISTED_DEPTH);
  const listed = paths.length > MAX_LISTED_FIELDS ? fieldNamesIn(items) : paths;
  const names = listed.map((name) => printable(name.slice(0, MAX_NAME_LENGTH)));
  if (names.length === 0) return 'It has no named fields.';
  const more = names.length > MAX_LISTED_FIELDS ? ', and more' : '';
  return `Its fields are: ${names.slice(0, MAX_LISTED_FIELDS).join(', ')}${more}.`;
}

/** Takes the sentence of `listFields` off the end of a message. */
export const withoutFieldList = (message: string): string =>
  message.replace(/ (Its first line seems|It has no named fields|Its fields are:).*/, '');
