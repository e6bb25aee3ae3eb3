-- Reads a window from the runs that can be trusted, and from the spans that are in none of those.

-- Returns what `recorded_replica_rows_around` does, without the spans of the runs that end before runs_until. It may return
-- more spans that are in no such run. With NULL for that time, it leaves out nothing.
create function replica_rows_beside_runs(
  within tstzrange, wanted filters, runs_until timestamptz, only_outages boolean default false, is_needed boolean default true
) returns setof recorded_replica_rows
language sql stable as $$
  select *
  from recorded_replica_rows_around(
    -- A span may reach from the window to past runs_until, so that moment is read even if the window ends before it.
    case when runs_until > lower(within) then tstzrange(just_before(runs_until), greatest(upper(within), runs_until)) else within end,
    wanted, only_outages, is_needed
  )
  where runs_until is null or closed_at is null or closed_at >= runs_until
  union all
  select *, (select replica_id from replicas where key = span.key)
  from chosen_replica_rows(wanted, only_outages, is_needed) span
  where is_irregular(valid_to, closed_at, closed_as, state, is_preempted) and tstzrange(valid_from, closed_at) && within
    and closed_at < runs_until
$$;

create view run_rows as
select run.*, source, cluster_id, is_describing
from replica_runs run, lateral (select * from cluster_feeds where key = run.cluster_key offset 0) owner;

-- Returns the runs of the wanted sources and clusters that reach into a window and end before runs_until.
create function runs_around(within tstzrange, wanted filters, runs_until timestamptz, only_paused boolean default false)
returns setof run_rows
language sql stable as $$
  select * from run_rows
  where (not only_paused or pause_starts is not null) and tstzrange(valid_from, valid_to) && within and valid_to < runs_until
    and ({{unset: sources, clusters}} or cluster_key in (select wanted_cluster_keys(wanted)))
  offset 0
$$;

-- Returns the runs_until for reliability and causes, or NULL where they read spans. A short window has fewer spans than its
-- runs have outages. A run knows nothing of the machines that describe its replica.
create function runs_until_for(within tstzrange, keys bigint[]) returns timestamptz
language sql stable
return case when lower(within) < upper(within) - interval '30 days' and keys is null and not has_machines() then runs_trusted_until() end;

-- Returns the up time and the plain outages that the wanted replicas' runs have in a window. With "offset 0", only a run that
-- reaches past the window is cut, and each of its outages is measured once.
create function run_time(within tstzrange, wanted filters, runs_until timestamptz) returns table (
  key bigint, cluster_key bigint, valid_from timestamptz, source text, cluster_id text, node_id text, node_hostname text,
  region text, gpu text, gpu_count int, provider text, reports_faults boolean,
  up_seconds float8, outage_seconds float8, outage_starts timestamptz[], outage_lengths float8[], outage_causes text[]
)
language sql stable as $$
  select key, cluster_key, valid_from, source, cluster_id, node_id, node_hostname, region, gpu, gpu_count, provider, reports_faults, part.*
  from runs_around(within, wanted, runs_until),
    lateral (select tstzrange(valid_from, valid_to), null::text) own (period, replica_id),
    lateral (
      select up_seconds, outage_seconds, outage_starts, outage_lengths, outage_causes where period <@ within
      union all
      select * from (
        select (select seconds from length_of(multirange(period * within) - coalesce(lost, '{}') - coalesce(excused, '{}'))),
          coalesce(sum(seconds), 0), array_agg(start), array_agg(seconds), array_agg(cause)
        from (
          select start, cause, least(length, seconds_between(start, upper(within))) - least(length, seconds_between(start, lower(within)))
          from (select unnest(outage_starts), unnest(outage_lengths), unnest(outage_causes)) outage (start, length, cause)
          offset 0
        ) outage (start, cause, seconds)
        where seconds > 0
        offset 0
      ) cut
      where not period <@ within
    ) part
  where runs_until is not null and not is_describing and {{conditions: gpus, placement}}
$$;
