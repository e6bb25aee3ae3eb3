-- Returns the window in which outages are counted. Pruning keeps an outage whole or not at all, so with no start to the
-- window each is counted whole.
create function outage_window(since timestamptz, until timestamptz) returns tstzrange
language sql stable
return case when isfinite(since) then clamp_window(since, until) else tstzrange(since, least(until, now())) end;

-- Returns the time that each outage had in a window, for those with down time in it. An outage is described by its first
-- span, and its reason is the first that any of its spans gave. Those are looked up only if they were not read anyway.
-- The status is given only to stand in for a missing reason.
create function outage_time(within tstzrange, wanted filters, keys bigint[] default null, runs_until timestamptz default null)
returns table (
  key bigint, source text, started_at timestamptz, down_seconds float8, starting_seconds float8, unknown_seconds float8,
  lost_gpu_seconds float8, provider text, is_preempted boolean, status text, status_reason text, node text
)
language sql stable as $$
  select key, source, outage_started_at, sum(down_seconds), sum(starting_seconds), sum(unknown_seconds),
    -- As in `reliability`, the time for which a provider goes on listing a preempted machine is no loss.
    sum(lost_gpu_seconds(case when is_preempted then 0 else down_seconds end, gpu_count)),
    min(provider), bool_or(is_preempted),
    case when bool_or(is_first) then min(status) filter (where is_first and status_reason is null) else (
      select status from replica_spans where key = span.key and valid_from = span.outage_started_at
    ) end,
    coalesce(min(status_reason) filter (where is_first), (
      select status_reason from replica_spans
      where key = span.key and outage_started_at = span.outage_started_at and status_reason is not null
      order by valid_from
      limit 1
    )),
    case when bool_or(is_first) then min(coalesce(node_id, node_hostname)) filter (where is_first) else (
      select coalesce(node_id, node_hostname) from replica_spans where key = span.key and valid_from = span.outage_started_at
    ) end
  from replica_time(within, wanted, keys, only_outages => true, runs_until => runs_until) span,
    lateral (select valid_from = outage_started_at) place (is_first)
  group by key, outage_started_at, source
  having sum(down_seconds) > 0
$$;

-- Returns the keys of some replicas, among which are all that have an open outage or one of the latest so many, and a time
-- before which none of those outages began. It looks back ever further from the window's end until it has found enough.
-- If that would take the whole window, it returns NULLs.
create function lately_failed(within tstzrange, wanted filters, latest int, out keys bigint[], out first_started_at timestamptz)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
declare
  reach interval := '6 hours';
  recent tstzrange;
  begun bigint;
begin
  -- Machines are matched to their nodes anew at each reading, so one reading is the quickest.
  while latest is not null and not has_machines() and isfinite(lower(within)) and upper(within) - reach > lower(within) loop
    recent := tstzrange(upper(within) - reach, upper(within));
    select array_agg(key), min(started_at), count(*) filter (where is_recent) into keys, first_started_at, begun
    from (
      select key, started_at, started_at >= lower(recent) from outage_time(recent, wanted)
      union all
      select key, outage_started_at, false from replica_spans where closed_as is null and outage_started_at is not null
    ) outage (key, started_at, is_recent);
    if begun >= latest then
      return;
    end if;
    reach := 4 * reach;
  end loop;
  keys := null;
  first_started_at := null;
end $$;

create or replace function gpuledger.outages_between(
  since timestamptz, until timestamptz, {{parameters: replica to nodes}}, latest int default null
) returns table (
  source text, cluster_id text, cluster text, replica_id text, kind text,
  node_id text, node_hostname text, region text, gpu text, gpu_count int,
  status text, status_reason text, details jsonb, started_at timestamptz, ended_at timestamptz, ended_as text,
  down_seconds float8, starting_seconds float8, unknown_seconds float8, lost_gpu_hours float8,
  provider text, is_preempted boolean
)
language plpgsql stable set plan_cache_mode = force_custom_plan set work_mem = '64MB' as $$
#variable_conflict use_column
declare
  wanted constant filters := pack_filters(clamp_window(since, until), {{arguments: replica}});
  within constant tstzrange := outage_window(since, until);
  keys bigint[];
  first_started_at timestamptz;
  period tstzrange;
