-- Spend adds up the charges that claims are made of. Take two replicas of 8 GPUs at 2.50, in a month of 720 hours. One was
-- full, and was down for 48 hours. The other had a job on 4 of its GPUs.
--
--     cost                      720 * 16 * 2.50 = 28,800
--     down_cost                 48 * 8 * 2.50 = 960
--     idle_cost                 720 * 4 * 2.50 = 7,200
--     used_gpu_hours            672 * 8 + 720 * 4 = 8,256      so one of those cost 28,800 / 8,256 = 3.49

-- Returns the index of some GPU labels' models on each UTC day: that of the neoclouds, unless only the other has a price.
create function daily_index(labels text[], since timestamptz, until timestamptz, in_currency text)
returns table (gpu text, day timestamptz, price numeric)
language plpgsql stable set enable_nestloop = on as $$
#variable_conflict use_column
declare
  models constant text[] := array(select (parts_of_label(label))[1] from unnest(labels) as label);
  first_day constant timestamptz := date_bin('24 hours', since, 'epoch');
begin
  if not exists (select from offer_kinds where gpu_model = any (models)) then
    return;
  end if;
  return query
  select distinct on (label, time) label, time, median_price
  from unnest(labels, models) wanted (label, gpu_model)
  join gpuledger.price_index(first_day, until, '1 day', gpus => models, in_currency => in_currency) using (gpu_model)
  where currency = in_currency and median_price is not null
  order by label, time, segment <> 'neocloud';
end $$;

-- A cost of 0 says nothing if some of the time that it is about has no price.
create function known_cost(cost numeric, lacks_price boolean) returns numeric
language sql immutable parallel safe
return case when lacks_price then nullif(cost, 0) else cost end;

