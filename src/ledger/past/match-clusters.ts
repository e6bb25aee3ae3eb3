/** Decides which cluster each cluster of a past continues: by id, or else by name, or else when each side has only one. */
import { eq, sql } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import { groupBy } from '../../model/groups.ts';
import { clusterNames, clusterSpans, clusters, replicas } from '../../schema/clusters.ts';
import type { FeedRow } from '../history.ts';
import { clusterKey, replicaKey } from '../keys.ts';
import { type Move, onlyTarget, outlasts, type Target } from './identities.ts';

type Named = {
  key: string;
  feed_id: number;
  cluster_id: string;
  /** Its names, the latest first. */
  names: string[];
  first_seen_at: Date;
  last_seen_ms: number;
};

export async function matchClusters(db: Database, past: FeedRow, targets: Target[]): Promise<Move[]> {
  const incoming = await loadClusters(db, { feed: past, firstAt: null, replaced: [] });
  const held: Named[] = [];
  for (const target of targets) held.push(...(await loadClusters(db, target)));
  const matches = pairClusters(incoming, held, targets);

  const members = groupBy(
    await db.select().from(replicas).where(eq(replicas.feed_id, past.id)),
    (row) => row.cluster_key,
  );
  return incoming.flatMap((cluster) => {
    const match = matches.get(cluster);
    const feed_id = match?.feed_id ?? onlyTarget(targets, targets, `the cluster "${cluster.names[0]}"`).feed.id;
    const { cluster_id } = match ?? cluster;
    const cluster_key = clusterKey(feed_id, cluster_id);
    const place = { feed_id, cluster_id, cluster_key };
    const own: Move = {
      ...place,
      old_key: cluster.key,
      key: cluster_key,
      identity: { table: clusters, row: { key: cluster_key, feed_id, cluster_id } },
      isContinued: match !== undefined,
      remark:
        match && match.cluster_id !== cluster.cluster_id
          ? `The cluster ${label(cluster)} continues as ${label(match)}.`
          : undefined,
    };
    const ofReplicas = (members.get(cluster.key) ?? []).map(({ key: old_key, replica_id }): Move => {
      const key = replicaKey(feed_id, cluster_id, replica_id);
      return { ...place, old_key, key, identity: { table: replicas, row: { ...place, key, replica_id } } };
    });
    return [own, ...ofReplicas];
  });
}

const label = ({ names: [name], cluster_id }: Named) =>
  name === cluster_id ? `"${name}"` : `"${name}" (${cluster_id})`;

/** Clusters are read from their names, as those outlast pruning. */
function loadClusters(db: Database, target: Target): Promise<Named[]> {
  return db.execute<Named>(sql`
    select key::text, feed_id, cluster_id, min(named_at) as first_seen_at,
      jsonb_agg(name order by named_at desc) filter (where name is not null) as names,
      case when (array_agg(name order by named_at desc))[1] is null then date_part('epoch', max(named_at)) * 1000
        else 'infinity' end as last_seen_ms
    from ${clusterNames} named
    where feed_id = ${target.feed.id} and ${outlasts(target, clusterSpans, sql`named.key`)}
    group by key, feed_id, cluster_id
    order by cluster_id`);
}

function pairClusters(incoming: Named[], held: Named[], targets: Target[]): Map<Named, Named> {
  const matches = new Map<Named, Named>();
  const free = new Set(held);
  function pair(cluster: Named | undefined, match: Named | undefined): void {
    if (!cluster || !match || matches.has(cluster) || !free.delete(match)) return;
    matches.set(cluster, match);
  }

  const byId = groupBy(held, ({ cluster_id }) => cluster_id);
  for (const cluster of incoming) pair(cluster, byId.get(cluster.cluster_id)?.[0]);

  // Of several that have had one name, it is the past's last that goes on as the feed's first.
  const unmatched = incoming.filter((cluster) => !matches.has(cluster));
  for (const [name, namesakes] of groupBy(unmatched, ({ names }) => names[0]?.toLowerCase())) {
    const others = [...free].filter(({ names }) => names.some((each) => each.toLowerCase() === name));
    pair(
      onlyLeast(namesakes, ({ last_seen_ms }) => -last_seen_ms),
      onlyLeast(others, ({ first_seen_at }) => +first_seen_at),
    );
  }

  // A cluster that the feed first listed later was not there at the seam.
  const firstAt = new Map(targets.map((target) => [target.feed.id, target.firstAt]));
  const atSeam = held.filter(({ feed_id, first_seen_at }) => +first_seen_at <= Number(firstAt.get(feed_id)));
  if (incoming.length === 1 && atSeam.length === 1) pair(incoming[0], atSeam[0]);
  return matches;
}

function onlyLeast(named: Named[], rankOf: (cluster: Named) => number): Named | undefined {
  const least = Math.min(...named.map(rankOf));
  const first = named.filter((cluster) => rankOf(cluster) === least);
  return first.length === 1 ? first[0] : undefined;
}
