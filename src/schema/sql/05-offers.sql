-- Each span with the public columns of its offer, and the time until which it is known.
create view offer_rows as
select span.key, span.valid_from, least(span.valid_to, feed.known_until) as known_until, span.closed_at, span.closed_as,
  span.was_listed, span.price_changed, span.stock_changed, span.previous_price_per_hour, span.previous_stock,
  to_hex(coalesce(offer.inherited_key, offer.key)) as offer_id, feed.source, feed.feed, offer.provider, offer.cloud_id,
  offer.gpu, offer.gpu_model, offer.gpu_memory_gb, offer.form_factor, offer.stated_gpu ->> 'name' as gpu_name,
  offer.gpu_count, offer.multi_node, offer.market, offer.region, offer.data_center, offer.country,
  span.price_per_hour, round(span.price_per_hour / nullif(offer.gpu_count, 0), 6) as price_per_gpu_hour, span.currency,
  span.stock, span.stock <> 'unavailable' as in_stock,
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

-- Like each private function that takes filters from a public one, this has a "set" clause. That keeps Postgres from
-- copying its text into the caller, where the filters would be packed again for every row.
create function offer_rows_at(at timestamptz, wanted filters) returns setof offer_rows
language sql stable set jit = off as $$
  select latest.*
  from wanted_offers(wanted) offer,
    lateral (
      select * from offer_rows
      where key = offer.key
        and valid_from = (select max(valid_from) from offer_spans where key = offer.key and valid_from <= at)
      offset 0
    ) latest
  where latest.known_until > at and at >= (select gpuledger.pruned_before())
$$;

create or replace function gpuledger.offers_at(
  at timestamptz,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null
) returns setof gpuledger.offers_now
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select offer_id, source, feed, provider, cloud_id, gpu, gpu_model, gpu_memory_gb, form_factor, gpu_count, multi_node,
    market, region, data_center, country, price_per_hour, price_per_gpu_hour, currency, extras_per_hour, stock, in_stock,
    interconnect_type, interconnect_gbps, prepaid_hours, is_variable_price, vcpus, memory_gb, disk_gb, details,
    gpu_name
  from offer_rows_at(at, pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node))
$$;
comment on function gpuledger.offers_at is 'The offers that were listed at a time. None while nothing was known.';

-- This is the one definition of "the cheapest offer". Of two at the same price, the smaller one is easier to rent.
create or replace function gpuledger.cheapest_offers(
  at timestamptz,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null
) returns table (
  gpu text, market text, currency text, rank bigint, offer_id text, source text, provider text, cloud_id text,
  gpu_count int, region text, data_center text, country text,
  price_per_gpu_hour numeric, price_per_hour numeric, extras_per_hour numeric, prepaid_hours numeric
)
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select gpu, market, currency,
    row_number() over (partition by gpu, market, currency order by price_per_gpu_hour, gpu_count, provider, offer_id),
    offer_id, source, provider, cloud_id, gpu_count, region, data_center, country,
    price_per_gpu_hour, price_per_hour, extras_per_hour, prepaid_hours
  from offer_rows_at(at, pack_filters(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node))
  where in_stock and gpu is not null
  order by 1, 2, 3, 4
$$;
comment on function gpuledger.cheapest_offers is
  'The offers in stock at a time, ranked by price within each GPU, market and currency. Those with no price come last.';
