/**
 * Decides the states of one cluster again, from a time on, as if its polls had known what came before.
 *
 * A feed's first poll cannot know that a replica had been down for an hour, that one which is not ready had been up,
 * or that one which is not listed has left. What the polls saw stays as it is, and so does the time that they knew.
 */
import { isDeepStrictEqual } from 'node:util';
import type { ReplicaState } from '../../model/cluster.ts';
import type { Counts } from '../../model/counts.ts';
import { groupBy } from '../../model/groups.ts';
import { type ClusterDecision, decideCluster, decideReplica, hasReason, lastRestart } from '../../model/states.ts';
import type { ClusterReport } from '../../schema/clusters.ts';
import { type Ending, GOES_ON } from '../spans.ts';
import { StateCounts } from '../state-counts.ts';
import type { ClusterSpan, ReplicaSpan, VacancySpan } from '../stored.ts';
import { edgesOf, replayVacancies } from '../vacancy-replay.ts';

export interface HealthSpans {
  clusters: ClusterSpan[];
  replicas: ReplicaSpan[];
  vacancies: VacancySpan[];
}

export interface Replay {
  fromMs: number;
  /** The spans that were the last known ones before that time, as they have been decided. */
  before: HealthSpans;
  /** The stored spans that were not closed before that time. */
  stored: HealthSpans;
  /** The times of the polls that saw a replica which was not ready. Its grace may have ended at any of them. */
  pollsMs: number[];
}

/** Returns the spans that take the place of `before` and `stored`. */
export function redecide({ fromMs, before, stored, pollsMs }: Replay): HealthSpans {
  const clusters = new Track(before.clusters, stored.clusters, fromMs);
  const replicas = new Track(before.replicas, stored.replicas, fromMs);
  const edgesMs = new Set(edgesOf([...stored.clusters, ...stored.replicas]));
  const timesMs = [...new Set([...edgesMs, ...pollsMs])].filter((timeMs) => timeMs >= fromMs).sort((a, b) => a - b);
  const unready = new Set(replicas.current().filter(({ report }) => report));
  const counts = { stored: new StateCounts(), decided: new StateCounts() };

  for (const timeMs of timesMs) {
    const at = new Date(timeMs);
    clusters.advance(timeMs);
    const begun = replicas.advance(timeMs);
    for (const span of unready) if (!isKnown(span, at)) unready.delete(span);
    const [cluster] = clusters.current();
    if (!cluster || !isKnown(cluster, at)) continue;

    const previous = clusters.previous(cluster, at);
    let hasChanged = edgesMs.has(timeMs);
    const hasList = cluster.replicas_up !== null;
    for (const span of hasList ? [...unready, ...begun] : []) {
      const decided = redecideReplica(span, replicas.previous(span, at), cluster, lastRestart(previous, at), at);
      hasChanged = replicas.put(decided, at, (each) => withoutPastGrace(each, at)) || hasChanged;
      if (span.report) unready.add(span);
    }
    if (!hasChanged) continue;
    for (const { key, stored, decided } of replicas.takeChanged(at)) {
      const stale = stored && !isKnown(stored, at) ? STALE : undefined;
      counts.stored.set(key, stale ?? stored);
      counts.decided.set(key, stale ?? decided);
    }
    const decided = redecideCluster(cluster, previous, counts, at);
    clusters.put(decided, at, (each) => withoutOldRestart(each, at));
  }
  const vacancies = replayVacancies(clusters.spans, replicas.spans, { fromMs, vacancies: before.vacancies });
  return { clusters: clusters.spans, replicas: replicas.spans, vacancies };
}

const STALE = { state: 'unknown' } as const;

const isKnown = ({ valid_to }: Ending, at: Date) => valid_to === null || valid_to > at;

function redecideReplica(
  span: ReplicaSpan,
  previous: ReplicaSpan | undefined,
  { report: clusterReport }: ClusterSpan,
  restartedAt: Date | null,
  at: Date,
): ReplicaSpan {
  // Without the cluster's report the grace is not known, so the state stays.
  const { verdict, status_reason } = (clusterReport && span.report) || {
    verdict: span.state,
    status_reason: span.status_reason,
  };
  const report = { verdict, created_at: span.created_at, clusterVerdict: 'unknown' as const, restartedAt };
  const decision = decideReplica(report, previous, at, clusterReport?.startup_grace_ms ?? 0);
  const decided = { ...span, ...decision, status_reason: hasReason(decision.state) ? status_reason : null };
  const isSameGrace = isDeepStrictEqual(
    withoutPastGrace(decided, at).grace_until,
    withoutPastGrace(span, at).grace_until,
  );
  return isSameGrace || !clusterReport ? { ...decided, grace_until: span.grace_until } : decided;
}

/** When a grace ended no longer matters once it has. */
function withoutPastGrace(span: ReplicaSpan, at: Date): ReplicaSpan {
  return span.grace_until && span.grace_until <= at ? { ...span, grace_until: new Date(0) } : span;
}

/** A restart matters only for the grace that follows it. */
function withoutOldRestart(span: ClusterSpan, at: Date): ClusterSpan {
  const isOld = +(span.restarted_at ?? 0) + (span.report?.startup_grace_ms ?? 0) <= +at;
  return isOld ? { ...span, restarted_at: null } : span;
}

