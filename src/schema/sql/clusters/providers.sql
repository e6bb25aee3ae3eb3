-- Reliability per provider gives each replica's time to the provider that `spend` names for it. That can change within a
-- span, as when a contract is renewed with another provider.

-- Cuts all time into periods for each replica that was charged for in a window. A provider keeps the replica until the
-- next one is paid, so that time which is in no charge, such as a preemption, has a provider too.
create function provider_periods(within tstzrange, contracts jsonb) returns table (key bigint, provider text, period tstzrange)
language sql stable set work_mem = '64MB' set enable_sort = on as $$
  with paid as (
    select key, provider, range_agg(rented) as periods
    from charges(monthly_bills(lower(within), upper(within), 'UTC', contracts), pack_filters())
    where key is not null
    group by 1, 2
  )
  select key, provider,
    tstzrange(case when row_number() over in_order > 1 then lower(part) end, lead(lower(part)) over in_order)
  from paid, unnest(periods) as part
  window in_order as (partition by key order by lower(part), provider)
$$;

-- Returns the spans of `replica_time`, cut where their provider changes. The time in which a replica was not seen goes
-- with the last part of its span.
create function provider_time(within tstzrange, wanted filters, contracts jsonb) returns setof timed_span
language sql stable as $$
  with paid as materialized (select * from provider_periods(within, contracts))
  select key, cluster_key, valid_from, outage_started_at, source, cluster_id, cluster, replica_id, node_id, node_hostname,
    region, gpu, gpu_count, state, status, status_reason, part.since, part.until,
    case when state = 'up' then seconds else 0 end,
    case when state = 'down' then seconds else 0 end,
    case when state = 'starting' then seconds else 0 end,
    case when state = 'unknown' then seconds else 0 end + case when is_last then unseen_seconds else 0 end,
    case when state = 'maintenance' then seconds else 0 end,
    coalesce(paid.provider, span.provider, source), is_preempted, reports_faults
  from replica_time(within, wanted) span
  left join paid using (key),
    lateral (select greatest(span.since, lower(period)), least(span.until, upper(period))) part (since, until),
    lateral (
      select seconds_between(part.since, part.until),
        unknown_seconds - case when state = 'unknown' then seconds_between(span.since, span.until) else 0 end,
        coalesce(period @> greatest(span.since, just_before(span.until)), true)
    ) length (seconds, unseen_seconds, is_last)
  where seconds > 0 or is_last
$$;

-- Returns the time in which each provider's replicas were missing.
create function missing_by_provider(within tstzrange, wanted filters, contracts jsonb)
returns table (provider text, seconds float8, gpu_count int)
language plpgsql stable set work_mem = '64MB' as $$
#variable_conflict use_column
begin return query
  with vacancy as materialized (
    select key, source, provider, replicas_missing, gpu_count,
      greatest(valid_from, lower(within)) as since, least(known_until, upper(within)) as until
    from vacancy_rows_around(within)
    where replicas_missing > 0 and valid_from < upper(within) and known_until > lower(within)
      and ({{unset: sources, clusters}} or cluster_key in (select wanted_cluster_keys(wanted)))
      and {{conditions: gpus}}
  ),
  paid as materialized (select * from provider_periods(within, contracts) where exists (select from vacancy))
  select coalesce(paid.provider, vacancy.provider, source),
    replicas_missing * seconds_between(greatest(since, lower(period)), least(until, upper(period))), gpu_count
  from vacancy
  left join paid on paid.key = vacancy.key and period && tstzrange(since, until);
end $$;
