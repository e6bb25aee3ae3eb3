-- Prices and stock are both made of series. A series is one GPU in one market, and one provider, region or source
-- when it is split. "keys" are always the offers of one series.

-- Returns the observed periods in which each of the offers was in stock, or listed if it is a list price, with its price per GPU-hour.
create function stock_periods(keys bigint[], observed tstzmultirange)
returns table (since timestamptz, until timestamptz, price float8, currency text)
language sql stable as $$
  with span as materialized (
    select span.*
    from (
        select offer.key, offer.gpu_count, feed.fresh_until,
          coalesce(
            (select max(valid_from) from offer_spans where key = offer.key and valid_from <= lower(observed)),
            lower(observed)
          ) as first_from
        from offers offer
        join feeds feed on feed.id = offer.feed_id
        where offer.key = any (keys)
        offset 0
      ) offer,
      -- "offset 0" holds the planner to one index range for each offer, whose cost does not grow with history.
      lateral (
        select valid_from as since, least(valid_to, offer.fresh_until) as until,
          observed @> tstzrange(valid_from, least(valid_to, offer.fresh_until)) as is_whole,
          price_per_hour::float8 / offer.gpu_count as price, currency
        from offer_spans
        where key = offer.key and valid_from >= offer.first_from and valid_from < upper(observed)
          and stock <> 'unavailable'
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

-- Returns the observed time in which at least one of the offers was in stock.
create function time_in_stock(keys bigint[], observed tstzmultirange) returns tstzmultirange
language sql stable as $$
  select coalesce(range_agg(tstzrange(since, until)), '{}') from stock_periods(keys, observed)
$$;

-- A series is observed while any of its feeds is fresh, except where a stale offer could change the answer. An offer is
-- stale when its feed is, when it could not be read, or in a dropout. It counts for six hours, and is then left out.
--
-- Here feed B goes stale at hour 1, while feed A keeps an offer at 2 in stock:
--
--     hour                    0   1   2   3   4   5   6   7   8
--     A's offer at 2          [--------------------------------
--     B's offer at 1          [---)stale . . . . . . . . .)
--     best price                1 | unknown               | 2
--     in stock                  yes, all the time
--
-- Had B's offer cost 9, the best price would be 2 all the time. Had A sold out, stock would be unknown until hour 7.

-- Returns the periods within "fresh" in which each of the offers was stale, having been in stock when last seen.
create function stale_periods(keys bigint[], fresh tstzmultirange)
returns table (periods tstzmultirange, price float8, currency text)
language sql stable as $$
  select periods, price_per_hour::float8 / offer.gpu_count, span.currency
  from offers offer
  join feed_rows feed on feed.id = offer.feed_id
  cross join lateral (
    select * from offer_spans
    where key = offer.key and valid_to < coalesce(closed_at, 'infinity')
      and valid_to > lower(fresh) - interval '6 hours' and valid_to < upper(fresh)
    union all
    select * from offer_spans
    where key = offer.key and closed_as is null and valid_to is null and feed.known_until < upper(fresh)
    offset 0
  ) span
  cross join lateral (select least(span.valid_to, feed.known_until)) stale (since)
  cross join lateral (
    select fresh * multirange(tstzrange(
      since, greatest(since, least(since + interval '6 hours', coalesce(span.closed_at, feed.retired_at)))
    ))
  ) cut (periods)
  where offer.key = any (keys) and span.stock <> 'unavailable' and not isempty(periods)
$$;

-- Returns the time in which it was known whether a series was in stock.
create function stock_observed(keys bigint[], fresh tstzmultirange) returns tstzmultirange
language plpgsql stable set plan_cache_mode = force_generic_plan as $$
declare
  stale constant tstzmultirange := (select range_agg(periods) from stale_periods(keys, fresh));
begin
  return case when stale is null then fresh else fresh - (stale - time_in_stock(keys, stale)) end;
end $$;

-- Returns the time in which the best price of a series was known in one currency.
create function price_observed(keys bigint[], in_currency text, fresh tstzmultirange) returns tstzmultirange
language plpgsql stable set plan_cache_mode = force_generic_plan as $$
begin return (
  with stale as materialized (
    select price, range_agg(periods) as periods from stale_periods(keys, fresh)
    where currency = in_currency and price is not null
    group by price
  ),
  known as (
    select price, range_agg(tstzrange(since, until)) as periods
    from stock_periods(keys, (select range_agg(periods) from stale))
    where currency = in_currency and price is not null and exists (select from stale)
    group by price
  ),
  -- A stale offer hides the price except while one that costs no more is known to be in stock.
  hidden as (
    select stale_periods - union_of(known_periods) over (order by price) as periods
    from (
      select price, periods, '{}'::tstzmultirange from stale
      union all
      select price, '{}', periods from known
    ) by_price (price, stale_periods, known_periods)
  )
  select fresh - coalesce(range_agg(periods), '{}') from hidden
);
end $$;

-- A series exists if it was ever listed, so that a GPU which is sold out for the whole window still has its rows.
-- "fresh" is the time in which any of its feeds was fresh, and "complete" that in which none was stale.
create function offer_series(within tstzrange, wanted filters, split_by text default null) returns table (
  gpu text, market text, provider text, region text, source text, keys bigint[], currencies text[],
  fresh tstzmultirange, complete tstzmultirange, missing_sources text[]
)
language sql stable rows 50 set jit = off as $$
  with series as (
    select offer.gpu, offer.market,
      case when split_by = 'provider' then offer.provider end as provider,
      case when split_by = 'region' then offer.region end as region,
      case when split_by = 'source' then feed.source end as source,
      array_agg(distinct offer.key) as keys, array_remove(array_agg(distinct currency), '') as currencies,
      array_agg(distinct offer.feed_id) as feed_ids
    from wanted_offers(wanted) offer
    join feeds feed on feed.id = offer.feed_id
    cross join lateral (select unnest(offer.currencies)) currencies (currency)
    where offer.gpu is not null
    group by 1, 2, 3, 4, 5
  ),
  feed_time as materialized (
    select feed_id, source,
      range_agg(tstzrange(period.fresh_since, period.fresh_until)) * multirange(within) as fresh,
      range_agg(tstzrange(period.fresh_until, period.gap_until)) * multirange(within) as stale
    from feed_periods period
    join feeds feed on feed.id = period.feed_id
    where period.fresh_since < upper(within) and period.gap_until > lower(within)
    group by feed_id, source
  )
  select gpu, market, provider, region, series.source, keys, currencies, own.fresh, own.fresh - own.stale, own.missing
  from series, lateral (
    select coalesce(range_agg(fresh), '{}') as fresh, coalesce(range_agg(stale), '{}') as stale,
      coalesce(array_agg(distinct source) filter (where upper(stale) = upper(within)), '{}') as missing
    from feed_time
    where feed_id = any (feed_ids)
  ) own
$$;

-- Returns the seconds that some periods spend in each bucket.
create function seconds_by_bucket(periods tstzmultirange, edges timestamptz[]) returns table (bucket int, seconds float8)
language sql stable as $$
  select bucket, sum(seconds) from unnest(periods) as period, seconds_per_bucket(period, edges) group by bucket
$$;

-- Adds up one series in buckets of "width" seconds. Every mean over time is one of these totals divided by another.
--
-- Take two buckets of 10 seconds. Offer A costs 3 from second 2 to 16, and offer B costs 1 from second 8 to 12:
--
--     second   0 . 2 . . . . . 8 . 10. 12. . . 16. . . 20
--     A at 3       [---------------------------)
--     B at 1                   [-------)
--     best         3 3 3 3 3 3 1 1 1 1 3 3 3 3
--
--     total                 first bucket          second bucket
--     in_stock_seconds      8                     6                  with any offer in stock
--     best_price_seconds    6 * 3 + 2 * 1 = 20    2 * 1 + 4 * 3 = 14
--     offer_seconds         8 + 2 = 10            6 + 2 = 8          summed over the offers
--     price_seconds         8 * 3 + 2 * 1 = 26    6 * 3 + 2 * 1 = 20
--
-- So in the first bucket the mean best price is 20 / 8, and the mean price of all offers is 26 / 10.
--
-- With no currency, every offer counts and prices do not. The last two totals are a third of the work, and are 0
-- unless "wants_all_offers" asks for them.
create function bucket_totals(
  keys bigint[], in_currency text, observed tstzmultirange, complete tstzmultirange,
  edges timestamptz[], width float8, wants_all_offers boolean default true
) returns table (
  "time" timestamptz, observed_seconds float8, complete_seconds float8, in_stock_seconds float8, offer_seconds float8,
  price_seconds float8, best_price_seconds float8, min_price float8
)
-- PL/pgSQL keeps the plan, which takes longer to make than a series takes to run.
language plpgsql stable set plan_cache_mode = force_generic_plan as $$
#variable_conflict use_column
begin return query
  with offer_periods as materialized (
    select since, until, case when in_currency is null then 0 else price end as price
    from stock_periods(keys, observed)
    where in_currency is null or (currency = in_currency and price is not null)
  ),

  -- Part 1, the best price. A price is the best while it is on offer and no lower one is. In the example, 3 is on
  -- offer in [2, 16), and taking away the time of the cheaper offer leaves [2, 8) and [12, 16).
  time_by_price as (
    select price, range_agg(tstzrange(since, until)) as on_offer from offer_periods group by price
  ),
  best_periods as (
    select price, unnest(on_offer - union_of(on_offer) over cheaper) as period
    from time_by_price
    window cheaper as (order by price rows between unbounded preceding and 1 preceding)
  ),
  best_by_bucket as (
    select bucket, sum(seconds) as seconds, sum(seconds * price) as price_seconds, min(price) as min_price
    from best_periods, seconds_per_bucket(period, edges)
    group by bucket
  ),

  -- Part 2, all offers. Cutting each period at every edge would take periods times buckets. So a period is instead a
  -- step up at its start and a step down at its end. A step counts for the rest of its own bucket, and through a
  -- running total for the whole of every later one. A's step up at 2 gives the first bucket 10 - 2 = 8 seconds and
  -- the second all its 10, and its step down at 16 takes 20 - 16 = 4 of those back.
  period_seconds as (
    select date_part('epoch', since - edges[1]) as since, date_part('epoch', until - edges[1]) as until, price
    from offer_periods
    where wants_all_offers
    offset 0
  ),
  -- Periods that start and end in the same buckets are added up first, which leaves far fewer steps.
  period_groups as materialized (
    select floor(since / width)::int + 1 as first_bucket, floor(until / width)::int + 1 as last_bucket,
      count(*)::float8 as offers, sum(since) as since, sum(until) as until,
      sum(price) as price, sum(price * since) as price_since, sum(price * until) as price_until
    from period_seconds
    group by 1, 2
  ),
  steps (bucket, offers, at, price, price_at) as (
    select first_bucket, offers, since, price, price_since from period_groups
    union all
    select last_bucket, -offers, -until, -price, -price_until from period_groups
  ),
  steps_by_bucket as (
    select bucket, sum(offers) as offers, sum(price) as price,
      sum(offers * bucket * width - at) as own_offer_seconds, sum(price * bucket * width - price_at) as own_price_seconds
    from steps
    group by bucket
  )

  select edges[bucket],
    coalesce(observed_by_bucket.seconds, 0),
    coalesce(complete_by_bucket.seconds, 0),
    coalesce(best_by_bucket.seconds, 0),
    coalesce(own_offer_seconds, 0) + width * coalesce(sum(steps_by_bucket.offers) over earlier, 0),
    coalesce(own_price_seconds, 0) + width * coalesce(sum(steps_by_bucket.price) over earlier, 0),
    best_by_bucket.price_seconds,
    best_by_bucket.min_price
  from generate_series(1, cardinality(edges) - 1) as bucket
  left join seconds_by_bucket(observed, edges) observed_by_bucket using (bucket)
  left join seconds_by_bucket(observed * complete, edges) complete_by_bucket using (bucket)
  left join best_by_bucket using (bucket)
  left join steps_by_bucket using (bucket)
  window earlier as (order by bucket rows between unbounded preceding and 1 preceding);
end $$;
