import type { Answer, Http, RequestOptions } from '../../http/http.ts';
import { StatusError } from '../../http/status-error.ts';
import { PollError } from '../../model/errors.ts';
import { fields } from '../../model/values.ts';
import { requireList } from '../answers.ts';

/** A page must stay well within the limits of one answer. A node can have 50 kB, and a pod seldom has 20 kB. */
const PAGE_SIZES = { NodeList: '50', ResourceSliceList: '50', PodList: '250', ResourceClaimList: '250' };
const GONE = 410;

interface ListRequest extends Pick<RequestOptions, 'isOptional' | 'isExtra'> {
  path: string;
  kind: keyof typeof PAGE_SIZES;
  selector?: string | undefined;
  fieldSelector?: string;
}

/** Yields a list page by page. It throws unless it reaches the end, as the rest would be taken for missing. */
export async function* listPages(
  http: Http,
  { path, kind, selector, fieldSelector, ...options }: ListRequest,
): AsyncIterable<unknown[]> {
  const query = {
    limit: PAGE_SIZES[kind],
    ...(selector && { labelSelector: selector }),
    ...(fieldSelector && { fieldSelector }),
  };

  // A page may be short or empty. Only the lack of a token ends the list.
  function nextLink({ json }: Answer): string | null {
    const token = fields(fields(json).metadata).continue ?? '';
    if (typeof token !== 'string') throw new PollError('bad_response', `${path} does not say where its next page is.`);
    return token ? `?${new URLSearchParams({ ...query, continue: token })}` : null;
  }

  try {
    for await (const { json } of http.pages(path, nextLink, { ...options, query, isDiscardedAfterUse: true })) {
      const page = fields(json);
      yield requireList(page.kind === kind && page.items, json, `The answer of ${path}`);
    }
  } catch (error) {
    if (!(error instanceof StatusError && error.status === GONE)) throw error;
    throw new PollError(
      'incomplete',
      `The list at ${path} expired before its last page. The next poll will try again.`,
    );
  }
}
