-- A GPU is used while it is busy or, where only that is known, while it is allocated. In these functions, `measure` is
-- 'used', or else 'busy' or 'allocated' for that count alone.

-- Returns each part of some periods in which a measure of a replica's use is known, with its GPU-seconds.
create function measured_parts(replica_key bigint, periods tstzmultirange, measure text)
returns table (part tstzrange, gpu_seconds float8)
language sql stable rows 10 as $$
  select part,
    case when measure <> 'allocated' and busy_gpu_seconds is not null
      then gpu_seconds_during(busy_gpu_seconds, busy_marks, valid_from, valid_to, lower(part), upper(part))
      else gpu_seconds_during(allocated_gpu_seconds, allocated_marks, valid_from, valid_to, lower(part), upper(part))
    end
  from (
    select *, unnest(multirange(tstzrange(valid_from, valid_to)) * periods) as part
    from use_periods_around(replica_key, lower(periods), upper(periods))
    where measure <> 'allocated' and busy_gpu_seconds is not null or measure <> 'busy' and allocated_gpu_seconds is not null
  ) overlap
$$;

-- Does what replica_use does, for a replica of which several sources speak. It asks each for the busy GPUs, and then each
-- for the allocated ones, but only about the time that is still unknown.
create function combined_use(
  keys bigint[], periods tstzmultirange, measure text, out known_seconds float8, out used_gpu_seconds float8
)
language plpgsql stable set plan_cache_mode = force_generic_plan as $$
declare
  unknown tstzmultirange := periods;
  asked text;
  replica_key bigint;
  found_periods tstzmultirange;
  found_gpu_seconds float8;
begin
  foreach asked in array case when measure = 'used' then '{busy,allocated}' else array[measure] end loop
    foreach replica_key in array keys loop
      exit when isempty(unknown);
      select range_agg(part), sum(gpu_seconds) into found_periods, found_gpu_seconds from measured_parts(replica_key, unknown, asked);
      continue when found_periods is null;
      unknown := unknown - found_periods;
      used_gpu_seconds := coalesce(used_gpu_seconds, 0) + found_gpu_seconds;
    end loop;
  end loop;
  known_seconds := seconds_in(periods - unknown);
end $$;

-- Returns for how much of some periods a replica's use is known, and how many GPU-seconds were used in that time. It always
-- returns one row, even for no keys. The first key is the replica's own, and any others are of replicas that describe it.
create function replica_use(keys bigint[], periods tstzmultirange, gpu_count int, measure text default 'used')
returns table (known_seconds float8, used_gpu_seconds float8)
language sql stable rows 1 as $$
  select known, case when used > known * gpu_count then known * gpu_count else used end
  from (
    select coalesce(date_part('epoch', sum(upper(part) - lower(part))), 0), sum(gpu_seconds)
    from measured_parts(keys[1], periods, measure)
    where (cardinality(keys) > 1) is not true
    having (cardinality(keys) > 1) is not true
    union all
    select * from combined_use(keys, periods, measure) where cardinality(keys) > 1
  ) total (known, used)
$$;
