-- A window is read in pieces. Its whole days come from the daily summaries and its other whole hours from the hourly
-- ones, as far as those are there and fit the buckets that were asked for. The rest is summarized from spans:
--
--     window       [-----------------------------------------------------------)
--     read from    [ spans )[ days                           )[ hours  )[ spans )
--
-- A series is read from spans alone if it is no scope, or if its scope has no summaries that fit the step.
-- Both ways go through summarize, so they give the same answer.

-- A piece is in the buckets "first" to "last" of the summaries of period_id.
create type piece as (period tstzrange, period_id int, step interval, first int, last int);

-- Returns the pieces of a window that have summaries, but for the days of from_spans. With no step, the caller will read
-- only a summary's "hidden" and "in_stock", and not its totals. The pieces then need not be whole buckets.
create function pieces_of(within tstzrange, asked_step interval, from_spans tstzmultirange default '{}') returns piece[]
language sql stable as $$
  with usable as (
    select id, step, since, multirange(case when asked_step is null then trusted else whole_buckets(trusted, step) end) as periods
    from summary_periods,
      lateral (select within * tstzrange(since, until) * tstzrange(null, (select min(since) from history_changes))) part (trusted)
    where coalesce(micros_in(asked_step) % micros_in(step), 0) = 0 and not isempty(trusted)
  ),
  stored as (
    select id, step, since, unnest(periods - coarser - from_spans) as period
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
  )
$$;

-- Returns how a window is cut into buckets, the pieces that have summaries, and its rates. The buckets of a calendar
-- have no one width, so each of them is cut into pieces by itself. If inlined, this would run again for each series.
create function bucketing(since timestamptz, until timestamptz, step interval, in_currency text, calendar_zone text default null)
returns table (width interval, edges timestamptz[], pieces piece[], all_rates daily_rates[])
language sql stable rows 1 {{not inlined}} as $$
  select case when calendar_zone is null then width_of(step) end, edges,
    case when calendar_zone is null then pieces_of(within, width_of(step), from_spans) else array(
      select unnest(pieces_of(within * tstzrange(edges[bucket], edges[bucket + 1]), '24 hours', from_spans))
      from generate_series(1, cardinality(edges) - 1) as bucket
    ) end,
    rates_to(in_currency, coalesce(lower(within), least(until, now())), least(until, now()))
  from bucket_edges(since, until, step, calendar_zone) as edges, clamp_window(since, until) as within,
    coalesce(days_of_uneven_rates(in_currency, within), '{}') as from_spans
$$;

-- These are the stored summaries, each with its figures, whether it holds them itself or names the row that does.
create view scope_summaries as
select own.scope_id, own.period_id, own.currency, own.tells_stock, held.hidden, held.in_stock,
  held.in_stock_micros, coalesce(held.offer_micros, held.in_stock_micros) as offer_micros,
  held.price_micros, coalesce(held.best_price_micros, held.price_micros) as best_price_micros, held.min_prices
from summaries own, lateral (
  select own.* where own.same_as is null
  union all
  select * from summaries
  where own.same_as is not null and period_id = own.period_id and scope_id = own.same_as and currency = own.currency
  limit 1
) held;

-- A summary of one period in the buckets that were asked for. It has_own_buckets if no other piece reaches into them.
create type span_summary as (since timestamptz, has_own_buckets boolean, summary summary);

-- Returns some series in their order, each with the summaries of the time that it has to read from spans. The series that
-- need the same period are read together.
create function with_span_summaries(all_series series[], pieces piece[], edges timestamptz[], all_rates daily_rates[])
returns table (series series, span_summaries span_summary[])
language plpgsql stable rows 50 set plan_cache_mode = force_generic_plan set work_mem = '64MB' as $$
#variable_conflict use_column
declare
  recorded constant tstzrange := (select range_merge(range_agg(range_merge(fresh))) from unnest(all_series));
