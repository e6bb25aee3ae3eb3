/** Reads what describing feeds saw of a feed's nodes before that feed's record begins. */
import { sql } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import type { Replica, ReplicaState } from '../../model/cluster.ts';

/** One span of a host, with what the first poll said of its node. Times are in milliseconds. */
export type HostSpan = Pick<Replica, 'status' | 'status_reason' | 'stated_gpu' | 'gpu_count'> &
  Pick<Replica, 'replica_id' | 'kind' | 'node_id' | 'node_hostname' | 'region'> & {
    source: string;
    state: ReplicaState;
    since_ms: number;
    known_until_ms: number;
    unknown_until_ms: number;
    /** Whether the host was seen to have left at the span's end. */
    has_left: boolean;
    node_key: string;
    cluster_id: string;
    cluster: string;
    provider_id: string | null;
    node_created_ms: number | null;
  };

/** When a source's record begins, with what was imported into it, and when that of the sources which describe it does. */
type Beginnings = { own: Date | null; described: Date | null };

export async function loadBeginnings(db: Database, source: string): Promise<Beginnings> {
  const [row] = await db.execute<Beginnings>(sql`
    select min(period.fresh_since) filter (where source = ${source}) as own,
      min(greatest(period.fresh_since, gpuledger.pruned_before())) filter (where describes = ${source}) as described
    from gpuledger_private.feed_periods period
    join gpuledger_private.feeds on id = feed_id
    where kind = 'clusters' and past_of is null`);
  return row ?? { own: null, described: null };
}

export function loadHostSpans(db: Database, feedId: number, since: Date, until: Date): Promise<HostSpan[]> {
  const inMs = (time: string) =>
    sql`(extract(epoch from least(greatest(${sql.raw(time)}, ${since}), ${until})) * 1000)::bigint`;
  return db.execute<HostSpan>(sql`
    select host.source, host.state, host.status, host.status_reason,
      coalesce(host.stated_gpu, node.stated_gpu) as stated_gpu, coalesce(host.gpu_count, node.gpu_count) as gpu_count,
      ${inMs('host.valid_from')} as since_ms, ${inMs('host.known_until')} as known_until_ms,
      ${inMs('host.unknown_until')} as unknown_until_ms, coalesce(host.closed_as = 'gone', false) as has_left,
      node_key::text, node.cluster_id, node.cluster, node.replica_id, node.kind, node.node_id, node.node_hostname,
      node.region, node.details ->> 'provider_id' as provider_id,
      case when node.created_at is not null then ${inMs('node.created_at')} end as node_created_ms
    from gpuledger_private.earlier_hosts(${feedId}, ${until}),
      lateral (
        select * from gpuledger_private.replica_rows
        where key = node_key and unknown_until > gpuledger_private.first_own_snapshot_at(${feedId})
        order by valid_from
        limit 1
      ) node,
      lateral (select * from gpuledger_private.recorded_replica_rows where key = host_key offset 0) host
    where host.valid_from < ${until} and host.known_until > ${since} and not host.is_machine
    order by host.source, host.valid_from`);
}

/** Returns the names of the hosts whose past goes to no node. */
export async function hostsWithoutNode(db: Database, feedId: number, until: Date): Promise<string[]> {
  const rows = await db.execute<{ name: string }>(sql`
    select distinct replica_id as name
    from gpuledger_private.earlier_hosts(${feedId}, ${until})
    join gpuledger_private.replicas on key = host_key
    where node_key is null
    order by 1`);
  return rows.map(({ name }) => name);
}
