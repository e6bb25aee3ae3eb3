-- Every figure about prices or stock over time is added up from spans here. slices.sql has summarize, which callers use.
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
-- Stock is worked out as if every offer cost the same, so a stale offer hides it only while no known offer is in stock.

create type summary as (
  hidden tstzmultirange,
  -- This is filled only for stock, and the three arrays about prices only for prices.
  in_stock tstzmultirange,
  -- Each array has an element for each bucket that the period reaches into.
  in_stock_micros float8[], offer_micros float8[], price_micros float8[], best_price_micros float8[], min_prices float8[]
);

-- Each span has one element in each array. Separate arrays are much quicker to build and to read than an array of rows.
create type priced_spans as (prices float8[], sinces timestamptz[], untils timestamptz[]);

-- Returns in order the steps of the best price: stretches of time that each have one cheapest price.
--
-- The walk keeps a linked list of the spans that are the cheapest or may yet be. Each is dearer than the one before it
-- and lasts longer. Most spans end before a cheaper one does, and never join the list.
create function best_steps(known priced_spans, stale priced_spans)
returns table (price float8, since timestamptz, until timestamptz, is_stale boolean)
language plpgsql immutable as $$
declare
  known_count constant int := coalesce(cardinality(known.prices), 0);
  -- A stale span must be cheaper than a known one to hide it, and by more than a conversion's rounding.
  prices constant float8[] := known.prices || array(select unnest(stale.prices) * 1.000000000001::float8);
  untils constant timestamptz[] := known.untils || stale.untils;
  -- The list begins with the span "best", and "successors" has the number of the span that follows each.
  best int;
  successors int[] := array_fill(null::int, array[cardinality(prices)]);

  span int;
  span_since timestamptz;
  cheaper int;
  dearer int;
begin
  -- The last turn has no span, and only takes the walk to the end.
  for span, span_since in
    select generate_series(1, cardinality(prices) + 1), unnest(known.sinces || stale.sinces || 'infinity'::timestamptz) order by 2
  loop
    continue when untils[span] <= untils[best] and prices[span] >= price;

    -- The output variables hold the step that is under way.
    while untils[best] <= span_since loop
      until := untils[best];
      return next;
      best := successors[best];
      price := prices[best];
      since := until;
      is_stale := best > known_count;
    end loop;

    -- The span goes behind the last one that is not dearer, or it takes the lead. It displaces those that it outlasts.
    if prices[span] > price then
      cheaper := best;
      while prices[successors[cheaper]] <= prices[span] loop
        cheaper := successors[cheaper];
      end loop;
      continue when untils[span] <= untils[cheaper];
      dearer := successors[cheaper];
      successors[cheaper] := span;
    elsif prices[span] = price then
      continue when untils[span] <= untils[best];
      dearer := best;
      best := span;
    else
      if best is not null and since < span_since then
        until := span_since;
        return next;
      end if;
      dearer := best;
      best := span;
      price := prices[span];
      since := span_since;
      is_stale := span > known_count;
    end if;

    while untils[dearer] <= untils[span] loop
      dearer := successors[dearer];
    end loop;
    successors[span] := dearer;
  end loop;
end $$;

-- Adds up the time and the prices of all spans in each bucket, leaving out the hidden time.
create function offer_totals(
  spans priced_spans, edges timestamptz[], hidden tstzmultirange, out offer_micros float8[], out price_micros float8[]
)
language plpgsql immutable as $$
declare
  prices constant float8[] := spans.prices;
  sinces constant timestamptz[] := spans.sinces;
  untils constant timestamptz[] := spans.untils;
  -- The buckets are cut into cells, each of which is hidden as a whole or not at all.
  -- width_bucket would copy an array variable at each call, but it does not copy the field of a record.
  cells record;
  -- These are the totals of the spans that cover only a part of each cell.
  part_micros float8[];
  part_price_micros float8[];
  -- These say how the number and the sum of the prices that cover a whole cell differ from the cell before.
  count_changes float8[];
  price_changes float8[];

  cell int;
  cell_since timestamptz := 'infinity';
  cell_until timestamptz;
  last int;
  micros bigint;
  whole_count float8 := 0;
  whole_prices float8 := 0;
  bucket int := 1;
