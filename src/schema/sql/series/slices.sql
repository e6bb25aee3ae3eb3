-- The spans that are added up together are all held in memory. So a period with many is read in slices, whose summaries
-- are then joined. Postgres reads the earlier and the later slices side by side, if it has a parallel worker to spare.

-- Returns the midnights at which to cut a period into an even number of slices, so that some sets have at most about a
-- quarter of a million spans in each. It counts the spans of one offer in 32. Keys are digests, so that is a fair sample.
create function slice_cuts(sets offer_set[], since timestamptz, until timestamptz) returns setof timestamptz
language plpgsql stable set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off as $$
declare
  sampled_one_in constant int := 32;
  most_in_a_slice constant float8 := 250000;
  -- With fewer spans than this, a worker takes longer to start than it saves.
  fewest_to_cut constant int := 200000;
begin return query
  select distinct day
  from (
      select day_of(valid_from) as day, row_number() over (order by valid_from) as number,
        count(*) over () as sampled
      from unnest(sets) asked,
        lateral (
          select key from offer_lifetimes
          where kind_id = any (asked.kind_ids) and in_stock_until > since and first_seen_at < until and key % sampled_one_in = 0
          offset 0
        ) offer,
        lateral (select valid_from from offer_spans where key = offer.key and valid_from > since and valid_from < until offset 0) span
      where until - since > '24 hours'
    ) sample,
    lateral (select 2 * ceil(sampled * sampled_one_in / most_in_a_slice / 2)::int) plan (slices)
  where sampled * sampled_one_in >= fewest_to_cut and number % (sampled / slices + 1) = 0 and day > since;
end $$;

create type slice_summary as (first_bucket int, summary summary);

-- Joins the summaries of one set, which come in the order of time. A slice may begin in the last bucket of the one before.
create function joined_summary(slices slice_summary[], buckets int) returns summary
language plpgsql immutable parallel safe as $$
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

-- Adds up some sets of offers in each of the slices between some bounds. Its cost makes Postgres give it a worker.
create function summarize_slices(sets offer_set[], all_rates daily_rates[], edges timestamptz[], bounds timestamptz[])
returns table (set_id int, since timestamptz, summary summary)
language plpgsql stable parallel safe cost 1000000 as $$
begin
  for number in 1 .. cardinality(bounds) - 1 loop
    return query
    select part.set_id, bounds[number], part.summary
    from summarize_slice(sets, all_rates, edges_within(edges, tstzrange(bounds[number], bounds[number + 1]))) part;
  end loop;
end $$;

-- Adds up some sets of offers in the buckets between some edges. A set with nothing to add up has no row.
create function summarize(sets offer_set[], all_rates daily_rates[], edges timestamptz[])
returns table (set_id int, summary summary)
language plpgsql stable set plan_cache_mode = force_generic_plan as $$
#variable_conflict use_column
declare
  first_edge constant timestamptz := edges[1];
  last_edge constant timestamptz := edges[cardinality(edges)];
  cuts constant timestamptz[] := array(select cut from slice_cuts(sets, first_edge, last_edge) as cut order by cut);
  bounds constant timestamptz[] := first_edge || cuts || last_edge;
  middle constant int := cardinality(bounds) / 2 + 1;
begin
  if cuts = '{}' then
    return query select * from summarize_slice(sets, all_rates, edges);
    return;
  end if;
  return query
  select set_id, joined_summary(
    array_agg(row(width_bucket(since, edges), summary)::slice_summary order by since), cardinality(edges) - 1
  )
  from (
    select * from summarize_slices(sets, all_rates, edges, bounds[:middle])
    union all
    select * from summarize_slices(sets, all_rates, edges, bounds[middle:])
  ) slice
  group by set_id;
end $$;
