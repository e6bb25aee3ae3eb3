create or replace view gpuledger_private.offer_event_rows as
select * from (
  select key, offer, valid_from as time,
    unnest(array_remove(array[
      case when was_listed then 'listed' end,
      case when price_changed then 'price_changed' end,
      case when stock_changed then 'stock_changed' end
    ], null)) as event,
    previous_price_per_hour, previous_stock
  from gpuledger_private.offer_rows
  where was_listed or price_changed or stock_changed
  union all
  select key, offer, closed_at, 'delisted', price_per_hour, stock
  from gpuledger_private.offer_rows
  where closed_as = 'gone'
) events
where time >= (select gpuledger.pruned_before());

create or replace view gpuledger.offer_events as
select (offer).*, time, event, previous_price_per_hour, previous_stock from gpuledger_private.offer_event_rows;
comment on view gpuledger.offer_events is
  'Each listing, delisting, price change and stock change, found against the last known state.';

create or replace function gpuledger.offer_events_between(
  since timestamptz, until timestamptz,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null
) returns setof gpuledger.offer_events
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select knowable(since, until);

  select (offer).*, time, event, previous_price_per_hour, previous_stock
  from offer_event_rows
  where key = any (array(
      select key from matching_offers(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node)
    ))
    and time >= since and time < until
    and is_among((offer).region, offer_events_between.regions);
$$;
comment on function gpuledger.offer_events_between is 'offer_events within a window, under the shared filters.';
