create or replace view gpuledger.polls as
select feed.source, feed.feed, poll.started_at, poll.finished_at, poll.outcome::text, poll.error_kind, poll.error,
  poll.requests, poll.items, poll.rejected, poll.changes
from polls poll
join feeds feed on feed.id = poll.feed_id;
comment on view gpuledger.polls is 'Every attempt to read a feed, and every imported snapshot.';

create or replace view gpuledger.feeds as
select source, feed, kind::text, origin::text, scope::jsonb, in_service, last_snapshot_at,
  case when not in_service then retired_at end as retired_at
from feeds;
comment on view gpuledger.feeds is 'Every feed that the ledger has had, the retired and the imported too.';

create or replace view gpuledger.feed_status as
select feed.source, feed.feed, feed.kind::text,
  feed.last_snapshot_at as last_success_at,
  coalesce(feed.fresh_until > now(), false) as is_fresh,
  feed.fresh_until,
  (
    select count(*) from polls
    where feed_id = feed.id and started_at > coalesce(feed.last_snapshot_at, '-infinity')
      and error_kind <> 'interrupted'
  ) as consecutive_failures,
  latest.started_at as last_poll_at,
  latest.outcome::text as last_outcome,
  latest.error as last_error
from feeds feed
left join lateral (
  select * from polls where feed_id = feed.id order by started_at desc limit 1
) latest on true
where feed.in_service;
comment on view gpuledger.feed_status is 'How each feed in service is doing now.';

-- Each stretch in which a feed was fresh, and the gap after it. Outside these, the feed was not in service.
create view feed_periods as
select feed_id, fresh_since, fresh_until, gap_until from coverage
union all
select id, fresh_since, fresh_until, coalesce(retired_at, 'infinity') from feeds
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

-- Returns the time within a window at which one of these feeds was in service, and all that were in service were fresh.
create function all_fresh(feed_ids int[], within tstzrange) returns tstzmultirange
language sql stable as $$
  select coalesce(
    (range_agg(tstzrange(fresh_since, fresh_until)) - range_agg(tstzrange(fresh_until, gap_until)))
      * multirange(within),
    '{}'
  )
  from feed_periods
  where feed_id = any (feed_ids) and fresh_since < upper(within) and gap_until > lower(within)
$$;