create or replace function gpuledger.spend_breakdown(
  since timestamptz, until timestamptz, groupings text[], {{parameters: replica to nodes}},
  in_currency text default 'USD', time_zone text default 'UTC', contracts jsonb default null
) returns table (
  per text, name text, currency text, gpu_hours float8, cost numeric, down_cost numeric, idle_cost numeric,
  used_gpu_hours float8, price_per_used_gpu_hour numeric, index_price_per_gpu_hour numeric,
  unobserved_gpu_hours float8, unpriced_gpu_hours float8, price_per_gpu_hour numeric,
  unknown_use_gpu_hours float8, shortfall_gpu_hours float8, list_price_gpu_hours float8, stopped_gpu_hours float8,
  uncounted_hours float8, unrecorded_hours float8, cluster_unobserved_hours float8, reports_faults boolean,
  unconverted_currencies text[], overlapping_contracts text[], shared_with text[],
  source text, cluster_id text, cluster text, replica_id text
)
language sql stable set work_mem = '64MB'
-- Postgres expects very few rows of these joins, and would compare each replica with each other.
set enable_nestloop = off
as $$
  select clamp_window(since, until), check_that(in_currency is not null, 'in_currency must not be NULL'),
    contracts_in('empty', contracts);
  select check_choice('per', per, '{provider,contract,cluster,replica,gpu,month,day,all}') from unnest(groupings) as per;

  -- A charge goes into one row of each grouping, and a "row_key" tells those rows apart. Clusters and replicas may share a
  -- name, which may also change. Only a day's row has just a part of a charge.
  with asked as materialized (
    select wanted, keys_for_nodes(within, wanted) as keys,
      array(select distinct per from unnest(groupings) as per where per <> 'day') as groupings, 'day' = any (groupings) as is_by_day
    from clamp_window(since, until) as within, pack_filters(within, {{arguments: replica}}) as wanted
  ),
  every_charge as materialized (
    select *, row_number() over () as id, (select {{conditions: replica}} from asked) as is_wanted,
      case when gpus > 0 then use_keys end as gpu_use_keys,
      array(
        select per || ' ' || case per
          when 'provider' then provider
          when 'contract' then coalesce(contract, '(no contract)')
          when 'cluster' then coalesce(unit, contract)
          when 'replica' then jsonb_build_array(coalesce(unit, contract), replica_id)::text
          when 'gpu' then coalesce(gpu, case when gpus = 0 then '(no GPU)' else '(not known)' end)
          when 'month' then month
          else 'all'
        end
        from unnest((select groupings from asked)) as per
      ) as row_keys
    from (
      select month, period, (charge).*, cluster, cluster_source, cluster_cluster_id, unrecorded, cluster_unobserved
      from monthly_charges(since, until, time_zone, contracts, (select keys from asked))
    ) charge
  ),
  charge as not materialized (select * from every_charge where is_wanted),
  day as materialized (
    select month, 'day ' || day as day_key, multirange(day.period) as periods
    from asked, (select distinct month, period from charge) used, days_of(used.period, time_zone) day
    where is_by_day
  ),
  grouped as not materialized (
    select *, unnest(row_keys) as row_key, '{(,)}'::tstzmultirange as row_periods from charge
    union all
    select charge.*, day_key, periods from charge join day using (month)
  ),
  -- Each month and currency has a bucket for each stretch of time with one rate, and in one day if that is asked for.
  rate as materialized (
    select month, coalesce(currency, '') as currency, rate, multirange(stretch) as periods, day_key,
      row_number() over (partition by month, currency order by stretch) as bucket
    from (select distinct month, period, currency from charge) used
    left join day using (month),
      rate_periods(currency, upper(in_currency), period) rated,
      unnest(rated.periods * coalesce(day.periods, '{(,)}')) as stretch
  ),
  buckets as materialized (
    select month, currency, array_agg(coalesce(lower(periods), '-infinity') order by bucket) || timestamptz 'infinity' as edges
    from rate
    group by month, currency
  ),
  -- "known" is the up time in which a charge's use was known, and "used" the time of all its GPUs that did work then.
  use as materialized (
    select id, bucket, (known_seconds * 1e6)::bigint as known, (used_gpu_seconds * 1e6)::numeric as used
    from charge
    join buckets on (buckets.month, buckets.currency) = (charge.month, coalesce(charge.currency, '')),
      replica_use(gpu_use_keys, up, gpus, edges)
  ),

  -- A piece is the part of some charges in one bucket. Its times are in microseconds, and its price is converted. Most
  -- charges differ from many others only in their times, which are added up here, before they go into several rows.
  piece as materialized (
    select case when day_key is null then row_keys else row_keys || day_key end as row_keys,
      contract_place, key is null as is_shortfall, key is null or replica_id is null as is_unlisted, gpus, replicas, is_list_price,
      price_per_hour * rate as price,
      case when rate is null and price_per_hour is not null then charge.currency end as unconverted_currency,
      sum(total_micros(stopped * periods)) as stopped, sum(known) as known, sum(used) as used,
      sum(times.rented) as rented, sum(times.up) as up, sum(times.unavailable) as unavailable,
      sum(known_unavailable) as known_unavailable
    from charge
    join rate on (rate.month, rate.currency) = (charge.month, coalesce(charge.currency, ''))
        and (rented && periods or stopped && periods)
    left join use using (id, bucket),
      charge_times(gpu_use_keys, known, charge.rented, charge.up, charge.unavailable, periods) times
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9
  ),
  totals as materialized (
    select row_key, sum(gpus * rented) as gpu_time,
      sum(gpus * rented) filter (where price is not null) as priced_gpu_time,
      sum(price * nullif(rented, 0)) as cost, sum(price * rented) filter (where gpus > 0) as gpu_cost,
      known_cost(
        sum(price * unavailable) filter (where up + unavailable > 0), bool_or(price is null and unavailable > 0)
      ) as down_cost,
      known_cost(sum(price * (known - used / gpus)), bool_or(price is null and known * gpus > used)) as idle_cost,
      sum(used) as used, sum(gpus * stopped) as stopped,
      -- GPUs that were never listed have no use of their own. They count where that of their contract is known.
      sum(price * case
        when is_unlisted and contract_place in (select contract_place from piece where known is not null) then unavailable
        else coalesce(known, 0) + known_unavailable
      end) as cost_with_use,
      sum(used) filter (where price is not null) as priced_used,
      sum(gpus * (rented - up - unavailable)) as unobserved,
      sum(gpus * (up - coalesce(known, 0))) as unknown_use,
      sum(gpus * rented) filter (where is_shortfall) as shortfall,
      sum(gpus * rented) filter (where is_list_price and price is not null) as at_list_price,
      sum(replicas * rented) filter (where gpus is null) as uncounted,
      array_agg(distinct unconverted_currency) filter (where unconverted_currency is not null) as unconverted_currencies
    from (select *, unnest(row_keys) as row_key from piece) piece
    group by row_key
  ),

  -- Most replicas were rented for the same time as many others, so the index is added up once for each such stay.
  stay as materialized (
    select gpu, rented from charge where gpu is not null and not isempty(rented)
    union
    select gpu, rented * periods from charge join day using (month) where gpu is not null and rented && periods
  ),
  market as materialized (
    select *
    from daily_index(
      array(select distinct gpu from stay), (select min(lower(rented)) from stay), least(until, now()), upper(in_currency)
    )
  ),
  stay_day as materialized (
    select gpu, rented, day, micros_in(least(upper(period), day + interval '24 hours') - greatest(lower(period), day)) as micros
    from stay, unnest(rented) as period,
      generate_series(date_bin('24 hours', lower(period), 'epoch'), upper(period), '24 hours') as day
    where exists (select from market)
  ),
  stay_index as materialized (
    select gpu, rented, sum(price * micros) as price_micros, sum(micros) as micros
    from stay_day
    join market using (gpu, day)
    group by gpu, rented
  ),
  indexed as (
    select row_key, sum(gpus * price_micros) / nullif(sum(gpus * micros), 0) as price
    from grouped
    join stay_index on (stay_index.gpu, stay_index.rented) = (grouped.gpu, grouped.rented * row_periods)
    where exists (select from market)
    group by row_key
  ),

  -- The rest says what the sums lack, or may count twice.
  overlap as (
    select row_key, array_agg(distinct name) as contracts from grouped, unnest(overlapping_contracts) as name
    where overlapping_contracts is not null
    group by row_key
  ),
  sharing as (
    select own.row_key, array_agg(distinct name) as sources
    from shared_node_links(clamp_window(since, until)) link
    join grouped own using (key)
    join every_charge other on (other.key, other.month) = (other_key, own.month),
      unnest(array[own.source, other.source]) as name
    where own.rented * other.rented * own.row_periods && link.periods
    group by own.row_key
  ),
  alike as materialized (
    select row_keys, month, cluster, cluster_source, cluster_cluster_id, unrecorded, cluster_unobserved,
      min(replica_id) as replica_id, every(reports_faults) as reports_faults
    from charge
    group by 1, 2, 3, 4, 5, 6, 7
  ),
  described as (
    select row_key, split_part(row_key, ' ', 1) as per, (array_agg(cluster order by month desc))[1] as cluster, min(cluster_source) as source,
      min(cluster_cluster_id) as cluster_id, min(replica_id) as replica_id, every(reports_faults) as reports_faults,
      coalesce(range_agg(unrecorded * row_periods) filter (where not isempty(unrecorded)), '{}') as unrecorded,
      coalesce(range_agg(cluster_unobserved * row_periods) filter (where not isempty(cluster_unobserved)), '{}') as cluster_unobserved
    from alike,
      lateral (
        select unnest(row_keys), '{(,)}'::tstzmultirange
        union all
        select day_key, periods from day where day.month = alike.month
      ) own (row_key, row_periods)
    group by row_key
  )
  select per,
    case
      when per not in ('cluster', 'replica') then substr(row_key, length(per) + 2)
      when per = 'cluster' or source is null then cluster
      else coalesce(replica_id, cluster || ' (missing)')
    end,
    upper(in_currency), exact_hours(gpu_time), to_cents(cost), to_cents(down_cost), to_cents(idle_cost),
    exact_hours(used), round(cost_with_use / nullif(priced_used, 0), 6), round(indexed.price, 6),
    exact_hours(coalesce(unobserved, 0)), exact_hours(coalesce(gpu_time, 0) - coalesce(priced_gpu_time, 0)),
    round(gpu_cost / nullif(priced_gpu_time, 0), 6), exact_hours(coalesce(unknown_use, 0)), exact_hours(coalesce(shortfall, 0)),
    exact_hours(coalesce(at_list_price, 0)), exact_hours(coalesce(stopped, 0)),
    exact_hours(coalesce(uncounted, 0)), hours_in(unrecorded), hours_in(cluster_unobserved),
    reports_faults, coalesce(unconverted_currencies, '{}'), coalesce(overlap.contracts, '{}'), coalesce(sharing.sources, '{}'),
    case when per in ('cluster', 'replica') then source end, case when per in ('cluster', 'replica') then cluster_id end,
    case when per in ('cluster', 'replica') then cluster end, case when per = 'replica' then replica_id end
  from totals
  join described using (row_key)
  left join indexed using (row_key)
  left join overlap using (row_key)
  left join sharing using (row_key)
  order by per, case when per in ('month', 'day') then row_key end, cost desc nulls last, row_key;
