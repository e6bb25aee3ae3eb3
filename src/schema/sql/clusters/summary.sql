create or replace function gpuledger.fleet_summary({{parameters: replica}}) returns table (
  source text, cluster_id text, cluster text, state text, replicas_wanted int, replicas_missing int,
  replicas_up bigint, replicas_down bigint, replicas_starting bigint, replicas_maintenance bigint, replicas_stopped bigint,
  replicas_unknown bigint
)
language sql stable as $$
  with known as (
    select source, cluster_id, cluster, cluster_state, replicas_wanted,
      -- Some sources give a cluster's state and say nothing of its replicas.
      replicas_up is not null as lists_replicas,
      count(*) filter (where state = 'up') as up,
      count(*) filter (where state = 'down') as down,
      count(*) filter (where state = 'starting') as starting,
      count(*) filter (where state = 'maintenance') as maintenance,
      count(*) filter (where state = 'stopped') as stopped,
      count(*) filter (where state = 'unknown') as unknown
    from gpuledger.fleet_at(now(), {{arguments: replica}})
    group by 1, 2, 3, 4, 5, 6
  ),
  stale as (
    select source, cluster_id, min(cluster) as cluster, count(replica_id) as replicas
    from gpuledger.unknown_clusters({{arguments: replica}})
    group by 1, 2
  )
  select source, cluster_id, coalesce(known.cluster, stale.cluster), coalesce(cluster_state, 'unknown'),
    known.replicas_wanted, listed.*,
    case when lists_replicas then unknown + coalesce(stale.replicas, 0) else nullif(stale.replicas, 0) end
  from known
  full join stale using (source, cluster_id)
  left join gpuledger.clusters_now using (source, cluster_id)
  left join lateral (select replicas_missing, up, down, starting, maintenance, stopped where lists_replicas) listed on true
  order by array_position('{down,degraded,unknown}'::text[], coalesce(cluster_state, 'unknown')), 3, 1, 2
$$;
comment on function gpuledger.fleet_summary is
  'Each cluster now, the unhealthy first, with its replicas counted by state. A count that is not known is NULL.'
  ' Never NULL: source, cluster_id, cluster, state.';
