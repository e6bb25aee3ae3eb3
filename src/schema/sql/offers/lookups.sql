-- Every question about offers finds them in the same way: first their kinds, then those that were there at the time,
-- and only then their spans. "limit" and "offset 0" hold the planner to index lookups for each offer, whose cost does
-- not grow with history.

-- A list price is a published price from a source that says nothing of stock. It is stored like an offer in stock.
create function is_list(market text) returns boolean
language sql immutable parallel safe
return market in ('list', 'list_spot', 'list_community', 'list_reserved');

create function per_gpu(price numeric, gpu_count int) returns numeric
language sql immutable parallel safe
return round(price / nullif(gpu_count, 0), 6);

-- An offer that has gone stale may still be there, so for this long it hides what it could change.
create function stale_offers_count_for() returns interval
language sql immutable parallel safe
return interval '6 hours';

-- Returns the wanted offers that were listed at any time from "since" to "until", both included.
create function wanted_offers(wanted filters, since timestamptz, until timestamptz)
returns table (key bigint, kind_id bigint, feed_id int, gpu text, market text, provider text, gpu_count int)
-- Only a plan for these very times can tell that most offers are long gone.
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
begin return query
  select lifetime.key, kind.id, kind.feed_id, kind.gpu, kind.market, kind.provider, kind.gpu_count
  from (select * from offer_lifetimes where listed_until >= since and first_seen_at <= until offset 0) lifetime
  join wanted_kinds(wanted) kind on kind.id = lifetime.kind_id;
end $$;

-- Returns an offer's last span that began before a time. The few open spans have an index that is much quicker.
create function span_before(offer_key bigint, until timestamptz) returns setof offer_spans
language sql stable as $$
  select * from offer_spans where key = offer_key and closed_as is null and valid_from < until
  union all
  (select * from offer_spans where key = offer_key and valid_from < until order by valid_from desc limit 1)
  limit 1
$$;

-- Returns the spans that say something of an offer in a period: the last before it, and those that begin in it.
create function spans_during(offer_key bigint, since timestamptz, until timestamptz) returns setof offer_spans
language sql stable as $$
  select span.*
  from span_before(offer_key, until) last,
    lateral (
      select last.*
      union all
      -- Most offers do not change in a short period, and need no second lookup.
      select * from offer_spans
      where last.valid_from > since and key = offer_key and valid_from < last.valid_from
        and valid_from >= coalesce((select max(valid_from) from offer_spans where key = offer_key and valid_from <= since), since)
      offset 0
    ) span
$$;
