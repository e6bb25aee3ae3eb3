-- The replica spans that reach into a window, with their seconds inside it.
create or replace function gpuledger_private.replica_time(
  within tstzrange, in_clusters text[], gpus text[], regions text[], sources text[]
) returns table (
  key bigint, valid_from timestamptz, outage_started_at timestamptz,
  source text, cluster_id text, cluster text, replica_id text, node_id text, node_hostname text,
  region text, gpu text, gpu_count int,
  up_seconds float8, down_seconds float8, starting_seconds float8, unknown_seconds float8
)
language sql stable as $$
  select key, valid_from, outage_started_at, source, cluster_id, cluster, replica_id, node_id, node_hostname,
    region, gpu, gpu_count,
    case when state = 'up' then known_seconds else 0 end,
    case when state = 'down' then known_seconds else 0 end,
    case when state = 'starting' then known_seconds else 0 end,
    case when state = 'unknown' then known_seconds else 0 end + unseen_seconds
  from (
    select span.*
    from gpuledger_private.replicas member,
      lateral (
        select *,
          gpuledger_private.seconds_between(greatest(valid_from, lower(within)), least(known_until, upper(within)))
            as known_seconds,
          gpuledger_private.seconds_between(greatest(known_until, lower(within)), least(unknown_until, upper(within)))
            as unseen_seconds
        from gpuledger_private.replica_rows
        where key = member.key and valid_from < upper(within) and unknown_until > lower(within)
          and valid_from >= coalesce(
            (
              select max(valid_from) from gpuledger_private.replica_spans
              where key = member.key and valid_from <= lower(within)
            ),
            lower(within)
          )
        offset 0
      ) span
  ) span
  where (gpuledger_private.is_among(cluster, in_clusters) or gpuledger_private.is_among(cluster_id, in_clusters))
    and (coalesce(cardinality(gpus), 0) = 0 or gpuledger.gpu_matches(gpu, gpus))
    and gpuledger_private.is_among(region, regions)
    and gpuledger_private.is_among(source, sources)
$$;

create or replace function gpuledger.outages_between(
  since timestamptz, until timestamptz,
  clusters text[] default null, gpus text[] default null, regions text[] default null, sources text[] default null
) returns table (
  source text, cluster_id text, cluster text, replica_id text, kind text,
  node_id text, node_hostname text, region text, gpu text, gpu_count int,
  status text, status_reason text, details jsonb, started_at timestamptz, ended_at timestamptz, ended_as text,
  down_seconds float8, starting_seconds float8, unknown_seconds float8, lost_gpu_hours float8
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select knowable(since, until);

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
    outage.down_seconds, outage.starting_seconds, outage.unknown_seconds, outage.lost_gpu_hours
  from (
      select key, source, cluster_id, replica_id, outage_started_at as started_at,
        sum(down_seconds) as down_seconds, sum(starting_seconds) as starting_seconds,
        sum(unknown_seconds) as unknown_seconds,
        case when every(gpu_count is not null or down_seconds = 0) then sum(down_seconds * gpu_count) / 3600 end
          as lost_gpu_hours
      from replica_time(
        -- Pruning keeps an outage whole or not at all, so with no start to the window each is counted whole.
        (select case when isfinite(since) then knowable(since, until) else tstzrange(since, least(until, now())) end),
        clusters, gpus, regions, sources
      )
      where outage_started_at is not null
      group by key, source, cluster_id, replica_id, outage_started_at
      having sum(down_seconds) > 0
    ) outage,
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
  'The outages with down time in a window. Seconds and GPU-hours count only the time inside it.';

create or replace view gpuledger.outages as select * from gpuledger.outages_between('-infinity', 'infinity');
comment on view gpuledger.outages is 'Each run of down time of one replica. ended_at is NULL while it lasts.';
