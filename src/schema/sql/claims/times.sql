-- Returns how the time of a charge was spent in some periods, in microseconds. "known" is the up time in those periods
-- in which its use was known, and "keys" are those of the replicas that tell of its use.
--
-- A replica that is unavailable does no work, but often reports no use either. So a stretch of such time counts as
-- "known_unavailable" if use was known during it or at one of its edges.
create function charge_times(
  keys bigint[], known bigint, rented tstzmultirange, up tstzmultirange, unavailable tstzmultirange, periods tstzmultirange
) returns table (rented bigint, up bigint, unavailable bigint, known_unavailable bigint)
language sql stable rows 1 as $$
  select rented_micros, up_micros, unavailable_micros,
    case
      when unavailable_micros = 0 then 0
      -- This is the usual case, in which every such stretch lies next to up time whose use is known.
      when known = up_micros and is_unbroken then unavailable_micros
      else (
        select coalesce(sum(total_micros(multirange(stretch) * periods)), 0)::bigint
        from unnest(unavailable) as stretch
        where stretch && periods and exists (
          select
          from unnest(keys) as key,
            use_periods_around(key, lower(stretch) - interval '1 microsecond', just_after(upper(stretch)))
        )
      )
    end
  from (
      select rented * periods, unavailable * periods, (rented - up - unavailable) * periods offset 0
    ) own (own_rented, own_unavailable, unobserved),
    lateral (
      select total_micros(own_rented), total_micros(own_unavailable), isempty(unobserved) and own_rented @> range_merge(own_rented)
      offset 0
    ) measured (rented_micros, unavailable_micros, is_unbroken),
    lateral (select rented_micros - unavailable_micros - total_micros(unobserved)) rest (up_micros)
$$;
