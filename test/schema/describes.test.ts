import { describe, expect, test } from 'vitest';
import { joinSources, removeSource, renameSource } from '../../src/app/source-history.ts';
import { nodePool } from '../../src/collectors/clusters.ts';
import { hour } from '../support/claims.ts';
import { asHour, machine, node, sourceOf, tableOf } from '../support/describes.ts';
import { freshLedger } from '../support/ledger.ts';

/** The snapshots then hold until now, whenever the tests run. */
const STILL = { staleAfterMs: Date.now() + 3_600_000 - hour(0) };

async function described(options) {
  const ledger = await freshLedger();
  const eks = await sourceOf(ledger, 'eks', { ...STILL, ...options });
  const lambda = await sourceOf(ledger, 'lambda', { ...STILL, describes: 'eks' });
  const now = () => tableOf(ledger, 'select source, replica_id, price_per_hour from replicas_now order by 1, 2');
  const history = () =>
    tableOf(
      ledger,
      `select replica_id, ${asHour('valid_from')}, ${asHour('valid_to')}, price_per_hour from replica_history order by 1, 2`,
    );
  const hosts = () => tableOf(ledger, 'select host, node, problem from described_nodes()');
  return { ledger, eks, lambda, now, history, hosts };
}

describe('a machine that is a node', () => {
  test('counts once, by itself before it joins, and gives way to a later machine of its name', async () => {
    const { ledger, eks, lambda, now, history } = await described();
    await lambda(0, [machine('i-1', 'gpu-1', 20), machine('i-9', 'notebook', 2)]);
    await eks(1, [node('gpu-1')]);
    await lambda(3, [machine('i-2', 'gpu-1', 24), machine('i-9', 'notebook', 2)]);

    expect(await history()).toEqual([
      ['gpu-1', 1, 3, 20],
      ['gpu-1', 3, null, 24],
      ['i-1', 0, 1, 20],
      ['i-9', 0, null, 2],
    ]);
    expect(await now()).toEqual([
      ['eks', 'gpu-1', 24],
      ['lambda', 'i-9', 2],
    ]);
    expect(
      await tableOf(ledger, 'select replica_id, provider, market from replicas_at($1) order by 1', hour(2)),
    ).toEqual([
      ['gpu-1', 'lambda', 'on_demand'],
      ['i-9', 'lambda', 'on_demand'],
    ]);
    expect(await ledger.column('select source from clusters_now union select source from cluster_history')).toEqual([
      'eks',
    ]);
  });

  test('has its price from the start if the node was seen a little sooner, but not from before it was made', async () => {
    const { eks, lambda, history } = await described();
    await eks(0, [node('a'), node('b')]);
    await lambda(0.25, [machine('i-1', 'a', 20), machine('i-2', 'b', 20, { created_at: hour(0.125) })]);
    expect(await history()).toEqual([
      ['a', 0, null, 20],
      ['b', 0, 0.125, null],
      ['b', 0.125, null, 20],
    ]);
  });

  test('does not split an outage by a change of price, and keeps its own preemption', async () => {
    const { ledger, eks, lambda, now } = await described();
    await lambda(0, [machine('i-1', 'a', 20)]);
    await eks(0, [node('a')]);
    await eks(1, [node('a', { verdict: 'down' })]);
    await lambda(2, [machine('i-1', 'a', 24)]);
    await eks(3, [node('a')]);
    await lambda(4, [machine('i-1', 'a', 24, { verdict: 'down', is_preempted: true, status_reason: 'preempted' })]);
    await lambda(5, []);
    expect(await tableOf(ledger, 'select replica_id, down_seconds / 3600, ended_as from outages')).toEqual([
      ['a', 2, 'recovered'],
      ['i-1', 1, 'removed'],
    ]);
    expect(await now()).toEqual([['eks', 'a', null]]);
  });

  test('has one price where two sources list it, and what is paid comes before a list price', async () => {
    const { ledger, eks, lambda, now } = await described();
    const reseller = await sourceOf(ledger, 'shadeform', { ...STILL, describes: 'eks' });
    await eks(0, [node('a')]);
    await lambda(0, [machine('i-1', 'a', 20, { details: { is_list_price: true } })]);
    await reseller(0, [machine('s-1', 'a', 21)]);
    expect(await now()).toEqual([['eks', 'a', 21]]);
  });
});

