-- Returns when a span ended, or NULL while it lasts.
create function shown_end(valid_from timestamptz, valid_to timestamptz, feed_known_until timestamptz)
returns timestamptz
language sql stable parallel safe
return case when least(valid_to, feed_known_until) <= now() then greatest(least(valid_to, feed_known_until), valid_from) end;

-- Returns a replica's last span for each GPU and region in which a cluster's replicas had last been seen by a time. It
-- stops at the first replica that was left in each.
create function past_placements(cluster_key bigint, at timestamptz) returns setof replica_spans
language sql stable rows 3 as $$
  select last_seen.*
  from placement_digests placement,
    lateral (
      select * from replica_spans span
      where cluster_key = past_placements.cluster_key and hash_array_extended(array[gpu, region], 0) = digest
        and valid_from <= at
        and valid_from = (select max(valid_from) from replica_spans where key = span.key and valid_from <= at)
      order by valid_from desc
      limit 1
    ) last_seen
  where placement.key = past_placements.cluster_key
$$;

-- The filters find a cluster that lists no replicas by its own GPU, or by the replicas that it has had.
create function has_had_wanted_replica(wanted filters, cluster_key bigint, cluster_gpu text, at timestamptz)
returns boolean
language sql stable as $$
  select exists (
    select
    from clusters
    join feeds on feeds.id = feed_id,
      (
        select (null::replica_spans).*
        union all select * from past_placements($2, at)
        -- One placement has many nodes, so a filter on those must read every span.
        union all select * from replica_spans where (wanted).nodes is not null and cluster_key = $2 and valid_from <= at
      ) past,
      lateral (
        select
        from (select coalesce(past.gpu, cluster_gpu), (select replica_id from replicas where key = past.key)) own (gpu, replica_id)
        where {{conditions: replica}}
      ) passed
    where clusters.key = $2
  )
$$;

create or replace view gpuledger.clusters_now as
select source, cluster_id, cluster, state::text, state_since, status, status_reason, gpu, gpus_per_replica,
  replicas_wanted, replicas_up, replicas_missing, details,
  gpu_name, down_since as outage_started_at
from cluster_rows
where closed_as is null and known_until > now();
comment on view gpuledger.clusters_now is 'The clusters whose state is known now.';

create or replace view gpuledger.cluster_history as
select source, cluster_id, cluster, state::text, state_since, status, status_reason, gpu, gpus_per_replica,
  replicas_wanted, replicas_up, replicas_missing, details,
  valid_from, shown_end(valid_from, valid_to, feed.known_until) as valid_to,
  stated_gpu ->> 'name' as gpu_name, down_since as outage_started_at
from cluster_spans
join clusters using (key)
join feed_rows feed on feed.id = feed_id
where describes is null;
comment on view gpuledger.cluster_history is
  'Each period [valid_from, valid_to) in which a cluster was seen in one state. valid_to is NULL while it lasts.';

-- The latest use of each replica for which it is known. A replica's own count goes before that of a host which describes it.
create view latest_use as
select key, coalesce(gpus_allocated, hosts_allocated) as gpus_allocated, coalesce(gpus_busy, hosts_busy) as gpus_busy
from open_use
full join described_use_now() described (key) using (key);

create or replace view gpuledger.replicas_now as
select source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count,
  state::text, state_since, outage_started_at, status, status_reason, details,
  failed_health_checks, last_health_check_at, disk_used_bytes, disk_total_bytes,
  gpu_name, provider, market, price_per_hour, currency, is_preempted, reports_faults, gpus_allocated, gpus_busy
from open_replica_rows span
left join lateral (select * from replica_gauges where key = span.key offset 0) gauges on true
left join latest_use on latest_use.key = span.key
where closed_as is null and known_until > now();
comment on view gpuledger.replicas_now is 'The replicas whose state is known now, with their latest gauges.';

-- The first half has plain joins, so that a query about one replica reads only its spans.
create or replace view gpuledger.replica_history as
select source, cluster_id, cluster, replica_id, span.kind, node_id, node_hostname, region, gpu, gpu_count,
  state::text, state_since, outage_started_at, status, status_reason, details,
  valid_from, shown_end(valid_from, valid_to, feed.known_until) as valid_to,
  stated_gpu ->> 'name' as gpu_name, provider, market, price_per_hour, currency, is_preempted, reports_faults
