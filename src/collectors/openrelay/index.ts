import type { Http } from '../../http/client.ts';
import { statusReader } from '../../model/statuses.ts';
import { list, section, word } from '../../settings/fields.ts';
import { baseUrl, clusterSourceFields } from '../../settings/source.ts';
import { readClusters } from '../clusters.ts';
import type { Collector } from '../collector.ts';
import { discoverClusters } from './discover.ts';
import { translateCluster } from './translate.ts';

export const openrelay: Collector = {
  keyScope: 'the scope clusters:read',
  schema: section({
    ...clusterSourceFields,
    base_url: baseUrl.default('https://api.openrelay.inc'),
    clusters: list(word).optional(),
  }).transform((settings) => {
    const readStatus = statusReader(settings.statuses);

    async function read(http: Http) {
      const { ids, rejected } = settings.clusters
        ? { ids: settings.clusters, rejected: [] }
        : await discoverClusters(http);
      const reading = await readClusters(http, ids, {
        pathOf: (id) => `/v1/clusters/${encodeURIComponent(id)}/detail`,
        translate: (id, body) => translateCluster(id, body, readStatus),
      });
      return { items: reading.items, rejected: reading.rejected.concat(rejected) };
    }

    const feed = { name: 'clusters', scope: {}, listsEverything: !settings.clusters, read };
    return { settings, feeds: [{ ...feed, kind: 'clusters' as const, startupGraceMs: settings.startup_grace }] };
  }),
};
