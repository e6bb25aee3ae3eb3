create or replace view gpuledger.disk_usage as
select sample.time, replica.source, replica.cluster_id, replica.cluster, replica.replica_id,
  sample.used_bytes, sample.total_bytes
from (
  select member.key, feed.source, member.cluster_id, member.replica_id,
    (select cluster from replica_spans where key = member.key order by valid_from desc limit 1)
  from replicas member
  join feeds feed on feed.id = member.feed_id and describes is null
  -- This makes Postgres look the name up once for each replica, and not once for each sample.
  offset 0
) replica
join disk_samples sample on sample.key = replica.key;
comment on view gpuledger.disk_usage is 'Each replica''s disk use, sampled every 15 minutes at most.';

-- A week of 400 replicas has a quarter of a million samples. So a chart reads disk_peaks, which the triggers below
-- keep in step with the samples.

create function half_hour_of(at timestamptz) returns timestamptz
language sql immutable parallel safe
return date_bin('30 minutes', at, timestamptz 'epoch');

create function used_ratio(used_bytes bigint, total_bytes bigint) returns float8
language sql immutable parallel safe
return used_bytes::float8 / nullif(total_bytes, 0);

-- Returns the samples of a period, each as a peak of its own.
create function sampled_ratios(since timestamptz, until timestamptz) returns setof disk_peaks
language sql stable as $$
  select time, cluster_key, used_ratio(used_bytes, total_bytes)
  from disk_samples sample, lateral (select cluster_key from replicas where key = sample.key offset 0) replica
  where since < until and time >= since and time < until
$$;

create function raise_disk_peaks() returns trigger
language plpgsql set search_path = gpuledger_private, pg_temp as $$
begin
  insert into disk_peaks as peak
  select half_hour_of(time), cluster_key, max(used_ratio(used_bytes, total_bytes))
  from added join replicas using (key)
  group by 1, 2
  on conflict (time, cluster_key) do update set used_ratio = greatest(peak.used_ratio, excluded.used_ratio);
  return null;
end $$;

-- A maximum cannot be taken back, so the peaks are made anew from what is left of their samples.
create function redo_disk_peaks() returns trigger
language plpgsql set search_path = gpuledger_private, pg_temp as $$
declare
  since timestamptz;
  until timestamptz;
  cluster_keys bigint[];
begin
  select half_hour_of(min(first)), half_hour_of(max(last)) + interval '30 minutes', array_agg(distinct cluster_key)
  into since, until, cluster_keys
  from (select key, min(time) as first, max(time) as last from deleted group by key) replica
  join replicas using (key);

  delete from disk_peaks where time >= since and time < until and cluster_key = any (cluster_keys);
  insert into disk_peaks as peak
  select half_hour_of(time), cluster_key, max(used_ratio) from sampled_ratios(since, until)
  where cluster_key = any (cluster_keys)
  group by 1, 2
  on conflict (time, cluster_key) do update set used_ratio = greatest(peak.used_ratio, excluded.used_ratio);
  return null;
end $$;

create trigger raise_disk_peaks after insert on disk_samples
referencing new table as added execute function raise_disk_peaks();

create trigger redo_disk_peaks after delete on disk_samples
referencing old table as deleted execute function redo_disk_peaks();

create or replace function gpuledger.disk_history(
  since timestamptz, until timestamptz, step interval, {{parameters: cluster}}
) returns table ("time" timestamptz, source text, cluster_id text, cluster text, max_used_ratio float8)
language plpgsql stable
-- The best way to read the samples depends on the window.
set plan_cache_mode = force_custom_plan
as $$
#variable_conflict use_column
declare
  edges constant timestamptz[] := bucket_edges(since, until, step);
  within constant tstzrange := clamp_window(since, until);
  wanted constant filters := pack_filters(within, {{arguments: cluster}});
  -- The peaks stand in for the whole half hours of the window, unless a bucket would cut through those.
  peaks constant tstzrange := case when extract(epoch from step) % 1800 = 0 then whole_buckets(within, '30 minutes') end;
  peaks_since constant timestamptz := coalesce(lower(peaks), upper(within));
  peaks_until constant timestamptz := coalesce(upper(peaks), upper(within));
begin
  return query
  with bucket as (
    select cluster_key, width_bucket(time, edges) as number, max(used_ratio) as used_ratio
    from (
      select * from sampled_ratios(lower(within), peaks_since)
      union all
      select * from disk_peaks where time >= peaks_since and time < peaks_until
      union all
      select * from sampled_ratios(peaks_until, upper(within))
    ) peak
    group by 1, 2
  ),
  series as (select cluster_key, array_agg(number) as numbers, array_agg(used_ratio) as ratios from bucket group by 1)
  select edges[number], source, cluster_id, cluster, used_ratio
  from series,
    lateral (select * from cluster_rows where key = series.cluster_key order by valid_from desc limit 1) latest,
    unnest(numbers, ratios) as point (number, used_ratio)
  where {{conditions: cluster}}
  order by 1, 2, 4, 3;
end $$;
comment on function gpuledger.disk_history is 'The fullest disk of each cluster, in each bucket that has a sample.';
