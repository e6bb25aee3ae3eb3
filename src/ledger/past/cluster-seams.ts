/**
 * Mends a feed of clusters once its spans have been moved. A past may change a state long after the seam, so the whole
 * history since then is decided again. That is done before the feed is locked, and only the newest polls afterwards.
 */
import { isDeepStrictEqual } from 'node:util';
import { and, eq, getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Database } from '../../database/connect.ts';
import { groupBy } from '../../model/groups.ts';
import {
  clusterNames,
  clusterSpans,
  clusters,
  replicaGauges,
  replicaSpans,
  replicas,
  vacancySpans,
} from '../../schema/clusters.ts';
import { allPolls } from '../../schema/feeds.ts';
import type { FeedRow } from '../history.ts';
import { GOES_ON, type Span } from '../spans.ts';
import type { Splice } from './plan.ts';
import { type HealthSpans, redecide } from './redecide.ts';

const TABLES = { clusters: clusterSpans, replicas: replicaSpans, vacancies: vacancySpans };
const PARTS = ['clusters', 'replicas', 'vacancies'] as const;

/** What must be written to a table to have some spans in the place of others. */
interface Edit {
  table: PgTable;
  deleted: Span[];
  added: Span[];
}

/** Returns the rest of the work, which needs the lock. It takes the keys of what has lost spans. */
export async function prepareClusterSeams(
  transaction: Database,
  { feed, firstAt, timeline }: Splice,
  awaitedUntil: Date,
) {
  const fromMs = +(timeline.seams[0]?.at ?? firstAt);
  const lastPollMs = +(feed.last_snapshot_at ?? firstAt);
  const keys = await clustersBetween(transaction, feed, new Date(fromMs), awaitedUntil);

  // Polls are being stored while this reads, so it leaves out all that they add.
  const stored = mapSpans(await loadSpans(transaction, keys, fromMs), (spans) => asKnownAt(spans, lastPollMs));
  const before = mapSpans(stored, (spans) => spans.filter(({ valid_from }) => +valid_from < fromMs));
  const decided = await redecideEach(transaction, feed, fromMs, before, stored);
  const closedEdits = editsBetween(mapSpans(stored, closedOnes), mapSpans(decided, closedOnes));

  return async (emptiedKeys: string[]): Promise<void> => {
    const newest = await loadSpans(transaction, keys, lastPollMs + 1);
    const decidedNewest = await redecideEach(transaction, feed, lastPollMs + 1, mapSpans(decided, openOnes), newest);
    await saveEdits(transaction, [...closedEdits, ...editsBetween(newest, decidedNewest)]);
    await deleteEmptyIdentities(transaction, emptiedKeys);
    for (const { at } of timeline.seams) await noteNames(transaction, feed, at);
    await deleteRepeatedNames(transaction, feed);
  };
}

const closedOnes = <Own extends Span>(spans: Own[]) => spans.filter(({ closed_at }) => closed_at !== null);
const openOnes = <Own extends Span>(spans: Own[]) => spans.filter(({ closed_at }) => closed_at === null);

function asKnownAt<Own extends Span>(spans: Own[], timeMs: number): Own[] {
  return spans
    .filter(({ valid_from }) => +valid_from <= timeMs)
    .map((span) =>
      span.closed_at && +span.closed_at > timeMs ? { ...span, ...GOES_ON, valid_to: span.valid_to } : span,
    );
}

function mapSpans(spans: HealthSpans, change: <Own extends Span>(spans: Own[]) => Own[]): HealthSpans {
  return { clusters: change(spans.clusters), replicas: change(spans.replicas), vacancies: change(spans.vacancies) };
}

/** A cluster that first came after the last seam has no past. */
async function clustersBetween(db: Database, feed: FeedRow, from: Date, until: Date): Promise<string[]> {
  const rows = await db.execute<{ key: string }>(sql`
    select key::text from ${clusters} own
    where feed_id = ${feed.id} and exists (
      select from ${clusterSpans}
      where key = own.key and valid_from <= ${until} and coalesce(closed_at, 'infinity') >= ${from})`);
  return rows.map(({ key }) => key);
}

/** Returns the spans of some clusters that were not closed before a time. Each half of the test has its own index. */
async function loadSpans(db: Database, keys: string[], fromMs: number): Promise<HealthSpans> {
  const isWanted = (key: SQL) => sql`${key} = any (${sql.param(keys)}::bigint[]) and (
    closed_as is null or closed_as is not null and tstzrange(valid_from, closed_at) && tstzrange(${new Date(fromMs - 1)}, null))`;
  return {
    clusters: await db
      .select({ ...getTableColumns(clusterSpans), cluster_id: clusters.cluster_id })
      .from(clusterSpans)
      .innerJoin(clusters, eq(clusters.key, clusterSpans.key))
      .where(isWanted(sql`${clusterSpans.key}`)),
    replicas: await db
      .select({ ...getTableColumns(replicaSpans), cluster_id: replicas.cluster_id, replica_id: replicas.replica_id })
      .from(replicaSpans)
      .innerJoin(replicas, eq(replicas.key, replicaSpans.key))
      .where(isWanted(sql`${replicaSpans.cluster_key}`)),
    vacancies: await db
      .select()
      .from(vacancySpans)
      .where(isWanted(sql`${vacancySpans.cluster_key}`)),
  };
}

