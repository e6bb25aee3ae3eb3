-- The time that a bill is made of: when each replica was rented, and what was known of it.

-- These return the part of some time that is inside a period. A NULL period takes in all of it.
create function time_inside(since timestamptz, until timestamptz, period tstzrange) returns tstzrange
language sql immutable parallel safe
return case when period is null then tstzrange(since, until) else tstzrange(since, until) * period end;

create function times_inside(times tstzmultirange, period tstzrange) returns tstzmultirange
language sql immutable parallel safe
return case when period is null then times else times * multirange(period) end;

-- Returns whether the whole loss that holds at a moment is shorter than an SLA's shortest outage.
create function is_short_loss(key bigint, at timestamptz, min_outage interval) returns boolean
language plpgsql stable as $$
declare
  period tstzrange;
  so_far tstzmultirange := '{}';
  spans no scroll cursor for select lost * tstzrange(null, now()) from whole_loss(key, at);
begin
  open spans;
  loop
    fetch spans into period;
    exit when period is null;
    so_far := so_far + multirange(period);
    exit when total_micros(so_far) >= micros_in(min_outage);
  end loop;
  close spans;
  return period is null;
end $$;

-- Returns whether a poll found a replica rented: listed and neither stopped nor preempted, or missing.
create function is_rented_from(key bigint, at timestamptz) returns boolean
language sql stable as $$
  select exists (select from replica_spans where key = $1 and valid_from = at and state <> 'stopped' and not is_preempted)
    or exists (select from vacancy_spans where key = $1 and valid_from = at and replicas_missing > 0)
$$;

-- Returns the spans in which replicas were rented, of the wanted sources and clusters, and that reach into a window. Keys
-- narrow them further. A span of missing time counts as down, and names the missing replica if it follows one's leaving.
--
-- The state was seen until known_until, and the next word on the replica came at unknown_until. It is rented until the later
-- of those if that word was that it is still rented. A stopped replica has a span, with no rented time, only if its provider
-- still bills for it.
--
-- While a replica stands in for one that is missing, only the missing one is rented. So the spans of such a replica come
-- once for each stretch of its other time, which is "own_time". That is NULL for the other replicas.
--
-- Before runs_until, a run takes the place of its spans. It counts as a span that was up, but for run_lost and run_excused.
create function rented_spans(within tstzrange, wanted filters, keys bigint[], runs_until timestamptz) returns table (
  key bigint, valid_from timestamptz, source text, cluster_id text, missing_replica_id text, region text, gpu text,
  node_id text, node_hostname text, gpu_count int, replicas int, state replica_state, is_missing boolean,
  provider text, price_per_hour numeric, currency text, is_list_price boolean, reports_faults boolean,
  is_machine boolean, known_until timestamptz, rented_until timestamptz, unknown_until timestamptz, own_time tstzrange,
  run_lost tstzmultirange, run_excused tstzmultirange
)
language sql stable as $$
  with absence as materialized (select * from cluster_absences where seen_again_at > lower(within)),
  vacancy as materialized (select * from vacancy_rows_around(within)),
  stand_in as materialized (
    select key, unnest('{(,)}' - range_agg(tstzrange(valid_from, unknown_until))) as own_time from vacancy where is_stand_in group by key
  ),
  listed as (
    select * from replica_rows_beside_runs(within, wanted, runs_until)
    union all
    select span.*
    from absence
    join replica_rows span on (span.cluster_key, span.closed_at) = (absence.key, absence.closed_at)
    where closed_as = 'unknown' and absence.closed_at <= lower(within)
  ),
  either as (
    select span.key, cluster_key, valid_from, source, cluster_id, null as missing_replica_id, region, gpu, node_id, node_hostname,
      gpu_count, 1 as replicas, state, false as is_missing, provider, price_per_hour, currency,
      is_list_price(price_per_hour, details), reports_faults,
      is_machine, known_until,
      coalesce(absence.seen_again_at, unknown_until) as unknown_until, own_time,
      null::tstzmultirange as run_lost, null::tstzmultirange as run_excused
    from listed span
    left join stand_in using (key)
    left join absence on (absence.key, absence.closed_at) = (span.cluster_key, span.closed_at)
    where (is_machine or not is_describing) and not is_preempted
      and (state <> 'stopped' or details @> '{"is_billed_while_stopped": true}')
    union all
    select key, cluster_key, valid_from, source, cluster_id, null, region, gpu, node_id, node_hostname,
      gpu_count, 1, 'up', false, provider, price_per_hour, currency, is_list_price, reports_faults,
      is_describing, valid_to, valid_to, own_time, times_inside(lost, own_time), times_inside(excused, own_time)
    from runs_around(within, wanted, runs_until)
    left join stand_in using (key)
    where not is_describing or can_be_machine(provider, price_per_hour)
    union all
    select key, cluster_key, valid_from, source, cluster_id, replica_id, region, gpu, node_id, node_hostname,
      gpu_count, replicas_missing, 'down', true, provider, price_per_hour, currency,
      -- A missing replica keeps the price that it had.
      is_list_price(price_per_hour, (
        select details from replica_spans where key = vacancy.key and valid_from < vacancy.valid_from order by valid_from desc limit 1
      )),
      true, false, known_until, unknown_until, null, null, null
    from vacancy
    where replicas_missing > 0
  )
  select key, valid_from, source, cluster_id, missing_replica_id, region, gpu, node_id, node_hostname,
    gpu_count, replicas, state, is_missing, provider, price_per_hour, currency, is_list_price, reports_faults, is_machine,
    known_until,
    case
      when state = 'stopped' then valid_from
      when known_until < unknown_until and isfinite(unknown_until) and is_rented_from(key, unknown_until) then unknown_until
      else known_until
    end,
    unknown_until, own_time, run_lost, run_excused
  from either
  where valid_from < upper(within) and unknown_until > lower(within)
    and ({{unset: sources, clusters}} or cluster_key in (select wanted_cluster_keys(wanted)))
    and (keys is null or key = any (keys))
$$;
