create or replace function gpuledger.outages_between(
  since timestamptz, until timestamptz, {{parameters: replica}}
) returns table (
  source text, cluster_id text, cluster text, replica_id text, kind text,
  node_id text, node_hostname text, region text, gpu text, gpu_count int,
  status text, status_reason text, details jsonb, started_at timestamptz, ended_at timestamptz, ended_as text,
  down_seconds float8, starting_seconds float8, unknown_seconds float8, lost_gpu_hours float8,
  provider text, is_preempted boolean
)
language sql stable set work_mem = '64MB' as $$
  select clamp_window(since, until);

  with outage as (
    select key, source, cluster_id, replica_id, outage_started_at as started_at,
      sum(down_seconds) as down_seconds, sum(starting_seconds) as starting_seconds,
      sum(unknown_seconds) as unknown_seconds,
      -- As in `reliability`, the time for which a provider goes on listing a preempted machine is no loss.
      lost_gpu_hours(case when is_preempted then 0 else down_seconds end, gpu_count),
      min(provider) as provider, bool_or(is_preempted) as is_preempted
    from replica_time(
      -- Pruning keeps an outage whole or not at all, so with no start to the window each is counted whole.
      case when isfinite(since) then clamp_window(since, until) else tstzrange(since, least(until, now())) end,
      pack_filters(clamp_window(since, until), {{arguments: replica}})
    )
    where outage_started_at is not null
    group by key, source, cluster_id, replica_id, outage_started_at
    having sum(down_seconds) > 0
    -- The lookups below then go through the indexes in their order.
    order by key, outage_started_at
  )
  select outage.source, outage.cluster_id, first.cluster, outage.replica_id, first.kind,
    first.node_id, first.node_hostname, first.region, first.gpu, first.gpu_count, first.status,
    coalesce(first.status_reason, (
      select status_reason from replica_spans
      where key = outage.key and outage_started_at = outage.started_at and status_reason is not null
      order by valid_from
      limit 1
    )),
    first.details, outage.started_at,
    case when last.ended_at <= now() then last.ended_at end,
    case
      when last.closed_as = 'changed'
        and (select state from replica_spans where key = outage.key and valid_from = last.ended_at) = 'up'
        then 'recovered'
      when last.closed_as in ('changed', 'gone') then 'removed'
      when last.ended_at <= now() then 'unknown'
    end,
    outage.down_seconds, outage.starting_seconds, outage.unknown_seconds, outage.lost_gpu_hours,
    outage.provider, outage.is_preempted
  from outage,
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
  order by outage.started_at, outage.source, outage.cluster_id, outage.replica_id;
$$;
comment on function gpuledger.outages_between is
  'The outages with down time in a window. Seconds and GPU-hours count only the time inside it.'
  ' Never NULL: source, cluster_id, cluster, replica_id, started_at, down_seconds, unknown_seconds.';

create or replace view gpuledger.outages as
select source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count,
  status, status_reason, details, started_at, ended_at, ended_as,
  down_seconds, starting_seconds, unknown_seconds, lost_gpu_hours, provider, is_preempted
from gpuledger.outages_between('-infinity', 'infinity');
comment on view gpuledger.outages is 'Each run of down time of one replica. ended_at is NULL while it lasts.';

-- A reason begins with its cause, and may go on after a colon with what is particular to one node.
create or replace function gpuledger.outage_causes(
  since timestamptz, until timestamptz, {{parameters: replica}}
) returns table (
  cause text, outages bigint, nodes bigint, down_hours float8, median_outage_hours float8, lost_gpu_hours float8,
  last_started_at timestamptz
)
language sql stable as $$
  select split_part(coalesce(status_reason, status), ': ', 1), count(*),
    count(distinct (source, coalesce(node_id, node_hostname, cluster_id || '/' || replica_id))),
    sum(down_seconds) / 3600, percentile_cont(0.5) within group (order by down_seconds) / 3600,
    case when every(lost_gpu_hours is not null) then sum(lost_gpu_hours) end, max(started_at)
  from gpuledger.outages_between(since, until, {{arguments: replica}})
  group by 1
  order by 2 desc, 4 desc, 1
$$;
comment on function gpuledger.outage_causes is 'The outages with down time in a window, counted by their cause.'
  ' Never NULL: outages, nodes, down_hours, median_outage_hours, last_started_at.';
