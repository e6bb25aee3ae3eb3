-- Counting a year of polls takes seconds, so snapshot_counts follows each statement that adds or deletes some.
create function count_snapshots() returns trigger
language plpgsql set search_path = gpuledger_private, pg_temp as $$
declare
  changes snapshot_counts[];
begin
  if tg_table_name = 'polls' then
    changes := array(
      select (feed_id, day, count(*))::snapshot_counts
      from changed, day_of(started_at) as day
      where outcome <> 'failed'
      group by feed_id, day
    );
  else
    changes := array(
      select (feed_id, day, count(*))::snapshot_counts
      from changed, packed_starts(first_at, start_offsets), day_of(started_at) as day
      group by feed_id, day
    );
  end if;

  insert into snapshot_counts as counted (feed_id, day, snapshots)
  select feed_id, day, case tg_op when 'INSERT' then snapshots else -snapshots end
  from unnest(changes)
  order by feed_id, day
  on conflict (feed_id, day) do update set snapshots = counted.snapshots + excluded.snapshots;

  if tg_op = 'DELETE' then
    delete from snapshot_counts counted using unnest(changes) change
    where (counted.feed_id, counted.day) = (change.feed_id, change.day) and counted.snapshots = 0;
  end if;
  return null;
end $$;

create trigger count_added_snapshots after insert on polls
referencing new table as changed execute function count_snapshots();

create trigger count_deleted_snapshots after delete on polls
referencing old table as changed execute function count_snapshots();

create trigger count_added_snapshots after insert on poll_packs
referencing new table as changed execute function count_snapshots();

create trigger count_deleted_snapshots after delete on poll_packs
referencing old table as changed execute function count_snapshots();
