create or replace view gpuledger.exchange_rates as
select distinct on (currency, date) date, currency, per_euro from rates order by currency, date, feed_id desc;
comment on view gpuledger.exchange_rates is 'What one euro was worth in each currency, on each day that has a rate.';

-- Returns the rate of each UTC day that has one, from the day of "since" to that of "until". Both currencies' values are
-- those of one date. There are none on weekends and holidays, so that date may be up to a week before the day.
create function rates_between(from_currency text, to_currency text, since timestamptz, until timestamptz)
returns table (day timestamptz, rate numeric, date date)
language sql stable as $$
  select distinct on (day) day, rate, date
  from (
      select date, max(value) filter (where code = to_currency) / max(value) filter (where code = from_currency) as rate
      from gpuledger.exchange_rates, lateral (values (currency, per_euro), ('EUR', 1)) with_euro (code, value)
      where currency in (from_currency, to_currency)
        and date between (since at time zone 'UTC')::date - 7 and (until at time zone 'UTC')::date
      group by date
    ) published,
    lateral (select (date + generate_series(0, 7))::timestamp at time zone 'UTC') usable (day)
  where rate is not null and day > since - interval '24 hours' and day <= until
  order by day, date desc
$$;

create or replace function gpuledger.exchange_rate(from_currency text, to_currency text, at timestamptz default now())
returns numeric
language sql stable as $$
  select case when upper(from_currency) = upper(to_currency) then 1 else (
    select rate from rates_between(upper(from_currency), upper(to_currency), at, at)
  ) end
$$;
comment on function gpuledger.exchange_rate is
  'What one unit of a currency is worth in another, at the latest rate of the week before a time. NULL if there is none.';

-- What one unit of a currency was worth in another on each of some days. "rated" is all the time that has a rate.
create type daily_rates as (currency text, days timestamptz[], rates float8[], rated tstzmultirange);

create function rate_at(daily daily_rates, at timestamptz) returns float8
language sql immutable parallel safe
return case when (daily).rated @> at then (daily).rates[width_bucket(at, (daily).days)] end;

create view offer_currencies as select unnest(currencies) as currency from offer_kinds union select 'EUR';

-- Returns the rates from each currency of the offers to one currency, or NULL if none is asked for. The first is that
-- currency's own, for the whole window. Its last moment counts too, as that is the time of the best price.
create function rates_to(in_currency text, since timestamptz, until timestamptz) returns daily_rates[]
language sql stable strict as $$
  select row(in_currency, '{-infinity}', '{1}', multirange(tstzrange(since, just_after(until))))::daily_rates || array(
    select row(
      currency, array_agg(day order by day), array_agg(rate::float8 order by day),
      coalesce(range_agg(tstzrange(day, day + interval '24 hours')) filter (where day is not null), '{}')
    )::daily_rates
    from offer_currencies
    left join rates_between(currency, in_currency, since, until) on true
    where currency not in (in_currency, '')
    group by currency
  )
$$;

-- Returns the days on which a conversion by way of the euro may differ from the direct one, because the latest rates
-- of the two currencies have different dates.
create function days_of_uneven_rates(in_currency text, within tstzrange) returns tstzmultirange
language sql stable strict as $$
  select range_agg(tstzrange(day, day + interval '24 hours'))
  from (
    select day
    from (select currency from offer_currencies union select in_currency) used,
      rates_between(currency, 'EUR', lower(within), upper(within))
    where in_currency <> 'EUR'
    group by day
    having min(date) < max(date)
  ) uneven
$$;

-- Cuts all time into the periods of each rate from one currency to another. The rate is NULL for the time that has none.
create function rate_periods(from_currency text, to_currency text, within tstzrange) returns table (rate numeric, periods tstzmultirange)
language sql stable rows 10 as $$
  with rated as (
    select 1 as rate, '{(,)}'::tstzmultirange as periods where from_currency = to_currency
    union all
    select rate, range_agg(tstzrange(day, day + interval '24 hours'))
    from rates_between(from_currency, to_currency, lower(within), upper(within))
    where from_currency <> to_currency
    group by rate
  )
  select * from rated
  union all
  select null, '{(,)}' - coalesce(range_agg(periods), '{}') from rated having from_currency is distinct from to_currency
$$;
