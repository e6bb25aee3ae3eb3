create or replace view gpuledger.alert_history as
select rule, condition, name as subject, text, fired_at, ended_at, ended_as
from alerts;
comment on view gpuledger.alert_history is
  'Each time that a rule fired for a subject. ended_at is NULL while it is firing.';

create or replace view gpuledger.channel_status as
select channel,
  count(*) filter (where delivered_at is null) as waiting,
  min(created_at) filter (where delivered_at is null) as oldest_waiting_at,
  max(delivered_at) as last_delivered_at,
  -- Only the first message in line is ever tried.
  max(last_error) filter (where delivered_at is null) as last_error
from outbox
group by channel;
comment on view gpuledger.channel_status is 'The messages waiting for each channel, and why the first has not gone.';
