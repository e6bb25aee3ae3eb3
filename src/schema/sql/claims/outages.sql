create or replace function gpuledger.claim_outages(
  since timestamptz, until timestamptz, min_outage interval default '0', excluded tstzmultirange default '{}',
  {{parameters: replica to nodes}},
  committed_gpus int default null, contract_since timestamptz default null, contract_until timestamptz default null
) returns table (
  source text, cluster text, replica_id text, node_id text, node_hostname text, region text,
  started_at timestamptz, ended_at timestamptz, status_reason text,
  down_hours float8, excluded_hours float8, short_hours float8, other_hours float8,
  cluster_id text, is_missing boolean
)
language sql stable set work_mem = '64MB' as $$
  select check_that(committed_gpus is null or isfinite(since), 'committed_gpus needs a window with a start');

  with asked as materialized (
    select within, wanted, within * tstzrange(contract_since, contract_until) as period,
      claim_terms(wanted, 0, committed_gpus, contract_since, contract_until) as contracts
    from clamp_window(since, until) as within, lateral (select pack_filters(within, {{arguments: replica}}) offset 0) packed (wanted)
  ),
  found as materialized (select billed, billed.members from asked, bill_for(tstzrange(since, until), wanted, contracts) billed),
  charge as materialized (
    select charge.*
    from asked, found, charges(array[billed], wanted, min_outage) charge
    where contract_place is not null and not isempty(lost)
  ),

  -- A run is an outage, a run of missing time, or a run of a commitment's shortfall. It has a row for each of its charges.
  -- A contract may cover nodes by the source of their machines, so the outages are found by their clusters alone.
  outage as (
    select * from gpuledger.outages_between(since, until, array(select distinct cluster_ref(source, cluster_id) from charge))
    where exists (select from charge)
  ),
  vacancy as (
    select key, started_at, range_agg(tstzrange(valid_from, unknown_until)) as periods
    from asked, vacancy_rows_around(within)
    where replicas_missing > 0
    group by key, started_at
  ),
  shortfall as (
    select coalesce(unit, '') as unit, coalesce(replica_id, '') as replica_id, unnest(range_agg(missing)) as run
    from charge
    where key is null
    group by 1, 2
  ),
  run as (
    select 'outage' as kind, key, source, cluster_id, replica_id, outage.node_id, outage.node_hostname, outage.region,
      started_at, ended_at, coalesce(status_reason, status) as reason, replicas, gpus, short,
      (lost - missing) * multirange(tstzrange(started_at, ended_at)) as known
    from charge
    join outage using (source, cluster_id, replica_id)
    union all
    select 'vacancy', key, source, cluster_id, replica_id, node_id, node_hostname, region,
      started_at, last.ended_at, null, replicas, gpus, short, missing * periods
    from charge
    join vacancy using (key),
      -- The run may go on after the window.
      lateral (
        select case when unknown_until <= now() then unknown_until end as ended_at
        from vacancy_rows where (key, started_at) = (vacancy.key, vacancy.started_at) order by valid_from desc limit 1
      ) last
    union all
    select 'shortfall', key, source, cluster_id, charge.replica_id, node_id, node_hostname, region,
      lower(run), nullif(upper(run), now()), null, replicas, gpus, short, missing * multirange(run)
    from charge
    join shortfall on (shortfall.unit, shortfall.replica_id) = (coalesce(charge.unit, ''), coalesce(charge.replica_id, ''))
    where key is null
  ),
  loss as (
    select kind, source, cluster_id, replica_id, node_id, node_hostname, region, started_at, ended_at, reason,
      max(replicas) as most_replicas, max(gpus) as most_gpus, range_agg(known) as known,
      exact_hours(sum(replicas * total_micros(known - short - excluded))) as down_hours,
      exact_hours(sum(replicas * total_micros((known - short) * excluded))) as excluded_hours,
      exact_hours(sum(replicas * total_micros(known * short))) as short_hours
    from run
    where not isempty(known)
    group by kind, key, source, cluster_id, replica_id, node_id, node_hostname, region, started_at, ended_at, reason
  )
  select source, coalesce(member.name, no_cluster()), replica_id, node_id, node_hostname, region, started_at, ended_at,
    case
      when kind = 'outage' then reason
      when replica_id is not null then 'The replica was missing'
      when kind = 'shortfall' then format('Up to %s of the committed GPUs were missing', most_gpus)
      when most_replicas = 1 then 'A wanted replica was missing'
      else format('Up to %s wanted replicas were missing', most_replicas)
    end,
    down_hours, excluded_hours, short_hours, hours_in(multirange(tstzrange(started_at, ended_at) * period) - known),
    cluster_id, kind <> 'outage'
  from asked, loss
  left join (select member.* from found, unnest(members) member) member using (source, cluster_id)
  order by started_at, source, member.name, cluster_id, replica_id, kind;
$$;
comment on function gpuledger.claim_outages is
  'Each outage and each run of missing time in a window, with the hours that an SLA counts and those that it does'
  ' not. Only down_hours count.'
  ' Never NULL: cluster, started_at, down_hours, excluded_hours, short_hours, other_hours.';
