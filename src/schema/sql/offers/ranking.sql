-- Offers are ranked in one currency. Those that have no exchange rate to it are ranked apart, in their own.

-- Returns what to multiply a price by in order to rank it, and the currency that it is then in. It is not inlined,
-- so that each rate is looked up once.
create function conversions(in_currency text, at timestamptz)
returns table (currency text, ranked_currency text, rate numeric)
language sql stable rows 3 {{not inlined}} as $$
  select currency, case when rate is null then currency else upper(in_currency) end, coalesce(rate, 1)
  from (select distinct unnest(currencies) from offer_kinds) known (currency),
    gpuledger.exchange_rate(currency, in_currency, at) as rate
$$;

create type ranked_offer as (
  state text, gpu text, market text, ranked_currency text, rank bigint, leads_currency boolean, rate numeric, key bigint, offer_id text, source text,
  feed text, provider text, cloud_id text, gpu_memory_gb int, gpu_count int, region text, data_center text, country text,
  price_per_gpu_hour numeric, price_per_hour numeric, currency text, extras_per_hour numeric, prepaid_hours numeric,
  interconnect_type text, interconnect_gbps numeric, offer_count bigint, interruptions text,
  ranked_price numeric, ranked_price_per_gb numeric
);

-- This is the one definition of "the cheapest offer". Of two at the same price, the smaller one is easier to rent.
-- Offers of each state are ranked apart, and so are those of each provider if that is asked for.
-- leads_currency marks the cheapest offer in each of the currencies that are ranked together, which max_rank never drops.
create function ranked_offers(at timestamptz, wanted filters, in_currency text, split_by text default null, max_rank int default null)
returns setof ranked_offer
language sql stable as $$
  select state, ranked.gpu, ranked.market, ranked_currency, rank, leads_currency, rate, ranked.key, offer_id_of(offer.key, inherited_key), source,
    feed, ranked.provider, cloud_id, gpu_memory_gb, ranked.gpu_count, region, data_center, country, price_per_gpu_hour,
    price_per_hour, currency, extras_per_hour, prepaid_hours, interconnect_type, interconnect_gbps, offer_count,
    details ->> 'interruptions', round(price_per_gpu_hour * rate, 6), round(price_per_gpu_hour * rate / nullif(gpu_memory_gb, 0), 6)
  from (
    select *, rank = min(rank) over (partition by gpu, market, currency, state) as leads_currency
    from (
      select *, row_number() over ranking as rank, count(*) over ranking as offer_count
      from available_offers(at, wanted)
      left join conversions(in_currency, at) using (currency)
      window ranking as (
        partition by gpu collate "C", market collate "C", ranked_currency collate "C", state collate "C",
          case when split_by = 'provider' then provider end
        order by price_per_gpu_hour * rate, gpu_count, provider, key
        rows between unbounded preceding and unbounded following
      )
    ) offer
  ) ranked
  left join lateral (select * from offers where key = ranked.key offset 0) offer on true
  left join lateral (select * from offer_terms where key = ranked.terms_key offset 0) terms on true
  where max_rank is null or rank <= max_rank or leads_currency
$$;

create or replace function gpuledger.cheapest_offers(
  at timestamptz, {{parameters: offer to max_gpu_count}}, in_currency text default 'USD', max_rank int default null
) returns table (
  gpu text, market text, ranked_currency text, rank bigint, ranked_price numeric, ranked_price_per_gb numeric,
  offer_id text, source text, provider text, cloud_id text, gpu_count int, region text, data_center text, country text,
  price_per_gpu_hour numeric, price_per_hour numeric, extras_per_hour numeric, currency text, prepaid_hours numeric,
  total_per_hour numeric, offer_count bigint, interruptions text
)
language sql stable as $$
  select gpu, market, ranked_currency, rank, ranked_price, ranked_price_per_gb, offer_id, source, provider, cloud_id, gpu_count,
    region, data_center, country, price_per_gpu_hour, price_per_hour, extras_per_hour, currency, prepaid_hours,
    price_per_hour + coalesce(extras_per_hour, 0), offer_count, interruptions
  from ranked_offers(at, pack_filters({{arguments: offer}}), in_currency, max_rank => max_rank)
  where state = 'known'
  order by 1, 2, 3, 4
$$;
comment on function gpuledger.cheapest_offers is
  'The offers in stock and the list prices at a time, ranked within each GPU and market. Those with no price come'
  ' last. At one price, fewer GPUs come first. max_rank leaves out the later ranks, except the cheapest in each'
  ' currency. total_per_hour includes extras.'
  ' Never NULL: gpu, market, rank, offer_id, source, gpu_count, offer_count.';
