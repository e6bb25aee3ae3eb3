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
