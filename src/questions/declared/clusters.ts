import { sql } from 'drizzle-orm';
import { ago, duration, fractionalCount, money, percent } from '../../model/format.ts';
import { poolGpusText } from '../../queries/clusters.ts';
import type { Row } from '../../queries/select.ts';
import { labelledFilters, select } from '../../queries/select.ts';
import { alphabetical, descending } from '../orders.ts';
import { defineQuestion, type Style } from '../question.ts';

type FleetRow = Row<'fleet_at'>;

const STATE_STYLES: Record<string, Style> = {
  up: 'green',
  degraded: 'yellow',
  down: 'red',
  starting: 'cyan',
  maintenance: 'cyan',
  stopped: 'dim',
  unknown: 'yellow',
};

/** A row with no replica stands for its cluster. */
function forCluster(row: FleetRow, rows: FleetRow[]): FleetRow {
  const own = rows.filter(({ source, cluster_id }) => source === row.source && cluster_id === row.cluster_id);
  return { ...row, replica_id: null, gpu: row.gpu ?? poolGpusText(own.map(({ replica_gpu }) => replica_gpu)) };
}

function nameOf({ source, cluster, replica_id }: FleetRow): string {
  if (replica_id) return `  ${replica_id}`;
  return source === cluster ? cluster : `${source}/${cluster}`;
}

function stateOf({ replica_id, state, cluster_state, replicas_up: up, replicas_wanted: wanted }: FleetRow) {
  if (replica_id) return state;
  return up === null || wanted === null ? cluster_state : `${cluster_state} ${up}/${wanted}`;
}

function whyOf({ replica_id, state, status, status_reason, replica_status_reason }: FleetRow): string {
  if (!replica_id) return status_reason ?? '';
  return state === 'up' ? '' : (replica_status_reason ?? status ?? '');
}

const diskOf = ({ replica_id, disk_used_bytes: used, disk_total_bytes: total }: FleetRow) =>
  replica_id && used !== null && total ? percent(used / total) : '';

/** The row that stands for a cluster has nothing in a replica's column. */
const ofReplica = (cell: (row: FleetRow) => string | null) => (row: FleetRow) => (row.replica_id ? cell(row) : '');

export const clusters = defineQuestion({
  name: 'clusters',
  description: 'each cluster and its replicas now or earlier, the unhealthy first',
  about: 'clusters',
  from: 'fleet_at',
  orders: {
    name: alphabetical("cluster || ' ' || coalesce(replica_id, '')"),
    state: alphabetical('coalesce(state, cluster_state)'),
    for: descending('now() - coalesce(state_since, cluster_state_since)'),
    node: alphabetical('coalesce(node_hostname, node_id)'),
    region: alphabetical('region'),
    gpus: descending('gpu_count'),
    allocated: descending('gpus_allocated'),
    busy: descending('gpus_busy'),
    provider: alphabetical('provider'),
    market: alphabetical('market'),
    price: { ...descending('price_per_hour'), apart: () => sql`currency` },
    disk: descending('disk_used_bytes::float8 / nullif(disk_total_bytes, 0)'),
    why: alphabetical("case when state <> 'up' then coalesce(replica_status_reason, status) end"),
  },
  columns: ({ window }) => ({
    name: { header: 'Cluster / replica', cell: nameOf, style: (row) => (row.replica_id ? undefined : 'bold') },
    state: {
      header: 'State',
      cell: stateOf,
      style: (row) => STATE_STYLES[(row.replica_id && row.state) || row.cluster_state],
    },
    for: {
      header: 'For',
      cell: (row) =>
        duration(Math.max(0, +window.until - +((row.replica_id && row.state_since) || row.cluster_state_since))),
      isNumber: true,
    },
    node: { header: 'GPU / node', cell: (row) => (row.replica_id ? (row.node_hostname ?? row.node_id) : row.gpu) },
    region: { header: 'Region', cell: (row) => (row.replica_id && row.region) ?? '', spare: 4 },
    gpus: {
      header: 'GPUs',
      cell: (row) => (row.replica_id && row.gpu_count?.toString()) ?? '',
      isNumber: true,
      spare: 3,
    },
    allocated: {
      header: 'Allocated',
      cell: ofReplica((row) => fractionalCount(row.gpus_allocated)),
      isNumber: true,
      spare: 5,
    },
    busy: { header: 'Busy', cell: ofReplica((row) => fractionalCount(row.gpus_busy)), isNumber: true, spare: 3 },
    provider: { header: 'Provider', cell: ofReplica((row) => row.provider), spare: 7 },
    market: { header: 'Market', cell: ofReplica((row) => row.market), spare: 8 },
    price: {
      header: 'Per hour',
      cell: ofReplica((row) => row.currency && money(row.price_per_hour, row.currency)),
      isNumber: true,
      spare: 6,
    },
    disk: { header: 'Disk', cell: diskOf, isNumber: true, spare: 2 },
    why: { header: 'Why', cell: whyOf, isProse: true, spare: 1 },
  }),
  print(rows, columns, _asked, printer) {
    const lines = rows.flatMap((row, index) => {
      const previous = rows[index - 1];
      const isFirst = previous?.source !== row.source || previous.cluster_id !== row.cluster_id;
      return isFirst && row.replica_id ? [forCluster(row, rows), row] : [row];
    });
    printer.table(lines, Object.values(columns));
  },
  async remarks(_rows, { db, window, filters }) {
    const unknown = window.endsNow ? await select(db, 'unknown_clusters', labelledFilters(filters)) : [];
    return unknown
      .filter((row) => row.replica_id === null)
      .map((row) => `${row.source}/${row.cluster} is unknown: its last state went stale ${ago(row.unknown_since)}.`);
  },
  whyEmpty: ({ window }) =>
    window.endsNow ? 'No cluster is known now. For the past, add --at.' : 'No cluster was known at that time.',
});
