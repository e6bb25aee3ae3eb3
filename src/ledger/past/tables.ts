/** The tables that a join moves, and the statements that cut and copy their rows. */
import { eq, getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Database } from '../../database/connect.ts';
import type { FeedKind } from '../../model/snapshot.ts';
import {
  clusterNames,
  clusterSpans,
  clusters,
  diskSamples,
  replicaSpans,
  replicas,
  vacancySpans,
} from '../../schema/clusters.ts';
import { allPolls, feeds, polls } from '../../schema/feeds.ts';
import { gpuErrorEvents } from '../../schema/gpu-errors.ts';
import { offerSpans, offers } from '../../schema/offers.ts';
import { usePeriods } from '../../schema/use.ts';
import type { FeedRow } from '../history.ts';
import { deletePolls } from '../packs.ts';
import type { Share } from './plan.ts';
import type { Range } from './timeline.ts';

export const SPAN_TABLES: Record<FeedKind, PgTable[]> = {
  offers: [offerSpans],
  clusters: [clusterSpans, replicaSpans, vacancySpans],
  rates: [],
};

/**
 * The time columns of the tables whose rows are each about one moment. Such a table has either the column `key`, of an
 * offer, a cluster or a replica, or only a `feed_id`. To have a join move another table, add its column here.
 */
export const MOMENT_COLUMNS: Record<FeedKind, PgColumn[]> = {
  offers: [polls.started_at],
  clusters: [polls.started_at, clusterNames.named_at, diskSamples.time, gpuErrorEvents.seen_at],
  rates: [polls.started_at],
};

/** Selects the keys of all that a feed has. */
export function keysOfFeed({ id, kind }: FeedRow): SQL {
  const tables = kind === 'offers' ? [offers] : [clusters, replicas];
  const selects = tables.map((table) => sql`select key from ${table} where feed_id = ${id}`);
  return sql`(${sql.join(selects, sql` union all `)})`;
}

/** Selects the last span that began before a time, for each key of the row `own`. */
export const lastSpanBefore = (table: PgTable, at: Date): SQL =>
  sql`lateral (select * from ${table} where key = own.key and valid_from < ${at} order by valid_from desc limit 1)`;

type Overrides = Record<string, SQL>;

const namesOf = (table: PgTable) => Object.keys(getTableColumns(table));

const columnList = (table: PgTable): SQL => sql.join(namesOf(table).map(sql.identifier), sql`, `);

/** Lists a table's columns, as the row `old` has them or as `overrides` says. */
function valueList(table: PgTable, overrides: Overrides): SQL {
  const values = namesOf(table).map(
    (name) => sql`${overrides[name] ?? sql`old.${sql.identifier(name)}`} as ${sql.identifier(name)}`,
  );
  return sql.join(values, sql`, `);
}

/** Selects some of a past's rows from a table, as they are once they belong to `feed`. */
function movedRows(table: PgTable, feed: FeedRow, { past, moves }: Share, which: SQL, overrides: Overrides = {}): SQL {
  const feed_id = sql`${feed.id}::int`;
  if (!namesOf(table).includes('key')) {
    const rows = table === polls ? allPolls : table;
    return sql`select ${valueList(table, { feed_id })} from ${rows} old where feed_id = ${past.id} and ${which}`;
  }
  const places = moves.map(({ old_key, key, cluster_key, cluster_id }) => ({ old_key, key, cluster_key, cluster_id }));
  const moved = { feed_id, key: sql`move.key`, cluster_key: sql`move.cluster_key`, cluster_id: sql`move.cluster_id` };
  return sql`
    select ${valueList(table, { ...moved, ...overrides })}
    from jsonb_to_recordset(${JSON.stringify(places)}::jsonb)
        as move (old_key bigint, key bigint, cluster_key bigint, cluster_id text),
      lateral (select * from ${table} where key = move.old_key and ${which} offset 0) old`;
}

/** Tests whether a span of a past is known at any time in a range. */
const reachesInto = (past: FeedRow, { from, until }: Range): SQL =>
  sql`valid_from < ${until} and least(valid_to, ${past.fresh_until}) > ${from}`;

/** Returns the keys of the offers, clusters and replicas of which a past says anything in a range. */
export async function keysDuring(db: Database, past: FeedRow, range: Range): Promise<Set<string>> {
  const tests = SPAN_TABLES[past.kind].map(
    (table) => sql`exists (select from ${table} where key = own.key and ${reachesInto(past, range)} offset 0)`,
  );
  const rows = await db.execute<{ key: string }>(
    sql`select key::text from ${keysOfFeed(past)} own where ${sql.join([sql`false`, ...tests], sql` or `)}`,
  );
  return new Set(rows.map(({ key }) => key));
}

/** Copies the spans of a range, cut at its edges. Those that reach its end must then be closed by `closeSpans`. */
export async function copySpans(transaction: Database, table: PgTable, feed: FeedRow, share: Share, range: Range) {
  const { from, until } = range;
  const rows = movedRows(table, feed, share, reachesInto(share.past, range), {
    valid_from: sql`greatest(old.valid_from, ${from})`,
    valid_to: sql`least(old.valid_to, ${share.past.fresh_until}, ${until})`,
    closed_at: sql`least(old.closed_at, ${until})`,
    closed_as: sql`coalesce(old.closed_as, 'unknown')`,
    missing_since: sql`null::timestamptz`,
  });
  // Spans are stored in the order of time, on which their small indexes rely.
  await transaction.execute(sql`insert into ${table} (${columnList(table)}) ${rows} order by old.closed_at`);
}

