/** Follows a list through its pages. It throws unless it reaches the end, as the rest would be taken for sold out. */
import { hash } from 'node:crypto';
import type * as z from 'zod';
import type { Http, RequestOptions, TextAnswer } from '../../http/http.ts';
import { MAX_PAGES } from '../../http/limits.ts';
import { itemsIn, missingFieldIn, valueIn } from '../../mapping/answer.ts';
import { formula, type Mapping } from '../../mapping/schema.ts';
import { PollError } from '../../model/errors.ts';
import { count, isFields } from '../../model/values.ts';
import { section, word } from '../../settings/fields.ts';

/** An API that filters its pages may send some that are empty, but one that sends this many in a row has no end. */
const MAX_EMPTY_PAGES = 20;

const FORMS = ['cursor parameter', 'parameter total_pages', 'parameter total_items', 'next'];

export const pagingSetting = section({
  cursor: formula
    .optional()
    .describe("The answer's field that has the next page's cursor, which is null or absent on the last."),
  parameter: word.optional().describe("The query's parameter that takes the cursor, the page's number or the offset."),
  total_pages: formula.optional().describe("The answer's field that has the number of pages."),
  total_items: formula.optional().describe("The answer's field that has the number of items on all pages."),
  next: formula.optional().describe("The answer's field that links to the next page, on the same origin."),
}).refine(
  (paging) => FORMS.includes(Object.keys(paging).sort().join(' ')),
  'must be { cursor: FIELD, parameter: NAME }, { parameter: NAME, total_pages: FIELD }, ' +
    '{ parameter: NAME, total_items: FIELD } or { next: FIELD }.',
);

export type Paging = z.output<typeof pagingSetting>;

export interface PagedList {
  /** What messages call the list. */
  name: string;
  /** The first page's path, with its query. */
  path: string;
  options: RequestOptions;
  paging: Paging;
  mapping: Mapping;
}

interface Page {
  answer: unknown;
  /** The first page has the number 1. */
  number: number;
  isEmpty: boolean;
  /** The number of items on this page and on those before it. */
  itemsSoFar: number;
}

/** Yields each page. The client refuses a link that it has followed before, or that leaves the origin. */
export async function* readPages(http: Http, list: PagedList): AsyncIterable<TextAnswer> {
  const { name } = list;
  const digests = new Set<string>();
  let number = 0;
  let itemsSoFar = 0;
  let emptyInARow = 0;
  let link: string | null = null;

  for await (const received of http.pages(firstPathOf(list), () => link, list.options)) {
    number++;
    // The mapping comes first, as it refuses an answer that is no page at all, or is nested too deeply to look at.
    yield received;

    const answer = received.json;
    const items = await itemsIn(list.mapping, answer);
    const isEmpty = items.length === 0;
    if (!isEmpty) {
      const digest = hash('sha256', JSON.stringify(items));
      if (digests.has(digest)) throw badPaging(`Page ${number} of ${name} repeats an earlier page`);
      digests.add(digest);
    }
    emptyInARow = isEmpty ? emptyInARow + 1 : 0;
    if (emptyInARow > MAX_EMPTY_PAGES) throw badPaging(`The pages of ${name} are empty, and do not end`);
    itemsSoFar += items.length;
    link = await linkAfter(list, { answer, number, isEmpty, itemsSoFar });
  }
}

function firstPathOf(list: PagedList): string {
  const withoutQuery = list.path.replace(/\?.*/, '');
  if (list.paging.total_pages) return withoutQuery + queryOfPage(list, 1);
  if (list.paging.total_items) return withoutQuery + queryWith(list, 0);
  return list.path;
}

/** Returns null after the last page. */
function linkAfter(list: PagedList, page: Page): Promise<string | null> {
  const { total_pages, total_items } = list.paging;
  if (total_pages) return nextByNumber(list, page, total_pages);
  if (total_items) return nextByOffset(list, page, total_items);
  return nextByField(list, page);
}

