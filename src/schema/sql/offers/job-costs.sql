-- Take a job of 12 GPUs for 100 hours, and an offer of 8 GPUs at 16 an hour, with extras of 1 and 720 prepaid hours.
-- It takes 2 machines, each paid for 720 hours, so its total is 2 * 720 * (16 + 1) = 24,480.
-- A job that needs 2,000 GB of memory takes 4 such machines, if each GPU has 80 GB.
create or replace function gpuledger.job_costs(
  gpus_needed int, duration interval, {{parameters: offer to max_gpu_count}}, in_currency text default 'USD',
  memory_needed_gb numeric default null
) returns table (
  rank bigint, total_cost numeric, ranked_currency text, gpu text, market text, provider text, source text,
  machines int, gpu_count int, paid_hours numeric, own_total_cost numeric, price_per_gpu_hour numeric,
  extras_per_hour numeric, currency text, prepaid_hours numeric, is_interconnected boolean, interconnect_type text,
  is_list_price boolean, is_stock_confirmed boolean, in_stock_ratio float8,
  offer_id text, cloud_id text, region text, data_center text, country text, total_gpu_memory_gb bigint
)
language sql stable as $$
  select check_that(gpus_needed > 0 and duration > '0', 'gpus_needed and duration must be above zero'),
    check_that(coalesce(memory_needed_gb > 0, true), 'memory_needed_gb must be above zero');

  with fresh_time as (
    select feed.source, feed.feed,
      range_agg(tstzrange(period.fresh_since, period.fresh_until))
        * multirange(clamp_window(now() - interval '720 hours', now())) as fresh
    from feed_periods period
    join feeds feed on feed.id = period.feed_id
    group by feed.source, feed.feed
  ),
  month as materialized (select *, seconds_in(fresh) as seconds from fresh_time),
  ways as (
    select offer.*, machines, paid_hours,
      machines * paid_hours * (price_per_hour + coalesce(extras_per_hour, 0)) as total
    from ranked_offers(now(), pack_filters({{arguments: offer}}), in_currency) offer,
      lateral (
        -- After the prepaid hours, the hourly price goes on.
        select ceil(greatest(gpus_needed, memory_needed_gb / nullif(gpu_memory_gb, 0)) / gpu_count)::int,
          greatest(trim_scale(round(extract(epoch from duration) / 3600, 6)), prepaid_hours)
      ) order_size (machines, paid_hours)
    where state = 'known' and price_per_hour is not null and (memory_needed_gb is null or gpu_memory_gb > 0)
  )
  select row_number() over (partition by is_list(market), ranked_currency order by total * rate, machines, provider, offer_id),
    round(total * rate, 2), ranked_currency, gpu, market, provider, source,
    machines, gpu_count, paid_hours, round(total, 2), price_per_gpu_hour, extras_per_hour, currency, prepaid_hours,
    -- Machines that are rented one by one may or may not share the interconnect that each of them has.
    case when machines = 1 then true when interconnect_type is null and interconnect_gbps is null then false end,
    interconnect_type, is_list(market), machines = 1 and not is_list(market),
    case when not is_list(market) then (
      select coalesce(sum(seconds_between(greatest(valid_from, lower(fresh)), least(valid_to, upper(fresh)))), 0)
      from spans_during(ways.key, lower(fresh), upper(fresh))
      where stock <> 'unavailable'
    ) / nullif(seconds, 0) end,
    offer_id, cloud_id, region, data_center, country, machines::bigint * gpu_count * gpu_memory_gb
  from ways
  left join month using (source, feed)
  order by is_list(market), ranked_currency is distinct from upper(in_currency), ranked_currency, 1;
$$;
comment on function gpuledger.job_costs is
  'Each way to rent some GPUs, or some GPU memory, now for a while, by what would be paid in all. List prices are'
  ' ranked apart. The cost is machines × paid_hours × (price + extras). is_interconnected is NULL for several machines'
  ' that may not share their interconnect. in_stock_ratio is over the last 30 days.'
  ' Never NULL: rank, total_cost, own_total_cost, gpu, market, source, machines, gpu_count, is_list_price.';
