-- A claim sets what was billed against what worked. Take a replica of 8 GPUs at 2.50, in a month of 720 hours. It was
-- down for 48 hours and for 4 minutes, and 12 of the 48 were announced maintenance. The SLA ignores outages under 5
-- minutes, and gives 10% below 99.5% and 30% below 99%.
--
--     bill           720 * 8 * 2.50 = 14,400
--     down_hours     48 - 12 = 36             so uptime_ratio is 1 - 36 / 720 = 95%
--     credit         30% of 14,400 = 4,320
--     lost_value     48 hours and 4 minutes * 8 * 2.50 = 961.33

create function hours_in(periods tstzmultirange) returns numeric
language sql immutable parallel safe
return (select coalesce(extract(epoch from sum(upper(period) - lower(period))), 0) / 3600 from unnest(periods) period);

-- Returns the wanted replicas' spans in which they were rented. Between two polls that both list a replica and do not
-- say that it is stopped, it was rented all the time, whether or not that time was observed.
create function rented_spans(within tstzrange, wanted filters) returns table (
  key bigint, valid_from timestamptz, source text, cluster_id text, cluster text, replica_id text, gpu text, gpu_count int,
  state text, outage_started_at timestamptz, known tstzmultirange, rented tstzmultirange
)
language sql stable set jit = off as $$
  select span.key, span.valid_from, source, cluster_id, cluster, replica_id, gpu, gpu_count, span.state::text,
    outage_started_at, multirange(tstzrange(span.valid_from, known_until) * within),
    multirange(tstzrange(span.valid_from, coalesce(resumed_at, known_until)) * within)
  from (select key as replica_key from replicas) member
  cross join lateral (
    select * from replica_rows
    where key = replica_key and valid_from < upper(within) and state <> 'stopped'
      and valid_from >= coalesce(
        (select max(valid_from) from replica_spans where key = replica_key and valid_from <= lower(within)), lower(within)
      )
    offset 0
  ) span
  left join lateral (
    select case when state <> 'stopped' then valid_from end as resumed_at from replica_spans
    where key = span.key and valid_from > span.valid_from and span.closed_as <> 'gone'
    order by valid_from
    limit 1
  ) following on true
  where is_replica_wanted(wanted, source, cluster_id, cluster, gpu, region)
    and coalesce(resumed_at, known_until) > lower(within)
$$;

-- Returns the time that each outage was seen down within a window. An outage is short or not by its whole length.
create function claimable_outages(within tstzrange, wanted filters, min_outage interval)
returns table (key bigint, source text, cluster_id text, replica_id text, started_at timestamptz, down tstzmultirange, is_short boolean)
language sql stable set jit = off as $$
  select key, source, cluster_id, replica_id, outage_started_at, range_agg(tstzrange(since, until)),
    (
      select sum(least(known_until, now()) - valid_from) < min_outage from replica_rows
      where key = span.key and outage_started_at = span.outage_started_at and state = 'down'
    )
  from replica_time(within, wanted) span
  where down_seconds > 0
  group by key, source, cluster_id, replica_id, outage_started_at
$$;

