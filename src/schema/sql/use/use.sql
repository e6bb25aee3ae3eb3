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

-- Adds up one count of a replica of which several sources speak. At each moment, the first key that knows it counts.
create function first_known_use(keys bigint[], periods tstzmultirange, measure text)
returns table (known tstzmultirange, seconds float8, gpu_seconds float8)
language sql stable rows 1 as $$
  select coalesce(range_agg(part), '{}'), coalesce(date_part('epoch', sum(upper(part) - lower(part))), 0),
    sum(gpu_seconds_during(total, marks, valid_from, valid_to, lower(part), upper(part)))
  from (
    select *, unnest(multirange(period) * periods - coalesce(range_agg(period) over earlier, '{}')) as part
    from unnest(keys) with ordinality as asked (replica_key, place),
      measured_periods(replica_key, lower(periods), upper(periods), measure),
      lateral (select tstzrange(valid_from, valid_to)) own (period)
    where period && periods
    window earlier as (order by place groups between unbounded preceding and 1 preceding)
  ) parts
$$;

-- Returns for how much of some periods a replica's use is known, and how many GPU-seconds were used in that time. It always
-- returns one row, even for no keys. The first key is the replica's own, and any others are of replicas that describe it.
create function replica_use(keys bigint[], periods tstzmultirange, gpu_count int, measure text default 'used')
returns table (known_seconds float8, used_gpu_seconds float8)
language sql stable rows 1 as $$
  select known, case when used > known * gpu_count then known * gpu_count else used end
  from (
    select coalesce(date_part('epoch', sum(upper(part) - lower(part))), 0),
      sum(gpu_seconds_during(total, marks, valid_from, valid_to, lower(part), upper(part)))
    from (
      select *, unnest(multirange(tstzrange(valid_from, valid_to)) * periods) as part
      from measured_periods(keys[1], lower(periods), upper(periods), measure)
    ) parts
    where (cardinality(keys) > 1) is not true
    having (cardinality(keys) > 1) is not true
    union all
    select busy.seconds + allocated.seconds, coalesce(busy.gpu_seconds + allocated.gpu_seconds, busy.gpu_seconds, allocated.gpu_seconds)
    from first_known_use(keys, case when measure <> 'allocated' then periods end, 'busy') busy,
      first_known_use(keys, case when measure <> 'busy' then periods - busy.known end, 'allocated') allocated
    where cardinality(keys) > 1
  ) sums (known, used)
$$;
