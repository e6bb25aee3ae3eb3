/** Reads the query of an address. What cannot be understood is left out and explained, so that the page still works. */
import * as z from 'zod';
import type { Reading } from '../database/reading.ts';
import { DAY_MS } from '../model/duration.ts';
import { UsageError } from '../model/errors.ts';
import { MARKETS } from '../model/offer.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { resolveTimeZone } from '../model/time-zone.ts';
import { findNamesakes } from '../queries/clusters.ts';
import { resolveWindow, type Window } from '../queries/window.ts';
import { JOB_FLAGS } from '../questions/declared/cost.ts';
import { offers } from '../questions/declared/offers.ts';
import { DIRECTIONS } from '../questions/orders.ts';
import type { QuestionSettings, ScopeWithSettings } from '../questions/question.ts';
import { currencyCode } from '../settings/currency.ts';
import { choice, list, plainMessage, word } from '../settings/fields.ts';
import { FILTERS, type Filter, type Filters, filtersSchema } from '../settings/filters.ts';

const LONGEST_WINDOW_YEARS = 20;

const OFFER_ORDERS = Object.keys(offers.orders ?? {});
const HOW_TO_SORT = `Name a table and its column, as in outages.down, or an order of the offers: ${OFFER_ORDERS.join(', ')}.`;

/** `sort` names a table and one of its orders, as in `outages.down`. An order alone is one of a GPU's offers. */
const sortSchema = z.union(
  [choice(OFFER_ORDERS).transform((order) => `offers.${order}`), z.string().regex(/^[\w-]+\.\w+$/, HOW_TO_SORT)],
  { error: HOW_TO_SORT },
);

/** The parameters that choose among what one page shows. */
const choicesSchema = z.object({
  currency: currencyCode.optional(),
  market: choice(MARKETS).optional(),
  label: word.optional(),
  search: word.optional(),
  compare: list(word).default([]),
  measure: choice(['index', 'lowest']).optional(),
  silence: word.optional(),
  sort: sortSchema.optional(),
  order: choice(DIRECTIONS).optional(),
  count: JOB_FLAGS.count.schema.unwrap().default(8),
  for: JOB_FLAGS.for.schema.unwrap().prefault('1d'),
  all: list(word).default([]),
});

export type Choices = z.output<typeof choicesSchema>;

/** Returns the choices of an address that has only these. */
export const choicesWith = (given: z.input<typeof choicesSchema> = {}): Choices => choicesSchema.parse(given);

export interface PageScope extends ScopeWithSettings {
  choices: Choices;
}

const LISTS = ['all', 'compare', ...FILTERS.flatMap(({ name, type }) => (type === 'names' ? name : []))];
const SCHEMAS = new Map<string, z.ZodType>(Object.entries({ ...filtersSchema.shape, ...choicesSchema.shape }));
const KNOWN = ['since', 'until', 'time_zone', ...SCHEMAS.keys()];

export interface Address {
  /** It has only the filters that the page uses. */
  scope: PageScope;
  givenFilters: Filters;
  /** The part of the query that was understood, with each name once. Links and forms are made from it. */
  query: Record<string, string>;
  mistakes: string[];
}

/** Returns what is wrong with one value of a query, if anything. The window is checked as a whole, later. */
function mistakeIn(name: string, value: string): string | undefined {
  if (value.includes('\0')) return 'It has a NUL in it.';
  // Luxon would read a zone in brackets, which has not been through resolveTimeZone.
  if (['since', 'until'].includes(name) && value.includes('[')) return 'Give its zone in time_zone.';
  try {
    if (name === 'time_zone') resolveTimeZone(value);
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
  const message = SCHEMAS.get(name)?.safeParse(value, { error: plainMessage }).error?.issues[0]?.message;
  return message?.replace(/^(?=[a-z])/, 'It ');
}

export function refuseLongWindow({ since, until }: Window): void {
  if (+until - +since > LONGEST_WINDOW_YEARS * 366 * DAY_MS)
    throw new UsageError(`A window can be ${LONGEST_WINDOW_YEARS} years long at most.`);
}

interface Circumstances {
  settings: QuestionSettings;
  /** The reader's own zone, which a browser tells in a cookie. */
  timeZone: string | undefined;
  usedFilters: Filter[];
  kinds: FeedKind[];
  /** The source that the path names, if it does. The window of an archive ends with that source's history. */
  source: string | undefined;
}

export async function readAddress(db: Reading, given: URLSearchParams, circumstances: Circumstances): Promise<Address> {
  const { settings, timeZone, usedFilters, kinds, source } = circumstances;
  const query: Record<string, string> = {};
  const mistakes: string[] = [];
  for (const name of KNOWN) {
    const values = given.getAll(name).filter(Boolean);
    const value = LISTS.includes(name) ? [...new Set(values)].join() : values.at(-1);
    const mistake = value && mistakeIn(name, value);
    if (mistake) mistakes.push(`${name}: ${mistake}`);
    else if (value) query[name] = value;
  }

  const filters = filtersSchema.parse(Object.fromEntries(usedFilters.map(({ name }) => [name, query[name]])));
  const choices = choicesSchema.parse(query);
  const ownZone = timeZone && !mistakeIn('time_zone', timeZone) ? timeZone : undefined;
  const always = { timeZone: query.time_zone ?? ownZone, sources: source ? [source] : filters.sources };

  async function windowOf(since?: string, until?: string) {
    // All pages begin on the hour, so that a cluster has the same figures on its page as on the overview.
    const window = await resolveWindow(db, { ...always, since, until, beginsOnTheHour: true }, kinds);
    refuseLongWindow(window);
    return window;
  }
  const window = await windowOf(query.since, query.until).catch((error) => {
    if (!(error instanceof UsageError)) throw error;
    mistakes.push(error.message);
    delete query.since;
    delete query.until;
    return windowOf();
  });
  const currency = choices.currency ?? settings.currency;
  const scope = { db, window, filters, settings, currency, choices, namesakes: await findNamesakes(db, window) };
  return { scope, givenFilters: filtersSchema.parse(query), query, mistakes };
}
