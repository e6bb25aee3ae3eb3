/** The keys of a mapping, as the settings, a file of its own and the flags of `import` give them. */
import * as z from 'zod';
import { messageOf } from '../model/errors.ts';
import { suggestion } from '../model/spelling.ts';
import { resolveTimeZone } from '../model/time-zone.ts';
import { choice, list, section, word } from '../settings/fields.ts';
import { DECIMAL_MARKS } from './cells/numbers.ts';
import { DATE_ORDERS } from './cells/times.ts';
import { COLUMNS, KINDS } from './columns.ts';

export const INPUT_FORMATS = ['json', 'jsonl', 'csv'] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

/** Any text may be the name of a field, so a mistake in an expression shows only when there are items. */
export const formula = z
  .union([z.string().trim().min(1), z.number(), z.boolean()], {
    error: "must be a field's name or an expression. Put it in quotes if it begins with a bracket or has a colon.",
  })
  .transform(String);

const constant = z.union([z.string(), z.number(), z.boolean(), z.null()], {
  error: 'must be text, a number, true or false.',
});

const timeZone = word.transform((name, context) => {
  try {
    return resolveTimeZone(name);
  } catch (error) {
    context.addIssue(messageOf(error));
    return z.NEVER;
  }
});

export const mappingSettings = {
  kind: choice(KINDS).prefault('offers').describe('What each row is.'),
  format: choice(INPUT_FORMATS).optional().describe("By default, from the file's name or the content type."),
  columns: list(word).optional().describe('The names of the columns of a CSV that has no header.'),
  items: formula.optional().describe('The list in a JSON answer or line. By default, the whole of it.'),
  where: formula.optional().describe('Keeps an item if it is true.'),
  map: z.record(z.string(), formula).optional().describe("For each column, a field's name or a JSONata expression."),
  set: z.record(z.string(), constant).optional().describe('The columns that have one value in every row.'),
  decimal: choice(DECIMAL_MARKS).optional().describe('The decimal mark, where the numbers do not show it.'),
  date_order: choice(DATE_ORDERS).optional().describe('The order within a date, where the dates do not show it.'),
  time_zone: timeZone.optional().describe('The zone of times that have no offset. By default, UTC.'),
};

export type Mapping = z.output<z.ZodObject<typeof mappingSettings>> & {
  /** A field that merely has a column's name is ignored, so that one which an API adds changes no identity. */
  readsOnlyMapped?: boolean;
  /** An item that leaves one of these columns empty is rejected, as it would otherwise be taken for another offer. */
  required?: string[];
  /** In a poll, a row that is this much older than the newest says nothing of the time of its list. */
  staleAfterMs?: number;
};

/** Returns what is wrong with the names of a mapping's columns, which depends on its kind. */
export function mistakesIn({ kind, map = {}, set = {} }: Mapping): { path: string[]; message: string }[] {
  const known = [...COLUMNS[kind].all, 'valid_to'];
  const paths = [...Object.keys(map).map((name) => ['map', name]), ...Object.keys(set).map((name) => ['set', name])];
  return paths.flatMap((path) => {
    const [key, column = ''] = path;
    if (!known.includes(column)) return { path, message: `is not a column of ${kind}. ${suggestion(column, known)}` };
    if (key === 'set' && Object.hasOwn(map, column)) return { path, message: 'is also in map. Remove one of them.' };
    return [];
  });
}

export function checkMapping(mapping: Mapping, context: z.RefinementCtx): void {
  for (const mistake of mistakesIn(mapping)) context.addIssue({ code: 'custom', ...mistake });
}

export const mappingSchema = section(mappingSettings).superRefine(checkMapping);

/** Returns the parts of a mapping that decide which offers or replicas there are, and what tells them apart. */
export function identityScope({ kind, columns, items, where, map = {}, set = {} }: Mapping): Record<string, unknown> {
  // Stock that is not known makes a list price, which is in another market.
  const isIdentifying = ([column, value]: [string, unknown]) =>
    COLUMNS[kind].identifying.includes(column) || (column === 'in_stock' && /unknown/i.test(String(value)));
  return {
    kind,
    columns,
    items,
    where,
    map: Object.fromEntries(Object.entries(map).filter(isIdentifying).sort()),
    set: Object.fromEntries(Object.entries(set).filter(isIdentifying).sort()),
  };
}
