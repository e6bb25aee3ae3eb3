import { and, eq, isNull } from 'drizzle-orm';
import type { Cluster, Replica, ReplicaState } from '../model/cluster.ts';
import type { Absence, Reading, Snapshot } from '../model/snapshot.ts';
import { type ClusterDecision, decideCluster, decideReplica, type ReplicaDecision } from '../model/states.ts';
import { clusterSpans, clusters, replicaSpans, replicas } from '../schema/clusters.ts';
import { digest } from './digest.ts';
import { type GaugeHistory, loadGaugeHistory } from './gauge-history.ts';
import type { History, LoadHistory } from './history.ts';
import { type Moment, type Span, Spans } from './spans.ts';

type HealthSpan = Span & { cluster_id: string; state: string; state_digest: string; state_since: Date };
type ClusterSpan = HealthSpan & ClusterDecision;
type ReplicaSpan = HealthSpan & ReplicaDecision;

const healthFields = (table: typeof clusterSpans | typeof replicaSpans) => {
  const { key, valid_from, valid_to, state_digest, state_since } = table;
  return { key, valid_from, valid_to, state_digest, state_since };
};

export const clusterHistoryLoader =
  (startupGraceMs: number): LoadHistory<Cluster> =>
  async (db, feedId) => {
    const openClusters = await db
      .select({
        ...healthFields(clusterSpans),
        cluster_id: clusters.cluster_id,
        state: clusterSpans.state,
        replicas_up: clusterSpans.replicas_up,
        replicas_missing: clusterSpans.replicas_missing,
        has_been_up: clusterSpans.has_been_up,
      })
      .from(clusterSpans)
      .innerJoin(clusters, eq(clusters.key, clusterSpans.key))
      .where(and(eq(clusters.feed_id, feedId), isNull(clusterSpans.closed_as)));
    const openReplicas = await db
      .select({
        ...healthFields(replicaSpans),
        cluster_id: replicas.cluster_id,
        state: replicaSpans.state,
        created_at: replicaSpans.created_at,
        grace_until: replicaSpans.grace_until,
        outage_started_at: replicaSpans.outage_started_at,
      })
      .from(replicaSpans)
      .innerJoin(replicas, eq(replicas.key, replicaSpans.key))
      .where(and(eq(replicas.feed_id, feedId), isNull(replicaSpans.closed_as)));
    return new ClusterHistory(feedId, startupGraceMs, openClusters, openReplicas, await loadGaugeHistory(db, feedId));
  };

/** What applying one snapshot has met so far. */
interface Pass {
  at: Date;
  clusterKeys: Set<string>;
  replicaKeys: Set<string>;
  changes: number;
}

class ClusterHistory implements History<Cluster> {
  readonly #feedId: number;
  readonly #startupGraceMs: number;
  readonly #clusters: Spans<ClusterSpan>;
  readonly #replicas: Spans<ReplicaSpan>;
  readonly #gauges: GaugeHistory;

  constructor(
    feedId: number,
    startupGraceMs: number,
    clusters: ClusterSpan[],
    replicas: ReplicaSpan[],
    gauges: GaugeHistory,
  ) {
    this.#feedId = feedId;
    this.#startupGraceMs = startupGraceMs;
    this.#clusters = new Spans(clusters);
    this.#replicas = new Spans(replicas);
    this.#gauges = gauges;
  }

  get size(): number {
    return this.#clusters.size;
  }

  isMissingFrom(reading: Reading<Cluster>): boolean {
    const mayBeRejected = rejectionTest(reading);
    return [...this.#clusters.values()].some(
      ({ cluster_id }) => !reading.items.has(cluster_id) && !mayBeRejected(cluster_id),
    );
  }

  apply(snapshot: Snapshot<Cluster>, moment: Moment): number {
    this.#clusters.advance(moment);
    this.#replicas.advance(moment);
    const pass: Pass = { at: moment.at, clusterKeys: new Set(), replicaKeys: new Set(), changes: 0 };
    for (const cluster of snapshot.items.values()) this.#seeCluster(cluster, pass);

    const mayBeRejected = rejectionTest(snapshot);
    const absenceOf = ({ cluster_id }: HealthSpan): Absence => {
      const cluster = snapshot.items.get(cluster_id);
      if (!cluster) return mayBeRejected(cluster_id) ? 'unconfirmed' : snapshot.absence;
      const isListWhole = cluster.replicas !== null && cluster.rejected_replicas === 0;
      return isListWhole || cluster.verdict === 'stopped' ? 'gone' : 'unconfirmed';
    };
    return (
      pass.changes +
      this.#clusters.sweep(pass.clusterKeys, moment, absenceOf) +
      this.#replicas.sweep(pass.replicaKeys, moment, absenceOf)
    );
  }

  takeRows(): object {
    return {
      cluster_spans: this.#clusters.takeEdits(),
      replica_spans: this.#replicas.takeEdits(),
      ...this.#gauges.takeRows(),
    };
  }

  #seeCluster(cluster: Cluster, pass: Pass): void {
    const { replicas, verdict: _verdict, rejected_replicas: _rejected, ...columns } = cluster;
    const states = replicas?.map((replica) => this.#seeReplica(replica, cluster, pass)) ?? null;
    const key = digest(JSON.stringify([this.#feedId, cluster.cluster_id]));
    const state = { ...columns, ...decideCluster(cluster, states, this.#clusters.get(key)) };
    pass.clusterKeys.add(key);
    const span = nextSpan(this.#clusters, key, state, pass);
    if (span) this.#clusters.begin({ ...state, ...span });
  }

  #seeReplica(replica: Replica, cluster: Cluster, pass: Pass): ReplicaState {
    const { gauges, verdict, created_at, ...columns } = replica;
    const key = digest(JSON.stringify([this.#feedId, cluster.cluster_id, replica.replica_id]));
    const sighting = { verdict: cluster.verdict === 'stopped' ? 'stopped' : verdict, created_at };
    const decision = decideReplica(sighting, this.#replicas.get(key), pass.at, this.#startupGraceMs);
    const state = {
      ...columns,
      ...decision,
      cluster_id: cluster.cluster_id,
      cluster: cluster.cluster,
      // APIs give a reason for the whole cluster, which must not be pinned on replicas that are doing well.
      status_reason: decision.state === 'down' ? replica.status_reason : null,
    };
    pass.replicaKeys.add(key);
    const span = nextSpan(this.#replicas, key, state, pass);
    if (span) this.#replicas.begin({ ...state, ...span });
    if (gauges) this.#gauges.apply(key, gauges, pass.at);
    return decision.state;
  }
}

/** The frame of a new span for `state`, or nothing if the open one goes on. */
function nextSpan<Open extends HealthSpan>(spans: Spans<Open>, key: string, state: { state: string }, pass: Pass) {
  const { at } = pass;
  const previous = spans.get(key);
  const state_digest = digest(JSON.stringify(state));
  if (previous?.state_digest !== state_digest) pass.changes++;
  else if (spans.extend(previous, at)) return undefined;
  const isUnbroken = previous?.state === state.state && (previous.valid_to ?? at) >= at;
  return { key, valid_from: at, valid_to: null, state_digest, state_since: isUnbroken ? previous.state_since : at };
}

/** A rejected entry with no id could be any cluster. */
function rejectionTest({ rejected }: Reading<Cluster>): (clusterId: string) => boolean {
  const ids = new Set(rejected.map(({ id }) => id));
  return (clusterId) => ids.has(clusterId) || ids.has(null);
}
