/** Turns what was seen of some hosts into snapshots of the clusters whose nodes they are. */
import { nodePool } from '../collectors/clusters.ts';
import type { HostSpan } from '../ledger/past/hosts.ts';
import type { Cluster, Replica, ReplicaState } from '../model/cluster.ts';
import { firstOfEach, groupBy } from '../model/groups.ts';
import type { Snapshot } from '../model/snapshot.ts';

/** Where two sources saw one node, a fault that either saw counts. */
const STATES_BY_PRIORITY: ReplicaState[] = ['down', 'maintenance', 'up', 'starting', 'stopped', 'unknown'];

/** Yields a snapshot wherever a span begins or ends, which holds until the next. Time that no host knew is a gap. */
export function* snapshotsOfHosts(spans: HostSpan[]): Iterable<Snapshot<Cluster>> {
  const beginning = groupBy(spans, ({ since_ms }) => since_ms);
  const edgesMs = edgesOf(spans);
  const clusterNames = new Map<string, string>();
  let current: HostSpan[] = [];

  for (const [index, timeMs] of edgesMs.entries()) {
    const nextMs = edgesMs[index + 1];
    if (nextMs === undefined) return;
    const begun = beginning.get(timeMs) ?? [];
    for (const { cluster_id, cluster } of begun) clusterNames.set(cluster_id, cluster);
    const hasOneLeft = current.some((span) => span.has_left && span.unknown_until_ms === timeMs);
    current = [...current, ...begun].filter((span) => span.unknown_until_ms > timeMs);
    if (!hasOneLeft && current.every((span) => span.known_until_ms <= timeMs)) continue;

    const at = new Date(timeMs);
    const items = clustersAt(timeMs, current, clusterNames);
    yield { at, finishedAt: at, items, rejected: [], staleAfterMs: nextMs - timeMs, absence: 'gone', requests: 0 };
  }
}

function edgesOf(spans: HostSpan[]): number[] {
  const edgesMs = spans.flatMap(({ since_ms, known_until_ms, unknown_until_ms, node_created_ms }) => {
    const isCreatedWithin = node_created_ms !== null && node_created_ms > since_ms && node_created_ms < known_until_ms;
    return [since_ms, known_until_ms, unknown_until_ms, ...(isCreatedWithin ? [node_created_ms] : [])];
  });
  return [...new Set(edgesMs)].sort((a, b) => a - b);
}

function clustersAt(timeMs: number, spans: HostSpan[], names: Map<string, string>): Map<string, Cluster> {
  const rankOf = (span: HostSpan) => STATES_BY_PRIORITY.indexOf(stateAt(timeMs, span));
  const ranked = spans.toSorted((a, b) => rankOf(a) - rankOf(b));
  const ofNodes = firstOfEach(ranked, ({ node_key }) => node_key);
  const byCluster = groupBy(ofNodes, ({ cluster_id }) => cluster_id);

  const clusters = new Map<string, Cluster>();
  for (const [id, cluster] of names) {
    const nodes = (byCluster.get(id) ?? []).map((span) => nodeAt(timeMs, span));
    // Nobody has said how many nodes the cluster should have had then, so none is ever missing.
    clusters.set(id, { ...nodePool(id, nodes, undefined), cluster });
  }
  return clusters;
}

const stateAt = (timeMs: number, span: HostSpan): ReplicaState =>
  span.known_until_ms > timeMs ? span.state : 'unknown';

function nodeAt(timeMs: number, span: HostSpan): Replica {
  // Before the node was made, its name may have been another machine's.
  const isSameMachine = timeMs >= (span.node_created_ms ?? timeMs);
  return {
    replica_id: span.replica_id,
    kind: span.kind,
    node_id: isSameMachine ? span.node_id : null,
    node_hostname: span.node_hostname,
    region: span.region,
    stated_gpu: span.stated_gpu,
    gpu_count: span.gpu_count,
    status: span.status,
    status_reason: span.status_reason,
    verdict: stateAt(timeMs, span),
    created_at: null,
    details: { seen_by: span.source, provider_id: isSameMachine ? span.provider_id : null },
    gauges: null,
  };
}
