create or replace view gpuledger.filter_values as
select 'offers' as kind, value.filter, value.name
from (
    select distinct gpu, market, provider, unnest(regions) as region, country, unnest(currencies) as currency
    from gpuledger_private.offers
  ) offer,
  lateral (
    values ('gpus', gpu), ('markets', market), ('providers', provider), ('regions', region), ('countries', country),
      ('currencies', currency)
  ) value (filter, name)
where value.name <> ''
union
select 'clusters', value.filter, value.name
from (
    select distinct cluster, cluster_id, gpu, region
    from gpuledger_private.replica_spans join gpuledger_private.replicas using (key)
    union
    select cluster, cluster_id, gpu, null
    from gpuledger_private.cluster_spans join gpuledger_private.clusters using (key)
  ) span,
  lateral (
    values ('clusters', cluster), ('cluster_ids', cluster_id), ('gpus', gpu), ('regions', region)
  ) value (filter, name)
where value.name is not null
union
select kind::text, 'sources', source from gpuledger_private.feeds;
comment on view gpuledger.filter_values is 'Every name that each shared filter can match, for offers and for clusters.';
