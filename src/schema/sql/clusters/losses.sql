-- What claims and pruning must both know of the time around a span: the loss that it is part of, and when a cluster
-- that went out of sight was seen again.

-- Returns the spans under one key, of an outage or of missing time, that hold at a moment.
create function loss_spans_at(key bigint, at timestamptz) returns table (
  valid_from timestamptz, unknown_until timestamptz, lost tstzrange
)
language sql stable as $$
  select valid_from, unknown_until, case when state = 'down' then tstzrange(valid_from, known_until) else 'empty' end
  from (select * from recorded_replica_rows where key = $1 and valid_from <= at order by valid_from desc limit 1) span
  where outage_started_at is not null and unknown_until > at
  union all
  select valid_from, unknown_until, tstzrange(valid_from, known_until)
  from (select * from vacancy_rows where key = $1 and valid_from <= at order by valid_from desc limit 1) span
  where replicas_missing > 0 and unknown_until > at
$$;

-- A loss is an unbroken run of outages and missing time, as when a replica is down and is then deleted. This returns the
-- spans of the loss that holds at a moment. It walks outwards, so a caller that stops early does not pay for the rest.
create function whole_loss(key bigint, at timestamptz) returns table (valid_from timestamptz, lost tstzrange)
language sql stable as $$
  with recursive span as (
    select * from loss_spans_at(key, at)
    union
    select neighbour.*
    from span,
      unnest(array[just_before(span.valid_from), span.unknown_until]) as edge,
      loss_spans_at(key, edge) neighbour
  )
  select valid_from, lost from span
$$;

-- Each time that a cluster went out of sight, as when its feed retired, and when any feed of its source next listed it.
-- The spans of its replicas were closed at the same moment.
create view cluster_absences as
select key, closed_at, (
  select min((select min(valid_from) from cluster_spans where key = sibling.key and valid_from >= span.closed_at))
  from clusters sibling
  join feeds on feeds.id = sibling.feed_id
  where (feeds.source, sibling.cluster_id) = (span.source, span.cluster_id)
) as seen_again_at
from cluster_rows span
where closed_as = 'unknown';

-- Returns the spans that a claim about the time from a date may need, although they were closed before it.
create function spans_to_keep(before timestamptz) returns table (key bigint, valid_from timestamptz)
language sql stable set search_path = gpuledger_private, pg_temp as $$
  with ongoing as (
    select key, valid_from from recorded_replica_rows_around(tstzrange(just_before(before), before))
    where outage_started_at is not null
    union
    select key, valid_from from vacancy_rows_around(tstzrange(just_before(before), before))
  ),
  absence as materialized (select * from cluster_absences where coalesce(seen_again_at, 'infinity') >= before)
  select key, loss.valid_from from ongoing, whole_loss(key, ongoing.valid_from) loss where ongoing.valid_from < before
  union all
  select key, valid_from from absence join cluster_spans using (key, closed_at) where closed_as = 'unknown'
  union all
  select span.key, valid_from
  from absence
  join replica_spans span on (span.cluster_key, span.closed_at) = (absence.key, absence.closed_at)
  where closed_as = 'unknown'
$$;
