create or replace function gpuledger.clusters_that_served(since timestamptz, {{parameters: replica}}) returns table (
  source text, cluster_id text, cluster text, state text, status_reason text,
  first_seen_at timestamptz, first_name text, known_until timestamptz, ran_out boolean,
  served_until timestamptz, last_replicas_up int, last_gpus text[], last_regions text[]
)
language sql stable as $$
  with packed as materialized (
    select pack_filters(tstzrange(since, null), {{arguments: replica}}) as wanted
  )
  select feed.source, member.cluster_id, latest.cluster,
    case
      when feed.known_until <= now() then 'unknown'
      when latest.closed_as = 'gone' then 'gone'
      when latest.closed_as is not null or latest.valid_to <= now() then 'unknown'
      else latest.state::text
    end,
    latest.status_reason, earliest.valid_from, earliest.cluster,
    least(latest.valid_to, now()), coalesce(latest.valid_to < latest.closed_at, false),
    served.closed_at, served.replicas_up, own.gpus, own.regions
  from packed, (select distinct key from cluster_rows_around(tstzrange(since, null))) recent
  cross join lateral (select * from gpuledger_private.clusters where key = recent.key offset 0) member
  join feed_rows feed on feed.id = member.feed_id and feed.in_service,
    lateral (select * from cluster_spans where key = member.key order by valid_from limit 1) earliest,
    lateral (select * from cluster_spans where key = member.key order by valid_from desc limit 1) latest,
    lateral (
      select * from cluster_spans where key = member.key and (has_been_up or most_up > 0) order by valid_from desc limit 1
    ) served,
    lateral (
      select array_agg(distinct coalesce(past.gpu, served.gpu)) as gpus, array_agg(distinct past.region) as regions
      from (select) as at_least_one_row
      left join past_placements(member.key, 'infinity') past on true
    ) own
  where coalesce(served.closed_at, 'infinity') > since
    -- An account of rented machines is empty whenever its owner needs none.
    and not latest.details @> '{"is_account": true}'
    -- What closed as unknown went out of sight, as when its feed retired. Nobody saw it go.
    and served.closed_as is distinct from 'unknown'
    -- What served only in a past that was joined to the feed is long over.
    and (last_past_snapshot_at(feed.id) is null or coalesce(served.closed_at, 'infinity') > first_own_snapshot_at(feed.id))
    and has_had_wanted_replica(wanted, member.key, served.gpu, 'infinity')
  order by feed.source, latest.cluster, member.cluster_id
$$;
comment on function gpuledger.clusters_that_served is
  'Each polled cluster that has had a replica up since a time, and its state now, which is gone if it is no longer'
  ' listed. ran_out says that its state went stale before it was found gone.'
  ' Never NULL: source, cluster_id, cluster, state, first_seen_at, first_name, known_until, ran_out, last_gpus,'
  ' last_regions.';
