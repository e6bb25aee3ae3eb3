-- Committed GPUs are paid for all the time. Those that no rental accounts for are the contract's shortfall. Take a
-- commitment of 24 GPUs, and replicas of 8:
--
--     hour         0       1       2       3
--     a            [ up                    )
--     b            [ up    )                     b has 8 missing GPUs from 1 to 2, when c relieves it
--     c                            [ up    )
--     shortfall        8      16       8         the other 8 follow no replica's leaving, and have a charge of their own
--
-- A replica that is missing by replicas_wanted is rented already, so it is not counted again.

-- This is a replica that has left. "place" is that of its last charge.
create type leaver as (replica text, place int, gpus int);

-- Returns the replicas that left last, as far as so many GPUs go. Each has the part of those that falls to it.
create function latest_leavers(leavers leaver[], missing_gpus bigint) returns leaver[]
language plpgsql immutable as $$
declare
  kept leaver[] := '{}';
  latest leaver;
begin
  for position in reverse cardinality(leavers) .. 1 loop
    exit when missing_gpus <= 0;
    latest := leavers[position];
    latest.gpus := least(latest.gpus, missing_gpus);
    missing_gpus := missing_gpus - latest.gpus;
    kept := latest || kept;
  end loop;
  return kept;
end $$;

-- Walks through the times at which a contract's rentals begin and end, and returns its shortfall from each to the next.
-- "place" says whose time that is, by a place in the list of charges. Time that was not observed is no replica's.
--
-- The replicas that have left account for as much of the shortfall as has come on top of its lowest so far. So an
-- arrival relieves the replica that left first.
create function shortfall_steps(committed_gpus int, whole tstzrange, observed tstzmultirange, charges charge[])
returns table (place int, gpus int, period tstzrange)
language plpgsql stable as $$
#variable_conflict use_column
declare
  step record;
  leavers leaver[] := '{}';
begin
  for step in
    with replica_change as (
      select at, unit || '/' || replica_id as replica, sum(sign * gpus) as gpus, sum(sign) as presence,
        max(ordinality::int) filter (where sign < 0) as place
      from unnest(charges) with ordinality, unnest(covered * multirange(whole)) as stay,
        lateral (values (lower(stay), 1), (upper(stay), -1)) edge (at, sign)
      group by 1, 2
      union all
      select at, null, 0, 0, null
      from (select whole union all select unnest(observed)) stretches (stretch),
        unnest(array[lower(stretch), upper(stretch)]) as at
    ),
    change as (
      select tstzrange(at, lead(at) over (order by at)) as period,
        greatest(0, committed_gpus - sum(sum(gpus)) over (order by at))::int as shortfall,
        array_agg(replica) filter (where presence > 0 and replica is not null) as arrivals,
        array_agg(row(replica, place, -gpus)::leaver order by replica)
          filter (where presence < 0 and replica is not null and gpus < 0) as departures
      from replica_change
      group by at
    )
    select *, shortfall - min(shortfall) over (order by period) as left_gpus
    from change
    where not upper_inf(period)
    order by period
  loop
    if step.arrivals is not null and cardinality(leavers) > 0 then
      leavers := array(select leaver from unnest(leavers) leaver where replica <> all (step.arrivals));
    end if;
    leavers := latest_leavers(leavers || step.departures, step.left_gpus);
    continue when step.shortfall = 0;

    return query
    with owned as (select place, gpus from unnest(leavers) where step.period <@ observed)
    select place, gpus, step.period from owned
    union all
    select null, step.shortfall - coalesce(sum(gpus), 0)::int, step.period
    from owned
    having step.shortfall > coalesce(sum(gpus), 0);
  end loop;
end $$;

-- Returns the runs among some periods that are shorter than an SLA's shortest outage.
create function short_runs(periods tstzmultirange, min_outage interval) returns tstzmultirange
language sql immutable
return (select coalesce(range_agg(run), '{}') from unnest(periods) as run where upper(run) - lower(run) < min_outage);

-- Returns the charges for a contract's shortfall in a period, given those for its rentals.
--
-- The shortfall is missing only while all of the contract's clusters are observed, and each of its replicas has a number
-- of GPUs. The part that is no replica's counts in replicas of the smallest size. It has the cluster, the GPU and the
-- region of the contract's replicas where they all agree.
create function shortfall_charges(
  so_far tstzrange, contract contract_terms, charges charge[], members claim_member[], min_outage interval
) returns setof charge
language sql stable set work_mem = '64MB' as $$
  with rental as materialized (select *, ordinality::int as place from unnest(charges) with ordinality),
  cluster as materialized (
    select *
    from claimed_clusters(array(select member from unnest(members) member where contract.place = any (contract_places)))
    where unit in (select unit from rental) or not exists (select from rental) and not is_describing
  ),
  seen as materialized (
    select multirange(so_far * contract.period)
      * coalesce((select range_intersect_agg(recorded - unobserved) from cluster), '{}')
      - coalesce((select range_agg(case when gpus is null then unseen + covered else unseen end) from rental), '{}') as observed
  ),
  usual as materialized (
    select coalesce(min(gpus / replicas) filter (where gpus > 0), contract.committed_gpus) as gpu_count,
      case when count(distinct gpu) = 1 then min(gpu) end as gpu,
      case when count(distinct region) = 1 then min(region) end as region,
      case when count(distinct provider) = 1 then min(provider) end as provider
    from rental
  ),
  replica as (select unit, replica_id, range_agg(lost) as lost from rental where min_outage > '0' group by unit, replica_id),
  only_cluster as (select * from cluster where (select count(*) from cluster) = 1),
  shortfall as (
    select place, gpus, range_agg(period) as rented, range_agg(period) * observed as missing
    from seen, shortfall_steps(contract.committed_gpus, so_far * contract.period, observed, charges)
    group by place, gpus, observed
  )
  select contract.place, contract.name, null::text[],
    coalesce(own.unit, only_cluster.unit), coalesce(own.source, only_cluster.source),
    coalesce(own.cluster_id, only_cluster.cluster_id), null::bigint, own.replica_id,
    coalesce(own.region, usual.region), coalesce(own.gpu, usual.gpu), node_id, node_hostname,
    coalesce(own.replicas, shortfall.gpus / usual.gpu_count), shortfall.gpus,
    coalesce(contract.provider, own.provider, usual.provider, contract.name),
    shortfall.gpus * contract.price_per_gpu_hour, contract.currency, false, true, null::bigint[],
    shortfall.rented, shortfall.rented, shortfall.rented, '{}'::tstzmultirange, shortfall.rented - shortfall.missing,
    shortfall.missing, shortfall.missing, shortfall.missing,
    -- A replica that was down before it left has had one loss.
    shortfall.missing * short_runs(range_agg(shortfall.missing) over (partition by place) + coalesce(replica.lost, '{}'), min_outage),
    '{}'::tstzmultirange
  from shortfall
  cross join usual
  left join rental own using (place)
  left join replica on (replica.unit, replica.replica_id) = (own.unit, own.replica_id)
  left join only_cluster on true
$$;
