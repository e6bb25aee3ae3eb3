-- Lengths of time, windows, buckets and time zones.

create function seconds_between(since timestamptz, until timestamptz) returns float8
language sql immutable parallel safe
return date_part('epoch', greatest(until, since) - since);

create function seconds_in(periods tstzmultirange) returns float8
language sql immutable parallel safe
return (select coalesce(date_part('epoch', sum(upper(period) - lower(period))), 0) from unnest(periods) as period);

create function micros_in(length interval) returns bigint
language sql immutable parallel safe
return (date_part('epoch', length) * 1e6::float8)::bigint;

create function to_hours(micros float8) returns float8
language sql immutable parallel safe
return micros / 3.6e9::float8;

create or replace function gpuledger.pruned_before() returns timestamptz
language sql stable as $$
  select coalesce(pruned_before, '-infinity') from ledger
$$;
comment on function gpuledger.pruned_before is
  'Before this time, the history views hold only leftovers of pruning. -infinity if nothing was ever pruned.';

-- Checks a window, and cuts it down to the part of which anything can be known: not pruned, and not in the future.
-- Public functions call it as a statement of its own first, so that a bad window is refused on an empty ledger too.
create function clamp_window(since timestamptz, until timestamptz) returns tstzrange
language plpgsql stable as $$
begin
  if since is null or until is null then
    raise invalid_parameter_value using message = 'since and until must not be NULL';
  elsif since > until then
    raise invalid_parameter_value
      using message = format('the window is reversed: since (%s) is after until (%s)', since, until);
  end if;
  return tstzrange(since, until) * tstzrange(gpuledger.pruned_before(), now());
end $$;

-- Times are whole microseconds, so this is the first one after "at".
create function just_after(at timestamptz) returns timestamptz
language sql stable parallel safe
return at + interval '1 microsecond';

-- Returns the last of the buckets between some edges that a period reaches into.
create function last_bucket(period tstzrange, edges timestamptz[]) returns int
language sql stable parallel safe
return width_bucket(upper(period) - interval '1 microsecond', edges);

-- Returns a step in seconds, because "1 day" would follow the session's daylight saving.
create function width_of(step interval) returns interval
language sql immutable parallel safe
return make_interval(secs => extract(epoch from step));

-- Returns the edges of the buckets that cover a window. There is one more edge than there are buckets.
-- With calendar_zone they follow that zone's calendar, from the start of a month, a week or a day.
create function bucket_edges(since timestamptz, until timestamptz, step interval, calendar_zone text default null)
returns timestamptz[]
language plpgsql stable as $$
declare
  max_buckets constant int := 200000;
  width constant interval := width_of(step);
  unit constant text := case when date_trunc('month', step) > '0' then 'month' when step = '1 week' then 'week' else 'day' end;
begin
  perform clamp_window(since, until);
  perform check_that(width > '0', 'step must be above zero');
  perform check_that(calendar_zone is null or step = date_trunc('day', step),
    'with calendar_zone, step must be in days, weeks or months');
  perform check_that(calendar_zone is not null or date_trunc('month', step) = '0',
    'step must have a fixed length: write ''30 days'', not ''1 month''');
  perform check_that(extract(epoch from until) - extract(epoch from since) <= max_buckets * extract(epoch from width),
    format('the window has more than %s buckets: use a longer step or a shorter window', max_buckets));
  if calendar_zone is not null then
    return array(
      select start at time zone zone
      from zone_named(calendar_zone) as zone, generate_series(
        date_trunc(unit, since at time zone zone), (until at time zone zone) + step - interval '1 microsecond', step
      ) as start
    );
  end if;
  return array(
    select generate_series(date_bin(width, since, timestamptz 'epoch'), until + width - interval '1 microsecond', width)
  );
end $$;

-- Returns the time that some periods spend in each bucket. The width is NULL if the buckets differ in it.
create function micros_per_bucket(periods tstzmultirange, edges timestamptz[], width interval) returns float8[]
language plpgsql stable as $$
declare
  micros float8[] := case when width is not null then array_fill(micros_in(width)::float8, array[cardinality(edges) - 1])
    else array(select micros_in(edges[bucket + 1] - edges[bucket]) from generate_series(1, cardinality(edges) - 1) as bucket)
  end;
  rest constant tstzmultirange := tstzmultirange(tstzrange(edges[1], edges[cardinality(edges)])) - periods;
  since timestamptz;
  until timestamptz;
begin
  -- Most buckets are covered whole, so it is less work to take away the time that is not.
  for since, until in select lower(unnest), upper(unnest) from unnest(rest) loop
    for bucket in width_bucket(since, edges) .. width_bucket(until - interval '1 microsecond', edges) loop
      micros[bucket] := micros[bucket] - micros_in(least(until, edges[bucket + 1]) - greatest(since, edges[bucket]));
    end loop;
  end loop;
  return micros;
end $$;

-- Returns the name under which Postgres knows a time zone. Browsers and Node still report some zones under names that
-- newer systems no longer install. An abbreviation is refused, as IST, say, is India to some and Israel to Postgres.
create function zone_named(time_zone text) returns text
language plpgsql stable as $$
declare
  zone constant text := coalesce('{
    "Africa/Asmera": "Africa/Asmara", "America/Buenos_Aires": "America/Argentina/Buenos_Aires",
    "America/Catamarca": "America/Argentina/Catamarca", "America/Coral_Harbour": "America/Atikokan",
    "America/Cordoba": "America/Argentina/Cordoba", "America/Godthab": "America/Nuuk",
    "America/Indianapolis": "America/Indiana/Indianapolis", "America/Jujuy": "America/Argentina/Jujuy",
    "America/Louisville": "America/Kentucky/Louisville", "America/Mendoza": "America/Argentina/Mendoza",
    "Asia/Calcutta": "Asia/Kolkata", "Asia/Katmandu": "Asia/Kathmandu", "Asia/Rangoon": "Asia/Yangon",
    "Asia/Saigon": "Asia/Ho_Chi_Minh", "Atlantic/Faeroe": "Atlantic/Faroe", "Europe/Kiev": "Europe/Kyiv",
    "Pacific/Enderbury": "Pacific/Kanton", "Pacific/Ponape": "Pacific/Pohnpei", "Pacific/Truk": "Pacific/Chuuk"
  }'::jsonb ->> time_zone, time_zone);
begin
  if zone ~* '^(?!utc$|gmt$)([a-z]{1,4}|[a-z]*[+-]?\d[\d:]*)$' then
    raise invalid_parameter_value
      using message = format('the time zone %L can be read in several ways: use a name such as Europe/Berlin', zone);
  end if;
  perform now() at time zone zone;
  return zone;
end $$;
