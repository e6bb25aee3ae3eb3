-- What the setting `describes` makes of the links between hosts and nodes.

-- Returns when each machine is a node, with a row for each of its prices. Where several sources list the machine, one with
-- a price counts, then one whose price is no list price, and then the first by name. That is the time in "priced", so
-- that never overlaps for one node.
create function machine_links(period tstzrange) returns table (
  node_key bigint, machine_key bigint, linked tstzmultirange, priced tstzmultirange, provider text, market text,
  price_per_hour numeric, currency text, is_list_price boolean, source text
)
language plpgsql stable set work_mem = '64MB' set plan_cache_mode = force_custom_plan set enable_nestloop = off as $$
#variable_conflict use_column
begin
  if not has_machines() then
    return;
  end if;

  return query
  with span as materialized (
    -- A link may begin a little before the machine was first seen, and its first price then holds for that time.
    select key, source, provider, market, price_per_hour, currency,
      is_list_price(price_per_hour, details),
      state <> 'stopped' and not is_preempted as is_rented,
      tstzrange(
        greatest(valid_from - listing_lag(), lag(unknown_until) over (partition by key order by valid_from)), unknown_until
      ) as held
    from recorded_replica_rows_around(
      case when period is not null then tstzrange(lower(period), upper(period) + listing_lag(), '[]') end
    )
    where is_machine and valid_from < unknown_until
  ),
  offered as (
    select node_key, key, source, provider, market, price_per_hour, currency, is_list_price,
      range_agg(multirange(held) * periods) as linked,
      coalesce(range_agg(multirange(held) * periods) filter (where is_rented), '{}') as rented
    from span
    join node_links(period, array(select distinct source from span)) on host_key = key
    where held && periods
    group by node_key, key, source, provider, market, price_per_hour, currency, is_list_price
  )
  select node_key, key, linked, rented - coalesce(range_agg(rented) over preferred, '{}'), provider, market,
    price_per_hour, currency, is_list_price, source
  from offered
  window preferred as (
    partition by node_key order by price_per_hour is null, is_list_price, source, key
    rows between unbounded preceding and 1 preceding
  );
end $$;

-- Returns a part of a span as a span of its own.
create function part_of_span(span recorded_replica_rows, part tstzrange) returns recorded_replica_rows
language plpgsql stable parallel safe as $$
begin
  if upper(part) < span.unknown_until then
    span.valid_to := least(span.valid_to, upper(part));
    span.closed_at := upper(part);
    span.closed_as := 'changed';
  end if;
  span.valid_from := lower(part);
  span.known_until := greatest(lower(part), least(span.known_until, upper(part)));
  span.unknown_until := upper(part);
  return span;
end $$;

create function with_price(span recorded_replica_rows, provider text, market text, price_per_hour numeric, currency text)
returns recorded_replica_rows
language plpgsql stable parallel safe as $$
begin
  span.provider := coalesce(span.provider, provider);
  span.market := coalesce(market, span.market);
  span.price_per_hour := price_per_hour;
  span.currency := currency;
  return span;
end $$;

-- Returns the spans around a period with each machine counted once. A node's spans are cut where its machine's price
-- changes, and have that price. A machine keeps the time in which it is no node, and its preemption.
-- Public views call this, so it runs with its owner's rights.
create function described_replica_rows(period tstzrange) returns setof recorded_replica_rows
language plpgsql stable rows 1 security definer set search_path = gpuledger_private, pg_temp
set work_mem = '64MB' set plan_cache_mode = force_custom_plan set enable_nestloop = off set enable_sort = on as $$
#variable_conflict use_column
begin return query
  with span as materialized (
    select span, key, is_machine, state, is_preempted, price_per_hour is null as is_unpriced,
      multirange(tstzrange(valid_from, greatest(valid_from, unknown_until))) as held
    from recorded_replica_rows_around(period) span
    where not is_describing or is_machine
  ),
  link as materialized (select * from machine_links(period) where exists (select from span where is_machine)),
  taken as (
    select node_key as key, range_agg(priced) as periods from link group by node_key
    union all
    select machine_key, range_agg(linked * held) from link join span on key = node_key and state <> 'stopped' group by 1
  ),
  cut as materialized (
    select span.*, coalesce(periods && held and not is_preempted and (is_machine or is_unpriced), false) as is_cut, periods
    from span
    left join taken using (key)
  ),
  part as materialized (
    select cut.span from cut where not is_cut
    union all
    select part_of_span(cut.span, unnest(held - periods)) from cut where is_cut
    union all
    select with_price(part_of_span(cut.span, unnest(held * priced)), provider, market, price_per_hour, currency)
    from cut
    join link on node_key = key
    where is_cut
  )
  select (part.span).* from part;
