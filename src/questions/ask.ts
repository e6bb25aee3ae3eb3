/** Turns the flags that a command or an address gives into a question that can be answered. */
import type { Reading } from '../database/reading.ts';
import { UsageError } from '../model/errors.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { suggestion } from '../model/spelling.ts';
import type { Fields } from '../model/values.ts';
import { findNamesakes } from '../queries/clusters.ts';
import { parseWhen, resolveWindow, withDefaultDays } from '../queries/window.ts';
import { flag } from '../settings/fields.ts';
import { FILTERS, filtersSchema } from '../settings/filters.ts';
import { CURRENCY_FLAGS, FlagError, type Flags, filterFlags, MOMENT_FLAGS, readFlags, WINDOW_FLAGS } from './flags.ts';
import type { Asked, Question, QuestionSettings, ScopeWithSettings } from './question.ts';

/** Reads the query of an address as flags. A list may be given more than once. */
export function inputFrom(query: URLSearchParams, flags: Flags): Fields {
  const input: Fields = {};
  for (const name of query.keys()) {
    const values = query.getAll(name).filter(Boolean);
    if (values.length > 0) input[name] = flags[name]?.value === 'names' ? values.join() : values.at(-1);
  }
  return input;
}

export function refuseUnknownFlags(flags: Flags, input: Fields): void {
  const unknown = Object.keys(input).find((name) => !Object.hasOwn(flags, name));
  if (unknown) throw new FlagError(unknown, `It is not known here. ${suggestion(unknown, Object.keys(flags))}`);
}

/** Returns the question that some flags ask. It refuses any mistake that can be found without the ledger. */
export function chooseQuestion(question: Question, input: Fields): Question {
  const { flags, argument, alternative } = question;
  refuseUnknownFlags(flags, input);
  const isGiven = (name: string | undefined) => name !== undefined && input[name] !== undefined;
  if (argument?.isRequired && !isGiven(argument.flag) && !isGiven(argument.unless))
    throw new UsageError(`The ${argument.name} is missing. Give ${argument.help}.`);

  const chosen = alternative && flag.safeParse(input[alternative.flag]).data ? alternative.question : question;
  readFlags({ ...flags, ...chosen.flags }, input);
  if (isGiven('order') && !isGiven('sort') && !chosen.defaultOrder)
    throw new FlagError('order', 'It is the direction of a sort, so give that too.');
  return chosen;
}

/** `flags` are those that may be in `input`. The others keep their defaults. */
export async function readScope(
  db: Reading,
  flags: Flags,
  input: Fields,
  kinds: FeedKind[],
  settings: QuestionSettings,
): Promise<ScopeWithSettings> {
  const given = Object.fromEntries(Object.entries(input).filter(([name]) => name in flags));
  const filters = filtersSchema.parse(readFlags(filterFlags(FILTERS), given));
  const { time_zone, ...times } = readFlags(WINDOW_FLAGS, given);
  const { at } = readFlags(MOMENT_FLAGS, given);
  const { currency } = readFlags(CURRENCY_FLAGS, given);
  let window = await resolveWindow(db, { ...times, timeZone: time_zone, sources: filters.sources }, kinds);
  if ('at' in flags) {
    const until = at ? parseWhen(at, window.now, window.timeZone) : window.now;
    if (until > window.now) throw new FlagError('at', 'It is in the future.');
    window = { ...window, until, endsNow: !at };
  }
  const namesakes = kinds.includes('clusters') ? await findNamesakes(db, window) : undefined;
  // A question with no currency must not need the settings file.
  return {
    db,
    window,
    filters,
    settings,
    namesakes,
    currency: currency ?? ('currency' in flags ? settings.currency : ''),
  };
}

export async function ask(question: Question, db: Reading, input: Fields, settings: QuestionSettings): Promise<Asked> {
  const flags = question.ownScope ? {} : question.flags;
  const scope = await readScope(db, flags, input, question.about ? [question.about] : [], settings);
  const window = question.defaultDays ? withDefaultDays(scope.window, question.defaultDays) : scope.window;
  const asked = { ...scope, window, options: question.optionsOf(input) };
  return { ...asked, ...(await question.ownScope?.(asked)) };
}

/** Answers a question within a scope that is already known, as that of a page is. */
export const loadIn = <Item, Options>(
  scope: ScopeWithSettings,
  question: Question<Item, Options>,
  flags: Fields = {},
) => question.load({ ...scope, options: question.optionsOf(flags) });

/** Gives the rows that `loadIn` would, as they are used. */
export const streamIn = <Item, Options>(
  scope: ScopeWithSettings,
  question: Question<Item, Options>,
  flags: Fields = {},
) => question.stream({ ...scope, options: question.optionsOf(flags) });
