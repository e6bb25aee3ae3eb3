-- The clusters that a bill is about, and how much of its window was recorded and observed for each.

-- Returns each cluster of the wanted sources and names that may have been there in a window.
--
--     known        Its state was seen.
--     recorded     This runs from the first to the last snapshot of the feeds that have listed it.
--     unobserved   This is the part of that in which no poll said which replicas the cluster had.
create function cluster_records(within tstzrange, wanted filters) returns table (
  source text, cluster_id text, name text, names text[], is_import boolean, first_seen_at timestamptz,
  is_describing boolean, has_wanted_gpu boolean, known tstzmultirange, recorded tstzmultirange, unobserved tstzmultirange
)
language sql stable as $$
  with absence as materialized (select * from cluster_absences),
  span as (
    select * from recorded_cluster_rows_around(within)
    union all
    select span.* from absence join cluster_rows span using (key, closed_at)
    where closed_as = 'unknown' and closed_at <= lower(within) and seen_again_at > lower(within)
  ),
  seen as (
    select source, cluster_id, bool_or(is_describing) as is_describing, bool_or({{conditions: gpus}}) as has_wanted_gpu,
      range_agg(tstzrange(valid_from, known_until)) as known,
      range_agg(tstzrange(
        -- A cluster that lists no replicas has said nothing of them, unless it is stopped or they are missing.
        case when replicas_up is null and replicas_missing = 0 and state <> 'stopped' then valid_from else known_until end,
        greatest(known_until, next_word_at)
      )) as unseen
    from span
    left join absence using (key, closed_at),
      lateral (select case when absence.key is null then unknown_until else coalesce(seen_again_at, 'infinity') end)
        as next (next_word_at)
    where valid_from < upper(within) and next_word_at > lower(within)
      and {{conditions: sources, clusters}}
    group by source, cluster_id
  ),
  named as (
    select source, cluster_id, array_agg(distinct feed_id) as feed_ids, every(origin = 'import') as is_import,
      min(named_at) as first_seen_at,
      (array_agg(name order by named_at desc) filter (where named_at < upper(within)))[1] as name,
      array_agg(distinct lower(name)) filter (where named_at < upper(within)) as names
    from cluster_names join feeds on id = feed_id
    where name is not null
    group by source, cluster_id
  )
  select source, cluster_id, name, names, is_import, first_seen_at, is_describing, has_wanted_gpu, known * multirange(within),
    recorded, recorded * (unseen + (recorded - fresh))
  from seen
  join named using (source, cluster_id),
    lateral (
      select range_agg(tstzrange(fresh_since, fresh_until)) as fresh from feed_periods where feed_id = any (feed_ids)
    ) feed,
    lateral (select multirange(range_merge(fresh) * within)) record (recorded)
$$;

-- Returns each pair of clusters that have had the same name and have replica ids in common, in both orders.
-- "overlap" is the time in which both had the same one of the wanted replicas.
create function twin_clusters(within tstzrange, wanted filters) returns table (
  ref text, other_ref text, shared_ids bigint, overlap tstzmultirange
)
language sql stable as $$
  with namesake as materialized (
    select cluster_ref(source, cluster_id) as ref, name
    from (
      select source, cluster_id, name, count(*) over (partition by name) as holders
      from (
        select distinct source, cluster_id, lower(name) as name from cluster_name_periods where not period >> within
      ) held
      where {{conditions: sources, clusters}}
    ) counted
    where holders > 1
  ),
  replica as materialized (
    select ref, name, replica_id,
      coalesce(range_agg(rented) filter (where {{conditions: replica}}), '{}') * multirange(within) as rented
    from namesake
    join recorded_rentals(within, wanted, '0') on cluster_ref(source, cluster_id) = ref
    where exists (select from namesake)
    group by ref, name, replica_id
  )
  select own.ref, other.ref, count(distinct replica_id), range_agg(own.rented * other.rented)
  from replica own
  join replica other using (name, replica_id)
  where own.ref <> other.ref
  group by own.ref, other.ref
$$;

-- A claimed cluster is one cluster of the ledger, or a polled one with the imports that hold its past. Each of those is
-- a member, and `unit` is the reference of the one that stands for all.
create type claim_member as (
  source text, cluster_id text, name text, unit text,
  -- "counted" is the time in which this member speaks for the claimed cluster. The other two are cut to it.
  counted tstzmultirange, recorded tstzmultirange, unobserved tstzmultirange,
  -- These are the other claimed clusters that had its name and one of its replica ids at the same time, and when.
  shared_with text[], shared tstzmultirange,
  is_describing boolean, has_wanted_gpu boolean,
  -- These are the places of the contracts whose sources and clusters take it in.
  contract_places int[]
);

