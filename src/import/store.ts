import { and, between, eq, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { digest } from '../ledger/digest.ts';
import { endImport, findFeed } from '../ledger/feeds.ts';
import { Recorder } from '../ledger/recorder.ts';
import { analyzeLedger } from '../ledger/statistics.ts';
import { UserError } from '../model/errors.ts';
import { feeds, polls } from '../schema/feeds.ts';
import { ledger } from '../schema/ledger.ts';
import type { Archive } from './archive.ts';
import type { Layout } from './layout.ts';

const ROWS_PER_SAVE = 10_000;
const WAY_OUT = 'Import the file under another name with --source.';

export interface Destination {
  source: string;
  staleAfterMs: number;
}

export interface Stored {
  snapshots: number;
  /** Snapshots that the source already held, exactly as they are in the file. */
  repeats: number;
  changes: number;
}

/** All or nothing. */
export async function storeArchive<Item>(
  db: Database,
  archive: Archive<Item>,
  layout: Layout<Item>,
  { source, staleAfterMs }: Destination,
  onRows: (count: number) => void,
): Promise<Stored> {
  const stored = await db.transaction(async (transaction) => {
    // One at a time: two imports could deadlock over the terms that their offers share.
    await transaction.execute(sql`select pg_advisory_xact_lock(hashtext('gpuledger import'))`);
    await checkDestination(transaction, source, new Date(archive.timesMs[0] ?? 0));
    const feedId = await findFeed(transaction, { source, feed: layout.feed, kind: layout.kind, scope: '{}' }, 'import');
    const recorder = await Recorder.open(transaction, feedId, layout.loadHistory);
    const held = await heldChecksums(transaction, feedId, archive.timesMs);
    const save = async () => {
      if (!(await recorder.save())) throw new UserError(`Something else wrote to "${source}" meanwhile. Try again.`);
    };

    const totals = { snapshots: 0, repeats: 0, changes: 0 };
    let [rowsDone, rowsSaved] = [0, 0];
    for (const { at, items, rowCount } of archive.snapshots()) {
      const checksum = digest(
        [...items.values()]
          .map((item) => JSON.stringify(item))
          .sort()
          .join(),
      );
      const poll = recorder.add({
        at,
        finishedAt: at,
        items,
        rejected: [],
        staleAfterMs,
        absence: 'gone',
        requests: 0,
        checksum,
      });
      if (poll) {
        totals.snapshots++;
        totals.changes += poll.changes;
      } else if (held.get(+at) === checksum) {
        totals.repeats++;
      } else {
        const clash = held.has(+at)
          ? 'differs from the one with that time'
          : `is older than the last one (${recorder.lastSnapshotAt?.toJSON()})`;
        throw new UserError(
          `The snapshot of ${at.toJSON()} ${clash} in "${source}", whose history only grows forward. ${WAY_OUT}`,
        );
      }
      rowsDone += rowCount;
      if (rowsDone - rowsSaved < ROWS_PER_SAVE) continue;
      await save();
      rowsSaved = rowsDone;
      onRows(rowsDone);
    }
    await save();
    await endImport(transaction, feedId);
    return totals;
  });
  await analyzeLedger(db);
  return stored;
}

async function checkDestination(db: Database, source: string, firstAt: Date): Promise<void> {
  if ((await db.$count(feeds, and(eq(feeds.source, source), eq(feeds.origin, 'poll')))) > 0) {
    throw new UserError(`"${source}" is a source that gpuledger polls. ${WAY_OUT}`);
  }
  const [{ prunedBefore } = {}] = await db.select({ prunedBefore: ledger.pruned_before }).from(ledger);
  if (prunedBefore && firstAt < prunedBefore) {
    throw new UserError(
      `This ledger was pruned before ${prunedBefore.toJSON()}, and the file begins earlier. Remove those rows, or use another database.`,
    );
  }
}

async function heldChecksums(db: Database, feedId: number, timesMs: number[]): Promise<Map<number, string | null>> {
  const [first, last] = [new Date(timesMs[0] ?? 0), new Date(timesMs.at(-1) ?? 0)];
  const rows = await db
    .select({ at: polls.started_at, checksum: polls.checksum })
    .from(polls)
    .where(and(eq(polls.feed_id, feedId), between(polls.started_at, first, last)));
  return new Map(rows.map(({ at, checksum }) => [+at, checksum]));
}
