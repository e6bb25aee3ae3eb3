-- How the feeds and the workers are doing now.

create function clock_problem(last_snapshot_at timestamptz) returns text
language sql stable
return case when is_ahead(last_snapshot_at) then format(
  'The clock of Postgres is behind the last snapshot, which is dated %s UTC, so nothing can be recorded until then. '
  'If the clock is wrong now, set it right. If it was ahead before, run "gpuledger rewind".',
  to_char(last_snapshot_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS')
) end;

-- A feed is stale although its polls succeed if nobody renews its list. That is said while the last reading is recent.
create function renewal_problem(answer_date timestamptz, read_at timestamptz, fresh_until timestamptz) returns text
language sql stable
return case when fresh_until <= now() and now() - read_at < fresh_until - answer_date then format(
  'Its list was still dated %s UTC at the last poll, so it is not current. '
  'If its publisher renews it that seldom, raise stale_after.',
  to_char(answer_date at time zone 'UTC', 'YYYY-MM-DD HH24:MI')
) end;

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
