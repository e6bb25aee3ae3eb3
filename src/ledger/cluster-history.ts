import { and, eq, isNull } from 'drizzle-orm';
import type { Cluster, Replica, ReplicaState } from '../model/cluster.ts';
import type { Absence, Reading, Snapshot } from '../model/snapshot.ts';
import {
  type ClusterDecision,
  decideCluster,
  decideReplica,
  lastRestart,
  type ReplicaDecision,
} from '../model/states.ts';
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
        restarted_at: clusterSpans.restarted_at,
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

  missingFrom(reading: Reading<Cluster>): Set<string> {
    const seen = new Set<string>();
    for (const { cluster_id, replicas } of reading.items.values()) {
      seen.add(this.#keyOf(cluster_id));
      for (const { replica_id } of replicas ?? []) seen.add(this.#keyOf(cluster_id, replica_id));
    }
    const absenceOf = absenceIn({ ...reading, absence: 'gone' });
    const isMissing = (span: HealthSpan) => !seen.has(span.key) && absenceOf(span) === 'gone';
    return new Set([...this.#clusters.keysWhere(isMissing), ...this.#replicas.keysWhere(isMissing)]);
  }

  apply(snapshot: Snapshot<Cluster>, moment: Moment): number {
    this.#clusters.advance(moment);
    this.#replicas.advance(moment);
    const pass: Pass = { at: moment.at, clusterKeys: new Set(), replicaKeys: new Set(), changes: 0 };
    for (const cluster of snapshot.items.values()) this.#seeCluster(cluster, pass);

    const absenceOf = absenceIn(snapshot);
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

  #keyOf(...ids: string[]): string {
    return digest(JSON.stringify([this.#feedId, ...ids]));
  }

  #seeCluster(cluster: Cluster, pass: Pass): void {
    const { replicas, verdict: _verdict, rejected_replicas: _rejected, ...columns } = cluster;
    const key = this.#keyOf(cluster.cluster_id);
    const previous = this.#clusters.get(key);
    const restartedAt = lastRestart(previous, pass.at);
    const states = replicas?.map((replica) => this.#seeReplica(replica, cluster, restartedAt, pass)) ?? null;
    const state = { ...columns, ...decideCluster(cluster, states, previous, pass.at) };
    pass.clusterKeys.add(key);
    const span = nextSpan(this.#clusters, key, state, pass);
    if (span) this.#clusters.begin({ ...state, ...span });
  }

  #seeReplica(replica: Replica, cluster: Cluster, restartedAt: Date | null, pass: Pass): ReplicaState {
    const { gauges, verdict, created_at, ...columns } = replica;
    const key = this.#keyOf(cluster.cluster_id, replica.replica_id);
    const sighting = { verdict: cluster.verdict === 'stopped' ? 'stopped' : verdict, created_at, restartedAt };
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

/** What it means that a known cluster or replica is not in a snapshot. */
function absenceIn({
  items,
  rejected,
  absence,
}: Reading<Cluster> & { absence: Absence }): (span: HealthSpan) => Absence {
  const rejectedIds = new Set(rejected.map(({ id }) => id));
  return ({ cluster_id }) => {
    const cluster = items.get(cluster_id);
    // A rejected entry with no id could be any cluster.
    if (!cluster) return rejectedIds.has(cluster_id) || rejectedIds.has(null) ? 'unconfirmed' : absence;
    const isListWhole = cluster.replicas !== null && cluster.rejected_replicas === 0;
    return absence !== 'unconfirmed' && (isListWhole || cluster.verdict === 'stopped') ? 'gone' : 'unconfirmed';
  };
}
