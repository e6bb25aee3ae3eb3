-- A public function packs its filter arguments into one value, and hands that on under the name "wanted". What each
-- filter means is in src/settings/filters.ts. A field that is NULL lets everything through.
create type filters as ({{fields: all}});

-- The window decides which clusters a name stands for. Without one, the question is about now.
create function pack_filters(within tstzrange default tstzrange(now(), null), {{parameters: all}}) returns filters
language plpgsql stable as $$
begin
  return row({{packed: all}})::filters;
end $$;

-- Packs filters that are stored as JSON, as those of a silence are.
create function filters_from(given jsonb, within tstzrange default tstzrange(now(), null)) returns filters
language sql stable
return (select pack_filters(within, {{arguments: all}}) from jsonb_populate_record(null::filters, given));

-- Returns whether a subject passes all the filters. It passes none that is about a label which it lacks.
create function is_wanted(wanted filters, labels jsonb) returns boolean
language sql stable
return (select coalesce({{conditions: all}}, false) from jsonb_to_record(labels) as subject ({{labels: all}}));

create or replace function gpuledger.labels_match(
  labels jsonb, since timestamptz default now(), until timestamptz default 'infinity', {{parameters: all}}
) returns boolean
language sql stable as $$
  select is_wanted(pack_filters(tstzrange(since, until), {{arguments: all}}), labels)
$$;
comment on function gpuledger.labels_match is
  'Whether a subject with these labels passes the filters. The window decides which clusters a name stands for. The'
  ' keys are named as the columns that the filters read. An object passes no filter whose key it lacks.';

create or replace function gpuledger.provider_matches(provider text, names text[]) returns boolean
language sql stable as $$
  select coalesce({{conditions: providers}}, false) from (select pack_filters(providers => names)) asked (wanted)
$$;
comment on function gpuledger.provider_matches is
  'Whether a provider is one of the names, or has one as an alias. No names match every provider.';

create or replace function gpuledger.sources_named(names text[] default null) returns table (source text)
language sql stable as $$
  select distinct source from feeds, (select pack_filters(sources => names)) asked (wanted) where {{conditions: sources}}
$$;
comment on function gpuledger.sources_named is 'The sources that a filter on these names lets through.'
  ' Never NULL: source.';

-- Returns every kind of offer, listed now or not, that the filters let through. It is planned anew for each call, which
-- drops the tests of the filters that are not set.
create function wanted_kinds(wanted filters) returns setof offer_kinds
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
begin return query
  select kind.* from offer_kinds kind left join feeds on feeds.id = kind.feed_id where {{conditions: offer}};
end $$;
