-- What the names that people type stand for.

-- Removes from a name what people vary freely: letter case, spaces and punctuation. From the name of a GPU it also
-- removes the brand, unless that is all there is, and the generation of SXM. Everything else about names is decided
-- in src/model/catalogue.
create function squeeze_name(filter text, name text) returns text
language sql immutable parallel safe
return regexp_replace(
  lower(name),
  case when filter = 'gpus' and name !~* '^(nvidia|geforce|tesla|quadro|amd|instinct|radeon|intel|habana|\W)*$' then
    'nvidia|geforce|tesla|quadro|amd|instinct|radeon|intel|habana|rtx(?=\W*a\d)|(?<=sxm)\d(?!\d*gb)|'
  else '' end || '[[:space:][:punct:]®™\u00A0–—]',
  '',
  'g'
);

-- Returns the GPU labels, the provider names or the country codes that some spellings stand for.
create function look_up_aliases(filter text, spellings text[]) returns text[]
language sql stable as $$
  select array(
    select distinct name from aliases
    where aliases.filter = look_up_aliases.filter
      and alias = any (array(select squeeze_name(look_up_aliases.filter, unnest(spellings))))
  )
$$;

-- Returns every spelling of some countries, as squeeze_name leaves it.
create function country_spellings(names text[]) returns text[]
language sql stable
return array(
  select squeeze_name('countries', unnest(names))
  union
  select alias from aliases join unnest(look_up_aliases('countries', names)) name using (name) where filter = 'countries'
);

create function lower_case(names text[]) returns text[]
language sql stable parallel safe
return nullif(lower(names::text)::text[], '{}');

-- A cluster is its source and its id. The name of a source has no slash, so this text stands for exactly one cluster.
create function cluster_ref(source text, cluster_id text) returns text
language sql immutable parallel safe
return source || '/' || cluster_id;

-- Each period in which a cluster was listed under one name.
create view cluster_name_periods as
select source, cluster_id, name, tstzrange(named_at, coalesce(next_at, retired_at, 'infinity')) as period
from (select *, lead(named_at) over (partition by key order by named_at) as next_at from cluster_names) named
join feeds on feeds.id = feed_id
where name is not null;

-- Returns the references of the clusters that some names stand for in a window. A name stands for each cluster that had
-- it in the window, and else for the cluster of each source that had it last. An id or a reference is always a
-- match, even that of a cluster which could never be read.
create function find_clusters(names text[], within tstzrange) returns text[]
language sql stable as $$
  select array(
    select cluster_ref(source, cluster_id)
    from (
      select *, max(upper(period)) over (partition by source, lower(name)) as last_held_until
      from cluster_name_periods
      where lower(name) = any (lower_case(names)) and not period >> within
    ) holder
    where period && within or upper(period) = last_held_until
    union
    select cluster_ref(source, cluster_id)
    from cluster_name_periods
    where lower(cluster_id) = any (lower_case(names))
    union
    select unnest(array[name, cluster_ref(source, name)]) from feeds, unnest(names) name
  )
$$;

-- Returns the parts of a GPU's label: its model, its memory and its form factor.
create function parts_of_label(label text) returns text[]
language sql immutable parallel safe
return regexp_match(label, '^(.*?)( \d+GB)?( SXM| PCIe| NVL| OAM)?$');

-- A label in a user's own table may have no aliases. It is still found by its model, alone or with its other parts.
create function is_spelling_of_label(label text, names text[]) returns boolean
language sql immutable parallel safe
return exists (
  select
  from parts_of_label(label) as parts (part),
    unnest(array[part[1], part[1] || part[2], part[1] || part[3], part[1] || part[3] || part[2], label]) as spelling,
    unnest(names) as name
  where squeeze_name('gpus', name) = squeeze_name('gpus', spelling)
);

create or replace function gpuledger.gpu_matches(gpu text, names text[]) returns boolean
language sql stable parallel safe as $$
  select coalesce(cardinality(names), 0) = 0
    or coalesce(gpu = any (names || look_up_aliases('gpus', names)), false)
    or is_spelling_of_label(gpu, names)
$$;
comment on function gpuledger.gpu_matches is
  'Whether a GPU label is one of the names: a model, a label or an alias. No names match every GPU. It reads the'
  ' ledger''s aliases, so an index or a generated column cannot use it.';

create or replace function gpuledger.clusters_named(
  names text[], since timestamptz default now(), until timestamptz default 'infinity'
) returns table (source text, cluster_id text)
language sql stable as $$
  select distinct source, cluster_id
  from cluster_name_periods
  where cluster_ref(source, cluster_id) = any ((select find_clusters(names, tstzrange(since, until)))::text[])
  order by source, cluster_id
$$;
comment on function gpuledger.clusters_named is
  'The clusters that a filter on these names or ids lets through in a window, whatever they are called now.';

create or replace function gpuledger.cluster_namesakes(since timestamptz, until timestamptz)
returns table (source text, cluster_id text, cluster text, distinct_name text)
language sql stable as $$
  select source, cluster_id, name, source || '/' || name || case when in_source > 1 then ' (' || cluster_id || ')' else '' end
  from (
    select *, count(*) over (partition by lower(name)) as holders, count(*) over (partition by lower(name), source) as in_source
    from (
      select distinct on (source, cluster_id, lower(name)) source, cluster_id, name
      from cluster_name_periods
      -- The pages tell of the present beside any window.
      where period && tstzrange(since, until, '[]') or period @> now()
    ) held
  ) counted
  where holders > 1
  order by name, source, cluster_id
$$;
comment on function gpuledger.cluster_namesakes is
  'The clusters that share a name with another in a window or now, each with a name that tells it apart.'
  ' Never NULL: source, cluster_id, cluster, distinct_name.';
