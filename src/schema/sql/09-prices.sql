-- This is several times quicker than round(price::numeric, 6), which goes through text. The small addend makes a half
-- that floating point has left just short round up, as it does in price_per_gpu_hour.
create function to_money(price float8) returns numeric
language sql immutable parallel safe
return (price * 1e6::float8 + 1e-5::float8)::bigint * 0.000001;

create or replace function gpuledger.price_history(
  since timestamptz, until timestamptz, step interval,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null, split_by text default null,
  max_gpu_count int default null
) returns table (
  "time" timestamptz, gpu text, market text, currency text, provider text, region text,
  min_price_per_gpu_hour numeric, avg_best_price_per_gpu_hour numeric, avg_price_per_gpu_hour numeric,
  in_stock_hours float8, observed_hours float8, complete_hours float8, source text
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select bucket_edges(since, until, step),
    check_choice('split_by', coalesce(split_by, 'region'), '{provider,region,source}');

  select bucket.time, series.gpu, series.market, currency, series.provider, series.region,
    to_money(min_price),
    to_money(best_price_seconds / in_stock_seconds),
    case when in_stock_seconds > 0 then to_money(price_seconds / offer_seconds) end,
    in_stock_seconds / 3600,
    observed_seconds / 3600,
    complete_seconds / 3600,
    series.source
  from offer_series(
      clamp_window(since, until),
      pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, max_gpu_count),
      split_by
    ) series,
    unnest(series.currencies) as currency,
    bucket_totals(
      series.keys, currency, price_observed(series.keys, currency, series.fresh), series.complete,
      (select bucket_edges(since, until, step)), date_part('epoch', step)
    ) bucket
  order by bucket.time, series.gpu, series.market, currency, series.provider, series.region, series.source;
$$;
comment on function gpuledger.price_history is
  'Prices per GPU-hour of offers in stock, weighted by time, in buckets of one step. split_by: provider, region or source.';

-- Returns each series in each of its currencies, with its figures over a window and its best offer at the end of it.
create function price_figures(since timestamptz, until timestamptz, wanted filters, split_by text default null)
returns table (
  gpu text, market text, provider text, currency text, keys bigint[], fresh tstzmultirange,
  in_stock boolean, is_observed boolean, missing_sources text[], best offer_rows,
  usual_price numeric, min_price numeric, in_stock_hours float8, observed_hours float8, daily_best_prices numeric[]
)
language sql stable rows 50 set jit = off as $$
  with ending (at) as (select least(until, now())),
  present as (
    select gpu, market, provider, keys, fresh, missing_sources
    from ending, offer_series(tstzrange(at, at + interval '1 microsecond'), wanted, split_by)
    where at >= (select gpuledger.pruned_before())
  ),
  cheapest as (
    select distinct on (1, 2, 3, 4) (offer).gpu, (offer).market,
      case when split_by = 'provider' then (offer).provider end as provider, (offer).currency, offer
    from ending, ranked_offers(at, wanted, null)
    order by 1, 2, 3, 4, rank
  )
  select series.gpu, series.market, series.provider, priced.currency, series.keys, series.fresh,
    case when not is_list(series.market) and not isempty(stock_observed(present.keys, present.fresh)) then
      not isempty(time_in_stock(present.keys, present.fresh))
    end,
    known.is_observed, present.missing_sources, case when known.is_observed then cheapest.offer end,
    totals.*
  from offer_series(clamp_window(since, until), wanted, split_by) series
  cross join unnest(series.currencies) as priced (currency)
  left join present on (present.gpu, present.market) = (series.gpu, series.market)
    and present.provider is not distinct from series.provider
  left join cheapest on (cheapest.gpu, cheapest.market, cheapest.currency) = (series.gpu, series.market, priced.currency)
    and cheapest.provider is not distinct from series.provider
  cross join lateral (
    select coalesce(not isempty(price_observed(present.keys, priced.currency, present.fresh)), false) offset 0
  ) known (is_observed)
  cross join lateral (
    select
      -- A mean of some minutes says nothing of what is usual.
      case when sum(observed_seconds) >= least(72 * 3600, seconds_between(since, least(until, now())) / 2) then
        to_money(sum(best_price_seconds) / nullif(sum(in_stock_seconds), 0))
      end,
      to_money(min(min_price)), coalesce(sum(in_stock_seconds), 0) / 3600, coalesce(sum(observed_seconds), 0) / 3600,
      array_agg(to_money(best_price_seconds / in_stock_seconds) order by time)
    from bucket_totals(
      series.keys, priced.currency, price_observed(series.keys, priced.currency, series.fresh), '{}',
      (select bucket_edges(since, until, '1 day')), 86400, wants_all_offers => false
    )
  ) totals
$$;

create or replace function gpuledger.price_summary(
  since timestamptz, until timestamptz,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null, max_gpu_count int default null
) returns table (
  gpu text, market text, currency text, in_stock boolean, best_price numeric, percent_above_usual float8,
  usual_price numeric, min_price numeric, in_stock_hours float8, observed_hours float8, daily_best_prices numeric[],
  best_extras_per_gpu_hour numeric, is_observed boolean, missing_sources text[]
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select bucket_edges(since, until, '1 day');

  select gpu, market, currency, in_stock, (best).price_per_gpu_hour,
    100 * ((best).price_per_gpu_hour / nullif(usual_price, 0) - 1)::float8,
    usual_price, min_price, in_stock_hours, observed_hours, daily_best_prices,
    round((best).extras_per_hour / (best).gpu_count, 6), is_observed, missing_sources
  from price_figures(
    since, until, pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, max_gpu_count)
  )
  order by gpu, market, currency;
$$;
comment on function gpuledger.price_summary is
  'The best price per GPU-hour at the end of a window, against the usual one: its mean over the window.';
