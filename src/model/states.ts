/** Decides the states of replicas and clusters, from what one poll says, what was known before it, and its time. */
import type { Cluster, ClusterState, Replica, ReplicaState, Verdict } from './cluster.ts';

export interface ReplicaDecision {
  state: ReplicaState;
  created_at: Date | null;
  /** From then on, not being ready is being down. This is null while the replica is stopped. */
  grace_until: Date | null;
  outage_started_at: Date | null;
}

/** What one poll says of a replica, and of its cluster. */
interface ReplicaReport extends Pick<Replica, 'verdict' | 'created_at'> {
  clusterVerdict: Verdict;
  /** When the cluster's last stop ended. */
  restartedAt: Date | null;
}

export function decideReplica(
  { verdict, created_at, clusterVerdict, restartedAt }: ReplicaReport,
  previous: ReplicaDecision | undefined,
  at: Date,
  startupGraceMs: number,
): ReplicaDecision {
  if (verdict === 'stopped' || clusterVerdict === 'stopped') {
    return { state: 'stopped', created_at, grace_until: null, outage_started_at: null };
  }

  const graceFrom = (start: Date) => new Date(Math.min(+start, +at) + startupGraceMs);
  // A stopped cluster may list no replicas, so one that comes back can have a stop behind it that it never showed.
  const lifeStart = new Date(Math.max(+(created_at ?? at), +(restartedAt ?? 0)));
  const wasRecreated = created_at && previous?.created_at && created_at > previous.created_at;
  let grace_until = previous && !wasRecreated ? (previous.grace_until ?? graceFrom(at)) : graceFrom(lifeStart);
  if (verdict === 'up' && grace_until > at) grace_until = at;

  const notReady = at < grace_until ? 'starting' : 'down';
  const state = verdict === 'not_ready' ? notReady : verdict;
  const outage_started_at = state === 'up' ? null : (previous?.outage_started_at ?? (state === 'down' ? at : null));
  return { state, created_at, grace_until, outage_started_at };
}

/** Some APIs give one reason for a whole cluster, which must not be pinned on replicas that are doing well. */
export const hasReason = (state: ReplicaState): boolean => state === 'down' || state === 'maintenance';

/** To a pool whose size nobody has stated, a preempted replica is one that has left. So it degrades nothing. */
export const stateInCluster = (
  { state, is_preempted }: { state: ReplicaState; is_preempted?: boolean },
  mayAutoscale: boolean | undefined,
): ReplicaState => (state === 'down' && is_preempted && mayAutoscale ? 'stopped' : state);

export interface ClusterDecision {
  state: ClusterState;
  /** Each replica in maintenance lowers the count by one. */
  replicas_wanted: number | null;
  replicas_up: number | null;
  /** A platform may delete or replace a failed replica rather than show it failing. See `countMissing`. */
  replicas_missing: number;
  /** Whether the cluster has been up since its last stop. */
  has_been_up: boolean;
  /** The most replicas that were up at once since the cluster last stopped or scaled down. */
  most_up: number;
  /** When the cluster's last stop ended. */
  restarted_at: Date | null;
  /** Since when the cluster has been down, or degraded. See `failingSince`. */
  down_since: Date | null;
  degraded_since: Date | null;
}

export const lastRestart = (previous: ClusterDecision | undefined, at: Date): Date | null =>
  previous?.state === 'stopped' ? at : (previous?.restarted_at ?? null);

export const wantedInService = (wanted: number | null, maintenanceCount: number): number | null =>
  wanted && Math.max(0, wanted - maintenanceCount);

/** `quietStates` counts the replicas that are not in `replicaStates`, as a snapshot of changes had no news of them. */
export function decideCluster(
  cluster: Pick<Cluster, 'verdict' | 'replicas_wanted' | 'may_autoscale' | 'rejected_replicas'>,
  replicaStates: ReplicaState[] | null,
  previous: ClusterDecision | undefined,
  at: Date,
  quietStates: Iterable<[ReplicaState, number]> = [],
): ClusterDecision {
  const hadBeenUp = previous?.has_been_up ?? false;
  const tally = { up: 0, down: 0, starting: 0, stopped: 0, maintenance: 0, unknown: cluster.rejected_replicas };
  for (const state of replicaStates ?? []) tally[state]++;
  for (const [state, count] of quietStates) tally[state] += count;
  const listed = tally.up + tally.down + tally.starting + tally.unknown;
  const replicas_wanted = wantedInService(cluster.replicas_wanted, tally.maintenance);
  const wanted = replicas_wanted ?? (cluster.may_autoscale ? listed - tally.starting : listed);

  function decideState(): ClusterState {
    const { verdict } = cluster;
    if (verdict === 'stopped') return 'stopped';
    if (!replicaStates) {
      if (verdict !== 'not_ready') return verdict;
      return hadBeenUp ? 'down' : 'starting';
    }
    if (tally.up > 0 && tally.up >= wanted) return 'up';
    if (wanted === 0 && tally.maintenance > 0) return 'maintenance';
    if (cluster.may_autoscale && wanted === 0) return tally.starting > 0 ? 'starting' : 'stopped';
    if (cluster.replicas_wanted === 0 || (wanted === 0 && tally.stopped > 0)) return 'stopped';
    if (tally.unknown > 0 && (tally.up === 0 || tally.up + tally.unknown >= wanted)) return 'unknown';
    if (tally.up > 0) return 'degraded';
    const hasFailed = hadBeenUp || tally.down > 0 || verdict === 'down';
    return !hasFailed && (tally.starting > 0 || verdict === 'not_ready') ? 'starting' : 'down';
  }

  const state = decideState();
  const has_been_up = state === 'up' || (hadBeenUp && state !== 'stopped');
  const mostSoFar = Math.max(previous?.most_up ?? 0, tally.up);
  const most_up = state === 'stopped' ? 0 : Math.min(mostSoFar, wanted || mostSoFar);

  function countMissing(): number {
    if (!replicaStates || state === 'stopped' || cluster.may_autoscale) return 0;
    // Lost replicas were up once and are not there now. A starting replica may stand in for one, but it serves nobody.
    const lost = Math.max(0, Math.min(wanted, most_up) - (listed - tally.starting));
    return has_been_up ? Math.max(0, wanted - listed) + Math.min(lost, tally.starting) : lost;
  }

  // As with a replica's outage, a state that says nothing of whether the cluster has recovered does not end a failure.
  function failingSince(failure: 'down' | 'degraded', since: Date | null = null): Date | null {
    if (state === failure) return since ?? at;
    return state === 'unknown' || state === 'starting' || state === 'maintenance' ? since : null;
  }

  // A cluster that is down has lost time, even if it lists no replica to pin that on.
  const leastMissing = state === 'down' && tally.down === 0 ? wanted || most_up || 1 : 0;
  return {
    state,
    replicas_wanted,
    replicas_up: replicaStates && tally.up,
    replicas_missing: countMissing() || leastMissing,
    has_been_up,
    most_up,
    restarted_at: state === 'stopped' ? null : lastRestart(previous, at),
    down_since: failingSince('down', previous?.down_since),
    degraded_since: failingSince('degraded', previous?.degraded_since),
  };
}
