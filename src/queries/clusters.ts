import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { ClusterState, ReplicaState } from '../model/cluster.ts';
import { filterArguments, type ReplicaFilters } from './filters.ts';
import type { Window } from './window.ts';

/** A replica beside its cluster. The replica is null for a cluster that lists none. */
export type ClusterRow = {
  source: string;
  cluster_id: string;
  cluster: string;
  cluster_state: ClusterState;
  cluster_state_since: Date;
  status_reason: string | null;
  gpu: string | null;
  replicas_up: number | null;
  replicas_wanted: number | null;
  replica_id: string | null;
  state: ReplicaState | null;
  state_since: Date | null;
  status: string | null;
  replica_status_reason: string | null;
  node_id: string | null;
  node_hostname: string | null;
  region: string | null;
  gpu_count: number | null;
  disk_used_bytes: number | null;
  disk_total_bytes: number | null;
};

/** The unhealthy first. A replica that is down is so since its outage began, whatever gaps came between. */
export function clustersNow(db: Database, { clusters, gpus, regions, sources }: ReplicaFilters): Promise<ClusterRow[]> {
  const worstFirst = sql.param(['down', 'degraded', 'unknown', 'starting', 'up', 'stopped']);
  const isAmong = (column: string, names: string[] | undefined) =>
    names ? sql`lower(${sql.raw(column)}) = any (${sql.param(names.map((name) => name.toLowerCase()))})` : sql`true`;
  return db.execute<ClusterRow>(sql`
    select source, cluster_id, c.cluster, c.state as cluster_state, c.state_since as cluster_state_since,
      c.status_reason, c.gpu, replicas_up, replicas_wanted, replica_id, r.state,
      case when r.state = 'down' then outage_started_at else r.state_since end as state_since,
      r.status, r.status_reason as replica_status_reason, node_id, node_hostname, region, gpu_count, disk_used_bytes, disk_total_bytes
    from gpuledger.clusters_now c
    left join gpuledger.replicas_now r using (source, cluster_id)
    where (${isAmong('c.cluster', clusters)} or ${isAmong('cluster_id', clusters)})
      and gpuledger.gpu_matches(c.gpu, ${sql.param(gpus ?? [])})
      and ${isAmong('region', regions)} and ${isAmong('source', sources)}
    order by array_position(${worstFirst}::text[], c.state), c.cluster, source, cluster_id,
      array_position(${worstFirst}::text[], r.state), replica_id`);
}

export type UnknownRow = {
  source: string;
  cluster_id: string;
  cluster: string;
  replica_id: string | null;
  unknown_since: Date;
};

export const unknownNow = (db: Database): Promise<UnknownRow[]> =>
  db.execute<UnknownRow>(sql`select * from gpuledger.unknown_now order by source, cluster, replica_id`);

export type OutageRow = {
  source: string;
  cluster: string;
  replica_id: string;
  node_id: string | null;
  node_hostname: string | null;
  gpu: string | null;
  gpu_count: number | null;
  status: string | null;
  status_reason: string | null;
  started_at: Date;
  ended_at: Date | null;
  ended_as: string | null;
  down_seconds: number;
  unknown_seconds: number;
  lost_gpu_hours: number | null;
};

export function outages(db: Database, { since, until }: Window, filters: ReplicaFilters): Promise<OutageRow[]> {
  return db.execute<OutageRow>(
    sql`select * from gpuledger.outages_between(${since}, ${until} ${filterArguments(filters)})`,
  );
}

export const GROUPINGS = ['replica', 'cluster', 'node', 'gpu', 'region', 'source'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export type ReliabilityRow = {
  source: string;
  id: string | null;
  name: string | null;
  cluster_id: string | null;
  cluster: string | null;
  replicas: number;
  up_hours: number;
  down_hours: number;
  starting_hours: number;
  unknown_hours: number;
  uptime_ratio: number | null;
  outages: number;
  mtbf_hours: number | null;
  mttr_hours: number | null;
  median_outage_hours: number | null;
  lost_gpu_hours: number | null;
  all_up_ratio: number | null;
  missing_replica_hours: number | null;
};

/** The worst first. */
export function reliability(
  db: Database,
  window: Window,
  per: Grouping,
  filters: ReplicaFilters,
): Promise<ReliabilityRow[]> {
  return db.execute<ReliabilityRow>(sql`
    select * from gpuledger.reliability(${window.since}, ${window.until}, ${per} ${filterArguments(filters)})
    order by uptime_ratio, source, name`);
}
