-- Claims and spend are both sums of charges, so these functions alone decide what is paid for, to whom and at what price.

-- A charge is some time for which GPUs were paid for at one price.
create type charge as (
  -- These are NULL where no contract covers the time. The replica's own price then counts, if it has one.
  contract_place int, contract text,
  -- If later contracts cover some of this time too, these are the names of this one and of those.
  overlapping_contracts text[],
  -- "unit" is the claimed cluster. There is no replica_id for missing time that follows no replica's leaving, and no
  -- key for committed GPUs that were not listed.
  unit text, source text, cluster_id text, key bigint, replica_id text, region text, gpu text, node_id text, node_hostname text,
  -- The GPUs and the price are those of all the replicas together. Each is NULL where it is not known. A provider that
  -- nobody has named goes by the name of the contract, or else of the source.
  replicas numeric, gpus int, provider text, price_per_hour numeric, currency text,
  is_list_price boolean, reports_faults boolean,
  -- These are the replica and the hosts that describe it.
  use_keys bigint[],
  -- "covered" is "rented" together with the time that an earlier contract has taken. See `recorded_rentals` for the others.
  listed tstzmultirange, covered tstzmultirange, rented tstzmultirange, unseen tstzmultirange, unobserved tstzmultirange,
  unavailable tstzmultirange, lost tstzmultirange, missing tstzmultirange, short tstzmultirange, stopped tstzmultirange
);

-- Money is added up as prices per hour times microseconds, which is exact. It is divided and rounded once, by this.
create function to_cents(price_micros numeric) returns numeric
language sql immutable parallel safe
return round(exact_hours(price_micros), 2);

