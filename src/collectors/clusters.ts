/** What collectors of clusters share: one bad cluster or replica spoils no other. */
import type { Http } from '../http/client.ts';
import type { Cluster, Replica } from '../model/cluster.ts';
import { PollError } from '../model/errors.ts';
import type { Reading, Rejection } from '../model/snapshot.ts';

export interface ClusterApi {
  pathOf(id: string): string;
  headers?: Record<string, string>;
  /** Throws `PollError` if the body is no cluster. */
  translate(id: string, body: unknown): Cluster;
}

export async function readClusters(
  http: Http,
  ids: Iterable<string>,
  { pathOf, headers, translate }: ClusterApi,
): Promise<Reading<Cluster>> {
  const read = async (id: string) => translate(id, await http.getJson(pathOf(id), { headers, isDispensable: true }));
  const results = await Promise.all([...new Set(ids)].map((id) => read(id).catch((error) => rejectionOf(id, error))));
  const reading: Reading<Cluster> = { items: new Map(), rejected: [] };
  for (const result of results) {
    if ('reason' in result) {
      reading.rejected.push(result);
      continue;
    }
    reading.items.set(result.cluster_id, result);
    const reason = `Cluster ${JSON.stringify(result.cluster_id)} lists a replica with no usable id.`;
    const rejection: Rejection = { id: result.cluster_id, kind: 'rejected', reason };
    for (let i = 0; i < result.rejected_replicas; i++) reading.rejected.push(rejection);
  }
  return reading;
}

function rejectionOf(id: string, error: unknown): Rejection {
  if (!(error instanceof PollError) || error.kind === 'interrupted') throw error;
  return { id, kind: error.kind, reason: `Cluster ${JSON.stringify(id)}: ${error.message}` };
}

/** Takes translated replicas, with null for each that had no usable id. */
export function listReplicas(translated: (Replica | null)[] | null): Pick<Cluster, 'replicas' | 'rejected_replicas'> {
  if (!translated) return { replicas: null, rejected_replicas: 0 };
  const usable = translated.filter((replica) => replica !== null);
  return {
    replicas: [...new Map(usable.map((replica) => [replica.replica_id, replica])).values()],
    rejected_replicas: translated.length - usable.length,
  };
}
