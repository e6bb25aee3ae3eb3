import { isDeepStrictEqual } from 'node:util';
import { type Cluster, type Replica, type ReplicaState, rentalOf, type Use, useOf } from '../model/cluster.ts';
import { addToGroup } from '../model/groups.ts';
import type { Absence, Reading, Snapshot } from '../model/snapshot.ts';
import { decideCluster, decideReplica, hasReason, lastRestart, stateInCluster } from '../model/states.ts';
import { type ErrorHistory, loadErrorHistory } from './error-history.ts';
import { type GaugeHistory, loadGaugeHistory } from './gauge-history.ts';
import type { History, LoadHistory } from './history.ts';
import { clusterKey, replicaKey } from './keys.ts';
import { Labeller } from './labeller.ts';
import { QuietFleet } from './quiet-replicas.ts';
import { DETAILS_SPACING_MS, keysOf, type SnapshotTime, type Span, Spans } from './spans.ts';
import {
  type ClusterSpan,
  type ReplicaSpan,
  storedClusters,
  storedReplicas,
  storedVacancies,
  type VacancySpan,
} from './stored.ts';
import { loadUseHistory, type UseHistory } from './use-history.ts';
import { VacancyHistory } from './vacancy-history.ts';

type HealthSpan = ClusterSpan | ReplicaSpan;

/** What a span says of its cluster or replica, without its key and its times. */
type StateOf<Open> = Omit<Open, keyof Span | 'state_since'>;

export const clusterHistoryLoader =
  (startupGraceMs: number): LoadHistory<Cluster> =>
  async (db, feed, catalogue) =>
    new ClusterHistory(feed.id, startupGraceMs, new Labeller(catalogue), {
      clusters: await storedClusters(db, feed.id),
      replicas: await storedReplicas(db, feed.id),
      vacancies: await storedVacancies(db, feed.id),
      gauges: await loadGaugeHistory(db, feed.id),
      errors: await loadErrorHistory(db, feed),
      use: await loadUseHistory(db, feed.id),
    });

interface StoredHistory {
  clusters: ClusterSpan[];
  replicas: ReplicaSpan[];
  vacancies: VacancySpan[];
  gauges: GaugeHistory;
  errors: ErrorHistory;
  use: UseHistory;
}

/** What has been met so far while one snapshot is applied. */
interface Tally {
  at: Date;
  clusterKeys: Set<string>;
  replicaKeys: Set<string>;
  /** The use of each replica, by its key. */
  use: Map<string, Use>;
  changes: number;
  /** The last states of the replicas that are missing but not yet taken for gone, by their cluster's id. */
  heldStates: Map<string, ReplicaState[]>;
}

class ClusterHistory implements History<Cluster> {
  readonly #feedId: number;
  readonly #startupGraceMs: number;
  readonly #labeller: Labeller;
  readonly #clusters: Spans<ClusterSpan>;
  readonly #replicas: Spans<ReplicaSpan>;
  readonly #vacancies: VacancyHistory;
  readonly #gauges: GaugeHistory;
  readonly #errors: ErrorHistory;
  readonly #use: UseHistory;
  /** This is kept only while one snapshot of changes follows another. */
  #quiet: QuietFleet | undefined;

  constructor(feedId: number, startupGraceMs: number, labeller: Labeller, stored: StoredHistory) {
    this.#feedId = feedId;
    this.#startupGraceMs = startupGraceMs;
    this.#labeller = labeller;
    this.#clusters = new Spans(stored.clusters);
    this.#replicas = new Spans(stored.replicas);
    this.#vacancies = new VacancyHistory(stored.vacancies);
    this.#gauges = stored.gauges;
    this.#errors = stored.errors;
    this.#use = stored.use;
  }

  get size(): number {
    return this.#clusters.where((span) => span.missing_since === null).length;
  }

