-- A list price is a published price from a source that says nothing of stock. It is stored like an offer in stock.
create function is_list(market text) returns boolean
language sql immutable parallel safe
return market in ('list', 'list_spot');

-- An offer that has gone stale may still be there, so for this long it hides what it could change.
create function stale_offers_count_for() returns interval
language sql immutable parallel safe
return interval '6 hours';

-- Returns the spans that say something of an offer in a period: the last before it, and those that begin in it.
create function spans_during(offer_key bigint, period tstzrange) returns setof offer_spans
language sql stable as $$
  select * from offer_spans
  where key = offer_key and valid_from < upper(period)
    and valid_from >= coalesce(
      (select max(valid_from) from offer_spans where key = offer_key and valid_from <= lower(period)), lower(period)
    )
  -- This holds the planner to one index range for each offer, whose cost does not grow with history.
  offset 0
$$;

-- Returns the keys of the wanted offers that were listed at any time from "since" to "until", both included.
create function wanted_offers(wanted filters, since timestamptz, until timestamptz) returns table (key bigint)
language sql stable as $$
  select lifetime.key
  from wanted_kinds(wanted) kind,
    lateral (
      select key from offer_lifetimes where kind_id = kind.id and listed_until >= since and first_seen_at <= until
      offset 0
    ) lifetime
$$;

-- Each span with the public columns of its offer. Nothing is known of it from known_until to unknown_until.
create view offer_rows as
select span.key, span.valid_from, least(span.valid_to, feed.known_until) as known_until,
  coalesce(span.closed_at, feed.retired_at, 'infinity') as unknown_until, span.closed_at, span.closed_as,
  span.was_listed, span.price_changed, span.stock_changed, span.previous_price_per_hour,
  case when not is_list(offer.market) then span.previous_stock end as previous_stock,
  to_hex(coalesce(offer.inherited_key, offer.key)) as offer_id, feed.source, feed.feed, offer.provider, offer.cloud_id,
  offer.gpu, offer.gpu_model, offer.gpu_memory_gb, offer.form_factor, offer.stated_gpu ->> 'name' as gpu_name,
  offer.gpu_count, offer.multi_node, offer.market, offer.region, offer.data_center, offer.country,
  span.price_per_hour, round(span.price_per_hour / nullif(offer.gpu_count, 0), 6) as price_per_gpu_hour, span.currency,
  case when not is_list(offer.market) then span.stock end as stock,
  case when not is_list(offer.market) then span.stock <> 'unavailable' end as in_stock,
  terms.extras_per_hour, terms.interconnect_type, terms.interconnect_gbps, terms.prepaid_hours, terms.is_variable_price,
  terms.vcpus, terms.memory_gb, terms.disk_gb, terms.details
from offer_spans span
join offers offer on offer.key = span.key
join feed_rows feed on feed.id = offer.feed_id
left join offer_terms terms on terms.key = span.terms_key;

create or replace view gpuledger.offers_now as
select offer_id, source, feed, provider, cloud_id, gpu, gpu_model, gpu_memory_gb, form_factor, gpu_count, multi_node,
  market, region, data_center, country, price_per_hour, price_per_gpu_hour, currency, extras_per_hour, stock, in_stock,
  interconnect_type, interconnect_gbps, prepaid_hours, is_variable_price, vcpus, memory_gb, disk_gb, details,
  gpu_name
from offer_rows
where closed_as is null and known_until > now();
comment on view gpuledger.offers_now is 'The offers that fresh feeds list now.';

create or replace view gpuledger.offer_history as
select offer_id, source, feed, provider, cloud_id, gpu, gpu_model, gpu_memory_gb, form_factor, gpu_count, multi_node,
  market, region, data_center, country, price_per_hour, price_per_gpu_hour, currency, extras_per_hour, stock, in_stock,
  interconnect_type, interconnect_gbps, prepaid_hours, is_variable_price, vcpus, memory_gb, disk_gb, details,
  valid_from, case when known_until <= now() then greatest(known_until, valid_from) end as valid_to,
  gpu_name
from offer_rows;
comment on view gpuledger.offer_history is
  'Each period [valid_from, valid_to) in which an offer was seen in one state. valid_to is NULL while it lasts.';

-- Returns each offer's last span at a time, also where that has gone stale.
create function last_rows_at(at timestamptz, wanted filters) returns setof offer_rows
language sql stable as $$
  select latest.*
  from wanted_offers(wanted, at, at) offer,
    lateral (select * from offer_rows where key = offer.key and valid_from <= at order by valid_from desc limit 1) latest
  where latest.unknown_until > at and at >= (select gpuledger.pruned_before())
$$;

create or replace function gpuledger.offers_at(
  at timestamptz,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null, max_gpu_count int default null
) returns setof gpuledger.offers_now
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select offer_id, source, feed, provider, cloud_id, gpu, gpu_model, gpu_memory_gb, form_factor, gpu_count, multi_node,
    market, region, data_center, country, price_per_hour, price_per_gpu_hour, currency, extras_per_hour, stock, in_stock,
    interconnect_type, interconnect_gbps, prepaid_hours, is_variable_price, vcpus, memory_gb, disk_gb, details,
    gpu_name
  from last_rows_at(at, pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, max_gpu_count))
  where known_until > at
$$;
comment on function gpuledger.offers_at is 'The offers that were listed at a time. None while nothing was known.';

create or replace function gpuledger.stale_offers_at(
  at timestamptz,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null, max_gpu_count int default null
) returns table (
  gpu text, market text, offer_id text, source text, provider text, gpu_count int,
  price_per_gpu_hour numeric, currency text, stale_since timestamptz
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select gpu, market, offer_id, source, provider, gpu_count, price_per_gpu_hour, currency, known_until
  from last_rows_at(at, pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, max_gpu_count))
  where known_until <= at and in_stock is not false and gpu is not null
$$;
comment on function gpuledger.stale_offers_at is
  'The offers that could be had when they were last seen, but of which nothing was known at a time.';
