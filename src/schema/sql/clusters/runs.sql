-- Each outage gives a replica more spans, and nearly all of them differ only in their state. So the past is also stored as
-- runs, which bills and long windows read in place of those spans:
--
--     spans    [ up    | down | starting | up    | down | up    | up, at another price )
--     runs     [------------------------------------------------|----------------------)
--     lost             [------)                  [------)
--     excused                 [----------)
--     pauses           [------|----------)       [------)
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

create function note_replica_changes() returns trigger
language plpgsql set search_path = gpuledger_private, pg_temp as $$
begin
  insert into replica_changes select min(closed_at) from changed having count(closed_at) > 0;
  return null;
end $$;

create trigger note_added_spans after insert on replica_spans
referencing new table as changed execute function note_replica_changes();

create trigger note_spans_as_they_were after update on replica_spans
referencing old table as changed execute function note_replica_changes();

create trigger note_spans_as_they_are after update on replica_spans
referencing new table as changed execute function note_replica_changes();

create trigger note_deleted_spans after delete on replica_spans
referencing old table as changed execute function note_replica_changes();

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

-- Makes the runs of the first period that lacks some, as far as the last midnight. Returns whether there was one.
create function update_runs() returns boolean
language plpgsql set search_path = gpuledger_private, pg_temp set plan_cache_mode = force_custom_plan set work_mem = '64MB' as $$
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
  insert into replica_runs (
    key, cluster_key, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency, is_list_price,
    reports_faults, valid_from, valid_to, up_seconds, lost, excused,
    pause_starts, pause_ends, pause_states, pause_outages, pause_statuses, pause_reasons
  )
  select key, cluster_key, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency, is_list_price,
    reports_faults, min(valid_from), max(valid_to),
    coalesce(date_part('epoch', sum(valid_to - valid_from) filter (where state = 'up')), 0),
    range_agg(tstzrange(valid_from, valid_to)) filter (where state = 'down'),
    range_agg(tstzrange(valid_from, valid_to)) filter (where is_excused(state)),
    array_agg(valid_from) filter (where state <> 'up'), array_agg(valid_to) filter (where state <> 'up'),
    array_agg(state) filter (where state <> 'up'), array_agg(outage_started_at) filter (where state <> 'up'),
    array_agg(status) filter (where state <> 'up'), array_agg(status_reason) filter (where state <> 'up')
  from (
    -- This adds up the earlier time in which the replica had no span like this one. It grows only from one run to the next.
    select *, (valid_to - 'epoch') - sum(valid_to - valid_from) over alike as time_apart
    from regular_spans_closed_in(due), is_list_price(price_per_hour, details)
    window alike as (
      partition by key, cluster_key, cluster, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency,
        is_list_price, reports_faults
      order by valid_from
    )
  ) span
  group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, cluster, time_apart;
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
create function runs_around(within tstzrange, wanted filters, runs_until timestamptz) returns setof run_rows
language sql stable as $$
  select * from run_rows
  where tstzrange(valid_from, valid_to) && within and valid_to < runs_until
    and ({{unset: sources, clusters}} or cluster_key in (select wanted_cluster_keys(wanted)))
  offset 0
$$;