const badPaging = (complaint: string) => new PollError('bad_response', `${complaint}. Check paging.`);

const queryIn = (path: string) => new URLSearchParams(/\?.*/.exec(path)?.[0]);

function queryWith({ path, paging: { parameter = '' } }: PagedList, value: string | number): string {
  const changed = queryIn(path);
  changed.set(parameter, String(value));
  return `?${changed}`;
}

/** An API counts its pages from 1, unless the path asks for page 0. */
function queryOfPage(list: PagedList, number: number): string {
  const countsFromZero = queryIn(list.path).get(list.paging.parameter ?? '') === '0';
  return queryWith(list, countsFromZero ? number - 1 : number);
}

async function nextByNumber(list: PagedList, { answer, number, isEmpty }: Page, field: string): Promise<string | null> {
  const total = count(await valueIn(answer, field));
  if (total === null || (total === 0 && !isEmpty)) {
    throw badPaging(`Page ${number} of ${list.name} has no number of pages in ${field}`);
  }
  if (total > MAX_PAGES) {
    throw new PollError('too_large', `${list.name} has more than ${MAX_PAGES} pages. Ask for larger ones in path.`);
  }
  if (isEmpty && total > 1 && number <= total) {
    throw new PollError(
      'incomplete',
      `Page ${number} of the ${total} pages of ${list.name} is empty. The next poll will try again.`,
    );
  }
  return number < total ? queryOfPage(list, number + 1) : null;
}

/** The offset follows from the items that came, as an API may send fewer than it was asked for. */
async function nextByOffset(list: PagedList, page: Page, field: string): Promise<string | null> {
  const { answer, number, isEmpty, itemsSoFar } = page;
  const total = count(await valueIn(answer, field));
  if (total === null) throw badPaging(`Page ${number} of ${list.name} has no number of items in ${field}`);
  if (itemsSoFar > total) throw badPaging(`${list.name} has ${itemsSoFar} items, but ${field} is ${total}`);
  if (itemsSoFar === total) return null;
  if (isEmpty) {
    throw new PollError(
      'incomplete',
      `${list.name} ends after ${itemsSoFar} of its ${total} items. The next poll will try again.`,
    );
  }
  return queryWith(list, itemsSoFar);
}

async function nextByField(list: PagedList, { answer, number }: Page): Promise<string | null> {
  const { cursor, next = '' } = list.paging;
  const field = cursor ?? next;
  const value = await valueIn(answer, field);
  // Many APIs leave the field out of their last page. But if that is the only page, the field may have another name.
  const other = value === undefined && number === 1 ? possibleCursorIn(answer) : undefined;
  if (other) {
    throw new PollError(
      'bad_response',
      `${list.name} has no ${field}, so the list may go on at ${JSON.stringify(other.slice(0, 100))}. Check paging. ` +
        `If the API leaves it out of a last page, write "$exists(${field}) ? ${field} : null".`,
    );
  }
  if (value === undefined || value === null || value === '' || value === false) {
    // An expression such as `has_more ? id : null` would end every list at once if the API renamed `has_more`.
    const complaint = number === 1 && missingFieldIn(answer, field);
    if (complaint) throw new PollError('bad_response', `${list.name}: ${complaint}`);
    return null;
  }
  if (cursor && (typeof value === 'string' || Number.isSafeInteger(value))) return queryWith(list, String(value));
  if (typeof value === 'string') return value;
  throw badPaging(`Page ${number} of ${list.name} has no ${cursor ? 'cursor' : 'link'} in ${field}`);
}

/** Returns the path of a value outside the answer's lists that is text, or whose name speaks of further pages. */
function possibleCursorIn(answer: unknown, depth = 3): string | undefined {
  if (!isFields(answer) || depth === 0) return undefined;
  for (const [name, value] of Object.entries(answer)) {
    const inner = possibleCursorIn(value, depth - 1);
    if (inner) return `${name}.${inner}`;
    if (value && (typeof value === 'string' || /next|more|cursor/i.test(name))) return name;
  }
  return undefined;
}