begin
  if isempty(hidden) then
    select edges[:] as edges into cells;
  else
    select array(select unnest(edges) union select unnest(array[lower(unnest), upper(unnest)]) from unnest(hidden) order by 1) as edges
    into cells;
  end if;
  part_micros := array_fill(0::float8, array[cardinality(cells.edges)]);
  part_price_micros := part_micros;
  count_changes := part_micros;
  price_changes := part_micros;

  for span in 1 .. coalesce(cardinality(prices), 0) loop
    -- Spans come mostly in the order of time, so one often begins in the same cell as the one before.
    if sinces[span] not between cell_since and cell_until then
      cell := width_bucket(sinces[span], cells.edges);
      cell_since := cells.edges[cell];
      cell_until := cells.edges[cell + 1];
    end if;
    micros := micros_in(least(untils[span], cell_until) - sinces[span]);
    part_micros[cell] := part_micros[cell] + micros;
    part_price_micros[cell] := part_price_micros[cell] + micros * prices[span];
    continue when untils[span] <= cell_until;

    last := width_bucket(untils[span], cells.edges);
    micros := micros_in(untils[span] - cells.edges[last]);
    part_micros[last] := part_micros[last] + micros;
    part_price_micros[last] := part_price_micros[last] + micros * prices[span];
    continue when last = cell + 1;

    count_changes[cell + 1] := count_changes[cell + 1] + 1;
    price_changes[cell + 1] := price_changes[cell + 1] + prices[span];
    count_changes[last] := count_changes[last] - 1;
    price_changes[last] := price_changes[last] - prices[span];
  end loop;

  offer_micros := array_fill(0::float8, array[cardinality(edges) - 1]);
  price_micros := offer_micros;
  for cell in 1 .. cardinality(cells.edges) - 1 loop
    whole_count := whole_count + count_changes[cell];
    -- With no span left, what remains of the sum is only the error of its rounding.
    whole_prices := case when whole_count > 0 then whole_prices + price_changes[cell] else 0 end;
    if cells.edges[cell] = edges[bucket + 1] then
      bucket := bucket + 1;
    end if;
    continue when hidden @> cells.edges[cell];
    micros := micros_in(cells.edges[cell + 1] - cells.edges[cell]);
    offer_micros[bucket] := offer_micros[bucket] + part_micros[cell] + micros * whole_count;
    price_micros[bucket] := price_micros[bucket] + part_price_micros[cell] + micros * whole_prices;
  end loop;
end $$;

-- Adds up the spans of one set of offers, which all lie between the first edge and the last.
create function summary_of(known priced_spans, stale priced_spans, edges timestamptz[], is_stock boolean) returns summary
language plpgsql immutable as $$
declare
  hidden_steps tstzrange[] := '{}';
  in_stock_steps tstzrange[] := '{}';
  in_stock_micros float8[] := array_fill(0::float8, array[cardinality(edges) - 1]);
  best_price_micros float8[] := in_stock_micros;
  min_prices float8[] := array_fill('infinity'::float8, array[cardinality(edges) - 1]);
  hidden tstzmultirange;
  all_offers record;

  price float8;
  since timestamptz;
  until timestamptz;
  is_stale boolean;
  bucket int := 1;
  bucket_until timestamptz := edges[2];
  micros bigint;
begin
  for price, since, until, is_stale in select * from best_steps(known, stale) loop
    if is_stale then
      hidden_steps := array_append(hidden_steps, tstzrange(since, until));
      continue;
    elsif is_stock then
      in_stock_steps := array_append(in_stock_steps, tstzrange(since, until));
    end if;
    while since < until loop
      while since >= bucket_until loop
        bucket := bucket + 1;
        bucket_until := edges[bucket + 1];
      end loop;
      micros := micros_in(least(until, bucket_until) - since);
      in_stock_micros[bucket] := in_stock_micros[bucket] + micros;
      since := bucket_until;
      continue when is_stock;
      best_price_micros[bucket] := best_price_micros[bucket] + micros * price;
      min_prices[bucket] := least(min_prices[bucket], price);
    end loop;
  end loop;

  hidden := tstzmultirange(variadic hidden_steps);
  all_offers := offer_totals(known, edges, hidden);
  if is_stock then
    return row(hidden, tstzmultirange(variadic in_stock_steps), in_stock_micros, all_offers.offer_micros, null, null, null)::summary;
  end if;
  return row(hidden, '{}', in_stock_micros, all_offers.offer_micros, all_offers.price_micros, best_price_micros, min_prices)::summary;
end $$;

-- Adds up some sets of offers in the buckets between some edges, with all their spans in memory.
-- Offers in other currencies count only on the days for which all_rates has their rate.
create function summarize_slice(sets offer_set[], all_rates daily_rates[], edges timestamptz[])
returns table (set_id int, summary summary)
language plpgsql stable
-- Its plan takes longer to make than to run on a short period. The spans must go from a bitmap scan straight through a
-- hash join into a hash table, as sorting them all, or looking them up one by one, would take longer than all the rest.
set plan_cache_mode = force_generic_plan set work_mem = '64MB'
set enable_seqscan = off set enable_indexscan = off set enable_nestloop = off set enable_mergejoin = off set enable_sort = off
as $$
#variable_conflict use_column
declare
  since constant timestamptz := edges[1];
  until constant timestamptz := edges[cardinality(edges)];
  stock_set_ids constant int[] := array(select id from unnest(sets) where currency is null);
begin return query
  select set_id, summary_of(
    row(
      array_agg(price) filter (where in_stock_since < in_stock_until),
      array_agg(in_stock_since) filter (where in_stock_since < in_stock_until),
      array_agg(in_stock_until) filter (where in_stock_since < in_stock_until)
    ),
    row(
      array_agg(price) filter (where in_stock_until < stale_until),
      array_agg(in_stock_until) filter (where in_stock_until < stale_until),
      array_agg(stale_until) filter (where in_stock_until < stale_until)
    ),
    edges, set_id = any (stock_set_ids)
  )
  from (
    select * from spans_of_sets(sets, since, until)
    union all
    select * from converted_spans(sets, all_rates, since, until) where all_rates is not null
    offset 0
  ) span
  group by set_id
  having bool_or(in_stock_since < in_stock_until or in_stock_until < stale_until);
end $$;
