-- Returns the GPU offers that were in stock, or were list prices, when last seen before a time. Each was then
-- `known`, or `stale` and still counted, or `lapsed`. Those that were superseded then are left out.
create function available_offers(at timestamptz, wanted filters) returns table (
  key bigint, terms_key bigint, gpu text, market text, provider text, source text, feed text, gpu_count int,
  price_per_hour numeric, price_per_gpu_hour numeric, currency text, known_until timestamptz, state text
)
language sql stable as $$
  select key, terms_key, gpu, market, provider, source, feed, gpu_count,
    price_per_hour, per_gpu(price_per_hour, gpu_count), currency, least(valid_to, known_until),
    case
      when least(valid_to, known_until) > at then 'known'
      when least(valid_to, known_until) + stale_offers_count_for() > at then 'stale'
      else 'lapsed'
    end
  from (
      select key, gpu, market, provider, source, feed, gpu_count, known_until, retired_at
      from wanted_offers(wanted, at, at)
      join (select id as feed_id, source, feed, known_until, retired_at, is_second_hand from feed_rows offset 0) feed using (feed_id)
      where gpu is not null and at >= (select gpuledger.pruned_before())
        and not (is_second_hand and is_superseded(kind_id, at))
      offset 0
    ) offer,
    lateral (
      select terms_key, valid_to, closed_at, stock, price_per_hour, currency from span_before(offer.key, just_after(at))
    ) span
  where stock <> 'unavailable' and coalesce(closed_at, retired_at, 'infinity') > at
$$;