create or replace function gpuledger.claim_outages(
  since timestamptz, until timestamptz, min_outage interval default '0', excluded tstzmultirange default '{}',
  clusters text[] default null, gpus text[] default null, regions text[] default null, sources text[] default null
) returns table (
  source text, cluster text, replica_id text, node_id text, node_hostname text, region text, gpu_count int,
  started_at timestamptz, ended_at timestamptz, status_reason text,
  down_hours float8, excluded_hours float8, short_hours float8
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select source, cluster, replica_id, node_id, node_hostname, region, gpu_count, started_at, ended_at,
    coalesce(status_reason, status), case when is_short then 0 else hours_in(down - excluded) end,
    case when is_short then 0 else hours_in(down * excluded) end, case when is_short then hours_in(down) else 0 end
  from gpuledger.outages_between(since, until, clusters, gpus, regions, sources)
  join claimable_outages(clamp_window(since, until), pack_filters(clusters => clusters, gpus => gpus, regions => regions, sources => sources), min_outage)
    using (source, cluster_id, replica_id, started_at)
  order by started_at, source, cluster_id, replica_id
$$;
comment on function gpuledger.claim_outages is
  'Each outage in a window, with the hours that an SLA counts and those that it does not.';

-- A claim is summed from parts of this type: one for each replica, and one for each cluster's missing time.
create type claim_part as (
  source text, cluster_id text, cluster text, replica_id text, gpu text,
  rented numeric, unobserved numeric, down numeric, excluded numeric, short numeric, missing numeric,
  rented_gpu_hours numeric, lost_gpu_hours numeric, healthy_gpu_hours numeric
);

-- If any time lacks a count of GPUs, the sum of GPU-hours is not known.
create function add_strictly(total numeric, value numeric) returns numeric
language sql immutable parallel safe
return total + value;

create aggregate strict_sum(numeric) (sfunc = add_strictly, stype = numeric, initcond = 0);

create function replica_claim_parts(within tstzrange, wanted filters, min_outage interval, excluded tstzmultirange)
returns setof claim_part
language sql stable set jit = off as $$
  with spans as (
    select *, hours_in(rented) as rented_hours, hours_in(known) as known_hours from rented_spans(within, wanted)
  ),
  by_replica as (
    select key, source, cluster_id, (array_agg(cluster order by valid_from desc))[1] as cluster, replica_id,
      (array_agg(gpu order by valid_from desc))[1] as gpu, sum(rented_hours) as rented,
      sum(rented_hours - case when state = 'unknown' then 0 else known_hours end) as unobserved,
      strict_sum(rented_hours * gpu_count) as rented_gpu_hours,
      strict_sum(known_hours * gpu_count) filter (where state = 'down') as lost_gpu_hours,
      strict_sum(known_hours * gpu_count) filter (where state in ('starting', 'maintenance')) as idle_gpu_hours
    from spans
    group by key, source, cluster_id, replica_id
  ),
  down_time as (
    select key, sum(hours_in(down - excluded)) filter (where not is_short) as down,
      sum(hours_in(down * excluded)) filter (where not is_short) as excluded,
      sum(hours_in(down)) filter (where is_short) as short
    from claimable_outages(within, wanted, min_outage)
    group by key
  )
  select source, cluster_id, cluster, replica_id, gpu, rented, unobserved,
    coalesce(down, 0), coalesce(down_time.excluded, 0), coalesce(short, 0), 0::numeric,
    rented_gpu_hours, lost_gpu_hours, rented_gpu_hours - lost_gpu_hours - idle_gpu_hours
  from by_replica
  left join down_time using (key)
$$;

create function missing_claim_parts(within tstzrange, wanted filters, min_outage interval, excluded tstzmultirange)
returns setof claim_part
language sql stable set jit = off as $$
  with lacking as materialized (
    -- The window is widened, so that missing time which crosses its edge is short or not by its whole length.
    select *, multirange(tstzrange(since, until) * within) as period,
      range_agg(tstzrange(since, until)) over (partition by source, cluster_id) as runs
    from cluster_time(tstzrange(lower(within) - min_outage, least(upper(within) + min_outage, now())), wanted)
    where replicas_missing > 0 and can_count_missing(wanted, 'cluster') and not isempty(within)
  ),
  starting as materialized (
    select source, cluster_id, known from rented_spans(within, wanted) where state = 'starting'
  ),
  spans as (
    select lacking.*, replicas_missing * hours_in(period) as hours,
      (select upper(run) - lower(run) < min_outage from unnest(runs) run where run @> since) as is_short,
      -- A replacement that is starting is missing, but is on the bill already.
      (
        select coalesce(sum(hours_in(known * period)), 0) from starting
        where (starting.source, starting.cluster_id) = (lacking.source, lacking.cluster_id) and known && period
      ) as billed_hours
    from lacking
    where not isempty(period)
  )
  select source, cluster_id, (array_agg(cluster order by valid_from desc))[1], null, max(gpu),
    sum(greatest(hours - billed_hours, 0)), 0::numeric,
    coalesce(sum(replicas_missing * hours_in(period - excluded)) filter (where not is_short), 0),
    coalesce(sum(replicas_missing * hours_in(period * excluded)) filter (where not is_short), 0),
    coalesce(sum(hours) filter (where is_short), 0), sum(hours),
    strict_sum(greatest(hours - billed_hours, 0) * gpus_per_replica), strict_sum(hours * gpus_per_replica), 0::numeric
  from spans
  group by source, cluster_id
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
  excluded_hours float8, short_hours float8, missing_hours float8, healthy_gpu_hours float8, is_final boolean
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
    select source, cluster_id, cluster, replica_id, gpu, rented * pooled, unobserved, down * pooled,
      part.excluded * pooled, short * pooled, missing, case when per = 'cluster' then rented_gpu_hours else 0 end,
      lost_gpu_hours, healthy_gpu_hours
    from asked, missing_claim_parts(within, wanted, min_outage, excluded) part, (select (per = 'cluster')::int) flag (pooled)
  ),
  totals as materialized (
    select source, max(cluster) as cluster, case when per = 'replica' then replica_id end as replica_id,
      mode() within group (order by gpu) as gpu, sum(rented) as rented, sum(unobserved) as unobserved, sum(down) as down,
      sum(parts.excluded) as excluded, sum(short) as short, sum(missing) as missing,
      strict_sum(rented_gpu_hours) * price_per_gpu_hour as bill, strict_sum(lost_gpu_hours) as lost_gpu_hours,
      strict_sum(healthy_gpu_hours) as healthy_gpu_hours,
      case when per = 'cluster' then sum(rented) when count(replica_id) > 0 then hours_in(multirange(tstzrange(since, until))) end
        as whole
    from parts
    group by source, cluster_id, 3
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
    healthy_gpu_hours, until <= now()
  from totals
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
