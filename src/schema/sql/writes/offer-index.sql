-- The tables offer_kinds and offer_lifetimes are an index of the offers. Whatever changes an offer's names, or lists it,
-- delists it or changes its stock, calls index_offers in the same transaction.

create function digest_of(content jsonb) returns bigint
language sql stable parallel safe
return ('x' || left(encode(sha256(convert_to(content::text, 'UTF8')), 'hex'), 16))::bit(64)::bigint;

-- A scope is a set of offers that people often ask about, and that has summaries. For each GPU and market, those are
-- the offers of at least 1, 2, 4 and 8 GPUs, and those of each provider, region, country and source. The last three
-- are summarized by day alone, which the sign of their ids tells. A source goes by its first feed, as it can be renamed.
create function scopes_of(offer offers) returns bigint[]
language sql stable as $$
  select array(
    select case when is_by_hour then ~digest else digest end
    from (
        select true, 'gpu_count', least_count::text from unnest('{1,2,4,8}'::int[]) as least_count where offer.gpu_count >= least_count
        union all
        select true, 'provider', offer.provider where offer.provider is not null
        union all
        select false, 'region', offer.region
        union all
        select false, 'country', offer.country where offer.country is not null
        union all
        select false, 'source', min(sibling.id)::text from feeds own join feeds sibling using (source) where own.id = offer.feed_id
      ) scope (is_by_hour, label, value),
      lateral (select digest_of(jsonb_build_array(offer.gpu, offer.market, label, value)) & 9223372036854775807) positive (digest)
    where offer.gpu is not null
  )
$$;

create function kind_of(offer offers) returns bigint
language sql stable
return digest_of(jsonb_build_array(
  offer.feed_id, offer.gpu_count, offer.multi_node, offer.gpu, offer.gpu_model, offer.market, offer.provider,
  offer.region, offer.country, offer.currencies
));

create function index_offers(keys bigint[]) returns void
language plpgsql set search_path = gpuledger_private, pg_temp set plan_cache_mode = force_generic_plan
-- Each step is a lookup by key, also in a plan that was made while the tables were empty. Without "offset 0",
-- such a plan would compare every key with every row.
set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off
as $$
declare
  former_kinds bigint[];
begin
  with indexed as materialized (
    select offer, offer.key, kind_of(offer) as kind_id from offers offer where offer.key = any (keys)
  ),
  new_kinds as (
    insert into offer_kinds
    select kind_id, (offer).feed_id, (offer).gpu_count, (offer).multi_node, (offer).gpu, (offer).gpu_model,
      (offer).market, (offer).provider, (offer).region, (offer).country, (offer).currencies, scopes_of(offer)
    from (
      select distinct on (kind_id) * from indexed where not exists (select from offer_kinds where id = kind_id offset 0)
    ) new
  ),
  lifetimes as (
    insert into offer_lifetimes as stored
    select key, kind_id,
      (select min(valid_from) from offer_spans where key = indexed.key),
      (select coalesce(closed_at, 'infinity') from offer_spans where key = indexed.key order by valid_from desc limit 1),
      (
        select case when closed_as is null then 'infinity' else valid_to end from offer_spans
        where key = indexed.key and stock <> 'unavailable'
        order by valid_from desc
        limit 1
      ),
      (offer).feed_id, (offer).gpu_count
    from indexed
    on conflict (key) do update
    set kind_id = excluded.kind_id, first_seen_at = excluded.first_seen_at, listed_until = excluded.listed_until,
      in_stock_until = excluded.in_stock_until
    where stored is distinct from excluded
  ),
  -- An offer that gets another name takes its whole past to another series.
  renamed as (
    select before.kind_id, before.first_seen_at
    from indexed, lateral (select * from offer_lifetimes where key = indexed.key offset 0) before
    where before.kind_id <> indexed.kind_id
  ),
  noted as (insert into history_changes select min(first_seen_at) from renamed having count(first_seen_at) > 0)
  select array_agg(distinct kind_id) into former_kinds from renamed;

  if former_kinds is not null then
    delete from offer_kinds
    where id = any (former_kinds) and not exists (select from offer_lifetimes where kind_id = offer_kinds.id);
  end if;
end $$;

-- Takes the offers of some feeds out of the index, before their history is deleted or rewritten.
create function unindex_feeds(feed_ids int[]) returns void
language sql set search_path = gpuledger_private, pg_temp as $$
  with deleted as (delete from offer_lifetimes where feed_id = any (feed_ids) returning first_seen_at)
  insert into history_changes select min(first_seen_at) from deleted having count(first_seen_at) > 0;

  delete from offer_kinds where feed_id = any (feed_ids);
$$;
