-- The spans that are added up together are all held in memory. So a period with many is read in slices, whose summaries
-- are then joined.

-- Returns the midnights at which to cut a period, so that some sets have about half a million spans in each slice.
-- It counts the spans of one offer in 32. Keys are digests, so that is a fair sample.
create function slice_cuts(sets offer_set[], since timestamptz, until timestamptz) returns setof timestamptz
language plpgsql stable set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off as $$
declare
  sampled_one_in constant int := 32;
  spans_in_a_slice constant int := 500000;
begin return query
  select distinct day
  from (
    select date_bin('24 hours', valid_from, 'epoch') as day, row_number() over (order by valid_from) as number
    from unnest(sets) asked,
      lateral (
        select key from offer_lifetimes
        where kind_id = any (asked.kind_ids) and in_stock_until > since and first_seen_at < until and key % sampled_one_in = 0
        offset 0
      ) offer,
      lateral (select valid_from from offer_spans where key = offer.key and valid_from > since and valid_from < until offset 0) span
    where until - since > '24 hours'
  ) sample
  where number % (spans_in_a_slice / sampled_one_in) = 0 and day > since;
end $$;

-- Returns the edges that lie within a period, between its own two ends.
create function edges_within(edges timestamptz[], period tstzrange) returns timestamptz[]
language sql stable
return lower(period)
  || edges[width_bucket(lower(period), edges) + 1:last_bucket(period, edges)]
  || upper(period);

create type slice_summary as (first_bucket int, summary summary);

-- Joins the summaries of one set, which come in the order of time. A slice may begin in the last bucket of the one before.
create function joined_summary(slices slice_summary[], buckets int) returns summary
language plpgsql immutable as $$
declare
  zeros constant float8[] := array_fill(0::float8, array[buckets]);
  whole summary := row('{}', '{}', zeros, zeros, null, null, null);
  first int;
  last int;
  slice summary;
begin
  if (slices[1]).summary.min_prices is not null then
    whole := row('{}', '{}', zeros, zeros, zeros, zeros, array_fill('infinity'::float8, array[buckets]));
  end if;
  for number in 1 .. cardinality(slices) loop
    slice := (slices[number]).summary;
    first := (slices[number]).first_bucket;
    last := first + cardinality(slice.in_stock_micros) - 1;
    whole.hidden := whole.hidden + slice.hidden;
    whole.in_stock := whole.in_stock + slice.in_stock;
    whole.in_stock_micros[first:last] := (whole.in_stock_micros[first] + slice.in_stock_micros[1]) || slice.in_stock_micros[2:];
    whole.offer_micros[first:last] := (whole.offer_micros[first] + slice.offer_micros[1]) || slice.offer_micros[2:];
    continue when slice.min_prices is null;
    whole.price_micros[first:last] := (whole.price_micros[first] + slice.price_micros[1]) || slice.price_micros[2:];
    whole.best_price_micros[first:last] := (whole.best_price_micros[first] + slice.best_price_micros[1]) || slice.best_price_micros[2:];
    whole.min_prices[first:last] := least(whole.min_prices[first], slice.min_prices[1]) || slice.min_prices[2:];
  end loop;
  return whole;
end $$;

-- Adds up some sets of offers in the buckets between some edges. A set with nothing to add up has no row.
create function summarize(sets offer_set[], all_rates daily_rates[], edges timestamptz[])
returns table (set_id int, summary summary)
language plpgsql stable set plan_cache_mode = force_generic_plan as $$
#variable_conflict use_column
declare
  since constant timestamptz := edges[1];
  until constant timestamptz := edges[cardinality(edges)];
  cuts constant timestamptz[] := array(select cut from slice_cuts(sets, since, until) as cut order by cut);
begin
  if cuts = '{}' then
    return query select * from summarize_slice(sets, all_rates, edges);
    return;
  end if;
  return query
  select set_id, joined_summary(
    array_agg(row(width_bucket(slice_since, edges), summary)::slice_summary order by slice_since), cardinality(edges) - 1
  )
  from unnest(since || cuts, cuts || until) slice (slice_since, slice_until),
    summarize_slice(sets, all_rates, edges_within(edges, tstzrange(slice_since, slice_until)))
  group by set_id;
end $$;
