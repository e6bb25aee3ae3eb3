-- Takes a list of [filter, spelling, name]. Rows go in in order, as two writers could otherwise deadlock.
create function add_aliases(spellings jsonb) returns void
language sql set search_path = gpuledger_private, pg_temp as $$
  insert into aliases (filter, alias, name)
  select distinct spelling ->> 0, squeeze_name(spelling ->> 0, spelling ->> 1), spelling ->> 2
  from jsonb_array_elements(spellings) as spelling
  -- An index cannot hold a name of any length. A filter still finds such a name when it is given exactly.
  where octet_length(spelling::text) < 2000
  order by 1, 2, 3
  on conflict do nothing
$$;

-- Stores the aliases and the terms, which belong to no one feed.
create function save_shared_rows(rows jsonb) returns void
language plpgsql set search_path = gpuledger_private, pg_temp as $$
begin
  if rows -> 'aliases' <> '[]' then
    perform add_aliases(rows -> 'aliases');
  end if;

  -- Terms go in in the order of their keys, as two feeds could otherwise deadlock.
  insert into offer_terms (
    key, columns_digest, extras_per_hour, interconnect_type, interconnect_gbps, prepaid_hours, is_variable_price,
    vcpus, memory_gb, disk_gb, details
  )
  select key, columns_digest, extras_per_hour, interconnect_type, interconnect_gbps, prepaid_hours, is_variable_price,
    vcpus, memory_gb, disk_gb, (details #>> '{}')::jsonb
  from jsonb_populate_recordset(null::offer_terms, rows -> 'offer_terms')
  order by key
  on conflict do nothing;
end $$;

create function save_offers(rows jsonb) returns void
language plpgsql as $$
declare
  to_index bigint[];
begin
  insert into offers select * from jsonb_populate_recordset(null::offers, rows -> 'offers')
  on conflict (key) do update
  set currencies = array(select distinct unnest(offers.currencies || excluded.currencies))
  where not offers.currencies @> excluded.currencies;

  -- An offer takes the source's latest words, unless they leave out a memory that was stated before.
  update offers offer
  set stated_provider = latest.stated_provider, provider = latest.provider, stated_gpu = latest.stated_gpu,
    gpu = latest.gpu, gpu_model = latest.gpu_model, gpu_memory_gb = latest.gpu_memory_gb,
    form_factor = latest.form_factor
  from jsonb_populate_recordset(null::offers, rows -> 'offers') latest
  where offer.key = latest.key
    and (offer.stated_gpu, offer.stated_provider) is distinct from (latest.stated_gpu, latest.stated_provider)
    and (
      latest.gpu_memory_gb is not distinct from offer.gpu_memory_gb
      or latest.stated_gpu ? 'memory_gb' or not offer.stated_gpu ? 'memory_gb'
    );

  {{save spans in offer_spans}};

  insert into history_changes values ((rows #>> '{polls,0,started_at}')::timestamptz);
  -- A change of price alone changes no lifetime.
  to_index := array(
    select distinct (edit ->> 'key')::bigint
    from jsonb_path_query_array(
      rows -> 'offer_spans', '$.*[*] ? (@.stock_changed == true || @.closed_as == "gone" || @.closed_as == "unknown")'
    ) as spans, jsonb_array_elements(spans || (rows -> 'offers')) as edit
  );
  if to_index <> '{}' then
    perform index_offers(to_index);
  end if;
end $$;

-- Takes the edits of some clusters' spans, and notes each one that gives a cluster another name or ends its listing.
create function save_cluster_names(edits jsonb) returns void
language plpgsql as $$
begin
  insert into cluster_names (key, named_at, feed_id, cluster_id, name)
  select key, named_at, feed_id, cluster_id, name
  from (
    select key, named_at, name,
      lag(name, 1, (select name from cluster_names where key = edit.key order by named_at desc limit 1))
        over (partition by key order by named_at) as previous_name
    from (
      select key, valid_from, cluster from jsonb_populate_recordset(null::cluster_spans, edits -> 'begun')
      union all
      select key, closed_at, null from jsonb_populate_recordset(null::cluster_spans, (edits -> 'begun') || (edits -> 'ended'))
      where closed_as in ('gone', 'unknown')
    ) edit (key, named_at, name)
  ) named
  join clusters using (key)
  where name is distinct from previous_name;
end $$;

create function save_use(rows jsonb) returns void
language plpgsql as $$
begin
  insert into use_periods select * from jsonb_populate_recordset(null::use_periods, rows -> 'use_periods');
  delete from open_use where key = any (array(select jsonb_array_elements_text(rows -> 'ended_use')::bigint));
  insert into open_use select * from jsonb_populate_recordset(null::open_use, rows -> 'open_use')
  on conflict (key) do update
  set valid_from = excluded.valid_from, valid_to = excluded.valid_to,
    allocated_gpu_seconds = excluded.allocated_gpu_seconds, busy_gpu_seconds = excluded.busy_gpu_seconds,
    -- The marks of a period only grow, and are sent only when they have.
    allocated_marks = coalesce(excluded.allocated_marks, case when open_use.valid_from = excluded.valid_from then open_use.allocated_marks end),
    busy_marks = coalesce(excluded.busy_marks, case when open_use.valid_from = excluded.valid_from then open_use.busy_marks end),
    gpus_allocated = excluded.gpus_allocated, gpus_busy = excluded.gpus_busy, ceilings = excluded.ceilings;
end $$;

create function save_clusters(feed_id int, rows jsonb) returns void
language plpgsql as $$
begin
  insert into clusters
  select key, save_clusters.feed_id, cluster_id
  from jsonb_populate_recordset(null::clusters, rows #> '{cluster_spans,begun}')
  on conflict do nothing;

  {{save spans in cluster_spans}};
  perform save_cluster_names(rows -> 'cluster_spans');

  insert into replicas
  select key, save_clusters.feed_id, cluster_id, replica_id, cluster_key
  from jsonb_populate_recordset(null::replicas, rows #> '{replica_spans,begun}')
  on conflict do nothing;

  {{save spans in replica_spans}};

  {{save spans in vacancy_spans}};

  insert into replica_gauges select * from jsonb_populate_recordset(null::replica_gauges, rows -> 'replica_gauges')
  on conflict (key) do update
  set failed_health_checks = excluded.failed_health_checks, last_health_check_at = excluded.last_health_check_at,
    disk_used_bytes = excluded.disk_used_bytes, disk_total_bytes = excluded.disk_total_bytes,
    disk_sampled_at = excluded.disk_sampled_at;
  insert into disk_samples select * from jsonb_populate_recordset(null::disk_samples, rows -> 'disk_samples');

  insert into gpu_error_events select * from jsonb_populate_recordset(null::gpu_error_events, rows -> 'gpu_error_events')
  on conflict (key, seen_at, gpu_id, code) do update set cleared_at = excluded.cleared_at;
  perform save_use(rows);
end $$;

-- Stores what a Recorder has worked out, unless the feed has changed since the recorder read it. Being one
-- statement, it holds its lock only while the server is working, whatever becomes of the client.
create function save_changes(rows jsonb) returns boolean
language plpgsql
-- Plans are cached, and one made while a table was small must not scan it once it is large.
set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off
set search_path = gpuledger_private, pg_temp
as $$
declare
  saved constant feeds := jsonb_populate_record(null::feeds, rows -> 'feed');
begin
  update feeds
  set version = version + 1, last_snapshot_at = saved.last_snapshot_at, retired_at = saved.retired_at,
    fresh_since = saved.fresh_since, fresh_until = saved.fresh_until, may_hold_merged_offers = false,
    revision = saved.revision, unread_clusters = saved.unread_clusters
  where id = saved.id and version = saved.version;
  if not found then
    return false;
  end if;

  insert into polls select * from jsonb_populate_recordset(null::polls, rows -> 'polls');
  update coverage set gap_until = greatest(fresh_until, saved.fresh_since)
  where feed_id = saved.id and gap_until = 'infinity';
  insert into coverage select * from jsonb_populate_recordset(null::coverage, rows -> 'coverage');
  perform save_shared_rows(rows);

  case saved.kind
    when 'offers' then perform save_offers(rows);
    when 'clusters' then perform save_clusters(saved.id, rows);
    when 'rates' then
      insert into rates select * from jsonb_populate_recordset(null::rates, rows -> 'rates')
      on conflict (currency, date, feed_id) do update set per_euro = excluded.per_euro;
  end case;
  return true;
end $$;
