-- A rental is the time of one replica, for as long as its place, its size and its own price stay the same. There are far
-- fewer rentals than spans.

-- Adds two times together, of which either may be NULL.
create function either_time(one tstzmultirange, other tstzmultirange) returns tstzmultirange
language sql immutable parallel safe
return coalesce(one + other, one, other, '{}');

--     listed        This is all the time from a word on the replica until the next.
--     unseen        This is the part of that in which its state was no longer known.
--     unobserved    It was rented, and its state was not seen or was `unknown`.
--     unavailable   It was down, missing, starting or in maintenance.
--     lost          It was down or missing.
--     short         This is the part of the lost time that an SLA ignores.
--
-- It was up in the rest of its rented time. These times may reach past the window, and are whole only inside it.
--
-- It is planned anew for each call, which drops the tests of the filters that are not set. Left to itself, Postgres would
-- read a small table whole for each lookup. It would also expect a rental to take far more memory than it does, and spill.
create function recorded_rentals(within tstzrange, wanted filters, min_outage interval, keys bigint[] default null) returns table (
  key bigint, source text, cluster_id text, replica_id text, region text, gpu text, node_id text, node_hostname text,
  gpu_count int, replicas int, own_provider text, own_price_per_hour numeric, own_currency text, is_machine boolean,
  has_list_price boolean, reports_faults boolean,
  listed tstzmultirange, rented tstzmultirange, unseen tstzmultirange, unobserved tstzmultirange, unavailable tstzmultirange,
  lost tstzmultirange, missing tstzmultirange, short tstzmultirange, stopped tstzmultirange
)
language plpgsql stable set plan_cache_mode = force_custom_plan set work_mem = '256MB' set enable_seqscan = off set enable_sort = off as $$
#variable_conflict use_column
declare
  runs_until constant timestamptz := runs_trusted_until();
begin return query
  -- Nearly all spans are up or down. To save time, each goes into as few of these sums as possible.
  with rental as (
    select key, source, cluster_id, min(missing_replica_id) as missing_replica_id, region, gpu, node_id, node_hostname,
      gpu_count, replicas, provider, price_per_hour, currency, is_machine, is_list_price, reports_faults,
      range_agg(time_inside(valid_from, rented_until, own_time)) as rented,
      range_agg(tstzrange(valid_from, unknown_until)) filter (where rented_until < unknown_until or own_time is not null) as not_all_rented,
      coalesce(range_agg(time_inside(known_until, unknown_until, own_time)) filter (
        where known_until < unknown_until and state <> 'stopped'
      ), '{}') as unseen,
      coalesce(range_agg(known) filter (where state = 'unknown'), '{}') as unknown,
      either_time(range_agg(known) filter (where is_excused(state)), range_agg(run_excused) filter (where run_excused is not null)) as excused,
      either_time(range_agg(known) filter (where state = 'down'), range_agg(run_lost) filter (where run_lost is not null)) as lost,
      coalesce(range_agg(known) filter (where is_missing), '{}') as missing,
      coalesce(range_agg(known) filter (where state = 'stopped'), '{}') as stopped
    from rented_spans(within, wanted, keys, runs_until), lateral (select time_inside(valid_from, known_until, own_time)) own (known)
    group by key, source, cluster_id, region, gpu, node_id, node_hostname,
      gpu_count, replicas, provider, price_per_hour, currency, is_machine, is_list_price, reports_faults
  )
  select key, source, cluster_id, coalesce(missing_replica_id, (select replica_id from replicas where key = rental.key)),
    region, gpu, node_id, node_hostname, gpu_count, replicas, provider, price_per_hour, currency, is_machine,
    is_list_price, reports_faults,
    coalesce(rented + not_all_rented, rented), rented, unseen, rented * (unseen + unknown), lost + excused,
    lost, missing,
    coalesce((
      select range_agg(loss)
      from unnest(lost) as loss, lateral (select tstzrange(just_before(lower(loss)), just_after(upper(loss)))) widened (around)
      where min_outage > '0' and case
        when not loss && within or least(upper(loss), now()) - lower(loss) >= min_outage then false
        -- If the replica was up just before and just after, this is the whole loss. Otherwise the rest is looked up.
        when rented @> around and not (unseen && around or unknown && around or excused && around) then true
        else is_short_loss(key, lower(loss), min_outage)
      end
    ), '{}'),
    stopped
  from rental;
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
