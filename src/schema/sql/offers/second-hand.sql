-- A second-hand feed repeats providers' prices, and may lag behind them. Its offers are superseded while their provider's
-- own source is fresh and lists their model. No ranking and no series counts an offer while it is superseded.
--
--     the second-hand offer       [------------------------------------------)
--     the own source lists it                  [----------)stale[------------)
--     the offer counts            [------------)          [-----)

-- Returns the feeds of a provider's own sources that have listed a model. Such a source has never listed another provider.
create function own_feeds(of_provider text, of_model text) returns setof feeds
language sql stable as $$
  select * from feeds feed
  where not is_second_hand
    and id in (select feed_id from offer_kinds where provider = of_provider and gpu_model = of_model)
    and (
      select min(first_name) = max(last_name)
      from feeds sibling,
        lateral (select min(provider), max(provider) from offer_kinds where feed_id = sibling.id) names (first_name, last_name)
      where sibling.source = feed.source
    )
$$;

create function is_spot(market text) returns boolean
language sql immutable parallel safe
return market in ('spot', 'list_spot');

-- Returns the part of a period in which the offers of one second-hand kind count.
create function time_not_superseded(second_hand_kind_id bigint, period tstzrange) returns tstzmultirange
language plpgsql stable set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off as $$
declare
  repeated constant offer_kinds := (select kind from offer_kinds kind where id = second_hand_kind_id);
  counted tstzmultirange := multirange(period);
  own_feed_id int;
  fresh tstzmultirange;
  own_key bigint;
begin
  for own_feed_id in select id from own_feeds(repeated.provider, repeated.gpu_model) loop
    fresh := (select coalesce(range_agg(tstzrange(fresh_since, fresh_until)), '{}') from feed_periods where feed_id = own_feed_id);
    continue when not counted && fresh;
    for own_key in
      select key
      from offer_kinds own, lateral (
        select key from offer_lifetimes
        where kind_id = own.id and listed_until > lower(period) and first_seen_at < upper(period)
        offset 0
      ) lifetime
      where (own.provider, own.gpu_model, own.feed_id) = (repeated.provider, repeated.gpu_model, own_feed_id)
        -- A source may have a long past of spot prices alone, which must not take away the other prices of that time.
        and (is_spot(repeated.market) or not is_spot(own.market))
    loop
      counted := counted - fresh * (
        select coalesce(range_agg(tstzrange(valid_from, valid_to)), '{}')
        from spans_during(own_key, lower(counted * fresh), upper(counted * fresh))
      );
      -- The first offer has usually been listed all the time, and then no other need be read.
      exit when not counted && fresh;
    end loop;
  end loop;
  return counted;
end $$;

create function is_superseded(second_hand_kind_id bigint, at timestamptz) returns boolean
language sql stable
return isempty(time_not_superseded(second_hand_kind_id, tstzrange(at, just_after(at))));

-- A source that gains its second provider, or loses it, changes what was superseded in all of the past.
create function note_own_sources() returns trigger
language plpgsql set search_path = gpuledger_private, pg_temp as $$
begin
  if not exists (select from changed) or not exists (select from feeds where is_second_hand) then
    return null;
  end if;
  insert into history_changes
  select min(period.fresh_since) from feed_periods period join feeds on id = feed_id and is_second_hand
  having count(*) > 0 and exists (
    select from (select id, feed_id, provider from offer_kinds union select id, feed_id, provider from changed) kind
    join feeds on feeds.id = kind.feed_id and not is_second_hand
    group by source
    having count(distinct provider) > 1 and count(distinct provider) filter (where kind.id not in (select id from changed)) = 1
  );
  return null;
end $$;

create trigger note_new_kinds after insert on offer_kinds referencing new table as changed execute function note_own_sources();
create trigger note_lost_kinds after delete on offer_kinds referencing old table as changed execute function note_own_sources();
