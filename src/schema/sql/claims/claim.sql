create or replace function gpuledger.claim(
  since timestamptz, until timestamptz, price_per_gpu_hour numeric, in_currency text default 'USD',
  per text default 'replica', credits jsonb default null, min_outage interval default '0',
  excluded tstzmultirange default '{}',
  {{parameters: replica to nodes}},
  committed_gpus int default null, contract_since timestamptz default null, contract_until timestamptz default null
) returns table (
  name text, currency text, bill numeric, down_hours float8, uptime_ratio float8, credit_percent numeric, credit numeric,
  lost_value numeric, price_per_healthy_gpu_hour numeric, market_price_per_gpu_hour numeric,
  source text, cluster text, replica_id text, gpu text, rented_hours float8, unobserved_hours float8,
  excluded_hours float8, short_hours float8, missing_hours float8, healthy_gpu_hours float8, is_final boolean,
  unrecorded_hours float8, unattributed_hours float8,
  cluster_id text, recorded_as text[], cluster_rented_hours float8, cluster_not_rented_hours float8,
  cluster_unobserved_hours float8, shared_with text[], shared_hours float8, unconverted_currencies text[],
  shortfall_gpu_hours float8, reports_faults boolean
)
language sql stable set work_mem = '64MB' as $$
  with claimed as materialized (
    select claimed.*
    from claim_window(since, until, per) as within,
      claim_terms(pack_filters(within, {{arguments: replica}}), price_per_gpu_hour, committed_gpus, contract_since, contract_until) as contracts,
      claim_rows(since, until, contracts, per, credits, min_outage, excluded) claimed
  ),
  market as materialized (
    select label.gpu, min(usual_price) filter (where currency = upper(in_currency)) as price,
      array_agg(distinct other) filter (where other <> upper(in_currency)) as unconverted_currencies
    from (select distinct gpu from claimed where gpu is not null) label,
      gpuledger.price_summary(
        greatest(since, contract_since), least(until, contract_until), array[label.gpu], '{on_demand}', in_currency => in_currency
      ),
      unnest(unconverted_currencies || case when in_stock_hours > 0 then currency end) as other
    group by label.gpu
  )
  select coalesce(replica_id, case when per = 'replica' and missing_hours > 0 then cluster || ' (missing)' else cluster end),
    upper(in_currency), bill, down_hours, 1 - down_hours / nullif(whole_hours, 0), credit_percent, credit,
    lost_value, round(exact_hours(exact_bill) / nullif(round(healthy_gpu_hours, 9), 0), 6),
    market.price, source, cluster, replica_id, gpu, rented_hours, unobserved_hours, excluded_hours,
    short_hours, missing_hours, healthy_gpu_hours, least(until, contract_until) <= now(), unrecorded_hours, unattributed_hours,
    cluster_id, recorded_as, cluster_rented_hours, cluster_not_rented_hours, cluster_unobserved_hours, shared_with, shared_hours,
    market.unconverted_currencies, shortfall_gpu_hours, reports_faults
  from claimed
  left join market using (gpu)
  -- Most rows tie on their sums. A window sorts with its keys at the front of each row, where they are far quicker to reach.
  order by row_number() over (order by credit desc nulls last, lost_value desc nulls last, source, cluster, cluster_id, replica_id);
$$;
comment on function gpuledger.claim is
  'The bill, the uptime, the credit that an SLA gives and the value that was lost, for each replica or cluster.'
  ' credits is JSON such as {"99.5": 10}. Group rows by recorded_as, which names the cluster and each import that is'
  ' taken for it. shared_with names other clusters that had its name and one of its replica ids.'
  ' Never NULL: name, currency, cluster, recorded_as, is_final, down_hours, rented_hours, unobserved_hours,'
  ' excluded_hours, short_hours, missing_hours, unrecorded_hours, unattributed_hours, cluster_rented_hours,'
  ' cluster_not_rented_hours, cluster_unobserved_hours, shared_with, shared_hours, shortfall_gpu_hours,'
  ' reports_faults.';

create or replace function gpuledger.claim_totals(
  since timestamptz, until timestamptz, price_per_gpu_hour numeric,
  per text default 'replica', credits jsonb default null, min_outage interval default '0', excluded tstzmultirange default '{}',
  {{parameters: replica to nodes}},
  committed_gpus int default null, contract_since timestamptz default null, contract_until timestamptz default null,
  only_cluster text default null
) returns table (
  cluster text, recorded_as text[], claim_rows bigint, bill numeric, credit numeric, lost_value numeric, down_hours float8,
  rented_hours float8, shortfall_gpu_hours float8, reports_faults boolean, is_final boolean, unrecorded_hours float8,
  unattributed_hours float8, cluster_unobserved_hours float8, shared_with text[], shared_hours float8
)
language sql stable set work_mem = '64MB' as $$
  select cluster, recorded_as, count(*),
    case when every(bill is not null) then sum(bill) end, case when every(credit is not null) then sum(credit) end,
    case when every(lost_value is not null) then sum(lost_value) end, sum(down_hours), sum(rented_hours), sum(shortfall_gpu_hours),
    every(reports_faults), least(until, contract_until) <= now(), unrecorded_hours,
    unattributed_hours, cluster_unobserved_hours, shared_with, shared_hours
  from claim_window(since, until, per) as within,
    claim_terms(pack_filters(within, {{arguments: replica}}), price_per_gpu_hour, committed_gpus, contract_since, contract_until) as contracts,
    claim_rows(since, until, contracts, per, credits, min_outage, excluded, only_cluster)
  group by cluster, recorded_as, unrecorded_hours, unattributed_hours, cluster_unobserved_hours, shared_with, shared_hours
  order by cluster, recorded_as
$$;
comment on function gpuledger.claim_totals is
  'The sums of the rows of claim for each cluster, in less time than those take. A sum is NULL if any of its parts is.'
  ' With only_cluster, which is written SOURCE/ID, it gives that cluster''s row.'
  ' Never NULL: cluster, recorded_as, claim_rows, down_hours, rented_hours, shortfall_gpu_hours, reports_faults, is_final,'
  ' unrecorded_hours, unattributed_hours, cluster_unobserved_hours, shared_with, shared_hours.';
