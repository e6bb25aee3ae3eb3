import type * as z from 'zod';
import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { statusReader } from '../../model/statuses.ts';
import { fields, identifier } from '../../model/values.ts';
import { choice, list, word } from '../../settings/fields.ts';
import { requireList } from '../answers.ts';
import { clusterSettings, readClusters } from '../clusters.ts';
import { type ClusterFeed, defineCollector, type OfferFeed } from '../collector.ts';
import { gpuFinder } from './cluster-gpus.ts';
import { readOffers } from './offers.ts';
import { translateCluster } from './translate.ts';

const PAGE_SIZE = 100;

const settings = {
  feeds: list(choice(['clusters', 'offers']))
    .prefault(['clusters'])
    .describe('What to read: your clusters, the GPUs that are on offer, or both.'),
  ...clusterSettings,
  clusters: list(word).optional().describe("The ids to read. The default is every cluster of the key's organisation."),
};

type Settings = z.output<z.ZodObject<typeof settings>>;

/** Finds every cluster of the key's organisation. */
async function discoverClusters(http: Http): Promise<{ ids: string[]; rejected: Rejection[] }> {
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

const clusterFeed = ({ clusters, statuses, startup_grace }: Settings): ClusterFeed => ({
  kind: 'clusters',
  name: 'clusters',
  startupGraceMs: startup_grace,
  // Only the list of clusters comes in pages.
  maySlip: !clusters,
  readsOnlyNamed: !!clusters,
  async *read(context) {
    const { http } = context;
    const { ids, rejected } = clusters ? { ids: clusters, rejected: [] } : await discoverClusters(http);
    const readStatus = statusReader(statuses);
    const findGpu = gpuFinder(context);
    yield* readClusters(http, ids, {
      pathOf: (id) => `/v1/clusters/${encodeURIComponent(id)}/detail`,
      async translate(id, body) {
        const detail = fields(body);
        return translateCluster(id, detail, await findGpu(id, detail), readStatus, new Date());
      },
    });
    yield* rejected;
  },
});

const OFFER_FEED: OfferFeed = { kind: 'offers', name: 'offers', maySlip: false, read: ({ http }) => readOffers(http) };

export const openrelay = defineCollector({
  title: 'OpenRelay',
  defaults: { baseUrl: 'https://api.openrelay.inc', interval: '30s', requestsPerSecond: 50 },
  auth: { kind: 'key', needs: 'the scope clusters:read, or for offers read access to GPU availability' },
  settings,
  feeds: (chosen) => [...new Set(chosen.feeds)].map((name) => (name === 'offers' ? OFFER_FEED : clusterFeed(chosen))),
});