begin return query
  with stored as materialized (
    select step, range_agg(period) as periods from unnest(pieces) group by step
  ),
  needed as (
    select period, array_agg(row(ordinality, kind_ids, currency, is_converted)::offer_set) as sets
    from unnest(all_series) with ordinality,
      unnest(multirange(recorded) - (select coalesce(range_agg(periods), '{}') from stored where has_summaries(scope_id, step))) as period
    where fresh && period
    group by period
  ),
  made as (
    select set_id, array_agg(row(lower(period), has_own_buckets, summary)::span_summary) as span_summaries
    from needed,
      lateral (select array[lower(period), upper(period)] <@ (edges || lower(recorded) || upper(recorded)) offset 0) own (has_own_buckets),
      summarize(sets, all_rates, edges_within(edges, period))
    group by set_id
  )
  select series, span_summaries
  from (select unnest(all_series), generate_series(1, cardinality(all_series))) numbered (series, set_id)
  left join made using (set_id)
  order by set_id;
end $$;

-- Returns a summary of each piece of a series. Its buckets begin with the one that holds "since". They are of its own
-- step, or are those that were asked for if it has none. A stored summary of a converted series needs_rates, and counts
-- only on the days that have one.
create function summaries_of(
  series series, span_summaries span_summary[], pieces piece[], asked_step interval, all_rates daily_rates[] default null
) returns table (
  since timestamptz, step interval, has_own_buckets boolean, needs_rates boolean, rates daily_rates,
  hidden tstzmultirange, in_stock tstzmultirange,
  in_stock_micros float8[], offer_micros float8[], price_micros float8[], best_price_micros float8[], min_prices float8[]
)
language sql stable as $$
  select lower(period), step, step = asked_step and not series.is_converted, series.is_converted, rates,
    hidden * multirange(period) * coalesce((rates).rated, '{(,)}'), in_stock * multirange(period),
    in_stock_micros[first:last], offer_micros[first:last], price_micros[first:last], best_price_micros[first:last],
    min_prices[first:last]
  from unnest(pieces) piece,
    lateral (
      (
        select *, null::daily_rates as rates from scope_summaries
        where not series.is_converted and period_id = piece.period_id and scope_id = series.scope_id
          and coalesce(currency = series.currency, tells_stock)
        limit 1
      )
      union all
      -- Where the row of all currencies exists, the row of one is needed only for the days on which the euro has no rate.
      select own.*, row(daily.currency, daily.days, daily.rates, case
        when own.currency <> '*' and bool_or(own.currency = '*') over () then daily.rated - euro.rated else daily.rated
      end)::daily_rates
      from scope_summaries own, unnest(all_rates) daily, unnest(all_rates) euro
      where series.is_converted and period_id = piece.period_id and scope_id = series.scope_id
        and daily.currency = replace(own.currency, '*', 'EUR') and euro.currency = 'EUR'
    ) stored
  where has_summaries(series.scope_id, piece.step) and coalesce((rates).rated && period, true)
  union all
  select since, null, has_own_buckets, false, null, (summary).* from unnest(span_summaries)
$$;

-- Each array has an element for each bucket. The lowest price of a bucket that has none is infinity.
create type totals as (
  observed tstzmultirange,
  in_stock_micros float8[], offer_micros float8[], price_micros float8[], best_price_micros float8[], min_prices float8[]
);

-- Puts the summaries of a series together, in the buckets that were asked for. A caller that needs only_best is spared
-- the unpacking of offer_micros and price_micros, and gets NULL for them.
create function series_totals(
  series series, span_summaries span_summary[], pieces piece[], edges timestamptz[], width interval, all_rates daily_rates[],
  only_best boolean default false
) returns totals
language plpgsql stable set plan_cache_mode = force_generic_plan as $$
declare
  buckets constant int[] := array[cardinality(edges) - 1];
  observed tstzmultirange := series.fresh;
  in_stock_micros float8[] := array_fill(0::float8, buckets);
  offer_micros float8[] := case when not only_best then in_stock_micros end;
  price_micros float8[] := offer_micros;
  best_price_micros float8[] := in_stock_micros;
  min_prices float8[] := array_fill('infinity'::float8, buckets);
  part record;
  bucket int;
  last int;
  at timestamptz;
  rate float8;
