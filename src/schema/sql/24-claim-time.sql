-- The time that a claim is made of: when replicas were rented, when they were down, and when they were missing.

create function hours_in(periods tstzmultirange) returns numeric
language plpgsql immutable parallel safe as $$
begin
  -- Nearly every call is for one period or none, which takes no query.
  if periods @> range_merge(periods) then
    return coalesce(extract(epoch from upper(periods) - lower(periods)), 0) / 3600;
  end if;
  return (select coalesce(extract(epoch from sum(upper(period) - lower(period))), 0) / 3600 from unnest(periods) period);
end $$;

-- Returns each cluster that had a wanted name in a window, or when it was last seen before that. Its life runs from its
-- first to its last span under such a name.
create function cluster_lives(within tstzrange, by_name filters) returns table (
  source text, cluster_id text, keys bigint[], name text, life tstzrange
)
language sql stable set jit = off as $$
  select last.source, last.cluster_id, array_agg(member.key), (array_agg(last.cluster order by last.valid_from desc))[1],
    tstzrange(min(first.valid_from), greatest(min(first.valid_from), max(last.known_until)))
  from clusters member,
    lateral (
      select * from cluster_rows
      where key = member.key and is_cluster_wanted(by_name, source, cluster_id, cluster, gpu)
        and valid_from < upper(within) and valid_from >= coalesce(
          (select max(valid_from) from cluster_spans where key = member.key and valid_from <= lower(within)),
          lower(within)
        )
      order by valid_from desc
      limit 1
    ) last,
    lateral (
      select valid_from from cluster_spans
      where key = last.key and is_cluster_wanted(by_name, last.source, last.cluster_id, cluster, gpu)
      order by valid_from
      limit 1
    ) first
  group by last.source, last.cluster_id
$$;

-- Returns each cluster that a contract covers in a window, under its latest name.
--
-- One cluster may be in several sources, as when an import comes before polling. Those of one name are taken for one,
-- and where they overlap, the one that began later counts. "counted" is the time that is this one's, and "recorded"
-- is that from the first to the last snapshot of any of their sources.
create function claimed_clusters(within tstzrange, wanted filters) returns table (
  source text, cluster_id text, name text, counted tstzmultirange, recorded tstzmultirange, is_whole boolean,
  least_gpus int
)
language sql stable set jit = off as $$
  with named as materialized (
    select pack_filters(clusters => (wanted).clusters, sources => (wanted).sources) as by_name
  ),
  members as (
    select source, cluster_id, min(gpu_count) as least_gpus,
      bool_or(is_replica_wanted(wanted, source, cluster_id, cluster, gpu, region)) as has_any,
      every(is_replica_wanted(wanted, source, cluster_id, cluster, gpu, region)) as is_whole
    from named, replica_rows_around(within)
    where valid_from < upper(within) and unknown_until > lower(within)
      and is_cluster_wanted(by_name, source, cluster_id, cluster, gpu)
    group by source, cluster_id
  ),
  covered as materialized (
    select life.*, is_whole, least_gpus
    from named, cluster_lives(within, by_name) life
    left join members using (source, cluster_id)
    where coalesce(has_any, (wanted).regions is null and exists (
      select from cluster_spans
      where key = any (keys) and valid_from < upper(within) and is_cluster_wanted(wanted, source, cluster_id, cluster, gpu)
    ))
  ),
  superseded as (
    select covered.source, covered.cluster_id, range_agg(later.life) as periods
    from covered
    join covered later on later.name = covered.name and later.source <> covered.source
      and (lower(later.life), later.source) > (lower(covered.life), covered.source)
    where later.life && within
    group by covered.source, covered.cluster_id
  ),
  records as (
    select feed.source, range_merge(range_agg(tstzrange(period.fresh_since, period.fresh_until))) * within as recorded
    from feed_periods period
    join feeds feed on feed.id = period.feed_id
    where feed.kind = 'clusters'
    group by feed.source
  )
  select source, cluster_id, name, multirange(within) - coalesce(superseded.periods, '{}'),
    range_agg(recorded) over (partition by name), coalesce(is_whole, true), least_gpus
  from covered
  left join superseded using (source, cluster_id)
  left join records using (source)
$$;

-- Returns the wanted replicas' spans in which they were rented. Between two polls that both list a replica and do not
-- say that it is stopped, it was rented all the time, whether or not that time was observed.
--
-- It is planned anew for each call, so that Postgres knows how many spans there are and looks each replica up once.
create function rented_spans(within tstzrange, wanted filters, min_outage interval) returns table (
  key bigint, valid_from timestamptz, source text, cluster_id text, replica_id text, gpu text, gpu_count int,
  state text, outage_started_at timestamptz, known tstzrange, rented tstzrange, is_short boolean
)
language plpgsql stable set jit = off set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
begin return query
  select key, valid_from, source, cluster_id, replica_id, gpu, gpu_count, state::text, outage_started_at,
    tstzrange(valid_from, known_until),
    tstzrange(valid_from, coalesce(
      case when closed_as = 'unknown' or closed_as = 'changed' and known_until < closed_at then (
        select case when state <> 'stopped' then valid_from end from replica_spans
        where key = span.key and valid_from > span.valid_from
        order by valid_from
        limit 1
      ) end,
      known_until
    )),
    -- An outage is short or not by its whole length, which is looked up only if this span is not long enough.
    state = 'down' and least(known_until, now()) - valid_from < min_outage and (
      select sum(least(known_until, now()) - valid_from) < min_outage from replica_rows
      where key = span.key and outage_started_at = span.outage_started_at and state = 'down'
    )
  from (
    select * from replica_rows_around(within)
    union all
    select * from replica_rows where closed_as = 'unknown' and closed_at <= lower(within)
  ) span
  where valid_from < upper(within) and state <> 'stopped'
    and is_replica_wanted(wanted, source, cluster_id, cluster, gpu, region);
