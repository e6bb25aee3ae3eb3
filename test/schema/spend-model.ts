/**
 * A plain model of spend, on the clusters of claims-model.ts. It shares no code with the product.
 *
 * A contract is `{ name, price, currency, since, until, committed, cluster, source, node }`, with its times in ticks. The last
 * three are its filters. `rateAt(currency, tick)` gives a rate, or null.
 */
import { range, sum, TICK_HOURS } from '../support/ticks.ts';
import { clustersNamed, GPU_COUNTS, momentsOf, sharedIds, USUAL_GPU_COUNT, unitsOf } from './claims-model.ts';

/** A replica's use is steady, as a window that ends inside an hour would otherwise get only its share of that hour. */
export const USED_SHARE = { allocated: 1 / 2, busy: 1 / 4 };

const UNAVAILABLE = ['down', 'missing', 'starting'];

const holds = ({ since, until }, tick) => tick >= (since ?? 0) && tick < (until ?? Infinity);

/** A replica that is missing keeps the price that it had when it left. */
function ownPrice({ sightings }, sighting, id, state) {
  const wasThere = (each) => each.tick <= sighting.tick && ['up', 'down', 'unknown'].includes(each.replicas[id]);
  return (state === 'missing' ? sightings.findLast(wasThere) : sighting)?.prices[id];
}

/** Returns the id and the own price of each replica of a cluster that the ledger knows of in a window. */
const replicasIn = (cluster, { since, until }) =>
  cluster.moments
    .slice(since, until)
    .filter(({ isListed, isAway, next }) => isListed || (isAway && next))
    .flatMap(({ last, isListed }) =>
      [
        ...Object.entries(last.replicas).filter(([, state]) => state !== 'stopped'),
        ...(isListed ? last.leavers.map((id) => [id, 'missing']) : []),
      ].map(([id, state]) => ({ id, price: ownPrice(cluster, last, id, state) })),
    );

/** Returns what was paid for at each tick of a window that lies in one month. */
function entriesOfMonth(clusters, window, allContracts) {
  const ticks = range(window.since, window.until);
  const contracts = allContracts.filter((contract) => ticks.some((tick) => holds(contract, tick)));
  const names = (contract, cluster) =>
    (!contract.source || contract.source === cluster.source) &&
    (!contract.cluster || clustersNamed(clusters, contract.cluster, window).includes(cluster));
  const namers = new Map(clusters.map((cluster) => [cluster, contracts.filter((each) => names(each, cluster))]));

  function covers(contract, cluster, { id, price }) {
    if (!namers.get(cluster).includes(contract)) return false;
    const replicas = id === '' ? replicasIn(cluster, window) : [];
    if (replicas.length > 0) return replicas.every((replica) => covers(contract, cluster, replica));
    return (!contract.node || contract.node === id) && (!price || !!contract.cluster || !!contract.source);
  }

  const isNamedByAllOf = (a, b) => namers.get(b).every((contract) => namers.get(a).includes(contract));
  const isAlike = (a, b) => isNamedByAllOf(a, b) && isNamedByAllOf(b, a);
  const outranks = (a, b) =>
    a.isImport !== b.isImport && isNamedByAllOf(a, b) && !isAlike(a, b) && sharedIds(a, b, window) > 0;
  const units = unitsOf(clusters, window, isAlike).map((members) => {
    const isOutranked = ({ member, tick }) =>
      member && clusters.some((other) => outranks(other, member) && other.moments[tick].isRecorded);
    const moments = momentsOf(members, window).map((moment) => (isOutranked(moment) ? { rented: [] } : moment));
    return { members, moments };
  });

  const listed = units.flatMap((unit) =>
    unit.moments.flatMap(({ tick, member, last, isKnown, rented }) =>
      rented.map(([id, { state, count }]) => {
        const price = id === '' ? undefined : ownPrice(member, last, id, state);
        const covering = contracts.filter((each) => holds(each, tick) && covers(each, member, { id, price }));
        const gpus = count * (GPU_COUNTS[id] ?? USUAL_GPU_COUNT);
        const seen = isKnown ? state : 'unknown';
        return { tick, unit, id, gpus, price, state: seen, use: last.use, covering, contract: covering[0] };
      }),
    ),
  );

  const shortfalls = contracts.flatMap((contract) => {
    if (!contract.committed) return [];
    const hasPlace = (cluster) =>
      cluster.moments.slice(window.since, window.until).some(({ isListed, last }) => isListed && last.rented.has(''));
    const isThere = ({ moments }) =>
      moments.slice(window.since, window.until).some(({ isListed, isAway, next }) => isListed || (isAway && next));
    const hasCovered = (cluster) =>
      [...replicasIn(cluster, window), ...(hasPlace(cluster) ? [{ id: '' }] : [])].some((replica) =>
        covers(contract, cluster, replica),
      );
    const withCovered = units.filter(({ members }) => members.some(hasCovered));
    const named = units.filter(({ members }) => members.some((each) => names(contract, each) && isThere(each)));
    const own = listed.filter(({ covering }) => covering.includes(contract));
    return shortfallOf(contract, own, withCovered.length > 0 ? withCovered : named, window);
  });
  return [...listed, ...shortfalls];
}

