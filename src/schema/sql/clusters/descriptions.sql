-- What the setting `describes` makes of the links between hosts and nodes.

-- Returns what each node's machine costs, and when. Where several sources list the machine, one with a price counts, and
-- then the first by name. So the periods of one node never overlap.
create function machine_prices(period tstzrange) returns table (
  node_key bigint, machine_key bigint, periods tstzmultirange, provider text, market text, price_per_hour numeric,
  currency text, is_list_price boolean, source text
)
language plpgsql stable rows 100 set work_mem = '64MB' set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
begin
  if not has_describing_feeds() then
    return;
  end if;

  return query
  with span as materialized (
    -- A link may begin a little before the machine was first seen, and its first price then holds for that time.
    select key, source, provider, market, price_per_hour, currency, details,
      state <> 'stopped' and not is_preempted as is_rented,
      tstzrange(
        greatest(valid_from - listing_lag(), lag(unknown_until) over (partition by key order by valid_from)), unknown_until
      ) as held
    from recorded_replica_rows_around(
      case when period is not null then tstzrange(lower(period), upper(period) + listing_lag(), '[]') end
    )
    where is_machine and valid_from < unknown_until
  ),
  link as materialized (select * from node_links(period) where exists (select from span)),
  offered as (
    select node_key, key, source, provider, market, price_per_hour, currency,
      coalesce(details ->> 'is_list_price' = 'true', false) as is_list_price, range_agg(multirange(held) * periods) as periods
    from span
    join link on host_key = key
    where is_rented and held && periods
    group by 1, 2, 3, 4, 5, 6, 7, 8
  ),
  chosen as (
    select *, periods - coalesce(range_agg(periods) over preferred, '{}') as own_periods
    from offered
    window preferred as (
      partition by node_key order by price_per_hour is null, is_list_price, source, key
      rows between unbounded preceding and 1 preceding
    )
  )
  select node_key, key, own_periods, provider, market, price_per_hour, currency, is_list_price, source
  from chosen
  where not isempty(own_periods);
end $$;

-- Returns a part of a span as a span of its own, with some of its columns changed.
create function part_of_span(span recorded_replica_rows, part tstzrange, changes jsonb) returns recorded_replica_rows
language sql stable parallel safe
return jsonb_populate_record(span, changes || jsonb_strip_nulls(jsonb_build_object(
  'valid_from', lower(part),
  'known_until', greatest(lower(part), least((span).known_until, upper(part))),
  'unknown_until', upper(part),
  'valid_to', case when upper(part) < (span).unknown_until then least((span).valid_to, upper(part)) end,
  'closed_at', case when upper(part) < (span).unknown_until then upper(part) end,
  'closed_as', case when upper(part) < (span).unknown_until then 'changed' end
)));

-- Returns the spans around a period with each machine counted once. A node's spans are cut where its machine's price
-- changes, and have that price. A machine keeps the time in which it is no node, and its preemption.
-- Public views call this, so it runs with its owner's rights.
create function described_replica_rows(period tstzrange) returns setof recorded_replica_rows
language plpgsql stable rows 1 security definer set search_path = gpuledger_private, pg_temp
set work_mem = '64MB' set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
begin return query
  with span as materialized (
    select span, key, is_machine, state, is_preempted, provider, price_per_hour,
      multirange(tstzrange(valid_from, greatest(valid_from, unknown_until))) as held
    from recorded_replica_rows_around(period) span
    where not is_describing or is_machine
  ),
  price as materialized (select * from machine_prices(period) where exists (select from span where is_machine)),
  priced as (select node_key as key, range_agg(periods) as periods from price group by 1),
  as_node as (
    select host_key as key, range_agg(periods * held) as periods
    from node_links(period)
    join span on key = node_key and state <> 'stopped'
    where exists (select from span where is_machine)
    group by 1
  ),
  rest as materialized (
    select span.*, coalesce(
      case when is_preempted then null when is_machine then as_node.periods when price_per_hour is null then priced.periods end,
      '{}'
    ) as taken
    from span
    left join priced using (key)
    left join as_node using (key)
  ),
  part as (
    select rest.span from rest where not held && taken
    union all
    select part_of_span(rest.span, unnest(held - taken), '{}') from rest where held && taken
    union all
    select part_of_span(rest.span, unnest(held * taken * periods), jsonb_build_object(
      'provider', coalesce(rest.provider, price.provider), 'market', market, 'price_per_hour', price.price_per_hour,
      'currency', currency
    ))
    from rest
    join price on node_key = key
    offset 0
  )
  select (part.span).* from part;
