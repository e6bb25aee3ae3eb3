-- Returns each series that has stock to tell of, which a list price has not, with the time in which that was known.
create function stock_series(within tstzrange, wanted filters, split_by text default null) returns table (
  gpu text, market text, provider text, region text, source text, keys bigint[],
  observed tstzmultirange, complete tstzmultirange, missing_sources text[]
)
language sql stable rows 50 set jit = off as $$
  select gpu, market, provider, region, source, keys, stock_observed(keys, fresh), complete, missing_sources
  from offer_series(within, wanted, split_by)
  where not is_list(market)
$$;

create or replace function gpuledger.stock_history(
  since timestamptz, until timestamptz, step interval,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null, split_by text default null,
  max_gpu_count int default null
) returns table (
  "time" timestamptz, gpu text, market text, provider text, region text,
  in_stock_ratio float8, avg_offers float8, observed_hours float8, complete_hours float8, source text
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select bucket_edges(since, until, step),
    check_choice('split_by', coalesce(split_by, 'region'), '{provider,region,source}');

  select bucket.time, series.gpu, series.market, series.provider, series.region,
    round(1e9 * in_stock_seconds / nullif(observed_seconds, 0)) / 1e9,
    round(1e9 * sign(in_stock_seconds) * abs(offer_seconds) / nullif(observed_seconds, 0)) / 1e9,
    observed_seconds / 3600, complete_seconds / 3600, series.source
  from stock_series(
      clamp_window(since, until),
      pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, max_gpu_count),
      split_by
    ) series,
    bucket_totals(
      series.keys, null, series.observed, series.complete, (select bucket_edges(since, until, step)), date_part('epoch', step)
    ) bucket
  order by bucket.time, series.gpu, series.market, series.provider, series.region, series.source;
$$;
comment on function gpuledger.stock_history is
  'The share of observed time in stock, and the mean number of offers, in buckets of one step.';

-- Returns the periods of a window that fall on each weekday and hour of a time zone's clock.
create function clock_hours(within tstzrange, time_zone text)
returns table (iso_weekday int, hour int, periods tstzmultirange)
language sql stable as $$
  select extract(isodow from start at time zone zone)::int, extract(hour from start at time zone zone)::int,
    range_agg(tstzrange(start, start + interval '15 minutes'))
  -- Every zone's offset is a multiple of 15 minutes.
  from zone_named(time_zone) as zone, generate_series(
    date_bin('15 minutes', greatest(lower(within), (select min(fresh_since) from feed_periods)), 'epoch'),
    upper(within),
    '15 minutes'
  ) as start
  where exists (select from feed_periods)
  group by 1, 2
$$;

create or replace function gpuledger.stock_by_hour(
  since timestamptz, until timestamptz, time_zone text default 'UTC',
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null, max_gpu_count int default null
) returns table (gpu text, market text, iso_weekday int, hour int, in_stock_ratio float8, observed_hours float8)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select clamp_window(since, until), zone_named(time_zone);

  with slots as materialized (
    select iso_weekday, hour, periods
    from generate_series(1, 7) as iso_weekday
    cross join generate_series(0, 23) as hour
    left join clock_hours(clamp_window(since, until), time_zone) using (iso_weekday, hour)
  )
  select gpu, market, iso_weekday, hour,
    seconds_in(in_stock * periods) / nullif(observed_seconds, 0), observed_seconds / 3600
  from stock_series(
      clamp_window(since, until),
      pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, max_gpu_count)
    ),
    time_in_stock(keys, observed) as in_stock,
    slots,
    seconds_in(observed * periods) as observed_seconds
  order by gpu, market, iso_weekday, hour;
$$;
comment on function gpuledger.stock_by_hour is
  'The share of observed time in stock, by weekday and hour in a time zone.';

-- Returns each unbroken run of stock. It sold out only if the time after it was observed, and none of its feeds
-- retired at that moment.
create function stock_runs(keys bigint[], in_stock tstzmultirange, observed tstzmultirange)
returns table (started_at timestamptz, ended_at timestamptz, ended_as text, hours float8)
language sql stable as $$
  select lower(run), nullif(upper(run), now()),
    case
      when observed @> upper(run) and upper(run) not in (
        select fresh_until from feed_periods
        where gap_until = fresh_until and feed_id in (select feed_id from offers where key = any (keys))
      ) then 'sold_out'
      when upper(run) < now() then 'unknown'
    end,
    seconds_between(lower(run), upper(run)) / 3600
  from unnest(in_stock) as run
