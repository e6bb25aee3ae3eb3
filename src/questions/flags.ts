/** A question's flags. The command spells one as `--min-gpu-count 8`, and an address as `min_gpu_count=8`. */
import type * as z from 'zod';
import { UsageError } from '../model/errors.ts';
import type { Fields } from '../model/values.ts';
import type { Relation } from '../queries/select.ts';
import { SIGNATURES } from '../schema/signatures.generated.ts';
import { currencyCode } from '../settings/currency.ts';
import { choice, flag, plainMessage, wholeNumber, word } from '../settings/fields.ts';
import { FILTERS, type Filter } from '../settings/filters.ts';

export interface Flag {
  schema: z.ZodType;
  help: string;
  /** What the help calls its value, as in `count`. A flag with none is a switch, and one with `names` is a list. */
  value?: string;
  /** A switch that has this help can also be turned off, as with `--no-multi-node`. */
  opposite?: string;
  /** The heading under which the help lists it. */
  group?: string;
}

export type Flags = Record<string, Flag>;
export type ValuesOf<Given extends Flags> = { [Name in keyof Given]: z.output<Given[Name]['schema']> };

/** This says which flag has a mistake in it, so that each surface can spell the flag in its own way. */
export class FlagError extends UsageError {
  readonly flag: string;
  readonly problem: string;

  constructor(name: string, problem: string) {
    super(`${name}: ${problem}`);
    this.flag = name;
    this.problem = problem;
  }
}

export function readFlags<Given extends Flags>(flags: Given | undefined, input: Fields): ValuesOf<Given>;
export function readFlags(flags: Flags = {}, input: Fields): Fields {
  const values = Object.entries(flags).map(([name, { schema, help }]) => {
    const { data, error } = schema.safeParse(input[name], { error: plainMessage });
    if (error && input[name] === undefined) throw new FlagError(name, `It is missing. Say ${help}.`);
    if (error) throw new FlagError(name, error.issues[0]?.message.replace(/^(?=[a-z])/, 'It ') ?? '');
    return [name, data];
  });
  return Object.fromEntries(values);
}

export const GPU_ARGUMENT = { name: 'gpu', flag: 'gpus', help: 'a model or a label: h100, "H100 80GB SXM"' };

export const switchFlag = (help: string) => ({ schema: flag.default(false), help });
export const limitFlag = (help: string) => ({ schema: wholeNumber(0, 1e9).optional(), value: 'count', help });

export function choiceFlag<const Word extends string>(words: readonly [Word, ...Word[]], value: string, help: string) {
  return {
    schema: choice(words).default(words[0]),
    value,
    help: `${help}: ${words.join(', ')} (default: ${words[0]})`,
  };
}

const timeFlag = (value: string, help: string) => ({ schema: word.optional(), value, help, group: 'Window:' });
const time_zone = timeFlag('zone', "such as Europe/Berlin (default: this machine's)");

export const sinceFlag = (defaultDays: number) =>
  timeFlag('when', `a duration back from now, or a date (default: ${defaultDays}d)`);

export const WINDOW_FLAGS = {
  since: sinceFlag(30),
  until: timeFlag('when', 'a duration back from now, or a date (default: now)'),
  month: timeFlag('month', 'one calendar month, such as 2026-11'),
  time_zone,
};

export const MOMENT_FLAGS = { at: timeFlag('when', 'an earlier time: a duration back from now, or a date'), time_zone };

export const CURRENCY_FLAGS = {
  currency: {
    schema: currencyCode.optional(),
    value: 'code',
    help: 'the currency to compare in (default: that of the settings, or USD)',
  },
};

export function filterFlags(filters: Filter[]): Flags {
  const group = 'Filters (lists are joined by commas, and \\, is a comma in a name):';
  return Object.fromEntries(
    filters.map(({ name, schema, type, help }) => [
      name,
      { schema, help: `only ${help}`, group, ...(type === 'flag' ? { opposite: 'only the others' } : { value: type }) },
    ]),
  );
}

/** Returns the flags for those of a function's arguments that all functions share. */
export function scopeFlags(relation: Relation): Flags {
  const taken = SIGNATURES[relation].arguments ?? {};
  return {
    ...filterFlags(FILTERS.filter(({ name }) => name in taken)),
    ...('since' in taken && WINDOW_FLAGS),
    ...('at' in taken && MOMENT_FLAGS),
    ...('in_currency' in taken && CURRENCY_FLAGS),
  };
}