end $$;

-- Returns every open span of a replica, and the closed ones that reach into a period. All that is told of replicas
-- comes from here, except money. With NULL for the period, it returns enough to tell how things are now.
create function replica_rows_around(period tstzrange) returns setof recorded_replica_rows
language sql stable as $$
  select * from recorded_replica_rows_around(period) where not has_describing_feeds()
  union all
  select * from described_replica_rows(period) where has_describing_feeds()
$$;

create view open_replica_rows as
select * from recorded_replica_rows where closed_as is null and not has_describing_feeds()
union all
select * from described_replica_rows(null) where closed_as is null and has_describing_feeds();

-- Returns the latest use of each node, as its hosts report it. Of several sources, the first by name that knows counts.
-- A public view calls this, so it runs with its owner's rights.
create function described_use_now() returns table (node_key bigint, hosts_allocated float8, hosts_busy float8)
language plpgsql stable rows 10 security definer set search_path = gpuledger_private, pg_temp as $$
#variable_conflict use_column
begin
  if not has_describing_feeds() then
    return;
  end if;

  return query
  select node_key,
    (array_agg(least(gpus_allocated, node.gpu_count) order by host.source) filter (where gpus_allocated is not null))[1],
    (array_agg(least(gpus_busy, node.gpu_count) order by host.source) filter (where gpus_busy is not null))[1]
  from node_links(null),
    lateral (select * from open_use where key = host_key offset 0) latest,
    lateral (select * from recorded_replica_rows where key = host_key and closed_as is null offset 0) host,
    lateral (select * from replica_spans where key = node_key and closed_as is null offset 0) node
  where host.known_until > now() and upper(periods) = 'infinity'
  group by node_key;
end $$;

create or replace function gpuledger.described_nodes(since timestamptz default now(), until timestamptz default now())
returns table (
  source text, host text, describes text, cluster_id text, node text, problem text, is_machine boolean,
  host_state text, host_status_reason text, node_state text
)
language sql stable set work_mem = '64MB' as $$
  with asked as materialized (select tstzrange(since, until, '[]') as period where has_describing_feeds()),
  span as materialized (
    select distinct on (key) span.*
    from asked, recorded_replica_rows_around(period) span
    where valid_from <= until and unknown_until > since
    order by key, valid_from desc
  ),
  match as materialized (
    select host_key, node_key, linked && period as is_linked from asked, host_matches(period) where matched && period
  ),
  matched as (select host_key, bool_or(is_linked) as has_node from match group by host_key)
  select host.source, coalesce(host.node_hostname, host.replica_id), describes, identity.cluster_id, identity.replica_id,
    case when has_node is null then 'no_node' when not has_node then 'ambiguous' end, host.is_machine,
    case when host.known_until > least(until, now()) or host.closed_as is not null then host.state::text else 'unknown' end,
    host.status_reason,
    case when node.known_until > least(until, now()) or node.closed_as is not null then node.state::text end
  from span host
  join replicas own using (key)
  join feeds on feeds.id = own.feed_id
  left join matched on matched.host_key = host.key
  left join match on match.host_key = host.key and is_linked
  left join replicas identity on identity.key = node_key
  left join span node on node.key = node_key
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
    sum((select sum(seconds_between(lower(period), upper(period))) from unnest(periods) as period)) / 3600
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
