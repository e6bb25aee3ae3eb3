import { expect, test } from 'vitest';
import { FOR_EVER, hour } from '../support/claims.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';

/** Each of three replicas has one outage. That of "moved" has three spans, on two nodes. */
async function fleet() {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', FOR_EVER);
  const steps = [
    [{ node_id: 'n1' }, { status: 'failed' }],
    [{ node_id: 'n1', status_reason: 'Xid 79: GPU 3' }, { status: 'failed' }],
    [{ node_id: 'n2', status_reason: 'Rebooting' }, { status: 'repairing' }],
  ];
  for (const [at, [moved, nameless]] of steps.entries()) {
    await feed.record(hour(at), [
      cluster([
        replica('moved', 'down', moved),
        replica('stayed', 'down', { node_id: 'n1', status_reason: 'Xid 79: GPU 0' }),
        replica('nameless', 'down', { node_id: null, gpu_count: null, ...nameless }),
      ]),
    ]);
  }
  return ledger;
}

test('an outage has its first node and its first reason, whichever of its spans the window holds', async () => {
  const ledger = await fleet();
  for (const [since, until] of [
    [0, 1],
    [0, 3],
    [2, 3],
  ]) {
    const hours = until - since;
    expect(await ledger.rows('select * from outage_causes($1, $2)', hour(since), hour(until))).toMatchObject([
      {
        cause: 'Xid 79',
        outages: 2,
        nodes: 1,
        down_hours: 2 * hours,
        median_outage_hours: hours,
        lost_gpu_hours: 16 * hours,
      },
      { cause: 'failed', outages: 1, nodes: 1, down_hours: hours, lost_gpu_hours: null },
    ]);
  }
});

test('fleet_reliability has the rows of each grouping, and an outage on two nodes is still one of its replica', async () => {
  const ledger = await fleet();
  const ask = (query) => ledger.rows(query, hour(0), hour(3));
  const together = await ask('select * from fleet_reliability($1, $2)');
  const apart = await ask(`
    select per, answer.* from unnest('{cluster,node,replica}'::text[]) as per, reliability($1, $2, per) answer
    order by per, id`);

  expect(together.map(({ failed_peers, ...figures }) => figures)).toEqual(apart);
  expect(together[0]).toMatchObject({ per: 'cluster', replicas: 3, outages: 3, median_outage_hours: 3 });

  const worst = await ask('select per, failed_peers from fleet_reliability($1, $2, worst => 1)');
  expect(worst.map(Object.values)).toEqual([
    ['cluster', 1],
    ['node', 2],
    ['replica', 3],
  ]);
});
