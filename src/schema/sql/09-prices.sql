-- This is several times quicker than round(price::numeric, 6), which goes through text. The small addend makes a half
-- that floating point has left just short round up, as it does in price_per_gpu_hour.
create function to_money(price float8) returns numeric
language sql immutable parallel safe
return (price * 1e6::float8 + 1e-5::float8)::bigint * 0.000001;

create or replace function gpuledger.price_history(
  since timestamptz, until timestamptz, step interval,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null, split_by text default null
) returns table (
  "time" timestamptz, gpu text, market text, currency text, provider text, region text,
  min_price_per_gpu_hour numeric, avg_best_price_per_gpu_hour numeric, avg_price_per_gpu_hour numeric,
  in_stock_hours float8, observed_hours float8
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select bucket_edges(since, until, step), check_choice('split_by', coalesce(split_by, 'region'), '{provider,region}');

  select bucket.time, series.gpu, series.market, currency, series.provider, series.region,
    to_money(min_price),
    to_money(best_price_seconds / in_stock_seconds),
    case when in_stock_seconds > 0 then to_money(price_seconds / offer_seconds) end,
    in_stock_seconds / 3600,
    observed_seconds / 3600
  from offer_series(
      clamp_window(since, until),
      pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node),
      split_by
    ) series,
    unnest(series.currencies) as currency,
    bucket_totals(
      series.keys, currency, series.observed, (select bucket_edges(since, until, step)), date_part('epoch', step)
    ) bucket
  order by bucket.time, series.gpu, series.market, currency, series.provider, series.region;
$$;
comment on function gpuledger.price_history is
  'Prices per GPU-hour of offers in stock, weighted by time, in buckets of one step. split_by: provider or region.';

create or replace function gpuledger.price_summary(
  since timestamptz, until timestamptz,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null
) returns table (
  gpu text, market text, currency text, in_stock boolean, best_price numeric, percent_above_usual float8,
  usual_price numeric, min_price numeric, in_stock_hours float8, observed_hours float8, daily_best_prices numeric[],
  best_extras_per_gpu_hour numeric
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select bucket_edges(since, until, '1 day');

  with usual as (
    select series.gpu, series.market, currency,
      -- A mean of some minutes says nothing of what is usual.
      case when sum(observed_seconds) >= least(72 * 3600, seconds_between(since, least(until, now())) / 2) then
        to_money(sum(best_price_seconds) / nullif(sum(in_stock_seconds), 0))
      end as price,
      to_money(min(min_price)) as min_price,
      sum(in_stock_seconds) / 3600 as in_stock_hours,
      sum(observed_seconds) / 3600 as observed_hours,
      array_agg(to_money(best_price_seconds / in_stock_seconds) order by time) as daily_best_prices
    from offer_series(
        clamp_window(since, until),
        pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node)
      ) series,
      unnest(series.currencies) as currency,
      bucket_totals(
        series.keys, currency, series.observed, (select bucket_edges(since, until, '1 day')), 86400,
        wants_all_offers => false
      )
    group by series.gpu, series.market, currency
  ),
  -- With a feed stale, the best that the others list is not the best price.
  present as (
    select gpu, market, in_stock
    from gpuledger.stock_at(
      least(until, now()), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node
    )
    where is_observed
  ),
  best as (
    select gpu, market, currency, true as in_stock, price_per_gpu_hour as price,
      round(extras_per_hour / gpu_count, 6) as extras
    from gpuledger.cheapest_offers(
      least(until, now()), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node
    )
    where rank = 1
  )
  select gpu, market, currency, present.in_stock, best.price, 100 * (best.price / nullif(usual.price, 0) - 1)::float8,
    usual.price, min_price, in_stock_hours, observed_hours, daily_best_prices, best.extras
  from usual
  left join present using (gpu, market)
  left join best using (gpu, market, currency, in_stock)
  order by gpu, market, currency;
$$;
comment on function gpuledger.price_summary is
  'The best price per GPU-hour at the end of a window, against the usual one: its mean over the window.';
