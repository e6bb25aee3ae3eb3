-- Returns what is known of the use in some periods of a charge, in microseconds.
--
--     known               This is the up time in which its use was known. It and "used" are NULL if there is none.
--     used                This is the time of all its GPUs that did work then.
--     known_unavailable   A replica that is unavailable does no work, but often reports no use either. So a stretch of such
--                         time counts as known if use was known during it or at one of its edges.
create function charge_use(use_keys bigint[], gpus int, up tstzmultirange, unavailable tstzmultirange, periods tstzmultirange)
returns table (known bigint, used numeric, known_unavailable bigint)
language sql stable rows 1 as $$
  select known, used, case when not unavailable && periods then 0 else (
    select coalesce(sum(total_micros(multirange(stretch) * periods)), 0)::bigint
    from unnest(unavailable) as stretch,
      lateral (select lower(stretch) - interval '1 microsecond', just_after(upper(stretch))) edges (since, until)
    -- The first test only spares the lookup.
    where is_all_known and tstzrange(since, until) && up
      or exists (select from unnest(use_keys) as key, use_periods_around(key, since, until))
  ) end
  from (
    select known, (used_gpu_seconds * 1e6)::numeric as used, known = total_micros(up) as is_all_known
    from replica_use(use_keys, up, gpus), lateral (select nullif(known_seconds * 1e6, 0)::bigint) micros (known)
    offset 0
  ) use
$$;
