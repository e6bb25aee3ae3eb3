-- A window is read in pieces. Its whole days come from the daily summaries and its other whole hours from the hourly
-- ones, as far as those are there and fit the buckets that were asked for. The rest is summarized from spans:
--
--     window       [-----------------------------------------------------------)
--     read from    [ spans )[ days                           )[ hours  )[ spans )
--
-- A series that is no scope is read from spans alone. Both ways go through summarize, so they give the same answer.

-- The summaries of period_id hold a piece in their buckets first to last. It is NULL for a piece that none holds.
create type piece as (period tstzrange, period_id int, step interval, first int, last int);

-- Returns the whole buckets of a step that lie within a period.
create function whole_buckets(period tstzrange, step interval) returns tstzrange
language sql stable as $$
  select case when since < until then tstzrange(since, until) else 'empty' end
  from date_bin(step, lower(period) + step - interval '1 microsecond', 'epoch') as since,
    date_bin(step, upper(period), 'epoch') as until
$$;

-- With no step, only the periods of a summary will be read, and not its totals. Those can be cut anywhere.
create function pieces_of(within tstzrange, asked_step interval) returns piece[]
language sql stable set jit = off as $$
  with usable as (
    select id, step, since, multirange(case when asked_step is null then trusted else whole_buckets(trusted, step) end) as periods
    from summary_periods,
      lateral (select within * tstzrange(since, until) * tstzrange(null, (select min(since) from history_changes))) part (trusted)
    where coalesce(micros_in(asked_step) % micros_in(step), 0) = 0 and not isempty(trusted)
  ),
  stored as (
    select id, step, since, unnest(periods - coarser) as period
    from usable, lateral (
      select coalesce(range_agg(periods), '{}') from usable other where other.step > usable.step
    ) taken (coarser)
  )
  select array(
    select row(
      period, id, step, micros_in(lower(period) - since) / micros_in(step) + 1,
      micros_in(upper(period) - since) / micros_in(step)
    )::piece
    from stored
    union all
    select row(period, null, asked_step, null, null)::piece
    from unnest(multirange(within) - (select coalesce(range_agg(period), '{}') from stored)) as period
  )
$$;

-- Returns how a window is cut into buckets, and the pieces in which it is read.
create function bucketing(since timestamptz, until timestamptz, step interval)
returns table (width interval, edges timestamptz[], pieces piece[])
language sql stable rows 1 set jit = off as $$
  select width_of(step), bucket_edges(since, until, step), pieces_of(clamp_window(since, until), width_of(step))
$$;

-- Rows are sorted by time and then by series, which is much quicker on one number.
create function row_order(bucket int, series_position bigint) returns bigint
language sql immutable parallel safe
return bucket * 4294967296 + series_position;

-- Returns a summary of each piece of a series. Its buckets begin at "since", and are of its own step.
create function summaries_of(series series, pieces piece[], asked_step interval) returns table (
  since timestamptz, step interval, hidden tstzmultirange, in_stock tstzmultirange,
  in_stock_micros float8[], offer_micros float8[], price_micros float8[], best_price_micros float8[], min_prices float8[]
)
language sql stable as $$
  select lower(period), step, hidden * multirange(period), in_stock * multirange(period),
    in_stock_micros[first:last], offer_micros[first:last], price_micros[first:last], best_price_micros[first:last],
    min_prices[first:last]
  from unnest(pieces) piece,
    lateral (
      select * from summaries
      where period_id = piece.period_id and scope_id = series.scope_id and coalesce(currency = series.currency, tells_stock)
      limit 1
    ) stored
  union all
  select date_bin(asked_step, lower(rest.period), 'epoch'), asked_step, summary.*
  from (
      select period * range_merge(series.fresh) from unnest(pieces) where period_id is null and series.scope_id is not null
      union all
      select range_merge(series.fresh) where series.scope_id is null
    ) rest (period),
    lateral (
      select * from summarize(series.kind_ids, series.currency, lower(rest.period), upper(rest.period), asked_step)
      where not isempty(rest.period)
    ) summary
$$;

-- Returns the totals of a series in each bucket. Buckets are numbered from 1.
create function bucket_totals(series series, pieces piece[], edges timestamptz[], width interval) returns table (
  bucket int, observed_micros float8, complete_micros float8, in_stock_micros float8, offer_micros float8,
  price_micros float8, best_price_micros float8, min_price float8
)
language sql stable as $$
  with parts as materialized (select * from summaries_of(series, pieces, width)),
  -- Most buckets are observed whole, so it is less work to take away the time that is not.
  unseen as materialized (
    select whole - observed as unobserved, whole - observed * series.complete as incomplete
    from (select series.fresh - coalesce(range_agg(hidden), '{}') from parts) known (observed),
      tstzmultirange(tstzrange(edges[1], edges[cardinality(edges)])) as whole
  )
  select bucket, micros_in(width) - sum(unobserved), micros_in(width) - sum(incomplete), sum(in_stock), sum(offer),
    sum(price), sum(best_price), nullif(min(min_price), 'infinity')
  from (
    select generate_series(1, cardinality(edges) - 1), 0::float8, 0::float8, 0::float8, 0::float8,
      null::float8, null::float8, null::float8
    union all
    select (generate_series(start, start + step * (cardinality(in_stock_micros) - 1), step) / micros_in(width) + 1)::int,
      0, 0, unnest(in_stock_micros), unnest(offer_micros), unnest(price_micros), unnest(best_price_micros),
      unnest(min_prices)
    from (
      select micros_in(since - edges[1]) as start, micros_in(step) as step,
        in_stock_micros, offer_micros, price_micros, best_price_micros, min_prices
      from parts
      offset 0
    ) part
    union all
    select bucket, micros, 0, 0, 0, null, null, null from unseen, micros_per_bucket(unobserved, edges)
    union all
    select bucket, 0, micros, 0, 0, null, null, null from unseen, micros_per_bucket(incomplete, edges)
  ) share (bucket, unobserved, incomplete, in_stock, offer, price, best_price, min_price)
  group by bucket
$$;