  get alreadyMissing(): Set<string> {
    return keysOf(this.#spansWhere((span) => span.missing_since !== null));
  }

  missingFrom(reading: Reading<Cluster>): Set<string> {
    const listed = this.#keysIn(reading.items.values());
    const seen = new Set([...listed.clusters, ...listed.replicas]);
    const isUnread = unreadIn(reading);
    return keysOf(this.#spansWhere((span) => !seen.has(span.key) && !isUnread(span)));
  }

  apply(snapshot: Snapshot<Cluster>, time: SnapshotTime) {
    const scope = snapshot.replaced && this.#keysIn([...snapshot.replaced, ...snapshot.items.values()]);
    const replicasInScope = () => (scope ? this.#replicas.of(scope.replicas) : this.#replicas.all());
    const lastKnownReplicas = replicasInScope();
    this.#quiet = scope && (this.#quiet ?? new QuietFleet(this.#replicas.all()));
    this.#quiet?.remove(lastKnownReplicas);

    this.#clusters.advance(time);
    this.#replicas.advance(time);
    this.#errors.advance(time);
    const replicasBefore = replicasInScope();
    const heldStates = this.#heldStates(snapshot);
    const tally: Tally = {
      at: time.at,
      clusterKeys: new Set(),
      replicaKeys: new Set(),
      use: new Map(),
      changes: 0,
      heldStates,
    };
    for (const cluster of snapshot.items.values()) this.#seeCluster(cluster, tally);

    // Replicas go first, as those of a missing cluster share its fate.
    const absenceOf = absenceIn(snapshot, (id) => this.#clusters.get(clusterKey(this.#feedId, id))?.missing_since);
    const closed = this.#replicas.sweep(tally.replicaKeys, time, absenceOf, scope?.replicas);
    const replicas = replicasInScope();
    this.#vacancies.apply(time, {
      clusters: scope ? this.#clusters.of(scope.clusters) : this.#clusters.all(),
      absenceOf: (cluster) => (tally.clusterKeys.has(cluster.key) ? null : absenceOf(cluster)),
      replicasBefore,
      replicas,
      quiet: this.#quiet,
    });
    this.#use.apply(time.at, tally.use, lastKnownReplicas, (key) => this.#replicas.get(key));
    this.#quiet?.add(replicas);
    const closedClusters = this.#clusters.sweep(tally.clusterKeys, time, absenceOf, scope?.clusters);
    return { changes: tally.changes + closed + closedClusters, size: scope && this.#clusters.size };
  }

  takeRows(): object {
    return {
      cluster_spans: this.#clusters.takeEdits(),
      replica_spans: this.#replicas.takeEdits(),
      vacancy_spans: this.#vacancies.takeEdits(),
      ...this.#gauges.takeRows(),
      ...this.#errors.takeRows(),
      ...this.#use.takeRows(),
      ...this.#labeller.takeRows(),
    };
  }

  #keysIn(clusters: Iterable<Cluster>) {
    const keys = { clusters: new Set<string>(), replicas: new Set<string>() };
    for (const { cluster_id, replicas } of clusters) {
      keys.clusters.add(clusterKey(this.#feedId, cluster_id));
      for (const { replica_id } of replicas ?? []) keys.replicas.add(replicaKey(this.#feedId, cluster_id, replica_id));
    }
    return keys;
  }

  #spansWhere(isWanted: (span: HealthSpan) => boolean): HealthSpan[] {
    return [...this.#clusters.where(isWanted), ...this.#replicas.where(isWanted)];
  }

  /** Until a replica is taken for gone it keeps its state, and so its cluster must not count it as missing too. */
  #heldStates(snapshot: Snapshot<Cluster>): Tally['heldStates'] {
    const { confirmed, at } = snapshot;
    const missing = confirmed && this.missingFrom(snapshot);
    const held = missing?.size ? this.#replicas.where(({ key }) => missing.has(key) && !confirmed?.has(key)) : [];
    const states: Tally['heldStates'] = new Map();
    for (const replica of held) {
      const { cluster_id, valid_to } = replica;
      const state = stateInCluster(replica, snapshot.items.get(cluster_id)?.may_autoscale);
      addToGroup(states, cluster_id, (valid_to ?? at) < at ? 'unknown' : state);
    }
    return states;
  }

  #seeCluster(cluster: Cluster, tally: Tally): void {
    const { replicas, verdict, rejected_replicas, may_autoscale, warnings: _warnings, ...columns } = cluster;
    const key = clusterKey(this.#feedId, cluster.cluster_id);
    const previous = this.#clusters.get(key);
    const owner = { key, restartedAt: lastRestart(previous, tally.at) };
    const states = replicas?.map((replica) => this.#seeReplica(replica, cluster, owner, tally)) ?? null;
    states?.push(...(tally.heldStates.get(cluster.cluster_id) ?? []));
    const quietStates = this.#quiet?.of(key).states.inCluster(may_autoscale);
    const state: StateOf<ClusterSpan> = {
      ...columns,
      ...decideCluster(cluster, states, previous, tally.at, quietStates),
      gpu: this.#labeller.label(cluster.stated_gpu)?.gpu ?? null,
      report: { verdict, rejected_replicas, may_autoscale, startup_grace_ms: this.#startupGraceMs },
    };
    tally.clusterKeys.add(key);
    const times = this.#timesOfNextSpan(this.#clusters, key, state, tally);
    if (times) this.#clusters.begin(Object.assign(times, state));
  }

  #seeReplica(
    replica: Replica,
    cluster: Cluster,
    owner: { key: string; restartedAt: Date | null },
    tally: Tally,
  ): ReplicaState {
    const { gauges, verdict, created_at, has_new_memory, gpu_errors } = replica;
    const key = replicaKey(this.#feedId, cluster.cluster_id, replica.replica_id);
    const report = { verdict, created_at, clusterVerdict: cluster.verdict, restartedAt: owner.restartedAt };
    const decision = decideReplica(report, this.#replicas.get(key), tally.at, this.#startupGraceMs);
    const rental = rentalOf(replica);
    // Spreading the replica, its rental and the decision into this object would take a third of the time of a large import.
    const state: StateOf<ReplicaSpan> = {
      replica_id: replica.replica_id,
      kind: replica.kind,
      node_id: replica.node_id,
      node_hostname: replica.node_hostname,
      region: replica.region,
      stated_gpu: replica.stated_gpu,
      gpu_count: replica.gpu_count,
      status: replica.status,
      details: replica.details,
      stated_provider: rental.stated_provider,
      market: rental.market,
      price_per_hour: rental.price_per_hour,
      currency: rental.currency,
      reports_faults: rental.reports_faults,
      state: decision.state,
      created_at: decision.created_at,
      grace_until: decision.grace_until,
      outage_started_at: decision.outage_started_at,
      cluster_key: owner.key,
      cluster_id: cluster.cluster_id,
      cluster: cluster.cluster,
      gpu: this.#labeller.label(replica.stated_gpu)?.gpu ?? null,
      provider: this.#labeller.provider(rental.stated_provider),
      is_preempted: rental.is_preempted && decision.state === 'down',
      status_reason: hasReason(decision.state) ? replica.status_reason : null,
      report:
        verdict === 'not_ready' && decision.state !== 'stopped'
          ? { verdict, status_reason: replica.status_reason }
          : null,
    };
    tally.replicaKeys.add(key);
    if (gpu_errors) this.#errors.apply(key, gpu_errors, { verdict, isNew: !this.#replicas.get(key), at: tally.at });
    const times = this.#timesOfNextSpan(this.#replicas, key, state, tally, has_new_memory);
    if (times) this.#replicas.begin(Object.assign(times, state));
    if (gauges) this.#gauges.apply(key, gauges, tally.at);
    tally.use.set(key, useOf(replica));
    return stateInCluster(state, cluster.may_autoscale);
  }

  /** Returns the key and the times of a new span for `state`, or nothing if the open span goes on. */
  #timesOfNextSpan<Open extends HealthSpan>(
    spans: Spans<Open>,
    key: string,
    state: StateOf<HealthSpan>,
    tally: Tally,
    mustBegin = false,
  ) {
    const { at } = tally;
    const previous = spans.get(key);
    if (!previous || mustBegin || !isSameState(previous, state, at)) tally.changes++;
    else if (spans.extend(previous, at)) return undefined;
    if (previous?.gpu !== state.gpu) this.#labeller.addAliasesOf(state.stated_gpu);
    const isUnbroken = previous?.state === state.state && (previous.valid_to ?? at) >= at;
    const state_since = isUnbroken ? previous.state_since : at;
    return { key, valid_from: at, valid_to: null, closed_at: null, closed_as: null, missing_since: null, state_since };
  }
}

/** Another spelling of the same GPU is no change, and new details alone are none while the span is young. */
function isSameState(span: HealthSpan, state: StateOf<HealthSpan>, at: Date) {
  const stored: Record<string, unknown> = span;
  const seen: Record<string, unknown> = state;
  const isYoung = +at - +span.valid_from < DETAILS_SPACING_MS;
  const isIgnored = (name: string) => name === 'stated_gpu' || name === 'report' || (name === 'details' && isYoung);
  return Object.keys(seen).every(
    (name) => seen[name] === stored[name] || isIgnored(name) || isDeepStrictEqual(seen[name], stored[name]),
  );
}

/** Returns the function that tells whether a cluster or replica which a reading lacks may be there all the same. */
function unreadIn({ items, rejected }: Reading<Cluster>): (span: HealthSpan) => boolean {
  const rejectedIds = new Set(rejected.map(({ id }) => id));
  return ({ cluster_id }) => {
    const cluster = items.get(cluster_id);
    // A rejected entry with no id could be any cluster.
    if (!cluster) return rejectedIds.has(cluster_id) || rejectedIds.has(null);
    return (cluster.replicas === null || cluster.rejected_replicas > 0) && cluster.verdict !== 'stopped';
  };
}

/** Returns the function that tells what it means that a known cluster or replica is not in a snapshot. */
function absenceIn(
  snapshot: Snapshot<Cluster>,
  missingSince: (clusterId: string) => Date | null | undefined,
): (span: HealthSpan) => Absence {
  const { items, absence, confirmed, at, staleAfterMs } = snapshot;
  const isUnread = unreadIn(snapshot);
  return (span) => {
    if (isUnread(span)) return 'unread';
    if (confirmed?.has(span.key) === false) return 'unconfirmed';
    if (items.has(span.cluster_id)) return 'gone';
    // A list of clusters can be falsely empty for a while, which must not split an outage in two.
    const isRecent = +at - +(missingSince(span.cluster_id) ?? at) < staleAfterMs;
    return confirmed && absence === 'gone' && isRecent ? 'unconfirmed' : absence;
  };
}