end $$;

-- Returns each span in which a cluster lacked replicas, with the unbroken run of such spans that it is part of.
create function missing_spans(within tstzrange, wanted filters, min_outage interval) returns table (
  source text, cluster_id text, gpu text, gpu_count int, replicas int, period tstzrange, run tstzrange
)
language sql stable set jit = off as $$
  -- The window is widened, so that a run which crosses its edge is short or not by its whole length.
  with asked as materialized (
    select tstzrange(lower(within) - min_outage, least(upper(within) + min_outage, now())) as widened,
      pack_filters(clusters => (wanted).clusters, sources => (wanted).sources) as by_name
    where not isempty(within)
  ),
  lacking as (
    select span.*, since, until, max(until) over (
      partition by source, cluster_id order by since rows between unbounded preceding and 1 preceding
    ) as earlier_until
    from asked, cluster_rows_around(widened) span,
      lateral (select greatest(valid_from, lower(widened)), least(known_until, upper(widened))) cut (since, until)
    where replicas_missing > 0 and since < until and is_cluster_wanted(by_name, source, cluster_id, cluster, gpu)
  ),
  in_runs as (
    select *, max(since) filter (where earlier_until is null or earlier_until < since)
      over (partition by source, cluster_id order by since) as run_since
    from lacking
  )
  select source, cluster_id, gpu, gpus_per_replica, replicas_missing, tstzrange(since, until),
    tstzrange(run_since, max(until) over (partition by source, cluster_id, run_since))
  from in_runs
$$;

-- Returns both kinds of span, cut to the time that counts for their cluster. Missing time has the state `missing`.
--
-- Nobody knows which replica is the missing one. So it is taken to be of the cluster's smallest size, and it is not
-- attributed to a contract that covers only some of the cluster's replicas.
create function claimed_spans(within tstzrange, wanted filters, min_outage interval) returns table (
  key bigint, valid_from timestamptz, source text, cluster_id text, name text, replica_id text, gpu text, gpu_count int,
  replicas int, state text, outage_started_at timestamptz, run tstzrange, known tstzmultirange, rented tstzmultirange,
  is_short boolean, is_attributed boolean, recorded tstzmultirange
)
language sql stable set jit = off as $$
  with covered as materialized (select * from claimed_clusters(within, wanted))
  select key, valid_from, source, cluster_id, name, replica_id, gpu, gpu_count, 1, state, outage_started_at,
    null::tstzrange, multirange(known) * counted, multirange(rented) * counted, is_short, true, recorded
  from rented_spans(within, wanted, min_outage)
  join covered using (source, cluster_id)
  where counted && rented
  union all
  select null, lower(period), source, cluster_id, name, null, gpu, coalesce(gpu_count, least_gpus), replicas, 'missing',
    null, run, multirange(period) * counted, null, upper(run) - lower(run) < min_outage, is_whole, recorded
  from missing_spans(within, wanted, min_outage)
  join covered using (source, cluster_id)
  where counted && period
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
  with asked as materialized (select clamp_window(since, until) as within),
  spans as materialized (
    select * from claimed_spans(
      clamp_window(since, until),
      pack_filters(clusters => clusters, gpus => gpus, regions => regions, sources => sources), min_outage
    )
  ),
  down_periods as (
    select source, cluster_id, replica_id, outage_started_at as started_at, is_short, range_agg(known) as down
    from spans
    where state = 'down' and not isempty(known)
    group by key, source, cluster_id, replica_id, outage_started_at, is_short
  )
  select source, cluster, replica_id, node_id, node_hostname, region, started_at, ended_at,
    coalesce(status_reason, status), case when is_short then 0 else hours_in(down - excluded) end,
    case when is_short then 0 else hours_in(down * excluded) end, case when is_short then hours_in(down) else 0 end,
    hours_in(multirange(tstzrange(started_at, ended_at) * within) - down)
  from asked, down_periods
  join gpuledger.outages_between(since, until, clusters, gpus, regions, sources)
    using (source, cluster_id, replica_id, started_at)
  union all
  select source, name, null, null, null, null, greatest(lower(run), lower(within)),
    nullif(least(upper(run), upper(within)), now()),
    case when max(replicas) = 1 then 'A wanted replica was missing'
      else format('Up to %s wanted replicas were missing', max(replicas))
    end,
    case when is_short then 0 else sum(replicas * hours_in(known - excluded)) end,
    case when is_short then 0 else sum(replicas * hours_in(known * excluded)) end,
    case when is_short then sum(replicas * hours_in(known)) else 0 end, 0
  from asked, spans
  where state = 'missing' and is_attributed
  group by source, cluster_id, name, run, is_short, within
  order by 7, 1, 2, 3
$$;
comment on function gpuledger.claim_outages is
  'Each outage and each run of missing time in a window, with the hours that an SLA counts and those that it does not.';
