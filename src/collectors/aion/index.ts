import type { Http } from '../../http/client.ts';
import { statusReader } from '../../model/statuses.ts';
import { readClusters } from '../clusters.ts';
import type { Collector } from '../collector.ts';
import { aionSettings } from './settings.ts';
import { translateCluster } from './translate.ts';

export const aion: Collector = {
  keyScope: "read access to the project's GPU clusters, and auth_header must be the header that the API expects",
  schema: aionSettings.transform((settings) => {
    const { account_id, project_id, replica_kinds } = settings;
    const readStatus = statusReader(settings.statuses);
    const clusters = new Map(settings.clusters.map((cluster) => [cluster.id, cluster]));
    const project = `/api/v1/accounts/${encodeURIComponent(account_id)}/projects/${encodeURIComponent(project_id)}`;

    const read = (http: Http) =>
      readClusters(http, clusters.keys(), {
        pathOf: (id) => `${project}/gpu-clusters/${encodeURIComponent(id)}`,
        headers: { 'x-account-id': account_id },
        translate: (id, body) => translateCluster({ id, ...clusters.get(id) }, body, replica_kinds, readStatus),
      });

    const feed = { name: 'clusters', scope: { replica_kinds }, listsEverything: false, read };
    return { settings, feeds: [{ ...feed, kind: 'clusters' as const, startupGraceMs: settings.startup_grace }] };
  }),
};
