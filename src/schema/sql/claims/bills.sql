-- A bill is a period that is worked out by itself, as a month's claim is. It has its own contracts and its own clusters, so
-- a cluster that takes a contract's name in June does not change what January cost.
create type bill as (month text, period tstzrange, contracts contract_terms[], members claim_member[]);

create function bill_for(period tstzrange, wanted filters, contracts contract_terms[], month text default null) returns bill
language sql stable as $$
  select month, period, contracts,
    array(select member from claim_members(clamp_window(lower(period), upper(period)), wanted, contracts) member)
$$;

-- Returns a bill for each month of a window, under the contracts of a list or else the stored ones.
create function monthly_bills(since timestamptz, until timestamptz, time_zone text, list jsonb) returns bill[]
language sql stable set work_mem = '64MB' set enable_nestloop = on as $$
  select array(
    select bill_for(period, pack_filters(), contracts_in(period, list), month)
    from months_of(since, until, time_zone, list)
    order by month
  )
$$;

-- Returns whether one of some replicas left a commitment in a past bill, and so may have a share of its shortfall.
create function has_leaver(bill bill, keys bigint[]) returns boolean
language sql stable as $$
  select exists (select from unnest(bill.contracts) where committed_gpus is not null) and exists (
    select
    from rental_charges(
      clamp_window(lower(bill.period), upper(bill.period)), array[bill.period], pack_filters(), bill.contracts, bill.members, '0', keys
    )
    join unnest(bill.contracts) contract on place = contract_place
    where committed_gpus is not null and not isempty(covered)
    group by place, contract.period, unit, replica_id
    having not range_agg(covered) @> (bill.period * contract.period * tstzrange(min(lower(covered)), null))
  )
$$;

-- Returns each cluster of some bills once, with the time that it counts in any of them.
create function members_of(bills bill[]) returns claim_member[]
language sql stable as $$
  select array(
    select row(
      source, cluster_id, null, unit, range_agg(counted), null, null, null, null, null, null, contract_places
    )::claim_member
    from unnest(bills) bill, unnest(bill.members)
    group by source, cluster_id, unit, contract_places
  )
$$;

-- Narrows filters to the references of some clusters, where that leaves their charges as they are. A shortfall is worked out
-- from all of a contract's clusters, and a node may have the price of another cluster's machine.
create function narrowed_to(refs text[], wanted filters, contracts contract_terms[]) returns filters
language plpgsql stable as $$
begin
  if refs is not null and not has_machines() and not exists (select from unnest(contracts) where committed_gpus is not null) then
    wanted.clusters := refs;
  end if;
  return wanted;
end $$;

-- Returns the charges of some bills. With keys, it may leave out those of the other replicas, and with references those of the
-- other clusters.
--
-- Most of the work is done once for each charge. So bills that have the same terms are read together, and a replica then
-- has one charge for all of them. A shortfall is still worked out for each bill.
create function charges(
  bills bill[], wanted filters, min_outage interval default '0', keys bigint[] default null, refs text[] default null
) returns setof charge
language sql stable set work_mem = '64MB' set enable_nestloop = on as $$
  with asked as materialized (
    -- A share of a shortfall can be worked out only from all the replicas.
    select bill, bill.*, case when keys is not null and not has_leaver(bill, keys) then keys end as read_keys from unnest(bills) bill
  ),
  alike as materialized (
    select array_agg(bill) as bills, array_agg(period) as periods, contracts, read_keys,
      clamp_window(min(lower(period)), max(upper(period))) as within
    from asked
    group by contracts, read_keys,
      -- A bill in which a contract begins or ends is like no other.
      case when exists (select from unnest(contracts) contract where not contract.period @> asked.period) then period end,
      array(select array[ref, unit] from unnest(members), cluster_ref(source, cluster_id) as ref where ref <> unit order by ref)
  ),
  rental as materialized (
    select charge.*
    from alike,
      rental_charges(within, periods, narrowed_to(refs, wanted, contracts), contracts, members_of(alike.bills), min_outage, read_keys) charge
  )
  select * from rental
  union all
  select shortfall.*
  from asked, unnest(contracts) contract,
    lateral (select asked.period * tstzrange(null, now())) past (so_far),
    lateral (select array(select rental::charge from rental where contract_place = place and listed && asked.period)) own (charges),
    shortfall_charges(so_far, contract, own.charges, members, min_outage) shortfall
  where contract.committed_gpus is not null and contract.period && so_far and read_keys is null
$$;
