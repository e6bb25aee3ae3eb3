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
  per text, source text, cluster_id text, id text, replica_key bigint, latest timestamptz, cluster text, node_hostname text,
  up float8, down float8, starting float8, unknown float8, missing float8, all_up float8, meant_up float8,
  lost_gpu_seconds float8, maintenance float8, reports_faults boolean, faults down_times, preemptions down_times
);

-- Returns one part for each replica and grouping, or for each node, GPU, region or provider that the replica had. The
-- groupings may have only one of those four, and 'provider' must be alone.
--
-- This is where a long window takes its time. It has no aggregate with an order of its own, so the spans need no sorting.
create function listed_parts(within tstzrange, wanted filters, groupings text[], contracts jsonb, keys bigint[], runs_until timestamptz)
returns setof reliability_part
language sql stable as $$
  with replica as materialized (
    select key, cluster_key,
      case
        when 'node' = any (groupings) then coalesce(node_id, node_hostname) when 'gpu' = any (groupings) then gpu
        when 'region' = any (groupings) then region when 'provider' = any (groupings) then provider
      end as label,
      max(valid_from) as latest, max(node_hostname) filter (where 'node' = any (groupings)) as node_hostname,
      sum(up_seconds) as up, sum(fault_seconds + plain_seconds) as down, sum(starting_seconds) as starting,
      sum(unknown_seconds) as unknown, sum(maintenance_seconds) as maintenance,
      sum(lost_gpu_seconds(fault_seconds + plain_seconds, gpu_count)) as lost_gpu_seconds,
      every(reports_faults or up_seconds = 0) as reports_faults,
      -- An outage may have several spans of down time, which must then be added up.
      every(since = outage_started_at) filter (where fault_seconds > 0) as has_one_span_each,
      array_agg(outage_started_at) filter (where fault_seconds > 0) || concatenation(plain_starts) as fault_outages,
      array_agg(fault_seconds) filter (where fault_seconds > 0) || concatenation(plain_lengths) as fault_lengths,
      array_agg(outage_started_at) filter (where is_preempted and down_seconds > 0) as preempted_outages
    from (
      select key, cluster_key, valid_from, node_id, node_hostname, region, gpu, gpu_count, provider, reports_faults, up_seconds,
        down_seconds, starting_seconds, unknown_seconds, maintenance_seconds, is_preempted, since, outage_started_at,
        0::float8 as plain_seconds, null::timestamptz[] as plain_starts, null::float8[] as plain_lengths
      from (
        select * from replica_time(within, wanted, keys, runs_until => runs_until) where groupings <> '{provider}'
        union all
        select * from provider_time(within, wanted, contracts) where groupings = '{provider}'
      ) span
      union all
      select key, cluster_key, valid_from, node_id, node_hostname, region, gpu, gpu_count, provider, reports_faults, up_seconds,
        0, 0, 0, 0, false, null, null, outage_seconds, outage_starts, outage_lengths
      from run_time(within, wanted, runs_until)
      where groupings <> '{provider}'
    ) span, lateral (select case when is_preempted then 0 else down_seconds end) fault (fault_seconds)
    group by 1, 2, 3
  )
  select per, case when per not in ('all', 'provider') then source end,
    case when per in ('replica', 'cluster') then cluster_id end,
    case per
      when 'replica' then (select replica_id from replicas where key = replica.key)
      when 'cluster' then cluster_id when 'source' then source when 'all' then per else label
    end,
    replica.key, latest,
    case when per in ('replica', 'cluster') then (
      select name from cluster_names where key = cluster_key and named_at <= latest and name is not null
      order by named_at desc
      limit 1
    ) end,
    node_hostname, up, down, starting, unknown, 0::float8, 0::float8, 0::float8,
    lost_gpu_seconds, maintenance, reports_faults,
    case when replica.key in (select key from replica where not has_one_span_each)
      then row(replica.key, fault_outages, fault_lengths)::down_times
      else row(null, null, fault_lengths)::down_times
    end,
    case when preempted_outages is not null then row(replica.key, preempted_outages, null)::down_times end
  from replica,
    lateral (select source, cluster_id from cluster_feeds where key = cluster_key offset 0) owner,
    unnest(groupings) as per
$$;

-- A replica that is not there has no id, no node and no region, so missing time cannot be told by those.
create function can_count_missing(wanted filters, per text) returns boolean
language sql immutable parallel safe
return per in ('cluster', 'gpu', 'provider', 'source', 'all') and {{unset: placement}};

-- Returns the parts that only a cluster as a whole has: its missing time, and the time with all its replicas up.
create function missing_parts(within tstzrange, wanted filters, per text, contracts jsonb) returns setof reliability_part
language sql stable as $$
  select per, case when per <> 'all' then source end,
    case when per = 'cluster' then cluster_id end,
    case per when 'cluster' then cluster_id when 'gpu' then gpu when 'source' then source else per end,
    null::bigint, max(valid_from), cluster, null::text, 0, 0, 0, 0,
    sum(seconds * replicas_missing),
    coalesce(sum(seconds) filter (where state = 'up'), 0),
    sum(seconds) filter (where state in ('up', 'degraded', 'down')),
    sum(lost_gpu_seconds(seconds * replicas_missing, gpus_per_replica)), 0, true, null::down_times, null::down_times
  from (select *, seconds_between(since, until) as seconds from cluster_time(within, wanted) offset 0) span
  where can_count_missing(wanted, per) and per <> 'provider'
  group by 2, 3, 4, cluster
  union all
  select per, null, null, provider, null, null, null, null, 0, 0, 0, 0, sum(seconds), 0, 0,
    sum(lost_gpu_seconds(seconds, gpu_count)), 0, true, null, null
  from missing_by_provider(within, wanted, contracts)
  where can_count_missing(wanted, per) and per = 'provider'
  group by provider
