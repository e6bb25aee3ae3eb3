import { isDeepStrictEqual } from 'node:util';
import type { Cluster, Replica, ReplicaState } from '../model/cluster.ts';
import type { Absence, Reading, Snapshot } from '../model/snapshot.ts';
import { decideCluster, decideReplica, lastRestart } from '../model/states.ts';
import { type GaugeHistory, loadGaugeHistory } from './gauge-history.ts';
import type { History, LoadHistory } from './history.ts';
import { clusterKey, replicaKey } from './keys.ts';
import { Labeller } from './labeller.ts';
import { DETAILS_SPACING_MS, type SnapshotTime, Spans } from './spans.ts';
import { type ClusterSpan, type ReplicaSpan, storedClusters, storedReplicas } from './stored.ts';

type HealthSpan = ClusterSpan | ReplicaSpan;

/** What a span says of its cluster or replica, without its key and its times. */
type StateOf<Open> = Omit<Open, 'key' | 'valid_from' | 'valid_to' | 'closed_at' | 'closed_as' | 'state_since'>;

export const clusterHistoryLoader =
  (startupGraceMs: number): LoadHistory<Cluster> =>
  async (db, feed, catalogue) =>
    new ClusterHistory(feed.id, startupGraceMs, new Labeller(catalogue), {
      clusters: await storedClusters(db, feed.id),
      replicas: await storedReplicas(db, feed.id),
      gauges: await loadGaugeHistory(db, feed.id),
    });

/** What has been met so far while one snapshot is applied. */
interface Tally {
  at: Date;
  clusterKeys: Set<string>;
  replicaKeys: Set<string>;
  changes: number;
}

class ClusterHistory implements History<Cluster> {
  readonly #feedId: number;
  readonly #startupGraceMs: number;
  readonly #labeller: Labeller;
  readonly #clusters: Spans<ClusterSpan>;
  readonly #replicas: Spans<ReplicaSpan>;
  readonly #gauges: GaugeHistory;

  constructor(
    feedId: number,
    startupGraceMs: number,
    labeller: Labeller,
    stored: { clusters: ClusterSpan[]; replicas: ReplicaSpan[]; gauges: GaugeHistory },
  ) {
    this.#feedId = feedId;
    this.#startupGraceMs = startupGraceMs;
    this.#labeller = labeller;
    this.#clusters = new Spans(stored.clusters);
    this.#replicas = new Spans(stored.replicas);
    this.#gauges = stored.gauges;
  }

  get size(): number {
    return this.#clusters.size;
  }

