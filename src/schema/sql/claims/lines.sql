-- Most charges differ from many others only in their replica and their times. A line adds up such charges for one month, so
-- that spend has far fewer rows to sort into its groupings.

-- A piece is the part of a line that has one rate, and that lies in one day if days are asked for. Its price is converted,
-- and its times are in microseconds.
create type line_piece as (
  day text, price numeric, unconverted_currency text,
  rented numeric, up numeric, unavailable numeric, stopped numeric,
  -- "known" is the up time in which use was known, and "used" the time of all the GPUs that did work then. A replica that is
  -- unavailable does no work, but often reports no use either. "known_unavailable" is such time that touches known use.
  known numeric, used numeric, known_unavailable numeric,
  -- "indexed" is the rented time on days that have an index. "index_cost" is that time at those prices.
  indexed numeric, index_cost numeric,
  shared_with text[]
);

-- The first fields are those that the charges have in common. "is_unlisted" is true of GPUs that were never a replica's.
create type bill_line as (
  provider text, contract_place int, contract text, overlapping_contracts text[], unit text, replica_id text, gpu text,
  gpus int, replicas numeric, is_shortfall boolean, is_unlisted boolean, is_list_price boolean, reports_faults boolean,
  month text, pieces line_piece[]
);

-- Cuts some bills into buckets for one currency. Each has one rate, and lies in one day if there is a time zone.
create function rate_buckets(bills bill[], currency text, in_currency text, day_zone text)
returns table (bucket int, period tstzrange, month text, day text, rate numeric)
language sql stable set enable_nestloop = on as $$
  select row_number() over (order by stretch)::int, stretch, month, day, rate
  from unnest(bills) bill
  left join lateral (select * from days_of(bill.period, day_zone) where day_zone is not null) day on true,
    rate_periods(currency, in_currency, bill.period) rated,
    unnest(rated.periods * multirange(coalesce(day.period, bill.period))) as stretch
$$;

-- Returns the known use of some replicas that lies in a period or at one of its edges.
create function use_touching(keys bigint[], period tstzrange) returns setof use_periods
language sql stable rows 10 as $$
  select known.*
  from unnest(keys) as key, use_periods_around(key, just_before(lower(period)), just_after(upper(period))) known
$$;

