/** Readers for values from outside. A reader of a single value returns something that Postgres can store, or null. */

const MAX_TEXT_LENGTH = 1000;
const MAX_IDENTIFIER_LENGTH = 256;
const MAX_AMOUNT = 1e9;
const MAX_JSON_DEPTH = 16;
const MAX_JSON_LENGTH = 32_768;

/** No real count of GPUs, devices or replicas comes near this. It keeps every count within a column of integers. */
export const MAX_COUNT = 1e6;

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const fields = (value: unknown): Fields => (isFields(value) ? value : {});

/** Reads a list of objects. Anything else gives an empty list, so do not use this where that would delist offers. */
export const listOfFields = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fields) : []);

/** Returns a copy without the named fields. This is several times quicker than a rest pattern. */
export function without(value: Fields, names: ReadonlySet<string>): Fields {
  const rest: Fields = {};
  for (const name of Object.keys(value)) if (!names.has(name)) rest[name] = value[name];
  return rest;
}

/**
 * Returns `{ ...base, ...more }`. Use it in code that runs thousands of times a second. Where a leading spread is followed
 * by new fields, Node 20 makes a new hidden class each time, and only a full collection frees those.
 */
export function merged<Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More {
  return Object.assign({}, base, more);
}

const NUL_OR_SURROGATE = /[\0\ud800-\udfff]/;

/** Postgres takes neither NUL nor half a surrogate pair. Nearly all text is fit as it is, which is quick to see. */
const storable = (value: string) =>
  value.length <= MAX_TEXT_LENGTH && !NUL_OR_SURROGATE.test(value)
    ? value
    : value.slice(0, MAX_TEXT_LENGTH).replaceAll('\0', '').toWellFormed();

export const text = (value: unknown): string | null => (typeof value === 'string' && storable(value).trim()) || null;

/** Unlike text, an identifier is never shortened: two long ones could become one. */
export function identifier(value: unknown): string | null {
  if (Number.isSafeInteger(value)) return String(value);
  return typeof value === 'string' && value.length <= MAX_IDENTIFIER_LENGTH ? text(value) : null;
}

/** Tells whether a key or a name can go into a header as it is. It must be ASCII, and have no space or line break. */
export const fitsInHeader = (value: string): boolean => /^[!-~]+$/.test(value);

export const flag = (value: unknown): boolean | null => (typeof value === 'boolean' ? value : null);

/** Reads a number from zero up, and rounds it to six places. */
export function amount(value: unknown, max = MAX_AMOUNT): number | null {
  const number = typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value;
  if (typeof number !== 'number' || !(number >= 0 && number <= max)) return null;
  return Number.isInteger(number) ? number : Number(number.toFixed(6));
}

/** Reads a price or a size, for which APIs write 0 when they do not know. */
export const positive = (value: unknown): number | null => amount(value) || null;

export function count(value: unknown, max = MAX_AMOUNT): number | null {
  const number = amount(value, max);
  return Number.isInteger(number) ? number : null;
}

export const byteCount = (value: unknown): number | null => count(value, Number.MAX_SAFE_INTEGER);

/** Years before 2000 are how APIs spell "never": 0001 in Go, 1970 elsewhere. */
export function instant(value: unknown): Date | null {
  const date = typeof value === 'string' && /^2\d{3}-\d\d-\d\dT/.test(value) ? new Date(value) : null;
  return date && !Number.isNaN(date.getTime()) ? date : null;
}

/** Writes JSON with sorted keys, so that equal values give equal text. If it is too long, the longest fields go. */
export function canonicalJson(value: Fields): string {
  const clean = cleanFields(value, 1);
  const json = JSON.stringify(clean);
  if (json.length <= MAX_JSON_LENGTH) return json;

  let room = MAX_JSON_LENGTH;
  const fitting = Object.entries(clean)
    .map((entry) => ({ entry, length: JSON.stringify(entry).length }))
    .sort((a, b) => a.length - b.length)
    .filter(({ length }) => {
      room -= length;
      return room >= 0;
    });
  return JSON.stringify(cleanFields(Object.fromEntries(fitting.map(({ entry }) => entry)), 1));
}

interface SortedName {
  name: string;
  storableName: string;
}

const MAX_LAYOUTS = 200;
const MAX_LAYOUT_NAMES = 100;
const layoutsByFirstName = new Map<string | undefined, { names: string[]; sorted: SortedName[] }>();

/** The items of a list nearly all have the same names in the same order, so those are sorted only once. */
export function sortedNames(value: object): SortedName[] {
  const names = Object.keys(value);
  const known = layoutsByFirstName.get(names[0]);
  if (known?.names.length === names.length && known.names.every((name, at) => name === names[at])) return known.sorted;

  const sorted = names.toSorted().map((name) => ({ name, storableName: storable(name) }));
  if (layoutsByFirstName.size === MAX_LAYOUTS) layoutsByFirstName.clear();
  if (names.length <= MAX_LAYOUT_NAMES) layoutsByFirstName.set(names[0], { names, sorted });
  return sorted;
}

function cleanFields(value: Fields, depth: number): Fields {
  const clean: Fields = {};
  for (const { name, storableName } of sortedNames(value)) clean[storableName] = cleanValue(value[name], depth);
  return clean;
}

function cleanValue(value: unknown, depth: number): unknown {
  if (typeof value === 'string') return storable(value);
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= MAX_JSON_DEPTH) return null;
  return Array.isArray(value)
    ? value.map((item) => cleanValue(item, depth + 1))
    : cleanFields(fields(value), depth + 1);
}

/** Makes outside text safe for a terminal. It takes out escape codes, line breaks and changes of writing direction. */
export const printable = (value: string): string => value.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]+/gu, ' ');
