-- In both of the row views, nothing is known from known_until to unknown_until.
create view cluster_rows as
select span.*, feed.source, cluster.cluster_id, span.stated_gpu ->> 'name' as gpu_name,
  least(span.valid_to, feed.known_until) as known_until,
  coalesce(span.closed_at, feed.retired_at, 'infinity') as unknown_until
from cluster_spans span
join clusters cluster on cluster.key = span.key
join feed_rows feed on feed.id = cluster.feed_id;

create view replica_rows as
select span.*, feed.source, replica.cluster_id, replica.replica_id, span.stated_gpu ->> 'name' as gpu_name,
  least(span.valid_to, feed.known_until) as known_until,
  coalesce(span.closed_at, feed.retired_at, 'infinity') as unknown_until
from replica_spans span
join replicas replica on replica.key = span.key
join feed_rows feed on feed.id = replica.feed_id;

create or replace view gpuledger.clusters_now as
select source, cluster_id, cluster, state::text, state_since, status, status_reason, gpu, gpus_per_replica,
  replicas_wanted, replicas_up, replicas_missing, details,
  gpu_name
from cluster_rows
where closed_as is null and known_until > now();
comment on view gpuledger.clusters_now is 'The clusters whose state is known now.';

create or replace view gpuledger.cluster_history as
select source, cluster_id, cluster, state::text, state_since, status, status_reason, gpu, gpus_per_replica,
  replicas_wanted, replicas_up, replicas_missing, details,
  valid_from, case when known_until <= now() then greatest(known_until, valid_from) end as valid_to,
  gpu_name
from cluster_rows;
comment on view gpuledger.cluster_history is
  'Each period [valid_from, valid_to) in which a cluster was seen in one state. valid_to is NULL while it lasts.';

create or replace view gpuledger.replicas_now as
select source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count,
  state::text, state_since, outage_started_at, status, status_reason, details,
  failed_health_checks, last_health_check_at, disk_used_bytes, disk_total_bytes,
  gpu_name
from replica_rows
left join replica_gauges using (key)
where closed_as is null and known_until > now();
comment on view gpuledger.replicas_now is 'The replicas whose state is known now, with their latest gauges.';

create or replace view gpuledger.replica_history as
select source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count,
  state::text, state_since, outage_started_at, status, status_reason, details,
  valid_from, case when known_until <= now() then greatest(known_until, valid_from) end as valid_to,
  gpu_name
from replica_rows;
comment on view gpuledger.replica_history is
  'Each period [valid_from, valid_to) in which a replica was seen in one state. valid_to is NULL while it lasts.';

create or replace function gpuledger.replicas_at(at timestamptz) returns table (
  source text, cluster_id text, cluster text, replica_id text, kind text,
  node_id text, node_hostname text, region text, gpu text, gpu_count int,
  state text, state_since timestamptz, outage_started_at timestamptz, status text, status_reason text, details jsonb,
  gpu_name text
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count,
    state::text, state_since, outage_started_at, status, status_reason, details,
    gpu_name
  from (select key as replica_key from replicas) member,
    lateral (
      select * from replica_rows where key = replica_key and valid_from <= at order by valid_from desc limit 1
    ) latest
  where known_until > at and at >= (select gpuledger.pruned_before())
$$;
comment on function gpuledger.replicas_at is 'The replicas that were listed at a time. None while nothing was known.';

create or replace function gpuledger.fleet_at(
  at timestamptz,
  clusters text[] default null, gpus text[] default null, regions text[] default null, sources text[] default null
) returns table (
  source text, cluster_id text, cluster text, cluster_state text, cluster_state_since timestamptz, status_reason text,
  gpu text, replicas_up int, replicas_wanted int,
  replica_id text, state text, state_since timestamptz, status text, replica_status_reason text,
  node_id text, node_hostname text, region text, gpu_count int, disk_used_bytes bigint, disk_total_bytes bigint,
  replica_gpu text
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  with packed as materialized (
    select pack_filters(clusters => clusters, gpus => gpus, regions => regions, sources => sources) as wanted,
      '{down,degraded,unknown,starting,maintenance,up,stopped}'::text[] as worst_first
  ),
  -- Only an earlier time needs the closed spans, so the cost of now does not grow with history.
  cluster_then as (
    select * from cluster_rows where closed_as is null
    union all
    select * from cluster_rows where closed_as is not null and at < now() and valid_to > at
  ),
  replica_then as (
    select * from replica_rows where closed_as is null
    union all
    select * from replica_rows where closed_as is not null and at < now() and valid_to > at
  )
  select c.source, c.cluster_id, c.cluster, c.state::text, c.state_since, c.status_reason, c.gpu,
    replicas_up, replicas_wanted, replica_id, r.state::text,
    -- A replica that is down has been so since its outage began, whatever gaps came between.
    case when r.state = 'down' then outage_started_at else r.state_since end,
    r.status, r.status_reason, node_id, node_hostname, region, gpu_count, disk_used_bytes, disk_total_bytes,
    r.gpu
  from packed, cluster_then c
  left join replica_then r on (r.source, r.cluster_id) = (c.source, c.cluster_id)
    and (r.valid_from <= at or at = now()) and r.known_until > at
  left join replica_gauges gauges on gauges.key = r.key and at >= now()
  -- A poll may have been stored since this transaction began, and is then still the state of now.
  where (c.valid_from <= at or at = now()) and c.known_until > at and at >= gpuledger.pruned_before()
    and (
      is_replica_wanted(wanted, c.source, c.cluster_id, c.cluster, coalesce(r.gpu, c.gpu), region)
      -- A cluster that has lost all of its replicas is still found by the GPU and region of those that it had.
      or r.key is null and exists (
        select from gpuledger_private.clusters owner
        join replicas member on (member.feed_id, member.cluster_id) = (owner.feed_id, owner.cluster_id),
          lateral (
            select gpu, region from replica_spans where key = member.key and valid_from <= at
            order by valid_from desc limit 1
          ) last_seen
        where owner.key = c.key
          and is_replica_wanted(
            wanted, c.source, c.cluster_id, c.cluster, coalesce(last_seen.gpu, c.gpu), last_seen.region
          )
      )
    )
  order by array_position(worst_first, c.state::text), c.cluster, c.source, c.cluster_id,
    array_position(worst_first, r.state::text), replica_id
$$;
comment on function gpuledger.fleet_at is
  'Each replica at a time beside its cluster, the unhealthy first. A cluster that lists no replica has one row.';

create or replace view gpuledger.unknown_now as
select source, cluster_id, cluster, null as replica_id, gpu, known_until as unknown_since
from cluster_rows
where closed_as is null and known_until <= now() and unknown_until > now()
union all
select source, cluster_id, cluster, replica_id, gpu, known_until
from replica_rows
where closed_as is null and known_until <= now() and unknown_until > now();
comment on view gpuledger.unknown_now is
  'Clusters (replica_id is NULL) and replicas that were there when last seen, but whose state has gone stale.';

create or replace view gpuledger.disk_usage as
select sample.time, replica.source, replica.cluster_id, replica.cluster, replica.replica_id,
  sample.used_bytes, sample.total_bytes
from (
  select member.key, feed.source, member.cluster_id, member.replica_id,
    (select cluster from replica_spans where key = member.key order by valid_from desc limit 1)
  from replicas member
  join feeds feed on feed.id = member.feed_id
  -- This makes Postgres look the name up once for each replica, and not once for each sample.
  offset 0
) replica
join disk_samples sample on sample.key = replica.key;
comment on view gpuledger.disk_usage is 'Each replica''s disk use, sampled every 15 minutes at most.';