/** Returns the function that gives the spans of one cluster, by its key. */
function byCluster(spans: HealthSpans): (key: string) => HealthSpans {
  const own = groupBy(spans.clusters, ({ key }) => key);
  const ofReplicas = groupBy(spans.replicas, ({ cluster_key }) => cluster_key);
  const ofVacancies = groupBy(spans.vacancies, ({ cluster_key }) => cluster_key);
  return (key) => ({
    clusters: own.get(key) ?? [],
    replicas: ofReplicas.get(key) ?? [],
    vacancies: ofVacancies.get(key) ?? [],
  });
}

async function redecideEach(db: Database, feed: FeedRow, fromMs: number, before: HealthSpans, stored: HealthSpans) {
  const beforeOf = byCluster(before);
  const storedOf = byCluster(stored);
  const decided: HealthSpans[] = [];
  for (const key of new Set(stored.clusters.map((span) => span.key))) {
    const own = storedOf(key);
    const unready = own.replicas.filter(({ report }) => report);
    const pollsMs = await pollsDuring(db, feed, unready, fromMs);
    decided.push(redecide({ fromMs, before: beforeOf(key), stored: own, pollsMs }));
  }
  return {
    clusters: decided.flatMap((each) => each.clusters),
    replicas: decided.flatMap((each) => each.replicas),
    vacancies: decided.flatMap((each) => each.vacancies),
  };
}

/**
 * Returns the times of the whole polls during some spans, as a partial one may not have seen their replicas.
 * `feed.last_snapshot_at` is that of the plan. A replay from before it ends there, and a later one has no end.
 */
async function pollsDuring(db: Database, feed: FeedRow, spans: Span[], fromMs: number): Promise<number[]> {
  if (spans.length === 0) return [];
  const periods = JSON.stringify(spans.map(({ valid_from, valid_to }) => ({ valid_from, valid_to })));
  const rows = await db
    .select({ at: allPolls.started_at })
    .from(allPolls)
    .where(
      and(
        eq(allPolls.feed_id, feed.id),
        sql`outcome = 'ok' and started_at >= ${new Date(fromMs)} and started_at <@ (
          select range_agg(tstzrange(valid_from, valid_to))
          from jsonb_to_recordset(${periods}::jsonb) as span (valid_from timestamptz, valid_to timestamptz))`,
      ),
    );
  const lastPollMs = Number(feed.last_snapshot_at);
  return rows.map(({ at }) => +at).filter((timeMs) => fromMs > lastPollMs || timeMs <= lastPollMs);
}

function editsBetween(stored: HealthSpans, decided: HealthSpans): Edit[] {
  const idOf = ({ key, valid_from }: Span) => `${key} ${+valid_from}`;
  function without(spans: Span[], others: Span[]): Span[] {
    const byId = new Map(others.map((span) => [idOf(span), span]));
    return spans.filter((span) => !isDeepStrictEqual(span, byId.get(idOf(span))));
  }
  return PARTS.map((part) => ({
    table: TABLES[part],
    deleted: without(stored[part], decided[part]),
    added: without(decided[part], stored[part]),
  }));
}

async function saveEdits(transaction: Database, edits: Edit[]): Promise<void> {
  for (const { table, deleted } of edits) {
    const ids = JSON.stringify(deleted.map(({ key, valid_from }) => ({ key, valid_from })));
    await transaction.execute(sql`
      delete from ${table} span using jsonb_to_recordset(${ids}::jsonb) as old (key bigint, valid_from timestamptz)
      where (span.key, span.valid_from) = (old.key, old.valid_from)`);
  }
  for (const { table, added } of edits) {
    await transaction.execute(
      sql`insert into ${table} select * from jsonb_populate_recordset(null::${table}, ${JSON.stringify(added)}::jsonb)`,
    );
  }
}

async function deleteEmptyIdentities(transaction: Database, keys: string[]): Promise<void> {
  const owners = [
    { table: replicaGauges, spans: replicaSpans },
    { table: replicas, spans: replicaSpans },
    { table: clusters, spans: clusterSpans },
  ];
  for (const { table, spans } of owners) {
    await transaction.execute(sql`
      delete from ${table} own
      where key = any (${sql.param(keys)}::bigint[]) and not exists (select from ${spans} where key = own.key)`);
  }
}

/** Notes the name that each cluster has at a seam, or that it is not listed there. */
async function noteNames(transaction: Database, feed: FeedRow, at: Date): Promise<void> {
  await transaction.execute(sql`
    insert into ${clusterNames} (key, named_at, feed_id, cluster_id, name)
    select key, ${at}, feed_id, cluster_id, (
      select case when coalesce(closed_at, 'infinity') > ${at} then cluster end from ${clusterSpans}
      where key = own.key and valid_from <= ${at}
      order by valid_from desc
      limit 1
    )
    from ${clusters} own
    where feed_id = ${feed.id}
    on conflict (key, named_at) do update set name = excluded.name`);
}

async function deleteRepeatedNames(transaction: Database, feed: FeedRow): Promise<void> {
  await transaction.execute(sql`
    delete from ${clusterNames} named
    where feed_id = ${feed.id} and name is not distinct from (
      select name from ${clusterNames} where key = named.key and named_at < named.named_at order by named_at desc limit 1)`);
}
