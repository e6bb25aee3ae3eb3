-- Finds the spans in which offers were in stock, or stale and still counted after that.
--
-- Spans are stored in the order of time, so each page holds those of many offers. Reading a long period one offer after
-- another would fetch a page for every span. So all the sets of offers that a question is about are read together.

-- With no currency, every offer of a set counts, and at the same price. A converted set also has the offers in other currencies.
create type offer_set as (id int, kind_ids bigint[], currency text, is_converted boolean);

create function kinds_in(in_currency text, kind_ids bigint[]) returns bigint[]
language sql stable
return array(select id from offer_kinds where id = any (kind_ids) and in_currency = any (currencies));

-- Returns the offers of some kinds that may have been in stock, or stale, during a period. A second-hand offer has a row
-- for each part of the period in which it is not superseded.
create function counted_offers(kind_ids bigint[], since timestamptz, until timestamptz) returns table (
  kind_id bigint, key bigint, gpu_count int, first_seen_at timestamptz, known_until timestamptz, retired_at timestamptz,
  part_since timestamptz, part_until timestamptz
)
language sql stable as $$
  select kind_id, key, gpu_count, first_seen_at, known_until, retired_at, lower(part), upper(part)
  from (
    select kind_id, key, gpu_count, first_seen_at, known_until, retired_at, unnest(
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
$$;

-- Returns when a span of a counted offer is in stock, and until when it is stale after that.
create function counted_time(
  valid_from timestamptz, valid_to timestamptz, closed_at timestamptz,
  known_until timestamptz, retired_at timestamptz, part_since timestamptz, part_until timestamptz
) returns table (in_stock_since timestamptz, in_stock_until timestamptz, stale_until timestamptz)
language sql stable as $$
  select greatest(valid_from, part_since),
    greatest(least(valid_to, known_until, part_until), part_since),
    least(least(valid_to, known_until) + stale_offers_count_for(), coalesce(closed_at, retired_at), part_until)
$$;

-- Returns the spans of some kinds one offer after another, for a caller that stops at the first that suits it.
create function stock_spans(kind_ids bigint[], since timestamptz, until timestamptz) returns table (
  price numeric, currency text, in_stock_since timestamptz, in_stock_until timestamptz, stale_until timestamptz
)
language sql stable as $$
  select price_per_hour, currency, counted.*
  from counted_offers(kind_ids, since, until) offer, spans_during(offer.key, part_since, part_until),
    counted_time(valid_from, valid_to, closed_at, known_until, retired_at, part_since, part_until) counted
  where stock <> 'unavailable'
$$;

-- Returns the counted offers of some kinds, each with the span that it had at "since", if it had one.
create function offers_at_start(kind_ids bigint[], since timestamptz, until timestamptz) returns table (
  kind_id bigint, key bigint, gpu_count int, known_until timestamptz, retired_at timestamptz,
  part_since timestamptz, part_until timestamptz, has_later_spans boolean,
  valid_from timestamptz, valid_to timestamptz, closed_at timestamptz, price_per_hour numeric, currency text, stock text
)
-- With so low an estimate, the caller hashes these offers and not their spans. The settings undo the caller's own.
language plpgsql stable rows 1 set plan_cache_mode = force_generic_plan
set enable_seqscan = off set enable_bitmapscan = off set enable_indexscan = on set enable_nestloop = on set enable_sort = on
as $$
#variable_conflict use_column
begin return query
  select kind_id, offer.key, gpu_count, known_until, retired_at, part_since, part_until,
    first.key is null or valid_to < part_until, valid_from, valid_to, closed_at, price_per_hour, currency, stock
  from counted_offers(kind_ids, since, until) offer
  left join lateral (
    select key, valid_from, valid_to, closed_at, price_per_hour, currency, stock
    from span_before(offer.key, just_after(since))
    where first_seen_at <= since
    offset 0
  ) first on true;
end $$;

-- Returns the spans that some sets have in their own currency during a period, each with its price per GPU-hour.
-- It relies on the planner settings of summarize_slice, under which one bitmap scan fetches each page of spans once.
create function spans_of_sets(sets offer_set[], since timestamptz, until timestamptz) returns table (
  set_id int, price float8, in_stock_since timestamptz, in_stock_until timestamptz, stale_until timestamptz
)
language sql stable as $$
  with kind as materialized (select id as set_id, currency as set_currency, unnest(kind_ids) as kind_id from unnest(sets)),
  member as materialized (
    select * from kind join offers_at_start(array(select kind_id from kind), since, until) using (kind_id)
  ),
  -- Most offers do not change in a short period, and their first span is all that there is to read.
  begun as not materialized (
    select * from offer_spans
    where key = any (array(select key from member where has_later_spans))
      and valid_from > since and valid_from < until and stock <> 'unavailable'
  ),
  -- Where no set is about prices, the spans of an offer that follow one another are joined, which leaves less to add up.
  later as (
    select key, valid_from, valid_to, closed_at, price_per_hour, currency
    from begun
    where exists (select from kind where set_currency is not null)
    union all
    select key, lower(run), upper(run), case when is_closed then coalesce(closed_later_at, upper(run)) end, null, null
    from (
      -- A span that is open, or that was closed only after it went stale, is joined to no other.
      select key, closed_at is not null, nullif(closed_at, valid_to), unnest(range_agg(tstzrange(valid_from, valid_to)))
      from begun
      where not exists (select from kind where set_currency is not null)
      group by 1, 2, 3
    ) runs (key, is_closed, closed_later_at, run)
  )
  select set_id, case when set_currency is null then 1 else price_per_hour::float8 / gpu_count end, counted.*
  from (
      select set_id, set_currency, gpu_count, known_until, retired_at, part_since, part_until,
        valid_from, valid_to, closed_at, price_per_hour, currency
      from member
      where stock <> 'unavailable'
      union all
      select set_id, set_currency, gpu_count, known_until, retired_at, part_since, part_until,
        later.valid_from, later.valid_to, later.closed_at, later.price_per_hour, later.currency
      from later
      join member using (key)
      where has_later_spans and later.valid_from < part_until
    ) span,
    counted_time(valid_from, valid_to, closed_at, known_until, retired_at, part_since, part_until) counted
  where set_currency is null or (currency = set_currency and price_per_hour is not null)
$$;

-- Returns the spans that the converted ones among some sets have in other currencies. They are cut into days, each with
-- its price at that day's rate.
create function converted_spans(sets offer_set[], all_rates daily_rates[], since timestamptz, until timestamptz)
returns table (set_id int, price float8, in_stock_since timestamptz, in_stock_until timestamptz, stale_until timestamptz)
-- If it were inlined, every question would pay for setting up its plan, although few are converted.
language plpgsql stable as $$
#variable_conflict use_column
declare
  daily daily_rates;
  foreign_sets offer_set[];
begin
  foreach daily in array all_rates loop
    foreign_sets := array(
      select row(id, kinds_in(daily.currency, kind_ids), daily.currency, false)::offer_set
      from unnest(sets)
      where is_converted and currency <> daily.currency
    );
    continue when foreign_sets = '{}';
    return query
    select set_id, price * rate_at(daily, day), greatest(in_stock_since, day), greatest(least(in_stock_until, next_day), day),
      least(stale_until, next_day)
    from spans_of_sets(foreign_sets, since, until),
      generate_series(day_of(in_stock_since), least(greatest(in_stock_until, stale_until), until), '24 hours') as day,
      lateral (select day + interval '24 hours') later (next_day)
    where daily.rated @> day;
  end loop;
end $$;
