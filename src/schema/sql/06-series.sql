-- What prices and stock are both made of.

-- The observed periods in which each offer of a series was in stock, with its price per GPU-hour.
create or replace function gpuledger_private.stock_periods(keys bigint[], in_regions text[], observed tstzmultirange)
returns table (since timestamptz, until timestamptz, price float8, currency text)
language sql stable as $$
  with span as materialized (
    select span.*
    from (
        select offer.key, offer.gpu_count, cardinality(offer.regions) > 1 as has_moved, feed.fresh_until,
          coalesce(
            (
              select max(valid_from) from gpuledger_private.offer_spans
              where key = offer.key and valid_from <= lower(observed)
            ),
            lower(observed)
          ) as first_from
        from gpuledger_private.offers offer
        join gpuledger_private.feeds feed on feed.id = offer.feed_id
        where offer.key = any (keys)
        offset 0
      ) offer,
      -- "offset 0" holds the planner to one index range for each offer, whose cost does not grow with history.
      lateral (
        select valid_from as since, least(valid_to, offer.fresh_until) as until,
          observed @> tstzrange(valid_from, least(valid_to, offer.fresh_until)) as is_whole,
          price_per_hour::float8 / offer.gpu_count as price, currency
        from gpuledger_private.offer_spans
        where key = offer.key and valid_from >= offer.first_from and valid_from < upper(observed)
          and stock <> 'unavailable'
          and (not offer.has_moved or gpuledger_private.is_among(
            (select coalesce(region, '') from gpuledger_private.offer_terms where key = terms_key), in_regions
          ))
        offset 0
      ) span
  )
  -- Nearly every span is observed whole, and cutting one costs more the more gaps there are.
  select since, until, price, currency from span where is_whole
  union all
  select lower(piece), upper(piece), price, currency
  from span, unnest(observed * multirange(tstzrange(since, until))) as piece
  where not is_whole
$$;

-- When at least one offer of a series was in stock.
create or replace function gpuledger_private.in_stock(keys bigint[], in_regions text[], observed tstzmultirange)
returns tstzmultirange
language sql stable as $$
  select coalesce(range_agg(tstzrange(since, until)), '{}')
  from gpuledger_private.stock_periods(keys, in_regions, observed)
$$;

-- The part of its feeds' fresh time in which a series was observed. An offer that could not be read may have been in
-- stock, so while its state has lapsed, finding no other offer is not finding the series sold out.
create or replace function gpuledger_private.observed(keys bigint[], in_regions text[], fresh tstzmultirange)
returns tstzmultirange
language plpgsql stable set plan_cache_mode = force_generic_plan as $$
declare
  lapsed constant tstzmultirange := fresh * (
    select range_agg(tstzrange(valid_to, greatest(valid_to, coalesce(closed_at, feed.retired_at, 'infinity'))))
    from gpuledger_private.offer_spans
    join gpuledger_private.offers offer using (key)
    join gpuledger_private.feeds feed on feed.id = offer.feed_id
    where key = any (keys) and valid_to < coalesce(closed_at, 'infinity')
      and valid_to < upper(fresh) and coalesce(closed_at, 'infinity') > lower(fresh)
  );
begin
  if lapsed is null or isempty(lapsed) then
    return fresh;
  end if;
  return fresh - (lapsed - gpuledger_private.in_stock(keys, in_regions, lapsed));
end $$;

-- A series is one GPU in one market, and one provider or region when split. It exists if it was ever listed, so
-- that a GPU which is sold out for the whole window still has its rows.
create or replace function gpuledger_private.offer_series(
  within tstzrange, gpus text[], markets text[], providers text[], in_regions text[], countries text[], sources text[],
  min_gpu_count int, is_multi_node boolean, split_by text default null
) returns table (
  gpu text, market text, provider text, region text,
  keys bigint[], regions text[], currencies text[], observed tstzmultirange
)
language sql stable as $$
  select offer.gpu, offer.market, split.provider, nullif(split.region, ''),
    array_agg(distinct offer.key),
    case when split_by = 'region' then array[split.region] else in_regions end,
    array_remove(array_agg(distinct currency), ''),
    gpuledger_private.observed(
      array_agg(distinct offer.key),
      case when split_by = 'region' then array[split.region] else in_regions end,
      gpuledger_private.all_fresh(array_agg(distinct offer.feed_id), within)
    )
  from gpuledger_private.matching_offers(
      gpus, markets, providers, in_regions, countries, sources, min_gpu_count, is_multi_node
    ) offer,
    lateral (select unnest(offer.currencies)) currencies (currency),
    lateral (
      select case when split_by = 'provider' then offer.provider end,
        unnest(case when split_by = 'region' then offer.regions else '{null}' end)
    ) split (provider, region)
  where offer.gpu is not null and (split.region is null or gpuledger_private.is_among(split.region, in_regions))
  group by offer.gpu, offer.market, split.provider, split.region
