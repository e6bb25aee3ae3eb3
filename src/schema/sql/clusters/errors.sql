-- An Xid is the number by which NVIDIA's driver reports an error. The class says what to make of it:
--
--   out_of_service   The GPU needs a reset, a reboot or a repair.
--   hardware         The hardware is at fault, but the GPU works on.
--   job              The program is the usual cause.
--   follow_up        It accompanies another code, which is the one to look at.
--
-- A code has no class where its number alone does not tell.
create view xid_meanings (code, class, meaning) as
values
  (8, 'job', 'The GPU stopped working on its queue'),
  (13, 'job', 'A program caused a fault in the graphics engine'),
  (31, 'job', 'A program touched GPU memory that it may not use'),
  (32, null, 'The commands that reached the GPU were corrupt'),
  (38, null, 'The driver''s firmware failed'),
  (43, 'job', 'A program was stopped after a fault of its own'),
  (45, 'follow_up', 'The driver cleaned up after a program that was ended'),
  (46, 'out_of_service', 'The GPU did not finish its work in time, and has stopped'),
  (48, 'out_of_service', 'Two bits of memory were wrong, which cannot be corrected'),
  (54, 'out_of_service', 'The card''s extra power is not connected'),
  (62, 'out_of_service', 'A controller inside the GPU has halted'),
  (63, 'hardware', 'A bad part of memory is being replaced by a spare'),
  (64, 'out_of_service', 'A bad part of memory could not be replaced by a spare'),
  (68, 'job', 'The video decoder had a fault'),
  (69, 'job', 'A program gave the graphics engine a command that is not valid'),
  (74, 'out_of_service', 'An NVLink connection has failed'),
  (79, 'out_of_service', 'The GPU has fallen off the PCIe bus'),
  (92, 'hardware', 'Memory errors are being corrected unusually often'),
  (94, 'hardware', 'A memory error could not be corrected, and hit only one program'),
  (95, 'out_of_service', 'A memory error could not be corrected, and hit all programs'),
  (109, 'out_of_service', 'The GPU took too long to switch between programs'),
  (110, 'out_of_service', 'The GPU has detected a security fault'),
  (119, 'out_of_service', 'The GPU''s system processor (GSP) did not answer in time'),
  (120, 'out_of_service', 'The GPU''s system processor (GSP) has failed'),
  (136, 'out_of_service', 'An NVLink connection could not be set up'),
  (140, 'out_of_service', 'The driver could not recover from a memory error'),
  (142, 'out_of_service', 'The video encoder has failed'),
  (143, 'out_of_service', 'The GPU could not be initialized'),
  (151, 'out_of_service', 'The keys of confidential computing could not be renewed'),
  (154, 'follow_up', 'The driver has named the remedy for another error'),
  (155, 'out_of_service', 'An NVLink connection was taken down unexpectedly'),
  (156, 'out_of_service', 'A part of the GPU has been taken out of use'),
  (158, 'out_of_service', 'The GPU has timed out, and cannot go on'),
  (171, 'follow_up', 'The memory error that was reported is in the card''s main memory'),
  (172, 'follow_up', 'The memory error that was reported is in memory on the chip')
union all
select code, null, 'NVLink 5 has reported an error, and only the kernel''s log says how serious it is'
from generate_series(144, 150) as code;

-- Returns the errors of a window, each with the key of the replica that it is told of. That is the node which its host
-- describes, or else the host itself. A code that two sources show for one node is told once.
create function placed_errors(since timestamptz, until timestamptz) returns table (replica_key bigint, event gpu_error_events)
language sql stable set enable_nestloop = off as $$
  with recent as materialized (select * from gpu_error_events where seen_at >= since and seen_at < until),
  link as materialized (
    select link.*
    from (select tstzrange(min(seen_at), max(seen_at), '[]') from recent having count(*) > 0) asked (period),
      node_links(period) link
  ),
  placed as materialized (
    select recent.*, node_key, row(recent.*)::gpu_error_events as event
    from recent
    left join link on host_key = key and periods @> seen_at
  ),
  repeated as (
    select placed.key, placed.seen_at, gpu_id, code
    from placed
    join link other on other.node_key = placed.node_key and other.host_key <> placed.key and other.periods @> seen_at
    where exists (
      select from gpu_error_events earlier
      where (key, gpu_id, code) = (other.host_key, placed.gpu_id, placed.code)
        and (seen_at, key) < (placed.seen_at, placed.key) and coalesce(cleared_at, 'infinity') > placed.seen_at
      offset 0
    )
  )
  select coalesce(node_key, key), event from placed where (key, seen_at, gpu_id, code) not in (select * from repeated)
$$;

create or replace function gpuledger.gpu_errors_between(
  since timestamptz, until timestamptz, {{parameters: replica}}
) returns table (
  seen_at timestamptz, source text, cluster_id text, cluster text, replica_id text,
  node_id text, node_hostname text, region text, gpu text, gpu_index int, gpu_id text,
  code int, class text, meaning text, is_age_known boolean, is_from_past boolean
)
language sql stable as $$
  select clamp_window(since, until);

  with asked as materialized (select pack_filters(clamp_window(since, until), {{arguments: replica}}) as wanted)
  select seen_at, source, cluster_id, cluster, replica_id, node_id, node_hostname, region, gpu, gpu_index, gpu_id,
    code, class, meaning, is_age_known, is_from_past
  from asked, placed_errors(greatest(since, gpuledger.pruned_before()), until) placed,
    lateral (select (placed.event).*) event
  left join xid_meanings using (code),
    lateral (
      -- A node may have been listed only a little after its host showed the error.
      (select * from recorded_replica_rows where key = replica_key and valid_from <= seen_at order by valid_from desc limit 1)
      union all
      (select * from recorded_replica_rows where key = replica_key order by valid_from limit 1)
      limit 1
    ) replica
  where {{conditions: replica}}
  order by seen_at, source, cluster_id, replica_id, gpu_index, gpu_id, code;
$$;
comment on function gpuledger.gpu_errors_between is
  'The Xids that GPUs began to show in a window, with their meaning. They are events, and never down time.'
  ' Never NULL: seen_at, source, cluster_id, cluster, replica_id, gpu_id, code, is_age_known, is_from_past.';

create or replace view gpuledger.gpu_errors as
select seen_at, source, cluster_id, cluster, replica_id, node_id, node_hostname, region, gpu, gpu_index, gpu_id,
  code, class, meaning, is_age_known, is_from_past
from gpuledger.gpu_errors_between('-infinity', 'infinity');
comment on view gpuledger.gpu_errors is 'Each Xid that a GPU began to show, with its meaning.';
