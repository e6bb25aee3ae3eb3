-- A claim sets what was billed against what worked. Take a replica of 8 GPUs at 2.50, in a month of 720 hours. It was
-- down for 48 hours and for 4 minutes, and 12 of the 48 were announced maintenance. The SLA ignores outages under 5
-- minutes, and gives 10% below 99.5% and 30% below 99%.
--
--     bill           720 * 8 * 2.50 = 14,400
--     down_hours     48 - 12 = 36             so uptime_ratio is 1 - 36 / 720 = 95%
--     credit         30% of 14,400 = 4,320
--     lost_value     48 hours and 4 minutes * 8 * 2.50 = 961.33

-- Returns the one contract of a claim, as a list.
create function claim_terms(wanted filters, price_per_gpu_hour numeric, committed_gpus int, since timestamptz, until timestamptz)
returns contract_terms[]
language sql stable as $$
  select check_that(price_per_gpu_hour >= 0, 'price_per_gpu_hour must be a price'),
    check_that(coalesce(committed_gpus > 0, true), 'committed_gpus must be above 0'),
    check_that(coalesce(since < until, true), 'contract_since must be before contract_until');

  select array[row(1, null, null, price_per_gpu_hour, null, committed_gpus, tstzrange(since, until), wanted)::contract_terms];
$$;

-- Checks what a claim is asked for, and returns the part of its window that can be read.
create function claim_window(since timestamptz, until timestamptz, per text) returns tstzrange
language sql stable as $$
  select clamp_window(since, until), check_choice('per', per, '{replica,cluster}'),
    check_that(isfinite(since) and isfinite(until) and since < until, 'a claim needs a window with a start and an end');

  select clamp_window(since, until);
$$;

