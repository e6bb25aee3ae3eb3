-- Stores what a Recorder has worked out, unless the feed has changed since the recorder read it. Being one
-- statement, it holds its lock only while the server is working, whatever becomes of the client.
create or replace function gpuledger_private.write_changes(rows jsonb) returns boolean
language plpgsql
-- Plans are cached, and one made while a table was small must not scan it once it is large.
set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off set jit = off
set search_path = gpuledger_private, pg_temp
as $$
declare
  saved constant feeds := jsonb_populate_record(null::feeds, rows -> 'feed');
begin
  update feeds
  set version = version + 1, last_snapshot_at = saved.last_snapshot_at, retired_at = saved.retired_at,
    fresh_since = saved.fresh_since, fresh_until = saved.fresh_until
  where id = saved.id and version = saved.version;
  if not found then
    return false;
  end if;

  insert into polls select * from jsonb_populate_recordset(null::polls, rows -> 'polls');
  update coverage set gap_until = greatest(fresh_until, saved.fresh_since)
  where feed_id = saved.id and gap_until = 'infinity';
  insert into coverage select * from jsonb_populate_recordset(null::coverage, rows -> 'coverage');

  if saved.kind = 'offers' then
    insert into offers select * from jsonb_populate_recordset(null::offers, rows -> 'offers')
    on conflict (key) do update
    set regions = array(select distinct unnest(offers.regions || excluded.regions)),
      currencies = array(select distinct unnest(offers.currencies || excluded.currencies))
    where not (offers.regions @> excluded.regions and offers.currencies @> excluded.currencies);

    -- In key order, as feeds share terms and two of them could otherwise deadlock.
    insert into offer_terms
    select key, region, extras_per_hour, interconnect_type, interconnect_gbps, prepaid_hours, is_variable_price,
      vcpus, memory_gb, disk_gb, (details #>> '{}')::jsonb
    from jsonb_populate_recordset(null::offer_terms, rows -> 'offer_terms')
    order by key
    on conflict do nothing;

    update offer_spans span set valid_to = ended.valid_to, closed_at = ended.closed_at, closed_as = ended.closed_as
    from jsonb_populate_recordset(null::offer_spans, rows #> '{offer_spans,ended}') ended
    where (span.key, span.valid_from) = (ended.key, ended.valid_from);
    insert into offer_spans select * from jsonb_populate_recordset(null::offer_spans, rows #> '{offer_spans,begun}');
  else
    insert into clusters
    select key, saved.id, cluster_id from jsonb_populate_recordset(null::clusters, rows #> '{cluster_spans,begun}')
    on conflict do nothing;

    update cluster_spans span set valid_to = ended.valid_to, closed_at = ended.closed_at, closed_as = ended.closed_as
    from jsonb_populate_recordset(null::cluster_spans, rows #> '{cluster_spans,ended}') ended
    where (span.key, span.valid_from) = (ended.key, ended.valid_from);
    insert into cluster_spans
    select * from jsonb_populate_recordset(null::cluster_spans, rows #> '{cluster_spans,begun}');

    insert into replicas
    select key, saved.id, cluster_id, replica_id
    from jsonb_populate_recordset(null::replicas, rows #> '{replica_spans,begun}')
    on conflict do nothing;

    update replica_spans span set valid_to = ended.valid_to, closed_at = ended.closed_at, closed_as = ended.closed_as
    from jsonb_populate_recordset(null::replica_spans, rows #> '{replica_spans,ended}') ended
    where (span.key, span.valid_from) = (ended.key, ended.valid_from);
    insert into replica_spans
    select * from jsonb_populate_recordset(null::replica_spans, rows #> '{replica_spans,begun}');

    insert into replica_gauges select * from jsonb_populate_recordset(null::replica_gauges, rows -> 'replica_gauges')
    on conflict (key) do update
    set failed_health_checks = excluded.failed_health_checks, last_health_check_at = excluded.last_health_check_at,
      disk_used_bytes = excluded.disk_used_bytes, disk_total_bytes = excluded.disk_total_bytes,
      disk_sampled_at = excluded.disk_sampled_at;
    insert into disk_samples select * from jsonb_populate_recordset(null::disk_samples, rows -> 'disk_samples');
  end if;
  return true;
end $$;