  missingFrom(reading: Reading<Cluster>): Set<string> {
    const seen = new Set<string>();
    for (const { cluster_id, replicas } of reading.items.values()) {
      seen.add(clusterKey(this.#feedId, cluster_id));
      for (const { replica_id } of replicas ?? []) seen.add(replicaKey(this.#feedId, cluster_id, replica_id));
    }
    const absenceOf = absenceIn({ ...reading, absence: 'gone' });
    const isMissing = (span: HealthSpan) => !seen.has(span.key) && absenceOf(span) === 'gone';
    return new Set([...this.#clusters.keysWhere(isMissing), ...this.#replicas.keysWhere(isMissing)]);
  }

  apply(snapshot: Snapshot<Cluster>, time: SnapshotTime): number {
    this.#clusters.advance(time);
    this.#replicas.advance(time);
    const tally: Tally = { at: time.at, clusterKeys: new Set(), replicaKeys: new Set(), changes: 0 };
    for (const cluster of snapshot.items.values()) this.#seeCluster(cluster, tally);

    const absenceOf = absenceIn(snapshot);
    return (
      tally.changes +
      this.#clusters.sweep(tally.clusterKeys, time, absenceOf) +
      this.#replicas.sweep(tally.replicaKeys, time, absenceOf)
    );
  }

  takeRows(): object {
    return {
      cluster_spans: this.#clusters.takeEdits(),
      replica_spans: this.#replicas.takeEdits(),
      ...this.#gauges.takeRows(),
      ...this.#labeller.takeRows(),
    };
  }

  #seeCluster(cluster: Cluster, tally: Tally): void {
    const { replicas, verdict: _verdict, rejected_replicas: _rejected, ...columns } = cluster;
    const key = clusterKey(this.#feedId, cluster.cluster_id);
    const previous = this.#clusters.get(key);
    const restartedAt = lastRestart(previous, tally.at);
    const states = replicas?.map((replica) => this.#seeReplica(replica, cluster, restartedAt, tally)) ?? null;
    const state: StateOf<ClusterSpan> = {
      ...columns,
      ...decideCluster(cluster, states, previous, tally.at),
      gpu: this.#labeller.label(cluster.stated_gpu)?.gpu ?? null,
    };
    tally.clusterKeys.add(key);
    const times = this.#timesOfNextSpan(this.#clusters, key, state, tally);
    if (times) this.#clusters.begin({ ...state, ...times });
  }

  #seeReplica(replica: Replica, cluster: Cluster, restartedAt: Date | null, tally: Tally): ReplicaState {
    const { gauges, verdict, created_at, ...columns } = replica;
    const key = replicaKey(this.#feedId, cluster.cluster_id, replica.replica_id);
    const sighting = { verdict, created_at, clusterVerdict: cluster.verdict, restartedAt };
    const decision = decideReplica(sighting, this.#replicas.get(key), tally.at, this.#startupGraceMs);
    const state: StateOf<ReplicaSpan> = {
      ...columns,
      ...decision,
      cluster_id: cluster.cluster_id,
      cluster: cluster.cluster,
      gpu: this.#labeller.label(replica.stated_gpu)?.gpu ?? null,
      // APIs give a reason for the whole cluster, which must not be pinned on replicas that are doing well.
      status_reason: decision.state === 'down' ? replica.status_reason : null,
    };
    tally.replicaKeys.add(key);
    const times = this.#timesOfNextSpan(this.#replicas, key, state, tally);
    if (times) this.#replicas.begin({ ...state, ...times });
    if (gauges) this.#gauges.apply(key, gauges, tally.at);
    return decision.state;
  }

  /** Returns the key and the times of a new span for `state`, or nothing if the open span goes on. */
  #timesOfNextSpan<Open extends HealthSpan>(spans: Spans<Open>, key: string, state: StateOf<HealthSpan>, tally: Tally) {
    const { at } = tally;
    const previous = spans.get(key);
    if (!previous || !isSameState(previous, state, at)) tally.changes++;
    else if (spans.extend(previous, at)) return undefined;
    if (previous?.gpu !== state.gpu) this.#labeller.addAliasesOf(state.stated_gpu);
    const isUnbroken = previous?.state === state.state && (previous.valid_to ?? at) >= at;
    const state_since = isUnbroken ? previous.state_since : at;
    return { key, valid_from: at, valid_to: null, closed_at: null, closed_as: null, state_since };
  }
}

/** Another spelling of the same GPU is no change, and new details alone are none while the span is young. */
function isSameState(span: HealthSpan, { stated_gpu: _spelling, details, ...columns }: StateOf<HealthSpan>, at: Date) {
  const stored: Record<string, unknown> = span;
  return (
    Object.entries(columns).every(
      ([name, value]) => value === stored[name] || isDeepStrictEqual(value, stored[name]),
    ) &&
    (+at - +span.valid_from < DETAILS_SPACING_MS || isDeepStrictEqual(details, span.details))
  );
}

/** Returns the function that tells what it means that a known cluster or replica is not in a snapshot. */
function absenceIn(
  snapshot: Pick<Snapshot<Cluster>, 'items' | 'rejected' | 'absence' | 'confirmed'>,
): (span: HealthSpan) => Absence {
  const { items, rejected, absence, confirmed } = snapshot;
  const rejectedIds = new Set(rejected.map(({ id }) => id));
  return ({ key, cluster_id }) => {
    const cluster = items.get(cluster_id);
    if (confirmed?.has(key) === false) return 'unconfirmed';
    // A rejected entry with no id could be any cluster.
    if (!cluster) return rejectedIds.has(cluster_id) || rejectedIds.has(null) ? 'unconfirmed' : absence;
    const isListWhole = cluster.replicas !== null && cluster.rejected_replicas === 0;
    return isListWhole || cluster.verdict === 'stopped' ? 'gone' : 'unconfirmed';
  };
}
