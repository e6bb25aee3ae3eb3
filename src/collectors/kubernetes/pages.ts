import type { Answer, Http } from '../../http/http.ts';
import { StatusError } from '../../http/status-error.ts';
import { PollError } from '../../model/errors.ts';
import { fields } from '../../model/values.ts';
import { requireList } from '../answers.ts';

const PATH = '/api/v1/nodes';
/** A node can have 50 kB and thousands of objects, and a page must stay well within the limits of one answer. */
const PAGE_SIZE = '50';
const GONE = 410;

/** Yields the nodes page by page. It throws unless it reaches the end, as the rest would be taken for missing. */
export async function* listNodes(http: Http, selector: string | undefined): AsyncIterable<unknown[]> {
  const query = { limit: PAGE_SIZE, ...(selector && { labelSelector: selector }) };

  // A page may be short or empty. Only the lack of a token ends the list.
  function nextLink({ json }: Answer): string | null {
    const token = fields(fields(json).metadata).continue ?? '';
    if (typeof token !== 'string') throw new PollError('bad_response', `${PATH} does not say where its next page is.`);
    return token ? `?${new URLSearchParams({ ...query, continue: token })}` : null;
  }

  try {
    for await (const { json } of http.pages(PATH, nextLink, { query, isSifted: true })) {
      const { kind, items } = fields(json);
      yield requireList(kind === 'NodeList' && items, json, `The answer of ${PATH}`);
    }
  } catch (error) {
    if (!(error instanceof StatusError && error.status === GONE)) throw error;
    throw new PollError('incomplete', 'The list of nodes expired before its last page. The next poll will try again.');
  }
}