from replica_spans span
join replicas using (key)
join feed_rows feed on feed.id = feed_id
where describes is null and not has_machines()
union all
select source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count,
  state::text, state_since, outage_started_at, status, status_reason, details,
  valid_from, shown_end(valid_from, valid_to, known_until),
  gpu_name, provider, market, price_per_hour, currency, is_preempted, reports_faults
from described_replica_rows(tstzrange(null, null))
where has_machines() and valid_from < known_until;
comment on view gpuledger.replica_history is
  'Each period [valid_from, valid_to) in which a replica was seen in one state. valid_to is NULL while it lasts.';

create or replace function gpuledger.replicas_at(at timestamptz) returns table (
  source text, cluster_id text, cluster text, replica_id text, kind text,
  node_id text, node_hostname text, region text, gpu text, gpu_count int,
  state text, state_since timestamptz, outage_started_at timestamptz, status text, status_reason text, details jsonb,
  gpu_name text,
  provider text, market text, price_per_hour numeric, currency text, is_preempted boolean, reports_faults boolean
)
language sql stable as $$
  select source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count,
    state::text, state_since, outage_started_at, status, status_reason, details,
    gpu_name, provider, market, price_per_hour, currency, is_preempted, reports_faults
  from replica_rows_around(tstzrange(at, at, '[]'))
  where valid_from <= at and known_until > at and at >= (select gpuledger.pruned_before())
$$;
comment on function gpuledger.replicas_at is 'The replicas that were listed at a time. None while nothing was known.';

-- Returns the state of a pool that may be autoscaled, from those of its replicas, as src/model/states.ts would decide it.
create function pool_state(states text[]) returns text
language sql immutable parallel safe
return case
  when states @> '{up,down}' then 'degraded'
  when states @> '{unknown}' then 'unknown'
  when states @> '{down}' then 'down'
  when states @> '{up}' then 'up'
  when states @> '{maintenance}' then 'maintenance'
  when states @> '{starting}' then 'starting'
  else 'stopped'
end;

