create or replace view gpuledger.silences as
select id, rules, filters, reason, started_at, ends_at, ends_at > now() as is_active, labels
from gpuledger_private.silences;
comment on view gpuledger.silences is 'Each silence, past or present. rules is NULL if it covers every rule.'
  ' Never NULL: id, filters, started_at, ends_at, labels.';

-- Takes a JSON list of alerts, each with its key, its rule, its labels and its items, which are the offer or the replicas
-- that it is about. A silence covers an alert that has the silence's labels, and one item that passes all its filters.
create function covering_silences(given jsonb) returns table (rule text, key text, silence_ids int[])
language sql stable set search_path = gpuledger_private, pg_temp as $$
  with silence as materialized (
    select id, rules, labels, filters, filters_from(filters, tstzrange(least(started_at, now()), null)) as wanted
    from gpuledger.silences
    where is_active
  )
  select alert.rule, alert.key, array_agg(silence.id order by silence.id)
  from jsonb_to_recordset(given) as alert (rule text, key text, labels jsonb, items jsonb)
  join silence on silence.rules is null or alert.rule = any (silence.rules)
  where jsonb_object(array(select unnest(array[name, '']) from jsonb_object_keys(silence.labels) name))
      || alert.labels @> silence.labels
    and (silence.filters = '{}' or exists (
      select from jsonb_array_elements(coalesce(alert.items, '[{}]')) item where is_wanted(wanted, alert.labels || item)
    ))
  group by alert.rule, alert.key
$$;
