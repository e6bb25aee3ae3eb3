import { statusReader } from '../../model/statuses.ts';
import { readClusters } from '../clusters.ts';
import { defineCollector } from '../collector.ts';
import { aionSettings } from './settings.ts';
import { translateCluster } from './translate.ts';

export const aion = defineCollector({
  title: 'AION',
  defaults: { interval: '30s', requestsPerSecond: 50 },
  auth: {
    kind: 'key',
    needs: "read access to the project's GPU clusters, and auth_header must be the header that the API expects",
  },
  settings: aionSettings,
  feeds(settings) {
    const { account_id, project_id, replica_kinds } = settings;
    const readStatus = statusReader(settings.statuses);
    const clusters = new Map(settings.clusters.map((cluster) => [cluster.id, cluster]));
    const project = `/api/v1/accounts/${encodeURIComponent(account_id)}/projects/${encodeURIComponent(project_id)}`;
    return [
      {
        kind: 'clusters',
        name: 'clusters',
        scope: { replica_kinds },
        startupGraceMs: settings.startup_grace,
        maySlip: false,
        readsOnlyNamed: true,
        read: ({ http }) =>
          readClusters(http, clusters.keys(), {
            pathOf: (id) => `${project}/gpu-clusters/${encodeURIComponent(id)}`,
            headers: { 'x-account-id': account_id },
            translate: (id, body) => translateCluster({ id, ...clusters.get(id) }, body, replica_kinds, readStatus),
          }),
      },
    ];
  },
});
