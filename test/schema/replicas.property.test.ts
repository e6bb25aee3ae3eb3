/** Replica history, outages and reliability against the obvious model: keep each snapshot, and look at each moment. */
import fc from 'fast-check';
import { test } from 'vitest';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { distinct, expectRows, range, ratio, schedule, sum, TICK_HOURS, TICK_MS, timeAt } from '../support/ticks.ts';

const GPU_COUNTS = { r1: 8, r2: 8, r3: null };
const IDS = Object.keys(GPU_COUNTS);
const WANTED = 2;
const LAST_TICK = 120;

const sighting = fc.record({
  state: fc.constantFrom('up', 'up', 'up', 'down', 'down', 'down', 'starting', 'unknown', 'stopped'),
  node_id: fc.constantFrom('n1', 'n1', 'n2'),
});
const poll = fc.record({
  step: fc.constantFrom(1, 1, 1, 2, 3, 6, 0, -2),
  listed: fc.record(Object.fromEntries(IDS.map((id) => [id, sighting])), { requiredKeys: [] }),
  isUnchanged: fc.boolean(),
  isUnreadable: fc.constantFrom(false, false, false, true),
});

/** Returns the snapshots in which the cluster could be read. */
async function play(ledger, source, polls) {
  const feed = await feedOf(ledger, 'clusters', { source, staleAfterMs: 3 * TICK_MS });
  const snapshots = [];
  let lastTick = -1;
  for (const { tick, isUnreadable, ...poll } of schedule(polls)) {
    const listed = (poll.isUnchanged && snapshots.at(-1)?.listed) || poll.listed;
    const replicas = Object.entries(listed).map(([id, { state, node_id }]) =>
      replica(id, state, { node_id, gpu_count: GPU_COUNTS[id] }),
    );
    if (isUnreadable) await feed.record(timeAt(tick), [], { rejected: [{ id: 'c1', kind: 'server', reason: 'oops' }] });
    else await feed.record(timeAt(tick), [cluster(replicas, { replicas_wanted: WANTED })]);
    if (tick > lastTick && !isUnreadable) snapshots.push({ tick, listed });
    lastTick = Math.max(lastTick, tick);
  }
  return snapshots;
}

/** One entry for each replica at each tick, with the outage that it belongs to, and one for the cluster. */
function timeline(snapshots) {
  const [moments, outages, clusterMoments, open] = [[], [], [], {}];
  let mostUp = 0;
  for (const tick of range(0, LAST_TICK)) {
    const snapshot = snapshots.findLast((each) => each.tick <= tick);
    if (!snapshot) continue;
    const isFresh = tick < snapshot.tick + 3;
    for (const id of IDS) {
      const seen = snapshot.listed[id];
      const state = seen && (isFresh ? seen.state : 'unknown');
      if (open[id] && ['up', 'stopped', undefined].includes(state)) {
        Object.assign(open[id], { ended_at: timeAt(tick), ended_as: state === 'up' ? 'recovered' : 'removed' });
        open[id] = null;
      } else if (!open[id] && state === 'down') {
        open[id] = { replica_id: id, node_id: seen.node_id, started_at: timeAt(tick), ended_at: null, ended_as: null };
        outages.push(open[id]);
      }
      if (seen) moments.push({ tick, id, node_id: seen.node_id, state, isFresh, outage: open[id] });
    }
    const count = (...states) => Object.values(snapshot.listed).filter(({ state }) => states.includes(state)).length;
    mostUp = Math.min(WANTED, Math.max(mostUp, count('up')));
    const lost = Math.max(0, mostUp - count('up', 'down', 'unknown'));
    // A cluster that runs and has nothing to show, not even a replica that is starting, lacks all that it wants.
    const missing = lost || (count('up', 'down', 'starting', 'unknown') === 0 ? WANTED : 0);
    if (isFresh) clusterMoments.push({ tick, missing });
  }
  return { moments, outages, clusterMoments };
}

const hoursIn = (state, moments) => moments.filter((moment) => moment.state === state).length * TICK_HOURS;

