-- Timelines, outages and reliability are all made of the spans that reach into a window, cut to that window.
-- If replica_time and cluster_time were inlined, their window and filters would be worked out again for each span.

-- Returns the keys of the clusters that the filter on clusters names. With these, the spans of other clusters can be
-- passed over before the identity of each is looked up, which is most of the work.
create function named_cluster_keys(wanted filters) returns bigint[]
language sql stable
return array(select key from clusters join feeds on id = feed_id where {{conditions: clusters}});

-- This is a replica's span within a window. It is known from "since" to "until", and may then be unknown for a while.
create type timed_span as (
  key bigint, valid_from timestamptz, outage_started_at timestamptz,
  source text, cluster_id text, cluster text, replica_id text, node_id text, node_hostname text,
  region text, gpu text, gpu_count int, state text, status text, status_reason text,
  since timestamptz, until timestamptz,
  up_seconds float8, down_seconds float8, starting_seconds float8, unknown_seconds float8, maintenance_seconds float8,
  provider text, is_preempted boolean, reports_faults boolean
);

-- Returns the wanted replicas' spans.
-- Left to itself, Postgres reads a small table of replicas whole for each span, which doubles the time.
create function replica_time(within tstzrange, wanted filters) returns setof timed_span
language sql stable set enable_seqscan = off as $$
  select key, valid_from, outage_started_at, source, cluster_id, cluster, replica_id, node_id, node_hostname,
    region, gpu, gpu_count, state::text, status, status_reason,
    greatest(valid_from, lower(within)), least(known_until, upper(within)),
    case when state = 'up' then known_seconds else 0 end,
    case when state = 'down' then known_seconds else 0 end,
    case when state = 'starting' then known_seconds else 0 end,
    case when state = 'unknown' then known_seconds else 0 end + unseen_seconds,
    -- A value that a migration has just added to an enum cannot be named in the same transaction, except as text.
    case when state::text = 'maintenance' then known_seconds else 0 end,
    provider, is_preempted, reports_faults
  from replica_rows_around(within),
    lateral (
      select seconds_between(greatest(valid_from, lower(within)), least(known_until, upper(within))),
        seconds_between(greatest(known_until, lower(within)), least(unknown_until, upper(within)))
    ) length (known_seconds, unseen_seconds)
  where valid_from < upper(within) and unknown_until > lower(within)
    and ((wanted).clusters is null or cluster_key = any ((select named_cluster_keys(wanted))::bigint[]))
    and {{conditions: replica}}
$$;

-- Returns the wanted clusters' spans, each known from "since" to "until".
create function cluster_time(within tstzrange, wanted filters) returns table (
  valid_from timestamptz, source text, cluster_id text, cluster text, gpu text, gpus_per_replica int, state text,
  replicas_up int, replicas_wanted int, replicas_missing int, since timestamptz, until timestamptz
)
language sql stable {{not inlined}} as $$
  select valid_from, source, cluster_id, cluster, gpu, gpus_per_replica, state::text,
    replicas_up, replicas_wanted, replicas_missing,
    greatest(valid_from, lower(within)), least(known_until, upper(within))
  from cluster_rows_around(within)
  where valid_from < upper(within) and known_until > lower(within)
    and ((wanted).clusters is null or key = any ((select named_cluster_keys(wanted))::bigint[]))
    and {{conditions: cluster}}
$$;

create or replace function gpuledger.replica_states(
  since timestamptz, until timestamptz, {{parameters: replica}}
) returns table (
  source text, cluster_id text, cluster text, replica_id text, state text, status text, status_reason text,
  started_at timestamptz, ended_at timestamptz
)
language sql stable as $$
  select source, cluster_id, cluster, replica_id, state, status, status_reason, span.since, span.until
  from clamp_window(since, until) as within, replica_time(within, pack_filters(within, {{arguments: replica}})) span
  where span.since < span.until
  order by span.since, source, cluster_id, replica_id
$$;
comment on function gpuledger.replica_states is 'The state of each replica through a window, cut at the window''s edges.'
  ' Never NULL: source, cluster_id, cluster, replica_id, state, started_at, ended_at.';

create or replace function gpuledger.cluster_states(
  since timestamptz, until timestamptz, {{parameters: cluster}}
) returns table (
  source text, cluster_id text, cluster text, state text, replicas_up int, replicas_wanted int, replicas_missing int,
  started_at timestamptz, ended_at timestamptz
)
language sql stable as $$
  select source, cluster_id, cluster, state, replicas_up, replicas_wanted, replicas_missing, span.since, span.until
  from clamp_window(since, until) as within, cluster_time(within, pack_filters(within, {{arguments: cluster}})) span
  order by span.since, source, cluster_id
$$;
comment on function gpuledger.cluster_states is 'The state of each cluster through a window, cut at the window''s edges.'
  ' Never NULL: source, cluster_id, cluster, state, started_at, ended_at.';

-- This is the one definition of lost GPU-hours. If any lost time lacks a count of GPUs, the sum is not known.
create function add_lost_gpu_hours(total float8, lost_seconds float8, gpus int) returns float8
language sql immutable parallel safe
return case when lost_seconds > 0 then total + lost_seconds * gpus / 3600 else total end;

create aggregate lost_gpu_hours(lost_seconds float8, gpus int) (
  sfunc = add_lost_gpu_hours, stype = float8, initcond = 0
);
