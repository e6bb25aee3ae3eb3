create or replace view gpuledger.filter_values as
select 'offers' as kind, filter, name
from (
  with subject as not materialized (select * from offer_kinds)
  {{names: offer}}
  union all select 'gpu_models', gpu_model from offer_kinds
  union all select 'currencies', unnest(currencies) from offer_kinds
) value (filter, name)
where name <> ''
union
select 'clusters', filter, name
from (
  with subject as not materialized (select * from placements),
  -- A feed that describes another source makes no cluster, but its machines may count by themselves under that name.
  hidden as (
    select key from clusters join feeds on id = feed_id
    where describes is not null
      and not exists (select from replica_spans where cluster_key = clusters.key and provider is not null)
  )
  {{names: gpus, regions}}
  union all select 'clusters', name from cluster_names where key not in (select key from hidden) group by name
  union all select 'cluster_ids', cluster_id from clusters
  where exists (select from cluster_spans where key = clusters.key) and key not in (select key from hidden)
  union all select 'gpus', gpu from cluster_spans group by gpu
) value (filter, name)
where name is not null
union
-- These take a reading of every span. They stand apart so that a question about the other filters leaves them out.
select 'clusters', 'nodes', name
from (
  with subject as not materialized (
    select node_id, node_hostname,
      case when coalesce(node_id, node_hostname) is null then (select replica_id from replicas where key = span.key) end as replica_id
    from replica_spans span
  )
  {{names: nodes}}
) value (filter, name)
where name is not null
union
select kind::text, 'sources', source from feeds;
comment on view gpuledger.filter_values is 'Every name that each shared filter can match, for offers and for clusters.';