-- Returns a line for each month in which its charges were listed, even if it has no piece there. The lines are kept apart by
-- replica and by day only for those groupings. Its cost makes Postgres give it a parallel worker.
create function lines_of(
  bills bill[], wanted filters, keys bigint[], groupings text[], in_currency text, time_zone text, until timestamptz
) returns setof bill_line
language sql stable parallel safe cost 1000000 set work_mem = '64MB'
-- Postgres expects very few rows of these joins, and would compare each replica with each other.
set enable_nestloop = off
as $$
  with month as materialized (select month, period from unnest(bills)),
  -- The charges of one "kind" go into the same lines.
  every_charge as materialized (
    select *, {{conditions: replica}} as is_wanted,
      dense_rank() over (
        order by unit, case when 'replica' = any (groupings) then replica_id end, contract_place, price_per_hour, currency, provider,
          gpu, gpus, replicas, key is null, replica_id is null, is_list_price, reports_faults, overlapping_contracts
      ) as kind
    from charges(bills, pack_filters(), '0', keys)
  ),
  charge as not materialized (select *, coalesce(currency, '') as currency_key from every_charge where is_wanted),
  -- Most replicas were rented for the same time as many others.
  alike as materialized (
    select kind, provider, contract_place, contract, overlapping_contracts, unit, gpu, gpus, replicas, price_per_hour,
      currency, currency_key, key is null as is_shortfall, key is null or replica_id is null as is_unlisted, is_list_price,
      reports_faults, listed, rented, min(replica_id) as replica_id, count(*) as charges
    from charge
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18
  ),
  kind as materialized (select distinct on (kind) * from alike),
  bucket as materialized (
    select currency_key, bucket.*
    from (select distinct currency, currency_key from kind) used,
      rate_buckets(bills, currency, in_currency, case when 'day' = any (groupings) then time_zone end) bucket
  ),
  edges as materialized (
    select kind, edges
    from (
      select currency_key, array_agg(lower(period) order by bucket) || max(upper(period)) as edges from bucket group by currency_key
    ) by_currency
    join kind using (currency_key)
  ),

  -- Use is read by month, and only for the replicas that have some.
  measured as materialized (
    select kind, use_keys, gpus, multirange(period) * rented - unobserved - unavailable as up,
      multirange(period) * unavailable as unavailable
    from (
      select *, unnest(array(select period from month)) as period
      from charge
      where gpus > 0 and (select true from use_touching(use_keys, range_merge(rented)) limit 1)
    ) charge
    where rented && period
  ),
  use as materialized (
    select kind, bucket, sum((known_seconds * 1e6)::bigint) as known, sum((used_gpu_seconds * 1e6)::numeric) as used
    from measured join edges using (kind), replica_use(use_keys, up, gpus, edges)
    group by kind, bucket
  ),

  -- Each stretch of time is cut at the edges of the buckets. Most lie inside one.
  stretch as (
    select kind, 'rented' as measure, unnest(rented) as period, charges from alike
    union all
    select kind, 'unavailable', unnest(unavailable), 1 from charge
    union all
    select kind, 'unobserved', unnest(unobserved), 1 from charge
    union all
    select kind, 'stopped', unnest(stopped), 1 from charge
    union all
    select kind, 'known_unavailable', period, 1
    from (select kind, use_keys, unnest(unavailable) as period from measured) down
    where (select true from use_touching(use_keys, period) limit 1)
  ),
  times as materialized (
    select kind, bucket, measure,
      sum(charges::numeric * micros_in(least(upper(period), edges[bucket + 1]) - greatest(lower(period), edges[bucket]))) as micros
    from (
      select *, generate_series(width_bucket(lower(period), edges), last_bucket(period, edges)) as bucket
      from stretch join edges using (kind)
    ) cut
    group by kind, bucket, measure
  ),

  stay as materialized (
    select kind, bucket, gpu, charges, rented * multirange(period) as rented
    from alike join bucket using (currency_key)
    where gpu is not null and rented && period
  ),
  indexed as (
    select kind, bucket, sum(charges * micros) as indexed, sum(charges * cost) as index_cost
    from stay
    join stays_at_index(array(select distinct row(gpu, rented)::stay from stay), until, in_currency) using (gpu, rented)
    group by kind, bucket
  ),
  sharing as (
    select kind, bucket, array_agg(distinct name) as shared_with
    from (
      select own.kind, own.currency_key, own.rented * other.rented * link.periods as periods,
        unnest(array[own.source, other.source]) as name
      from shared_node_links(clamp_window(lower(bills[1].period), upper(bills[cardinality(bills)].period))) link
      join charge own using (key)
      join every_charge other on other.key = other_key
    ) shared
    join bucket using (currency_key)
    where periods && period
    group by kind, bucket
  ),

  piece as (
    select kind, month, array_agg(row(
      day, price_per_hour * rate, case when rate is null and price_per_hour is not null then currency end,
      spent.rented, spent.rented - unavailable - unobserved, unavailable, stopped, known, used, known_unavailable,
      indexed, index_cost, shared_with
    )::line_piece) as pieces
    from (
      select kind, bucket,
        coalesce(sum(micros) filter (where measure = 'rented'), 0) as rented,
        coalesce(sum(micros) filter (where measure = 'unavailable'), 0) as unavailable,
        coalesce(sum(micros) filter (where measure = 'unobserved'), 0) as unobserved,
        coalesce(sum(micros) filter (where measure = 'stopped'), 0) as stopped,
        coalesce(sum(micros) filter (where measure = 'known_unavailable'), 0) as known_unavailable
      from times
      group by kind, bucket
    ) spent
    join kind using (kind)
    join bucket using (currency_key, bucket)
    left join use using (kind, bucket)
    left join indexed using (kind, bucket)
    left join sharing using (kind, bucket)
    group by kind, month
  ),
  line as (select distinct kind, unnest(array(select month from month where period && listed)) as month from alike)
  select provider, contract_place, contract, overlapping_contracts, unit, replica_id, gpu, gpus, replicas,
    is_shortfall, is_unlisted, is_list_price, reports_faults, month, pieces
  from line
  join kind using (kind)
  left join piece using (kind, month)
$$;

-- Returns the lines of some bills. The two halves of a long window are worked out side by side. For a short one, a worker
-- would take longer to start than it saves.
create function bill_lines(
  bills bill[], wanted filters, keys bigint[], groupings text[], in_currency text, time_zone text, until timestamptz
) returns setof bill_line
language plpgsql stable set work_mem = '64MB' as $$
declare
  half constant int := cardinality(bills) / 2;
begin
  if half >= 2 then
    return query
    select * from lines_of(bills[:half], wanted, keys, groupings, in_currency, time_zone, until)
    union all
    select * from lines_of(bills[half + 1:], wanted, keys, groupings, in_currency, time_zone, until);
  elsif cardinality(bills) > 0 then
    return query select * from lines_of(bills, wanted, keys, groupings, in_currency, time_zone, until);
  end if;
end $$;
