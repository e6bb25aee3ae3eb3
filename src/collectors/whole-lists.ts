/** Checks for lists that would delist offers if they were believed when they are cut short or falsely empty. */
import { PollError } from '../model/errors.ts';

/**
 * Returns a list that is never really empty, such as a provider's GPU plans. If it is, then the answer is false, or
 * has changed so much that nothing in it is recognized. `complaint` is a sentence without its full stop.
 */
export function requireSome<Item>(items: Item[], complaint: string): Item[] {
  if (items.length > 0) return items;
  throw new PollError('bad_response', `${complaint}. If that lasts, the API has changed: look for a newer gpuledger.`);
}

/** Fails the poll if the pages of a list hold fewer items than the API says that it has. */
export function requireTotal(received: number, total: number | null, path: string): void {
  if (total === null)
    throw new PollError('bad_response', `${path} does not say how many items it has. Check base_url.`);
  if (received >= total) return;
  throw new PollError(
    'incomplete',
    `${path} ended after ${received} of its ${total} items. The next poll will try again.`,
  );
}
