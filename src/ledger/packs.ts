/** Keeps old polls in packs, which take a tenth of the space of their rows. Read polls from `allPolls`. */
import { least } from 'd3-array';
import { type SQL, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { feeds, pollPacks, polls } from '../schema/feeds.ts';
import { lockImports } from './feeds.ts';

/** A row takes about 140 bytes with its indexes, and more if it has an error. */
const MOST_BYTES_PER_ROW = 600;
const SPARE_BYTES = 1_000_000;

/** A listener that is told how many polls have been packed so far. */
export type PackingProgress = (packed: number) => void;

/**
 * Each batch is a statement of its own, so stopping early loses nothing. What an import holds up is left for next time.
 * The oldest polls of all feeds go first, as the index finds a day quickly only if its packs lie together.
 */
export async function packPolls(db: Database, onProgress?: PackingProgress, signal?: AbortSignal): Promise<void> {
  const rows = await db.execute<{ id: number }>(sql`select id from gpuledger_private.feeds_to_pack`);
  const due = new Set(rows.map(({ id }) => ({ id, nextMs: 0 })));
  let packed = 0;
  while (!signal?.aborted) {
    const feed = least(due, ({ nextMs }) => nextMs);
    if (!feed) break;
    const [batch] = await db.execute<{ size: number; next_at: Date | null }>(
      sql`select size, next_at from gpuledger_private.pack_polls(${feed.id})`,
    );
    if (batch?.size && batch.next_at) feed.nextMs = +batch.next_at;
    else due.delete(feed);
    if (!batch?.size) continue;
    packed += batch.size;
    onProgress?.(packed);
  }
  if (signal?.aborted) return;
  // This vacuum holds up no poll. It makes an autovacuum give way, which would keep the table from being shrunk.
  if (packed > 0) await db.execute(sql`vacuum (analyze, truncate false) ${polls}, ${pollPacks}`);
  await shrinkRows(db);
}

/**
 * A plain vacuum frees no page that still has a row, and the polls that failed are left all over the table. So a table
 * that is mostly empty is written anew. That is quick, as few rows are left, and it never queues for its lock. While an
 * old transaction can still see the deleted rows, their pages are not all visible, and there is nothing to gain yet.
 */
async function shrinkRows(db: Database): Promise<void> {
  const sparse = await db.execute(sql`
    select from pg_class
    where oid = 'gpuledger_private.polls'::regclass and reltuples >= 0 and relallvisible >= relpages / 2
      and pg_total_relation_size(oid) > ${SPARE_BYTES} + reltuples * ${MOST_BYTES_PER_ROW}`);
  if (sparse.length > 0) await db.execute(sql`vacuum (full, skip_locked) ${polls}`);
}

interface Deletion {
  /** A test of the row of `feeds`. */
  ofFeeds: SQL;
  from?: Date;
  until?: Date;
  /** A test for the rows that must stay. It is not applied to packs. */
  except?: SQL;
}

/**
 * Deletes the polls that started in a range, packed or not, and returns how many there were. A transaction that locks
 * feeds must call `lockImports` before it does so.
 */
export async function deletePolls(transaction: Database, deletion: Deletion): Promise<number> {
  const { ofFeeds, except = sql`false` } = deletion;
  const from = sql`${deletion.from ?? sql`'-infinity'`}::timestamptz`;
  const until = sql`${deletion.until ?? sql`'infinity'`}::timestamptz`;
  await lockImports(transaction);
  const [packed] = await transaction.execute<{ count: number | null }>(
    sql`select sum(gpuledger_private.clear_packs(id, ${from}, ${until})) as count from ${feeds} where ${ofFeeds}`,
  );
  const rows = await transaction.execute(sql`
    delete from ${polls}
    where feed_id in (select id from ${feeds} where ${ofFeeds})
      and started_at >= ${from} and started_at < ${until} and not (${except})`);
  return (packed?.count ?? 0) + rows.count;
}
