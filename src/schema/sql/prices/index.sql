-- The index of a GPU model is worked out from a table of its providers' prices:
--
--                  day 1   day 2   day 3
--     provider A     2       2      2.2
--     provider B     3       3      3.3
--     provider C     4       4       -
--     provider D     -       9      9.9
--     median         3      3.5     3.3
--     link           -       1      1.1     the median of the ratios to the day before
--     change         0%      0%    +10%     the product of the links
--
-- A year of a large market has 250,000 such prices, which take several times as long as rows than as arrays. In these
-- arrays, infinity stands for no price.

create function segment_of(provider text) returns text
language sql immutable parallel safe
return case when provider in ('aws', 'azure', 'gcp', 'oracle') then 'hyperscaler' else 'neocloud' end;

-- Where one index must stand for a model, it is the first in this order: that of the neoclouds, unless only the other has a price.
create function segment_rank(segment text, has_price boolean) returns int
language sql immutable parallel safe
return case when has_price then 0 else 2 end + (segment <> 'neocloud')::int;

-- The index is about renting on demand, unless other markets are named.
create function on_demand_markets() returns text[]
language sql immutable parallel safe
return '{on_demand,list}'::text[];

create function least_of_each(these float8[], those float8[]) returns float8[]
language sql immutable strict parallel safe
return array(select least(this, that) from (select unnest(these), unnest(those)) pair (this, that));

create aggregate lowest_in_each_bucket(float8[]) (sfunc = least_of_each, stype = float8[]);

-- Takes a table of providers by bucket, and returns the figures of each bucket. The chain passes over a bucket that has no
-- price. It breaks where two neighbours share no provider, as nothing then says how prices have moved.
create function index_figures(prices float8[][])
returns table (bucket int, provider_count bigint, quartiles float8[], change_percent float8)
language sql immutable as $$
  select bucket, provider_count, case when provider_count >= 3 then quartiles end,
    case when has_price and bool_and(link is not null) over chain then
      round(1e11::float8 * (exp(sum(ln(link)) over chain) - 1)) / 1e9::float8 + 0
    end
  from (
      select bucket, has_price, own, lag(own, 1, own) over (partition by has_price order by bucket) as before
      from generate_subscripts(prices, 2) as bucket,
        lateral (select prices[:][bucket:bucket] offset 0) slice (own),
        lateral (select 'infinity' > any (own)) priced (has_price)
    ) neighbours,
    lateral (
      select count(*), percentile_cont('{0.25,0.5,0.75}'::float8[]) within group (order by price),
        percentile_cont(0.5) within group (order by price / price_before) filter (where price_before < 'infinity')
      from (select unnest(own), unnest(before)) provider (price, price_before)
      where price < 'infinity'
    ) figures (provider_count, quartiles, link)
  window chain as (partition by has_price order by bucket)
$$;

-- Returns the table of prices of each model, segment and currency, in that order. The edges are those of its buckets.
create function index_tables(since timestamptz, until timestamptz, step interval, wanted filters, in_currency text, calendar_zone text)
returns table (gpu_model text, segment text, currency text, left_out text[], prices float8[][], edges timestamptz[])
language plpgsql stable set work_mem = '64MB' as $$
#variable_conflict use_column
declare
  buckets record;
begin
  wanted.markets := coalesce(wanted.markets, on_demand_markets());
  select * into buckets from bucketing(since, until, step, in_currency, calendar_zone);

  return query
  with by_series as materialized (
    select (select gpu_model from offer_kinds where id = series.kind_ids[1]), segment_of(provider) as segment, provider, currency,
      unconverted_currencies,
      array(
        select coalesce(total / nullif(micros, 0), 'infinity')
        from (select unnest(totals.best_price_micros), unnest(totals.in_stock_micros)) bucket (total, micros)
      ) as prices
    from with_span_summaries(
        array(select offer_series('prices', clamp_window(since, until), wanted, 'provider', in_currency, buckets.all_rates)),
        buckets.pieces, buckets.edges, buckets.all_rates
      ) read,
      lateral (select (read.series).*) series,
      series_totals(read.series, span_summaries, buckets.pieces, buckets.edges, buckets.width, buckets.all_rates, only_best => true) totals
    where provider is not null and cardinality(buckets.edges) > 1 and 0 < any (totals.in_stock_micros)
  ),
  -- The providers that cannot be converted are left out, unless there are no others.
  currencies as (
    select gpu_model, segment, bool_or(currency = in_currency) as is_converted,
      array_agg(distinct other) filter (where other <> in_currency) as others
    from by_series, unnest(unconverted_currencies || currency) as other
    group by gpu_model, segment
  ),
  by_provider as (
    select gpu_model, segment, currency, lowest_in_each_bucket(prices) as prices
    from by_series
    group by gpu_model, segment, currency, provider
  )
  select gpu_model, segment, currency, coalesce(case when is_converted then others end, '{}'), prices, buckets.edges
  from (select gpu_model, segment, currency, array_agg(prices) as prices from by_provider group by 1, 2, 3) grouped
  join currencies using (gpu_model, segment)
  where currency = in_currency or is_converted is not true
  order by 1, 2, 3;
end $$;

create or replace function gpuledger.price_index(
  since timestamptz, until timestamptz, step interval,
  {{parameters: offer to max_gpu_count}}, in_currency text default 'USD', calendar_zone text default null
) returns table (
  "time" timestamptz, gpu_model text, segment text, median_price numeric, low_price numeric, high_price numeric,
  provider_count bigint, change_percent float8, currency text, unconverted_currencies text[]
)
language sql stable set work_mem = '64MB' as $$
  select edges[bucket], gpu_model, segment, to_money(quartiles[2]), to_money(quartiles[1]), to_money(quartiles[3]),
    provider_count, change_percent, currency, left_out
  from index_tables(since, until, step, pack_filters({{arguments: offer}}), upper(in_currency), calendar_zone) with ordinality,
    index_figures(prices)
  order by bucket, ordinality
$$;
comment on function gpuledger.price_index is
  'The market''s price per GPU-hour of each GPU model: the median and quartiles over providers, in buckets of one step.'
  ' Never NULL: time, gpu_model, segment, provider_count, currency, unconverted_currencies.';
