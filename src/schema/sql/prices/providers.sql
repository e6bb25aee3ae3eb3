create or replace function gpuledger.median_history(
  since timestamptz, until timestamptz, step interval,
  {{parameters: offer to max_gpu_count}}, in_currency text default 'USD'
) returns table (
  "time" timestamptz, gpu text, market text, ranked_currency text, median_price numeric, provider_count bigint,
  provider_names text[], provider_prices numeric[]
)
language sql stable set work_mem = '64MB' as $$
  select bucket_edges(since, until, step);

  select time, gpu, market, currency, to_money(percentile_cont(0.5) within group (order by price)), count(price),
    array_agg(provider), array_agg(to_money(price))
  from (
    select time, gpu, market, currency, provider, best_price_micros / nullif(in_stock_micros, 0) as price
    from bucket_totals('prices', since, until, step, pack_filters({{arguments: offer}}), 'provider', upper(in_currency))
    -- Without this, each row would take the totals of all series into the sort.
    offset 0
  ) by_provider
  group by time, gpu, market, currency
  order by time, gpu, market, currency;
$$;
comment on function gpuledger.median_history is
  'The median over providers of their best prices per GPU-hour, in buckets of one step.'
  ' Never NULL: time, gpu, market, ranked_currency, provider_names, provider_prices.';

create or replace function gpuledger.provider_summary(
  since timestamptz, until timestamptz,
  {{parameters: offer to max_gpu_count}}, in_currency text default 'USD', quote numeric default null
) returns table (
  gpu text, market text, ranked_currency text, rank bigint, provider text, source text, in_stock boolean,
  is_observed boolean, ranked_price numeric, best_price numeric, best_extras_per_gpu_hour numeric, gpu_count int,
  prepaid_hours numeric, usual_price numeric, currency text, in_stock_ratio float8, in_stock_hours float8,
  observed_hours float8, median_price numeric, provider_count bigint, median_change_percent float8,
  median_since timestamptz, cheaper_than_quote bigint, quote_percent_above_median float8, percent_above_median float8,
  unconverted_currencies text[], gpu_model text, index_segment text, index_provider_count bigint, index_price numeric,
  index_low_price numeric, index_high_price numeric, quote_percent_above_index float8, quote_verdict text,
  on_demand_index_price numeric, break_even_use_ratio float8
)
language sql stable as $$
  select bucket_edges(since, until, '1 day');

  with stock (name, ratio) as materialized (
    select array[gpu, market, provider], seconds_in(in_stock) / nullif(seconds_in(observed), 0)
    from stock_series(clamp_window(since, until), pack_filters({{arguments: offer}}), 'provider')
  ),
  figures as materialized (
    select figure.*, stock.ratio as in_stock_ratio,
      (select min(day) from generate_subscripts(daily_best_prices, 1) day where daily_best_prices[day] is not null)
        as first_day
    from pack_filters({{arguments: offer}}) as wanted, price_figures(
      since, until, wanted, upper(in_currency), 'provider',
      array(select offer from ranked_offers(least(until, now()), wanted, in_currency, 'provider', max_rank => 1) offer)
    ) figure
    left join stock on stock.name = array[gpu, market, provider]
  ),
  started as (
    select gpu, market, currency, start_day, best_price as price,
      case when start_day < cardinality(daily_best_prices) then daily_best_prices[start_day] end as start_price
    from (select *, min(first_day) over (partition by gpu, market, currency) as start_day from figures) with_start
  ),
  medians as (
    select gpu, market, currency, start_day, count(price) as provider_count,
      percentile_cont(0.5) within group (order by price) as median,
      -- The movement is taken over the providers that have both prices, or one that came or went would seem to move it.
      percentile_cont(0.5) within group (order by price) filter (where start_price is not null)
        / percentile_cont(0.5) within group (order by start_price) filter (where price is not null) - 1 as movement,
      case when currency = upper(in_currency) then quote end as own_quote,
      count(*) filter (where price < quote) as cheaper
    from started
    group by gpu, market, currency, start_day
  ),
  -- A quote is held against the index of the window's last day.
  -- The break-even is against renting on demand, whatever markets were asked for. So the column "markets" takes the
  -- place of that argument.
  market_choice (is_on_demand, markets) as (
    values (false, markets), (true, array(select unnest(markets) intersect select unnest(on_demand_markets())))
  ),
  verdicts as materialized (
    select distinct on (is_on_demand, gpu_model) is_on_demand, gpu_model, segment, provider_count, median_price, low_price, high_price,
      100 * (quote / median_price - 1)::float8 as percent_above,
      case when quote < low_price then 'good' when quote <= high_price then 'fair' when quote > high_price then 'high' end as word
    from market_choice, gpuledger.price_index(
      day_of(least(until, now())), just_after(least(until, now())), '1 day', {{arguments: offer}},
      in_currency => in_currency
    )
    where quote is not null and currency = upper(in_currency)
    order by is_on_demand, gpu_model, segment_rank(segment, median_price is not null)
  )
  select gpu, market, currency,
    case when best_price is not null then rank() over (partition by gpu, market, currency order by best_price) end,
    figures.provider, best_source, in_stock, is_observed, best_price, own_price, own_extras,
    best_gpu_count, best_prepaid_hours, usual_price, coalesce(own_currency, currency), in_stock_ratio,
    in_stock_hours, observed_hours, to_money(median), medians.provider_count, 100 * movement,
    case when movement is not null then (bucket_edges(since, until, '1 day'))[start_day] end,
    case when own_quote is not null then cheaper end, 100 * (own_quote::float8 / median - 1),
    100 * (best_price::float8 / nullif(median, 0) - 1), unconverted_currencies, gpu_model, verdict.segment,
    case when quote is not null then coalesce(verdict.provider_count, 0) end,
    verdict.median_price, verdict.low_price, verdict.high_price, verdict.percent_above, verdict.word,
    on_demand.median_price, (quote / nullif(on_demand.median_price, 0))::float8
  from figures
  join medians using (gpu, market, currency)
  join (select gpu, min(gpu_model) as gpu_model from offer_kinds group by gpu) model using (gpu)
  left join (select * from verdicts where not is_on_demand) verdict using (gpu_model)
  left join (select * from verdicts where is_on_demand) on_demand using (gpu_model)
  order by gpu, is_list(market), market, currency <> upper(in_currency), currency, best_price, usual_price, figures.provider;
$$;
comment on function gpuledger.provider_summary is
  'Each provider''s best and usual price and its stock, beside the median over providers, and a verdict on a quote.'
  ' best_price and its extras are in currency, and other prices in ranked_currency. median_change_percent is since'
  ' median_since, over the providers with a price at both times. A commitment at the quote beats on-demand above'
  ' break_even_use_ratio.'
  ' Never NULL: gpu, market, currency, ranked_currency, is_observed, in_stock_hours, observed_hours, provider_count,'
  ' unconverted_currencies, gpu_model.';