end $$;

-- Returns every open span of a replica, and the closed ones that reach into a period. All that is told of replicas
-- comes from here, except money. With NULL for the period, it returns enough to tell how things are now.
-- With keys, it reads only the spans of those replicas. The other arguments are those of `replica_rows_beside_runs`.
create function replica_rows_around(
  period tstzrange, keys bigint[] default null, wanted filters default null, only_outages boolean default false,
  runs_until timestamptz default null
) returns setof recorded_replica_rows
language sql stable as $$
  select *
  from (
    select * from replica_rows_beside_runs(period, wanted, runs_until, only_outages, is_needed => keys is null and not has_machines())
    union all
    select *
    from (
      select * from recorded_replica_rows
      where keys is not null and not has_machines() and key = any (keys)
        and (closed_as is null or tstzrange(valid_from, closed_at) && period)
      union all
      select * from described_replica_rows(period) where has_machines() and (keys is null or key = any (keys))
    ) span
    where (not only_outages or outage_started_at is not null)
      and ({{unset: sources, clusters}} or cluster_key in (select wanted_cluster_keys(wanted)))
  ) span
  where not is_describing or is_machine
$$;

create view open_replica_rows as
select * from replica_rows where closed_as is null and not has_machines()
union all
select * from described_replica_rows(null) where closed_as is null and has_machines();

-- Cuts all time into parts for each node, by the hosts that tell of its use. Those are in the order of their sources, and
-- are NULL in the rest of the time. With NULL for the period, it returns each node's present hosts.
create function node_hosts(period tstzrange) returns table (node_key bigint, host_keys bigint[], periods tstzmultirange)
language plpgsql stable set work_mem = '64MB' set enable_nestloop = off as $$
#variable_conflict use_column
declare
  sources text[];
begin
  if not has_describing_feeds() then
    return;
  end if;
  sources := array(
    select source from feeds
    where describes is not null and exists (
      select from replicas
      where feed_id = feeds.id and (
        exists (select from open_use where key = replicas.key offset 0)
        or exists (select from use_periods where key = replicas.key offset 0)
      )
      offset 0
    )
  );

  return query
  with link as materialized (
    select *, (select source from feeds where id = (select feed_id from replicas where key = host_key))
    from node_links(period, sources)
    where period is not null or upper(periods) = 'infinity'
  ),
  edge as (
    select node_key, null::timestamptz as at from link
    union
    select node_key, at from link, unnest(periods) as part, unnest(array[lower(part), upper(part)]) as at
    where at > lower(period) and at < upper(period)
  ),
  stretch as (
    select node_key, tstzrange(at, lead(at) over (partition by node_key order by at nulls first)) as part from edge
  ),
  described as (
    select node_key, part,
      array_agg(host_key order by source, host_key) filter (where period is null or periods && (part * period)) as host_keys
    from stretch
    join link using (node_key)
    group by node_key, part
  )
  select node_key, host_keys, range_agg(part) from described group by node_key, host_keys;
end $$;

