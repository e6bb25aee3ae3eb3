-- A claim sets what was billed against what worked. Take a replica of 8 GPUs at 2.50, in a month of 720 hours. It was
-- down for 48 hours and for 4 minutes, and 12 of the 48 were announced maintenance. The SLA ignores outages under 5
-- minutes, and gives 10% below 99.5% and 30% below 99%.
--
--     bill           720 * 8 * 2.50 = 14,400
--     down_hours     48 - 12 = 36             so uptime_ratio is 1 - 36 / 720 = 95%
--     credit         30% of 14,400 = 4,320
--     lost_value     48 hours and 4 minutes * 8 * 2.50 = 961.33

-- A claim is summed from parts of this type: one for each replica, and one for each cluster's missing time.
create type claim_part as (
  source text, cluster text, replica_id text, gpu text,
  rented numeric, unobserved numeric, down numeric, excluded numeric, short numeric, missing numeric,
  rented_gpu_hours numeric, lost_gpu_hours numeric, healthy_gpu_hours numeric
);

create function add_strictly(total numeric, value numeric) returns numeric
language sql immutable parallel safe
return total + value;

-- If any time lacks a count of GPUs, the sum of GPU-hours is not known.
create aggregate strict_sum(numeric) (sfunc = add_strictly, stype = numeric, initcond = 0);

create function replica_claim_parts(within tstzrange, wanted filters, min_outage interval, excluded tstzmultirange)
returns setof claim_part
language sql stable set jit = off as $$
  with spans as (
    select *, hours_in(rented) as rented_hours, hours_in(known) as known_hours from rented_spans(within, wanted)
  ),
  by_replica as (
    select key, source, name, replica_id, (array_agg(gpu order by valid_from desc))[1] as gpu, sum(rented_hours) as rented,
      sum(rented_hours - case when state = 'unknown' then 0 else known_hours end) as unobserved,
      strict_sum(rented_hours * gpu_count) as rented_gpu_hours,
      strict_sum(known_hours * gpu_count) filter (where state = 'down') as lost_gpu_hours,
      strict_sum(known_hours * gpu_count) filter (where state in ('starting', 'maintenance')) as idle_gpu_hours
    from spans
    group by key, source, name, replica_id
  ),
  down_time as (
    select key, sum(hours_in(down - excluded)) filter (where not is_short) as down,
      sum(hours_in(down * excluded)) filter (where not is_short) as excluded,
      sum(hours_in(down)) filter (where is_short) as short
    from down_periods(within, wanted, min_outage)
    group by key
  )
  select source, name, replica_id, gpu, rented, unobserved,
    coalesce(down, 0), coalesce(down_time.excluded, 0), coalesce(short, 0), 0::numeric,
    rented_gpu_hours, lost_gpu_hours, rented_gpu_hours - lost_gpu_hours - idle_gpu_hours
  from by_replica
  left join down_time using (key)
$$;

create function missing_claim_parts(within tstzrange, wanted filters, min_outage interval, excluded tstzmultirange)
returns setof claim_part
language sql stable set jit = off as $$
  with starting as materialized (
    select source, cluster_id, known from rented_spans(within, wanted) where state = 'starting'
  ),
  spans as (
    select *, replicas * hours_in(period) as hours,
      -- A replacement that is starting is missing, but is on the bill already.
      (
        select coalesce(sum(hours_in(known * period)), 0) from starting
        where (starting.source, starting.cluster_id) = (lacking.source, lacking.cluster_id) and known && period
      ) as billed_hours
    from missing_periods(within, wanted, min_outage) lacking
    where is_attributed
  )
  select source, name, null, max(gpu), sum(greatest(hours - billed_hours, 0)), 0::numeric,
    coalesce(sum(replicas * hours_in(period - excluded)) filter (where not is_short), 0),
    coalesce(sum(replicas * hours_in(period * excluded)) filter (where not is_short), 0),
    coalesce(sum(hours) filter (where is_short), 0), sum(hours),
    strict_sum(greatest(hours - billed_hours, 0) * gpu_count), strict_sum(hours * gpu_count), 0::numeric
  from spans
  group by source, cluster_id, name
$$;

