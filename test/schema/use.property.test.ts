/** The stored use of replicas against a plain model, which looks at every half hour in turn. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { joinFeeds } from '../support/past.ts';
import { range, schedule, sum, TICK_MS, timeAt } from '../support/ticks.ts';

const TICK_SECONDS = TICK_MS / 1000;
const IDS = ['a', 'b'];

const count = fc.constantFrom(0, 0, 1, 2.5, 3, 5, 8, 8, 9, 300, null);
const listing = fc.record({
  verdict: fc.constantFrom('up', 'up', 'up', 'up', 'up', 'down', 'stopped'),
  gpu_count: fc.constantFrom(8, 8, 8, 8, 8, 8, 8, 4, null),
  gpus_allocated: count,
  gpus_busy: count,
});
const poll = fc.record({
  // Some steps are longer than a period of use may be.
  step: fc.constantFrom(1, 1, 1, 1, 2, 2, 3, 5, 60, 150),
  staleTicks: fc.constantFrom(200, 200, 200, 200, 2),
  listed: fc.record({ a: listing, b: listing }, { requiredKeys: ['a'] }),
  movesOnlyCounts: fc.constantFrom(true, true, true, false),
  isUnreadable: fc.constantFrom(false, false, false, false, false, false, true),
  isSaved: fc.boolean(),
});

/** Most polls differ from the one before only in the counts that it knew, as real ones do. */
const histories = fc.array(poll, { minLength: 2, maxLength: 16, size: 'max' }).map((polls) => {
  let last = polls[0].listed;
  return schedule(polls).map((each) => {
    const move = (id, name) => (last[id][name] === null ? null : (each.listed[id]?.[name] ?? last[id][name]));
    const moved = (id) => ({
      ...last[id],
      gpus_allocated: move(id, 'gpus_allocated'),
      gpus_busy: move(id, 'gpus_busy'),
    });
    last = each.movesOnlyCounts ? Object.fromEntries(Object.keys(last).map((id) => [id, moved(id)])) : each.listed;
    return { ...each, listed: last };
  });
});

/** Returns what was known of a replica in a half hour. */
function listingAt(polls, id, tick) {
  const last = polls.findLast((each) => each.tick <= tick && !each.isUnreadable);
  const since = polls.filter((each) => each.tick >= last?.tick && each.tick <= tick);
  return since.every((each) => tick < each.tick + each.staleTicks) ? last?.listed[id] : undefined;
}

function countAt(polls, id, tick, name) {
  const listed = listingAt(polls, id, tick);
  const stated = listed?.[name] ?? null;
  return stated === null ? null : Math.min(stated, listed.gpu_count ?? stated);
}

/** Takes the polls of each source that speaks of the replica. */
function modelUse(sources, id, from, to) {
  const usedAt = (tick) =>
    ['gpus_busy', 'gpus_allocated']
      .flatMap((name) => sources.map((polls) => countAt(polls, id, tick, name)))
      .find((each) => each !== null);
  const known = range(from, to).flatMap((tick) => usedAt(tick) ?? []);
  return {
    known_seconds: known.length * TICK_SECONDS,
    used_gpu_seconds: known.length > 0 ? expect.closeTo(sum(known) * TICK_SECONDS, 5) : null,
  };
}

async function record(ledger, source, polls, origin = 'poll') {
  const feed = await feedOf(ledger, 'clusters', { source, origin });
  let recorder = await feed.open();
  for (const { tick, staleTicks, listed, isUnreadable, isSaved } of polls) {
    const replicas = Object.entries(listed).map(([id, { verdict, ...more }]) => replica(id, verdict, more));
    const rejected = isUnreadable ? [{ id: 'c1', kind: 'server', reason: 'oops' }] : [];
    const more = { rejected, staleAfterMs: staleTicks * TICK_MS };
    recorder.add(feed.snapshot(timeAt(tick), isUnreadable ? [] : [cluster(replicas)], more));
    if (!isSaved) continue;
    await recorder.save();
    recorder = await feed.open();
  }
  await recorder.save();
  return feed.id;
}

async function storedUse(ledger, feedIds, id, from, to) {
  const [row] = await ledger.db.transaction(async (transaction) => {
    await transaction.execute(`set local search_path = gpuledger_private; set local jit = off`);
    const keys = feedIds.map(
      (feedId) => `coalesce((select key from replicas where feed_id = ${feedId} and replica_id = '${id}'), 0)`,
    );
    const period = `tstzrange('${timeAt(from).toJSON()}', '${timeAt(to).toJSON()}')`;
    return transaction.execute(`
      select coalesce(sum(known_seconds), 0) as known_seconds, sum(used_gpu_seconds) as used_gpu_seconds
      from replica_use(array[${keys}], multirange(${period}), null, '{-infinity, infinity}')`);
  });
  return row;
}