$$;

create or replace function gpuledger.stock_windows(
  since timestamptz, until timestamptz,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null, max_gpu_count int default null
) returns table (gpu text, market text, started_at timestamptz, ended_at timestamptz, ended_as text, hours float8)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select clamp_window(since, until);

  select gpu, market, run.started_at, run.ended_at, run.ended_as, run.hours
  from stock_series(
      clamp_window(since, until),
      pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, max_gpu_count)
    ),
    stock_runs(keys, time_in_stock(keys, observed), observed) run
  order by gpu, market, started_at;
$$;
comment on function gpuledger.stock_windows is
  'Each unbroken run of stock, cut at the window''s edges. ended_at is NULL while it lasts.';

create or replace function gpuledger.stock_at(
  at timestamptz,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null, max_gpu_count int default null
) returns table (
  gpu text, market text, in_stock boolean, offers bigint, last_seen_at timestamptz, is_observed boolean,
  missing_sources text[]
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select gpu, market,
    case when seen.offers > 0 then true when not isempty(observed) then false end,
    case when seen.offers > 0 or not isempty(observed) then seen.offers end,
    seen.last_seen_at, not isempty(observed), missing_sources
  from stock_series(
      tstzrange(at, at + interval '1 microsecond'),
      pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, max_gpu_count)
    ) series,
    lateral (
      select count(*) filter (where known_until > at) as offers, max(least(known_until, at)) as last_seen_at
      from unnest(series.keys) as member (key),
        lateral (
          select known_until from offer_rows
          where key = member.key and valid_from <= at and in_stock
          order by valid_from desc
          limit 1
        ) latest
    ) seen
  where at >= (select gpuledger.pruned_before())
  order by gpu, market
$$;
comment on function gpuledger.stock_at is
  'Whether each GPU was in stock at a time. NULL when no feed was fresh, or the only stock was a stale offer.';

create or replace function gpuledger.stock_summary(
  since timestamptz, until timestamptz, time_zone text default 'UTC',
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null, max_gpu_count int default null
) returns table (
  gpu text, market text, in_stock boolean, offers bigint, last_seen_at timestamptz,
  in_stock_ratio float8, sell_outs bigint, median_window_hours float8,
  best_hours_start int, best_hours_ratio float8, observed_hours float8, missing_sources text[]
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select clamp_window(since, until), zone_named(time_zone);

  with hours as (
    select hour, union_of(periods) as periods from clock_hours(clamp_window(since, until), time_zone) group by hour
  ),
  three_hours as materialized (
    select (hour + 24 - back) % 24 as start, union_of(periods) as periods
    from hours, generate_series(0, 2) as back
    group by 1
  )
  select gpu, market, present.in_stock, present.offers, present.last_seen_at,
    seconds_in(stocked) / nullif(seconds_in(observed), 0), runs.sell_outs, runs.median_hours,
    best.start, best.ratio, seconds_in(observed) / 3600, present.missing_sources
  from stock_series(
    clamp_window(since, until),
    pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, max_gpu_count)
  ) series
  cross join time_in_stock(keys, observed) as stocked
  join gpuledger.stock_at(
    least(until, now()), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, max_gpu_count
  ) present using (gpu, market)
  cross join lateral (
    select count(*) as sell_outs, percentile_cont(0.5) within group (order by hours) as median_hours
    from stock_runs(keys, stocked, observed)
    where ended_as = 'sold_out'
  ) runs
  left join lateral (
    select start, seconds_in(stocked * periods) / nullif(seconds_in(observed * periods), 0) as ratio
    from three_hours
    -- One day's luck is no rhythm, and what is always or never there has no best hours.
    where seconds_in(observed) >= 48 * 3600 and stocked not in (observed, '{}')
    order by ratio desc nulls last, start
    limit 1
  ) best on true
  order by gpu, market;
$$;
comment on function gpuledger.stock_summary is
  'Stock at the end of a window and over it: how often, for how long, and the best three hours of the day.';
