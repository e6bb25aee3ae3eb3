/** Finds the offers, replicas and clusters of which pruning leaves no history, and deletes them. */
import { eq, inArray, type SQL, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { clusterSpans, clusters, replicaSpans, replicas } from '../schema/clusters.ts';
import { offerLifetimes } from '../schema/derived.ts';
import { feeds } from '../schema/feeds.ts';
import { offerSpans, offers } from '../schema/offers.ts';
import { lockImports } from './feeds.ts';
import { REPLICA_TABLES } from './remove.ts';

const KEYS_PER_BATCH = 2000;

export type PruneCount = { what: string; rows: number };

type Spans = typeof offerSpans | typeof replicaSpans | typeof clusterSpans;

/** Whether `identity` has no span that lasts until the date. The last span ends last, so no other is read. */
const endedBefore = (spans: Spans, before: Date): SQL => sql`coalesce(
  (select coalesce(closed_at, 'infinity') from ${spans} where key = identity.key order by valid_from desc limit 1),
  '-infinity'
) < ${before}`;

const isNotKept = (before: Date): SQL => sql`key not in (select key from gpuledger_private.spans_to_keep(${before}))`;

/**
 * One offer stays of each kind and spelling, as it says that its feed can list that GPU, which decides whether the GPU
 * was sold out or unknown.
 */
const spareOffers = sql`key in (
  select key from (
    select key,
      row_number() over (partition by kind_id, stated_gpu, stated_provider order by listed_until desc nulls last, key) as place
    from ${offers} join ${offerLifetimes} using (key)
  ) offer
  where place > 1)`;

/** `dependents` are the tables whose rows go with an identity. */
const identities = (before: Date) => [
  {
    what: 'offers',
    table: offers,
    dependents: [offerLifetimes],
    isDead: endedBefore(offerSpans, before),
    isSpare: spareOffers,
  },
  {
    what: 'replicas',
    table: replicas,
    dependents: REPLICA_TABLES,
    isDead: endedBefore(replicaSpans, before),
    isSpare: isNotKept(before),
  },
  {
    what: 'clusters',
    table: clusters,
    dependents: [],
    isDead: endedBefore(clusterSpans, before),
    isSpare: isNotKept(before),
  },
];

type Identities = ReturnType<typeof identities>[number];

const findDead = (db: Database, { table, isDead, isSpare }: Identities) =>
  db.execute<{ feed_id: number; keys: string[] }>(sql`
    select feed_id, array_agg(key::text) as keys from ${table} identity where ${isSpare} and ${isDead} group by feed_id`);

export async function countDeadIdentities(db: Database, before: Date): Promise<PruneCount[]> {
  return Promise.all(
    identities(before).map(async (each) => ({
      what: each.what,
      rows: (await findDead(db, each)).flatMap(({ keys }) => keys).length,
    })),
  );
}

/** Call this once the spans before the date are deleted. */
export async function deleteDeadIdentities(db: Database, before: Date): Promise<PruneCount[]> {
  const counts: PruneCount[] = [];
  for (const each of identities(before)) {
    let rows = 0;
    for (const { feed_id, keys } of await findDead(db, each)) {
      while (keys.length > 0) rows += await deleteBatch(db, each, feed_id, keys.splice(0, KEYS_PER_BATCH));
    }
    counts.push({ what: each.what, rows });
  }
  return counts;
}

function deleteBatch(db: Database, { table, dependents, isDead }: Identities, feedId: number, keys: string[]) {
  return db.transaction(async (transaction) => {
    // A join adds identities before their spans, and until then they look dead.
    await lockImports(transaction);
    // A poll may have listed one of them again, or be about to. It waits for this lock, so each batch is small.
    await transaction.select({ id: feeds.id }).from(feeds).where(eq(feeds.id, feedId)).for('no key update');
    const stillDead = sql`(select key from ${table} identity where key = any (${sql.param(keys)}::bigint[]) and ${isDead})`;
    for (const dependent of dependents) await transaction.delete(dependent).where(inArray(dependent.key, stillDead));
    return (await transaction.delete(table).where(inArray(table.key, stillDead))).count;
  });
}
