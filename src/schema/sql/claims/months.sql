-- Cuts the past part of a window at the edges of a zone's months. It passes over the months before the first cluster and
-- the first commitment. A commitment with no start begins with the window.
create function months_of(since timestamptz, until timestamptz, time_zone text, list jsonb)
returns table (month text, period tstzrange)
language plpgsql stable rows 2 as $$
declare
  max_years constant int := 100;
  zone constant text := zone_named(time_zone);
  last_at constant timestamptz := least(until, now());
  first_paid_at constant timestamptz := least((select min(named_at) from cluster_names), (
    select min(coalesce(contract.since, nullif(months_of.since, '-infinity')))
    from contract_rows(coalesce(list, (select contracts from ledger))) contract
    where committed_gpus is not null
  ), last_at);
  first_at constant timestamptz := greatest(since, date_trunc('month', first_paid_at, zone));
begin
  perform check_that(first_at >= last_at - make_interval(years => max_years),
    format('the window is over %s years long: choose a later start', max_years));
  return query
  select to_char(start, 'YYYY-MM'), tstzrange(starts_at, least(last_at, (start + interval '1 month') at time zone zone))
  from generate_series(date_trunc('month', first_at at time zone zone), last_at at time zone zone, '1 month') as start,
    greatest(first_at, start at time zone zone) as starts_at
  where starts_at < last_at;
end $$;

-- Cuts a period at a zone's midnights.
create function days_of(within tstzrange, time_zone text) returns table (day text, period tstzrange)
language sql stable rows 31 as $$
  select to_char(start, 'YYYY-MM-DD'), period
  from zone_named(time_zone) as zone,
    generate_series(date_trunc('day', lower(within) at time zone zone), upper(within) at time zone zone, '1 day') as start,
    lateral (select within * tstzrange(start at time zone zone, (start + interval '1 day') at time zone zone)) own (period)
  where not isempty(period)
$$;