begin
  for part in
    select since, step, has_own_buckets, needs_rates, rates, hidden, piece.in_stock_micros,
      case when series.currency is not null then piece.best_price_micros end as best_price_micros,
      case when series.currency is not null then piece.min_prices end as min_prices,
      case when not only_best then piece.offer_micros end as offer_micros,
      case when not only_best and series.currency is not null then piece.price_micros end as price_micros
    from summaries_of(series, span_summaries, pieces, width, all_rates) piece
  loop
    observed := observed - part.hidden;
    if part.has_own_buckets then
      bucket := width_bucket(part.since, edges);
      last := bucket + cardinality(part.in_stock_micros) - 1;
      in_stock_micros[bucket:last] := part.in_stock_micros;
      if part.min_prices is not null then
        best_price_micros[bucket:last] := part.best_price_micros;
        min_prices[bucket:last] := part.min_prices;
      end if;
      continue when part.offer_micros is null;
      offer_micros[bucket:last] := part.offer_micros;
      continue when part.price_micros is null;
      price_micros[bucket:last] := part.price_micros;
    else
      for own in 1 .. cardinality(part.in_stock_micros) loop
        at := greatest(date_bin(part.step, part.since, 'epoch') + (own - 1) * part.step, part.since);
        rate := case when part.needs_rates then rate_at(part.rates, at) else 1 end;
        continue when rate is null;
        bucket := width_bucket(at, edges) + case when part.step is null then own - 1 else 0 end;
        in_stock_micros[bucket] := in_stock_micros[bucket] + part.in_stock_micros[own];
        if part.min_prices is not null then
          best_price_micros[bucket] := best_price_micros[bucket] + rate * part.best_price_micros[own];
          min_prices[bucket] := least(min_prices[bucket], rate * part.min_prices[own]);
        end if;
        continue when part.offer_micros is null;
        offer_micros[bucket] := offer_micros[bucket] + part.offer_micros[own];
        continue when part.price_micros is null;
        price_micros[bucket] := price_micros[bucket] + rate * part.price_micros[own];
      end loop;
    end if;
  end loop;

  return row(observed, in_stock_micros, offer_micros, price_micros, best_price_micros, min_prices)::totals;
end $$;

-- Returns the totals of every series in every bucket, in the order of time and then of the series.
--
-- A year of a large market is some 100,000 rows, which take longer to sort than to work out. So the totals are laid
-- out in tables of series by bucket, and are read from those in the right order.
create function bucket_totals(
  measure text, since timestamptz, until timestamptz, step interval, wanted filters, split_by text,
  in_currency text default null, calendar_zone text default null
) returns table (
  "time" timestamptz, gpu text, market text, currency text, provider text, region text, source text,
  observed_micros float8, complete_micros float8, in_stock_micros float8, offer_micros float8,
  price_micros float8, best_price_micros float8, min_price float8, unconverted_currencies text[]
)
language sql stable as $$
  select edges[bucket], gpu, market, currency, provider, region, source,
    observed[place][bucket], complete[place][bucket], in_stock[place][bucket], offer[place][bucket],
    price[place][bucket], best_price[place][bucket], nullif(min_price[place][bucket], 'infinity'), unconverted_currencies
  from bucketing(since, until, step, in_currency, calendar_zone),
    lateral (
      select array_agg(series), array_agg(micros_per_bucket(observed, edges, width)),
        array_agg(micros_per_bucket(observed * (series).complete, edges, width)), array_agg(in_stock_micros),
        array_agg(offer_micros), array_agg(price_micros), array_agg(best_price_micros), array_agg(min_prices)
      from with_span_summaries(
          array(select offer_series(measure, clamp_window(since, until), wanted, split_by, in_currency, all_rates)), pieces, edges, all_rates
        ),
        series_totals(series, span_summaries, pieces, edges, width, all_rates)
      where cardinality(edges) > 1
    ) tables (all_series, observed, complete, in_stock, offer, price, best_price, min_price),
    -- As this depends on the bucket, Postgres has to go through the series for one bucket after another.
    generate_series(1, cardinality(edges) - 1) as buckets (number),
    lateral (
      select number, gpu, market, currency, provider, region, source, unconverted_currencies, ordinality::int
      from unnest(all_series) with ordinality
      offset 0
    ) cell (bucket, gpu, market, currency, provider, region, source, unconverted_currencies, place)
$$;
