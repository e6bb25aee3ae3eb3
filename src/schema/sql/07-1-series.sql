-- Prices and stock are both made of series. A series is one GPU in one market, and one provider, region or source
-- when it is split. It exists if it was ever listed, so that a GPU which is sold out for a whole window has its rows.

create type series as (
  -- Its place in the order of the columns that follow.
  position bigint,
  gpu text, market text, provider text, region text, source text,
  -- This is NULL in a series of stock, in which every offer counts and prices do not.
  currency text,
  kind_ids bigint[], feed_ids int[],
  -- The scope that has exactly these kinds of offers, if there is one. Its summaries are then those of the series.
  scope_id bigint,
  -- The time in which any of its feeds was fresh, and the part of that in which none was stale.
  fresh tstzmultirange, complete tstzmultirange,
  -- The sources that were stale at the end of the window.
  missing_sources text[]
);

create aggregate concatenation(text[]) (sfunc = array_cat, stype = text[]);

-- Returns the series of prices, one for each currency, or those of stock, of which a list price has none.
create function offer_series(measure text, within tstzrange, wanted filters, split_by text default null)
returns setof series
language sql stable rows 50 set jit = off as $$
  -- The ids of kinds are digests, so two sets of them have the same "xor" only if they are the same set.
  with grouped as (
    select gpu, market,
      case when split_by = 'provider' then provider end as provider,
      case when split_by = 'region' then region end as region,
      case when split_by = 'source' then source end as source,
      array_agg(kind.id) as kind_ids, bit_xor(kind.id) as kinds_digest, array_agg(feed_id) as feed_ids,
      concatenation(currencies) as currencies
    from wanted_kinds(wanted) kind
    join feeds feed on feed.id = kind.feed_id
    where gpu is not null and (measure = 'prices' or not is_list(market))
    group by 1, 2, 3, 4, 5
  ),
  scopes as (
    select kinds_digest, min(scope_id) as scope_id
    from (
      select scope_id, bit_xor(id) as kinds_digest
      from (select id, unnest(scope_ids) as scope_id from offer_kinds where is_gpu_among(gpu, (wanted).gpus)) member
      group by scope_id
    ) scope
    group by kinds_digest
  ),
  feed_time as materialized (
    select feed_id, source,
      range_agg(tstzrange(period.fresh_since, period.fresh_until)) * multirange(within) as fresh,
      range_agg(tstzrange(period.fresh_until, period.gap_until)) * multirange(within) as stale
    from feed_periods period
    join feeds feed on feed.id = period.feed_id
    where period.fresh_since < upper(within) and period.gap_until > lower(within)
    group by feed_id, source
  )
  select row_number() over (order by gpu, market, currency, provider, region, source),
    gpu, market, provider, region, source, currency, kind_ids, feed_ids, scope_id,
    own.fresh, own.fresh - own.stale, own.missing
  from grouped
  left join scopes using (kinds_digest)
  cross join lateral (
    select coalesce(range_agg(fresh), '{}') as fresh, coalesce(range_agg(stale), '{}') as stale,
      coalesce(array_agg(distinct source) filter (where upper(stale) = upper(within)), '{}') as missing
    from feed_time
    where feed_id = any (feed_ids)
  ) own
  cross join lateral (
    select distinct currency from unnest(currencies) as currency where measure = 'prices' and currency <> ''
    union all
    select null where measure = 'stock'
  ) priced
$$;
