-- Reads and cuts the periods of use. src/schema/use.ts says what their columns mean.

-- Returns a period's mark for one of the full hours after its start. src/ledger/use-totals.ts packs the marks.
create function mark_at(marks bytea, valid_from timestamptz, hour timestamptz) returns float8
language sql stable parallel safe
return ('x' || lpad(encode(substr(
  marks,
  2 + get_byte(marks, 0) * (date_part('epoch', hour - hour_of(valid_from))::int / 3600 - 1),
  get_byte(marks, 0)
), 'hex'), 16, '0'))::bit(64)::bigint;

-- Returns how much of a period's total had been used by a time inside it. Within an hour, use counts as even.
create function gpu_seconds_by(total float8, marks bytea, valid_from timestamptz, valid_to timestamptz, at timestamptz)
returns float8
language plpgsql stable parallel safe as $$
declare
  since constant timestamptz := greatest(valid_from, hour_of(at));
  until constant timestamptz := least(valid_to, hour_of(at) + interval '1 hour');
  before constant float8 := case when since = valid_from then 0 else mark_at(marks, valid_from, since) end;
begin
  if at = since then
    return before;
  end if;
  return before + (case when until = valid_to then total else mark_at(marks, valid_from, until) end - before)
    * seconds_between(since, at) / seconds_between(since, until);
end $$;

-- Returns the part of a period's total that falls between two times. Nearly every period lies wholly between them.
create function gpu_seconds_during(
  total float8, marks bytea, valid_from timestamptz, valid_to timestamptz, since timestamptz, until timestamptz
) returns float8
language sql stable parallel safe
return case
  when since <= valid_from and valid_to <= until then total
  when marks is null then
    total * seconds_between(greatest(since, valid_from), least(until, valid_to)) / seconds_between(valid_from, valid_to)
  else
    case when valid_to <= until then total else gpu_seconds_by(total, marks, valid_from, valid_to, until) end
      - case when since <= valid_from then 0 else gpu_seconds_by(total, marks, valid_from, valid_to, since) end
end;

-- Returns a replica's open use as it would be stored if it ended with what is known now: the period that has been added
-- up, and then the time in which the latest counts have held. A total that has marks is rounded as those are.
create function open_use_periods(replica_key bigint, until timestamptz) returns setof use_periods
language sql stable rows 2 as $$
  select period.*
  from open_use open,
    lateral (
      select key, valid_from, valid_to,
        case when allocated_marks is null then allocated_gpu_seconds else floor(allocated_gpu_seconds + 0.5) end,
        case when busy_marks is null then busy_gpu_seconds else floor(busy_gpu_seconds + 0.5) end,
        allocated_marks, busy_marks
      where valid_from < valid_to
      union all
      select key, valid_to, known_until,
        gpus_allocated * seconds_between(valid_to, known_until), gpus_busy * seconds_between(valid_to, known_until),
        null, null
      from (
        select least(
          (select span.valid_to from replica_spans span where span.key = open.key and closed_as is null),
          (select feed.known_until from feed_rows feed where feed.id = open.feed_id)
        )
        where valid_to < until
        offset 0
      ) latest (known_until)
      where valid_to < known_until
    ) period
  where open.key = replica_key and open.valid_from < until
$$;

-- Returns the finished periods of a replica that reach into the time from since to until.
create function finished_use_periods(replica_key bigint, since timestamptz, until timestamptz) returns setof use_periods
language sql stable rows 10 as $$
  select * from use_periods
  where key = replica_key and valid_from < until and valid_to > since and valid_from >= coalesce(
    (select valid_from from use_periods where key = replica_key and valid_from <= since order by valid_from desc limit 1),
    since
  )
$$;

-- Returns all such periods. Every reader of use goes through this function.
create function use_periods_around(replica_key bigint, since timestamptz, until timestamptz) returns setof use_periods
language sql stable rows 10 as $$
  select * from finished_use_periods(replica_key, since, until) where since < until
  union all
  select * from open_use_periods(replica_key, until) where since < until and valid_from < until and valid_to > since
$$;

-- Returns the part of a period that lies between two times, as rows to be stored. If that cuts through marks, it returns
-- a row for each hour, which needs none.
create function cut_use_period(period use_periods, since timestamptz, until timestamptz) returns setof use_periods
language plpgsql stable rows 1 as $$
declare
  part constant tstzrange := tstzrange(period.valid_from, period.valid_to) * tstzrange(since, until);
  is_even constant boolean := period.allocated_marks is null and period.busy_marks is null;
begin
  if since <= period.valid_from and period.valid_to <= until then
    return next period;
    return;
  end if;
  return query
  select period.key, lower(piece), upper(piece),
    gpu_seconds_during(
      period.allocated_gpu_seconds, period.allocated_marks, period.valid_from, period.valid_to, lower(piece), upper(piece)
    ),
    gpu_seconds_during(period.busy_gpu_seconds, period.busy_marks, period.valid_from, period.valid_to, lower(piece), upper(piece)),
    null::bytea, null::bytea
  from (
    select part where is_even
    union all
    select part * tstzrange(hour, hour + interval '1 hour')
    from generate_series(hour_of(lower(part)), upper(part), '1 hour') as hour
    where not is_even
  ) pieces (piece)
  where not isempty(piece);
end $$;

-- Returns a replica's use between two times, as rows to be stored.
create function cut_use(replica_key bigint, since timestamptz, until timestamptz) returns setof use_periods
language plpgsql stable rows 10 set search_path = gpuledger_private, pg_temp as $$
begin
  return query select part.* from use_periods_around(replica_key, since, until) period, cut_use_period(period, since, until) part;
end $$;

-- Deletes what the finished periods of some replicas say of the time from since to until.
create function erase_use(replica_keys bigint[], since timestamptz, until timestamptz) returns void
language plpgsql set search_path = gpuledger_private, pg_temp as $$
declare
  crossing use_periods[];
begin
  with deleted as (
    delete from use_periods period
    using unnest(replica_keys) as replica_key, finished_use_periods(replica_key, since, until) old
    where (period.key, period.valid_from) = (old.key, old.valid_from)
    returning period
  )
  select array_agg(period) into crossing from deleted where (period).valid_from < since or (period).valid_to > until;

  insert into use_periods
  select rest.*
  from unnest(crossing) period,
    lateral (
      select * from cut_use_period(period, '-infinity', since) union all select * from cut_use_period(period, until, 'infinity')
    ) rest;
end $$;

-- Stores the open use of some replicas as finished periods.
create function finish_use(replica_keys bigint[]) returns void
language sql set search_path = gpuledger_private, pg_temp as $$
  insert into use_periods select period.* from unnest(replica_keys) as replica_key, open_use_periods(replica_key, 'infinity') period;
  delete from open_use where key = any (replica_keys);
$$;