function redecideCluster(
  span: ClusterSpan,
  previous: ClusterSpan | undefined,
  counts: Record<'stored' | 'decided', StateCounts>,
  at: Date,
) {
  const storedStates = counts.stored.inCluster(span.report?.may_autoscale);
  const states = counts.decided.inCluster(span.report?.may_autoscale);

  // If the stored spans do not add up to the cluster's state, the poll saw something that they do not show.
  const check = decide(span, storedStates, span, at);
  const addsUp = (['state', 'replicas_up', 'replicas_missing'] as const).every((name) => check[name] === span[name]);
  if (!addsUp) return span;
  const decided = { ...span, ...decide(span, states, previous, at) };
  const isSameRestart = isDeepStrictEqual(
    withoutOldRestart(decided, at).restarted_at,
    withoutOldRestart(span, at).restarted_at,
  );
  return isSameRestart ? { ...decided, restarted_at: span.restarted_at } : decided;
}

function decide(
  span: ClusterSpan,
  states: Counts<ReplicaState>,
  previous: ClusterSpan | undefined,
  at: Date,
): ClusterDecision {
  const hasList = span.replicas_up !== null;
  const inMaintenance = (hasList && states.get('maintenance')) || 0;
  const replicas_wanted = span.replicas_wanted === null ? null : span.replicas_wanted + inMaintenance;
  return decideCluster(
    { ...(span.report ?? likelyReport(span)), replicas_wanted },
    hasList ? [] : null,
    previous,
    at,
    hasList ? states : [],
  );
}

function likelyReport({ state, replicas_wanted }: ClusterSpan): Omit<ClusterReport, 'startup_grace_ms'> {
  return {
    verdict: state === 'degraded' ? 'up' : state,
    may_autoscale: replicas_wanted === null,
    rejected_replicas: 0,
  };
}

const endingOf = ({ valid_to, closed_at, closed_as, missing_since }: Ending): Ending => ({
  valid_to,
  closed_at,
  closed_as,
  missing_since,
});

/** Walks through the stored spans of a cluster, or of its replicas, and gathers the spans that are decided from them. */
class Track<Span extends ClusterSpan | ReplicaSpan> {
  readonly spans: Span[] = [];
  readonly #latest = new Map<string, Span>();
  readonly #current = new Map<string, Span>();
  readonly #begunAt: Map<number, Span[]>;
  readonly #closedAt: Map<number | undefined, Span[]>;
  /** The stored spans that have an end which has not been reached yet. The next to end is the last. */
  readonly #ending: Span[];
  readonly #changedKeys = new Set<string>();

  constructor(before: Span[], stored: Span[], fromMs: number) {
    this.#begunAt = groupBy(stored, (span) => +span.valid_from);
    this.#closedAt = groupBy(stored, (span) => span.closed_at?.getTime());
    for (const span of stored) if (+span.valid_from < fromMs) this.#current.set(span.key, span);
    for (const key of this.#current.keys()) this.#changedKeys.add(key);
    this.#ending = stored.filter(({ valid_to }) => valid_to).sort((a, b) => Number(b.valid_to) - Number(a.valid_to));
    for (const span of before) this.#add({ ...span, ...endingOf(this.#current.get(span.key) ?? span) });
  }

  /** Returns the stored spans that begin at this time. */
  advance(timeMs: number): Span[] {
    const begun = this.#begunAt.get(timeMs) ?? [];
    const closed = this.#closedAt.get(timeMs) ?? [];
    for (const { key } of closed) this.#current.delete(key);
    for (const span of begun) this.#current.set(span.key, span);
    for (const { key } of [...closed, ...begun]) this.#changedKeys.add(key);
    return begun;
  }

  /** Returns the stored spans that are the last known ones. */
  current(): Span[] {
    return [...this.#current.values()];
  }

  /** Returns what has changed, gone stale or left since the last call. What has left has no spans. */
  takeChanged(at: Date): { key: string; stored: Span | undefined; decided: Span | undefined }[] {
    const ended = this.#ending.splice(this.#ending.findLastIndex((span) => isKnown(span, at)) + 1);
    const keys = new Set([...this.#changedKeys, ...ended.map(({ key }) => key)]);
    this.#changedKeys.clear();
    return Array.from(keys, (key) => {
      const stored = this.#current.get(key);
      return { key, stored, decided: stored && (this.#latest.get(key) ?? stored) };
    });
  }

  /** Returns the decided state that a stored span follows on, unless its key had been gone. */
  previous({ key }: Span, at: Date): Span | undefined {
    const latest = this.#latest.get(key);
    return latest?.closed_at && latest.closed_at < at ? undefined : latest;
  }

  /**
   * Makes `decided`, which ends as its stored span does, the state from `at` on. Returns whether that began a span.
   * `essenceOf` leaves out what makes no difference.
   */
  put(decided: Span, at: Date, essenceOf: (span: Span) => Span): boolean {
    const previous = this.previous(decided, at);
    const isUnbroken = previous !== undefined && (previous.valid_to ?? at) >= at;
    const stateOf = (span: Span) => ({ ...essenceOf(span), ...GOES_ON, valid_from: null, state_since: null });
    if (isUnbroken && isDeepStrictEqual(stateOf(previous), stateOf(decided))) {
      Object.assign(previous, endingOf(decided));
      return false;
    }
    if (isUnbroken) Object.assign(previous, { valid_to: at, closed_at: at, closed_as: 'changed', missing_since: null });
    const state_since = isUnbroken && previous.state === decided.state ? previous.state_since : at;
    this.#add({ ...decided, valid_from: at, state_since });
    return true;
  }

  #add(span: Span): void {
    this.spans.push(span);
    this.#latest.set(span.key, span);
    this.#changedKeys.add(span.key);
  }
}
