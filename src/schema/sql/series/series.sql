-- Prices and stock are both made of series. A series is one GPU in one market, and one provider, region or source
-- when it is split. It exists if it was ever listed, so that a GPU which is sold out for a whole window has its rows.

create type series as (
  gpu text, market text, provider text, region text, source text,
  -- This is NULL in a series of stock, in which every offer counts and prices do not.
  currency text,
  -- A converted series also has the offers in other currencies, except where those had no rate.
  is_converted boolean, unconverted_currencies text[],
  kind_ids bigint[], feed_ids int[],
  -- The scope that has exactly these kinds of offers, if there is one. Its summaries are then those of the series.
  scope_id bigint,
  -- The time in which any of its feeds was fresh, and the part of that in which none was stale.
  fresh tstzmultirange, complete tstzmultirange
);

-- Returns whether a scope has summaries that fit a step. Those with negative ids have hourly ones besides the daily ones.
create function has_summaries(scope_id bigint, step interval) returns boolean
language sql immutable parallel safe
return scope_id is not null and (scope_id < 0 or micros_in(step) % micros_in('24 hours') = 0);

-- Returns whether some kinds had an offer in one currency during some periods, in stock or stale.
create function has_prices(kind_ids bigint[], in_currency text, periods tstzmultirange) returns boolean
language sql stable set enable_seqscan = off set enable_bitmapscan = off as $$
  select exists (
    select from kinds_in(in_currency, kind_ids) as own_kind_ids, stock_spans(own_kind_ids, lower(periods), upper(periods))
    where currency = in_currency and price is not null
      and periods && tstzrange(in_stock_since, greatest(in_stock_since, in_stock_until, stale_until))
  )
$$;

-- Returns the currencies of the series to which a kind of offers may belong.
create function series_currencies(measure text, currencies text[], in_currency text) returns text[]
language sql immutable parallel safe
return case when measure = 'stock' then '{stock}' when in_currency is null then currencies else currencies || '{*}' end;

-- Returns in order the series of prices, or those of stock, of which a list price has none. Prices have a series for
-- each currency, unless in_currency is given and some offer in the window can be converted to it. Here '*' stands for
-- all the currencies together.
create function offer_series(
  measure text, within tstzrange, wanted filters, split_by text default null,
  in_currency text default null, all_rates daily_rates[] default null
) returns setof series
-- Its plan takes longer to make than to run, and PL/pgSQL keeps it.
language plpgsql stable rows 50 set work_mem = '64MB' set plan_cache_mode = force_generic_plan as $$
begin return query
  with member as (
    select gpu, market,
      case when split_by = 'provider' then provider end as provider,
      case when split_by = 'region' then region end as region,
      case when split_by = 'source' then (select source from feeds where id = feed_id) end as source,
      unnest(series_currencies(measure, currencies, in_currency)) as currency, id, feed_id
    from wanted_kinds(wanted)
    where gpu is not null and (measure = 'prices' or not is_list(market))
  ),
  -- The ids of kinds are digests, so two sets of them have the same "xor" only if they are the same set.
  by_currency as materialized (
    select gpu, market, provider, region, source, currency, array_agg(id) as kind_ids, bit_xor(id) as kinds_digest,
      array_agg(feed_id) as own_feed_ids
    from member
    group by gpu, market, provider, region, source, currency
  ),
  -- A currency is left out if it has an offer at a time with no rate.
  rated as (
    select by_currency.*, whole * rated as rated_time,
      case when not rated @> whole then has_prices(kind_ids, currency, whole - rated) end as is_left_out
    from (select (all_rates[1]).rated) window_time (whole), by_currency
    left join unnest(all_rates) using (currency)
  ),
  -- A feed that lists the GPU in any currency would have told of an offer in this one.
  grouped as (
    select *, concatenation(own_feed_ids) filter (where currency <> '*') over same_series as feed_ids,
      array_agg(currency) filter (where is_left_out) over same_series as left_out
    from rated
    window same_series as (partition by gpu, market, provider, region, source)
  ),
  -- A currency with a rate is convertible, unless it has no offer then while some other offer is left out.
  judged as (
    select *, array_agg(currency) filter (
      where case when not isempty(rated_time) then left_out is null or has_prices(kind_ids, currency, rated_time) end
    ) over (partition by gpu, market, provider, region, source) as convertible
    from grouped
  ),
  -- Of several scopes with the same kinds, the lowest id is one with hourly summaries, if any has them.
  scopes as materialized (
    select currency, kinds_digest, min(scope_id) as scope_id
    from (
      select currency, scope_id, bit_xor(digest) as kinds_digest
      from (
          select currencies, scope_id, bit_xor(id) as digest
          from (
            select id, currencies, unnest(scope_ids) as scope_id from offer_kinds where (gpu, market) in (select gpu, market from by_currency)
          ) member
          group by currencies, scope_id
        ) alike,
        lateral (select unnest(series_currencies(measure, currencies, in_currency))) own (currency)
      group by currency, scope_id
    ) scope
    group by currency, kinds_digest
  ),
  feed_time as materialized (
    select feed_id,
      range_agg(tstzrange(period.fresh_since, period.fresh_until)) * multirange(within) as fresh,
      range_agg(tstzrange(period.fresh_until, period.gap_until)) * multirange(within) as stale
    from feed_periods period
    where period.fresh_since < upper(within) and period.gap_until > lower(within)
    group by feed_id
  )
  select gpu, market, provider, region, source, case when currency = '*' then in_currency when measure = 'prices' then currency end,
    currency = '*', array(select unnest(left_out) where convertible is not null order by 1), kind_ids, feed_ids, scope_id,
    own.fresh, own.fresh - own.stale
  from judged
  left join scopes using (currency, kinds_digest)
  cross join lateral (
    select coalesce(range_agg(fresh), '{}') as fresh, coalesce(range_agg(stale), '{}') as stale
    from feed_time
    where feed_id = any (feed_ids)
  ) own
  where case
    when convertible = array[in_currency] then currency = in_currency
    when convertible is not null then currency = '*'
    else currency not in ('', '*') and (left_out is null or is_left_out)
  end
  order by gpu, market, 6, provider, region, source;
end $$;

-- Returns the feeds that were fresh at a time, and those that were stale.
create function feeds_at(at timestamptz) returns table (fresh_feeds int[], stale_feeds int[])
language sql stable rows 1 as $$
  select coalesce(array_agg(feed_id) filter (where fresh_until > at), '{}'),
    coalesce(array_agg(feed_id) filter (where fresh_until <= at), '{}')
  from feed_periods
  where fresh_since <= at and gap_until > at
$$;

-- Returns the sources of those among some feeds that are stale.
create function sources_among(feed_ids int[], stale_feeds int[]) returns text[]
language sql stable
return case when feed_ids && stale_feeds then
  array(select distinct source from feeds where id = any (feed_ids) and id = any (stale_feeds) order by 1)
else '{}' end;

-- This is the rule by which summarize hides stock, for one moment.
create function is_in_stock(has_known boolean, has_stale boolean, has_fresh_feed boolean) returns boolean
language sql immutable parallel safe
return case when has_known then true when has_fresh_feed and has_stale is not true then false end;
