-- Timelines, outages and reliability are all made of the spans that reach into a window, cut to that window.
--
-- Postgres inlines replica_time and cluster_time, and so works out only the columns that are used. Pass them variables, as
-- an expression would be worked out again for each span. A caller that is planned anew for each call also drops the tests
-- of the filters that are not set.

-- Returns NULL unless nodes are named. Otherwise it returns the keys of whatever may have been on them, and of the replicas
-- that are the same machines in other sources. Reading only those keys gives the same answer, and is far quicker.
create function keys_for_nodes(within tstzrange, wanted filters) returns bigint[]
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
declare
  digests constant int[] := array(select hashtext(unnest(wanted.nodes)));
  own bigint[];
begin
  if wanted.nodes is null then
    return null;
  end if;
  own := array(
    select key from replica_spans where node_id is not null and hashtext(lower(node_id)) = any (digests)
    union
    select key from replica_spans where node_hostname is not null and hashtext(lower(node_hostname)) = any (digests)
    union
    select key from replicas where lower(replica_id) = any (wanted.nodes)
    union
    select key from vacancy_spans where {{conditions: nodes}}
  );
  return own
    || array(select unnest(array[node_key, machine_key]) from machine_links(within) where own && array[node_key, machine_key])
    || array(select other_key from shared_node_links(within) where key = any (own));
end $$;

-- This is a replica's span within a window. It is known from "since" to "until", and may then be unknown for a while.
create type timed_span as (
  key bigint, cluster_key bigint, valid_from timestamptz, outage_started_at timestamptz,
  source text, cluster_id text, cluster text, replica_id text, node_id text, node_hostname text,
  region text, gpu text, gpu_count int, state text, status text, status_reason text,
  since timestamptz, until timestamptz,
  up_seconds float8, down_seconds float8, starting_seconds float8, unknown_seconds float8, maintenance_seconds float8,
  provider text, is_preempted boolean, reports_faults boolean
);

-- Returns the wanted replicas' spans. Keys narrow those further.
--
-- With runs_until, it leaves out the time that `run_time` returns. The pauses of runs then have no cluster and no replica_id.
create function replica_time(
  within tstzrange, wanted filters, keys bigint[] default null, only_outages boolean default false, runs_until timestamptz default null
) returns setof timed_span
language sql stable as $$
  select key, cluster_key, valid_from, outage_started_at, source, cluster_id, cluster, replica_id, node_id, node_hostname,
    region, gpu, gpu_count, state::text, status, status_reason,
    greatest(valid_from, lower(within)), least(known_until, upper(within)),
    case when state = 'up' then known_seconds else 0 end,
    case when state = 'down' then known_seconds else 0 end,
    case when state = 'starting' then known_seconds else 0 end,
    case when state = 'unknown' then known_seconds else 0 end + unseen_seconds,
    -- A value that a migration has just added to an enum cannot be named in the same transaction, except as text.
    case when state in ('up', 'down') then 0 when state::text = 'maintenance' then known_seconds else 0 end,
    provider, is_preempted, reports_faults
  from (
      select key, cluster_key, source, cluster_id, node_id, node_hostname, region, gpu, gpu_count, provider, reports_faults,
        valid_from, known_until, unknown_until, state, outage_started_at, status, status_reason, is_preempted, cluster, replica_id
      from replica_rows_around(within, keys, wanted, only_outages, runs_until)
      union all
      select key, cluster_key, source, cluster_id, node_id, node_hostname, region, gpu, gpu_count, provider, reports_faults,
        unnest(pause_starts), unnest(pause_ends), unnest(pause_ends), unnest(pause_states), unnest(pause_outages),
        unnest(pause_statuses), unnest(pause_reasons), false, null, null
      from runs_around(within, wanted, runs_until, only_paused => true)
      where runs_until is not null and not is_describing
    ) span,
    lateral (
      select seconds_between(greatest(valid_from, lower(within)), least(known_until, upper(within))),
        case when known_until < unknown_until
          then seconds_between(greatest(known_until, lower(within)), least(unknown_until, upper(within))) else 0
        end
    ) length (known_seconds, unseen_seconds)
  where valid_from < upper(within) and unknown_until > lower(within) and {{conditions: gpus, placement}}
    and (not only_outages or outage_started_at is not null)
