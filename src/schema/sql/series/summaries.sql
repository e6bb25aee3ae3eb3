-- What summarize returns is stored for each scope, by day for all of the past and, for some scopes, by hour for the last weeks.
--
-- A summary is never used once it is stale, and no poll ever waits for one to be made. Whatever changes the offers'
-- history or a rate adds a row to history_changes in the same transaction, and readers trust no summary past the earliest such
-- row. update_summaries deletes only the rows that it can see, and cuts the summaries back to them before it reads
-- any span. So a change is either in a summary, or still in that table.

create function note_retirement() returns trigger
language plpgsql set search_path = gpuledger_private, pg_temp as $$
begin
  insert into history_changes values (new.retired_at);
  return null;
end $$;

create trigger note_retirement after update of retired_at on feeds for each row
when (new.kind = 'offers' and new.retired_at is not null and new.retired_at is distinct from old.retired_at)
execute function note_retirement();

create function note_rate() returns trigger
language plpgsql set search_path = gpuledger_private, pg_temp as $$
begin
  insert into history_changes select least(old.date, new.date)::timestamp at time zone 'UTC' where old is distinct from new;
  return null;
end $$;

create trigger note_rate after insert or update or delete on rates for each row execute function note_rate();

-- These are the periods that should have summaries. Each is made anew as a whole when it has another bucket to hold,
-- so they are short enough for that to be quick, and long enough for a year to be few rows.
create view due_periods as
select step, since, least(since + length, settled) as until
from (
    values (interval '1 hour', interval '96 hours', now() - interval '840 hours'), ('24 hours', '1152 hours', '-infinity')
  ) grain (step, length, kept_since),
  -- A poll is dated by its start, so the last minutes are about to change.
  date_bin(step, now() - interval '5 minutes', 'epoch') as settled,
  (select min(period.fresh_since) from feed_periods period join feeds on id = feed_id and kind = 'offers') recorded (first_at),
  generate_series(
    date_bin(length, greatest(first_at, kept_since, gpuledger.pruned_before()), 'epoch'), settled, length
  ) as since
where first_at < settled and since < settled;

-- Summarizes each scope's prices in each currency, and its stock, for which the currency is ''. Where the stock has
-- the same totals as the prices of a currency, the two share one row. Where currencies mix, the row of the currency
-- '*' has all the offers in euros. It serves every currency, as the best offer of a day is the same in all of them.
create function store_summaries(period summary_periods) returns void
language sql as $$
  with kind as (
    select * from offer_kinds kind
    -- The last spans of an import stay open, but say nothing of the time after its end.
    where feed_id in (select id from feed_rows where known_until > period.since - stale_offers_count_for()) and exists (
      select from offer_lifetimes
      where kind_id = kind.id and in_stock_until > period.since - stale_offers_count_for() and first_seen_at < period.until
    )
  ),
  measured as (
    select scope_id, currency, array_agg(kind.id order by kind.id) as kind_ids
    from kind,
      unnest(scope_ids) as scope_id,
      unnest(array_remove(currencies, '') || case when not is_list(market) then '{""}'::text[] end) as currency
    where has_summaries(scope_id, period.step)
    group by scope_id, currency
  ),
  mixed as (
    select scope_id, '*', array_agg(distinct kind_id order by kind_id)
    from measured, unnest(kind_ids) as kind_id
    where currency <> '' and exists (select from rates)
    group by scope_id
    having count(distinct currency) > 1
  ),
  -- Many scopes have the same offers, such as a region and its only country. Those are added up once.
  asked as materialized (
    select row_number() over ()::int as set_id, array_agg(scope_id) as scope_ids, currency, kind_ids
    from (select * from measured union all select * from mixed) scope
    group by currency, kind_ids
  ),
  -- An offer is in many sets. Those of one GPU and market seldom have so many spans that they must be read in slices.
  batches as (
    select array_agg(row(set_id, kind_ids, nullif(replace(currency, '*', 'EUR'), ''), currency = '*')::offer_set) as sets
    from asked
    group by (select (gpu, market) from offer_kinds where id = kind_ids[1])
  ),
  made as materialized (
    select unnest(scope_ids) as scope_id, currency, (summary).*
    from batches
    cross join summarize(
      sets, (select rates_to('EUR', period.since, period.until)), array(select generate_series(period.since, period.until, period.step))
    )
    join asked using (set_id)
  ),
  combined as (
    select scope_id, coalesce(prices.currency, '') as currency, stock.currency is not null as tells_stock, hidden,
      coalesce(stock.in_stock, '{}') as in_stock, in_stock_micros, offer_micros,
      prices.price_micros, prices.best_price_micros, prices.min_prices
    from (select * from made where currency <> '') prices
    full join (select * from made where currency = '') stock using (scope_id, hidden, in_stock_micros, offer_micros)
  ),
  compared as (
    select *, nullif(min(scope_id) over same_figures, scope_id) as same_as
    from combined
    window same_figures as (
      partition by currency, price_micros, offer_micros, in_stock_micros, best_price_micros, min_prices, hidden, in_stock
    )
  )
  insert into summaries
  select scope_id, period.id, currency, tells_stock, hidden, in_stock, in_stock_micros, nullif(offer_micros, in_stock_micros),
    price_micros, nullif(best_price_micros, price_micros), min_prices, null
  from compared
  where same_as is null
  union all
  select scope_id, period.id, currency, tells_stock, '{}', '{}', null, null, null, null, null, same_as
  from compared
  where same_as is not null
  order by scope_id
$$;

-- Makes the summaries of one period that lacks them, the latest first. Returns how many periods are left to do.
create function update_summaries() returns int
language plpgsql set search_path = gpuledger_private, pg_temp set work_mem = '32MB' as $$
declare
  changed_since timestamptz;
  next record;
  period summary_periods;
begin
  perform pg_advisory_xact_lock(hashtext('gpuledger summaries'));

  with seen as (delete from history_changes returning since) select min(since) into changed_since from seen;
  update summary_periods set until = greatest(since, date_bin(step, changed_since, 'epoch')) where until > changed_since;
  delete from summary_periods where (step, since) not in (select step, since from due_periods);

  select due.*, count(*) over () as periods into next
  from due_periods due
  where not exists (select from summary_periods where (step, since) = (due.step, due.since) and until >= due.until)
  order by due.until desc, due.step
  limit 1;
  if not found then
    return 0;
  end if;

  delete from summary_periods where (step, since) = (next.step, next.since);
  insert into summary_periods (step, since, until) values (next.step, next.since, next.until) returning * into period;
  perform store_summaries(period);
  return next.periods - 1;
end $$;
