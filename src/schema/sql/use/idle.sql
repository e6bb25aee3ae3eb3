-- Finds the GPUs that are unused now, and tells for how long they have been. Take a node of 8 GPUs. One job on 2 of them
-- ended at 09:00, another on 4 ended at 11:00, and a third still runs.
--
--     ceilings     at most 8 since 06:00, at most 6 since 09:00, at most 2 since 11:00
--     runs         2 GPUs unused since 09:00, and 4 more since 11:00

create function unused_runs(ceilings jsonb, gpu_count int, up_since timestamptz)
returns table (gpus int, since timestamptz, is_first boolean)
language sql stable rows 2 as $$
  select lag(used, 1, gpu_count) over (order by place) - used, greatest(since, up_since), place = 1 or since <= up_since
  from jsonb_array_elements(ceilings) with ordinality as step (pair, place),
    lateral (select least((pair -> 0)::int, gpu_count), to_timestamp((pair -> 1)::float8 / 1000)) own (used, since)
$$;

-- Returns the latest use of a node from the one source that counts: the first that knows its busy GPUs, or else the first.
create function leading_use(keys bigint[]) returns table (is_busy_known boolean, ceilings jsonb)
language sql stable rows 1 as $$
  select gpus_busy is not null, ceilings
  from unnest(keys) with ordinality as asked (asked_key, place),
    lateral (select * from open_use where key = asked_key offset 0) latest
  -- The node's own state is known, but a source that describes it may be stale.
  where place = 1 or (select known_until > now() from recorded_replica_rows where key = asked_key and closed_as is null)
  order by gpus_busy is null, place
  limit 1
$$;

-- Returns whether a measure of a replica's use has been known at any time since some time.
create function was_use_known(keys bigint[], since timestamptz, measure text) returns boolean
language plpgsql stable set plan_cache_mode = force_generic_plan as $$
begin
  return exists (select from unnest(keys) as replica_key, measured_periods(replica_key, since, now(), measure));
end $$;

-- Returns the replicas whose GPUs may be idle. Postgres would take them for one row if it saw the conditions, and would then
-- read the other side of each join once for every node.
create function replicas_that_may_idle(wanted filters) returns setof recorded_replica_rows
language sql stable rows 1000 {{not inlined}} as $$
  select * from open_replica_rows where state in ('up', 'unknown') and unknown_until > now() and gpu_count > 0 and {{conditions: replica}}
$$;

create or replace function gpuledger.idle_gpus(
  idle_for interval default '2 hours', {{parameters: replica to nodes}}, in_currency text default 'USD'
) returns table (
  source text, cluster_id text, cluster text, replica_id text, node_id text, node_hostname text, region text, gpu text,
  gpu_count int, idle_gpus int, idle_since timestamptz, idle_gpu_hours float8, idle_cost numeric, currency text,
  unpriced_gpu_hours float8, undecided_gpus int
)
language sql stable set work_mem = '64MB' as $$
  select check_that(idle_for >= '0', 'idle_for must be a length of time');

  with hosts as materialized (select * from node_hosts(null)),
  node as materialized (
    select key, source, cluster_id, cluster, replica_id, node_id, node_hostname, region, gpu, gpu_count, state_since, ceilings,
      case
        when ceilings is null then was_use_known(key || host_keys, '-infinity', 'used')
        -- GPUs that are held and not busy must not seem to be in use because the source of gpus_busy has failed.
        else not is_busy_known and was_use_known(key || host_keys, now() - interval '24 hours', 'busy')
      end as has_lost_sight
    from replicas_that_may_idle(pack_filters({{arguments: replica}}))
    left join hosts on node_key = key
    left join lateral (select * from leading_use(key || host_keys) where state = 'up' and known_until > now()) latest on true
  ),
  run as materialized (
    select key, gpus, since, is_first, since <= statement_timestamp() - idle_for as is_idle
    from node, unused_runs(ceilings, gpu_count, state_since)
    where gpus > 0
  ),
  counted as materialized (
    select key, sum(gpus) filter (where is_idle) as idle, min(since) filter (where is_idle) as since,
      sum(gpus * seconds_between(since, now())) filter (where is_idle) / 3600 as gpu_hours,
      -- These have been unused for as long as anything is known of them, which is not yet long enough.
      sum(gpus) filter (where is_first and not is_idle) as too_new
    from run
    group by key
  ),

  -- The prices are those of spend. They are by far the most work, so with no currency they are left out.
  charge as materialized (
    select charge.*, tstzrange(since, now()) as period
    from (select min(since) as since from run where is_idle having count(*) > 0 and in_currency is not null) oldest,
      charges(monthly_bills(since, now(), 'UTC', null), pack_filters()) charge
  ),
  rate as materialized (
    select currency, rate, periods from (select distinct period, currency from charge) used, rate_periods(currency, upper(in_currency), period)
  ),
  priced as materialized (
    select key, to_cents(sum(price_per_hour * rate * run.gpus * micros / charge.gpus)) as cost,
      exact_hours(sum(run.gpus::numeric * micros)) as gpu_hours
    from run
    join charge using (key)
    join rate using (currency),
      total_micros((rented - unobserved - unavailable) * periods * multirange(tstzrange(since, null))) as micros
    where is_idle and price_per_hour * rate is not null and charge.gpus > 0 and micros > 0
    group by key
  )
  select source, cluster_id, cluster, replica_id, node_id, node_hostname, region, gpu, gpu_count,
    coalesce(idle, 0)::int, since, coalesce(counted.gpu_hours, 0), cost, upper(in_currency),
    round((coalesce(counted.gpu_hours, 0) - coalesce(priced.gpu_hours, 0))::numeric, 6),
    (case when has_lost_sight then gpu_count - coalesce(idle, 0) else coalesce(too_new, 0) end)::int
  from node
  left join counted using (key)
  left join priced using (key)
  where idle > 0 or too_new > 0 or has_lost_sight
  order by cost desc nulls last, counted.gpu_hours desc nulls last, source, cluster, cluster_id, replica_id;
$$;
comment on function gpuledger.idle_gpus is
  'Each replica that is up with GPUs that have been unused for idle_for, and what those have cost since they were'
  ' last used. undecided_gpus may be idle too, and keep an alert from resolving. A NULL in_currency skips the prices,'
  ' which are most of the work.'
  ' Never NULL: source, cluster_id, cluster, replica_id, gpu_count, idle_gpus, idle_gpu_hours, unpriced_gpu_hours,'
  ' undecided_gpus.';
