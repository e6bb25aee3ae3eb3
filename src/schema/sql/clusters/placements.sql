-- A placement is a GPU and a region. A cluster may have had a great many spans, but in few placements, so this skips through
-- the index from the digest of one to that of the next.
create view placement_digests as
select clusters.key, digest
from clusters,
  lateral (
    with recursive placement (digest) as (
      select min(hash_array_extended(array[gpu, region], 0)) from replica_spans where cluster_key = clusters.key
      union all
      select (
        select min(hash_array_extended(array[gpu, region], 0)) from replica_spans
        where cluster_key = clusters.key and hash_array_extended(array[gpu, region], 0) > digest
      )
      from placement
      where digest is not null
    )
    select digest from placement where digest is not null
  ) placement;

create view placements as
select gpu, region
from placement_digests placement,
  lateral (
    select gpu, region from replica_spans
    where cluster_key = placement.key and hash_array_extended(array[gpu, region], 0) = digest
    order by valid_from
    limit 1
  ) first;
