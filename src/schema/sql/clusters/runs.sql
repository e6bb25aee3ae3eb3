-- Each outage gives a replica more spans, and nearly all of them differ only in their state. So the past is also stored as
-- runs, which bills and long windows read in place of those spans:
--
--     spans    [ up    | down | starting | up    | down | up    | up, at another price )
--     runs     [------------------------------------------------|----------------------)
--     lost             [------)                  [------)
--     excused                 [----------)
--     outages          [------)                  [------)
--     pauses                  [----------)
--
-- A plain outage was down without a break, and began and ended inside one run. Most are, and they need no more adding up. A
-- pause is any other span that was not up.
--
-- A run holds only what its spans say themselves. Whatever depends on feeds, clusters or contracts is added when it is read,
-- so only a change to replica_spans can make it stale. Each such change adds a row to replica_changes in the same
-- transaction, and readers trust no run of that period or a later one. This is how the offers' summaries stay right too.

-- A replica that is starting or in maintenance does no work, but its time is not lost.
create function is_excused(state replica_state) returns boolean
language sql immutable parallel safe
return state not in ('up', 'down', 'unknown', 'stopped');

-- An irregular span is in no run. Its bill depends on what came after it, or on more than its state.
create function is_irregular(valid_to timestamptz, closed_at timestamptz, closed_as closing, state replica_state, is_preempted boolean)
returns boolean
language sql immutable parallel safe
return valid_to < closed_at or closed_as = 'unknown' or state in ('unknown', 'stopped') or is_preempted;

create index replica_spans_irregular on replica_spans using gist (tstzrange(valid_from, closed_at))
where is_irregular(valid_to, closed_at, closed_as, state, is_preempted);

-- The spans of a run were all closed in one period. The last period is made anew each day, so it is short enough for that to
-- be quick, and long enough for a year to be few rows.
create function run_period(at timestamptz) returns tstzrange
language sql stable parallel safe
return tstzrange(date_bin('2304 hours', at, 'epoch'), date_bin('2304 hours', at, 'epoch') + interval '2304 hours');

-- A run knows from the span after it that its last outage has ended. So a span that is taken from its place is also a change
-- to what was closed at its start.
create function note_replica_changes() returns trigger
language plpgsql set search_path = gpuledger_private, pg_temp as $$
declare
  since timestamptz;
begin
  case tg_op
    when 'INSERT' then since := (select min(closed_at) from added);
    when 'DELETE' then since := (select min(valid_from) from removed);
    else since := least((select min(closed_at) from added), (select min(closed_at) from removed), (
      select min(valid_from)
      from (select key, valid_from, outage_started_at from removed except select key, valid_from, outage_started_at from added) moved
    ));
  end case;
  insert into replica_changes select since where since is not null;
  return null;
end $$;

create trigger note_added_spans after insert on replica_spans
referencing new table as added execute function note_replica_changes();

create trigger note_updated_spans after update on replica_spans
referencing old table as removed new table as added execute function note_replica_changes();

create trigger note_deleted_spans after delete on replica_spans
referencing old table as removed execute function note_replica_changes();

-- Returns the time before which the runs can be trusted, if the earliest change that they do not know was at changed_since.
-- Each regular span that was closed before that time is in a run that ends before it.
create function runs_hold_until(changed_since timestamptz) returns timestamptz
language sql stable parallel safe
return (
  select case when changed_since <= last_end then lower(run_period(changed_since)) else coalesce(just_after(last_end), '-infinity') end
  from (select max(valid_to) from replica_runs) stored (last_end)
);

create function runs_trusted_until() returns timestamptz
language sql stable parallel safe
return runs_hold_until((select min(since) from replica_changes));

create function regular_spans_closed_in(period tstzrange) returns setof replica_spans
language sql stable as $$
  select * from replica_spans
  where closed_as is not null and tstzrange(valid_from, closed_at) && tstzrange(just_before(lower(period)), upper(period))
    and closed_at <@ period and not is_irregular(valid_to, closed_at, closed_as, state, is_preempted)
$$;

-- A reason begins with its cause, and may go on after a colon with what is particular to one node.
create function cause_of(status_reason text, status text) returns text
language sql immutable parallel safe
return split_part(coalesce(status_reason, status), ': ', 1);

