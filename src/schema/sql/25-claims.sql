-- A claim sets what was billed against what worked. Take a replica of 8 GPUs at 2.50, in a month of 720 hours. It was
-- down for 48 hours and for 4 minutes, and 12 of the 48 were announced maintenance. The SLA ignores outages under 5
-- minutes, and gives 10% below 99.5% and 30% below 99%.
--
--     bill           720 * 8 * 2.50 = 14,400
--     down_hours     48 - 12 = 36             so uptime_ratio is 1 - 36 / 720 = 95%
--     credit         30% of 14,400 = 4,320
--     lost_value     48 hours and 4 minutes * 8 * 2.50 = 961.33

create function add_strictly(total numeric, value numeric) returns numeric
language plpgsql immutable parallel safe as $$
begin
  return total + value;
end $$;

-- If any time lacks a count of GPUs, the sum of GPU-hours is not known.
create aggregate strict_sum(numeric) (sfunc = add_strictly, stype = numeric, initcond = 0);

-- A claim is summed from these parts: one for each replica, and one for each cluster's missing time.
create function claim_parts(within tstzrange, wanted filters, min_outage interval, excluded tstzmultirange)
returns table (
  source text, cluster text, replica_id text, gpu text, is_attributed boolean, recorded tstzmultirange,
  down numeric, excluded numeric, short numeric, lost_gpu_hours numeric,
  rented numeric, unobserved numeric, missing numeric, rented_gpu_hours numeric, healthy_gpu_hours numeric
)
language sql stable set jit = off as $$
  with spans as materialized (
    select *, replicas * hours_in(known) as known_hours, hours_in(rented) as rented_hours,
      state in ('down', 'missing') as is_lost, row_number() over () as number
    from claimed_spans(within, wanted, min_outage)
  ),
  -- A replacement that is starting is missing, but is on the bill already. To find how much of that each missing span
  -- holds, one pass over their edges keeps a running total of the cluster's starting time.
  edges as (
    select number, state, sign,
      second * sum(sign) filter (where state = 'starting') over so_far
        - sum(sign * second) filter (where state = 'starting') over so_far as starting_seconds
    from spans, unnest(known) as period,
      lateral (values (extract(epoch from lower(period)), 1), (extract(epoch from upper(period)), -1)) edge (second, sign)
    where state in ('starting', 'missing')
    window so_far as (partition by source, cluster_id order by second)
  ),
  billed as (
    select number, sum(-sign * starting_seconds) / 3600 as hours from edges where state = 'missing' group by number
  ),
  charged as (
    select spans.*,
      case when state = 'missing' then greatest(known_hours - coalesce(billed.hours, 0), 0) else rented_hours end
        as charged_hours
    from spans
    left join billed using (number)
  )
  select source, name, replica_id,
    case when key is null then max(gpu) else (array_agg(gpu order by valid_from desc))[1] end, is_attributed, recorded,
    coalesce(sum(replicas * hours_in(known - excluded)) filter (where is_lost and not is_short), 0),
    coalesce(sum(replicas * hours_in(known * excluded)) filter (where is_lost and not is_short), 0),
    coalesce(sum(known_hours) filter (where is_short), 0),
    strict_sum(known_hours * gpu_count) filter (where is_lost),
    sum(charged_hours),
    coalesce(sum(rented_hours - case when state = 'unknown' then 0 else known_hours end) filter (where key is not null), 0),
    coalesce(sum(known_hours) filter (where state = 'missing'), 0),
    strict_sum(charged_hours * gpu_count),
    strict_sum(
      (rented_hours - case when state in ('down', 'starting', 'maintenance') then known_hours else 0 end) * gpu_count
    ) filter (where key is not null)
  from charged
  group by key, source, cluster_id, name, replica_id, is_attributed, recorded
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

  with every_part as materialized (
    select * from claim_parts(
      clamp_window(since, until),
      pack_filters(clusters => clusters, gpus => gpus, regions => regions, sources => sources), min_outage, excluded
    )
  ),
  -- Per replica, missing time is nobody's bill and nobody's down time, and only its lost value counts.
  parts as (
    select source, cluster, replica_id, gpu, rented * counts as rented, unobserved, down * counts as down,
      part.excluded * counts as excluded, short * counts as short, missing,
      case when counts = 1 then rented_gpu_hours else 0 end as rented_gpu_hours, lost_gpu_hours, healthy_gpu_hours
    from every_part part, lateral (select (per = 'cluster' or replica_id is not null)::int) flag (counts)
    where is_attributed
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
    select cluster, hours_in(multirange(tstzrange(since, least(until, now()))) - range_agg(recorded)) as hours
    from every_part
    group by cluster
  ),
  unattributed as (select cluster, sum(missing) as hours from every_part where not is_attributed group by cluster),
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
