-- In both row views, nothing is known from known_until to unknown_until.
create or replace view gpuledger_private.cluster_rows as
select span.*, feed.source, cluster.cluster_id,
  least(span.valid_to, feed.fresh_until) as known_until,
  coalesce(span.closed_at, feed.retired_at, 'infinity') as unknown_until
from gpuledger_private.cluster_spans span
join gpuledger_private.clusters cluster on cluster.key = span.key
join gpuledger_private.feeds feed on feed.id = cluster.feed_id;

create or replace view gpuledger.clusters_now as
select source, cluster_id, cluster, state::text, state_since, status, status_reason, gpu, gpus_per_replica,
  replicas_wanted, replicas_up, replicas_missing, details
from gpuledger_private.cluster_rows
where closed_as is null and known_until > now();
comment on view gpuledger.clusters_now is 'The clusters whose state is known now.';

create or replace view gpuledger.cluster_history as
select source, cluster_id, cluster, state::text, state_since, status, status_reason, gpu, gpus_per_replica,
  replicas_wanted, replicas_up, replicas_missing, details,
  valid_from, case when known_until <= now() then known_until end as valid_to
from gpuledger_private.cluster_rows;
comment on view gpuledger.cluster_history is
  'Each period [valid_from, valid_to) in which a cluster was seen in one state. valid_to is NULL while it lasts.';

do $$ begin
  create type gpuledger_private.replica as (
    source text, cluster_id text, cluster text, replica_id text, kind text,
    node_id text, node_hostname text, region text, gpu text, gpu_count int,
    state text, state_since timestamptz, outage_started_at timestamptz, status text, status_reason text, details jsonb
  );
exception when duplicate_object then null;
end $$;

create or replace view gpuledger_private.replica_rows as
select span.*, feed.source, replica.cluster_id, replica.replica_id,
  least(span.valid_to, feed.fresh_until) as known_until,
  coalesce(span.closed_at, feed.retired_at, 'infinity') as unknown_until,
  row(
    feed.source, replica.cluster_id, span.cluster, replica.replica_id, span.kind,
    span.node_id, span.node_hostname, span.region, span.gpu, span.gpu_count,
    span.state::text, span.state_since, span.outage_started_at, span.status, span.status_reason, span.details
  )::gpuledger_private.replica as replica
from gpuledger_private.replica_spans span
join gpuledger_private.replicas replica on replica.key = span.key
join gpuledger_private.feeds feed on feed.id = replica.feed_id;

create or replace view gpuledger.replicas_now as
select (replica).*, failed_health_checks, last_health_check_at, disk_used_bytes, disk_total_bytes
from gpuledger_private.replica_rows
left join gpuledger_private.replica_gauges using (key)
where closed_as is null and known_until > now();
comment on view gpuledger.replicas_now is 'The replicas whose state is known now, with their latest gauges.';

create or replace view gpuledger.replica_history as
select (replica).*, valid_from, case when known_until <= now() then known_until end as valid_to
from gpuledger_private.replica_rows;
comment on view gpuledger.replica_history is
  'Each period [valid_from, valid_to) in which a replica was seen in one state. valid_to is NULL while it lasts.';

create or replace function gpuledger.replicas_at(at timestamptz) returns setof gpuledger_private.replica
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select (latest.replica).*
  from replicas member,
    lateral (
      select * from replica_rows where key = member.key and valid_from <= at order by valid_from desc limit 1
    ) latest
  where latest.known_until > at and at >= (select gpuledger.pruned_before())
$$;
comment on function gpuledger.replicas_at is 'The replicas that were listed at a time. None while nothing was known.';

create or replace view gpuledger.unknown_now as
select source, cluster_id, cluster, null as replica_id, gpu, known_until as unknown_since
from gpuledger_private.cluster_rows
where closed_as is null and known_until <= now() and unknown_until > now()
union all
select source, cluster_id, cluster, replica_id, gpu, known_until
from gpuledger_private.replica_rows
where closed_as is null and known_until <= now() and unknown_until > now();
comment on view gpuledger.unknown_now is
  'Clusters (replica_id is NULL) and replicas that were there when last seen, but whose state has gone stale.';

create or replace view gpuledger.disk_usage as
select sample.time, replica.source, replica.cluster_id, replica.cluster, replica.replica_id,
  sample.used_bytes, sample.total_bytes
from (
  select member.key, feed.source, member.cluster_id, member.replica_id,
    (select cluster from gpuledger_private.replica_spans where key = member.key order by valid_from desc limit 1)
  from gpuledger_private.replicas member
  join gpuledger_private.feeds feed on feed.id = member.feed_id
  -- Looks the name up once a replica, not once a sample.
  offset 0
) replica
join gpuledger_private.disk_samples sample on sample.key = replica.key;
comment on view gpuledger.disk_usage is 'Each replica''s disk use, sampled every 15 minutes at most.';