$$;
comment on function gpuledger.spend_breakdown is
  'The rows of spend for several values of per, from one reading of the history.'
  ' Never NULL: per, name, currency, unobserved_gpu_hours, unpriced_gpu_hours, unknown_use_gpu_hours, shortfall_gpu_hours, '
  'list_price_gpu_hours, stopped_gpu_hours, uncounted_hours, unrecorded_hours, cluster_unobserved_hours, reports_faults, '
  'unconverted_currencies, overlapping_contracts, shared_with.';

create or replace function gpuledger.spend(
  since timestamptz, until timestamptz, per text default 'provider', {{parameters: replica to nodes}},
  in_currency text default 'USD', time_zone text default 'UTC', contracts jsonb default null
) returns table (
  name text, currency text, gpu_hours float8, cost numeric, down_cost numeric, idle_cost numeric,
  used_gpu_hours float8, price_per_used_gpu_hour numeric, index_price_per_gpu_hour numeric,
  unobserved_gpu_hours float8, unpriced_gpu_hours float8, price_per_gpu_hour numeric,
  unknown_use_gpu_hours float8, shortfall_gpu_hours float8, list_price_gpu_hours float8, stopped_gpu_hours float8,
  uncounted_hours float8, unrecorded_hours float8, cluster_unobserved_hours float8, reports_faults boolean,
  unconverted_currencies text[], overlapping_contracts text[], shared_with text[],
  source text, cluster_id text, cluster text, replica_id text
)
language sql stable as $$
  select name, currency, gpu_hours, cost, down_cost, idle_cost, used_gpu_hours, price_per_used_gpu_hour, index_price_per_gpu_hour,
    unobserved_gpu_hours, unpriced_gpu_hours, price_per_gpu_hour, unknown_use_gpu_hours, shortfall_gpu_hours, list_price_gpu_hours,
    stopped_gpu_hours, uncounted_hours, unrecorded_hours, cluster_unobserved_hours, reports_faults,
    unconverted_currencies, overlapping_contracts, shared_with, source, cluster_id, cluster, replica_id
  from gpuledger.spend_breakdown(
    since, until, array[$3], {{arguments: replica}}, in_currency => in_currency, time_zone => time_zone, contracts => contracts
  )
$$;
comment on function gpuledger.spend is
  'What was paid for GPUs in a window, how much of that was down or idle, and what an hour that did work cost. per is'
  ' provider, contract, cluster, replica, gpu, month, day or all.'
  ' Never NULL: name, currency, unobserved_gpu_hours, unpriced_gpu_hours, unknown_use_gpu_hours, shortfall_gpu_hours,'
  ' list_price_gpu_hours, stopped_gpu_hours, uncounted_hours, unrecorded_hours, cluster_unobserved_hours,'
  ' reports_faults, unconverted_currencies, overlapping_contracts, shared_with.';
