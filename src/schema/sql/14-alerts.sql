create or replace view gpuledger.alert_history as
select rule, condition, name as subject, text, fired_at, ended_at, ended_as
from alerts;
comment on view gpuledger.alert_history is
  'Each time that a rule fired for a subject. ended_at is NULL while it is firing.';

create or replace view gpuledger.channel_status as
select channel, waiting, oldest_waiting_at, last_delivered_at, last_error, refused, last_refused_at, last_refusal,
  in_service,
  -- A refusal may be the message's fault or the channel's. It is the channel's until a later message is taken.
  in_service and (
    last_error is not null
    or coalesce(last_refused_at > greatest(last_delivered_at, now() - interval '1 day'), false)
  ) as is_failing
from (
  select channel,
    count(*) filter (where is_waiting) as waiting,
    min(created_at) filter (where is_waiting) as oldest_waiting_at,
    max(delivered_at) as last_delivered_at,
    -- Only the first message in line is ever tried.
    max(last_error) filter (where is_waiting) as last_error,
    count(refused_at) as refused,
    max(refused_at) as last_refused_at,
    (array_agg(last_error order by refused_at desc) filter (where refused_at is not null))[1] as last_refusal,
    (select channels is null or channel = any (channels) from ledger) as in_service
  from outbox, lateral (select delivered_at is null and refused_at is null) state (is_waiting)
  group by channel
) channel;
comment on view gpuledger.channel_status is 'The messages that wait for each channel or that it refused, and why.';

create or replace view gpuledger.undelivered_messages as
select channel, message ->> 'rule' as rule, message ->> 'title' as title, created_at, refused_at, last_error, message
from outbox
where delivered_at is null;
comment on view gpuledger.undelivered_messages is 'Each message that is waiting, or that its channel refused for good.';
