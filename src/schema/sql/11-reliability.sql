create or replace function gpuledger.reliability(
  since timestamptz, until timestamptz, per text default 'cluster',
  clusters text[] default null, gpus text[] default null, regions text[] default null, sources text[] default null
) returns table (
  source text, id text, name text, cluster_id text, cluster text, replicas bigint,
  up_hours float8, down_hours float8, starting_hours float8, unknown_hours float8, uptime_ratio float8,
  outages bigint, mtbf_hours float8, mttr_hours float8, median_outage_hours float8, lost_gpu_hours float8,
  all_up_ratio float8, missing_replica_hours float8
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select knowable(since, until), check_choice('per', per, '{replica,cluster,node,gpu,region,source}');

  with within as materialized (select knowable(since, until) as period),
  -- One row for each outage of each replica, one for the rest of its time, and one for each cluster's own time.
  parts as (
    select source,
      case when per in ('replica', 'cluster') then cluster_id end as cluster_id,
      case per
        when 'replica' then replica_id when 'cluster' then cluster_id when 'node' then coalesce(node_id, node_hostname)
        when 'gpu' then gpu when 'region' then region else source
      end as id,
      key as replica_key, outage_started_at, max(valid_from) as latest,
      (array_agg(cluster order by valid_from desc))[1] as cluster, max(node_hostname) as node_hostname,
      sum(up_seconds) as up, sum(down_seconds) as down, sum(starting_seconds) as starting,
      sum(unknown_seconds) as unknown, 0 as missing, 0 as all_up, 0 as meant_up,
      sum(down_seconds * gpu_count) as lost, every(gpu_count is not null or down_seconds = 0) as is_lost_known
    from replica_time((select period from within), clusters, gpus, regions, sources)
    group by 1, 2, 3, 4, 5
    union all
    select source,
      case when per = 'cluster' then cluster_id end,
      case per when 'cluster' then cluster_id when 'gpu' then gpu else source end,
      null, null, max(valid_from), (array_agg(cluster order by valid_from desc))[1], null, 0, 0, 0, 0,
      sum(seconds * replicas_missing),
      coalesce(sum(seconds) filter (where state = 'up'), 0),
      sum(seconds) filter (where state in ('up', 'degraded', 'down')),
      sum(seconds * replicas_missing * gpus_per_replica),
      every(gpus_per_replica is not null or replicas_missing = 0)
    from (
      select *, seconds_between(greatest(valid_from, lower(period)), least(known_until, upper(period))) as seconds
      from cluster_rows, within
      where valid_from < upper(period) and known_until > lower(period)
    ) span
    -- A replica that is not there has no node and no region.
    where per in ('cluster', 'gpu', 'source') and coalesce(cardinality(regions), 0) = 0
      and (is_among(cluster, clusters) or is_among(cluster_id, clusters))
      and (coalesce(cardinality(gpus), 0) = 0 or gpuledger.gpu_matches(gpu, gpus))
      and is_among(source, sources)
    group by 1, 2, 3
  ),
  totals as (
    select source, cluster_id, id, (array_agg(cluster order by latest desc))[1] as cluster,
      max(node_hostname) as node_hostname, count(distinct replica_key) as replicas,
      sum(up) / 3600 as up, sum(down) / 3600 as down, sum(starting) / 3600 as starting, sum(unknown) / 3600 as unknown,
      sum(missing) / 3600 as missing,
      count(*) filter (where down > 0) as outages,
      percentile_cont(0.5) within group (order by down) filter (where down > 0) / 3600 as median_outage,
      case when every(is_lost_known) then coalesce(sum(lost), 0) / 3600 end as lost,
      sum(all_up) / nullif(sum(meant_up), 0) as all_up_ratio
    from parts
    group by source, cluster_id, id
  )
  select source, id,
    case per when 'cluster' then cluster when 'node' then coalesce(node_hostname, id) else id end,
    cluster_id, case when cluster_id is not null then cluster end,
    replicas, up, down, starting, unknown, up / nullif(up + down + missing, 0),
    outages, up / nullif(outages, 0), down / nullif(outages, 0), median_outage, lost,
    case when per = 'cluster' then all_up_ratio end,
    case when per in ('cluster', 'gpu', 'source') and coalesce(cardinality(regions), 0) = 0 then missing end
  from totals
  where per = 'cluster' or replicas > 0 or missing > 0
  order by 1, 5, 2;
$$;
comment on function gpuledger.reliability is
  'Uptime, outages and lost GPU-hours within a window, per replica, cluster, node, gpu, region or source.';
