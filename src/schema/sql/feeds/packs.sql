-- How polls are read from their packs. writes/packing.sql makes the packs.

-- Each list of a pack has 32 numbers, in as many bits each as the largest needs. Places count from 1.
create function packed_number(list varbit, place int) returns bigint
language sql immutable parallel safe
return substring(list from (place - 1) * (length(list) / 32) + 1 for length(list) / 32)::bigint;

create function packed_interval(list varbit, place int) returns interval
language sql immutable parallel safe
return packed_number(list, place) * interval '1 millisecond';

-- The sum is made in UTC, as an index may hold nothing that could depend on the session's time zone.
create function packed_start(first_at timestamptz, start_offsets varbit, place int) returns timestamptz
language sql immutable parallel safe
return (first_at at time zone interval '0' + packed_interval(start_offsets, place)) at time zone interval '0';

-- Postgres cannot carry a filter through unnest(), so a filter on time would read every pack. Instead, this view has a
-- branch for each place, and the index a column for each. Any filter on started_at then finds its packs by the index.
create view pack_places as
{{for each place, with union all: select *, $place as place from poll_packs}};

create index poll_packs_by_start on poll_packs
using brin ({{for each place, with commas: packed_start(first_at, start_offsets, $place)}})
with (pages_per_range = 16, autosummarize = on);

-- Every poll, packed or not. The lists are read after the union, so that a query for the latest few reads only theirs.
create view all_polls as
select started_at, coalesce(finished_at, started_at + packed_interval(durations, place)) as finished_at, feed_id, outcome,
  coalesce(requests, packed_number(packed_requests, place))::int as requests,
  coalesce(items, packed_number(packed_items, place))::int as items,
  coalesce(rejected, packed_number(packed_rejected, place))::int as rejected,
  coalesce(changes, packed_number(packed_changes, place))::int as changes,
  error_kind, error, use_digest, pack_first_at, pack_last_at
from (
  select started_at, feed_id, outcome, use_digest, error_kind, error, finished_at, requests, items, rejected, changes,
    null::int as place, null::timestamptz as pack_first_at, null::timestamptz as pack_last_at, null::varbit as durations,
    null::varbit as packed_requests, null::varbit as packed_items, null::varbit as packed_rejected,
    null::varbit as packed_changes
  from polls
  union all
  select packed_start(first_at, start_offsets, place), feed_id, 'ok', use_digests[place], null, null, null, null, null, null,
    null, place, first_at, last_at, durations, requests, items, rejected, changes
  from pack_places
) poll;

-- Returns the times in one pack. That takes less planning than all_polls, where the pack has already been found.
create function packed_starts(first_at timestamptz, start_offsets varbit) returns table (started_at timestamptz)
language sql immutable parallel safe rows 32
begin atomic
  select packed_start(first_at, start_offsets, place) from generate_series(1, 32) place;
end;

-- Returns the time of a feed's first snapshot after a time. Where a past was joined, one pack may reach across another.
create function first_snapshot_after(of_feed int, after timestamptz) returns timestamptz
language plpgsql stable parallel safe set search_path = gpuledger_private, pg_temp as $$
begin
  return least(
    (select min(started_at) from polls where feed_id = of_feed and started_at > after and outcome <> 'failed'),
    (select min(first_at) from poll_packs where feed_id = of_feed and first_at > after),
    (
      select min(started_at) from poll_packs, packed_starts(first_at, start_offsets)
      where feed_id = of_feed and first_at <= after and last_at > after and started_at > after
    )
  );
end $$;

-- Counts the polls in some places of the packs by their duration, if they started in a window. Unlike all_polls, it reads
-- the times of only those packs that reach past the window, which makes a year several times quicker. Its cost makes
-- Postgres give it a parallel worker.
create function packed_durations(since timestamptz, until timestamptz, first_place int, last_place int)
returns table (feed_id int, milliseconds bigint, polls bigint, rejected bigint)
language sql stable parallel safe cost 1000000 set work_mem = '64MB'
-- Postgres expects as many durations as polls, and would sort them. It would also copy the packs to read them for each place.
set enable_sort = off set enable_material = off
begin atomic
  select feed_id, packed_number(durations, place), count(*),
    coalesce(sum(packed_number(rejected, place)::int) filter (where has_rejected), 0)
  from (
      select *, first_at >= since and last_at < until as is_inside, length(rejected) > 0 as has_rejected
      from poll_packs
      where last_at >= since and first_at < until
      offset 0
    ) pack,
    generate_series(first_place, last_place) place
  where is_inside or packed_start(first_at, start_offsets, place) <@ tstzrange(since, until)
  group by 1, 2;
end;
