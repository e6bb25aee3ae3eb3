-- Moves polls into packs and out of them. feeds/packs.sql reads the packs.
-- Whoever packs or deletes polls holds the lock of imports, so that no poll moves while another is looking for it.

create function pack_numbers(numbers bigint[]) returns varbit
language plpgsql immutable as $$
declare
  width int := (select length(ltrim(max(number)::bit(64)::text, '0')) from unnest(numbers) number);
begin
  -- A list of another length would be misread. It comes about only if a row is changed by hand as it is being packed.
  if cardinality(numbers) <> 32 then
    raise exception 'Some polls were changed while they were being packed.';
  end if;
  return array_to_string(array(select right(number::bit(64)::text, width) from unnest(numbers) number), '')::varbit;
end $$;

create function milliseconds_in(length interval) returns bigint
language sql immutable
return extract(epoch from length) * 1000;

-- A poll stays a row unless a pack can hold it exactly. So do the polls of the day of a feed's last snapshot, as its
-- status is read from those, and as its next poll needs that day's row of snapshot_counts.
create function packable_polls(of_feed int) returns table (address tid, started_at timestamptz)
language sql stable
begin atomic
  select ctid, started_at from polls
  where feed_id = of_feed and outcome = 'ok' and error_kind is null
    and started_at < (select day_of(last_snapshot_at) from feeds where id = of_feed)
    and started_at = date_bin('1 millisecond', started_at, timestamptz 'epoch')
    and finished_at = date_bin('1 millisecond', finished_at, timestamptz 'epoch')
    and finished_at >= started_at and requests >= 0 and items >= 0 and rejected >= 0 and changes >= 0
  order by started_at;
end;

create view feeds_to_pack as
select id from feeds where exists (select from packable_polls(id) offset 31);

-- Packs a feed's oldest rows, and returns how many, and when the next began. It takes a week of them at most, or else a
-- single pack, so that the feeds can take turns. It packs none while an import or another packer is at work.
create function pack_polls(of_feed int, out size int, out next_at timestamptz)
language plpgsql set search_path = gpuledger_private, pg_temp
-- The planner expects few rows to be packable, and would read all of a feed's rows for each batch.
set enable_seqscan = off set enable_bitmapscan = off
as $$
declare
  addresses tid[];
  week_ends_at timestamptz;
begin
  if not pg_try_advisory_xact_lock(hashtext('gpuledger import')) then
    size := 0;
    return;
  end if;
  week_ends_at := (select started_at + interval '7 days' from packable_polls(of_feed) limit 1);
  addresses := array(select address from packable_polls(of_feed) where started_at < week_ends_at limit 16000);
  if cardinality(addresses) < 32 then
    addresses := array(select address from packable_polls(of_feed) limit 32);
  end if;
  addresses := trim_array(addresses, cardinality(addresses) % 32);

  with taken as (
    delete from polls where ctid = any (addresses) returning *
  ),
  numbered as (
    select *, (row_number() over (order by started_at) - 1) / 32 as pack from taken
  ),
  -- Every list of a pack is gathered in one pass over these rows, and so has them in the same order.
  placed as (
    select *, min(started_at) over (partition by pack) as first_at from numbered order by pack, started_at
  )
  insert into poll_packs (
    first_at, last_at, feed_id, start_offsets, durations, requests, items, rejected, changes, use_digests
  )
  select min(started_at), max(started_at), of_feed,
    pack_numbers(array_agg(milliseconds_in(started_at - first_at))),
    pack_numbers(array_agg(milliseconds_in(finished_at - started_at))),
    pack_numbers(array_agg(requests)), pack_numbers(array_agg(items)),
    pack_numbers(array_agg(rejected)), pack_numbers(array_agg(changes)),
    case when count(use_digest) > 0 then array_agg(use_digest) end
  from placed
  group by pack
  order by pack;

  size := cardinality(addresses);
  next_at := (select started_at from packable_polls(of_feed) limit 1);
end $$;

-- Makes rows again of each pack of a feed that begins at or before a time, and ends at or after it.
create function unpack_polls(of_feed int, at timestamptz) returns void
language plpgsql set search_path = gpuledger_private, pg_temp as $$
begin
  if not exists (select from poll_packs where feed_id = of_feed and first_at <= at and last_at >= at) then
    return;
  end if;
  insert into polls (started_at, finished_at, feed_id, outcome, requests, items, rejected, changes, use_digest)
  select started_at, finished_at, feed_id, outcome, requests, items, rejected, changes, use_digest
  from all_polls
  where feed_id = of_feed and pack_first_at <= at and pack_last_at >= at;
  delete from poll_packs where feed_id = of_feed and first_at <= at and last_at >= at;
end $$;

-- Leaves a feed with no packed poll from since to until. Those that share a pack with a poll outside become rows.
create function clear_packs(of_feed int, since timestamptz, until timestamptz) returns int
language plpgsql set search_path = gpuledger_private, pg_temp as $$
declare
  deleted int;
begin
  delete from poll_packs where feed_id = of_feed and first_at >= since and last_at < until;
  get diagnostics deleted = row_count;
  perform unpack_polls(of_feed, since), unpack_polls(of_feed, until);
  return deleted * 32;
end $$;
