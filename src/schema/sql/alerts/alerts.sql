create or replace view gpuledger.alert_history as
select rule, condition, name as subject, text, fired_at, ended_at, ended_as, labels
from alerts;
comment on view gpuledger.alert_history is
  'Each time that a rule fired for a subject. ended_at is NULL while it is firing. ended_as is resolved, or dropped'
  ' if the rule left the settings.'
  ' Never NULL: rule, condition, subject, text, fired_at, labels.';

create or replace function gpuledger.alerts_between(since timestamptz, until timestamptz) returns table (
  rule text, condition text, subject text, text text, fired_at timestamptz, ended_at timestamptz, ended_as text, labels jsonb
)
language sql stable as $$
  select rule, condition, subject, text, fired_at, ended_at, ended_as, labels
  from gpuledger.alert_history
  where fired_at < until and (ended_at is null or ended_at > since)
$$;
comment on function gpuledger.alerts_between is 'The rows of alert_history that were firing at some time in a window.'
  ' Never NULL: rule, condition, subject, text, fired_at, labels.';

-- The rule's own state is found by the subject's key, as two subjects may share a name and a name may change. An alert
-- has no current state until its rule is first checked after an upgrade.
create view current_alerts as
with states as materialized (
  select rule, key as subject, value as state from alert_rules, jsonb_each(subjects)
)
select rule, subject as key, condition, fired_at,
  coalesce(state ->> 'name', name) as name,
  coalesce(state -> 'labels', labels) as labels,
  coalesce(state #>> '{current,text}', text) as text,
  state #> '{current,items}' as items,
  state ->> 'heldBecause' as held_because,
  (state #>> '{current,since}')::timestamptz as state_since,
  to_timestamp((state ->> 'turningSinceMs')::numeric / 1000) as resolving_since
from alerts
left join states using (rule, subject)
where ended_at is null;

-- A view calls functions with its reader's rights, and readers may call only public functions.
create or replace function gpuledger.alerts_now() returns table (
  rule text, condition text, subject text, text text, fired_at timestamptz, is_silenced boolean, held_because text,
  labels jsonb, since timestamptz, is_resolving boolean, silence_ids int[]
)
language sql stable as $$
  with firing as materialized (select * from current_alerts),
  covered as materialized (
    select * from covering_silences((
      select jsonb_agg(firing) from firing where exists (select from gpuledger.silences where is_active)
    ))
  )
  select rule, condition, name, text, fired_at, silence_ids is not null, held_because, labels,
    coalesce(state_since, resolving_since, fired_at), resolving_since is not null, coalesce(silence_ids, '{}')
  from firing
  left join covered using (rule, key)
$$;
comment on function gpuledger.alerts_now is 'The rows of firing_alerts.';

create or replace view gpuledger.firing_alerts as
select rule, condition, subject, text, fired_at, is_silenced, held_because, labels, since, is_resolving, silence_ids
from gpuledger.alerts_now();
comment on view gpuledger.firing_alerts is
  'The alerts that are firing. text says how things were at the last check, and since says from when.'
  ' held_because says why one can neither be confirmed nor resolve. is_resolving is true while it waits for resolve_after.'
  ' Never NULL: rule, condition, subject, text, fired_at, is_silenced, labels, since, is_resolving, silence_ids.';

create or replace view gpuledger.rule_warnings as
select rule, unnest(warnings) as warning from alert_rules;
comment on view gpuledger.rule_warnings is 'What kept each rule from seeing all that it should, at its last check.'
  ' Never NULL: rule, warning.';

create or replace view gpuledger.silenced_alerts as
select rule, subject, labels from gpuledger.firing_alerts where is_silenced;
comment on view gpuledger.silenced_alerts is 'The firing alerts that a silence is keeping from the channels.';