function lostGpuHours(moments) {
  const counts = moments.filter(({ state }) => state === 'down').map(({ id }) => GPU_COUNTS[id]);
  return counts.includes(null) ? null : sum(counts) * TICK_HOURS;
}

function figures(moments, missingHours = 0) {
  const [up, down, lost] = [hoursIn('up', moments), hoursIn('down', moments), lostGpuHours(moments)];
  const outages = [...new Set(moments.flatMap(({ state, outage }) => (state === 'down' ? [outage] : [])))];
  const lengths = outages
    .map((outage) =>
      hoursIn(
        'down',
        moments.filter((moment) => moment.outage === outage),
      ),
    )
    .sort((a, b) => a - b);
  return {
    replicas: distinct(moments.map(({ id }) => id)).length,
    up_hours: up,
    down_hours: down,
    starting_hours: hoursIn('starting', moments),
    unknown_hours: hoursIn('unknown', moments),
    uptime_ratio: ratio(up, up + down + missingHours),
    outages: outages.length,
    mtbf_hours: ratio(up, outages.length),
    mttr_hours: ratio(down, outages.length),
    median_outage_hours:
      lengths.length > 0 ? (lengths[(lengths.length - 1) >> 1] + lengths[lengths.length >> 1]) / 2 : null,
    lost_gpu_hours: lost === null ? null : lost + 8 * missingHours,
  };
}

test('states, outages and reliability are those of the model, through gaps, unreadable clusters and reorderings', async () => {
  const ledger = await freshLedger();
  const polls = fc.array(poll, { minLength: 1, maxLength: 16, size: 'max' });
  let run = 0;

  const property = fc.asyncProperty(polls, fc.nat(8), fc.integer({ min: 1, max: 30 }), async (polls, since, length) => {
    const source = `run-${run++}`;
    const { moments, outages, clusterMoments } = timeline(await play(ledger, source, polls));
    const isInside = ({ tick }) => tick >= since && tick < since + length;
    const inside = moments.filter(isInside);
    // The cluster is found with no filter, by its id and by its name.
    const filters = `sources => $3, clusters => ${['null', "'{C1}'", "'{Serving}'"][run % 3]}`;
    const ask = (name, more = '') =>
      ledger.rows(`select * from ${name}($1, $2${more}, ${filters})`, timeAt(since), timeAt(since + length), [source]);

    expectRows(
      await ledger.rows(
        "select * from generate_series($1::timestamptz, $2, '30 minutes') at, replicas_at(at) where source = $3",
        timeAt(since),
        timeAt(since + length - 1),
        source,
      ),
      inside.flatMap(({ tick, id, state, node_id, isFresh }) =>
        isFresh ? { at: timeAt(tick), replica_id: id, state, node_id } : [],
      ),
    );
    expectRows(await ledger.rows('select * from outages where source = $1', source), outages);
    expectRows(await ledger.rows('select outages from feeds where source = $1', source), [{ outages: outages.length }]);
    expectRows(
      await ask('outages_between'),
      outages.flatMap((outage) => {
        const own = inside.filter((moment) => moment.outage === outage);
        const seconds = { down_seconds: hoursIn('down', own) * 3600, unknown_seconds: hoursIn('unknown', own) * 3600 };
        return seconds.down_seconds > 0 ? { ...outage, ...seconds, lost_gpu_hours: lostGpuHours(own) } : [];
      }),
    );
    for (const [per, key] of [
      ['replica', 'id'],
      ['node', 'node_id'],
    ]) {
      const ids = distinct(inside.map((moment) => moment[key]));
      expectRows(
        await ask('reliability', `, '${per}'`),
        ids.map((id) => ({ id, ...figures(inside.filter((moment) => moment[key] === id)) })),
      );
    }
    const missing_replica_hours = sum(clusterMoments.filter(isInside).map(({ missing }) => missing)) * TICK_HOURS;
    const hasCluster = inside.length > 0 || clusterMoments.some(isInside);
    expectRows(
      await ask('reliability', ", 'cluster'"),
      hasCluster ? [{ id: 'c1', ...figures(inside, missing_replica_hours), missing_replica_hours }] : [],
    );
  });
  await fc.assert(property, { seed: 20_260_329, numRuns: 60, endOnFailure: true });
});