create or replace function gpuledger.fleet_at(at timestamptz, {{parameters: replica}}) returns table (
  source text, cluster_id text, cluster text, cluster_state text, cluster_state_since timestamptz, status_reason text,
  gpu text, replicas_up int, replicas_wanted int,
  replica_id text, state text, state_since timestamptz, status text, replica_status_reason text,
  node_id text, node_hostname text, region text, gpu_count int, disk_used_bytes bigint, disk_total_bytes bigint,
  replica_gpu text,
  provider text, market text, price_per_hour numeric, currency text, is_preempted boolean, reports_faults boolean,
  gpus_allocated float8, gpus_busy float8
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
  wanted constant filters := pack_filters(tstzrange(at, case when at < now() then at end, '[]'), {{arguments: replica}});
  worst_first constant text[] := '{down,degraded,unknown,starting,maintenance,up,stopped}';
  -- A poll may have been stored since this transaction began, and is then still the state of now. So only an earlier
  -- time looks at closed spans.
  moment constant tstzrange := case when at < now() then tstzrange(at, at, '[]') end;
begin return query
  with replica_then as materialized (
    select span.*, disk_used_bytes, disk_total_bytes, gpus_allocated, gpus_busy
    from replica_rows_around(moment, wanted => wanted) span
    left join lateral (select * from replica_gauges where key = span.key and at >= now() offset 0) gauges on true
    left join latest_use on latest_use.key = span.key and at >= now()
    where (valid_from <= at or at = now()) and known_until > at
  ),
  cluster_then as materialized (
    select key, source, cluster_id, cluster, state::text,
      -- A cluster or a replica that is failing has been so since the failure began, whatever gaps came between.
      case state when 'down' then down_since when 'degraded' then degraded_since else state_since end as state_since,
      status_reason, gpu, replicas_up, replicas_wanted
    from cluster_rows_around(moment, wanted)
    where (valid_from <= at or at = now()) and known_until > at
    union all
    -- The machines of a describing source that are no nodes make a pool of any size. The state that was recorded for
    -- their cluster is of no use here, as it takes in the machines that are nodes.
    select cluster_key, source, cluster_id, min(cluster), pool_state(array_agg(in_pool)),
      coalesce(
        min(outage_started_at) filter (where in_pool = 'down'), min(state_since) filter (where in_pool = 'up'), max(state_since)
      ),
      null, case when count(distinct gpu) = 1 then min(gpu) end, (count(*) filter (where in_pool = 'up'))::int, null
    from replica_then,
      lateral (select case when is_preempted then 'stopped' else state::text end) counted (in_pool)
    where is_describing
    group by cluster_key, source, cluster_id
  )
  select c.source, c.cluster_id, c.cluster, c.state, c.state_since,
    c.status_reason, c.gpu, replicas_up, replicas_wanted, replica_id, r.state::text,
    case when r.state = 'down' then outage_started_at else r.state_since end,
    r.status, r.status_reason, node_id, node_hostname, region, gpu_count, disk_used_bytes, disk_total_bytes,
    r.gpu, provider, market, price_per_hour, currency, is_preempted, reports_faults, gpus_allocated, gpus_busy
  from cluster_then c
  left join replica_then r using (source, cluster_id),
    lateral (select {{conditions: replica}} from (select coalesce(r.gpu, c.gpu)) own (gpu)) test (is_wanted)
  where at >= gpuledger.pruned_before()
    and (is_wanted or r.key is null and has_had_wanted_replica(wanted, c.key, c.gpu, at))
  order by array_position(worst_first, c.state), c.cluster, c.source, c.cluster_id,
    array_position(worst_first, r.state::text), replica_id;
end $$;
comment on function gpuledger.fleet_at is
  'Each replica at a time beside its cluster, the unhealthy first. A cluster that lists no replica has one row. Disks'
  ' and use are given only for now(). state and state_since are the replica''s, and status_reason and gpu are the'
  ' cluster''s.'
  ' Never NULL: source, cluster_id, cluster, cluster_state, cluster_state_since.';

create or replace function gpuledger.unknown_clusters({{parameters: replica}}) returns table (
  source text, cluster_id text, cluster text, replica_id text, gpu text, unknown_since timestamptz
)
language sql stable as $$
  with asked as materialized (select pack_filters({{arguments: replica}}) as wanted),
  lone_machine as materialized (
    select source, cluster_id, cluster, replica_id, gpu, known_until
    from asked, open_replica_rows
    where has_machines() and is_describing and known_until <= now() and unknown_until > now() and {{conditions: replica}}
  )
  select source, cluster_id, cluster, null as replica_id, gpu, known_until
  from asked, cluster_rows
  where closed_as is null and known_until <= now() and unknown_until > now()
    and has_had_wanted_replica(wanted, key, gpu, 'infinity')
  union all
  select source, cluster_id, cluster, replica_id, gpu, known_until
  from asked, recorded_replica_rows_around(null)
  where not is_describing and known_until <= now() and unknown_until > now() and {{conditions: replica}}
  union all
  select * from lone_machine
  union all
  select source, cluster_id, min(cluster), null, null, max(known_until)
  from lone_machine
  where not exists (
    select from recorded_cluster_rows own
    where (own.source, own.cluster_id) = (lone_machine.source, lone_machine.cluster_id) and closed_as is null and own.known_until > now()
  )
  group by source, cluster_id
  order by source, cluster, replica_id
$$;
comment on function gpuledger.unknown_clusters is 'The rows of unknown_now that passed the filters when last seen.'
  ' Never NULL: source, cluster_id, cluster, unknown_since.';

create or replace view gpuledger.unknown_now as
select source, cluster_id, cluster, replica_id, gpu, unknown_since from gpuledger.unknown_clusters();
comment on view gpuledger.unknown_now is
  'Clusters (replica_id is NULL) and replicas that were there when last seen, but whose state has gone stale.'
  ' Never NULL: source, cluster_id, cluster, unknown_since.';
