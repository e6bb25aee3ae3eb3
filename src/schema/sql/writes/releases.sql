-- A worker of an older release would write what this release does not mean. Every connection of gpuledger names its
-- release in application_name, which passes through connection poolers, so the tables can refuse such a worker.
create function refuse_other_releases() returns trigger
language plpgsql set search_path = gpuledger_private, pg_temp as $$
declare
  client constant text := current_setting('application_name');
  newest constant ledger := (select ledger from ledger);
begin
  if starts_with(client, 'gpuledger') and client <> newest.writer then
    raise sqlstate 'GL001' using message = format(
      'This database was migrated by a newer release (%s), so this one may not write to it. Upgrade gpuledger',
      newest.release
    );
  end if;
  return null;
end $$;

do $$
declare
  name text;
begin
  for name in select tablename from pg_tables where schemaname = 'gpuledger_private' loop
    execute format(
      'create trigger refuse_other_releases before insert or update or delete on %I execute function refuse_other_releases()',
      name
    );
  end loop;
end $$;
