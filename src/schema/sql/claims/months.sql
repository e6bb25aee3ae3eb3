-- Cuts the past part of a window at the edges of a zone's months. It passes over the months before the first cluster and
-- the first commitment. A commitment with no start begins with the window.
create function months_of(since timestamptz, until timestamptz, time_zone text, list jsonb)
returns table (month text, period tstzrange)
language plpgsql stable rows 2 as $$
declare
  max_years constant int := 100;
  zone constant text := zone_named(time_zone);
  last_at constant timestamptz := least(until, now());
  first_paid_at constant timestamptz := least((select min(named_at) from cluster_names), (
    select min(coalesce(contract.since, nullif(months_of.since, '-infinity')))
    from contract_rows(coalesce(list, (select contracts from ledger))) contract
    where committed_gpus is not null
  ), last_at);
  first_at constant timestamptz := greatest(since, date_trunc('month', first_paid_at, zone));
begin
  perform check_that(first_at >= last_at - make_interval(years => max_years),
    format('the window is over %s years long: choose a later start', max_years));
  return query
  select to_char(start, 'YYYY-MM'), tstzrange(starts_at, least(last_at, (start + interval '1 month') at time zone zone))
  from generate_series(date_trunc('month', first_at at time zone zone), last_at at time zone zone, '1 month') as start,
    greatest(first_at, start at time zone zone) as starts_at
  where starts_at < last_at;
end $$;

-- Cuts a period at a zone's midnights.
create function days_of(within tstzrange, time_zone text) returns table (day text, period tstzrange)
language sql stable rows 31 as $$
  select to_char(start, 'YYYY-MM-DD'), period
  from zone_named(time_zone) as zone,
    generate_series(date_trunc('day', lower(within) at time zone zone), upper(within) at time zone zone, '1 day') as start,
    lateral (select within * tstzrange(start at time zone zone, (start + interval '1 day') at time zone zone)) own (period)
  where not isempty(period)
$$;

create type monthly_charge as (
  month text, period tstzrange, charge charge,
  cluster text, cluster_source text, cluster_cluster_id text, unrecorded tstzmultirange, cluster_unobserved tstzmultirange
);

-- Returns the charges of some months. Its cost makes Postgres give it a parallel worker.
--
-- Each month is worked out by itself, as its claims are. A cluster that takes a contract's name in June therefore does
-- not change what January cost. Beside each charge is its claimed cluster, with the time that its record lacks.
create function charges_of_months(months text[], periods tstzrange[], list jsonb, keys bigint[]) returns setof monthly_charge
language sql stable parallel safe cost 1000000 set work_mem = '64MB' set enable_nestloop = on as $$
  with basis as materialized (
    select month, period, contracts,
      array(
        select member from claim_members(clamp_window(lower(period), upper(period)), pack_filters(), contracts) member
      ) as members
    from unnest(months, periods) asked (month, period), contracts_in(period, list) as contracts
  ),
  cluster as materialized (select month, cluster.* from basis, claimed_clusters(members) cluster),
  contract as materialized (select month, place, multirange(contract.period) as holds from basis, unnest(contracts) contract),
  charged as materialized (
    select month, period, charge
    from basis,
      -- A share of a shortfall can be worked out only from all the replicas.
      lateral (
        select case when keys is not null and not has_leaver(period, contracts, members, keys) then keys end offset 0
      ) narrowed (read_keys),
      charges(period, pack_filters(), contracts, members, '0', read_keys) charge
  )
  select charged.month, period, charge, coalesce(cluster.cluster, '(committed GPUs)'), cluster.source, cluster.cluster_id,
    (multirange(period) - recorded) * coalesce(holds, '{(,)}'), unobserved * coalesce(holds, '{(,)}')
  from charged
  left join cluster on (cluster.month, cluster.unit) = (charged.month, (charge).unit)
  left join contract on (contract.month, contract.place) = (charged.month, (charge).contract_place)
$$;

-- Returns every charge in a window, or at least those of some keys, under the contracts of a list or else the stored ones. The
-- two halves of a long window are worked out side by side. For a short one, a worker would take longer to start than it saves.
create function monthly_charges(since timestamptz, until timestamptz, time_zone text, list jsonb, keys bigint[] default null)
returns setof monthly_charge
language plpgsql stable set work_mem = '64MB' as $$
declare
  months text[];
  periods tstzrange[];
  half int;
begin
  select array_agg(month), array_agg(period), count(*) / 2 into months, periods, half from months_of(since, until, time_zone, list);
  if half < 2 then
    return query select * from charges_of_months(months, periods, list, keys);
    return;
  end if;
  return query
  select * from charges_of_months(months[:half], periods[:half], list, keys)
  union all
  select * from charges_of_months(months[half + 1:], periods[half + 1:], list, keys);
end $$;
