create or replace function gpuledger.data_credits(since timestamptz, until timestamptz, {{parameters: offer}})
returns table (source text, credit text)
language sql stable as $$
  select clamp_window(since, until);

  select distinct source, credit
  from (select id, source, credit from feeds where credit is not null offset 0) feed,
    -- The end of the window counts too, as that is the time of the best price.
    lateral (
      select greatest(least(since, now()), gpuledger.pruned_before()), just_after(least(until, now()))
    ) period (first_at, end_at)
  where first_at < end_at and exists (
    select from stock_spans(
      (select array_agg(id) from wanted_kinds(pack_filters({{arguments: offer}})) where feed_id = feed.id and gpu is not null),
      first_at, end_at
    )
    where in_stock_since < greatest(in_stock_until, stale_until)
  )
  order by source, credit;
$$;
comment on function gpuledger.data_credits is
  'The credits that must go with the prices of a window, or of one moment. Never NULL: source, credit.';
