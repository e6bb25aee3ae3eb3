-- This has no join, as some of its callers forbid nested loops. One in a lookup would seem so costly to Postgres that it
-- could no longer tell their good plans from their bad ones.
create view cluster_feeds as
select key, cluster_id, (select source from feed_rows where id = feed_id),
  (select known_until from feed_rows where id = feed_id), (select retired_at from feed_rows where id = feed_id),
  (select is_describing from feed_rows where id = feed_id)
from clusters;

create function can_be_machine(provider text, price_per_hour numeric) returns boolean
language sql immutable parallel safe
return provider is not null or price_per_hour is not null;

create function is_list_price(price_per_hour numeric, details jsonb) returns boolean
language sql immutable parallel safe
return price_per_hour is not null and details @> '{"is_list_price": true}' is true;

-- In each of the row views, nothing is known from known_until to unknown_until.
--
-- They are for queries that choose spans. "offset 0" makes Postgres look up the identity of each, where it would
-- rather read every identity that there has ever been. Spans share few clusters, so Postgres remembers those as it goes. A
-- replica's id is looked up only where it is used, and a query that adds up many spans leaves that until it has done so.
--
-- A feed that describes another source makes no cluster of its own. Only the "recorded" views have its spans. Of its
-- replicas, one with a provider or a price is a machine, which is paid for even while it is no node of that source.
create view recorded_cluster_rows as
select span.*, source, cluster_id, span.stated_gpu ->> 'name' as gpu_name,
  least(span.valid_to, owner.known_until) as known_until,
  coalesce(span.closed_at, retired_at, 'infinity') as unknown_until,
  is_describing
from cluster_spans span, lateral (select * from cluster_feeds where key = span.key offset 0) owner;

create view replica_rows_without_id as
select span.*, source, cluster_id, span.stated_gpu ->> 'name' as gpu_name,
  least(span.valid_to, owner.known_until) as known_until,
  coalesce(span.closed_at, retired_at, 'infinity') as unknown_until,
  is_describing, is_describing and can_be_machine(provider, price_per_hour) as is_machine
from replica_spans span, lateral (select * from cluster_feeds where key = span.cluster_key offset 0) owner;

create view recorded_replica_rows as
select *, (select replica_id from replicas where key = span.key) from replica_rows_without_id span;

create view cluster_rows as select * from recorded_cluster_rows where not is_describing;

create view replica_rows as select * from recorded_replica_rows where not is_describing;

create view vacancy_rows as
select span.*, source, cluster_id,
  least(span.valid_to, owner.known_until) as known_until,
  coalesce(span.closed_at, retired_at, 'infinity') as unknown_until
from vacancy_spans span,
  lateral (select * from cluster_feeds where key = span.cluster_key and not is_describing offset 0) owner;

-- Returns the keys of the clusters that the filters on sources and clusters let through. Testing each span for one of
-- these is much quicker than comparing its names.
create function wanted_cluster_keys(wanted filters) returns setof bigint
language sql stable as $$
  select key from clusters join feeds on id = feed_id where {{conditions: sources, clusters}}
$$;

create function chosen_cluster_rows(wanted filters) returns setof recorded_cluster_rows
language sql stable as $$
  select * from recorded_cluster_rows where {{unset: sources, clusters}} or key in (select wanted_cluster_keys(wanted))
$$;

-- These return every open span, and the closed ones that reach into a period. Each half has its own index. Postgres
-- would not remember a cluster if a caller's conditions were mixed into its lookup, so "offset 0" keeps those out.
create function recorded_cluster_rows_around(period tstzrange, wanted filters default null) returns setof recorded_cluster_rows
language sql stable as $$
  select * from chosen_cluster_rows(wanted) where closed_as is null
  union all
  (select * from chosen_cluster_rows(wanted) where closed_as is not null and tstzrange(valid_from, closed_at) && period offset 0)
$$;

create function chosen_replica_rows(wanted filters, only_outages boolean, is_needed boolean) returns setof replica_rows_without_id
language sql stable as $$
  select * from replica_rows_without_id
  where is_needed and (not only_outages or outage_started_at is not null)
    and ({{unset: sources, clusters}} or cluster_key in (select wanted_cluster_keys(wanted)))
$$;

-- A caller's own conditions are tested only after each span's cluster has been looked up. These arguments are tested before,
-- which is much quicker. Of the filters, only those on sources and clusters count.
create function recorded_replica_rows_around(
  period tstzrange, wanted filters default null, only_outages boolean default false, is_needed boolean default true
) returns setof recorded_replica_rows
language sql stable as $$
  select *, (select replica_id from replicas where key = span.key)
  from (
    (select * from chosen_replica_rows(wanted, only_outages, is_needed) where closed_as is null offset 0)
    union all (
      select * from chosen_replica_rows(wanted, only_outages, is_needed)
      where closed_as is not null and tstzrange(valid_from, closed_at) && period
      offset 0
    )
  ) span
$$;

create function vacancy_rows_around(period tstzrange) returns setof vacancy_rows
language sql stable as $$
  select * from vacancy_rows where closed_as is null
  union all
  (select * from vacancy_rows where closed_as is not null and tstzrange(valid_from, closed_at) && period offset 0)
$$;

create function cluster_rows_around(period tstzrange, wanted filters default null) returns setof recorded_cluster_rows
language sql stable as $$
  select * from recorded_cluster_rows_around(period, wanted) where not is_describing
$$;
