-- In each of the row views, nothing is known from known_until to unknown_until.
--
-- They are for queries that choose spans. "offset 0" makes Postgres look up the identity of each, where it would
-- rather read every identity that there has ever been.
--
-- A feed that describes another source makes no cluster of its own. Only the "recorded" views have its spans. Of its
-- replicas, one with a provider or a price is a machine, which is paid for even while it is no node of that source.
create view recorded_cluster_rows as
select span.*, source, cluster_id, span.stated_gpu ->> 'name' as gpu_name,
  least(span.valid_to, feed.known_until) as known_until,
  coalesce(span.closed_at, retired_at, 'infinity') as unknown_until,
  is_describing
from cluster_spans span,
  lateral (select feed_id, cluster_id from clusters where key = span.key offset 0) identity,
  lateral (select source, known_until, retired_at, is_describing from feed_rows where id = identity.feed_id offset 0) feed;

create view recorded_replica_rows as
select span.*, source, cluster_id, replica_id, span.stated_gpu ->> 'name' as gpu_name,
  least(span.valid_to, feed.known_until) as known_until,
  coalesce(span.closed_at, retired_at, 'infinity') as unknown_until,
  is_describing, is_describing and (provider is not null or price_per_hour is not null) as is_machine
from replica_spans span,
  lateral (select feed_id, cluster_id, replica_id from replicas where key = span.key offset 0) identity,
  lateral (select source, known_until, retired_at, is_describing from feed_rows where id = identity.feed_id offset 0) feed;

create view cluster_rows as select * from recorded_cluster_rows where not is_describing;

create view replica_rows as select * from recorded_replica_rows where not is_describing;

create view vacancy_rows as
select span.*, source, cluster_id,
  least(span.valid_to, feed.known_until) as known_until,
  coalesce(span.closed_at, retired_at, 'infinity') as unknown_until
from vacancy_spans span,
  lateral (select feed_id, cluster_id from clusters where key = span.cluster_key offset 0) identity,
  lateral (select source, known_until, retired_at from feed_rows where id = identity.feed_id and not is_describing offset 0) feed;

-- These return every open span, and the closed ones that reach into a period. Each half has its own index.
create function recorded_cluster_rows_around(period tstzrange) returns setof recorded_cluster_rows
language sql stable as $$
  select * from recorded_cluster_rows where closed_as is null
  union all
  select * from recorded_cluster_rows where closed_as is not null and tstzrange(valid_from, closed_at) && period
$$;

create function recorded_replica_rows_around(period tstzrange) returns setof recorded_replica_rows
language sql stable as $$
  select * from recorded_replica_rows where closed_as is null
  union all
  select * from recorded_replica_rows where closed_as is not null and tstzrange(valid_from, closed_at) && period
$$;

create function vacancy_rows_around(period tstzrange) returns setof vacancy_rows
language sql stable as $$
  select * from vacancy_rows where closed_as is null
  union all
  select * from vacancy_rows where closed_as is not null and tstzrange(valid_from, closed_at) && period
$$;

create function cluster_rows_around(period tstzrange) returns setof recorded_cluster_rows
language sql stable as $$
  select * from recorded_cluster_rows_around(period) where not is_describing
$$;
