/** Holds `spend` under `describes` against a plain model, which looks at one hour at a time. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { removeSource } from '../../src/app/source-history.ts';
import { updateSummaries } from '../../src/ledger/summaries.ts';
import { hour } from '../support/claims.ts';
import { machine, node, sourceOf } from '../support/describes.ts';
import { freshLedger } from '../support/ledger.ts';

const HOURS = 6;
const GPUS = 8;

/** For each hour, what a source lists, or null if it is not polled then. */
const pollsOf = (ids, fields) =>
  fc.array(
    fc.option(fc.uniqueArray(fc.record({ id: fc.constantFrom(...ids), ...fields }), { selector: ({ id }) => id })),
    { minLength: HOURS, maxLength: HOURS },
  );

const worlds = fc.record({
  nodes: pollsOf(['a', 'b', 'c'], {
    state: fc.constantFrom('up', 'up', 'down', 'stopped'),
    machineId: fc.constantFrom(null, null, 'i-1'),
    allocated: fc.constantFrom(null, 4, 8),
  }),
  machines: pollsOf(['i-1', 'i-2', 'i-3'], {
    name: fc.constantFrom('a', 'b', 'c', 'other'),
    state: fc.constantFrom('up', 'up', 'up', 'stopped', 'preempted'),
    price: fc.constantFrom(16, 24, 40, null),
  }),
  hosts: pollsOf(['a', 'b', 'stray'], { busy: fc.constantFrom(null, 0, 2) }),
});

const listedAt = (polls, at) => polls.slice(0, at + 1).findLast((items) => items) ?? [];
const isRunning = ({ state }) => state !== 'stopped' && state !== 'preempted';

/** A pair is linked unless another pair with its host or its node is at least as good. */
function link(hosts, nodes) {
  const pairs = hosts.flatMap((host) =>
    nodes.flatMap((each) => {
      const byName = each.machineId === host.id ? 1 : each.id === (host.name ?? host.id) && 2;
      return byName ? { host, node: each, rank: byName + (isRunning(host) && isRunning(each) ? 0 : 3) } : [];
    }),
  );
  const isRival = (own, other) => other !== own && (other.host === own.host || other.node === own.node);
  return pairs.filter((own) => !pairs.some((other) => isRival(own, other) && other.rank <= own.rank));
}

function model(world) {
  const rows = {};
  function add(name, { price = null, isDown = false, used = null }) {
    rows[name] ??= { gpu_hours: 0, cost: 0, down_cost: 0, idle_cost: 0, unpriced_gpu_hours: 0 };
    const row = rows[name];
    row.gpu_hours += GPUS;
    row.cost += price ?? 0;
    if (price === null) row.unpriced_gpu_hours += GPUS;
    if (isDown) row.down_cost += price ?? 0;
    else if (used !== null) row.idle_cost += (price ?? 0) * (1 - used / GPUS);
  }
  for (let at = 0; at < HOURS; at++) {
    const nodes = listedAt(world.nodes, at);
    const machines = listedAt(world.machines, at);
    const rented = link(machines, nodes).filter((pair) => isRunning(pair.host) && isRunning(pair.node));
    const watched = link(listedAt(world.hosts, at), nodes);
    for (const each of nodes.filter(isRunning)) {
      const price = rented.find((pair) => pair.node === each)?.host.price;
      const used = watched.find((pair) => pair.node === each)?.host.busy ?? each.allocated;
      add(each.id, { price, isDown: each.state === 'down', used });
    }
    const alone = machines.filter((each) => isRunning(each) && !rented.some((pair) => pair.host === each));
    for (const { id, price } of alone) add(id, { price });
  }
  return rows;
}

const asNode = ({ id, state, machineId, allocated }, created_at) =>
  node(id, {
    verdict: state,
    // Details alone begin no span, and a new machine has a new system UUID.
    node_id: `${id}-on-${machineId}`,
    details: { provider_id: machineId && `aws:///us-east-1a/${machineId}` },
    gpus_allocated: allocated,
    created_at,
  });

const asMachine = ({ id, name, state, price }, created_at) =>
  machine(id, name, price, {
    verdict: state === 'preempted' ? 'down' : state,
    is_preempted: state === 'preempted',
    created_at,
  });

const asHost = ({ id, busy }, created_at) => node(`${id.toUpperCase()}.example.com`, { gpus_busy: busy, created_at });

/** Each replica is made at the poll that lists it, so that no link begins before that. */
async function record(list, polls, asReplica) {
  for (const [at, items] of polls.entries()) {
    if (items)
      await list(
        at,
        items.map((item) => asReplica(item, hour(at))),
      );
  }
}

test('spend counts each machine once, with its price and its use on its node', async () => {
  const ledger = await freshLedger();
  const property = fc.asyncProperty(worlds, async (world) => {
    for (const source of await ledger.column('select source from source_summary'))
      await removeSource(ledger.db, source);
    await record(await sourceOf(ledger, 'dcgm', { describes: 'eks' }), world.hosts, asHost);
    await record(await sourceOf(ledger, 'eks'), world.nodes, asNode);
    await record(await sourceOf(ledger, 'aws', { describes: 'eks' }), world.machines, asMachine);

    const query = `select replica_id, gpu_hours, coalesce(cost, 0) as cost, coalesce(down_cost, 0) as down_cost,
        coalesce(idle_cost, 0) as idle_cost, unpriced_gpu_hours
      from spend($1, $2, 'replica') where gpu_hours > 0`;
    const rows = await ledger.rows(query, hour(0), hour(HOURS));
    await updateSummaries(ledger.db);
    expect(await ledger.rows(query, hour(0), hour(HOURS))).toEqual(rows);
    const expected = model(world);
    expect(Object.fromEntries(rows.map(({ replica_id, ...figures }) => [replica_id, figures]))).toEqual(expected);

    // What the replicas' own history says of prices adds up to the same.
    const [fromHistory] = await ledger.column(
      `select coalesce(sum(price_per_hour * extract(epoch from least(valid_to, $1) - valid_from) / 3600), 0)
      from replica_history where state <> 'stopped' and not is_preempted`,
      hour(HOURS),
    );
    expect(fromHistory).toBeCloseTo(Object.values(expected).reduce((sum, { cost }) => sum + cost, 0));
  });
  await fc.assert(property, { seed: 20_261_101, numRuns: 12, endOnFailure: true });
});