$$;

-- Returns the wanted clusters' spans, each known from "since" to "until".
create function cluster_time(within tstzrange, wanted filters) returns table (
  valid_from timestamptz, source text, cluster_id text, cluster text, gpu text, gpus_per_replica int, state text,
  replicas_up int, replicas_wanted int, replicas_missing int, since timestamptz, until timestamptz
)
language sql stable as $$
  select valid_from, source, cluster_id, cluster, gpu, gpus_per_replica, state::text,
    replicas_up, replicas_wanted, replicas_missing,
    greatest(valid_from, lower(within)), least(known_until, upper(within))
  from cluster_rows_around(within, wanted)
  where valid_from < upper(within) and known_until > lower(within) and {{conditions: gpus}}
$$;

create or replace function gpuledger.replica_states(
  since timestamptz, until timestamptz, {{parameters: replica to nodes}}, replica_ids text[] default null
) returns table (
  source text, cluster_id text, cluster text, replica_id text, state text, status text, status_reason text,
  started_at timestamptz, ended_at timestamptz
)
language plpgsql stable set plan_cache_mode = force_custom_plan set work_mem = '64MB'
-- Left to itself, Postgres reads a small table of replicas whole for each span, which doubles the time.
set enable_seqscan = off
as $$
#variable_conflict use_column
declare
  within constant tstzrange := clamp_window(since, until);
  wanted constant filters := pack_filters(within, {{arguments: replica}});
  keys constant bigint[] := case
    when replica_ids is null then keys_for_nodes(within, wanted)
    else array(select key from replicas where replica_id = any (replica_ids))
  end;
begin return query
  select source, cluster_id, cluster, replica_id, state, status, status_reason, span.since, span.until
  from replica_time(within, wanted, keys) span
  where span.since < span.until
  order by span.since, source, cluster_id, replica_id;
end $$;
comment on function gpuledger.replica_states is 'The state of each replica through a window, cut at the window''s edges.'
  ' With replica_ids, only those are read.'
  ' Never NULL: source, cluster_id, cluster, replica_id, state, started_at, ended_at.';

create or replace function gpuledger.cluster_states(
  since timestamptz, until timestamptz, {{parameters: cluster}}
) returns table (
  source text, cluster_id text, cluster text, state text, replicas_up int, replicas_wanted int, replicas_missing int,
  started_at timestamptz, ended_at timestamptz
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
  within constant tstzrange := clamp_window(since, until);
  wanted constant filters := pack_filters(within, {{arguments: cluster}});
begin return query
  select source, cluster_id, cluster, state, replicas_up, replicas_wanted, replicas_missing, span.since, span.until
  from cluster_time(within, wanted) span
  order by span.since, source, cluster_id;
end $$;
comment on function gpuledger.cluster_states is 'The state of each cluster through a window, cut at the window''s edges.'
  ' Never NULL: source, cluster_id, cluster, state, started_at, ended_at.';

-- These two are the one definition of lost GPU-hours. If any lost time lacks a count of GPUs, the sum is not known. A sum
-- passes over NULL, so such time counts as NaN until the end.
create function lost_gpu_seconds(lost_seconds float8, gpus int) returns float8
language sql immutable parallel safe
return case when lost_seconds > 0 then coalesce(lost_seconds * gpus, 'NaN') else 0 end;

create function known_gpu_hours(gpu_seconds float8) returns float8
language sql immutable parallel safe
return nullif(gpu_seconds, 'NaN') / 3600;
