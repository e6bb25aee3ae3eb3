create view offer_event_rows as
select * from (
  select *, valid_from as time,
    unnest(array_remove(array[
      case when was_listed then 'listed' end,
      case when price_changed then 'price_changed' end,
      case when stock_changed then 'stock_changed' end
    ], null)) as event,
    previous_price_per_hour as price_before, previous_stock as stock_before
  from offer_rows
  where was_listed or price_changed or stock_changed
  union all
  select *, closed_at, 'delisted', price_per_hour, stock
  from offer_rows
  where closed_as = 'gone'
) events
where time >= (select gpuledger.pruned_before());

create or replace view gpuledger.offer_events as
select {{offer columns}}, time, event, price_before as previous_price_per_hour, stock_before as previous_stock,
  gpu_name
from offer_event_rows;
comment on view gpuledger.offer_events is
  'Each listing, delisting, price change and stock change, found against the last known state. event is listed,'
  ' delisted, price_changed or stock_changed. Neither a gap nor a first snapshot makes one.';

create or replace function gpuledger.offer_events_between(
  since timestamptz, until timestamptz, {{parameters: offer}}
) returns setof gpuledger.offer_events
language sql stable
-- Keeping the joins in their written order reads an offer once, and not once for each of its spans.
set join_collapse_limit = 1 set work_mem = '64MB' as $$
  select clamp_window(since, until);

  select {{offer columns}}, time, event, price_before, stock_before,
    gpu_name
  from (
      select key from wanted_offers(pack_filters({{arguments: offer}}), since, until)
    ) offer,
    -- A delisting at "since" is an event of the span before that.
    lateral (
      select * from offer_event_rows
      where key = offer.key and valid_from < until and valid_from >= coalesce(
        (select max(valid_from) from offer_spans where key = offer.key and valid_from < since), since
      )
      offset 0
    ) event
  where time >= since and time < until;
$$;
comment on function gpuledger.offer_events_between is 'offer_events within a window, under the shared filters.';
