/** The pieces that settings schemas are made of. Their messages say how to fix a mistake. */
import * as z from 'zod';
import { DAY_MS, formatDuration, parseDuration } from '../model/duration.ts';
import { suggestion } from '../model/spelling.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/**
 * Many fields take more than the value that they give, such as one item for a list. Zod cannot tell that from their
 * code, so they say here what an editor should accept, given the JSON Schema that Zod has made for them.
 */
const accepted = new WeakMap<z.core.$ZodType, (made: JsonSchema) => JsonSchema>();

/** `refine` and `describe` make a copy of a schema, which accepts what its parent does. */
const acceptedBy = (schema?: z.core.$ZodType): ReturnType<typeof accepted.get> =>
  schema && (accepted.get(schema) ?? acceptedBy(schema._zod.parent));

export function accepting<Schema extends z.ZodType>(schema: Schema, widen: (made: JsonSchema) => JsonSchema): Schema {
  accepted.set(schema, widen);
  return schema;
}

export function toJsonSchema(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    override({ zodSchema, jsonSchema }) {
      const widen = acceptedBy(zodSchema);
      if (!widen) return;
      const { description, ...made } = jsonSchema;
      for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
      Object.assign(jsonSchema, description && { description }, widen(made));
    },
  });
  return json;
}

/** A mapping in which a misspelt key is an error. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => `"${key}" is not a setting here. ${suggestion(key, known)}`).join(' ')
        : undefined,
  });
}

export const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u;

/** A mapping from names that the user chooses. */
export function named<Value extends z.ZodType>(value: Value) {
  const error = 'is not a usable name. Use up to 64 letters, digits, "_", "." and "-".';
  const name = z.string().refine((text) => NAME.test(text));
  return z.record(name, value, { error: (issue) => (issue.code === 'invalid_key' ? error : undefined) });
}

/** One of a few words, in any letter case, and with "-" or "_" between their parts. */
export function choice<const Word extends string>(words: readonly Word[]) {
  const fold = (text: string) => text.trim().toLowerCase().replaceAll('-', '_');
  const find = (value: unknown) => words.find((word) => typeof value === 'string' && fold(word) === fold(value));
  const error = ({ input }: { input?: unknown }) =>
    input === undefined
      ? `is missing. Use one of: ${words.join(', ')}.`
      : `${JSON.stringify(input)} is not known. ${suggestion(String(input), words)}`;
  return z.preprocess((value) => find(value) ?? value, z.enum(words, { error }));
}

/** A mapping whose `key` says which of several schemas applies to it. */
export function oneOf<Output>(key: string, schemas: Record<string, z.ZodType<Output>>) {
  const chosen = z.looseObject({ [key]: choice(Object.keys(schemas)) }).transform((value, context) => {
    const result = schemas[String(value[key])]?.safeParse(value, { error: plainMessage });
    for (const { path, message } of result?.error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
    return result?.success ? result.data : z.NEVER;
  });
  return accepting(chosen, (made) => ({
    ...made,
    required: [key],
    allOf: Object.entries(schemas).map(([name, schema]) => ({
      if: { properties: { [key]: { const: name } }, required: [key] },
      // biome-ignore lint/suspicious/noThenProperty: this is a keyword of JSON Schema
      then: toJsonSchema(schema),
    })),
  }));
}

/** Some text. It takes a number too, as YAML makes one of an id such as 1234. */
export const word = accepting(
  z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string().trim().min(1)),
  () => ({ type: ['string', 'number'] }),
);

/** Takes a number that is in quotes, or that comes from a flag or an address, as that number. */
export const numeric = (number: z.ZodNumber) =>
  z.preprocess(
    (value) => (typeof value === 'string' && /^\s*\d*\.?\d+\s*$/.test(value) ? Number(value) : value),
    number,
  );

export const wholeNumber = (min: number, max: number) => numeric(z.int().min(min).max(max));

export const flag = z.preprocess(
  (value) => (typeof value === 'string' && /^(true|false)$/i.test(value) ? value.toLowerCase() === 'true' : value),
  z.boolean(),
);

/** Commas part the names of a list. One that belongs to a name has a backslash before it, as in `Texas\, US`. */
export const splitNames = (joined: string): string[] =>
  joined.split(/(?<!\\),/).flatMap((name) => name.trim().replaceAll('\\,', ',') || []);

export const joinNames = (names: string[]): string => names.map((name) => name.replaceAll(',', '\\,')).join();

/** A list. One item may stand alone, and several words may be joined by commas. */
export function list<Item extends z.ZodType>(item: Item) {
  const toList = (value: unknown) => {
    if (typeof value === 'string') return splitNames(value);
    return value === undefined || Array.isArray(value) ? value : [value];
  };
  return accepting(z.preprocess(toList, z.array(item).min(1)), (made) => ({
    anyOf: [made, toJsonSchema(item), { type: 'string', pattern: ',' }],
  }));
}

/** A duration such as `30s` or `1h 30m`, as milliseconds. Timers cannot wait much longer than the maximum. */
export function duration(minMs: number, maxMs = 20 * DAY_MS) {
  const schema = z.coerce.string().transform((input, context) => {
    const durationMs = parseDuration(input);
    if (durationMs === null)
      context.addIssue(`"${input}" is not a duration. Write a number and a unit, as in 30s, 5m or 1h.`);
    else if (durationMs < minMs) context.addIssue(`must be ${formatDuration(minMs)} or more.`);
    else if (durationMs > maxMs) context.addIssue(`must be ${formatDuration(maxMs)} or less.`);
    return durationMs ?? z.NEVER;
  });
  return accepting(schema, () => ({ type: 'string', pattern: '^\\s*(\\d+(\\.\\d+)?\\s*[A-Za-z]+\\s*)+$' }));
}

export const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable, not its value.');

const EXPECTED: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of settings',
  record: 'a mapping of names to settings',
};

/** Puts Zod's messages in the words of a settings file. They never quote the value, which could be a secret. */
export const plainMessage: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_type') {
    const expected = EXPECTED[issue.expected] ?? issue.expected;
    return issue.input === undefined || issue.input === null
      ? `is missing. Give it ${expected}.`
      : `must be ${expected}.`;
  }
  if (issue.code === 'too_small' && issue.origin !== 'number') return 'is empty. Fill it in or remove it.';
  if (issue.code === 'too_small') return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}.`;
  if (issue.code === 'too_big') return `must be ${issue.inclusive ? 'at most' : 'below'} ${issue.maximum}.`;
  return undefined;
};