create or replace function gpuledger.claim(
  since timestamptz, until timestamptz, price_per_gpu_hour numeric, in_currency text default 'USD',
  per text default 'replica', credits jsonb default null, min_outage interval default '0',
  excluded tstzmultirange default '{}',
  clusters text[] default null, gpus text[] default null, regions text[] default null, sources text[] default null
) returns table (
  name text, currency text, bill numeric, down_hours float8, uptime_ratio float8, credit_percent numeric, credit numeric,
  lost_value numeric, price_per_healthy_gpu_hour numeric, market_price_per_gpu_hour numeric,
  source text, cluster text, replica_id text, gpu text, rented_hours float8, unobserved_hours float8,
  excluded_hours float8, short_hours float8, missing_hours float8, healthy_gpu_hours float8, is_final boolean,
  unrecorded_hours float8, unattributed_hours float8
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select clamp_window(since, until), check_choice('per', per, '{replica,cluster}'),
    check_that(price_per_gpu_hour >= 0, 'price_per_gpu_hour must be a price'),
    check_that(isfinite(since) and isfinite(until) and since < until, 'a claim needs a window with a start and an end');

  with asked as materialized (
    select clamp_window(since, until) as within, pack_filters(clusters => clusters, gpus => gpus, regions => regions, sources => sources) as wanted
  ),
  parts as (
    select part.* from asked, replica_claim_parts(within, wanted, min_outage, excluded) part
    union all
    -- Per replica, missing time is nobody's bill and nobody's down time, and only its lost value counts.
    select source, cluster, replica_id, gpu, rented * pooled, unobserved, down * pooled,
      part.excluded * pooled, short * pooled, missing, case when per = 'cluster' then rented_gpu_hours else 0 end,
      lost_gpu_hours, healthy_gpu_hours
    from asked, missing_claim_parts(within, wanted, min_outage, excluded) part, (select (per = 'cluster')::int) flag (pooled)
  ),
  totals as materialized (
    select string_agg(distinct source, ', ' order by source) as source, cluster,
      case when per = 'replica' then replica_id end as replica_id,
      mode() within group (order by gpu) as gpu, sum(rented) as rented, sum(unobserved) as unobserved, sum(down) as down,
      sum(parts.excluded) as excluded, sum(short) as short, sum(missing) as missing,
      strict_sum(rented_gpu_hours) * price_per_gpu_hour as bill, strict_sum(lost_gpu_hours) as lost_gpu_hours,
      strict_sum(healthy_gpu_hours) as healthy_gpu_hours,
      case when per = 'cluster' then sum(rented) when count(replica_id) > 0 then hours_in(multirange(tstzrange(since, until))) end
        as whole
    from parts
    group by 2, 3
  ),
  -- These two are about a whole cluster, and are the same on each of its rows.
  unrecorded as (
    select name as cluster, hours_in(multirange(tstzrange(since, least(until, now()))) - range_agg(recorded)) as hours
    from asked, claimed_clusters(within, wanted)
    group by name
  ),
  unattributed as (
    select name as cluster, sum(replicas * hours_in(period)) as hours
    from asked, missing_periods(within, wanted, min_outage)
    where not is_attributed
    group by name
  ),
  market as materialized (
    select gpu, (
      select min(usual_price * gpuledger.exchange_rate(currency, in_currency, least(until, now())))
      from gpuledger.price_summary(since, until, array[label.gpu], '{on_demand}')
    ) as price
    from (select distinct gpu from totals where gpu is not null) label
  )
  select coalesce(replica_id, case when per = 'cluster' then cluster else cluster || ' (missing)' end),
    upper(in_currency), round(bill, 2), down, 1 - down / nullif(whole, 0), step.percent,
    case when step.percent = 0 then 0 else round(bill * step.percent / 100, 2) end,
    round(lost_gpu_hours * price_per_gpu_hour, 2), round(bill / nullif(round(healthy_gpu_hours, 9), 0), 6),
    round(market.price, 6), source, cluster, replica_id, gpu, rented, unobserved, totals.excluded, short, missing,
    healthy_gpu_hours, until <= now(), unrecorded.hours, coalesce(unattributed.hours, 0)
  from totals
  left join unrecorded using (cluster)
  left join unattributed using (cluster)
  left join market using (gpu)
  -- The lowest step that was reached applies. Rounding to a nanohour only undoes the division of seconds by 3,600.
  cross join lateral (
    select case when credits is not null then coalesce((
      select value::numeric from jsonb_each_text(credits)
      where round(100 * (whole - down), 9) < round(key::numeric * whole, 9)
      order by key::numeric
      limit 1
    ), 0) end
  ) step (percent)
  order by 7 desc nulls last, 8 desc nulls last, source, cluster, replica_id;
$$;
comment on function gpuledger.claim is
  'The bill, the uptime, the credit that an SLA gives and the value that was lost, for each replica or cluster.';
