-- These files are installed in order, whole, whenever one of them has changed. A change that "create or replace"
-- cannot make (dropping a column, changing arguments) needs a numbered migration that drops the old object.
--
-- Public functions are "security definer", so that readers need no rights on the private tables, and turn off JIT,
-- which takes longer to compile these queries than they take to run. Parameters are qualified with their
-- function's name wherever a column could shadow them.

create schema if not exists gpuledger;
comment on schema gpuledger is 'GPU prices, stock and cluster health, as recorded by gpuledger.';

create or replace function gpuledger.gpu_matches(gpu text, names text[]) returns boolean
language sql immutable parallel safe
return coalesce(cardinality(names), 0) = 0 or exists (
  select
  from regexp_match(gpu, '^(.*?)( \d+GB)?( SXM| PCIe| NVL| OAM)?$') as label (part),
    unnest(array[part[1], part[1] || part[2], part[1] || part[3], part[1] || part[3] || part[2], gpu]) as spelling,
    unnest(names) as name
  where regexp_replace(lower(name), 'nvidia|geforce|tesla|rtx(?=\W*a\d)|[^[:alnum:]]|(?<=sxm)\d(?!\d*gb)', '', 'g')
    = regexp_replace(lower(spelling), '[^[:alnum:]]', '', 'g')
);
comment on function gpuledger.gpu_matches is
  'Whether a GPU label is one of the names: a model or a label, in any case or spacing. No names match every GPU.';

-- A filter that is NULL or empty lets everything through.
create or replace function gpuledger_private.is_among(value text, names text[]) returns boolean
language sql stable parallel safe
return coalesce(cardinality(names), 0) = 0 or lower(value) = any (lower(names::text)::text[]);

create or replace function gpuledger_private.seconds_between(since timestamptz, until timestamptz) returns float8
language sql immutable parallel safe
return date_part('epoch', greatest(until, since) - since);

create or replace function gpuledger_private.seconds_in(periods tstzmultirange) returns float8
language sql immutable parallel safe
return (select coalesce(date_part('epoch', sum(upper(period) - lower(period))), 0) from unnest(periods) as period);

create or replace aggregate gpuledger_private.union_of(tstzmultirange) (
  sfunc = multirange_union, stype = tstzmultirange, initcond = '{}'
);

create or replace function gpuledger_private.check_choice(name text, value text, choices text[]) returns void
language plpgsql stable as $$
begin
  if value is null or value <> all (choices) then
    raise invalid_parameter_value
      using message = format('%s is %L, but must be one of: %s', name, value, array_to_string(choices, ', '));
  end if;
end $$;

create or replace function gpuledger.pruned_before() returns timestamptz
language sql stable security definer set search_path = gpuledger_private, pg_temp as $$
  select coalesce(pruned_before, '-infinity') from ledger
$$;
comment on function gpuledger.pruned_before is
  'Before this time, the history views hold only leftovers of pruning. -infinity if nothing was ever pruned.';

-- The part of a window of which anything can be known: not pruned, and not in the future.
create or replace function gpuledger_private.knowable(since timestamptz, until timestamptz) returns tstzrange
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

-- The edges of the buckets that cover a window: one more than there are buckets.
create or replace function gpuledger_private.bucket_edges(since timestamptz, until timestamptz, step interval)
returns timestamptz[]
language plpgsql stable as $$
declare
  max_buckets constant int := 200000;
  -- In seconds, because "1 day" would follow the session's daylight saving.
  width constant interval := make_interval(secs => extract(epoch from step));
begin
  perform gpuledger_private.knowable(since, until);
  if step is null or width <= interval '0' then
    raise invalid_parameter_value using message = 'step must be above zero';
  elsif extract(month from step) <> 0 or extract(year from step) <> 0 then
    raise invalid_parameter_value using message = 'step must have a fixed length: write ''30 days'', not ''1 month''';
  elsif extract(epoch from until) - extract(epoch from since) > max_buckets * extract(epoch from width) then
    raise invalid_parameter_value
      using message = format('the window has more than %s buckets: use a longer step or a shorter window', max_buckets);
  end if;
  return array(
    select generate_series(date_bin(width, since, timestamptz 'epoch'), until + width - interval '1 microsecond', width)
  );
end $$;
