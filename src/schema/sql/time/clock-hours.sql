-- These functions add up time by the hour that a time zone's clock shows.

-- A period in which a zone's clock is this many microseconds ahead of UTC.
create type zone_offset as (period tstzrange, ahead bigint);

create function offset_at(at timestamptz, zone text) returns bigint
language sql immutable parallel safe
return micros_in((at at time zone zone) - (at at time zone 'UTC'));

-- Returns the offsets of a zone during the part of a window in which anything was recorded.
create function zone_offsets(within tstzrange, time_zone text) returns zone_offset[]
language sql stable as $$
  with days as (
    select zone, day,
      -- Clocks change at a multiple of 15 minutes, and never twice in a day.
      case when offset_at(day, zone) = offset_at(day + interval '24 hours', zone)
        then interval '24 hours' else interval '15 minutes'
      end as step
    from zone_named(time_zone) as zone, generate_series(
      day_of(greatest(lower(within), (select min(fresh_since) from feed_periods))),
      upper(within),
      '24 hours'
    ) as day
    where exists (select from feed_periods)
  )
  select array(
    select row(unnest(range_agg(tstzrange(start, start + step))), offset_at(start, zone))::zone_offset
    from days, generate_series(day, day + interval '24 hours' - step, step) as start
    group by offset_at(start, zone)
  )
$$;

-- Returns how much of some periods falls on each hour of the day, or with 168 hours, of the week from Monday.
create function micros_by_clock_hour(periods tstzmultirange, offsets zone_offset[], hours int) returns float8[]
language plpgsql stable as $$
declare
  hour constant bigint := micros_in('1 hour');
  monday constant timestamptz := '1900-01-01Z';
  totals float8[] := array_fill(0::float8, array[hours]);
  whole_rounds bigint := 0;
  since bigint;
  until bigint;
begin
  for since, until in
    select ahead + micros_in(lower(part) - monday), ahead + micros_in(upper(part) - monday)
    from unnest(offsets), unnest(periods * multirange(period)) as part
  loop
    -- A whole day or week adds the same to every hour, so only what is left over is walked through.
    whole_rounds := whole_rounds + (until - since) / (hours * hour);
    until := since + (until - since) % (hours * hour);
    for count in since / hour .. until / hour loop
      totals[count % hours + 1] := totals[count % hours + 1] + least(until, (count + 1) * hour) - greatest(since, count * hour);
    end loop;
  end loop;
  return array(select unnest(totals) + whole_rounds * hour);
end $$;
