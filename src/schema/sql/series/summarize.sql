-- Every figure about prices or stock over time comes from one walk through the spans of a series, in summarize.
--
-- Take two buckets of 10 seconds. Offer A costs 3 from second 2 to 16, and offer B costs 1 from second 8 to 12:
--
--     second   0 . 2 . . . . . 8 . 10. 12. . . 16. . . 20
--     A at 3       [---------------------------)
--     B at 1                   [-------)
--     best         3 3 3 3 3 3 1 1 1 1 3 3 3 3
--
--     total         first bucket          second bucket
--     in_stock      8                     6                  the time with any offer in stock
--     best_price    6 * 3 + 2 * 1 = 20    2 * 1 + 4 * 3 = 14
--     offer         8 + 2 = 10            6 + 2 = 8          summed over the offers
--     price         8 * 3 + 2 * 1 = 26    6 * 3 + 2 * 1 = 20
--
-- So in the first bucket the mean best price is 20 / 8, and the mean price of all offers is 26 / 10. Unlike means,
-- these totals can be added up over time. They are in whole microseconds, which floating point adds without error.
--
-- An offer is stale when its feed is, when it could not be read, or in a dropout. For six hours it then hides the
-- time in which it could change the answer. Here feed B goes stale at hour 1, while feed A keeps an offer at 2:
--
--     hour                    0   1   2   3   4   5   6   7   8
--     A's offer at 2          [--------------------------------
--     B's offer at 1          [---)stale . . . . . . . . .)
--     best price                1 | hidden                | 2
--     in stock                  yes, all the time
--
-- Had B's offer cost 9, the best price would be 2 all the time. Had A sold out, stock would be hidden until hour 7.
-- Stock is worked out as if every offer cost 0, so a stale offer hides it only while no known offer is in stock.

create type summary as (
  hidden tstzmultirange,
  -- This is filled only for stock, and the three arrays about prices only for prices.
  in_stock tstzmultirange,
  -- Each array has an element for each bucket that the period reaches into.
  in_stock_micros float8[], offer_micros float8[], price_micros float8[], best_price_micros float8[], min_prices float8[]
);

create function kinds_in(in_currency text, kind_ids bigint[]) returns bigint[]
language sql stable
return array(select id from offer_kinds where id = any (kind_ids) and in_currency = any (currencies));

-- Returns the spans in which offers of some kinds were in stock during a period, or stale and still counted after that.
-- A second-hand offer is read only for the parts of the period in which it is not superseded.
create function stock_spans(kind_ids bigint[], since timestamptz, until timestamptz) returns table (
  price float8, currency text, in_stock_since timestamptz, in_stock_until timestamptz, stale_until timestamptz
)
language sql stable as $$
  select price_per_hour::float8 / gpu_count, currency, greatest(valid_from, part_since),
    greatest(least(valid_to, known_until, part_until), part_since),
    least(least(valid_to, known_until) + stale_offers_count_for(), coalesce(closed_at, retired_at), part_until)
  from (
      select key, gpu_count, known_until, retired_at, lower(part) as part_since, upper(part) as part_until
      from (
        select key, gpu_count, known_until, retired_at, unnest(
          case when is_second_hand then time_not_superseded(kind_id, tstzrange(since, until))
            else multirange(tstzrange(since, until))
          end
        ) as part
        from offer_lifetimes
        join (select id as feed_id, known_until, retired_at, is_second_hand from feed_rows offset 0) feed using (feed_id)
        where kind_id = any (kind_ids)
          and in_stock_until > (select since - stale_offers_count_for()) and first_seen_at < until
      ) parts
      offset 0
    ) offer,
    spans_during(offer.key, part_since, part_until)
  where stock <> 'unavailable'
$$;

-- Returns the spans of the offers in other currencies, cut into days, each with its price at that day's rate.
create function converted_spans(kind_ids bigint[], in_currency text, all_rates daily_rates[], since timestamptz, until timestamptz)
returns table (price float8, in_stock_since timestamptz, in_stock_until timestamptz, stale_until timestamptz)
-- If it were inlined, every series would pay for setting up its plan, although few are converted.
language plpgsql stable as $$
#variable_conflict use_column
begin return query
  select price * rate_at(daily, day), greatest(in_stock_since, day), greatest(least(in_stock_until, next_day), day),
    least(stale_until, next_day)
  from unnest(all_rates) daily, kinds_in(daily.currency, kind_ids) as own_kind_ids, stock_spans(own_kind_ids, since, until) span,
    generate_series(date_bin('24 hours', in_stock_since, 'epoch'), least(greatest(in_stock_until, stale_until), until), '24 hours') as day,
    lateral (select day + interval '24 hours') later (next_day)
  where daily.currency <> in_currency and span.currency = daily.currency and price is not null and daily.rated @> day;
end $$;

