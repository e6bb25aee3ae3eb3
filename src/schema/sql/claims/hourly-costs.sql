-- This adds up the charges of the last microsecond, so that it agrees with `spend`.
create or replace function gpuledger.hourly_costs(
  {{parameters: replica to nodes}}, in_currency text default 'USD', contracts jsonb default null
) returns table (
  source text, cluster_id text, cluster text, provider text, contract text, gpu text,
  gpus bigint, cost_per_hour numeric, currency text, unpriced_gpus bigint, uncounted_replicas bigint,
  unobserved_gpus bigint, unconverted_currencies text[]
)
language sql stable as $$
  with asked as materialized (
    select pack_filters({{arguments: replica}}) as wanted, monthly_bills(just_before(now()), now(), 'UTC', contracts) as bills
  ),
  chosen as materialized (
    select array(select cluster_ref(source, cluster_id) from unnest(bills[1].members) where {{conditions: sources, clusters}}) as refs
    from asked
  ),
  -- Most charges are alike, so they are added up before they are joined to anything.
  charge as materialized (
    select unit, provider, contract, gpu, currency, sum(gpus) as gpus, sum(price_per_hour) as price_per_hour,
      sum(replicas) filter (where gpus is null) as uncounted, sum(gpus) filter (where not isempty(unobserved)) as unseen_gpus
    from asked, charges((select bills from asked), pack_filters(), refs => (select refs from chosen)) charge
    where not isempty(rented) and {{conditions: replica}}
    group by unit, provider, contract, gpu, currency, charge.price_per_hour is null
  ),
  rate as materialized (
    select currency, gpuledger.exchange_rate(currency, in_currency) as rate from (select distinct currency from charge) used
  )
  select source, cluster_id, coalesce(cluster, no_cluster()), provider, contract, gpu,
    sum(gpus), round(sum(price_per_hour * rate), 6), upper(in_currency),
    coalesce(sum(gpus) filter (where price_per_hour * rate is null), 0), coalesce(sum(uncounted), 0), coalesce(sum(unseen_gpus), 0),
    coalesce(array_agg(distinct currency) filter (where rate is null and price_per_hour is not null), '{}')
  from charge
  left join claimed_clusters((select bills[1].members from asked)) using (unit)
  left join rate using (currency)
  group by 1, 2, 3, 4, 5, 6
  order by 1, 3, 2, 4, 5, 6
$$;
comment on function gpuledger.hourly_costs is
  'What an hour costs now, for each cluster, provider, contract and GPU.'
  ' Never NULL: cluster, provider, currency, unpriced_gpus, uncounted_replicas, unobserved_gpus, unconverted_currencies.';