$$;

-- Returns the rows of several groupings from one reading of the spans. Only the first of them counts missing time. With
-- worst, each of the others has no more than so many rows.
create function reliability_rows(within tstzrange, wanted filters, groupings text[], contracts jsonb, worst int default null)
returns table (
  per text, source text, id text, name text, cluster_id text, cluster text, replicas bigint,
  up_hours float8, down_hours float8, starting_hours float8, unknown_hours float8, uptime_ratio float8,
  outages bigint, mtbf_hours float8, mttr_hours float8, median_outage_hours float8, lost_gpu_hours float8,
  all_up_ratio float8, missing_replica_hours float8, maintenance_hours float8,
  preemptions bigint, reports_faults boolean, failed_peers bigint
)
language plpgsql stable set plan_cache_mode = force_custom_plan set work_mem = '64MB'
-- Postgres expects few spans in any window, and would sort them to group them. Functions that need to sort allow it again.
set enable_sort = off
as $$
#variable_conflict use_column
declare
  keys constant bigint[] := keys_for_nodes(within, wanted);
  runs_until constant timestamptz := runs_until_for(within, keys);
begin return query
  with parts as (
    select * from listed_parts(within, wanted, groupings, contracts, keys, runs_until)
    union all
    select * from missing_parts(within, wanted, groupings[1], contracts)
  ),
  hours as (
    select per, source, cluster_id, id, (array_agg(cluster order by latest desc))[1] as latest_cluster_name,
      max(node_hostname) as node_hostname, count(distinct replica_key) as replicas,
      sum(up) / 3600 as up, sum(down) / 3600 as down, sum(starting) / 3600 as starting, sum(unknown) / 3600 as unknown,
      sum(missing) / 3600 as missing, sum(maintenance) / 3600 as maintenance,
      array_agg(faults) as faults, array_agg(preemptions) filter (where (preemptions).key is not null) as preemptions,
      every(reports_faults) as reports_faults, known_gpu_hours(sum(lost_gpu_seconds)) as lost_gpu_hours,
      sum(all_up) / nullif(sum(meant_up), 0) as all_up_ratio
    from parts
    group by id, per, source, cluster_id
  ),
  ranked as (
    select *, row_number() over (partition by per order by uptime_ratio, source, name, cluster_id) as place,
      count(id) filter (where down > 0) over (partition by per) as failed_peers
    from hours,
      lateral (
        select up / nullif(up + down + missing, 0),
          case per when 'cluster' then latest_cluster_name when 'node' then coalesce(node_hostname, id) else id end
      ) own (uptime_ratio, name)
    where per = 'cluster' or replicas > 0 or missing > 0
  )
  select per, source, id, name, cluster_id, case when cluster_id is not null then latest_cluster_name end,
    replicas, up, down, starting, unknown, uptime_ratio,
    outages, up / nullif(outages, 0) as mtbf_hours, down / nullif(outages, 0) as mttr_hours, median_hours,
    lost_gpu_hours,
    case when per = 'cluster' then all_up_ratio end,
    case when can_count_missing(wanted, per) then missing end,
    maintenance,
    (select count(*) from (select distinct key, unnest(outages) from unnest(preemptions)) outage where preemptions is not null),
    reports_faults, failed_peers
  from ranked, outage_statistics(faults)
  where per = groupings[1] or worst is null or place <= worst;
end $$;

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

  select source, id, name, cluster_id, cluster, replicas, up_hours, down_hours, starting_hours, unknown_hours, uptime_ratio,
    outages, mtbf_hours, mttr_hours, median_outage_hours, lost_gpu_hours, all_up_ratio, missing_replica_hours,
    maintenance_hours, preemptions, reports_faults
  from clamp_window(since, until) as within,
    reliability_rows(within, pack_filters(within, {{arguments: replica}}), array[$3], contracts)
  order by 1, 5, 2;
$$;
comment on function gpuledger.reliability is
  'Uptime, outages and lost GPU-hours within a window, per replica, cluster, node, gpu, region, provider or source,'
  ' or of all. Under per replica, node or region, or a filter on regions or nodes, missing_replica_hours is NULL.'
  ' Never NULL: replicas, up_hours, down_hours, starting_hours, unknown_hours, outages, maintenance_hours,'
  ' preemptions, reports_faults.';

create or replace function gpuledger.fleet_reliability(
  since timestamptz, until timestamptz, {{parameters: replica to nodes}}, worst int default null
) returns table (
  per text, source text, id text, name text, cluster_id text, cluster text, replicas bigint,
  up_hours float8, down_hours float8, starting_hours float8, unknown_hours float8, uptime_ratio float8,
  outages bigint, mtbf_hours float8, mttr_hours float8, median_outage_hours float8, lost_gpu_hours float8,
  all_up_ratio float8, missing_replica_hours float8, maintenance_hours float8,
  preemptions bigint, reports_faults boolean, failed_peers bigint
)
language sql stable as $$
  select part.*
  from clamp_window(since, until) as within,
    reliability_rows(within, pack_filters(within, {{arguments: replica}}), '{cluster,replica,node}', null, worst) part
  order by per, source, cluster, id
$$;
comment on function gpuledger.fleet_reliability is
  'The rows of reliability per cluster, replica and node together, in little more time than one of those takes.'
  ' With worst, it gives only so many replicas and nodes, those of the lowest uptime. failed_peers counts all of a row''s kind that'
  ' have an id and an outage.'
  ' Never NULL: per, replicas, up_hours, down_hours, starting_hours, unknown_hours, outages, maintenance_hours, preemptions,'
  ' reports_faults, failed_peers.';
