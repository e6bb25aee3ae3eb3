-- A feed's last snapshot is in the future if the clock has stepped back, or if it was ahead for a while.
create function is_ahead(last_snapshot_at timestamptz) returns boolean
language sql stable parallel safe
return last_snapshot_at > statement_timestamp() + interval '1 second';

create function clock_problem(last_snapshot_at timestamptz) returns text
language sql stable
return case when is_ahead(last_snapshot_at) then format(
  'The clock of Postgres is behind the last snapshot, which is dated %s UTC, so nothing can be recorded until then. '
  'If the clock is wrong now, set it right. If it was ahead before, run "gpuledger rewind".',
  to_char(last_snapshot_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS')
) end;

-- Readers take known_until in the place of fresh_until, so that a feed which is ahead of the clock is stale.
-- last_read_at is when a poll last succeeded. That is after the last snapshot if the list has a date of its own.
create view feed_rows as
select *, case when is_ahead(last_snapshot_at) then now() else fresh_until end as known_until,
  greatest(last_snapshot_at, case when not is_ahead(answer_read_at) then answer_read_at end) as last_read_at,
  describes is not null as is_describing
from feeds;

-- A feed is stale although its polls succeed if nobody renews its list. That is said while the last reading is recent.
create function renewal_problem(answer_date timestamptz, read_at timestamptz, fresh_until timestamptz) returns text
language sql stable
return case when fresh_until <= now() and now() - read_at < fresh_until - answer_date then format(
  'Its list was still dated %s UTC at the last poll, so it is not current. '
  'If its publisher renews it that seldom, raise stale_after.',
  to_char(answer_date at time zone 'UTC', 'YYYY-MM-DD HH24:MI')
) end;

-- Returns when the past that was joined to a feed ends, or NULL if it has none.
create function last_past_snapshot_at(feed_id int) returns timestamptz
language sql stable
return (select max(last_at) from pasts where pasts.feed_id = last_past_snapshot_at.feed_id);

-- Returns the time of the first snapshot that a feed recorded itself, of those that pruning has left.
create function first_own_snapshot_at(feed_id int) returns timestamptz
language sql stable
return first_snapshot_after(feed_id, coalesce(last_past_snapshot_at(feed_id), '-infinity'));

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
begin
  perform clamp_window(since, until);

  -- A year has millions of polls but only thousands of durations. So the median is read from a count of each duration,
  -- which spares sorting the polls.
  return query
  with alike as (
    select feed_id, outcome, finished_at - started_at as duration, count(*) as polls, sum(rejected) as rejected
    from polls
    where started_at >= since and started_at < until
    group by 1, 2, 3
    union all
    select feed_id, 'ok', milliseconds * interval '1 millisecond', polls, rejected
    from packed_durations(since, until)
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
  where source in (select * from gpuledger.sources_named(sources))
  group by source, feed
  order by source, feed;
end $$;
comment on function gpuledger.poll_summary is 'How the polls of each feed went that started in a window.'
  ' Never NULL: source, feed, polls, failed, partial.';

create or replace view gpuledger.feeds as
select source, feed, kind::text, origin::text, scope::jsonb, in_service, last_snapshot_at,
  case when not in_service then retired_at end as retired_at,
  least(
    (select min(started_at) from polls where feed_id = feed.id and outcome <> 'failed'),
    (select min(first_at) from poll_packs where feed_id = feed.id)
  ) as first_snapshot_at,
  (select coalesce(sum(snapshots), 0) from snapshot_counts where feed_id = feed.id) as snapshots,
  coalesce(outages, 0) as outages,
  credit, is_second_hand, describes
from feeds feed
left join (
  -- Each outage has one first span, in which its replica is down.
  select feed_id, count(*) as outages from replica_spans join replicas using (key)
  where outage_started_at = valid_from and valid_from < now()
  group by feed_id
) counted on counted.feed_id = feed.id;
comment on view gpuledger.feeds is
  'Every feed that the ledger has had, the retired and the imported too. origin is poll or import. credit is what its'
  ' licence asks to be shown.'
  ' Never NULL: source, feed, kind, origin, in_service, is_second_hand.';

create or replace view gpuledger.source_summary as
select source, string_agg(distinct kind, ', ' order by kind) as kinds,
  case when bool_or(in_service) then 'polled' when bool_or(origin = 'poll') then 'retired' else 'imported' end as state,
  min(first_snapshot_at) as first_snapshot_at, max(last_snapshot_at) as last_snapshot_at,
  sum(snapshots) as snapshots, sum(outages) as outages,
  string_agg(distinct credit, '; ' order by credit) as credit, bool_or(is_second_hand) as is_second_hand
from gpuledger.feeds
group by source;
comment on view gpuledger.source_summary is
  'Every source that the ledger has, with how much it holds. state is polled, retired or imported.'
  ' Never NULL: source, kinds, state, snapshots, outages, is_second_hand.';

-- Returns when the last of a feed's packed polls started, of those that are not in the future.
create function last_packed_at(of_feed int) returns timestamptz
language sql stable parallel safe security definer set search_path = gpuledger_private, pg_temp
return (
  select max(started_at) from poll_packs, packed_starts(first_at, start_offsets)
  where feed_id = of_feed and not is_ahead(started_at)
);

create or replace view gpuledger.feed_status as
select feed.source, feed.feed, feed.kind::text,
  feed.last_snapshot_at as last_success_at,
  coalesce(feed.known_until > now(), false) as is_fresh,
  feed.known_until as fresh_until,
  (
    select count(*) from polls
    where feed_id = feed.id and started_at > coalesce(feed.last_read_at, '-infinity')
      and error_kind <> 'interrupted' and not is_ahead(started_at)
  ) as consecutive_failures,
  greatest(latest.started_at, case when not is_ahead(feed.last_read_at) then feed.last_read_at end) as last_poll_at,
  latest.outcome::text as last_outcome,
  coalesce(
    clock_problem(feed.last_snapshot_at),
    case when latest.outcome = 'failed' then latest.error end,
    case when feed.answer_read_at = feed.last_read_at
      then renewal_problem(feed.answer_date, feed.answer_read_at, feed.fresh_until)
    end,
    latest.error
  ) as last_error
from feed_rows feed
left join lateral (
  (
    select started_at, outcome, error from polls
    where feed_id = feed.id and not is_ahead(started_at)
      -- A dated list may have been read since a failure, although its own row starts before that.
      and (outcome = 'failed' and started_at < feed.answer_read_at and not is_ahead(feed.answer_read_at)) is not true
    order by started_at desc
    limit 1
  )
  union all
  -- The last snapshot is never packed, so packs count only if that one is in the future.
  select last_packed_at, 'ok', null from last_packed_at(feed.id)
  where is_ahead(feed.last_snapshot_at) and last_packed_at is not null
  order by started_at desc
  limit 1
) latest on true
where feed.in_service;
comment on view gpuledger.feed_status is
  'How each feed in service is doing now. A poll that a shutdown interrupted is no failure, and one that is dated'
  ' in the future is ignored.'
  ' Never NULL: source, feed, kind, is_fresh, consecutive_failures.';

create or replace view gpuledger.backfill_status as
select feed.source, feed.feed, since, until, read_until,
  coalesce(date_part('epoch', read_until - since) / nullif(date_part('epoch', until - since), 0), 1) as share_read,
  finished_at, error as last_error
from backfills
join feeds feed on feed.id = feed_id
where feed.in_service;
comment on view gpuledger.backfill_status is 'How far each feed in service has come in reading its own past.'
  ' Never NULL: source, feed, since, until, read_until, share_read.';

create or replace view gpuledger.stale_clusters as
select feed.source, feed.feed, unread.key as cluster_id,
  coalesce(
    (
      select cluster from cluster_spans join clusters using (key)
      where feed_id = feed.id and cluster_id = unread.key and closed_as is null
    ),
    unread.key
  ) as cluster,
  (unread.value ->> 'stale_at')::timestamptz as stale_since, unread.value ->> 'reason' as reason
from feeds feed, jsonb_each(feed.unread_clusters) unread
where feed.in_service and (unread.value ->> 'stale_at')::timestamptz <= now();
comment on view gpuledger.stale_clusters is 'The clusters that their feed has been unable to read for stale_after.'
  ' Never NULL: source, feed, cluster_id, cluster, stale_since, reason.';

-- The settings of the newest worker are in force, so that old and new workers do not undo each other in a deploy.
create view live_workers as
select *, settings_digest = first_value(settings_digest) over (order by started_at desc, id) as is_in_force
from workers
where seen_at between now() - interval '20 seconds' and now() + interval '20 seconds';

create or replace view gpuledger.workers as
select host, settings, started_at, seen_at, is_in_force, sources, problem from live_workers;
comment on view gpuledger.workers is
  'The workers that are running. One whose settings are not in force stands by. problem says why one cannot record.'
  ' Never NULL: host, settings, is_in_force, sources.';

-- Each stretch in which a feed was fresh, and the gap after it. Outside these, the feed was not in service.
create view feed_periods as
select feed_id, fresh_since, fresh_until, gap_until from coverage
union all
select id, least(fresh_since, known_until), known_until, coalesce(retired_at, 'infinity') from feed_rows
where fresh_since is not null;

create or replace view gpuledger.feed_coverage as
select feed.source, feed.feed, period.fresh_since as started_at,
  case when period.fresh_until <= now() then period.fresh_until end as ended_at
from feed_periods period
join feeds feed on feed.id = period.feed_id
where period.fresh_since < period.fresh_until;
comment on view gpuledger.feed_coverage is 'When a feed was fresh without a break. ended_at is NULL while that lasts.';

create or replace view gpuledger.feed_gaps as
select feed.source, feed.feed, period.fresh_until as started_at, nullif(period.gap_until, 'infinity') as ended_at
from feed_periods period
join feeds feed on feed.id = period.feed_id
where period.fresh_until < least(period.gap_until, now());
comment on view gpuledger.feed_gaps is 'When a feed in service knew nothing. ended_at is NULL while that lasts.';
