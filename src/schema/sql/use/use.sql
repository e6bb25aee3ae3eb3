-- A GPU is used while it is busy or, where only that is known, while it is allocated.

-- Does what replica_use does, for a replica of which several sources speak. It asks each for the busy GPUs, and then each
-- for the allocated ones, but only about the time that is still unknown.
create function combined_use(keys bigint[], period tstzrange, out known_seconds float8, out used_gpu_seconds float8)
language plpgsql stable as $$
declare
  unknown tstzmultirange := multirange(period);
  asks_busy boolean;
  replica_key bigint;
  found_periods tstzmultirange;
  found_gpu_seconds float8;
begin
  foreach asks_busy in array array[true, false] loop
    foreach replica_key in array keys loop
      exit when isempty(unknown);
      select range_agg(tstzrange(valid_from, valid_to)),
        sum(gpu_seconds_during(total, marks, valid_from, valid_to, lower(part), upper(part)))
      into found_periods, found_gpu_seconds
      from unnest(unknown) as part, use_periods_around(replica_key, lower(part), upper(part)),
        lateral (
          select case when asks_busy then busy_gpu_seconds else allocated_gpu_seconds end,
            case when asks_busy then busy_marks else allocated_marks end
        ) asked (total, marks)
      where total is not null;
      continue when found_periods is null;
      unknown := unknown - found_periods;
      used_gpu_seconds := coalesce(used_gpu_seconds, 0) + found_gpu_seconds;
    end loop;
  end loop;
  known_seconds := seconds_in(multirange(period) - unknown);
end $$;

-- Returns for how much of a period a replica's use is known, and how many GPU-seconds were used in that time. It always
-- returns one row. The first key is the replica's own, and any others are those of the replicas that describe it.
create function replica_use(keys bigint[], period tstzrange, gpu_count int)
returns table (known_seconds float8, used_gpu_seconds float8)
language sql stable rows 1 as $$
  select known, case when used > known * gpu_count then known * gpu_count else used end
  from (
    select coalesce(date_part('epoch', sum(least(valid_to, upper(period)) - greatest(valid_from, lower(period)))), 0),
      sum(case when busy_gpu_seconds is not null
        then gpu_seconds_during(busy_gpu_seconds, busy_marks, valid_from, valid_to, lower(period), upper(period))
        else gpu_seconds_during(allocated_gpu_seconds, allocated_marks, valid_from, valid_to, lower(period), upper(period))
      end)
    from use_periods_around(keys[1], lower(period), upper(period))
    where cardinality(keys) = 1
    having cardinality(keys) = 1
    union all
    select * from combined_use(keys, period) where cardinality(keys) > 1
  ) total (known, used)
$$;
