-- This is several times quicker than round(price::numeric, 6), which goes through text. The small addend makes a half
-- that floating point has left just short round up, as it does in price_per_gpu_hour.
create function to_money(price float8) returns numeric
language sql immutable parallel safe
return (price * 1e6::float8 + 1e-5::float8)::bigint * 0.000001;

create or replace function gpuledger.price_history(
  since timestamptz, until timestamptz, step interval, {{parameters: offer to multi_node}}, split_by text default null,
  max_gpu_count int default null, calendar_zone text default null, in_currency text default null
) returns table (
  "time" timestamptz, gpu text, market text, currency text, provider text, region text,
  min_price_per_gpu_hour numeric, avg_best_price_per_gpu_hour numeric, avg_price_per_gpu_hour numeric,
  in_stock_hours float8, observed_hours float8, complete_hours float8, source text, unconverted_currencies text[]
)
language sql stable set work_mem = '64MB' as $$
  select bucket_edges(since, until, step, calendar_zone),
    check_choice('split_by', coalesce(split_by, 'region'), '{provider,region,source}');

  select time, gpu, market, currency, provider, region,
    to_money(min_price),
    to_money(best_price_micros / nullif(in_stock_micros, 0)),
    to_money(price_micros / nullif(offer_micros, 0)),
    to_hours(in_stock_micros), to_hours(observed_micros), to_hours(complete_micros), source, unconverted_currencies
  from bucket_totals(
    'prices', since, until, step, pack_filters({{arguments: offer}}), split_by, upper(in_currency), calendar_zone
  );
$$;
comment on function gpuledger.price_history is
  'Prices per GPU-hour of offers in stock, weighted by time, in buckets of one step. split_by: provider, region or'
  ' source. avg_best_price_per_gpu_hour is the mean of the cheapest offer, and avg_price_per_gpu_hour that of all'
  ' offers.'
  ' Never NULL: time, gpu, market, currency, in_stock_hours, observed_hours, unconverted_currencies.';

-- Returns each series with its figures over a window and its best offer at the end of it. The caller hands it the cheapest
-- offers of that time, so that one which also lists them ranks them only once.
create function price_figures(
  since timestamptz, until timestamptz, wanted filters, in_currency text, split_by text, ranked ranked_offer[]
) returns table (
  gpu text, market text, provider text, currency text, in_stock boolean, is_observed boolean, missing_sources text[],
  best_price numeric, best_extras_per_gpu_hour numeric, best_source text, best_gpu_count int, best_prepaid_hours numeric,
  usual_price numeric, min_price numeric, in_stock_hours float8, observed_hours float8, daily_best_prices numeric[],
  own_price numeric, own_extras numeric, own_currency text, unconverted_currencies text[], percent_above_usual float8
)
-- Only a plan for these very offers knows how many there are. Any other would compare every series with every offer.
language plpgsql stable rows 50 set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
begin return query
  with cheapest as materialized (
    select gpu, market, case when split_by = 'provider' then provider end as provider, ranked_currency as currency, state,
      ranked_price as price, per_gpu(extras_per_hour * rate, gpu_count) as extras,
      price_per_gpu_hour as own_price, per_gpu(extras_per_hour, gpu_count) as own_extras, currency as own_currency,
      source, gpu_count, prepaid_hours
    from unnest(ranked)
    where rank <= 1
  ),
  -- Each series finds its offers by one hashed key, which may hold NULL.
  present as materialized (
    select array[gpu, market, provider] as name, bool_or(state = 'known') as has_known, bool_or(state = 'stale') as has_stale
    from cheapest
    group by 1
  )
  select series.gpu, series.market, series.provider, series.currency,
    case when not is_list(series.market) then is_in_stock(has_known, has_stale, has_fresh_feed) end, is_observed,
    case when least(until, now()) >= gpuledger.pruned_before() then sources_among(feed_ids, stale_feeds) end,
    shown.price, shown.extras, shown.source, shown.gpu_count, shown.prepaid_hours, totals.*,
    shown.own_price, shown.own_extras, shown.own_currency, unconverted_currencies,
    100 * (shown.price / nullif(totals.usual_price, 0) - 1)::float8
  from bucketing(since, until, '1 day', in_currency)
  cross join feeds_at(least(until, now()))
  cross join with_span_summaries(
    array(select offer_series('prices', clamp_window(since, until), wanted, split_by, in_currency, all_rates)), pieces, edges, all_rates
  ) read
  cross join lateral (select (read.series).*) series
  left join present on present.name = array[series.gpu, series.market, series.provider]
  left join cheapest best on array[best.gpu, best.market, best.provider, best.currency, best.state]
    = array[series.gpu, series.market, series.provider, series.currency, 'known']
  left join cheapest stale on array[stale.gpu, stale.market, stale.provider, stale.currency, stale.state]
    = array[series.gpu, series.market, series.provider, series.currency, 'stale']
  cross join lateral (select feed_ids && fresh_feeds and least(until, now()) >= gpuledger.pruned_before()) feeds (has_fresh_feed)
  cross join lateral (
    select has_fresh_feed and (stale.price < coalesce(best.price, 'infinity')) is not true
  ) known (is_observed)
  left join lateral (select best.* where is_observed) shown on true
  cross join lateral (
    select
      -- A mean of some minutes says nothing of what is usual.
      case when sum(daily.observed) >= least(micros_in('72 hours'), micros_in(least(until, now()) - since) / 2) then
        to_money(sum(best_price) / nullif(sum(in_stock), 0))
      end,
      to_money(nullif(min(min_price), 'infinity')), to_hours(coalesce(sum(in_stock), 0)), to_hours(coalesce(sum(daily.observed), 0)),
      array_agg(to_money(best_price / nullif(in_stock, 0)) order by day)
    from series_totals(read.series, span_summaries, pieces, edges, width, all_rates, only_best => true) days,
      unnest(micros_per_bucket(days.observed, edges, width), days.in_stock_micros, days.best_price_micros, days.min_prices)
        with ordinality as daily (observed, in_stock, best_price, min_price, day)
  ) totals (usual_price)
  -- A series whose offers are all superseded has not been delisted, and has no place in a ranking.
  where not exists (select from feeds where is_second_hand) or exists (
    select from offer_kinds kind join feeds on feeds.id = kind.feed_id
    where kind.id = any (series.kind_ids) and not (is_second_hand and is_superseded(kind.id, least(until, now())))
  );
