-- Finds the replicas of different sources that are one node. Nothing of this is stored, so it does not matter which
-- source is polled first. A replica of a feed that describes another source is called a host here.
--
--     hour         0       1       2       3       4
--     machine i-1  [ named gpu-1           )
--     machine i-2                          [ gpu-1 )     a later machine takes the name
--     node gpu-1           [                       )     it joins the cluster an hour after i-1 began
--     links                [ i-1           | i-2   )
--
-- What these functions return is exact only inside their period, for which NULL means now. Postgres expects a few rows
-- of them where there are thousands, and would compare each with every other. So those that join them forbid nested loops.

-- Public views call this, so it runs with its owner's rights.
create function has_describing_feeds() returns boolean
language sql stable parallel safe security definer set search_path = gpuledger_private, pg_temp
return exists (select from feeds where describes is not null);

-- Only a machine changes what is told of a node's spans. Without one, hosts need only be left out.
create function has_machines() returns boolean
language sql stable parallel safe security definer set search_path = gpuledger_private, pg_temp
return exists (
  select from clusters
  where feed_id in (select id from feeds where describes is not null) and exists (
    select from replica_spans where cluster_key = clusters.key and (provider is not null or price_per_hour is not null)
    order by cluster_key
    offset 0
  )
);

-- Each source has its own schedule, so one may list a replica this long before the other does.
create function listing_lag() returns interval
language sql immutable parallel safe
return interval '15 minutes';

-- Returns a host name without its domain. An IP address has no domain.
create function short_name(name text) returns text
language sql immutable parallel safe
return case when ltrim(name, '0123456789.') = '' then name else split_part(name, '.', 1) end;

-- Returns how well two names with one short name match: 1 for the other's id, 2 for a whole name, and 3 where one of them
-- has no domain. Names in two domains do not match.
create function name_rank(name text, other_name text, is_other_id boolean) returns int
language sql immutable parallel safe
return case
  when name = other_name then case when is_other_id then 1 else 2 end
  when short_name(name) in (name, other_name) then 3
end;

-- Returns each name and id by which the replicas of some feeds went around a period. Kubernetes' providerID ends in
-- the provider's id of the machine.
--
--     running   The replica was last seen in a state that says that it is there.
--     listed    This adds its other states, its missing time, and the lag before it was first seen.
create function replica_names(feed_ids int[], period tstzrange) returns table (
  key bigint, feed_id int, name text, short_name text, is_id boolean, running tstzmultirange, listed tstzmultirange
)
language sql stable set work_mem = '64MB' set enable_nestloop = on as $$
  with span as (
    select * from replica_spans where closed_as is null
    union all
    select * from replica_spans
    where closed_as is not null
      and tstzrange(valid_from, closed_at) && tstzrange(lower(period), upper(period) + listing_lag(), '[]')
      and period is not null
  ),
  cluster as materialized (
    select key, feed_id, coalesce(retired_at, 'infinity') as retired_at
    from clusters join feeds on id = feed_id
    where feed_id = any (feed_ids)
  ),
  -- A replica is still there while its cluster is out of sight, for all that anybody knows.
  absence as materialized (select * from cluster_absences where seen_again_at > coalesce(lower(period), '-infinity')),
  part as (
    select key, cluster_key, node_id, node_hostname, details ->> 'provider_id' as provider_id, valid_from, closed_at,
      least(greatest(valid_from - listing_lag(), created_at), valid_from) as maybe_from,
      state in ('up', 'down', 'starting') or state::text = 'maintenance' as is_running, is_preempted
    from (
      select * from span
      union all
      select span.*
      from absence
      join replica_spans span on (span.cluster_key, span.closed_at) = (absence.key, absence.closed_at)
      where closed_as = 'unknown' and absence.closed_at <= lower(period)
    ) span
    union all
    select key, cluster_key, node_id, node_hostname,
      (
        select details ->> 'provider_id' from replica_spans
        where key = vacancy.key and valid_from <= vacancy.valid_from
        order by valid_from desc
        limit 1
      ),
      valid_from, closed_at, valid_from, false, false
    from vacancy_rows_around(period) vacancy
    where replica_id is not null and replicas_missing > 0
  ),
  named as (
    select part.key, feed_id, node_id, node_hostname, provider_id,
      range_agg(tstzrange(valid_from, ends_at)) filter (where is_running and not is_preempted) as running,
      range_agg(tstzrange(maybe_from, ends_at)) as listed
    from part
    join cluster on cluster.key = cluster_key
    left join absence on (absence.key, absence.closed_at) = (cluster_key, part.closed_at),
      lateral (select greatest(valid_from, coalesce(seen_again_at, part.closed_at, retired_at))) ending (ends_at)
    group by part.key, feed_id, node_id, node_hostname, provider_id
  )
  select key, feed_id, name, short_name(name), is_id, coalesce(running, '{}'), listed
  from named,
    lateral (select replica_id from replicas where key = named.key offset 0) identity,
    lateral (
      values
        (node_id, true), (split_part(provider_id, '/', -1), true), (nullif(node_hostname, node_id), false),
        (nullif(nullif(replica_id, node_id), node_hostname), false)
    ) given (written, is_id),
    lateral (select rtrim(lower(written), '.')) spelling (name)
  where written <> ''
$$;

