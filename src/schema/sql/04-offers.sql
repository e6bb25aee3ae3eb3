do $$ begin
  create type gpuledger_private.offer as (
    offer_id text, source text, feed text, provider text, cloud_id text,
    gpu text, gpu_model text, gpu_memory_gb int, form_factor text, gpu_count int, multi_node boolean, market text,
    region text, data_center text, country text,
    price_per_hour numeric, price_per_gpu_hour numeric, currency text, extras_per_hour numeric,
    stock text, in_stock boolean,
    interconnect_type text, interconnect_gbps numeric, prepaid_hours numeric, is_variable_price boolean,
    vcpus numeric, memory_gb numeric, disk_gb numeric, details jsonb
  );
exception when duplicate_object then null;
end $$;

-- Each span, with the public columns of its offer as one value and the time until which it is known.
create or replace view gpuledger_private.offer_rows as
select span.*, least(span.valid_to, feed.fresh_until) as known_until,
  row(
    to_hex(offer.key), feed.source, feed.feed, offer.provider, offer.cloud_id,
    offer.gpu, offer.gpu_model, offer.gpu_memory_gb, offer.form_factor, offer.gpu_count, offer.multi_node, offer.market,
    terms.region, offer.data_center, offer.country,
    span.price_per_hour, round(span.price_per_hour / nullif(offer.gpu_count, 0), 6), span.currency,
    terms.extras_per_hour, span.stock, span.stock <> 'unavailable',
    terms.interconnect_type, terms.interconnect_gbps, terms.prepaid_hours, terms.is_variable_price,
    terms.vcpus, terms.memory_gb, terms.disk_gb, terms.details
  )::gpuledger_private.offer as offer
from gpuledger_private.offer_spans span
join gpuledger_private.offers offer on offer.key = span.key
join gpuledger_private.feeds feed on feed.id = offer.feed_id
left join gpuledger_private.offer_terms terms on terms.key = span.terms_key;

create or replace view gpuledger.offers_now as
select (offer).* from gpuledger_private.offer_rows where closed_as is null and known_until > now();
comment on view gpuledger.offers_now is 'The offers that fresh feeds list now.';

create or replace view gpuledger.offer_history as
select (offer).*, valid_from, case when known_until <= now() then known_until end as valid_to
from gpuledger_private.offer_rows;
comment on view gpuledger.offer_history is
  'Each period [valid_from, valid_to) in which an offer was seen in one state. valid_to is NULL while it lasts.';

-- The shared filters, applied to identities. A region is state, so callers still test each span's.
create or replace function gpuledger_private.matching_offers(
  gpus text[], markets text[], providers text[], in_regions text[], countries text[], sources text[],
  min_gpu_count int, is_multi_node boolean
) returns setof gpuledger_private.offers
language sql stable as $$
  select offer.*
  from gpuledger_private.offers offer
  join gpuledger_private.feeds feed on feed.id = offer.feed_id
  where (
      coalesce(cardinality(gpus), 0) = 0
      or offer.gpu in (
        -- "offset 0" keeps the test on the few labels rather than on every offer.
        select gpu from (select distinct gpu from gpuledger_private.offers offset 0) labels
        where gpuledger.gpu_matches(gpu, gpus)
      )
    )
    and (
      coalesce(cardinality(in_regions), 0) = 0
      or exists (select from unnest(offer.regions) as region where gpuledger_private.is_among(region, in_regions))
    )
    and gpuledger_private.is_among(offer.market, markets)
    and gpuledger_private.is_among(offer.provider, providers)
    and gpuledger_private.is_among(offer.country, countries)
    and gpuledger_private.is_among(feed.source, sources)
    and offer.gpu_count >= coalesce(min_gpu_count, 0)
    and offer.multi_node = coalesce(is_multi_node, offer.multi_node)
$$;

create or replace function gpuledger.offers_at(
  at timestamptz,
  gpus text[] default null, markets text[] default null, providers text[] default null,
  regions text[] default null, countries text[] default null, sources text[] default null,
  min_gpu_count int default null, multi_node boolean default null
) returns setof gpuledger.offers_now
language sql stable security definer set search_path = gpuledger_private, pg_temp set jit = off as $$
  select (latest.offer).*
  from matching_offers(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node) matching,
    lateral (
      select * from offer_rows
      where key = matching.key
        and valid_from = (select max(valid_from) from offer_spans where key = matching.key and valid_from <= at)
      offset 0
    ) latest
  where latest.known_until > at
    and at >= (select gpuledger.pruned_before())
    and is_among((latest.offer).region, offers_at.regions)
$$;
comment on function gpuledger.offers_at is 'The offers that were listed at a time. None while nothing was known.';
