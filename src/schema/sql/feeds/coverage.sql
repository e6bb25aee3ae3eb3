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

create or replace function gpuledger.feed_gaps_between(since timestamptz, until timestamptz, {{parameters: sources}})
returns table (
  source text, feed text, started_at timestamptz, ended_at timestamptz, gap_seconds float8, is_open boolean, is_cut boolean
)
language sql stable as $$
  with asked as materialized (select clamp_window(since, until) as period)
  select gap.source, gap.feed, lower(part), upper(part), extract(epoch from upper(part) - lower(part))::float8,
    gap.ended_at is null, gap.started_at < lower(period) or coalesce(gap.ended_at > upper(period), false)
  from asked, gpuledger.feed_gaps gap, lateral (select tstzrange(gap.started_at, gap.ended_at) * period) cut (part)
  where not isempty(part) and gap.source in (select * from gpuledger.sources_named(sources))
$$;
comment on function gpuledger.feed_gaps_between is
  'The rows of feed_gaps, cut to a window. is_open is true for a gap that still lasts, and is_cut for one that began before'
  ' the window or ended after it. Never NULL: source, feed, started_at, ended_at, gap_seconds, is_open, is_cut.';
