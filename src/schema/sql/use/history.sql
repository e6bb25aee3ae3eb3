-- Returns when each replica was up in a window, for each size that it had. It is not inlined, as Postgres would take its
-- rows for very few, and would then read the other side of each join once for every replica.
create function up_periods(within tstzrange, wanted filters) returns table (key bigint, gpu_count int, periods tstzmultirange)
language sql stable rows 1000 {{not inlined}} as $$
  select key, gpu_count, range_agg(tstzrange(valid_from, known_until)) * multirange(within)
  from replica_rows_around(within)
  where state = 'up' and valid_from < known_until and {{conditions: replica}}
  group by key, gpu_count
$$;

create or replace function gpuledger.use_history(since timestamptz, until timestamptz, step interval, {{parameters: replica}})
returns table (
  "time" timestamptz, source text, cluster_id text, cluster text, replica_id text, gpus_allocated float8, gpus_busy float8,
  up_gpu_hours float8, used_gpu_hours float8, idle_gpu_hours float8, unknown_use_gpu_hours float8
)
language plpgsql stable set plan_cache_mode = force_custom_plan set work_mem = '64MB' as $$
#variable_conflict use_column
declare
  edges constant timestamptz[] := bucket_edges(since, until, step);
  within constant tstzrange := clamp_window(since, until);
  wanted constant filters := pack_filters(within, {{arguments: replica}});
begin
  return query
  with up as materialized (select * from up_periods(within, wanted)),
  hosts as materialized (select * from node_hosts(within)),
  piece as materialized (
    select key, gpu_count, key || host_keys as keys, bucket,
      multirange(stretch * tstzrange(edges[bucket], edges[bucket + 1])) as period
    from up
    left join hosts on node_key = key,
      unnest(up.periods * coalesce(hosts.periods, '{(,)}')) as stretch,
      generate_series(width_bucket(lower(stretch), edges), width_bucket(upper(stretch) - interval '1 microsecond', edges)) as bucket
  ),
  total as (
    select key, bucket,
      sum(allocated.used_gpu_seconds) / nullif(sum(allocated.known_seconds), 0) as gpus_allocated,
      sum(busy.used_gpu_seconds) / nullif(sum(busy.known_seconds), 0) as gpus_busy,
      sum(gpu_count * seconds_between(lower(period), upper(period))) as up,
      sum(gpu_count * used.known_seconds) as known, sum(used.used_gpu_seconds) as used,
      sum(gpu_count * used.known_seconds - used.used_gpu_seconds) as idle
    from piece,
      replica_use(keys, period, gpu_count, 'allocated') allocated,
      replica_use(keys, period, gpu_count, 'busy') busy,
      replica_use(keys, period, gpu_count) used
    group by key, bucket
  ),
  named as materialized (
    select latest.key, source, cluster_id, cluster, replica_id
    from (select distinct key from up) own,
      lateral (select * from recorded_replica_rows where key = own.key order by valid_from desc limit 1) latest
  )
  select edges[bucket], source, cluster_id, cluster, replica_id, gpus_allocated, gpus_busy,
    up / 3600, used / 3600, idle / 3600, (up - known) / 3600
  from total
  join named using (key)
  order by 1, 2, 4, 3, 5;
end $$;
comment on function gpuledger.use_history is
  'The use of each replica in each bucket in which it was up. The two counts are means over the time in which each was known.'
  ' Never NULL: time, source, cluster_id, cluster, replica_id.';