$$;

-- The seconds that a period spends in each bucket.
create or replace function gpuledger_private.cut(period tstzrange, edges timestamptz[])
returns table (bucket int, seconds float8)
language sql stable as $$
  select bucket, date_part('epoch', least(upper(period), edges[bucket + 1]) - greatest(lower(period), edges[bucket]))
  from (
    select generate_series(
      width_bucket(lower(period), edges), width_bucket(upper(period) - interval '1 microsecond', edges)
    )
  ) buckets (bucket)
$$;

-- One series, integrated over time in buckets of "width" seconds.
-- With no currency, every offer counts and prices do not. offer_seconds and price_seconds, which the means over all
-- offers are made of, are a third of the work and are 0 unless wanted.
create or replace function gpuledger_private.integrate(
  keys bigint[], in_regions text[], in_currency text, observed tstzmultirange, edges timestamptz[], width float8,
  wants_means boolean default true
) returns table (
  "time" timestamptz, observed_seconds float8, in_stock_seconds float8, offer_seconds float8,
  price_seconds float8, best_price_seconds float8, min_price float8
)
-- PL/pgSQL keeps the plan, which takes longer to make than a series takes to run.
language plpgsql stable set plan_cache_mode = force_generic_plan as $$
#variable_conflict use_column
begin return query
  with periods as materialized (
    select since, until, case when in_currency is null then 0 else price end as price
    from gpuledger_private.stock_periods(keys, in_regions, observed)
    where in_currency is null or (currency = in_currency and price is not null)
  ),
  -- A price is the best while it is on offer and no lower one is.
  best as (
    select price, unnest(on_offer - gpuledger_private.union_of(on_offer) over cheaper) as period
    from (select price, range_agg(tstzrange(since, until)) as on_offer from periods group by price) prices
    window cheaper as (order by price rows between unbounded preceding and 1 preceding)
  ),
  best_by_bucket as (
    select bucket, sum(seconds) as seconds, sum(seconds * price) as price_seconds, min(price) as min_price
    from best, gpuledger_private.cut(period, edges)
    group by bucket
  ),
  observed_by_bucket as (
    select bucket, sum(seconds) as seconds
    from unnest(observed) as period, gpuledger_private.cut(period, edges)
    group by bucket
  ),
  -- A period is a step up at its start and a step down at its end, however many buckets lie between. A step counts
  -- for the rest of its own bucket, and through the running total for the whole of every later one. Periods that
  -- start and end in the same buckets are added up first.
  ends as materialized (
    select floor(since / width)::int + 1 as first_bucket, floor(until / width)::int + 1 as last_bucket,
      count(*)::float8 as offers, sum(since) as since, sum(until) as until,
      sum(price) as price, sum(price * since) as price_since, sum(price * until) as price_until
    from (
      select date_part('epoch', since - edges[1]), date_part('epoch', until - edges[1]), price
      from periods
      where wants_means
      offset 0
    ) seconds (since, until, price)
    group by 1, 2
  ),
  steps as (
    select bucket, sum(offers) as offers, sum(price) as price,
      sum(offers * bucket * width - at) as offer_seconds, sum(price * bucket * width - price_at) as price_seconds
    from (
      select first_bucket, offers, since, price, price_since from ends
      union all
      select last_bucket, -offers, -until, -price, -price_until from ends
    ) step (bucket, offers, at, price, price_at)
    group by bucket
  )
  select edges[bucket],
    coalesce(observed_by_bucket.seconds, 0),
    coalesce(best_by_bucket.seconds, 0),
    coalesce(steps.offer_seconds, 0) + width * coalesce(sum(steps.offers) over earlier, 0),
    coalesce(steps.price_seconds, 0) + width * coalesce(sum(steps.price) over earlier, 0),
    best_by_bucket.price_seconds,
    best_by_bucket.min_price
  from generate_series(1, cardinality(edges) - 1) as bucket
  left join observed_by_bucket using (bucket)
  left join best_by_bucket using (bucket)
  left join steps using (bucket)
  window earlier as (order by bucket rows between unbounded preceding and 1 preceding);
end $$;
