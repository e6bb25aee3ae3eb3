/**
 * Decides whose time it is when a cluster has missing replicas. `decideCluster` has already decided how many there are.
 *
 * Missing time goes to the replica that left, until it is back or a replacement has arrived. Take a cluster that wants
 * two replicas:
 *
 *     hour       0       1       2       3       4
 *     a          [ up                            )
 *     b          [ up    )                            b is missing from 1 to 3
 *     c                          [ start | up    )    c stands in from 2 to 3, and is not billed beside b
 */
import type { ReplicaState } from './cluster.ts';

/** A replica is `unlisted` while the answer for its cluster has no list of replicas. */
export type Presence = ReplicaState | 'unlisted';

/** The missing replicas of one cluster. Replicas are given by their ids. */
export interface Vacancies {
  /** The replicas that have left and are still missing, in the order in which they left. */
  leavers: string[];
  /** The replicas that serve nobody yet, and whose time is part of the missing time. */
  standIns: string[];
}

/** Counts the replicas, leavers and stand-ins that a change leaves as they are. */
export interface Settled {
  states: Iterable<[ReplicaState, number]>;
  leavers: number;
  standIns: number;
}

export const NOTHING_SETTLED: Settled = { states: [], leavers: 0, standIns: 0 };

/** What one poll has changed in a cluster. A replica that is gone is not in the map. */
export interface ClusterChange {
  missing: number;
  wanted: number | null;
  before: Map<string, ReplicaState>;
  now: Map<string, Presence>;
  /** What is known to stay as it is may be counted here, and left out of the maps and of the earlier vacancies. */
  settled?: Settled;
}

const holdsItsPlace = (presence: Presence | undefined): boolean =>
  presence === 'up' || presence === 'down' || presence === 'unknown' || presence === 'maintenance';

export function decideVacancies(change: ClusterChange, previous: Vacancies): Vacancies {
  const leavers = decideLeavers(change, new Set(previous.leavers));
  return { leavers, standIns: decideStandIns(change, new Set(leavers), new Set(previous.standIns)) };
}

function decideLeavers(change: ClusterChange, earlier: Set<string>): string[] {
  const { before, now, settled = NOTHING_SETTLED } = change;
  const missing = change.missing - settled.leavers;
  const isHere = (id: string) => holdsItsPlace(now.get(id));
  const wasHere = (id: string) => holdsItsPlace(before.get(id)) && !earlier.has(id);
  const stillAway = [...earlier].filter((id) => !isHere(id));
  const arrivals = [...now.keys()].filter((id) => isHere(id) && !wasHere(id) && !earlier.has(id)).length;

  // Each arrival relieves the replica that left first, and so does a scale-down.
  const unrelieved = stillAway.slice(Math.max(arrivals, stillAway.length - missing));
  const spareArrivals = Math.max(0, arrivals - stillAway.length);

  // If more replicas leave than are missing, the cluster has scaled down too. Those that had failed are the missing ones.
  const justLeft = [...before.keys()].filter((id) => wasHere(id) && !isHere(id));
  const room = Math.min(missing - unrelieved.length, Math.max(0, justLeft.length - spareArrivals));
  const admitted = sortedBy(justLeft, (id) => (before.get(id) === 'down' ? 0 : 1)).slice(0, room);
  return [...unrelieved, ...admitted.sort()];
}

const isListed = (presence: Presence): boolean => presence !== 'stopped' && presence !== 'maintenance';

function decideStandIns(change: ClusterChange, leavers: Set<string>, earlier: Set<string>): string[] {
  const { missing, wanted, now, settled = NOTHING_SETTLED } = change;
  const listed = [...now].filter(([, presence]) => isListed(presence));
  let listedCount = listed.length;
  for (const [state, count] of settled.states) if (isListed(state)) listedCount += count;
  const candidates = listed.filter(([, presence]) => !holdsItsPlace(presence)).map(([id]) => id);
  // A replica that is both listed and counted as missing brings the two counts above the number that is wanted.
  const countedTwice = listedCount + missing - (wanted ?? listedCount);

  // A replica that starts again stands in for itself, and one that has stood in goes on doing so.
  function rankOf(id: string): number {
    if (leavers.has(id)) return 0;
    return earlier.has(id) ? 1 : 2;
  }
  const room = Math.min(missing, Math.max(leavers.size + settled.leavers, countedTwice)) - settled.standIns;
  return sortedBy(candidates, rankOf).slice(0, Math.max(0, room));
}

/** Ids of equal rank are in their own order, so that the order of an API's list decides nothing. */
const sortedBy = (ids: string[], rankOf: (id: string) => number): string[] =>
  ids.toSorted().sort((a, b) => rankOf(a) - rankOf(b));
