-- Reliability adds up two kinds of time: that of the replicas which were listed, and that of the replicas which a
-- cluster wanted and did not have. Take four hours of a cluster that wants two replicas of 8 GPUs:
--
--     hour       0       1       2       3       4
--     a          [ up                            )
--     b          [ up    | down  )                    b fails, and the platform then deletes it
--     c                                  [ up    )    its replacement arrives an hour later
--     cluster    [ up    | degraded      | up    )    and one replica is missing from 2 to 3
--
-- That is 4 + 1 + 1 = 6 hours up, 1 down and 1 missing. So uptime_ratio is 6 / 8, lost_gpu_hours is (1 + 1) * 8 = 16,
-- mtbf_hours is 6 / 1 outage, and all_up_ratio is 2 / 4.
--
-- A preemption is no fault, and its length says only how long the provider went on listing the machine. So it is
-- counted by itself, and is in none of those figures.

-- Both kinds of time come as rows of this type, which can then be summed together. Times are in seconds.
create type reliability_part as (
  source text, cluster_id text, id text, replica_key bigint, latest timestamptz, cluster text, node_hostname text,
  up float8, down float8, starting float8, unknown float8, missing float8, all_up float8, meant_up float8,
  lost_gpu_hours float8, maintenance float8, preempted float8, reports_faults boolean
);

-- Returns one part for each outage of each replica, and one for the rest of that replica's time.
create function listed_parts(within tstzrange, wanted filters, per text, contracts jsonb) returns setof reliability_part
language sql stable as $$
  select case when per not in ('all', 'provider') then source end,
    case when per in ('replica', 'cluster') then cluster_id end,
    case per
      when 'replica' then replica_id when 'cluster' then cluster_id when 'node' then coalesce(node_id, node_hostname)
      when 'gpu' then gpu when 'region' then region when 'provider' then provider when 'source' then source else per
    end,
    key, max(valid_from), (array_agg(cluster order by valid_from desc))[1], max(node_hostname),
    sum(up_seconds), sum(fault_seconds), sum(starting_seconds), sum(unknown_seconds), 0, 0, 0,
    lost_gpu_hours(fault_seconds, gpu_count), sum(maintenance_seconds), sum(down_seconds - fault_seconds),
    every(reports_faults or up_seconds = 0)
  from (
    select * from replica_time(within, wanted) where per <> 'provider'
    union all
    select * from provider_time(within, wanted, contracts) where per = 'provider'
  ) span, lateral (select case when is_preempted then 0 else down_seconds end) fault (fault_seconds)
  group by 1, 2, 3, key, outage_started_at
$$;

-- A replica that is not there has no id, no node and no region, so missing time cannot be told by those.
create function can_count_missing(wanted filters, per text) returns boolean
language sql immutable parallel safe
return per in ('cluster', 'gpu', 'provider', 'source', 'all') and {{unset: placement}};

-- Returns the parts that only a cluster as a whole has: its missing time, and the time with all its replicas up.
create function missing_parts(within tstzrange, wanted filters, per text, contracts jsonb) returns setof reliability_part
language sql stable as $$
  select case when per <> 'all' then source end,
    case when per = 'cluster' then cluster_id end,
    case per when 'cluster' then cluster_id when 'gpu' then gpu when 'source' then source else per end,
    null::bigint, max(valid_from), (array_agg(cluster order by valid_from desc))[1], null::text, 0, 0, 0, 0,
    sum(seconds * replicas_missing),
    coalesce(sum(seconds) filter (where state = 'up'), 0),
    sum(seconds) filter (where state in ('up', 'degraded', 'down')),
    lost_gpu_hours(seconds * replicas_missing, gpus_per_replica), 0, 0, true
  from cluster_time(within, wanted), lateral (select seconds_between(since, until)) length (seconds)
  where can_count_missing(wanted, per) and per <> 'provider'
  group by 1, 2, 3
  union all
  select null, null, provider, null, null, null, null, 0, 0, 0, 0, sum(seconds), 0, 0,
    lost_gpu_hours(seconds, gpu_count), 0, 0, true
  from missing_by_provider(within, wanted, contracts)
  where can_count_missing(wanted, per) and per = 'provider'
  group by provider
$$;

create or replace function gpuledger.reliability(
  since timestamptz, until timestamptz, per text default 'cluster', {{parameters: replica to nodes}},
  contracts jsonb default null
) returns table (
  source text, id text, name text, cluster_id text, cluster text, replicas bigint,
  up_hours float8, down_hours float8, starting_hours float8, unknown_hours float8, uptime_ratio float8,
  outages bigint, mtbf_hours float8, mttr_hours float8, median_outage_hours float8, lost_gpu_hours float8,
  all_up_ratio float8, missing_replica_hours float8, maintenance_hours float8,
  preemptions bigint, reports_faults boolean
)
language sql stable as $$
  select clamp_window(since, until), check_choice('per', per, '{replica,cluster,node,gpu,region,source,all,provider}');

  with asked as materialized (
    select within, pack_filters(within, {{arguments: replica}}) as wanted from clamp_window(since, until) as within
  ),
  parts as (
    select part.* from asked, listed_parts(within, wanted, per, contracts) part
    union all
    select part.* from asked, missing_parts(within, wanted, per, contracts) part
  ),
  hours as (
    select source, cluster_id, id, (array_agg(cluster order by latest desc))[1] as latest_cluster_name,
      max(node_hostname) as node_hostname, count(distinct replica_key) as replicas,
      sum(up) / 3600 as up, sum(down) / 3600 as down, sum(starting) / 3600 as starting, sum(unknown) / 3600 as unknown,
      sum(missing) / 3600 as missing, sum(maintenance) / 3600 as maintenance,
      -- A part with down time is one outage.
      count(*) filter (where down > 0) as outages, count(*) filter (where preempted > 0) as preemptions,
      every(reports_faults) as reports_faults,
      percentile_cont(0.5) within group (order by down) filter (where down > 0) / 3600 as median_outage,
      case when every(lost_gpu_hours is not null) then sum(lost_gpu_hours) end as lost_gpu_hours,
      sum(all_up) / nullif(sum(meant_up), 0) as all_up_ratio
    from parts
    group by source, cluster_id, id
  )
  select source, id,
    case per when 'cluster' then latest_cluster_name when 'node' then coalesce(node_hostname, id) else id end,
    cluster_id, case when cluster_id is not null then latest_cluster_name end,
    replicas, up, down, starting, unknown,
    up / nullif(up + down + missing, 0) as uptime_ratio,
    outages, up / nullif(outages, 0) as mtbf_hours, down / nullif(outages, 0) as mttr_hours, median_outage,
    lost_gpu_hours,
    case when per = 'cluster' then all_up_ratio end,
    case when can_count_missing(wanted, per) then missing end,
    maintenance, preemptions, reports_faults
  from hours, asked
  where per = 'cluster' or replicas > 0 or missing > 0
  order by 1, 5, 2;
$$;
comment on function gpuledger.reliability is
  'Uptime, outages and lost GPU-hours within a window, per replica, cluster, node, gpu, region, provider or source, or of all.'
  ' Never NULL: replicas, up_hours, down_hours, starting_hours, unknown_hours, outages, maintenance_hours, preemptions,'
  ' reports_faults.';
