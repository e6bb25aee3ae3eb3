-- A feed's last snapshot is in the future if the clock has stepped back, or if it was ahead for a while.
create function is_ahead(last_snapshot_at timestamptz) returns boolean
language sql stable parallel safe
return last_snapshot_at > statement_timestamp() + interval '1 second';

-- Readers take known_until in the place of fresh_until, so that a feed which is ahead of the clock is stale.
-- last_read_at is when a poll last succeeded. That is after the last snapshot if the list has a date of its own.
create view feed_rows as
select *, case when is_ahead(last_snapshot_at) then now() else fresh_until end as known_until,
  greatest(last_snapshot_at, case when not is_ahead(answer_read_at) then answer_read_at end) as last_read_at,
  describes is not null as is_describing
from feeds;

-- Returns when the past that was joined to a feed ends, or NULL if it has none.
create function last_past_snapshot_at(feed_id int) returns timestamptz
language sql stable
return (select max(last_at) from pasts where pasts.feed_id = last_past_snapshot_at.feed_id);

-- Returns the time of the first snapshot that a feed recorded itself, of those that pruning has left.
create function first_own_snapshot_at(feed_id int) returns timestamptz
language sql stable
return first_snapshot_after(feed_id, coalesce(last_past_snapshot_at(feed_id), '-infinity'));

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