-- Returns a claim's rows in no order. With only_cluster, it returns those of the cluster that has this reference.
-- "exact_bill" is what `to_cents` takes, and "whole_hours" is the time of which the uptime is a share.
--
-- Postgres writes this query into each caller's, and then works out only the columns that are used.
create function claim_rows(
  since timestamptz, until timestamptz, contracts contract_terms[], per text, credits jsonb, min_outage interval,
  excluded tstzmultirange, only_cluster text default null
) returns table (
  source text, cluster text, replica_id text, gpu text, exact_bill numeric, bill numeric, credit_percent numeric, credit numeric,
  lost_value numeric, whole_hours numeric, down_hours numeric, rented_hours numeric, unobserved_hours numeric, excluded_hours numeric,
  short_hours numeric, missing_hours numeric, healthy_gpu_hours numeric, shortfall_gpu_hours numeric, reports_faults boolean,
  cluster_id text, recorded_as text[], unrecorded_hours float8, unattributed_hours float8, cluster_rented_hours float8,
  cluster_not_rented_hours float8, cluster_unobserved_hours float8, shared_with text[], shared_hours float8
)
language sql stable as $$
  -- "period" is the part of the window in which the contract holds.
  with asked as materialized (
    select contracts[1].wanted, period, multirange(period * tstzrange(null, now())) as so_far
    from (select tstzrange(since, until) * contracts[1].period) own (period)
    where not isempty(period)
  ),
  found as materialized (select billed, billed.members from asked, bill_for(tstzrange(since, until), wanted, contracts) billed),
  chosen as materialized (
    select (select recorded_as from claimed_clusters(members) where only_cluster = any (recorded_as)) as refs from found
  ),
  charge as materialized (
    select unit, source, key, replica_id, gpu, replicas, gpus, price_per_hour, reports_faults, contract_place is not null as is_covered,
      rented, unseen, unobserved, unavailable, lost, missing, short
    from asked, found, chosen, charges(array[billed], wanted, min_outage, refs => refs)
  ),

  -- Each hour of a cluster is unrecorded, unobserved, rented or not rented. These figures are the same on all its rows.
  replica_periods as (
    select unit, bool_or(is_covered) as is_covered, bool_or(price_per_hour is not null) as has_prices,
      coalesce(range_agg(rented) filter (where is_covered), '{}') as rented,
      coalesce(range_agg(unseen) filter (where (is_covered or replica_id is null) and not isempty(unseen)), '{}') as unseen,
      sum(replicas * hours_in(missing * so_far)) filter (where not is_covered and replica_id is null) as unattributed
    from asked, charge
    group by unit
  ),
  cluster_hours as materialized (
    select unit, source, cluster, cluster_id, recorded_as,
      hours_in(so_far - recorded)::float8 as unrecorded, hours_in(not_seen)::float8 as unobserved,
      hours_in(seen * coalesce(rented, '{}'))::float8 as rented, hours_in(seen - coalesce(rented, '{}'))::float8 as not_rented,
      coalesce(unattributed, 0)::float8 as unattributed, hours_in(shared * so_far)::float8 as shared,
      array(
        select distinct unnest(shared_with) from unnest(members) own
        where own.unit = cluster.unit and own.shared && so_far
        order by 1
      ) as shared_with
    from asked, found, claimed_clusters(members) cluster
    left join replica_periods using (unit),
      lateral (select so_far * (unobserved + recorded * coalesce(unseen, '{}'))) unknown (not_seen),
      lateral (select so_far * recorded - not_seen) known (seen)
    where is_covered or has_wanted_gpu and not is_describing and has_prices is not true and {{unset: placement}}
    union all
    select null, null, no_cluster(), null, '{}', 0, 0, 0, 0, 0, 0, '{}'
  ),

  -- Times are in microseconds here. Per replica, the missing time that is no replica's is billed, but it lowers nobody's uptime.
  part as (
    (
      select unit, source, key, replica_id, gpu, upper(rented) as latest, reports_faults, replicas, gpus, price_per_hour,
        per = 'cluster' or replica_id is not null as counts,
        total_micros(rented) as rented, total_micros(unobserved) as unobserved,
        total_micros(unavailable) as unavailable, total_micros(lost) as lost, total_micros(missing) as missing,
        total_micros(short) as short, total_micros((lost - short) * excluded) as excluded
      from charge
      where is_covered and not isempty(rented)
      -- With this, each length is measured once, however many sums use it.
      offset 0
    )
    union all
    -- A cluster with nothing to bill still has a row, if there is time in which it may have been rented.
    select unit, source, null, null, null, null, true, 0, 0, 0, true, 0, 0, 0, 0, 0, 0, 0
    from cluster_hours
    where unrecorded + unobserved > 0
      and not exists (select from charge where charge.unit = cluster_hours.unit and is_covered and not isempty(rented))
  ),
  totals as (
    select unit, case when per = 'replica' then replica_id end as replica_id,
      string_agg(distinct source, ', ' order by source) as source,
      case when per = 'cluster' then mode() within group (order by gpu) else (array_agg(gpu order by latest desc, gpu))[1] end as gpu,
      exact_hours(sum(replicas * rented)) as rented, exact_hours(sum(replicas * unobserved)) as unobserved,
      exact_hours(sum(replicas * (lost - short - part.excluded) * counts::int)) as down,
      exact_hours(sum(replicas * part.excluded * counts::int)) as excluded,
      exact_hours(sum(replicas * short * counts::int)) as short, exact_hours(sum(replicas * missing)) as missing,
      case when every(gpus is not null) then sum(price_per_hour * rented) end as bill,
      case when every(gpus is not null or lost = 0) then sum(coalesce(price_per_hour, 0) * lost) end as lost_value,
      case when every(gpus is not null) then exact_hours(sum(gpus::numeric * (rented - unavailable))) end as healthy_gpu_hours,
      exact_hours(coalesce(sum(gpus::numeric * rented) filter (where key is null), 0)) as shortfall_gpu_hours,
      every(reports_faults) as reports_faults,
      case
        when per = 'cluster' then exact_hours(sum(replicas * rented))
        when count(replica_id) > 0 then (select hours_in(multirange(period)) from asked)
      end as whole
    from part
    group by 1, 2
  )
  select totals.source, cluster, replica_id, gpu, bill, to_cents(bill), step.percent,
    case when step.percent = 0 then 0 else to_cents(bill * step.percent / 100) end, to_cents(lost_value), whole,
    down, totals.rented, totals.unobserved, totals.excluded, short, missing, healthy_gpu_hours, shortfall_gpu_hours, reports_faults,
    cluster_id, recorded_as, hours.unrecorded, hours.unattributed, hours.rented, hours.not_rented, hours.unobserved,
    shared_with, hours.shared
  from totals
  join cluster_hours hours on coalesce(hours.unit, '') = coalesce(totals.unit, '')
  -- The lowest step that was reached applies. Rounding to a nanohour only undoes the division of seconds by 3,600.
  cross join lateral (
    select case when credits is not null then coalesce((
      select value::numeric from jsonb_each_text(credits)
      where round(100 * (whole - down), 9) < round(key::numeric * whole, 9)
      order by key::numeric
      limit 1
    ), 0) end
    offset 0
  ) step (percent)
  where only_cluster is null or only_cluster = any (recorded_as)
$$;
