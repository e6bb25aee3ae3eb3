-- Makes runs from spans, one period at a time.

create function regular_spans_closed_in(period tstzrange) returns setof replica_spans
language sql stable as $$
  select * from replica_spans
  where closed_as is not null and tstzrange(valid_from, closed_at) && tstzrange(just_before(lower(period)), upper(period))
    and closed_at <@ period and not is_irregular(valid_to, closed_at, closed_as, state, is_preempted)
$$;

-- Postgres expects few spans in any period. It would compare each with each outage, and read a small table whole for each lookup.
create function make_runs(period tstzrange) returns void
language sql set work_mem = '64MB' set enable_nestloop = off set enable_seqscan = off as $$
  with marked as (
    select *, (facts, valid_from) is distinct from (lag(facts) over in_order, lag(valid_to) over in_order) as begins_run
    from regular_spans_closed_in(period), is_list_price(price_per_hour, details),
      lateral (
        select row(cluster_key, cluster, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency,
          is_list_price, reports_faults)
      ) own (facts)
    window in_order as (partition by key order by valid_from)
  ),
  span as materialized (
    select key, cluster_key, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency, is_list_price,
      reports_faults, valid_from, valid_to, state, outage_started_at, status, status_reason,
      count(*) filter (where begins_run) over (partition by key order by valid_from) as run
    from marked
  ),
  plain_outage as (
    select key, run, outage_started_at, seconds_between(outage_started_at, max(valid_to) filter (where state = 'down')) as seconds,
      cause_of(
        (array_agg(status_reason order by valid_from) filter (where status_reason is not null))[1], (array_agg(status order by valid_from))[1]
      ) as cause
    from span
    where outage_started_at is not null
    group by key, run, outage_started_at
    -- Its down time is all the time since its start, and the span after it is not one of its own.
    having sum(valid_to - valid_from) filter (where state = 'down') = max(valid_to) filter (where state = 'down') - outage_started_at
      and exists (
        select from replica_spans next
        where (next.key, next.valid_from) = (span.key, max(span.valid_to)) and next.outage_started_at is distinct from span.outage_started_at
      )
  )
  insert into replica_runs (
    key, cluster_key, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency, is_list_price,
    reports_faults, valid_from, valid_to, lost, excused, up_seconds, outage_seconds, outage_starts, outage_lengths, outage_causes,
    pause_starts, pause_ends, pause_states, pause_outages, pause_statuses, pause_reasons
  )
  select key, cluster_key, region, gpu, node_id, node_hostname, gpu_count, provider, price_per_hour, currency, is_list_price,
    reports_faults, min(valid_from), max(valid_to),
    range_agg(tstzrange(valid_from, valid_to)) filter (where state = 'down'),
    range_agg(tstzrange(valid_from, valid_to)) filter (where is_excused(state)),
    coalesce(sum(seconds_between(valid_from, valid_to)) filter (where state = 'up'), 0),
    coalesce(sum(seconds) filter (where begins_outage), 0), array_agg(valid_from) filter (where begins_outage),
    array_agg(seconds) filter (where begins_outage), array_agg(cause) filter (where begins_outage),
    array_agg(valid_from) filter (where is_pause), array_agg(valid_to) filter (where is_pause),
    array_agg(state) filter (where is_pause), array_agg(outage_started_at) filter (where is_pause),
    array_agg(status) filter (where is_pause), array_agg(status_reason) filter (where is_pause)
  from span
  left join plain_outage using (key, run, outage_started_at),
    lateral (
      select seconds is not null and valid_from = outage_started_at, state <> 'up' and (seconds is null or state <> 'down')
    ) kind (begins_outage, is_pause)
  group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, run
$$;

-- Makes the runs of the first period that lacks some, as far as the last midnight. Returns whether there was one.
create function update_runs() returns boolean
language plpgsql set search_path = gpuledger_private, pg_temp set plan_cache_mode = force_custom_plan as $$
declare
  -- A poll is dated by its start, so the last minutes are about to change.
  settled constant timestamptz := day_of(now() - interval '5 minutes');
  changed_since timestamptz;
  held_until timestamptz;
  first_lacking timestamptz;
  due tstzrange;
begin
  perform pg_advisory_xact_lock(hashtext('gpuledger runs'));

  with seen as (delete from replica_changes returning since) select min(since) into changed_since from seen;
  held_until := runs_hold_until(changed_since);
  delete from replica_runs where valid_to >= held_until;

  if held_until < settled then
    first_lacking := (select min(closed_at) from regular_spans_closed_in(tstzrange(held_until, settled)));
  end if;
  if first_lacking is null then
    return false;
  end if;

  due := run_period(first_lacking) * tstzrange(null, settled);
  delete from replica_runs where valid_to >= lower(due);
  perform make_runs(due);
  return true;
end $$;
