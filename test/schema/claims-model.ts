/**
 * A plain model of claims. It keeps every poll, and looks at every tick in turn. It shares no code with the product.
 *
 * A source is `{ name, isImport, polls }`. A poll has a `tick` and `clusters`, which is null if none could be read, and
 * `retires` if the feed was retired when that poll went stale.
 */
import { range, ratio, sum, TICK_HOURS } from '../support/ticks.ts';

export const GPU_COUNTS = { a: 8, b: 8, c: 4, d: 2 };
export const USUAL_GPU_COUNT = 8;
export const STALE_TICKS = 3;
const TICKS = range(0, 90);

const isHere = (state) => ['up', 'down', 'unknown'].includes(state);
const notStopped = ({ replicas }) => Object.keys(replicas).filter((id) => replicas[id] !== 'stopped');
const hours = (ticks) => ticks.length * TICK_HOURS;

/** Returns what one poll makes of a cluster, given what the poll before it did. */
function sight({ name, wanted, replicas, prices, use }, last) {
  const idsIn = (...states) => Object.keys(replicas).filter((id) => states.includes(replicas[id]));
  const [up, here, starting] = [idsIn('up'), idsIn('up', 'down', 'unknown'), idsIn('starting').sort()];
  const hasBeenUp = last?.hasBeenUp || up.length >= wanted;
  const mostUp = Math.min(wanted, Math.max(last?.mostUp ?? 0, up.length));
  const lost = Math.max(0, mostUp - here.length);
  const unlisted = Math.max(0, wanted - here.length - starting.length);
  const isDownWithNoReplicaDown = here.length === 0 && (hasBeenUp || starting.length === 0);
  const missing =
    (hasBeenUp ? unlisted + Math.min(lost, starting.length) : lost) || (isDownWithNoReplicaDown ? wanted : 0);

  const queue = (last?.leavers ?? []).filter((id) => !here.includes(id));
  const left = Object.keys(last?.replicas ?? {}).filter((id) => isHere(last.replicas[id]) && !here.includes(id));
  left.sort((a, b) => (last.replicas[b] === 'down') - (last.replicas[a] === 'down') || a.localeCompare(b));
  for (const id of here) {
    const hasArrived = !isHere(last?.replicas[id]) && !last?.leavers.includes(id);
    if (hasArrived && !queue.shift()) left.pop();
  }
  while (queue.length > missing) queue.shift();
  while (queue.length + left.length > missing) left.pop();
  const leavers = [...queue, ...left.sort()];

  const places = Math.min(missing, Math.max(leavers.length, here.length + starting.length + missing - wanted));
  const inTurn = [...leavers.toSorted(), ...(last?.standIns ?? []).toSorted(), ...starting];
  const standIns = [...new Set(inTurn)].filter((id) => starting.includes(id)).slice(0, places);

  const inOutage = Object.keys(replicas).filter(
    (id) => replicas[id] === 'down' || (['starting', 'unknown'].includes(replicas[id]) && last?.inOutage.includes(id)),
  );
  // These are billed. The places that nobody left are under the id "".
  const rented = new Map();
  for (const id of [...here, ...starting])
    if (!standIns.includes(id)) rented.set(id, { state: replicas[id], count: 1 });
  for (const id of leavers) rented.set(id, { state: 'missing', count: 1 });
  if (missing > leavers.length) rented.set('', { state: 'missing', count: missing - leavers.length });
  return { name, replicas, prices, use, hasBeenUp, mostUp, missing, leavers, standIns, inOutage, rented };
}

/** Returns each poll that listed a cluster, with the tick until which it is the last word on that cluster. */
function sightingsOf({ polls }, id) {
  const sightings = [];
  let last = null;
  for (const { tick, clusters, retires } of polls) {
    if (clusters) {
      if (last) last.until = tick;
      last = clusters[id] && { ...sight(clusters[id], last), tick, until: Infinity };
      if (last) sightings.push(last);
    }
    if (retires && last) {
      Object.assign(last, { until: tick + STALE_TICKS, isOutOfSight: true });
      last = null;
    }
  }
  return sightings;
}