/** Returns the keys whose spans it deleted. No span may reach from the range past its end. */
export async function deleteSpans(transaction: Database, table: PgTable, feed: FeedRow, { from, until }: Range) {
  const rows = await transaction.execute<{ key: string }>(sql`
    with deleted as (
      delete from ${table} where key in ${keysOfFeed(feed)} and valid_from >= ${from} and valid_from < ${until} returning key
    )
    select distinct key::text from deleted`);
  return rows.map(({ key }) => key);
}

/** Makes two spans of each that reaches past a snapshot. No figure changes by that. */
export async function splitSpans(transaction: Database, table: PgTable, feed: FeedRow, at: Date): Promise<void> {
  const noEvent = { was_listed: sql`false`, price_changed: sql`false`, stock_changed: sql`false` };
  await transaction.execute(sql`
    with old as (
      update ${table} span set valid_to = ${at}, closed_at = ${at}, closed_as = 'changed', missing_since = null
      from ${keysOfFeed(feed)} own, ${lastSpanBefore(table, at)} last
      where (span.key, span.valid_from) = (last.key, last.valid_from) and coalesce(last.valid_to, 'infinity') > ${at}
      returning last.*
    )
    insert into ${table} (${columnList(table)})
    select ${valueList(table, { valid_from: sql`${at}::timestamptz`, ...noEvent })} from old`);
}

/** Where the spans before a seam end, and what follows them. */
export interface Closing {
  /** Nothing that was seen before this time holds after it. */
  cutAt: Date;
  /** The next snapshot, and the last one in which something may turn up and still count as never having left. */
  nextAt: Date;
  awaitedUntil: Date;
}

/** Closes the spans that were the last known ones, by whether the next snapshot has their key. */
export async function closeSpans(
  transaction: Database,
  table: PgTable,
  feed: FeedRow,
  closing: Closing,
): Promise<void> {
  const { cutAt, nextAt, awaitedUntil } = closing;
  // An offer that only one side has makes no event. A cluster or a replica that is not listed any more is not rented.
  const ending = feed.kind === 'offers' ? 'unknown' : 'gone';
  await transaction.execute(sql`
    update ${table} span
    set valid_to = least(span.valid_to, ${cutAt}), closed_at = coalesce(next.at, ${nextAt}),
      closed_as = (case when next.at is null then ${ending} else 'changed' end)::gpuledger_private.closing
    from ${keysOfFeed(feed)} own, ${lastSpanBefore(table, cutAt)} last,
      lateral (
        select min(valid_from) from ${table} where key = own.key and valid_from between ${nextAt} and ${awaitedUntil}
      ) next (at)
    where (span.key, span.valid_from) = (last.key, last.valid_from) and last.closed_at >= ${cutAt}`);
}

export async function eraseUse(transaction: Database, feed: FeedRow, { from, until }: Range): Promise<void> {
  const replicaKeys = sql`array(select key from ${replicas} where feed_id = ${feed.id})`;
  await transaction.execute(sql`select gpuledger_private.erase_use(${replicaKeys}, ${from}, ${until})`);
}

/** Copies the use of a range, cut at its edges. */
export async function copyUse(transaction: Database, { moves }: Share, { from, until }: Range): Promise<void> {
  const keys = JSON.stringify(moves.map(({ old_key, key }) => ({ old_key, key })));
  await transaction.execute(sql`
    insert into ${usePeriods} (${columnList(usePeriods)})
    select ${valueList(usePeriods, { key: sql`move.key` })}
    from jsonb_to_recordset(${keys}::jsonb) as move (old_key bigint, key bigint),
      gpuledger_private.cut_use(move.old_key, ${from}, ${until}) old`);
}

function isDuring(time: PgColumn, { from, until }: Range): SQL {
  const name = sql.identifier(time.name);
  return sql`${name} >= ${from} and ${name} < ${until}`;
}

export async function deleteMoments(transaction: Database, time: PgColumn, feed: FeedRow, range: Range): Promise<void> {
  const { table } = time;
  if (table === polls) {
    // The polls that failed before a feed's first snapshot are its own.
    await deletePolls(transaction, { ofFeeds: eq(feeds.id, feed.id), ...range, except: sql`outcome = 'failed'` });
    return;
  }
  const isOwn = namesOf(table).includes('feed_id') ? sql`feed_id = ${feed.id}` : sql`key in ${keysOfFeed(feed)}`;
  await transaction.execute(sql`delete from ${table} where ${isOwn} and ${isDuring(time, range)}`);
}

/** Where the feed already has a row for the same moment, that row counts. */
export async function copyMoments(transaction: Database, time: PgColumn, feed: FeedRow, share: Share, range: Range) {
  const rows = movedRows(time.table, feed, share, isDuring(time, range));
  await transaction.execute(sql`
    insert into ${time.table} (${columnList(time.table)}) ${rows} order by ${sql.identifier(time.name)}
    on conflict do nothing`);
}

/** Returns what `copyMoments` would copy, as JSON for `insertRows`. */
export async function readMoments(transaction: Database, time: PgColumn, feed: FeedRow, share: Share, range: Range) {
  const rows = movedRows(time.table, feed, share, isDuring(time, range));
  const [result] = await transaction.execute<{ json: string | null }>(
    sql`select jsonb_agg(moved)::text as json from (${rows}) moved`,
  );
  return result?.json ?? '[]';
}

/** Takes a JSON list of rows, and passes over those that the table has. */
export async function insertRows(transaction: Database, table: PgTable, json: string): Promise<void> {
  await transaction.execute(
    sql`insert into ${table} select * from jsonb_populate_recordset(null::${table}, ${json}::jsonb) on conflict do nothing`,
  );
}
