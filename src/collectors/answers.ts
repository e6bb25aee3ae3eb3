/** An answer that is not what it should be must fail its poll. Taken for an empty list, it would delist everything. */
import { explanationIn } from '../http/status-error.ts';
import { PollError } from '../model/errors.ts';
import { fields } from '../model/values.ts';

/**
 * Returns the list that `answer` must have. Some gateways report an error with status 200, and with an empty list
 * beside it, so an empty list is believed only if the answer reports no error.
 */
export function requireList(list: unknown, answer: unknown, what: string): unknown[] {
  const { error, errors, detail } = fields(answer);
  const reportsError = [error, errors, detail].flat().some(Boolean);
  if (Array.isArray(list) && (list.length > 0 || !reportsError)) return list;
  if (reportsError) throw new PollError('bad_response', `${what} reports an error${explanationIn(answer)}.`);
  throw new PollError('bad_response', `${what} is not the list that was expected. Check base_url.`);
}