export function clusterOf(source, id) {
  const sightings = sightingsOf(source, id);
  const isFresh = (tick) => source.polls.some((poll) => poll.tick <= tick && tick < poll.tick + STALE_TICKS);
  const moments = TICKS.map((tick) => {
    const last = sightings.findLast((each) => each.tick <= tick);
    const next = sightings.find((each) => each.tick > tick);
    const isListed = !!last && tick < last.until;
    const isKnown = isListed && tick < last.tick + STALE_TICKS;
    const isAway = !isListed && !!last?.isOutOfSight;
    const isRecorded = source.polls[0].tick <= tick && tick < source.polls.at(-1).tick + STALE_TICKS;

    // Between two polls, a replica is rented if the first has it on the bill and the second still has it.
    const isBridged = ([replica, { state }]) =>
      ((last.isOutOfSight && state !== 'missing') || next?.tick === last.until) &&
      (next?.rented.has(replica) || next?.standIns.includes(replica));
    const rented = isListed ? [...last.rented].filter((entry) => isKnown || isBridged(entry)) : [];
    // Nothing is missing from a cluster that is out of sight, so nothing stands in there either.
    if (isAway)
      rented.push(
        ...notStopped(last)
          .map((id) => [id, { count: 1 }])
          .filter(isBridged),
      );
    const isUnobserved = isRecorded && !isKnown && (isListed || isAway || !isFresh(tick));
    return { tick, last, next, isListed, isKnown, isAway, isRecorded, isUnobserved, rented };
  });
  return { source: source.name, id, ref: `${source.name}/${id}`, isImport: source.isImport, sightings, moments };
}

const namesUntil = ({ sightings }, until) => sightings.filter(({ tick }) => tick < until).map(({ name }) => name);

/** A name covers the clusters that had it in the window, or else the last of each source to have it. */
export function clustersNamed(clusters, name, { since, until }) {
  const lastHeld = ({ moments }) =>
    moments.findLast(({ tick, isListed, last }) => tick < until && isListed && last.name === name)?.tick ?? -1;
  return clusters.filter((cluster) => {
    const rivals = clusters.filter(({ source }) => source === cluster.source);
    return lastHeld(cluster) >= Math.min(since, Math.max(0, ...rivals.map(lastHeld)));
  });
}

/** Returns the number of ticks that a replica lost in the unbroken run of outages and missing time around a tick. */
function wholeLoss({ moments }, id, tick) {
  const isInLoss = ({ isListed, last }) =>
    isListed && (last.inOutage.includes(id) || last.rented.get(id)?.state === 'missing');
  const isBrokenAfter = (moment) => moment.last.isOutOfSight && moment.tick + 1 === moment.last.until;
  let [first, end] = [tick, tick];
  while (first > 0 && isInLoss(moments[first - 1]) && !isBrokenAfter(moments[first - 1])) first--;
  while (end + 1 < moments.length && isInLoss(moments[end + 1]) && !isBrokenAfter(moments[end])) end++;
  const isLost = ({ isKnown, last }) => isKnown && ['down', 'missing'].includes(last.rented.get(id)?.state);
  return moments.slice(first, end + 1).filter(isLost).length;
}

/** Returns how many replica ids two clusters have in common, if they have had the same name. */
export function sharedIds(a, b, { since, until }) {
  const idsOf = ({ moments }) =>
    moments
      .slice(since, until)
      .filter(({ isListed, isAway, next }) => isListed || (isAway && next))
      .flatMap(({ last, isListed }) => [...notStopped(last), ...(isListed ? last.leavers : [])]);
  return namesUntil(a, until).some((name) => namesUntil(b, until).includes(name))
    ? new Set(idsOf(a).filter((id) => idsOf(b).includes(id))).size
    : 0;
}

/** Returns the claimed clusters. Each is a list of members, which begins with the polled one if there are several. */
export function unitsOf(clusters, window, mayJoin = () => true) {
  const homeOf = (cluster) =>
    clusters
      .filter(
        (other) =>
          cluster.isImport && !other.isImport && mayJoin(cluster, other) && sharedIds(cluster, other, window) > 0,
      )
      .sort(
        (a, b) =>
          sharedIds(cluster, b, window) - sharedIds(cluster, a, window) ||
          (b.id === cluster.id) - (a.id === cluster.id) ||
          a.ref.localeCompare(b.ref),
      )[0];
  const laterFirst = clusters.toSorted((a, b) => b.sightings[0].tick - a.sightings[0].tick);
  return clusters
    .filter((cluster) => !homeOf(cluster))
    .map((cluster) => [cluster, ...laterFirst.filter((other) => homeOf(other) === cluster)]);
}

