import { expect, test } from 'vitest';
import { claimLedger, FOR_EVER, hour } from '../support/claims.ts';
import { shellOn } from '../support/cli.ts';
import { node, sourceOf } from '../support/describes.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf } from '../support/ledger.ts';
import { siteOf } from '../support/site.ts';

const WINDOW = "'2026-11-01Z', '2026-12-01Z'";

/** Replica a is down for 10 hours and then missing for 5, b is down for 2, and the cluster "emptied" loses both of its own. */
async function fleet() {
  const ledger = await claimLedger();
  const feed = await feedOf(ledger, 'clusters', FOR_EVER);
  const on = (id, state) => replica(id, state, { node_hostname: `Host-${id}` });
  const emptied = (...replicas) => cluster(replicas, { cluster_id: 'c2', cluster: 'emptied', replicas_wanted: 0 });
  const steps = [
    [0, [on('a'), on('b')], [on('x'), on('y')]],
    [10, [on('a', 'down'), on('b', 'down')], []],
    [12, [on('a', 'down'), on('b')], []],
    [20, [on('b')], []],
    [25, [on('a'), on('b')], []],
    [720, [on('a'), on('b')], []],
  ];
  for (const [at, own, others] of steps)
    await feed.record(hour(at), [cluster(own, { replicas_wanted: 2 }), emptied(...others)]);
  return ledger;
}

test('nodes keeps the replicas on a node, by its id or its host name in any case', async () => {
  const ledger = await fleet();
  const calls = [
    `replica_states(${WINDOW}`,
    `outages_between(${WINDOW}`,
    `claim_outages(${WINDOW}`,
    `claim(${WINDOW}, 1`,
    "fleet_at('2026-11-05Z'",
  ];
  for (const call of calls) {
    const replicasOn = (node) => ledger.column(`select distinct replica_id from ${call}, nodes => '{${node}}')`);
    expect(await replicasOn('node-a'), call).toEqual(['a']);
    expect(await replicasOn('host-B'), call).toEqual(['b']);
    expect(await replicasOn('other'), call).toEqual([]);
  }
  expect(
    await ledger.rows(`select down_hours, missing_replica_hours from reliability(${WINDOW}, nodes => '{host-a}')`),
  ).toEqual([{ down_hours: 10, missing_replica_hours: null }]);
});

test('a cluster with no replicas left is found by any node that it has had', async () => {
  const ledger = await fleet();
  for (const node of ['host-x', 'node-y'])
    expect(await ledger.column("select cluster from fleet_at('2026-11-05Z', nodes => array[$1])", node)).toEqual([
      'emptied',
    ]);
});

test("a contract on a node claims that node's down and missing time, and bills no other", async () => {
  const ledger = await fleet();
  expect(await ledger.claim({ nodes: 'host-a' })).toMatchObject([
    { replica_id: 'a', bill: 14_400, down_hours: 15, missing_hours: 5 },
  ]);
});

test("a node's spend has the committed GPUs that were paid for after it left", async () => {
  const ledger = await claimLedger();
  const list = await sourceOf(ledger, 'train');
  await list(0, [node('a'), node('b')]);
  await list(100, [node('a')]);
  await list(148, [node('a'), node('c')]);
  const contracts = [{ name: 'acme', price_per_gpu_hour: 2.5, currency: 'USD', committed_gpus: 16, filters: {} }];
  const spendOf = (name) =>
    ledger.rows(
      `select cost, down_cost from spend(${WINDOW}, 'all', nodes => array[$1], contracts => $2::text::jsonb)`,
      name,
      JSON.stringify(contracts),
    );
  expect(await spendOf('b')).toEqual([{ cost: 148 * 20, down_cost: 48 * 20 }]);
  expect(await spendOf('a')).toEqual([{ cost: 720 * 20, down_cost: 0 }]);
});

test('commands and pages take nodes, and name one that was never recorded', async () => {
  const ledger = await fleet();
  const { stdout, stderr } = await shellOn(ledger).run('outages', '--month', '2026-11', '--nodes', 'host-b,host-c');
  expect(stdout).toContain('Host-b');
  expect(stdout).not.toContain('Host-a');
  expect(stderr).toMatch(/^No node "host-c" has been recorded\. Nearest: Host-a/m);

  const page = await siteOf(ledger).html('/?nodes=host-b');
  expect(page).toContain('<input name="nodes"');
  expect(page).toContain('Remove Node: host-b');
});

test('a replica that names no node is a node of its own, and no other replica is found by its id', async () => {
  const ledger = await claimLedger();
  const feed = await feedOf(ledger, 'clusters', FOR_EVER);
  await feed.record(hour(0), [cluster([replica('Lone', 'down', { node_id: null }), replica('placed', 'down')])]);
  for (const call of [`outages_between(${WINDOW}`, `spend(${WINDOW}, 'replica'`, "fleet_at('2026-11-05Z'"])
    expect(await ledger.column(`select replica_id from ${call}, nodes => '{lone,placed}')`), call).toEqual(['Lone']);
  expect(await ledger.column("select name from filter_values where filter = 'nodes' order by 1")).toEqual([
    'Lone',
    'node-placed',
  ]);
});
