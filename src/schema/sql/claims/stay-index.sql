-- Spend sets what was paid against what the market asked for the same GPUs on the same days.

-- Returns the index of some GPU labels' models on each UTC day.
create function daily_index(labels text[], since timestamptz, until timestamptz, in_currency text)
returns table (gpu text, day timestamptz, price numeric)
language plpgsql stable set enable_nestloop = on as $$
#variable_conflict use_column
declare
  models constant text[] := array(select (parts_of_label(label))[1] from unnest(labels) as label);
  first_day constant timestamptz := day_of(since);
begin
  if not exists (select from offer_kinds where gpu_model = any (models)) then
    return;
  end if;
  return query
  select distinct on (label, time) label, time, median_price
  from unnest(labels, models) wanted (label, gpu_model)
  join gpuledger.price_index(first_day, until, '1 day', gpus => models, in_currency => in_currency) using (gpu_model)
  where currency = in_currency and median_price is not null
  order by label, time, segment_rank(segment, true);
end $$;

-- A stay is some time for which a GPU label was rented.
create type stay as (gpu text, rented tstzmultirange);

-- Returns how many microseconds of each stay lie on days that have an index, and their sum at those prices. "until" is the end
-- of the window, which cuts the index of its last day short.
create function stays_at_index(stays stay[], until timestamptz, in_currency text)
returns table (gpu text, rented tstzmultirange, micros numeric, cost numeric)
language sql stable set work_mem = '64MB' set enable_nestloop = off as $$
  with market as materialized (
    select market.*
    from (select array_agg(distinct gpu), min(lower(rented)), max(upper(rented)) from unnest(stays)) asked (labels, first_at, last_at),
      daily_index(labels, first_at, least(until, now(), last_at + interval '24 hours'), in_currency) market
  ),
  stay_day as materialized (
    select gpu, rented, day, micros_in(least(upper(period), day + interval '24 hours') - greatest(lower(period), day)) as micros
    from unnest(stays), unnest(rented) as period,
      generate_series(day_of(lower(period)), upper(period), '24 hours') as day
    where exists (select from market)
  )
  select gpu, rented, sum(micros), sum(price * micros) from stay_day join market using (gpu, day) group by gpu, rented
$$;