/** Returns each moment of a claimed cluster, as the member that speaks for it then saw it. */
export const momentsOf = (members, { since, until }) =>
  range(since, until).map((tick) => {
    const member =
      members.find(({ moments }) => moments[tick].isKnown) ?? members.find(({ moments }) => moments[tick].isRecorded);
    return member ? { ...member.moments[tick], member } : { tick, rented: [] };
  });

/** Returns the rows of a claim in which something was rented, at a price of 1. */
export function claimOf(clusters, window, { per, minOutageTicks, excluded, credits }) {
  return unitsOf(clusters, window).flatMap((members) => {
    const moments = momentsOf(members, window);
    const observed = moments.filter(({ isRecorded, isUnobserved }) => isRecorded && !isUnobserved);
    const aboutCluster = {
      cluster: namesUntil(members[0], window.until).at(-1),
      recorded_as: [members[0], ...members.slice(1).sort((a, b) => a.ref.localeCompare(b.ref))].map(({ ref }) => ref),
      unrecorded_hours: hours(moments.filter(({ isRecorded }) => !isRecorded)),
      cluster_unobserved_hours: hours(moments.filter(({ isUnobserved }) => isUnobserved)),
      cluster_rented_hours: hours(observed.filter(({ rented }) => rented.length > 0)),
      cluster_not_rented_hours: hours(observed.filter(({ rented }) => rented.length === 0)),
    };

    // There is one entry for each replica at each tick.
    const entries = moments.flatMap(({ tick, member, isKnown, rented }) =>
      rented.flatMap(([id, { state, count }]) => {
        const isLost = isKnown && ['down', 'missing'].includes(state);
        const isCounted = isLost && (per === 'cluster' || id !== '') && !excluded.includes(tick);
        const isDown = isCounted && wholeLoss(member, id, tick) >= minOutageTicks;
        const gpus = GPU_COUNTS[id] ?? USUAL_GPU_COUNT;
        return Array(count).fill({ id, gpus, state: isKnown ? state : 'unknown', isLost, isDown });
      }),
    );
    const rowIdOf = ({ id }) => (per === 'replica' && id) || null;
    const gpuHours = (some) => sum(some.map(({ gpus }) => gpus)) * TICK_HOURS;
    return [...new Set(entries.map(rowIdOf))].map((replica_id) => {
      const own = entries.filter((entry) => rowIdOf(entry) === replica_id);
      const down = hours(own.filter(({ isDown }) => isDown));
      const whole = per === 'cluster' ? hours(own) : replica_id && hours(moments);
      const steps = Object.entries(credits).filter(([below]) => 100 * (whole - down) < below * whole);
      return {
        ...aboutCluster,
        replica_id,
        bill: gpuHours(own),
        down_hours: down,
        uptime_ratio: ratio(whole - down, whole),
        credit: (gpuHours(own) * Math.max(0, ...steps.map(([, percent]) => percent))) / 100,
        lost_value: gpuHours(own.filter(({ isLost }) => isLost)),
        rented_hours: hours(own),
        unobserved_hours: hours(own.filter(({ state }) => state === 'unknown')),
        missing_hours: hours(own.filter(({ state }) => state === 'missing')),
        healthy_gpu_hours: gpuHours(own.filter(({ state }) => state === 'up' || state === 'unknown')),
      };
    });
  });
}

/** Returns the rows of `reliability` per cluster, for the clusters that were known in the window. */
export function reliabilityOf(clusters, { since, until }) {
  return clusters.flatMap(({ source, id, moments }) => {
    const known = moments.slice(since, until).filter(({ isKnown }) => isKnown);
    const hoursAs = (state) =>
      hours(known.flatMap(({ last }) => Object.values(last.replicas).filter((each) => each === state)));
    const [up_hours, down_hours] = [hoursAs('up'), hoursAs('down')];
    const missing_replica_hours = sum(known.map(({ last }) => last.missing)) * TICK_HOURS;
    const uptime_ratio = ratio(up_hours, up_hours + down_hours + missing_replica_hours);
    return known.length > 0 ? { source, id, up_hours, down_hours, missing_replica_hours, uptime_ratio } : [];
  });
}
