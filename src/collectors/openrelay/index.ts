import { statusReader } from '../../model/statuses.ts';
import { list, word } from '../../settings/fields.ts';
import { clusterSettings, readClusters } from '../clusters.ts';
import { defineCollector } from '../collector.ts';
import { discoverClusters } from './discover.ts';
import { translateCluster } from './translate.ts';

export const openrelay = defineCollector({
  title: 'OpenRelay',
  defaults: { baseUrl: 'https://api.openrelay.inc', interval: '30s', requestsPerSecond: 50 },
  auth: { kind: 'key', needs: 'the scope clusters:read' },
  settings: {
    ...clusterSettings,
    clusters: list(word)
      .optional()
      .describe("The ids to read. The default is every cluster of the key's organisation."),
  },
  feeds: ({ clusters, statuses, startup_grace }) => [
    {
      kind: 'clusters',
      name: 'clusters',
      startupGraceMs: startup_grace,
      // Only the list of clusters comes in pages.
      maySlip: !clusters,
      readsOnlyNamed: !!clusters,
      async *read({ http }) {
        const { ids, rejected } = clusters ? { ids: clusters, rejected: [] } : await discoverClusters(http);
        const readStatus = statusReader(statuses);
        yield* readClusters(http, ids, {
          pathOf: (id) => `/v1/clusters/${encodeURIComponent(id)}/detail`,
          translate: (id, body) => translateCluster(id, body, readStatus),
        });
        yield* rejected;
      },
    },
  ],
});