-- An imported cluster joins the polled cluster with which it shares a name and the most replica ids. A moment goes to
-- a member that saw it, or else to one that was being recorded. Among those the polls count, and then the later import.
--
-- A contract's claim sees only the clusters that it names. So two clusters join only if the same contracts name them. If
-- one has all the contracts of the other and more, the other counts only for the time in which that one has no record.
--
-- It is called for each month. Its plan takes longer to make than to run, and PL/pgSQL keeps it.
create function claim_members(within tstzrange, wanted filters, contracts contract_terms[]) returns setof claim_member
language plpgsql stable set plan_cache_mode = force_generic_plan set work_mem = '64MB'
-- Postgres expects very few rows. It would compare each cluster with each other, and sort their spans to group them.
set enable_nestloop = off set enable_sort = off
as $$
#variable_conflict use_column
begin return query
  with reach as materialized (select with_described_clusters(wanted) as widened),
  contract as materialized (select place, with_described_clusters(wanted) as wanted from unnest(contracts)),
  record as materialized (
    select cluster_ref(source, cluster_id) as ref, record.*,
      array(select place from contract where {{conditions: sources, clusters}} order by place) as contract_places
    from reach, cluster_records(within, widened) record
  ),
  twin as materialized (select twin.* from reach, twin_clusters(within, widened) twin),
  joined as (
    select distinct on (own.ref) own.ref, polled.ref as unit
    from twin
    join record own on own.ref = twin.ref and own.is_import
    join record polled on polled.ref = twin.other_ref and not polled.is_import
    where own.contract_places = polled.contract_places
    order by own.ref, shared_ids desc, polled.cluster_id = own.cluster_id desc, polled.ref
  ),
  member as materialized (select record.*, coalesce(unit, ref) as unit from record left join joined using (ref)),
  share as (
    select ref, periods - coalesce(range_agg(periods) over stronger, '{}') as periods
    from member, lateral (values (1, known), (2, recorded)) evidence (strength, periods)
    window stronger as (
      partition by unit order by strength, is_import, first_seen_at desc, ref
      rows between unbounded preceding and 1 preceding
    )
  ),
  outranked as (
    select own.ref, range_agg(other.recorded) as periods
    from twin
    join record own using (ref)
    join record other on other.ref = twin.other_ref and other.is_import <> own.is_import
    where own.contract_places <@ other.contract_places and own.contract_places <> other.contract_places
    group by own.ref
  ),
  double as (
    select own.ref, array_agg(twin.other_ref) as shared_with, range_agg(overlap) as shared
    from twin
    join member own using (ref)
    join member other on other.ref = twin.other_ref
    where own.unit <> other.unit and not isempty(overlap)
    group by own.ref
  )
  select source, cluster_id, name, unit, counted, recorded * counted, unobserved * counted,
    coalesce(shared_with, '{}'), coalesce(shared, '{}'), is_describing, has_wanted_gpu, contract_places
  from member
  join (select ref, range_agg(periods) as periods from share group by ref) own_share using (ref)
  left join outranked using (ref)
  left join double using (ref),
    lateral (select own_share.periods - coalesce(outranked.periods, '{}')) own (counted);
end $$;

-- Committed GPUs that are no one cluster's count as a cluster of this name.
create function no_cluster() returns text
language sql immutable parallel safe
return '(committed GPUs)';

-- Returns each claimed cluster, under the source, the id and the name of the member that stands for it.
create function claimed_clusters(members claim_member[]) returns table (
  unit text, source text, cluster_id text, cluster text, recorded_as text[],
  recorded tstzmultirange, unobserved tstzmultirange, shared tstzmultirange, is_describing boolean, has_wanted_gpu boolean
)
language sql stable as $$
  select unit, min(source) filter (where is_head), min(cluster_id) filter (where is_head), min(name) filter (where is_head),
    array_agg(cluster_ref(source, cluster_id) order by is_head desc, source, cluster_id),
    range_agg(recorded), range_agg(unobserved), range_agg(shared), every(is_describing), bool_or(has_wanted_gpu)
  from unnest(members), lateral (select cluster_ref(source, cluster_id) = unit) head (is_head)
  group by unit
$$;