describe('a machine that is no node', () => {
  const FLEET = 'select source, cluster_state, replicas_up, replicas_wanted, replica_id, state from fleet_at($1)';

  test('is in a cluster of its own source, which leaves out the machines that are nodes', async () => {
    const { ledger, eks, lambda } = await described();
    const joined = machine('i-1', 'a', 20, { verdict: 'down' });
    await eks(0, [node('a')]);
    await lambda(0, [joined]);
    await lambda(1, [joined, machine('i-8', 'lab', 2), machine('i-9', 'notebook', 2)]);
    await lambda(2, [joined, machine('i-8', 'lab', 2), machine('i-9', 'notebook', 2, { verdict: 'down' })]);

    const pool = ['eks', 'up', 1, null, 'a', 'up'];
    expect(await tableOf(ledger, FLEET, hour(0.5))).toEqual([pool]);
    expect(await tableOf(ledger, FLEET, hour(1.5))).toEqual([
      pool,
      ['lambda', 'up', 2, null, 'i-8', 'up'],
      ['lambda', 'up', 2, null, 'i-9', 'up'],
    ]);
    expect(await tableOf(ledger, FLEET.replace('$1', 'now()'))).toEqual([
      ['lambda', 'degraded', 1, null, 'i-9', 'down'],
      ['lambda', 'degraded', 1, null, 'i-8', 'up'],
      pool,
    ]);
    expect(await tableOf(ledger, 'select source, state, replicas_down from fleet_summary()')).toEqual([
      ['lambda', 'degraded', 1],
      ['eks', 'up', 0],
    ]);
  });

  test('is unknown, and not gone, once its source is stale', async () => {
    const ledger = await freshLedger();
    const eks = await sourceOf(ledger, 'eks', STILL);
    const lambda = await sourceOf(ledger, 'lambda', { staleAfterMs: 60_000, describes: 'eks' });
    await eks(0, [node('a')]);
    await lambda(0, [machine('i-1', 'a', 20), machine('i-9', 'notebook', 2, { verdict: 'down' })]);
    expect(await tableOf(ledger, 'select source, replica_id from unknown_now')).toEqual([
      ['lambda', 'i-9'],
      ['lambda', null],
    ]);
  });
});

describe('a host finds its node', () => {
  test('by id, then by name in any case, then by a name without its domain', async () => {
    const { eks, lambda, hosts } = await described();
    await eks(0, [
      node('ip-10-0-0-1.ec2.internal', { details: { provider_id: 'aws:///us-east-1a/i-1' } }),
      node('slurm-7', { node_id: 'i-2' }),
      node('GPU-3'),
      node('gpu-4.example.com'),
      node('gpu-5'),
      node('gpu-6.east'),
      node('10.0.0.7'),
    ]);
    const names = ['gpu-5.other', 'worker', 'gpu-3', 'gpu-4', 'gpu-5.example.com.', 'gpu-6.west', '10'];
    await lambda(
      0,
      names.map((name, index) => machine(`i-${index + 1}`, index === 0 ? 'gpu-3.other' : name, 1)),
    );
    expect(await hosts()).toEqual(
      expect.arrayContaining([
        ['gpu-3.other', 'ip-10-0-0-1.ec2.internal', null],
        ['worker', 'slurm-7', null],
        ['gpu-3', 'GPU-3', null],
        ['gpu-4', 'gpu-4.example.com', null],
        ['gpu-5.example.com.', 'gpu-5', null],
        ['gpu-6.west', null, 'no_node'],
        ['10', null, 'no_node'],
      ]),
    );
  });

  test('unless two clusters have its name, or another host has it too', async () => {
    const { eks, lambda, hosts, now } = await described();
    await eks.feed.record(hour(0), [nodePool('east', [node('a'), node('b')]), nodePool('west', [node('a')])]);
    await lambda(0, [machine('i-1', 'a', 1), machine('i-2', 'b', 2), machine('i-3', 'b', 3)]);
    expect(await hosts()).toEqual([
      ['a', null, 'ambiguous'],
      ['b', null, 'ambiguous'],
      ['b', null, 'ambiguous'],
    ]);
    expect((await now()).map(([, , price]) => price)).toEqual([null, null, null, 1, 2, 3]);

    await lambda(1, [machine('i-2', 'b', 2, { verdict: 'stopped' }), machine('i-3', 'b', 3)]);
    expect(await now()).toContainEqual(['eks', 'b', 3]);
  });

  test('and one with no provider and no price never counts, nor changes the state of its node', async () => {
    const { ledger, eks, now } = await described();
    const dcgm = await sourceOf(ledger, 'dcgm', { ...STILL, describes: 'eks' });
    await eks(0, [node('a')]);
    await dcgm(0, [node('a', { verdict: 'down', status_reason: 'GPU lost' }), node('stray', { verdict: 'down' })]);
    expect(await now()).toEqual([['eks', 'a', null]]);
    expect(await ledger.count('outages')).toBe(0);
    expect(await ledger.column(`select name from filter_values where filter = 'clusters'`)).toEqual(['eks']);
    expect(await tableOf(ledger, `select source, uptime_ratio from reliability($1, $2)`, hour(0), hour(9))).toEqual([
      ['eks', 1],
    ]);
    expect(await tableOf(ledger, 'select host, host_state, node_state, problem from described_nodes()')).toEqual([
      ['a', 'down', 'up', null],
      ['stray', 'down', null, 'no_node'],
    ]);
  });
});

