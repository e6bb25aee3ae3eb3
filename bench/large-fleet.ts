/** Fills a ledger with a simulated fleet of 5,000 nodes. The last release runs this file too. */
import { chance } from '../src/demo/chance.ts';
import { DAY_MS } from '../src/model/duration.ts';
import { cluster, replica } from '../test/support/items.ts';
import { range } from '../test/support/ticks.ts';
import { recordHourly } from './replicas.ts';

const RECORDED_NODES = 250;
const COPIES = 20;
/** This many of the copies make up the cluster `c0`. Each of the others is a cluster by itself. */
const COPIES_IN_LARGEST = 16;
const REASONS = ['Xid 79: GPU 3', 'Xid 48: GPU 0', 'KubeletNotReady', 'NodeStatusUnknown', 'InfiniBand link down'];

/** A contract for the whole fleet, as the settings have it. */
export const FLEET_CONTRACT = {
  sources: ['fleet'],
  price_per_gpu_hour: 2.5,
  sla: { per: 'replica', credits: { 99.5: 10, 99: 30 }, min_outage: '5m' },
};

/** Each node fails about every two weeks, for one to four hours. */
function recordOneCluster(ledger, days, untilMs) {
  const nodes = range(0, RECORDED_NODES).map((id) => ({ id, downUntil: 0, reason: null }));
  return recordHourly(ledger, days, untilMs, (hour) => {
    const replicas = nodes.map((node) => {
      const { id } = node;
      if (hour > node.downUntil && chance(id, hour) < 1 / 336) {
        node.downUntil = hour + 1 + Math.floor(4 * chance(hour, id, 1));
        node.reason = REASONS[Math.floor(REASONS.length * chance(hour, id, 2))];
      }
      const isDown = hour < node.downUntil;
      return replica(`r${id}`, isDown ? 'down' : 'up', {
        node_hostname: `gpu-${id}`,
        status_reason: isDown ? node.reason : null,
        stated_provider: id % 5 === 0 ? 'nebius' : 'lambda',
        price_per_hour: 18 + (id % 4),
        currency: 'USD',
      });
    });
    return [cluster(replicas, { cluster_id: 'c', cluster: 'pool-' })];
  });
}

/**
 * Recording every node each hour would take too long, so one cluster is recorded, and is then replaced by copies of it.
 * The spans are written in the order of time, as polls would have left them.
 */
export async function recordLargeFleet(ledger, startMs, untilMs) {
  await recordOneCluster(ledger, (untilMs - startMs) / DAY_MS, untilMs);

  const clusters = `(select 0, ${COPIES_IN_LARGEST} union all select generate_series(1, ${COPIES - COPIES_IN_LARGEST}), 1) copies (place, size)`;
  const nodes = `(select copy, greatest(0, copy - ${COPIES_IN_LARGEST}) from generate_series(1, ${COPIES}) as copy) copies (copy, place)`;
  const clusterKey = (name) => `'${name}', ${name} # (place + 1)`;
  const ofCluster = (name) => `'${name}', ${name} || place`;
  const ofNode = (name) => `'${name}', ${name} || '-' || copy`;
  const counts = ['replicas_wanted', 'replicas_up', 'most_up'].map((name) => `'${name}', ${name} * size`);
  const nodeKeys = ["'key', key # copy", clusterKey('cluster_key')];
  const plans = [
    ['clusters', clusters, 'key', [clusterKey('key'), ofCluster('cluster_id')]],
    ['cluster_names', clusters, 'key', [clusterKey('key'), ofCluster('cluster_id'), ofCluster('name')]],
    ['cluster_spans', clusters, 'valid_from', [clusterKey('key'), ofCluster('cluster'), ...counts]],
    ['replicas', nodes, 'key', [...nodeKeys, ofCluster('cluster_id'), ofNode('replica_id')]],
    [
      'replica_spans',
      nodes,
      'valid_from',
      [...nodeKeys, ofCluster('cluster'), ofNode('node_id'), ofNode('node_hostname')],
    ],
  ];
  // The last release has no table of names.
  const existing = await ledger.column("select tablename from pg_tables where schemaname = 'gpuledger_private'");
  const tables = plans.filter(([table]) => existing.includes(table));
  const names = tables.map(([table]) => `gpuledger_private.${table}`);
  const statements = [
    ...tables.map(
      ([table]) => `create temporary table old_${table} on commit drop as table gpuledger_private.${table}`,
    ),
    `truncate ${names} cascade`,
    ...tables.map(
      ([table, copies, order, changes]) => `
        insert into gpuledger_private.${table}
        select copied.*
        from (select original, jsonb_build_object(${changes}) as changes from old_${table} original, ${copies} order by ${order}) ordered,
          jsonb_populate_record(null::gpuledger_private.${table}, to_jsonb(original) || changes) copied`,
    ),
  ];
  await ledger.rows(statements.join(';'));
}
