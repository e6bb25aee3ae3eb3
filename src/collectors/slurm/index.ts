import type { Http } from '../../http/http.ts';
import type { Rejection } from '../../model/snapshot.ts';
import type { Fields } from '../../model/values.ts';
import { defineCollector } from '../collector.ts';
import { SlurmApi } from './api.ts';
import { slurmSettings } from './settings.ts';
import { partitionsOf, translateCluster } from './translate.ts';

export const slurm = defineCollector({
  title: 'Slurm',
  defaults: { interval: '30s', requestsPerSecond: 5 },
  auth: {
    kind: 'key',
    header: 'X-SLURM-USER-TOKEN',
    needs: 'to be a token from scontrol, without "SLURM_JWT=", for the user in the settings',
  },
  settings: slurmSettings,
  feeds(settings, { name }) {
    const api = new SlurmApi(settings);
    const { partitions } = settings;
    return [
      {
        kind: 'clusters',
        name: 'nodes',
        scope: { partitions },
        startupGraceMs: settings.startup_grace,
        maySlip: false,
        async *read({ http, lastKnown }) {
          const nodes = await api.list(http, 'nodes');
          const unknown = await unknownPartitions(api, http, partitions ?? [], nodes);
          yield* unknown.map((partition): Rejection => {
            const reason = `Slurm lists no partition ${JSON.stringify(partition)}. Check partitions in the settings.`;
            return { id: name, kind: 'not_found', reason };
          });
          if (unknown.length !== partitions?.length) yield translateCluster(name, nodes, await lastKnown(), settings);
        },
      },
    ];
  },
});

/** A partition with no nodes may have been scaled to zero. A misspelt one must not be recorded in the same way. */
async function unknownPartitions(api: SlurmApi, http: Http, wanted: string[], nodes: Fields[]): Promise<string[]> {
  const withNodes = new Set(nodes.flatMap(partitionsOf));
  const empty = wanted.filter((partition) => !withNodes.has(partition));
  if (empty.length === 0) return [];
  const existing = (await api.list(http, 'partitions')).map(({ name }) => name);
  return empty.filter((partition) => !existing.includes(partition));
}
