-- The time that a claim is made of: when replicas were rented, when they were down, and when they were missing.

create function hours_in(periods tstzmultirange) returns numeric
language sql immutable parallel safe
return (select coalesce(extract(epoch from sum(upper(period) - lower(period))), 0) / 3600 from unnest(periods) period);

-- Returns each cluster that a contract covers in a window, under its latest name.
--
-- One cluster may be in several sources, as when an import comes before polling. Those of one name are taken for one,
-- and where they overlap, the one that began later counts. "counted" is the time that is this one's.
create function claimed_clusters(within tstzrange, wanted filters) returns table (
  source text, cluster_id text, name text, counted tstzmultirange, recorded tstzrange, is_whole boolean, least_gpus int
)
language sql stable set jit = off as $$
  with named as materialized (
    select pack_filters(clusters => (wanted).clusters, sources => (wanted).sources) as by_name
  ),
  members as (
    select source, cluster_id, min(gpu_count) as least_gpus,
      bool_or(is_replica_wanted(wanted, source, cluster_id, cluster, gpu, region)) as has_any,
      every(is_replica_wanted(wanted, source, cluster_id, cluster, gpu, region)) as is_whole
    from named, replica_time(within, by_name)
    group by source, cluster_id
  ),
  lives as (
    select source, cluster_id, (array_agg(cluster order by valid_from desc))[1] as name,
      tstzrange(min(valid_from), greatest(min(valid_from), max(known_until))) as life,
      bool_or(is_cluster_wanted(wanted, source, cluster_id, cluster, gpu)) and (wanted).regions is null as is_wanted
    from named, cluster_rows
    where is_cluster_wanted(by_name, source, cluster_id, cluster, gpu) and valid_from < upper(within)
    group by source, cluster_id
  ),
  covered as materialized (
    select * from lives left join members using (source, cluster_id) where coalesce(has_any, is_wanted)
  )
  select source, cluster_id, name,
    multirange(within) - coalesce((
      select range_agg(life) from covered later
      where later.name = covered.name and later.source <> covered.source
        and (lower(later.life), later.source) > (lower(covered.life), covered.source)
    ), '{}'),
    (
      select range_merge(range_agg(tstzrange(period.fresh_since, period.fresh_until))) * within
      from feed_periods period
      join feeds feed on feed.id = period.feed_id
      where feed.source = covered.source and feed.kind = 'clusters'
    ),
    coalesce(is_whole, true), least_gpus
  from covered
$$;

-- Returns the wanted replicas' spans in which they were rented. Between two polls that both list a replica and do not
-- say that it is stopped, it was rented all the time, whether or not that time was observed.
create function rented_spans(within tstzrange, wanted filters) returns table (
  key bigint, valid_from timestamptz, source text, cluster_id text, name text, replica_id text, gpu text, gpu_count int,
  state text, outage_started_at timestamptz, known tstzmultirange, rented tstzmultirange
)
language sql stable set jit = off as $$
  with spans as materialized (
    select span.*, coalesce(resumed_at, known_until) as rented_until
    from (select key as replica_key from replicas) member
    cross join lateral (
      select * from replica_rows
      where key = replica_key and valid_from < upper(within) and state <> 'stopped'
        and valid_from >= coalesce(
          (select max(valid_from) from replica_spans where key = replica_key and valid_from <= lower(within)),
          lower(within)
        )
      offset 0
    ) span
    left join lateral (
      select case when state <> 'stopped' then valid_from end as resumed_at from replica_spans
      where key = span.key and valid_from > span.valid_from and span.closed_as <> 'gone'
      order by valid_from
      limit 1
    ) following on true
    where is_replica_wanted(wanted, source, cluster_id, cluster, gpu, region)
  )
  select key, valid_from, source, cluster_id, name, replica_id, gpu, gpu_count, state::text, outage_started_at,
    multirange(tstzrange(valid_from, known_until)) * counted, multirange(tstzrange(valid_from, rented_until)) * counted
  from spans
  join claimed_clusters(within, wanted) using (source, cluster_id)
  where counted && tstzrange(valid_from, rented_until)
$$;

