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
