create or replace view gpuledger.polls as
select feed.source, feed.feed, poll.started_at, poll.finished_at, poll.outcome::text, poll.error_kind, poll.error,
  poll.requests, poll.items, poll.rejected, poll.changes
from all_polls poll
join feeds feed on feed.id = poll.feed_id;
comment on view gpuledger.polls is
  'Every attempt to read a feed, and every imported snapshot. outcome is ok, partial or failed. error_kind is auth,'
  ' not_found, bad_request, rate_limited, server, network, timeout, deadline, redirect, too_large, bad_response,'
  ' incomplete, rejected, dropout, clock, interrupted or internal.';

create or replace function gpuledger.poll_summary(since timestamptz, until timestamptz, {{parameters: sources}}) returns table (
  source text, feed text, polls bigint, failed bigint, partial bigint, rejected bigint, median_seconds float8
)
language plpgsql stable
-- The best way to read the polls depends on the window.
set plan_cache_mode = force_custom_plan
as $$
#variable_conflict use_column
declare
  -- Postgres would not read the polls on several cores in a query that makes this call.
  wanted_sources constant text[] := array(select * from gpuledger.sources_named(sources));
begin
  perform clamp_window(since, until);

  -- A year has millions of polls but only thousands of durations. So the median is read from a count of each duration,
  -- which spares sorting the polls. The two halves of the packs are read side by side.
  return query
  with alike as (
    select feed_id, outcome, finished_at - started_at as duration, count(*) as polls, sum(rejected) as rejected
    from polls
    where started_at >= since and started_at < until
    group by 1, 2, 3
    union all
    select feed_id, 'ok', milliseconds * interval '1 millisecond', polls, rejected
    from (select * from packed_durations(since, until, 1, 16) union all select * from packed_durations(since, until, 17, 32)) half
  ),
  placed as (
    select source, feed, alike.*,
      sum(polls) over (partition by source, feed order by duration) / sum(polls) over (partition by source, feed) as share
    from alike join feeds on id = feed_id
  )
  select source, feed, sum(polls)::bigint,
    coalesce(sum(polls) filter (where outcome = 'failed'), 0)::bigint,
    coalesce(sum(polls) filter (where outcome = 'partial'), 0)::bigint,
    sum(rejected)::bigint,
    date_part('epoch', min(duration) filter (where share >= 0.5) + min(duration) filter (where share > 0.5)) / 2
  from placed
  where source = any (wanted_sources)
  group by source, feed
  order by source, feed;
end $$;
comment on function gpuledger.poll_summary is 'How the polls of each feed went that started in a window.'
  ' Never NULL: source, feed, polls, failed, partial.';

create or replace function gpuledger.poll_errors(since timestamptz, until timestamptz, {{parameters: sources}})
returns table (source text, feed text, error_kind text, polls bigint, last_at timestamptz, last_error text)
language plpgsql stable
-- The best way to read the polls depends on the window.
set plan_cache_mode = force_custom_plan
as $$
#variable_conflict use_column
begin
  perform clamp_window(since, until);

  -- Only polls that were ok are ever packed, so the packs need not be read.
  return query
  select feed.source, feed.feed, error_kind, count(*), max(started_at), (array_agg(error order by started_at desc))[1]
  from polls poll
  join feeds feed on feed.id = poll.feed_id
  where error is not null and started_at between since and until
    and feed.source in (select * from gpuledger.sources_named(sources))
  group by feed.source, feed.feed, error_kind;
end $$;
comment on function gpuledger.poll_errors is 'The polls of a window that were not ok, counted by feed and kind of error.'
  ' Never NULL: source, feed, polls, last_at, last_error.';
