create or replace function gpuledger.pruned_before() returns timestamptz
language sql stable as $$
  select coalesce(pruned_before, '-infinity') from ledger
$$;
comment on function gpuledger.pruned_before is
  'Before this time, the history views hold only leftovers of pruning. -infinity if nothing was ever pruned.';

-- Checks a window, and cuts it down to the part of which anything can be known: not pruned, and not in the future.
-- Public functions call it as a statement of its own first, so that a bad window is refused on an empty ledger too.
create function clamp_window(since timestamptz, until timestamptz) returns tstzrange
language plpgsql stable as $$
begin
  if since is null or until is null then
    raise invalid_parameter_value using message = 'since and until must not be NULL';
  elsif since > until then
    raise invalid_parameter_value
      using message = format('the window is reversed: since (%s) is after until (%s)', since, until);
  end if;
  return tstzrange(since, until) * tstzrange(gpuledger.pruned_before(), now());
end $$;

-- Times are whole microseconds, so these are the last one before "at" and the first one after it.
create function just_before(at timestamptz) returns timestamptz
language sql stable parallel safe
return at - interval '1 microsecond';

create function just_after(at timestamptz) returns timestamptz
language sql stable parallel safe
return at + interval '1 microsecond';