-- Returns each moment of a period at which some offers at one price came into stock or left it, or went stale or
-- ceased to be. "offers" is how many more there were afterwards.
create function stock_changes(kind_ids bigint[], in_currency text, all_rates daily_rates[], since timestamptz, until timestamptz)
returns table (at timestamptz, price float8, is_stale boolean, offers int)
language sql stable as $$
  with span as materialized (
    select case when in_currency is null then 0 else price end as price, in_stock_since, in_stock_until, stale_until
    from stock_spans(kind_ids, since, until)
    where in_currency is null or (currency = in_currency and price is not null)
    union all
    select converted_spans.* from converted_spans(kind_ids, in_currency, all_rates, since, until) where all_rates is not null
  )
  select at, price, is_stale, sum(offers)::int
  from (
    select in_stock_since, price, false, 1 from span
    union all
    select in_stock_until, price, false, -1 from span
    union all
    select unnest(array[in_stock_until, stale_until]), price, true, unnest(array[1, -1])
    from span
    where in_stock_until < stale_until
  ) change (at, price, is_stale, offers)
  where at < until
  group by at, price, is_stale
  having sum(offers) <> 0
$$;

-- Returns a sorted list of prices with one price added to it, or taken out of it, a number of times.
create function with_change(prices float8[], price float8, offers int) returns float8[]
language sql immutable parallel safe
return case
  when offers = 1 then prices[:width_bucket(price, prices)] || price || prices[width_bucket(price, prices) + 1:]
  when offers < 0 then prices[:width_bucket(price, prices) + offers] || prices[width_bucket(price, prices) + 1:]
  else prices[:width_bucket(price, prices)] || array_fill(price, array[offers]) || prices[width_bucket(price, prices) + 1:]
end;

-- Adds up the offers of some kinds over a period, in buckets of one step. With no currency, it adds up only stock.
-- Offers in other currencies count only on the days for which all_rates has their rate.
create function summarize(
  kind_ids bigint[], in_currency text, all_rates daily_rates[], since timestamptz, until timestamptz, step interval
) returns summary
language plpgsql stable
-- It is called for each series, and its plan takes longer to make than to run.
set plan_cache_mode = force_generic_plan set enable_hashagg = off set enable_seqscan = off set enable_bitmapscan = off
as $$
declare
  origin constant timestamptz := date_bin(step, since, 'epoch');
  width constant bigint := micros_in(step);
  buckets constant int[] := array[(micros_in(until - origin) - 1) / width + 1];
  -- The walk has come this far since the origin. These are the prices in stock there, and those of the stale offers.
  reached_at timestamptz := since;
  reached bigint := micros_in(reached_at - origin);
  prices float8[] := '{}';
  stale_prices float8[] := '{}';
  price_sum float8 := 0;

  change record;
  bucket int;
  micros float8;
  hidden tstzrange[];
  in_stock tstzrange[];
  in_stock_micros float8[] := array_fill(0::float8, buckets);
  offer_micros float8[] := in_stock_micros;
  price_micros float8[] := case when in_currency is not null then in_stock_micros end;
  best_price_micros float8[] := price_micros;
  min_prices float8[] := case when in_currency is not null then array_fill('infinity'::float8, buckets) end;
begin
  for change in
    select *, micros_in(at - origin) as position
    from (
      select * from stock_changes(kind_ids, in_currency, all_rates, since, until)
      union all
      -- This changes nothing, but takes the walk to the end.
      select until, 0, true, 0
    ) changes
    order by at
  loop
    -- First comes the time since the last change. The factor keeps equal prices equal after a conversion's rounding.
    if change.position > reached then
      if stale_prices[1] < coalesce(prices[1] * 0.999999999999, 'infinity') then
        hidden := array_append(hidden, tstzrange(reached_at, change.at));
      elsif prices[1] is not null then
        if in_currency is null then
          in_stock := array_append(in_stock, tstzrange(reached_at, change.at));
        end if;
        for bucket in reached / width + 1 .. (change.position - 1) / width + 1 loop
          micros := least(change.position, bucket * width) - greatest(reached, (bucket - 1) * width);
          in_stock_micros[bucket] := in_stock_micros[bucket] + micros;
          offer_micros[bucket] := offer_micros[bucket] + micros * cardinality(prices);
          continue when in_currency is null;
          price_micros[bucket] := price_micros[bucket] + micros * price_sum;
          best_price_micros[bucket] := best_price_micros[bucket] + micros * prices[1];
          min_prices[bucket] := least(min_prices[bucket], prices[1]);
        end loop;
      end if;
      reached := change.position;
      reached_at := change.at;
    end if;

    if change.is_stale then
      stale_prices := with_change(stale_prices, change.price, change.offers);
    else
      prices := with_change(prices, change.price, change.offers);
      price_sum := price_sum + change.price * change.offers;
    end if;
  end loop;

  return row(
    tstzmultirange(variadic coalesce(hidden, '{}')), tstzmultirange(variadic coalesce(in_stock, '{}')),
    in_stock_micros, offer_micros, price_micros, best_price_micros, min_prices
  )::summary;
end $$;