end $$;

create or replace function gpuledger.price_summary(
  since timestamptz, until timestamptz, {{parameters: offer to max_gpu_count}}, in_currency text default null
) returns table (
  gpu text, market text, currency text, in_stock boolean, best_price numeric, percent_above_usual float8,
  usual_price numeric, min_price numeric, in_stock_hours float8, observed_hours float8, daily_best_prices numeric[],
  best_extras_per_gpu_hour numeric, is_observed boolean, missing_sources text[], unconverted_currencies text[]
)
language sql stable as $$
  select bucket_edges(since, until, '1 day');

  select gpu, market, currency, in_stock, best_price, percent_above_usual,
    usual_price, min_price, in_stock_hours, observed_hours, daily_best_prices, best_extras_per_gpu_hour, is_observed,
    missing_sources, unconverted_currencies
  from pack_filters({{arguments: offer}}) as wanted, price_figures(
    since, until, wanted, upper(in_currency), null,
    array(select offer from ranked_offers(least(until, now()), wanted, in_currency, max_rank => 1) offer)
  )
  order by gpu, market, currency;
$$;
comment on function gpuledger.price_summary is
  'The best price per GPU-hour at the end of a window, against the usual one: its mean over the window.'
  ' daily_best_prices has that mean for each UTC day.'
  ' Never NULL: gpu, market, currency, in_stock_hours, observed_hours, unconverted_currencies.';

create or replace function gpuledger.best_prices(
  since timestamptz, until timestamptz,
  {{parameters: offer to max_gpu_count}}, in_currency text default 'USD', max_rank int default 1
) returns table (
  gpu text, market text, currency text, in_stock boolean, rank bigint, price_per_gpu_hour numeric, price_per_hour numeric,
  extras_per_hour numeric, gpu_count int, provider text, data_center text, region text, country text, cloud_id text,
  source text, prepaid_hours numeric, ranked_price numeric, ranked_currency text, ranked_price_per_gb numeric,
  best_price numeric, percent_above_usual float8, usual_price numeric, min_price numeric, in_stock_hours float8,
  observed_hours float8, daily_best_prices numeric[], best_extras_per_gpu_hour numeric, is_observed boolean,
  missing_sources text[], unconverted_currencies text[]
)
language sql stable as $$
  select bucket_edges(since, until, '1 day');

  with offer as materialized (
    select * from ranked_offers(least(until, now()), pack_filters({{arguments: offer}}), in_currency, max_rank => max_rank)
  )
  select gpu, market, coalesce(currency, ranked_currency), in_stock, rank, price_per_gpu_hour, price_per_hour, extras_per_hour, gpu_count,
    offer.provider, data_center, region, country, cloud_id, source, prepaid_hours, ranked_price, ranked_currency,
    ranked_price_per_gb, best_price, percent_above_usual, usual_price, min_price, in_stock_hours, observed_hours,
    daily_best_prices, best_extras_per_gpu_hour, is_observed, missing_sources, unconverted_currencies
  from price_figures(
    since, until, pack_filters({{arguments: offer}}), upper(in_currency), null, array(select offer::ranked_offer from offer)
  ) series (gpu, market, provider, ranked_currency)
  -- An offer that has no rate is left out of its series, so it has a row with none of the series' figures.
  full join (select * from offer where state = 'known' and price_per_gpu_hour is not null) offer using (gpu, market, ranked_currency)
  order by gpu, is_list(market), market, ranked_currency <> upper(in_currency), ranked_currency, rank
$$;
comment on function gpuledger.best_prices is
  'The cheapest offers at the end of a window, each beside the row of price_summary for its GPU and market, which is in ranked_currency.'
  ' Never NULL: gpu, market, currency, ranked_currency.';