test("a host's use is its node's only while no other node has that name", async () => {
  const { ledger, eks } = await described();
  await (await sourceOf(ledger, 'dcgm', { describes: 'eks' }))(0, [node('a', { gpus_busy: 2 })]);
  const twin = node('a', { created_at: hour(4) });
  await eks.feed.record(hour(0), [nodePool('east', [node('a')]), nodePool('west', [])]);
  await eks.feed.record(hour(4), [nodePool('east', [node('a')]), nodePool('west', [twin])]);
  await eks.feed.record(hour(7), [nodePool('east', []), nodePool('west', [twin])]);

  for (const answer of [`spend($1, $2, 'replica')`, `use_history($1, $2, '1 day')`]) {
    expect(
      await tableOf(ledger, `select cluster, used_gpu_hours from ${answer} order by 1`, hour(0), hour(10)),
    ).toEqual([
      ['east', 8],
      ['west', 6],
    ]);
  }
});

describe('an error', () => {
  const failing = (name) => node(name, { gpu_errors: [{ gpu_id: `GPU-${name}`, gpu_index: 0, code: 79 }] });

  test('is told once, of the node, and of the host where that has none', async () => {
    const { ledger, eks } = await described();
    const dcgm = await sourceOf(ledger, 'dcgm', { describes: 'eks' });
    const thanos = await sourceOf(ledger, 'thanos', { describes: 'eks' });
    await eks(0, [node('a', { region: 'west' })]);
    await dcgm(1, [failing('A'), failing('stray'), failing('late')]);
    await thanos(1.1, [failing('A')]);
    await eks(1.1, [node('a', { region: 'west' }), node('late')]);

    expect(await tableOf(ledger, 'select source, cluster, replica_id, code from gpu_errors')).toEqual([
      ['dcgm', 'dcgm', 'stray', 79],
      ['eks', 'eks', 'a', 79],
      ['eks', 'eks', 'late', 79],
    ]);
    const filtered = `select replica_id from gpu_errors_between($1, $2, clusters => '{eks}', regions => '{west}')`;
    expect(await ledger.column(filtered, hour(0), hour(2))).toEqual(['a']);
  });
});

describe('the setting', () => {
  test('holds for what was recorded before it was added, until when two sources share the node', async () => {
    const ledger = await freshLedger();
    await (await sourceOf(ledger, 'eks', STILL))(0, [node('a'), node('b')]);
    await (await sourceOf(ledger, 'lambda', STILL))(2, [machine('i-1', 'a', 20)]);
    const shared = () =>
      tableOf(ledger, `select replica_id, other_replica_id, shared_hours from shared_nodes($1, $2)`, hour(0), hour(10));
    expect(await shared()).toEqual([
      ['a', 'i-1', 8],
      ['i-1', 'a', 8],
    ]);

    await sourceOf(ledger, 'lambda', { describes: 'eks' });
    expect(await shared()).toEqual([]);
    expect(await tableOf(ledger, 'select replica_id, price_per_hour from replicas_at($1) order by 1', hour(3))).toEqual(
      [
        ['a', 20],
        ['b', null],
      ],
    );
  });

  test('leaves the past with its nodes when it is removed', async () => {
    const { ledger, eks, lambda, now } = await described();
    await eks(0, [node('a')]);
    await lambda(0, [machine('i-1', 'a', 20)]);
    const alone = await sourceOf(ledger, 'lambda', STILL);
    await alone.feed.record(new Date(), [nodePool('lambda', [machine('i-1', 'a', 20)])]);

    expect(await tableOf(ledger, 'select replica_id, price_per_hour from replicas_at($1)', hour(1))).toEqual([
      ['a', 20],
    ]);
    expect(await now()).toEqual([
      ['eks', 'a', null],
      ['lambda', 'i-1', 20],
    ]);
  });

  test('can be corrected while it has described no node', async () => {
    const { ledger, eks, now } = await described();
    await eks(0, [node('a')]);
    await (await sourceOf(ledger, 'verda', { ...STILL, describes: 'slurm' }))(0, [machine('i-1', 'a', 20)]);
    await sourceOf(ledger, 'verda', { describes: 'eks' });
    expect(await now()).toEqual([['eks', 'a', 20]]);
  });

  test('follows a source that becomes the past of another, but not into the one that describes it', async () => {
    const { ledger, eks, lambda, now } = await described();
    await eks(0, [node('a')]);
    await lambda(1, [machine('i-1', 'a', 20)]);
    await (await sourceOf(ledger, 'train', STILL))(2, [node('a')]);
    await expect(joinSources(ledger.db, 'eks', 'lambda', true)).rejects.toThrow('"lambda" describes "eks"');
    await expect(joinSources(ledger.db, 'lambda', 'train', true)).rejects.toThrow('"lambda" describes "eks"');
    await joinSources(ledger.db, 'eks', 'train', true);
    expect(await now()).toEqual([['train', 'a', 20]]);
  });

  test('follows a source that is renamed, and ends with one that is removed', async () => {
    const { ledger, eks, lambda, now } = await described();
    await eks(0, [node('a')]);
    await lambda(0, [machine('i-1', 'a', 20)]);
    await renameSource(ledger.db, 'eks', 'train');
    expect(await now()).toEqual([['train', 'a', 20]]);
    await removeSource(ledger.db, 'train');
    expect(await now()).toEqual([['lambda', 'i-1', 20]]);
    expect(await ledger.column('select source from clusters_now')).toEqual(['lambda']);
  });
});
