create or replace function gpuledger.fleet_summary({{parameters: replica}}) returns table (
  source text, cluster_id text, cluster text, state text, replicas_wanted int, replicas_missing int,
  replicas_up bigint, replicas_down bigint, replicas_starting bigint, replicas_maintenance bigint, replicas_stopped bigint,
  replicas_preempted bigint, replicas_unknown bigint, used_gpus float8, idle_gpus float8, unknown_use_gpus bigint
)
language sql stable as $$
  with known as (
    select source, cluster_id, cluster, cluster_state, replicas_wanted,
      -- Some sources give a cluster's state and say nothing of its replicas.
      replicas_up is not null as lists_replicas,
      count(*) filter (where state = 'up') as up,
      count(*) filter (where state = 'down' and not is_preempted) as down,
      count(*) filter (where is_preempted) as preempted,
      count(*) filter (where state = 'starting') as starting,
      count(*) filter (where state = 'maintenance') as maintenance,
      count(*) filter (where state = 'stopped') as stopped,
      count(*) filter (where state = 'unknown') as unknown,
      sum(used) as used_gpus, sum(gpu_count - used) as idle_gpus,
      sum(gpu_count) filter (where state = 'up' and used is null) as unknown_use_gpus,
      count(*) filter (where state = 'up' and gpu_count is null) = 0 as has_gpu_counts
    from gpuledger.fleet_at(now(), {{arguments: replica}}),
      -- As in spend, only a replica that is up has used or idle GPUs.
      lateral (select case when state = 'up' then coalesce(gpus_busy, gpus_allocated) end) use (used)
    group by 1, 2, 3, 4, 5, 6
  ),
  stale as (
    select source, cluster_id, min(cluster) as cluster, count(replica_id) as replicas
    from gpuledger.unknown_clusters({{arguments: replica}})
    group by 1, 2
  )
  select source, cluster_id, coalesce(known.cluster, stale.cluster), coalesce(cluster_state, 'unknown'),
    known.replicas_wanted, listed.*,
    case when lists_replicas then unknown + coalesce(stale.replicas, 0) else nullif(stale.replicas, 0) end,
    used_gpus, case when has_gpu_counts then idle_gpus end,
    case when lists_replicas and has_gpu_counts then coalesce(unknown_use_gpus, 0) end
  from known
  full join stale using (source, cluster_id)
  left join gpuledger.clusters_now using (source, cluster_id)
  left join lateral (select replicas_missing, up, down, starting, maintenance, stopped, preempted where lists_replicas) listed on true
  order by array_position('{down,degraded,unknown}'::text[], coalesce(cluster_state, 'unknown')), 3, 1, 2
$$;
comment on function gpuledger.fleet_summary is
  'Each cluster now, the unhealthy first, with its replicas counted by state and its GPUs by use. A count that is not'
  ' known is NULL. A preempted replica is not counted as down.'
  ' Never NULL: source, cluster_id, cluster, state.';
