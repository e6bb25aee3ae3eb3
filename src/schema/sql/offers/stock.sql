create or replace function gpuledger.stock_history(
  since timestamptz, until timestamptz, step interval, {{parameters: offer to multi_node}}, split_by text default null
) returns table (
  "time" timestamptz, gpu text, market text, provider text, region text,
  in_stock_ratio float8, avg_offers float8, observed_hours float8, complete_hours float8, source text
)
language sql stable set work_mem = '64MB' as $$
  select bucket_edges(since, until, step),
    check_choice('split_by', coalesce(split_by, 'region'), '{provider,region,source}');

  select time, gpu, market, provider, region,
    round(1e9::float8 * in_stock_micros / nullif(observed_micros, 0)) / 1e9::float8,
    round(1e9::float8 * offer_micros / nullif(observed_micros, 0)) / 1e9::float8,
    to_hours(observed_micros), to_hours(complete_micros), source
  from bucket_totals('stock', since, until, step, pack_filters({{arguments: offer}}), split_by);
$$;
comment on function gpuledger.stock_history is
  'The share of observed time in stock, and the mean number of offers, in buckets of one step.'
  ' Never NULL: time, gpu, market, observed_hours.';

-- Returns each series of stock, with the time in which it was known whether it was in stock, and that in which it was.
create function stock_series(within tstzrange, wanted filters, split_by text default null) returns table (
  gpu text, market text, provider text, feed_ids int[], observed tstzmultirange, in_stock tstzmultirange, hidden tstzmultirange
)
language sql stable rows 50 as $$
  select (series).gpu, (series).market, (series).provider, (series).feed_ids, observed, in_stock, (series).fresh - observed
  from pieces_of(within, null) as pieces,
    with_span_summaries(array(select offer_series('stock', within, wanted, split_by)), pieces, '{-infinity,infinity}', null),
    lateral (
      select (series).fresh - coalesce(range_agg(hidden), '{}'), coalesce(range_agg(in_stock), '{}')
      from summaries_of(series, span_summaries, pieces, '24 hours')
    ) time (observed, in_stock)
$$;

create or replace function gpuledger.stock_by_hour(
  since timestamptz, until timestamptz, time_zone text default 'UTC', {{parameters: offer}}
) returns table (gpu text, market text, iso_weekday int, hour int, in_stock_ratio float8, observed_hours float8)
language sql stable as $$
  select clamp_window(since, until), zone_named(time_zone);

  select gpu, market, (slot.number - 1) / 24 + 1, (slot.number - 1) % 24,
    slot.in_stock / nullif(slot.observed, 0), to_hours(slot.observed)
  from zone_offsets(clamp_window(since, until), time_zone) as offsets,
    stock_series(clamp_window(since, until), pack_filters({{arguments: offer}})) series,
    unnest(micros_by_clock_hour(series.in_stock, offsets, 168), micros_by_clock_hour(series.observed, offsets, 168))
      with ordinality as slot (in_stock, observed, number)
  order by gpu, market, slot.number;
$$;
comment on function gpuledger.stock_by_hour is
  'The share of observed time in stock, by weekday and hour in a time zone. Monday is 1.'
  ' Never NULL: gpu, market, iso_weekday, hour, observed_hours.';

-- Returns each unbroken run of stock. It sold out only if the time after it was observed, and none of its feeds
-- retired at that moment.
create function stock_runs(feed_ids int[], in_stock tstzmultirange, observed tstzmultirange)
returns table (started_at timestamptz, ended_at timestamptz, ended_as text, hours float8)
language sql stable as $$
  select lower(run), nullif(upper(run), now()),
    case
      when observed @> upper(run) and upper(run) not in (
        select fresh_until from feed_periods where gap_until = fresh_until and feed_id = any (feed_ids)
      ) then 'sold_out'
      when upper(run) < now() then 'unknown'
    end,
    seconds_between(lower(run), upper(run)) / 3600
  from unnest(in_stock) as run
$$;

create or replace function gpuledger.stock_windows(
  since timestamptz, until timestamptz, {{parameters: offer}}
) returns table (gpu text, market text, started_at timestamptz, ended_at timestamptz, ended_as text, hours float8)
language sql stable as $$
  select clamp_window(since, until);

  select gpu, market, run.started_at, run.ended_at, run.ended_as, run.hours
  from stock_series(clamp_window(since, until), pack_filters({{arguments: offer}})),
    stock_runs(feed_ids, in_stock, observed) run
  order by gpu, market, started_at;