begin
  if wanted.nodes is null then
    select * into keys, first_started_at from lately_failed(within, wanted, latest);
  else
    keys := keys_for_nodes(within, wanted);
  end if;
  period := within * tstzrange(first_started_at, null);

  return query
  -- The lookups below then go through the indexes in their order.
  with outage as (
    select * from outage_time(period, wanted, keys)
    where first_started_at is null or started_at >= first_started_at
    order by key, started_at
  )
  select source, cluster_id, first.cluster, replica_id, first.kind,
    first.node_id, first.node_hostname, first.region, first.gpu, first.gpu_count, first.status, outage.status_reason,
    first.details, outage.started_at,
    case when last.ended_at <= now() then last.ended_at end,
    case
      when last.closed_as = 'changed'
        and (select state from replica_spans where key = outage.key and valid_from = last.ended_at) = 'up'
        then 'recovered'
      when last.closed_as in ('changed', 'gone') then 'removed'
      when last.ended_at <= now() then 'unknown'
    end,
    outage.down_seconds, outage.starting_seconds, outage.unknown_seconds, known_gpu_hours(outage.lost_gpu_seconds),
    outage.provider, outage.is_preempted
  from outage,
    lateral (select cluster_id, replica_id from replicas where key = outage.key offset 0) identity,
    lateral (select * from replica_spans where key = outage.key and valid_from = outage.started_at offset 0) first,
    lateral (
      select closed_as,
        coalesce(closed_at, (select retired_at from feeds join replicas on feed_id = id where key = outage.key))
          as ended_at
      from replica_spans
      where key = outage.key and outage_started_at = outage.started_at
      order by valid_from desc
      limit 1
    ) last
  order by outage.started_at, source, cluster_id, replica_id;
end $$;
comment on function gpuledger.outages_between is
  'The outages with down time in a window. Seconds and GPU-hours count only the time inside it.'
  ' With latest, it saves time by leaving out some that have ended and are not among so many of the latest.'
  ' Never NULL: source, cluster_id, cluster, replica_id, started_at, down_seconds, unknown_seconds.';

create or replace view gpuledger.outages as
select source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count,
  status, status_reason, details, started_at, ended_at, ended_as,
  down_seconds, starting_seconds, unknown_seconds, lost_gpu_hours, provider, is_preempted
from gpuledger.outages_between('-infinity', 'infinity');
comment on view gpuledger.outages is
  'Each run of down time of one replica. ended_at is NULL while it lasts. The replica''s columns are those at its'
  ' start.';

-- These are some lengths of down time, in seconds. Each is a whole outage if there is no key. Otherwise they are spans of
-- that replica, each with the start of its outage.
create type down_times as (key bigint, outages timestamptz[], seconds float8[]);

create function outage_statistics(lists down_times[]) returns table (outages bigint, total_hours float8, median_hours float8)
language sql immutable as $$
  select count(*), sum(seconds) / 3600, percentile_cont(0.5) within group (order by seconds) / 3600
  from (
    select unnest(seconds) from unnest(lists) where key is null
    union all
    select sum(seconds)
    from (select key, unnest(outages), unnest(seconds) from unnest(lists) where key is not null) span (key, outage, seconds)
    group by key, outage
  ) outage (seconds)
$$;

-- A replica that names no node counts as a node of its own.
create function cause_totals(within tstzrange, wanted filters) returns table (
  cause text, outages bigint, nodes bigint, down_hours float8, median_outage_hours float8, lost_gpu_hours float8,
  last_started_at timestamptz
)
language plpgsql stable set plan_cache_mode = force_custom_plan set work_mem = '256MB' set enable_sort = off as $$
#variable_conflict use_column
declare
  keys constant bigint[] := keys_for_nodes(within, wanted);
  runs_until constant timestamptz := runs_until_for(within, keys);
begin return query
  with outage as (
    select key, source, node, cause_of(status_reason, status) as cause, started_at, down_seconds, lost_gpu_seconds
    from outage_time(within, wanted, keys, runs_until)
    union all
    select key, source, node, cause, started_at, seconds, lost_gpu_seconds(seconds, gpu_count)
    from (
      select key, source, coalesce(node_id, node_hostname) as node, gpu_count,
        unnest(outage_causes) as cause, unnest(outage_starts) as started_at, unnest(outage_lengths) as seconds
      from run_time(within, wanted, runs_until)
    ) plain
  ),
  by_node as materialized (
    select cause, source, coalesce(node, (select cluster_id || '/' || replica_id from replicas where key = outage.key)) as node,
      array_agg(down_seconds) as down_seconds, sum(lost_gpu_seconds) as lost_gpu_seconds, max(started_at) as last_started_at
    from outage
    group by 1, 2, 3
  ),
  by_cause as materialized (
    select cause, array_agg(row(null, null, down_seconds)::down_times) as outage_lengths, count(*) as nodes,
      sum(lost_gpu_seconds) as lost_gpu_seconds, max(last_started_at) as last_started_at
    from by_node
    group by cause
  )
  select cause, outages, nodes, total_hours, median_hours, known_gpu_hours(lost_gpu_seconds), last_started_at
  from by_cause, outage_statistics(outage_lengths);
end $$;

create or replace function gpuledger.outage_causes(
  since timestamptz, until timestamptz, {{parameters: replica}}
) returns table (
  cause text, outages bigint, nodes bigint, down_hours float8, median_outage_hours float8, lost_gpu_hours float8,
  last_started_at timestamptz
)
language sql stable as $$
  select *
  from cause_totals(outage_window(since, until), pack_filters(clamp_window(since, until), {{arguments: replica}}))
  order by 2 desc, 4 desc, 1
$$;
comment on function gpuledger.outage_causes is
  'The outages with down time in a window, counted by their cause. A cause is the part of a reason before its first'
  ' colon.'
  ' Never NULL: outages, nodes, down_hours, median_outage_hours, last_started_at.';
