-- Cuts time into buckets. Unless a zone is named, hours and days are those of UTC.

create function hour_of(at timestamptz) returns timestamptz
language sql immutable parallel safe
return date_bin('1 hour', at, timestamptz 'epoch');

create function day_of(at timestamptz) returns timestamptz
language sql immutable parallel safe
return date_bin('24 hours', at, timestamptz 'epoch');

-- Returns the last of the buckets between some edges that a period reaches into.
create function last_bucket(period tstzrange, edges timestamptz[]) returns int
language sql stable parallel safe
return width_bucket(just_before(upper(period)), edges);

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
    select generate_series(date_bin(width, since, timestamptz 'epoch'), just_before(until + width), width)
  );
end $$;

-- Returns the edges that lie within a period, between its own two ends.
create function edges_within(edges timestamptz[], period tstzrange) returns timestamptz[]
language sql stable
return lower(period)
  || edges[width_bucket(lower(period), edges) + 1:last_bucket(period, edges)]
  || upper(period);

-- Returns the whole buckets of a step that lie within a period.
create function whole_buckets(period tstzrange, step interval) returns tstzrange
language sql stable as $$
  select case when since < until then tstzrange(since, until) else 'empty' end
  from date_bin(step, just_before(lower(period) + step), 'epoch') as since,
    date_bin(step, upper(period), 'epoch') as until
$$;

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
    for bucket in width_bucket(since, edges) .. width_bucket(just_before(until), edges) loop
      micros[bucket] := micros[bucket] - micros_in(least(until, edges[bucket + 1]) - greatest(since, edges[bucket]));
    end loop;
  end loop;
  return micros;
end $$;
