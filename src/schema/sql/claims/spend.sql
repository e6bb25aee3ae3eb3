-- Spend adds up the charges that claims are made of. Take two replicas of 8 GPUs at 2.50, in a month of 720 hours. One was
-- full, and was down for 48 hours. The other had a job on 4 of its GPUs.
--
--     cost                      720 * 16 * 2.50 = 28,800
--     down_cost                 48 * 8 * 2.50 = 960
--     idle_cost                 720 * 4 * 2.50 = 7,200
--     used_gpu_hours            672 * 8 + 720 * 4 = 8,256      so one of those cost 28,800 / 8,256 = 3.49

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

  -- A line goes into one row of each grouping, and a "row_key" tells those rows apart. Clusters and replicas may share a
  -- name, which may also change. Only a day's row has just a part of a line.
  with asked as materialized (
    select wanted, keys_for_nodes(within, wanted) as keys, monthly_bills(since, until, time_zone, contracts) as bills,
      array(select distinct per from unnest(groupings) as per where per <> 'day') as line_groupings, 'day' = any (groupings) as is_by_day
    from clamp_window(since, until) as within, pack_filters(within, {{arguments: replica}}) as wanted
  ),
  bill as materialized (select bill.* from asked, unnest(bills) bill),
  line as materialized (
    select line.*,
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
        from unnest(line_groupings) as per
      ) as row_keys
    from asked, bill_lines(bills, wanted, keys, groupings, upper(in_currency), time_zone, until) line
  ),
  piece as materialized (
    select unnest(case when day is null then row_keys else row_keys || ('day ' || day) end) as row_key, piece.*,
      month, contract_place, overlapping_contracts, gpus, replicas, is_shortfall, is_unlisted, is_list_price
    from line, unnest(pieces) piece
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
      -- GPUs that were never listed have no use of their own. They count in the months in which that of their contract is known.
      sum(price * case
        when is_unlisted and (month, contract_place) in (select month, contract_place from piece where known is not null) then unavailable
        else coalesce(known, 0) + known_unavailable
      end) as cost_with_use,
      sum(used) filter (where price is not null) as priced_used,
      sum(gpus * (rented - up - unavailable)) as unobserved,
      sum(gpus * (up - coalesce(known, 0))) as unknown_use,
      sum(gpus * rented) filter (where is_shortfall) as shortfall,
      sum(gpus * rented) filter (where is_list_price and price is not null) as at_list_price,
      sum(replicas * rented) filter (where gpus is null) as uncounted,
      sum(gpus * index_cost) / nullif(sum(gpus * indexed), 0) as index_price
    from piece
    group by row_key
  ),

  -- The rest says what the sums lack, or may count twice.
  unconverted as (
    select row_key, array_agg(distinct unconverted_currency) as currencies from piece where unconverted_currency is not null group by row_key
  ),
  overlap as (
    select row_key, array_agg(distinct name) as contracts
    from (select row_key, unnest(overlapping_contracts) as name from piece where rented > 0) named
    group by row_key
  ),
  sharing as (
    select row_key, array_agg(distinct name) as sources from (select row_key, unnest(shared_with) as name from piece) named group by row_key
  ),
  cluster as materialized (select month, multirange(period) - recorded as unrecorded, cluster.* from bill, claimed_clusters(members) cluster),
  contract as materialized (
    select month, place as contract_place, multirange(contract.period) as holds from bill, unnest(bill.contracts) contract
  ),
  day as materialized (
    select month, 'day ' || day as row_key, multirange(day.period) as row_periods
    from asked, bill, days_of(bill.period, time_zone) day
    where is_by_day
  ),
  described as (
    select row_key, split_part(row_key, ' ', 1) as per, coalesce((array_agg(cluster order by month desc))[1], no_cluster()) as cluster,
      min(source) as source, min(cluster_id) as cluster_id, min(replica_id) as replica_id, every(reports_faults) as reports_faults,
      coalesce(range_agg(unrecorded * coalesce(holds, '{(,)}') * row_periods) filter (where not isempty(unrecorded)), '{}') as unrecorded,
      coalesce(range_agg(unobserved * coalesce(holds, '{(,)}') * row_periods) filter (where not isempty(unobserved)), '{}') as cluster_unobserved
    from (
      select month, unit, contract_place, replica_id, reports_faults, unnest(row_keys) as row_key, '{(,)}'::tstzmultirange as row_periods
      from line
      union all
      select month, unit, contract_place, replica_id, reports_faults, row_key, row_periods from line join day using (month)
    ) line
    left join cluster using (month, unit)
    left join contract using (month, contract_place)
    group by row_key
  )
  select per,
    case
      when per not in ('cluster', 'replica') then substr(row_key, length(per) + 2)
      when per = 'cluster' or source is null then cluster
      else coalesce(replica_id, cluster || ' (missing)')
    end,
    upper(in_currency), exact_hours(gpu_time), to_cents(cost), to_cents(down_cost), to_cents(idle_cost),
    exact_hours(used), round(cost_with_use / nullif(priced_used, 0), 6), round(index_price, 6),
    exact_hours(coalesce(unobserved, 0)), exact_hours(coalesce(gpu_time, 0) - coalesce(priced_gpu_time, 0)),
    round(gpu_cost / nullif(priced_gpu_time, 0), 6), exact_hours(coalesce(unknown_use, 0)), exact_hours(coalesce(shortfall, 0)),
    exact_hours(coalesce(at_list_price, 0)), exact_hours(coalesce(stopped, 0)),
    exact_hours(coalesce(uncounted, 0)), hours_in(unrecorded), hours_in(cluster_unobserved),
    reports_faults, coalesce(unconverted.currencies, '{}'), coalesce(overlap.contracts, '{}'), coalesce(sharing.sources, '{}'),
    case when per in ('cluster', 'replica') then source end, case when per in ('cluster', 'replica') then cluster_id end,
    case when per in ('cluster', 'replica') then cluster end, case when per = 'replica' then replica_id end
  from totals
  join described using (row_key)
  left join unconverted using (row_key)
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
