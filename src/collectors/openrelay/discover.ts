import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { fields, identifier } from '../../model/values.ts';
import { requireList } from '../answers.ts';

const PAGE_SIZE = 100;

/** Finds every cluster of the key's organisation. */
export async function discoverClusters(http: Http): Promise<{ ids: string[]; rejected: Rejection[] }> {
  const organization = identifier(fields(await http.getJson('/v1/whoami')).organizationId);
  if (!organization) {
    throw new PollError(
      'bad_response',
      "/v1/whoami names no organisation. Use an organisation's API key, or set clusters.",
    );
  }

  const ids: string[] = [];
  const rejected: Rejection[] = [];
  const cursors = new Set<string>();
  let cursor: string | undefined;
  for (let page = 1; ; page++) {
    const path = `/v1/orgs/${encodeURIComponent(organization)}/clusters`;
    const answer = await http.getJson(path, { query: { limit: PAGE_SIZE, cursor } });
    const { items, nextCursor } = fields(answer);
    if (nextCursor && typeof nextCursor !== 'string') {
      throw new PollError('bad_response', `Page ${page} of ${path} has a cursor that is not text. Check base_url.`);
    }
    for (const item of requireList(items, answer, `Page ${page} of ${path}`)) {
      const id = identifier(fields(item).id);
      if (id) ids.push(id);
      else rejected.push({ id: null, kind: 'rejected', reason: 'A listed cluster has no usable id.' });
    }
    if (!nextCursor) break;
    cursor = String(nextCursor);
    if (cursors.has(cursor)) {
      throw new PollError(
        'bad_response',
        `The cursor of ${path} goes round in a loop. Set clusters to poll them by id.`,
      );
    }
    cursors.add(cursor);
  }
  return { ids, rejected };
}
