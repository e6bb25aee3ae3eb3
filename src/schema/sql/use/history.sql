-- Returns when each replica was up in a window, for each size that it had. It is not inlined, as Postgres would take its
-- rows for very few, and would then read the other side of each join once for every replica.
create function up_periods(within tstzrange, wanted filters, node_keys bigint[])
returns table (key bigint, gpu_count int, periods tstzmultirange)
language sql stable rows 1000 {{not inlined}} as $$
  select key, gpu_count, range_agg(tstzrange(valid_from, known_until)) * multirange(within)
  from replica_rows_around(within, node_keys, wanted)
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
  with up as materialized (select * from up_periods(within, wanted, keys_for_nodes(within, wanted))),
  hosts as materialized (select * from node_hosts(within)),
  replica as materialized (
    select key, gpu_count, key || host_keys as keys, up.periods * coalesce(hosts.periods, '{(,)}') as periods
    from up
    left join hosts on node_key = key
  ),
  piece as (
    select key, gpu_count, bucket, 'up' as measure,
      seconds_between(greatest(lower(stretch), edges[bucket]), least(upper(stretch), edges[bucket + 1])) as seconds,
      null::float8 as gpu_seconds
    from replica, unnest(periods) as stretch,
      generate_series(width_bucket(lower(stretch), edges), last_bucket(stretch, edges)) as bucket
    union all
    select key, gpu_count, bucket, measure, known_seconds, used_gpu_seconds
    from replica, (values ('allocated'), ('busy'), ('used')) measures (measure),
      replica_use(keys, periods, gpu_count, edges, measure)
  ),
  -- The unknown time is a difference. It is taken in whole microseconds, so that rounding leaves no remainder.
  total as (
    select key, bucket,
      sum(gpu_seconds) filter (where measure = 'allocated') / sum(seconds) filter (where measure = 'allocated') as gpus_allocated,
      sum(gpu_seconds) filter (where measure = 'busy') / sum(seconds) filter (where measure = 'busy') as gpus_busy,
      sum(gpu_count * round(seconds * 1e6)) filter (where measure = 'up') / 1e6 as up,
      coalesce(sum(gpu_count * round(seconds * 1e6)) filter (where measure = 'used'), 0) / 1e6 as known,
      sum(gpu_seconds) filter (where measure = 'used') as used,
      sum(gpu_count * seconds - gpu_seconds) filter (where measure = 'used') as idle
    from piece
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
