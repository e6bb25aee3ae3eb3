-- Sums up each GPU model over its labels. Like the index, it is about renting on demand unless other markets are named.
create or replace function gpuledger.model_summary(
  since timestamptz, until timestamptz, {{parameters: offer}}, in_currency text default 'USD'
) returns table (
  gpu_model text, labels text[], best_price numeric, ranked_currency text, best_price_per_gb numeric,
  best_gpu text, best_market text, best_provider text, best_gpu_count int, best_prepaid_hours numeric, best_extras_per_gpu_hour numeric,
  index_price numeric, index_segment text, change_percent float8,
  in_stock boolean, offers bigint, in_stock_ratio float8, provider_count bigint, other_markets text[],
  is_observed boolean, missing_sources text[], unconverted_currencies text[]
)
language plpgsql stable set work_mem = '64MB' as $$
#variable_conflict use_column
declare
  within constant tstzrange := clamp_window(since, until);
  at constant timestamptz := least(until, now());
  asked constant filters := pack_filters({{arguments: offer}});
  in_any_market filters := asked;
  wanted filters := asked;
begin
  in_any_market.markets := null;
  markets := coalesce(wanted.markets, on_demand_markets());
  wanted.markets := markets;
  in_currency := upper(in_currency);

  return query
  -- Unless markets are named, a model that is offered only in the others has a row too.
  with label as materialized (
    select gpu, min(gpu_model) as gpu_model from wanted_kinds(asked) where gpu is not null group by gpu
  ),
  listed as (
    select gpu_model, count(*) filter (where is_wanted and not is_list(market)) as offers,
      count(distinct provider) filter (where is_wanted) as providers, bool_or(is_wanted and provider is null) as has_unnamed,
      array_agg(distinct market) filter (where not is_wanted) as other_markets
    from available_offers(at, in_any_market)
    join label using (gpu),
      lateral (select market = any (markets)) own (is_wanted)
    where state = 'known'
    group by gpu_model
  ),
  priced as materialized (
    select gpu_model, best.*
    from gpuledger.best_prices(at - interval '1 second', at, {{arguments: offer}}, in_currency => in_currency) best
    join label using (gpu)
    where is_observed is not null and coalesce(rank, 1) = 1
  ),
  -- An offer in stock goes before a list price, and a price that could be converted before one that could not.
  best as (
    select distinct on (gpu_model) * from priced
    where best_price is not null
    order by gpu_model, is_list(market), ranked_currency <> in_currency, ranked_currency, best_price, gpu, market
  ),
  seen as (
    select gpu_model, bool_or(in_stock) as has_stock, every(in_stock is not null) filter (where not is_list(market)) as is_stock_known,
      every(is_observed) as is_observed,
      array_agg(distinct stale) filter (where stale is not null) as missing_sources,
      array_agg(distinct other) filter (where other is not null) as unconverted_currencies
    from priced
    left join unnest(missing_sources, unconverted_currencies) lacking (stale, other) on true
    -- A label that only retired sources have listed says nothing of the present.
    where is_observed or missing_sources <> '{}' or not exists (select from priced sibling where sibling.gpu_model = priced.gpu_model and is_observed)
    group by gpu_model
  ),
  -- As within one series, a stale offer hides the time in which no other is in stock.
  stock as (
    select gpu_model, seconds_in(range_agg(in_stock))
      / nullif(seconds_in(range_agg(observed) - range_agg(hidden) + range_agg(in_stock)), 0) as ratio
    from stock_series(within, wanted)
    join label using (gpu)
    group by gpu_model
  ),
  -- The index is that of the last step. The change compares that step directly with the first that has a price, so that it
  -- shows the cuts which providers make one after another.
  indexed as (
    select distinct on (gpu_model) gpu_model, segment, to_money(quartiles[2]) as median_price,
      case when first < last then change_percent end as change_percent
    from index_tables(
        least(since, at), just_after(at), case when at - since > '48 hours' then interval '1 day' else interval '1 hour' end,
        wanted, in_currency, null
      ),
      array_length(prices, 2) as last,
      lateral (select step from generate_series(1, last) as step where 'infinity' > any (prices[:][step:step]) limit 1) priced (first),
      index_figures(array(
        select array[early, late] from (select unnest(prices[:][first:first]), unnest(prices[:][last:last])) provider (early, late)
      ))
    where currency = in_currency and bucket = 2 and provider_count > 0
    order by gpu_model, segment_rank(segment, quartiles is not null)
  )
  select gpu_model, labels, best.best_price, coalesce(best.ranked_currency, in_currency), best.ranked_price_per_gb,
    best.gpu, best.market, best.provider, best.gpu_count, best.prepaid_hours, best.best_extras_per_gpu_hour,
    median_price, segment, change_percent,
    case when has_stock or is_stock_known then has_stock end,
    case when has_stock or is_stock_known then coalesce(listed.offers, 0) end, ratio,
    case when listed.providers > 0 then listed.providers when seen.is_observed is not false and has_unnamed is not true then 0 end,
    coalesce(other_markets, '{}'),
    coalesce(seen.is_observed, true), coalesce(seen.missing_sources, '{}'), coalesce(seen.unconverted_currencies, '{}')
  from (select gpu_model, array_agg(gpu order by gpu) as labels from label group by gpu_model) model
  left join listed using (gpu_model)
  left join best using (gpu_model)
  left join seen using (gpu_model)
  left join stock using (gpu_model)
  left join indexed using (gpu_model)
  order by listed.providers desc nulls last, gpu_model;
end $$;
comment on function gpuledger.model_summary is
  'Each GPU model''s best price, index, stock and providers at the end of a window, and the median change of the providers that had a price at both of its ends.'
  ' The markets are on_demand and list unless others are named. Unless is_observed, a stale offer may be cheaper than best_price.'
  ' Never NULL: gpu_model, labels, ranked_currency, other_markets, is_observed, missing_sources, unconverted_currencies.';
