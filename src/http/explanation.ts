/** Finds the words in which an API explains an error. Only those are kept, as the rest of a body may hold secrets. */
import { fields, isFields, printable } from '../model/values.ts';

const MAX_LENGTH = 300;
const MAX_PROBLEMS = 3;
/** Five levels are enough for a list within a problem within a list, as in `{ detail: [{ loc: [...] }] }`. */
const MAX_DEPTH = 5;

/** These fields say where a problem is or what it is, in any letter case and with or without underscores. */
const EXPLAINING_FIELD =
  /^(errors?|(error)?(code|messages?|msg|description|details?)|title|reason|suggestion|param|field|loc)$/;

/** An error page of a proxy has its gist in the title, and an error in XML has it in a message. */
const MARKED_UP_GIST = /<(?:title|message)>([^<]*)</i;

/**
 * Returns the explanation in brackets and after a space, or '' if there is none. `body` is parsed JSON, or else the text
 * of the answer. The client has already hidden the source's own secrets in it.
 */
export function explanationIn(body: unknown): string {
  const said = typeof body === 'string' ? gistOf(body) : wordsIn(body, MAX_DEPTH);
  const line = printable(said.slice(0, MAX_LENGTH)).trim();
  return line && ` (${JSON.stringify(line)})`;
}

/** Some gateways report an error with status 200, and with an empty list beside it. */
export function reportsError(answer: unknown): boolean {
  const { error, errors, detail } = fields(answer);
  return [error, errors, detail].flat().some(Boolean);
}

export function gistOf(text: string): string {
  if (/^\s*</.test(text)) return MARKED_UP_GIST.exec(text)?.[1] ?? '';
  // Which fields of broken JSON are safe to repeat cannot be told.
  return /^\s*[[{]/.test(text) ? '' : text;
}

function wordsIn(value: unknown, depth: number): string {
  if (typeof value === 'string') return value;
  if (depth === 0) return '';
  const join = (parts: unknown[], separator: string) =>
    [...new Set(parts.map((part) => wordsIn(part, depth - 1)))].filter(Boolean).join(separator);

  if (Array.isArray(value)) return join(value.slice(0, MAX_PROBLEMS), value.some(isFields) ? '; ' : ' ');
  if (!isFields(value)) return '';
  const names = Object.keys(value).filter((name) => EXPLAINING_FIELD.test(name.toLowerCase().replaceAll('_', '')));
  return join(
    names.map((name) => value[name]),
    ' ',
  );
}