/** Each window begins and ends at a full hour, near a poll. */
const windows = fc.array(fc.tuple(fc.nat(20), fc.nat(20), fc.nat(3), fc.nat(3)), { minLength: 3, maxLength: 3 });
function windowsOf(choices, polls) {
  const edge = (index, hours) => 2 * (Math.floor(polls[index % polls.length].tick / 2) + hours);
  const chosen = choices.map(([a, b, early, late]) => [edge(a, early), edge(b, late)].sort((x, y) => x - y));
  return [[0, edge(polls.length - 1, 200)], ...chosen];
}

test('use is exact between any two hours, and wherever a state changes', async () => {
  const ledger = await freshLedger();
  let run = 0;
  const property = fc.asyncProperty(histories, windows, async (polls, choices) => {
    const feedId = await record(ledger, `source${++run}`, polls);
    const changes = polls.filter(
      ({ tick }) => listingAt(polls, 'a', tick)?.verdict !== listingAt(polls, 'a', tick - 1)?.verdict,
    );
    const ofWindows = IDS.flatMap((id) => windowsOf(choices, polls).map((window) => [id, ...window]));
    for (const [id, from, to] of [...ofWindows, ...changes.map(({ tick }) => ['a', 0, tick])]) {
      expect(await storedUse(ledger, [feedId], id, from, to)).toEqual(modelUse([polls], id, from, to));
    }
  });
  await fc.assert(property, { seed: 20_270_102, numRuns: 20, endOnFailure: true });
});

test('a history that is recorded as two pasts and polls has the use of the whole', async () => {
  const ledger = await freshLedger();
  let run = 0;
  const how = fc.record({
    cuts: fc.tuple(fc.nat(50), fc.nat(50)),
    isOlderFirst: fc.boolean(),
    hasWrongImport: fc.boolean(),
  });
  const property = fc.asyncProperty(histories, windows, how, async (all, choices, { cuts, ...order }) => {
    const [newer, polled] = [cuts[0] % all.length, 1 + (cuts[1] % (all.length - 1))].sort((a, b) => a - b);
    // What the first snapshot of a part cannot read, that part does not know to be there.
    const polls = all.map((each, index) =>
      [0, newer, polled].includes(index) ? { ...each, isUnreadable: false } : each,
    );
    const source = `source${++run}`;
    const feedId = await record(ledger, source, polls.slice(polled));
    if (order.hasWrongImport) {
      const wrong = polls.map(({ tick }, index) => ({ ...polls.at(-1 - index), tick: tick - 1 }));
      await joinFeeds(ledger, await record(ledger, `${source}-wrong`, wrong, 'import'), feedId);
    }
    // The newer past goes on into the polls if they begin at a full hour. Inside an hour, only its mean could be kept.
    const overlap = polls[polled].tick % 2 === 0 ? polls.length : 0;
    const pasts = [polls.slice(0, newer), polls.slice(newer, polled + overlap)].filter((part) => part.length > 0);
    for (const [index, part] of (order.isOlderFirst ? pasts : pasts.toReversed()).entries()) {
      await joinFeeds(ledger, await record(ledger, `${source}-past`, part, 'import'), feedId, { replace: index === 0 });
    }
    for (const id of IDS) {
      for (const [from, to] of windowsOf(choices, polls)) {
        expect(await storedUse(ledger, [feedId], id, from, to)).toEqual(modelUse([polls], id, from, to));
      }
    }
  });
  await fc.assert(property, { seed: 20_270_102, numRuns: 12, endOnFailure: true });
});

test('of two sources, the busy GPUs of either count before the allocated ones, and no time counts twice', async () => {
  const ledger = await freshLedger();
  let run = 0;
  const onFullHours = histories.map((polls) => polls.map((each) => ({ ...each, tick: 2 * each.tick })));
  const property = fc.asyncProperty(onFullHours, onFullHours, windows, async (own, other, choices) => {
    const feedIds = [await record(ledger, `own${++run}`, own), await record(ledger, `other${run}`, other)];
    for (const [from, to] of windowsOf(choices, own)) {
      expect(await storedUse(ledger, feedIds, 'b', from, to)).toEqual(modelUse([own, other], 'b', from, to));
    }
  });
  await fc.assert(property, { seed: 20_270_102, numRuns: 10, endOnFailure: true });
});