-- Postgres expects few spans in any period. It would compare each with each outage, and read a small table whole for each lookup.
create function make_runs(period tstzrange) returns void
language sql set work_mem = '64MB' set enable_nestloop = off set enable_seqscan = off as $$
  with marked as (
    select *, (facts, valid_from) is distinct from (lag(facts) over in_order, lag(valid_to) over in_order) as begins_run
    from regular_spans_closed_in(period), is_list_price(price_per_hour, details),
      lateral (select row(cluster_key, cluster, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency, is_list_price,
        reports_faults)) alike (facts)
    window in_order as (partition by key order by valid_from)
  ),
  span as materialized (
    select key, cluster_key, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency, is_list_price,
      reports_faults, valid_from, valid_to, state, outage_started_at, status, status_reason,
      count(*) filter (where begins_run) over (partition by key order by valid_from) as run
    from marked
  ),
  plain_outage as (
    select key, run, outage_started_at, seconds_between(outage_started_at, max(valid_to) filter (where state = 'down')) as seconds,
      cause_of(
        (array_agg(status_reason order by valid_from) filter (where status_reason is not null))[1], (array_agg(status order by valid_from))[1]
      ) as cause
    from span
    where outage_started_at is not null
    group by key, run, outage_started_at
    having sum(valid_to - valid_from) filter (where state = 'down') = max(valid_to) filter (where state = 'down') - outage_started_at
      and exists (
        select from replica_spans next
        where (next.key, next.valid_from) = (span.key, max(span.valid_to)) and next.outage_started_at is distinct from span.outage_started_at
      )
  )
  insert into replica_runs (
    key, cluster_key, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency, is_list_price,
    reports_faults, valid_from, valid_to, lost, excused, up_seconds, outage_seconds, outage_starts, outage_lengths, outage_causes,
    pause_starts, pause_ends, pause_states, pause_outages, pause_statuses, pause_reasons
  )
  select key, cluster_key, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency, is_list_price,
    reports_faults, min(valid_from), max(valid_to),
    range_agg(tstzrange(valid_from, valid_to)) filter (where state = 'down'),
    range_agg(tstzrange(valid_from, valid_to)) filter (where is_excused(state)),
    coalesce(sum(seconds_between(valid_from, valid_to)) filter (where state = 'up'), 0),
    coalesce(sum(seconds) filter (where begins_outage), 0), array_agg(valid_from) filter (where begins_outage),
    array_agg(seconds) filter (where begins_outage), array_agg(cause) filter (where begins_outage),
    array_agg(valid_from) filter (where is_pause), array_agg(valid_to) filter (where is_pause),
    array_agg(state) filter (where is_pause), array_agg(outage_started_at) filter (where is_pause),
    array_agg(status) filter (where is_pause), array_agg(status_reason) filter (where is_pause)
  from span
  left join plain_outage using (key, run, outage_started_at),
    lateral (
      select seconds is not null and valid_from = outage_started_at, state <> 'up' and (seconds is null or state <> 'down')
    ) kind (begins_outage, is_pause)
  group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, run
$$;

-- Makes the runs of the first period that lacks some, as far as the last midnight. Returns whether there was one.
create function update_runs() returns boolean
language plpgsql set search_path = gpuledger_private, pg_temp set plan_cache_mode = force_custom_plan as $$
declare
  -- A poll is dated by its start, so the last minutes are about to change.
  settled constant timestamptz := day_of(now() - interval '5 minutes');
  changed_since timestamptz;
  held_until timestamptz;
  first_lacking timestamptz;
  due tstzrange;
begin
  perform pg_advisory_xact_lock(hashtext('gpuledger runs'));

  with seen as (delete from replica_changes returning since) select min(since) into changed_since from seen;
  held_until := runs_hold_until(changed_since);
  delete from replica_runs where valid_to >= held_until;

  if held_until < settled then
    first_lacking := (select min(closed_at) from regular_spans_closed_in(tstzrange(held_until, settled)));
  end if;
  if first_lacking is null then
    return false;
  end if;

  due := run_period(first_lacking) * tstzrange(null, settled);
  delete from replica_runs where valid_to >= lower(due);
  perform make_runs(due);
  return true;
end $$;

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

-- Returns the up time and the plain outages that the wanted replicas' runs have in a window.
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
      select seconds_in(multirange(period * within) - coalesce(lost, '{}') - coalesce(excused, '{}')),
        coalesce(sum(seconds), 0), array_agg(start), array_agg(seconds), array_agg(cause)
      from (select unnest(outage_starts), unnest(outage_lengths), unnest(outage_causes)) outage (start, length, cause),
        lateral (
          select least(length, seconds_between(start, upper(within))) - least(length, seconds_between(start, lower(within)))
        ) cut (seconds)
      where seconds > 0
      having not period <@ within
    ) part
  where runs_until is not null and not is_describing and {{conditions: gpus, placement}}
$$;