/** Committed GPUs that are not listed go to the replicas that left last, and an arrival relieves the first of those. */
function shortfallOf(contract, listed, units, window) {
  const entries = [];
  let before = [];
  let leavers = [];
  let leftGpus = 0;
  let lastShortfall = contract.committed;
  for (const tick of range(window.since, window.until).filter((each) => holds(contract, each))) {
    const now = listed.filter((entry) => entry.tick === tick);
    const shortfall = Math.max(0, contract.committed - sum(now.map(({ gpus }) => gpus)));
    const isAway = ({ unit, id }) => !now.some((entry) => entry.unit === unit && entry.id === id);
    const nameOf = ({ unit, id }) => `${unit.members[0].ref}/${id}`;
    const justLeft = before.filter((entry) => entry.id !== '' && isAway(entry));
    justLeft.sort((a, b) => nameOf(a).localeCompare(nameOf(b)));

    leftGpus = Math.max(0, leftGpus + shortfall - lastShortfall);
    let room = leftGpus;
    const queue = [...leavers.filter(isAway), ...justLeft];
    leavers = [];
    for (const leaver of queue.reverse()) {
      if (room > 0) leavers.unshift({ ...leaver, gpus: Math.min(room, leaver.gpus) });
      room -= leaver.gpus;
    }

    const moments = units.map((unit) => unit.moments[tick - window.since]);
    const isObserved = units.length > 0 && moments.every((each) => each.isRecorded && !each.isUnobserved);
    const owners = isObserved ? leavers : [];
    const rest = {
      unit: units.length === 1 ? units[0] : null,
      id: '',
      gpus: shortfall - sum(owners.map(({ gpus }) => gpus)),
    };
    for (const { unit, id, gpus } of [...owners, rest].filter((each) => each.gpus > 0))
      entries.push({ tick, unit, id, gpus, contract, state: isObserved ? 'missing' : 'unknown', isShortfall: true });
    before = now;
    lastShortfall = shortfall;
  }
  return entries;
}

const ROW_OF = {
  all: () => ({ name: 'all' }),
  month: ({ month }) => ({ name: month }),
  contract: ({ contract }) => ({ name: contract?.name ?? '(no contract)' }),
  replica: ({ unit, id, contract }) => ({
    source: unit?.members[0].source ?? null,
    cluster_id: unit?.members[0].id ?? null,
    replica_id: id || null,
    alone: unit ? undefined : contract.name,
  }),
};

/** `months` has the part of the window in each month, under that month's name. Returns the rows for some values of `per`. */
export function spendOf(clusters, months, contracts, rateAt) {
  const entries = Object.entries(months).flatMap(([month, window]) =>
    entriesOfMonth(clusters, window, contracts).map((entry) => {
      const { contract, gpus, price, tick, state, use } = entry;
      const rate = rateAt(contract?.currency ?? 'EUR', tick);
      const perHour = contract ? contract.price * gpus : price;
      const usedShare = state === 'up' ? USED_SHARE[use] : undefined;
      return { ...entry, month, usedShare, cost: perHour && rate ? perHour * rate * TICK_HOURS : null };
    }),
  );

  function figuresOf(own) {
    const gpuHours = (some) => sum(some.map(({ gpus }) => gpus)) * TICK_HOURS;
    const priced = own.filter(({ cost }) => cost !== null);
    const unpriced = own.filter(({ cost }) => cost === null);
    /** A part of the cost is not known where nothing with a price tells of it, or where all of it lacks a price. */
    function partOfCost(isKnown, shareOf) {
      const known = priced.filter(isKnown);
      const total = sum(known.map((entry) => entry.cost * shareOf(entry)));
      const isLacking = unpriced.some((entry) => isKnown(entry) && shareOf(entry) > 0);
      return known.length === 0 || (total === 0 && isLacking) ? null : total;
    }
    const withUse = own.filter(({ usedShare }) => usedShare);
    return {
      gpu_hours: gpuHours(own),
      cost: partOfCost(
        () => true,
        () => 1,
      ),
      down_cost: partOfCost(
        ({ state }) => state !== 'unknown',
        ({ state }) => Number(UNAVAILABLE.includes(state)),
      ),
      idle_cost: partOfCost(
        ({ usedShare }) => usedShare,
        ({ usedShare }) => 1 - usedShare,
      ),
      used_gpu_hours: withUse.length > 0 ? sum(withUse.map((entry) => gpuHours([entry]) * entry.usedShare)) : null,
      unobserved_gpu_hours: gpuHours(own.filter(({ state }) => state === 'unknown')),
      unpriced_gpu_hours: gpuHours(unpriced),
      unknown_use_gpu_hours: gpuHours(own.filter(({ state, usedShare }) => state === 'up' && !usedShare)),
      shortfall_gpu_hours: gpuHours(own.filter(({ isShortfall }) => isShortfall)),
      overlapping_contracts: [
        ...new Set(own.flatMap(({ covering = [] }) => (covering.length > 1 ? covering.map(({ name }) => name) : []))),
      ].sort(),
    };
  }

  const rowsPer = (rowOf) =>
    [...new Set(entries.map((entry) => JSON.stringify(rowOf(entry))))].map((row) => {
      const { alone: _alone, ...columns } = JSON.parse(row);
      return { ...columns, ...figuresOf(entries.filter((entry) => JSON.stringify(rowOf(entry)) === row)) };
    });
  return Object.fromEntries(Object.entries(ROW_OF).map(([per, rowOf]) => [per, rowsPer(rowOf)]));
}
