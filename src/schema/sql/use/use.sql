-- A GPU is used while it is busy or, where only that is known, while it is allocated. In these functions, `measure` is
-- 'used', or else 'busy' or 'allocated' for that count alone.

-- Returns a replica's periods that know a measure and reach into a time, each with the total that the measure takes.
create function measured_periods(replica_key bigint, since timestamptz, until timestamptz, measure text)
returns table (valid_from timestamptz, valid_to timestamptz, total float8, marks bytea)
language sql stable rows 10 as $$
  select valid_from, valid_to,
    case when is_busy then busy_gpu_seconds else allocated_gpu_seconds end,
    case when is_busy then busy_marks else allocated_marks end
  from use_periods_around(replica_key, since, until),
    lateral (select measure <> 'allocated' and busy_gpu_seconds is not null) taken (is_busy)
  where is_busy or measure <> 'busy' and allocated_gpu_seconds is not null
$$;

-- This is some time inside a period of use, with that period's total and marks.
create type use_part as (part tstzrange, valid_from timestamptz, valid_to timestamptz, total float8, marks bytea);

-- Returns the parts of some periods in which one count of a replica is known, where several sources speak of it. At each
-- moment, the first key that knows it counts.
create function first_known_parts(keys bigint[], periods tstzmultirange, measure text) returns setof use_part
language sql stable rows 10 as $$
  select unnest(multirange(period) * periods - coalesce(range_agg(period) over earlier, '{}')), valid_from, valid_to, total, marks
  from unnest(keys) with ordinality as asked (replica_key, place),
    measured_periods(replica_key, lower(periods), upper(periods), measure),
    lateral (select tstzrange(valid_from, valid_to)) own (period)
  where period && periods
  window earlier as (order by place groups between unbounded preceding and 1 preceding)
$$;

-- Returns the parts of some periods in which a replica's use is known. The first key is the replica's own, and any others
-- are of replicas that describe it.
create function known_parts(keys bigint[], periods tstzmultirange, measure text) returns setof use_part
language sql stable rows 10 as $$
  select unnest(multirange(tstzrange(valid_from, valid_to)) * periods), valid_from, valid_to, total, marks
  from measured_periods(keys[1], lower(periods), upper(periods), measure)
  where cardinality(keys) = 1
  union all
  select *
  from (
    with busy as materialized (select * from first_known_parts(keys, case when measure <> 'allocated' then periods end, 'busy'))
    select * from busy
    union all
    select allocated.*
    from (select periods - coalesce(range_agg(part), '{}') from busy) rest (unknown),
      first_known_parts(keys, case when measure <> 'busy' then unknown end, 'allocated') allocated
  ) parts
  where cardinality(keys) > 1
$$;

-- Returns for how much of some periods a replica's use is known, and how many GPU-seconds were used in that time. It has a
-- row for each bucket with any such time. The buckets lie between the edges, which must take in all of the periods.
create function replica_use(keys bigint[], periods tstzmultirange, gpu_count int, edges timestamptz[], measure text default 'used')
returns table (bucket int, known_seconds float8, used_gpu_seconds float8)
language sql stable rows 10 as $$
  select bucket, known, case when used > known * gpu_count then known * gpu_count else used end
  from (
    select bucket, date_part('epoch', sum(until - since)), sum(gpu_seconds_during(total, marks, valid_from, valid_to, since, until))
    from (
      select *, greatest(lower(part), edges[bucket]) as since, least(upper(part), edges[bucket + 1]) as until
      from (
        select *, generate_series(width_bucket(lower(part), edges), last_bucket(part, edges)) as bucket
        from known_parts(keys, periods, measure)
      ) parts
      offset 0
    ) cut
    group by bucket
  ) sums (bucket, known, used)
$$;
