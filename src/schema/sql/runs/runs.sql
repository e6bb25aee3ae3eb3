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
-- A plain outage was down without a break, has ended, and has all its spans in one run. Most outages are plain, and need no
-- more adding up. A pause is any other span that was not up.
--
-- A run holds only what its spans say themselves. Whatever depends on feeds, clusters or contracts is added when it is read,
-- so only a change to replica_spans can make it stale. Each such change adds a row to replica_changes in the same
-- transaction, and readers trust no run of that period or a later one. This is how the offers' summaries stay right too.

-- A replica that is starting or in maintenance does no work, but its time is not lost.
create function is_excused(state replica_state) returns boolean
language sql immutable parallel safe
return state not in ('up', 'down', 'unknown', 'stopped');

-- A reason begins with its cause, and may go on after a colon with what is particular to one node.
create function cause_of(status_reason text, status text) returns text
language sql immutable parallel safe
return split_part(coalesce(status_reason, status), ': ', 1);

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
