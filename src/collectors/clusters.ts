/** Collectors of clusters share these settings, and the rule that one bad cluster or replica spoils no other. */
import type { Http } from '../http/http.ts';
import type { Cluster, Replica, Verdict } from '../model/cluster.ts';
import { formatDuration, MINUTE_MS } from '../model/duration.ts';
import { PollError } from '../model/errors.ts';
import type { Rejection } from '../model/snapshot.ts';
import { duration, list, section, word } from '../settings/fields.ts';

export const DEFAULT_STARTUP_GRACE_MS = 15 * MINUTE_MS;

export const clusterSettings = {
  startup_grace: duration(0)
    .prefault(formatDuration(DEFAULT_STARTUP_GRACE_MS))
    .describe('How long a new or restarted replica may be not ready before it is down.'),
  statuses: section({
    up: list(word).optional(),
    down: list(word).optional(),
    starting: list(word).optional(),
    stopped: list(word).optional(),
  })
    .optional()
    .describe('More status words, under what they mean. They win over the built-in ones.'),
};

/** A collector adds this to its settings if its replicas may be the nodes of another source. */
export const describesSettings = {
  describes: word
    .optional()
    .describe('Another source, whose nodes get the prices, use, errors and past of these replicas.'),
};

export interface ClusterApi {
  pathOf(id: string): string;
  headers?: Record<string, string>;
  /** Throws `PollError` if the body is no cluster. */
  translate(id: string, body: unknown): Cluster | Promise<Cluster>;
}

/** Asks for all the clusters at once, and yields a rejection for each that cannot be read. */
export async function* readClusters(
  http: Http,
  ids: Iterable<string>,
  { pathOf, headers, translate }: ClusterApi,
): AsyncIterable<Cluster | Rejection> {
  const read = async (id: string) => translate(id, await http.getJson(pathOf(id), { headers, isOptional: true }));
  yield* await Promise.all([...new Set(ids)].map((id) => read(id).catch((error) => rejectionOf(id, error))));
}

function rejectionOf(id: string, error: unknown): Rejection {
  if (!(error instanceof PollError) || error.kind === 'interrupted') throw error;
  return { id, kind: error.kind, reason: `Cluster ${JSON.stringify(id)}: ${error.message}` };
}

/** Takes translated replicas, with null for each that had no usable id. */
export function listReplicas(translated: (Replica | null)[] | null): Pick<Cluster, 'replicas' | 'rejected_replicas'> {
  if (!translated) return { replicas: null, rejected_replicas: 0 };
  const usable = translated.filter((replica) => replica !== null);
  const byId = new Map<string, Replica>();
  for (const replica of usable) {
    const twin = byId.get(replica.replica_id);
    if (!twin || compareTwins(replica, twin) < 0) byId.set(replica.replica_id, replica);
  }
  return { replicas: [...byId.values()], rejected_replicas: translated.length - usable.length };
}

/** Makes the cluster of a source that is one pool of nodes, and has no status of its own. The caller may add its GPU. */
export const nodePool = (name: string, nodes: (Replica | null)[], replicasWanted: number | undefined): Cluster => ({
  cluster_id: name,
  cluster: name,
  status: null,
  verdict: 'up',
  status_reason: null,
  stated_gpu: null,
  gpus_per_replica: null,
  replicas_wanted: replicasWanted ?? null,
  may_autoscale: replicasWanted === undefined,
  details: {},
  ...listReplicas(nodes),
});

const WORST_FIRST: Verdict[] = ['down', 'not_ready', 'starting', 'maintenance', 'up', 'unknown', 'stopped'];

/** Of two entries for one replica, the newer one counts, and then the less healthy. Their order never decides. */
function compareTwins(a: Replica, b: Replica): number {
  const textOf = ({ gauges: _moving, ...steady }: Replica) => JSON.stringify(steady);
  return (
    +(b.created_at ?? 0) - +(a.created_at ?? 0) ||
    WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict) ||
    (textOf(a) < textOf(b) ? -1 : 1)
  );
}
