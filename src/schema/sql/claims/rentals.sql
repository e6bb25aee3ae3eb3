-- A rental is the time of one replica, for as long as its place, its size and its own price stay the same. There are far
-- fewer rentals than spans.

-- "unavailable" is the time that was down, missing, starting or in maintenance, and "lost" the first two of those. "short"
-- is the part of that which an SLA ignores. Time that is rented, but neither up nor unavailable, was not observed.
--
-- It is planned anew for each call, which drops the tests of the filters that are not set. Left to itself, Postgres would
-- read a small table whole for each lookup.
create function recorded_rentals(within tstzrange, wanted filters, min_outage interval, keys bigint[] default null) returns table (
  key bigint, source text, cluster_id text, replica_id text, region text, gpu text, node_id text, node_hostname text,
  gpu_count int, replicas int, own_provider text, own_price_per_hour numeric, own_currency text, is_machine boolean,
  has_list_price boolean, reports_faults boolean, latest timestamptz,
  rented tstzmultirange, unseen tstzmultirange, up tstzmultirange, unavailable tstzmultirange, lost tstzmultirange,
  missing tstzmultirange, short tstzmultirange, stopped tstzmultirange
)
language plpgsql stable set plan_cache_mode = force_custom_plan set work_mem = '64MB' set enable_seqscan = off set enable_sort = off as $$
#variable_conflict use_column
begin return query
  select key, source, cluster_id, coalesce(min(missing_replica_id), (select replica_id from replicas where key = span.key)),
    region, gpu, node_id, node_hostname, gpu_count, replicas, provider, price_per_hour, currency, is_machine,
    bool_or(is_list_price), every(reports_faults), max(valid_from),
    range_agg(rented),
    coalesce(range_agg(unseen), '{}'),
    coalesce(range_agg(known) filter (where state = 'up'), '{}'),
    coalesce(range_agg(known) filter (where state not in ('up', 'unknown', 'stopped')), '{}'),
    coalesce(range_agg(known) filter (where state in ('down', 'missing')), '{}'),
    coalesce(range_agg(known) filter (where state = 'missing'), '{}'),
    coalesce(range_agg(known) filter (
      -- The rest of a loss is looked up only if this span is not long enough by itself.
      where case when state in ('down', 'missing') and least(upper(known), now()) - lower(known) < min_outage
        then is_short_loss(key, valid_from, min_outage)
      end
    ), '{}'),
    coalesce(range_agg(known) filter (where state = 'stopped'), '{}')
  from rented_spans(within, wanted, keys) span
  group by key, source, cluster_id, region, gpu, node_id, node_hostname,
    gpu_count, replicas, provider, price_per_hour, currency, is_machine;
end $$;

-- A contract that names a source of machines covers those too while they are another source's nodes. This widens its
-- filters to the clusters in which such nodes may be.
create function with_described_clusters(wanted filters) returns filters
language plpgsql stable as $$
declare
  described constant text[] := array(
    select distinct describes from clusters join feeds on id = feed_id
    where describes is not null and {{conditions: sources, clusters}}
  );
begin
  if wanted.sources is not null then
    wanted.sources := wanted.sources || lower_case(described);
  end if;
  if wanted.clusters is not null then
    wanted.clusters := wanted.clusters
      || array(select cluster_ref(source, cluster_id) from clusters join feeds on id = feed_id where source = any (described));
  end if;
  return wanted;
end $$;
