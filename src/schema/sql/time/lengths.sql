-- Measures lengths of time. Money needs whole microseconds, while other figures are quicker in floating point.

create function seconds_between(since timestamptz, until timestamptz) returns float8
language sql immutable parallel safe
return date_part('epoch', greatest(until, since) - since);

-- Postgres writes this into the query that reads from it. Each call of `seconds_in` starts a query of its own, which takes
-- longer than the sum.
create function length_of(periods tstzmultirange) returns table (length interval, seconds float8)
language sql immutable parallel safe
begin atomic
  select length, coalesce(date_part('epoch', length), 0)
  from (select sum(upper(period) - lower(period)) from (select unnest(periods)) stretch (period)) total (length);
end;

create function seconds_in(periods tstzmultirange) returns float8
language sql immutable parallel safe
return (select seconds from length_of(periods));

create function micros_in(length interval) returns bigint
language sql immutable parallel safe
return (date_part('epoch', length) * 1e6::float8)::bigint;

create function to_hours(micros float8) returns float8
language sql immutable parallel safe
return micros / 3.6e9::float8;

-- Time is added up in whole microseconds, which is exact and quick. Nearly every call is for one period or none, so
-- that case is written out, and takes no query.
create function micros_in_several(periods tstzmultirange) returns bigint
language sql immutable parallel safe
return (select micros_in(length) from length_of(periods));

create function total_micros(periods tstzmultirange) returns bigint
language sql immutable parallel safe
return case
  when periods @> range_merge(periods) then coalesce(micros_in(upper(periods) - lower(periods)), 0)
  else micros_in_several(periods)
end;

create function exact_hours(micros numeric) returns numeric
language sql immutable parallel safe
return micros::numeric(60, 18) / 3600000000;

create function hours_in(periods tstzmultirange) returns numeric
language sql immutable parallel safe
return exact_hours(total_micros(periods));