-- Shares out each rental's time in some periods among the contracts that cover it. A moment goes to the first that holds.
--
-- A contract covers a replica that has its own price only if it names a cluster or a source, and the replica has GPUs for
-- it to put a price on. Missing time that follows no replica's leaving is of the cluster's usual size, or else of its
-- smallest. A contract covers that only if it covers all of the replicas that the cluster had in the same period.
--
-- Postgres expects very few rows of these joins, and would compare each rental with each host.
create function rental_charges(
  within tstzrange, bill_periods tstzrange[], wanted filters, contracts contract_terms[], members claim_member[],
  min_outage interval, keys bigint[]
) returns setof charge
language plpgsql stable set plan_cache_mode = force_generic_plan set work_mem = '64MB' set enable_nestloop = off as $$
#variable_conflict use_column
begin return query
  with contract as materialized (select * from unnest(contracts)),
  recorded as materialized (select * from recorded_rentals(within, with_described_clusters(wanted), min_outage, keys)),

  -- A machine that describes a node counts once. While the node is rented, it takes the machine's place and its price.
  link as materialized (select * from machine_links(within)),
  machine as materialized (
    select node_key, priced as periods, provider, price_per_hour, currency, is_list_price, source,
      (select cluster_id from replicas where key = machine_key)
    from link
    where not isempty(priced)
  ),
  taken as (
    select key, range_agg(periods) as periods
    from (
      select node_key, periods from machine
      union all
      select machine_key, linked * rented from link join recorded on key = node_key
    ) part (key, periods)
    group by key
  ),
  priced as (
    select recorded.*, '{(,)}' - coalesce(taken.periods, '{}') as periods,
      own_provider as provider, own_price_per_hour as price_per_hour, own_currency as currency, has_list_price as is_list_price,
      null as machine_source, null as machine_cluster_id
    from recorded
    left join taken using (key)
    where taken.periods is null or (rented + unseen + stopped - taken.periods) && within
    union all
    select recorded.*, periods,
      coalesce(own_provider, provider), coalesce(own_price_per_hour, price_per_hour), coalesce(own_currency, currency),
      case when own_price_per_hour is null then is_list_price else has_list_price end, machine.source, machine.cluster_id
    from recorded
    join machine on node_key = key
  ),

  rental as materialized (
    select priced.*, unit, counted, key || host_keys as use_keys,
      priced.periods * coalesce(hosts.periods, '{(,)}') as bounds,
      array(
        select place from contract
        where place = any (contract_places) and {{conditions: gpus, placement}}
          and (price_per_hour is null or gpu_count is distinct from 0 and not {{unset: sources, clusters}})
          and ({{conditions: sources, clusters}} or exists (
            select from (select machine_source, machine_cluster_id) machine (source, cluster_id)
            where {{conditions: sources, clusters}}
          ))
      ) as own_places
    from priced
    join (select source, cluster_id, unit, counted, contract_places from unnest(members)) member using (source, cluster_id)
    left join node_hosts(within) hosts on node_key = key
  ),
  unnamed as materialized (
    select * from (select *, unnest(bill_periods) as bill_period from rental where replica_id is null) rental where listed && bill_period
  ),
  -- Few replicas differ in the contracts that cover them, so the rest is worked out once for each list of those.
  cluster_lists as (
    select source, cluster_id, bill_period, own_places, min(gpu_count) as least_gpus
    from (select distinct source, cluster_id, bill_period from unnamed) incomplete
    join rental using (source, cluster_id)
    where replica_id is not null and listed && bill_period
    group by source, cluster_id, bill_period, own_places
  ),
  whole_cluster as materialized (
    select source, cluster_id, bill_period, min(least_gpus) as least_gpus,
      coalesce(array_agg(place order by place) filter (where is_whole), '{}') as places
    from (
      select source, cluster_id, bill_period, place, min(least_gpus) as least_gpus, every(place = any (own_places)) as is_whole
      from cluster_lists left join contract on true
      group by source, cluster_id, bill_period, place
    ) by_contract
    group by source, cluster_id, bill_period
  ),
  covered as not materialized (
    select *, tstzrange(null, null) as bill_period, replicas * gpu_count as gpus, own_places as places
    from rental
    where replica_id is not null
    union all
    select unnamed.*, replicas * coalesce(gpu_count, least_gpus), coalesce(places, own_places)
    from unnamed
    left join whole_cluster using (source, cluster_id, bill_period)
  ),
  share as materialized (
    select places, place, name, provider, price_per_gpu_hour, currency, multirange(period) as holds,
      multirange(period) - coalesce(range_agg(period) over earlier, '{}') as periods
    from (select distinct places from covered) list,
      lateral (
        select place, name, provider, price_per_gpu_hour, currency, period from contract where place = any (places)
        union all
        select null, null, null, null, null, tstzrange(null, null)
      ) candidate
    window earlier as (partition by places order by place nulls last rows between unbounded preceding and 1 preceding)
  )
  select place, name,
    case when place < places[cardinality(places)] then (
      select share.name || array_agg(later.name order by later.place) from contract later
      where later.place = any (places) and later.place > share.place and later.period && (rented * own.periods)
      having count(*) > 0
    ) end,
    unit, source, cluster_id, key, replica_id, region, gpu, node_id, node_hostname,
    replicas::numeric, gpus, coalesce(share.provider, covered.provider, name, source),
    case when place is null then price_per_hour else gpus * price_per_gpu_hour end,
    case when place is null then covered.currency else share.currency end,
    place is null and is_list_price, reports_faults, use_keys,
    -- A replica is not listed at its own price in a bill whose contracts take all of its time.
    listed * own.bounds * (select range_agg(period) from unnest(bill_periods) as period where place is not null or period && own.periods),
    rented * counted * own.bounds * holds, rented * own.periods, unseen * own.periods, unobserved * own.periods,
    unavailable * own.periods, lost * own.periods, missing * own.periods, short * own.periods, stopped * own.periods
  from covered
  join (select * from share where place is not null or periods && within) share using (places),
    lateral (
      select bounds * multirange(bill_period), bounds * multirange(bill_period) * counted * share.periods offset 0
    ) own (bounds, periods)
  where place is not null or not isempty(own.periods);
end $$;
