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

-- The worker reads this every few seconds. So it skips through the index from one channel to the next, and reads
-- none of the messages that were delivered.
create or replace view gpuledger.channel_status as
with recursive channels (channel) as (
  select min(channel) from outbox
  union all
  select (select min(channel) from outbox where channel > channels.channel) from channels where channel is not null
)
select channel, waiting, oldest_waiting_at, last_delivered_at, last_error, refused, last_refused_at, last_refusal,
  in_service,
  -- A refusal may be the message's fault or the channel's. It is the channel's until a later message is taken.
  in_service and (
    last_error is not null
    or coalesce(last_refused_at > greatest(last_delivered_at, now() - interval '1 day'), false)
  ) as is_failing
from channels,
  lateral (select max(delivered_at) from outbox where channel = channels.channel) delivered (last_delivered_at),
  lateral (
    select count(*) filter (where refused_at is null) as waiting,
      min(created_at) filter (where refused_at is null) as oldest_waiting_at,
      -- Only the first message in line is ever tried.
      max(last_error) filter (where refused_at is null) as last_error,
      count(refused_at) as refused,
      max(refused_at) as last_refused_at,
      (array_agg(last_error order by refused_at desc) filter (where refused_at is not null))[1] as last_refusal,
      (select ledger.channels is null or channels.channel = any (ledger.channels) from ledger) as in_service
    from outbox
    where channel = channels.channel and delivered_at is null
  ) undelivered
where channel is not null;
comment on view gpuledger.channel_status is 'The messages that wait for each channel or that it refused, and why.'
  ' Never NULL: channel, waiting, refused, in_service, is_failing.';

create or replace view gpuledger.undelivered_messages as
select channel, message ->> 'rule' as rule, message ->> 'title' as title, created_at, refused_at, last_error, message
from outbox
where delivered_at is null;
comment on view gpuledger.undelivered_messages is 'Each message that is waiting, or that was set aside.'
  ' Never NULL: channel, title, created_at.';

-- An incident is over when no subject of its rule was last sent in it. src/alerts/message.ts makes the same name.
create view incident_status as
select *, not exists (
  select from alert_rules, jsonb_each(subjects) subject
  where rule = closing ->> 'rule' and incident = format('gpuledger/%s/%s', rule, subject.value #>> '{lastSent,incident}')
) as is_over
from incidents;

create or replace view gpuledger.open_incidents as
select channel, closing ->> 'rule' as rule, closing ->> 'title' as title, incident as dedup_key, is_over, key_lost_at
from incident_status;
comment on view gpuledger.open_incidents is
  'Each PagerDuty incident that gpuledger opened and has not resolved. It cannot resolve one whose key is lost.'
  ' is_over says that its alerts have ended.'
  ' Never NULL: channel, title, dedup_key.';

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

create or replace function gpuledger.clusters_that_served(since timestamptz, {{parameters: replica}}) returns table (
  source text, cluster_id text, cluster text, state text, status_reason text,
  first_seen_at timestamptz, first_name text, known_until timestamptz, ran_out boolean,
  served_until timestamptz, last_replicas_up int, last_gpus text[], last_regions text[]
)
language sql stable as $$
  with packed as materialized (
    select pack_filters(tstzrange(since, null), {{arguments: replica}}) as wanted
  )
  select feed.source, member.cluster_id, latest.cluster,
    case
      when feed.known_until <= now() then 'unknown'
      when latest.closed_as = 'gone' then 'gone'
      when latest.closed_as is not null or latest.valid_to <= now() then 'unknown'
      else latest.state::text
    end,
    latest.status_reason, earliest.valid_from, earliest.cluster,
    least(latest.valid_to, now()), coalesce(latest.valid_to < latest.closed_at, false),
    served.closed_at, served.replicas_up, own.gpus, own.regions
  from packed, (select distinct key from cluster_rows_around(tstzrange(since, null))) recent
  cross join lateral (select * from gpuledger_private.clusters where key = recent.key offset 0) member
  join feed_rows feed on feed.id = member.feed_id and feed.in_service,
    lateral (select * from cluster_spans where key = member.key order by valid_from limit 1) earliest,
    lateral (select * from cluster_spans where key = member.key order by valid_from desc limit 1) latest,
    lateral (
      select * from cluster_spans where key = member.key and (has_been_up or most_up > 0) order by valid_from desc limit 1
    ) served,
    lateral (
      select array_agg(distinct coalesce(past.gpu, served.gpu)) as gpus, array_agg(distinct past.region) as regions
      from (select) as at_least_one_row
      left join past_placements(member.key, 'infinity') past on true
    ) own
  where coalesce(served.closed_at, 'infinity') > since
    -- An account of rented machines is empty whenever its owner needs none.
    and not latest.details @> '{"is_account": true}'
    -- What closed as unknown went out of sight, as when its feed retired. Nobody saw it go.
    and served.closed_as is distinct from 'unknown'
    -- What served only in a past that was joined to the feed is long over.
    and (last_past_snapshot_at(feed.id) is null or coalesce(served.closed_at, 'infinity') > first_own_snapshot_at(feed.id))
    and has_had_wanted_replica(wanted, member.key, served.gpu, 'infinity')
  order by feed.source, latest.cluster, member.cluster_id
$$;
comment on function gpuledger.clusters_that_served is
  'Each polled cluster that has had a replica up since a time, and its state now, which is gone if it is no longer'
  ' listed. ran_out says that its state went stale before it was found gone.'
  ' Never NULL: source, cluster_id, cluster, state, first_seen_at, first_name, known_until, ran_out, last_gpus,'
  ' last_regions.';