-- Returns the time that each outage was seen down within a window. An outage is short or not by its whole length.
create function down_periods(within tstzrange, wanted filters, min_outage interval) returns table (
  key bigint, source text, cluster_id text, replica_id text, started_at timestamptz, down tstzmultirange, is_short boolean
)
language sql stable set jit = off as $$
  select key, source, cluster_id, replica_id, outage_started_at, range_agg(known),
    (
      select sum(least(known_until, now()) - valid_from) < min_outage from replica_rows
      where key = span.key and outage_started_at = span.outage_started_at and state = 'down'
    )
  from rented_spans(within, wanted) span
  where state = 'down' and not isempty(known)
  group by key, source, cluster_id, replica_id, outage_started_at
$$;

-- Returns each span in which a cluster lacked replicas, with the unbroken run of such spans that it is part of.
--
-- Nobody knows which replica is the missing one. So it is taken to be of the cluster's smallest size, and it is not
-- attributed to a contract that covers only some of the cluster's replicas.
create function missing_periods(within tstzrange, wanted filters, min_outage interval) returns table (
  source text, cluster_id text, name text, gpu text, gpu_count int, replicas int, period tstzmultirange,
  run tstzrange, is_short boolean, is_attributed boolean
)
language sql stable set jit = off as $$
  with lacking as (
    select *, range_agg(tstzrange(since, until)) over (partition by source, cluster_id) as runs
    from cluster_time(
      -- The window is widened, so that a run which crosses its edge is short or not by its whole length.
      tstzrange(lower(within) - min_outage, least(upper(within) + min_outage, now())),
      pack_filters(clusters => (wanted).clusters, sources => (wanted).sources)
    )
    where replicas_missing > 0 and not isempty(within)
  )
  select source, cluster_id, name, gpu, coalesce(gpus_per_replica, least_gpus), replicas_missing,
    multirange(tstzrange(since, until)) * counted, run, upper(run) - lower(run) < min_outage, is_whole
  from lacking
  join claimed_clusters(within, wanted) using (source, cluster_id)
  join unnest(runs) as run on run @> since
  where counted && tstzrange(since, until)
$$;

create or replace function gpuledger.claim_outages(
  since timestamptz, until timestamptz, min_outage interval default '0', excluded tstzmultirange default '{}',
  clusters text[] default null, gpus text[] default null, regions text[] default null, sources text[] default null
) returns table (
  source text, cluster text, replica_id text, node_id text, node_hostname text, region text,
  started_at timestamptz, ended_at timestamptz, status_reason text,
  down_hours float8, excluded_hours float8, short_hours float8, other_hours float8
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  with asked as materialized (
    select clamp_window(since, until) as within, pack_filters(clusters => clusters, gpus => gpus, regions => regions, sources => sources) as wanted
  )
  select source, cluster, replica_id, node_id, node_hostname, region, started_at, ended_at,
    coalesce(status_reason, status), case when is_short then 0 else hours_in(down - excluded) end,
    case when is_short then 0 else hours_in(down * excluded) end, case when is_short then hours_in(down) else 0 end,
    hours_in(multirange(tstzrange(started_at, ended_at) * within) - down)
  from asked, down_periods(within, wanted, min_outage)
  join gpuledger.outages_between(since, until, clusters, gpus, regions, sources)
    using (source, cluster_id, replica_id, started_at)
  union all
  select source, name, null, null, null, null, greatest(lower(run), lower(within)),
    nullif(least(upper(run), upper(within)), now()),
    case when max(replicas) = 1 then 'A wanted replica was missing'
      else format('Up to %s wanted replicas were missing', max(replicas))
    end,
    case when is_short then 0 else sum(replicas * hours_in(period - excluded)) end,
    case when is_short then 0 else sum(replicas * hours_in(period * excluded)) end,
    case when is_short then sum(replicas * hours_in(period)) else 0 end, 0
  from asked, missing_periods(within, wanted, min_outage)
  where is_attributed
  group by source, cluster_id, name, run, is_short, within
  order by 7, 1, 2, 3
$$;
comment on function gpuledger.claim_outages is
  'Each outage and each run of missing time in a window, with the hours that an SLA counts and those that it does not.';
