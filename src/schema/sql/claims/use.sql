-- Returns what is known of the use in some periods of a charge, in microseconds.
--
--     known               This is the up time in which its use was known. It and "used" are NULL if there is none.
--     used                This is the time of all its GPUs that did work then.
--     known_unavailable   A replica that is unavailable does no work, but often reports no use either. So a stretch of such
--                         time counts as known if use was known during it or at one of its edges.
create function charge_use(key bigint, gpus int, up tstzmultirange, unavailable tstzmultirange, periods tstzmultirange)
returns table (known bigint, used numeric, known_unavailable bigint)
language sql stable rows 1 as $$
  select nullif(known_seconds * 1e6, 0)::bigint, (used_gpu_seconds * 1e6)::numeric, coalesce(micros, 0)::bigint
  from (
      select sum(known_seconds) as known_seconds, sum(used_gpu_seconds) as used_gpu_seconds
      from unnest(up) as stretch, replica_use(array[key], multirange(stretch), gpus)
      where gpus > 0
    ) up,
    (
      select sum(total_micros(multirange(stretch) * periods)) as micros
      from unnest(unavailable) as stretch,
        replica_use(array[key], multirange(tstzrange(lower(stretch) - interval '1 microsecond', just_after(upper(stretch)))), gpus)
      where stretch && periods and known_seconds > 0
    ) unavailable
$$;