$$;
comment on function gpuledger.stock_windows is
  'Each unbroken run of stock, cut at the window''s edges. ended_at is NULL while it lasts. ended_as is sold_out, or'
  ' unknown where a gap, a retirement or the window cut it.';

-- Returns the last time, up to "at", at which an offer of some kinds was known to be in stock.
create function last_in_stock(kind_ids bigint[], at timestamptz) returns timestamptz
language sql stable as $$
  select max(seen_at) filter (where seen_at >= gpuledger.pruned_before())
  from unnest(kind_ids) as kind (id),
    lateral (
      select max(in_stock_until) from offer_lifetimes where kind_id = kind.id and in_stock_until <= at and isfinite(in_stock_until)
      union all
      select (
        select least(known_until, at) from offer_rows
        where key = lifetime.key and valid_from <= at and in_stock
        order by valid_from desc
        limit 1
      )
      from offer_lifetimes lifetime
      where kind_id = kind.id and (in_stock_until > at or in_stock_until = 'infinity') and first_seen_at <= at
    ) seen (seen_at)
$$;

create or replace function gpuledger.stock_at(at timestamptz, {{parameters: offer}}) returns table (
  gpu text, market text, in_stock boolean, offers bigint, last_seen_at timestamptz, is_observed boolean,
  missing_sources text[]
)
language sql stable as $$
  with counted as materialized (
    select gpu, market, count(*) filter (where state = 'known') as known, bool_or(state = 'stale') as has_stale
    from available_offers(at, pack_filters({{arguments: offer}}))
    group by gpu, market
  )
  select gpu, market, in_stock, case when in_stock is not null then coalesce(known, 0) end,
    case when in_stock then at else last_in_stock(kind_ids, at) end, in_stock is not null,
    sources_among(feed_ids, stale_feeds)
  from feeds_at(at)
  cross join offer_series('stock', 'empty', pack_filters({{arguments: offer}}))
  left join counted using (gpu, market)
  cross join is_in_stock(known > 0, has_stale, feed_ids && fresh_feeds) as in_stock
  where at >= (select gpuledger.pruned_before())
  order by gpu, market
$$;
comment on function gpuledger.stock_at is
  'Whether each GPU was in stock at a time. NULL when no feed was fresh, or the only stock was a stale offer.'
  ' Never NULL: gpu, market.';

create or replace function gpuledger.stock_summary(
  since timestamptz, until timestamptz, time_zone text default 'UTC', {{parameters: offer}}
) returns table (
  gpu text, market text, in_stock boolean, offers bigint, last_seen_at timestamptz,
  in_stock_ratio float8, sell_outs bigint, median_window_hours float8,
  best_hours_start int, best_hours_ratio float8, observed_hours float8, missing_sources text[]
)
language sql stable as $$
  select clamp_window(since, until), zone_named(time_zone);

  select gpu, market, present.in_stock, present.offers, present.last_seen_at,
    seconds_in(series.in_stock) / nullif(observed_seconds, 0), runs.sell_outs, runs.median_hours,
    best.start, best.ratio, observed_seconds / 3600, present.missing_sources
  from zone_offsets(clamp_window(since, until), time_zone) as offsets
  cross join stock_series(clamp_window(since, until), pack_filters({{arguments: offer}})) series
  join gpuledger.stock_at(least(until, now()), {{arguments: offer}}) present using (gpu, market)
  cross join seconds_in(observed) as observed_seconds
  cross join lateral (
    select count(*) as sell_outs, percentile_cont(0.5) within group (order by hours) as median_hours
    from stock_runs(feed_ids, series.in_stock, observed)
    where ended_as = 'sold_out'
  ) runs
  left join lateral (
    select start, sum(stocked[hour]) / nullif(sum(seen[hour]), 0) as ratio
    from micros_by_clock_hour(series.in_stock, offsets, 24) as stocked, micros_by_clock_hour(observed, offsets, 24) as seen,
      (select start, (start + later) % 24 + 1 from generate_series(0, 23) as start, generate_series(0, 2) as later)
        as three_hours (start, hour)
    -- One day's luck is no rhythm, and what is always or never there has no best hours.
    where observed_seconds >= 48 * 3600 and series.in_stock not in (observed, '{}')
    group by start
    order by ratio desc nulls last, start
    limit 1
  ) best on true
  order by gpu, market;
$$;
comment on function gpuledger.stock_summary is
  'Stock at the end of a window and over it: how often, for how long, and the best three hours of the day. The best'
  ' hours need 48 observed hours. median_window_hours is the median run of stock that ended in a sell-out.'
  ' Never NULL: gpu, market, sell_outs, observed_hours.';