-- Returns each pair of replicas, of some pairs of feeds, that went by one name at one time. The ranks 1 to 3 are
-- those of name_rank, for the time in which both were running. Ranks 4 to 6 are the same for the rest in which both were listed.
create function name_matches(feed_ids int[], other_feed_ids int[], period tstzrange) returns table (
  key bigint, feed_id int, other_key bigint, other_feed_id int, rank int, periods tstzmultirange
)
language sql stable set work_mem = '64MB' set enable_nestloop = off as $$
  with named as materialized (select * from replica_names(feed_ids || other_feed_ids, period)),
  seeking as materialized (
    select * from named join unnest(feed_ids, other_feed_ids) as feed (feed_id, other_feed_id) using (feed_id)
  ),
  pair as materialized (
    select own.key, own.feed_id, other.key as other_key, other_feed_id,
      name_rank(own.name, other.name, other.is_id) as rank,
      own.running * other.running as running, own.listed * other.listed as listed
    from seeking own
    join named other on (other.feed_id, other.short_name) = (other_feed_id, own.short_name)
    where name_rank(own.name, other.name, other.is_id) is not null and own.listed && other.listed
  )
  select key, feed_id, other_key, other_feed_id, rank, range_agg(periods)
  from (
    select key, feed_id, other_key, other_feed_id, rank, running as periods from pair
    union all
    select key, feed_id, other_key, other_feed_id, rank + 3, listed - running from pair
  ) ranked
  where periods && coalesce(period, tstzrange(now(), null))
  group by key, feed_id, other_key, other_feed_id, rank
$$;

-- Returns each host beside each node that it matches. It is that node's host in "linked", where no other node matches it
-- as well, and no other host of its source matches the node as well.
create function host_matches(period tstzrange, only_sources text[] default null) returns table (
  host_key bigint, node_key bigint, matched tstzmultirange, linked tstzmultirange
)
language plpgsql stable set work_mem = '64MB' as $$
declare
  host_feeds int[];
  node_feeds int[];
begin
  select array_agg(host.id), array_agg(node.id) into host_feeds, node_feeds
  from feeds host
  join feeds node on node.source = host.describes and node.kind = 'clusters' and node.describes is null
  where only_sources is null or host.source = any (only_sources);
  if host_feeds is null then
    return;
  end if;

  return query
  with contested as (
    select key, other_key, periods,
      coalesce(range_agg(periods) over of_host, '{}') + coalesce(range_agg(periods) over of_node, '{}') as of_rivals
    from name_matches(host_feeds, node_feeds, period)
    join feeds on feeds.id = feed_id
    window
      of_host as (partition by key order by rank range unbounded preceding exclude current row),
      of_node as (partition by other_key, source order by rank range unbounded preceding exclude current row)
  )
  select key, other_key, range_agg(periods), range_agg(periods - of_rivals) from contested group by key, other_key;
end $$;

-- Returns when each host describes a node. A host has one node at a time, and a node one host from each source.
create function node_links(period tstzrange, only_sources text[] default null)
returns table (host_key bigint, node_key bigint, periods tstzmultirange)
language sql stable as $$
  select host_key, node_key, linked from host_matches(period, only_sources) where not isempty(linked)
$$;

-- Returns when two sources that describe nothing both list one node, in both orders.
create function shared_node_links(within tstzrange) returns table (key bigint, other_key bigint, periods tstzmultirange)
language plpgsql stable as $$
#variable_conflict use_column
declare
  own_feeds int[];
  other_feeds int[];
begin
  with recorded as (
    select id, source from feeds
    where kind = 'clusters' and describes is null
      -- A node is paid for in a gap too, which may be longer than the window.
      and (select tstzrange(min(fresh_since), max(gap_until)) from feed_periods where feed_id = id having count(*) > 0) && within
  )
  select array_agg(own.id), array_agg(other.id) into own_feeds, other_feeds
  from recorded own join recorded other on own.source <> other.source;
  if own_feeds is null then
    return;
  end if;

  return query
  select key, other_key, range_agg(periods) * multirange(within)
  from name_matches(own_feeds, other_feeds, within)
  where rank <= 3 and periods && within
  group by key, other_key;
end $$;

-- Returns the hosts that were there before a feed's record begins, each with the node of its name in that feed's first
-- poll, or with NULL. Machines are left out, as they count by themselves for that time.
create function earlier_hosts(node_feed_id int, before timestamptz) returns table (host_key bigint, node_key bigint)
language sql stable set search_path = gpuledger_private, pg_temp set enable_nestloop = off as $$
  with host as materialized (
    select named.*, source
    from replica_names(
      array(select host.id from feeds host join feeds node on node.source = host.describes where node.id = node_feed_id),
      tstzrange(null, before)
    ) named
    join feeds on id = feed_id
    where exists (select from recorded_replica_rows where key = named.key and valid_from < before and not is_machine offset 0)
  ),
  node as materialized (
    select named.*
    from first_own_snapshot_at(node_feed_id) as first_at, replica_names(array[node_feed_id], tstzrange(first_at, first_at, '[]')) named
    where listed @> first_at
  ),
  match as (
    select host.key, source, node.key as node_key, min(name_rank(host.name, node.name, node.is_id)) as rank,
      range_agg(host.running) * multirange(tstzrange(null, before)) as running
    from host
    join node using (short_name)
    where name_rank(host.name, node.name, node.is_id) is not null
    group by 1, 2, 3
  ),
  contested as (
    select *, count(*) over of_host > 0 or coalesce(running && range_agg(running) over of_node, false) as has_rival
    from match
    window
      of_host as (partition by key order by rank range unbounded preceding exclude current row),
      of_node as (partition by node_key, source order by rank range unbounded preceding exclude current row)
  )
  select key, node_key from (select distinct key from host) every_host left join (select * from contested where not has_rival) won using (key)
$$;