-- Returns the latest use of each node, as its hosts report it. Of several sources, the first by name that knows counts.
-- A public view calls this, so it runs with its owner's rights.
create function described_use_now() returns table (node_key bigint, hosts_allocated float8, hosts_busy float8)
language plpgsql stable security definer set search_path = gpuledger_private, pg_temp as $$
#variable_conflict use_column
begin
  if not has_describing_feeds() then
    return;
  end if;

  return query
  select node_key,
    (array_agg(least(gpus_allocated, node.gpu_count) order by place) filter (where gpus_allocated is not null))[1],
    (array_agg(least(gpus_busy, node.gpu_count) order by place) filter (where gpus_busy is not null))[1]
  from node_hosts(null),
    unnest(host_keys) with ordinality as asked (host_key, place),
    lateral (select * from open_use where key = host_key offset 0) latest,
    lateral (select * from recorded_replica_rows where key = host_key and closed_as is null offset 0) host,
    lateral (select * from replica_spans where key = node_key and closed_as is null offset 0) node
  where host.known_until > now()
  group by node_key;
end $$;

create or replace function gpuledger.described_nodes(since timestamptz default now(), until timestamptz default now())
returns table (
  source text, host text, describes text, cluster_id text, node text, problem text, is_machine boolean,
  host_state text, host_status_reason text, node_state text
)
language sql stable set work_mem = '64MB' set enable_nestloop = off as $$
  with asked as materialized (select tstzrange(since, until, '[]') as period where has_describing_feeds()),
  span as materialized (
    select distinct on (key) key, source, cluster_id, replica_id, node_hostname, is_describing, is_machine, status_reason,
      case when known_until > least(until, now()) or closed_as is not null then state::text else 'unknown' end as state
    from asked, recorded_replica_rows_around(period) span
    where valid_from <= until and unknown_until > since
    order by key, valid_from desc
  ),
  match as materialized (
    select host_key, node_key, linked && period as is_linked from asked, host_matches(period) where matched && period
  ),
  matched as (select host_key, bool_or(is_linked) as has_node from match group by host_key)
  select host.source, coalesce(host.node_hostname, host.replica_id), describes, node.cluster_id, node.replica_id,
    case when has_node is null then 'no_node' when not has_node then 'ambiguous' end, host.is_machine,
    host.state, host.status_reason, node_span.state
  from span host
  cross join lateral (select describes from feeds where id = (select feed_id from replicas where key = host.key) offset 0) feed
  left join matched on matched.host_key = host.key
  left join match on match.host_key = host.key and is_linked
  left join lateral (select * from replicas where key = node_key offset 0) node on true
  left join span node_span on node_span.key = node_key
  where host.is_describing
  order by 1, 2, 4, 5
$$;
comment on function gpuledger.described_nodes is
  'Each host of a source with `describes`, now or in a window, and its node. With none, problem is no_node or ambiguous.'
  ' Never NULL: source, host, describes, is_machine, host_state.';

create or replace function gpuledger.shared_nodes(since timestamptz, until timestamptz, {{parameters: replica}})
returns table (
  source text, cluster_id text, replica_id text, other_source text, other_cluster_id text, other_replica_id text,
  shared_hours float8
)
language sql stable as $$
  with asked as materialized (
    select within, pack_filters(within, {{arguments: replica}}) as wanted from clamp_window(since, until) as within
  )
  select source, cluster_id, replica_id, other.other_source, other.other_cluster_id, other.other_replica_id,
    sum(seconds_in(periods)) / 3600
  from asked, shared_node_links(within) link,
    lateral (select * from recorded_replica_rows where key = link.key order by valid_from desc limit 1) own,
    lateral (
      select feeds.source, replicas.cluster_id, replicas.replica_id from replicas join feeds on id = feed_id
      where key = other_key
    ) other (other_source, other_cluster_id, other_replica_id)
  where {{conditions: replica}}
  group by 1, 2, 3, 4, 5, 6
  order by 1, 2, 3, 4, 5, 6
$$;
comment on function gpuledger.shared_nodes is
  'Each replica that another source listed at the same time under the same name or id, and so may count twice.'
  ' Never NULL: source, cluster_id, replica_id, other_source, other_cluster_id, other_replica_id, shared_hours.';
