/** An answer that is not what it should be must fail its poll. Taken for an empty list, it would delist everything. */
import { explanationIn, reportsError } from '../http/explanation.ts';
import type { Http, RequestOptions } from '../http/http.ts';
import { PollError } from '../model/errors.ts';
import { fields } from '../model/values.ts';

/** Returns the list that `answer` must have. An empty list is believed only if the answer reports no error. */
export function requireList(list: unknown, answer: unknown, what: string): unknown[] {
  if (Array.isArray(list) && (list.length > 0 || !reportsError(answer))) return list;
  if (reportsError(answer)) throw new PollError('bad_response', `${what} reports an error${explanationIn(answer)}.`);
  throw new PollError(
    'bad_response',
    `${what} is not the list that was expected${explanationIn(answer)}. Check base_url.`,
  );
}

/** Asks for a list, which is the whole answer unless `field` says where in the answer it is. */
export async function getList(http: Http, path: string, field?: string, options?: RequestOptions): Promise<unknown[]> {
  const answer = await http.getJson(path, options);
  return requireList(field ? fields(answer)[field] : answer, answer, `The answer of ${path}`);
}

/** Tells a request that failed from a poll that must end. */
export const isFailedRequest = (error: unknown): error is PollError =>
  error instanceof PollError && error.kind !== 'interrupted' && error.kind !== 'deadline';

/** Returns an empty list in place of one that cannot be had. Use it for a list that only adds to what others say. */
export async function orEmpty<Item>(reading: Promise<Item[]>): Promise<Item[]> {
  try {
    return await reading;
  } catch (error) {
    if (isFailedRequest(error)) return [];
    throw error;
  }
}

const API_HAS_CHANGED = 'If that lasts, the API has changed: look for a newer gpuledger.';

/**
 * Returns a list that is never really empty, such as a provider's GPU plans. If it is, then the answer is false, or
 * has changed so much that nothing in it is recognized. `complaint` is a sentence without its full stop.
 */
export function requireSome<Item>(items: Item[], complaint: string, advice = API_HAS_CHANGED): Item[] {
  if (items.length > 0) return items;
  throw new PollError('bad_response', `${complaint}. ${advice}`);
}

/** Fails the poll if the pages of a list hold fewer items than the API says that it has. */
export function requireTotal(received: number, total: number | null, path: string, noun = 'items'): void {
  if (total === null)
    throw new PollError('bad_response', `${path} does not say how many items it has. Check base_url.`);
  if (received >= total) return;
  throw new PollError(
    'incomplete',
    `${path} ended after ${received} of its ${total} ${noun}. The next poll will try again.`,
  );
}
