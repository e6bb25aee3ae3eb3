import { and, eq } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { endImport, findFeed, lockImports } from '../ledger/feeds.ts';
import { Recorder } from '../ledger/recorder.ts';
import { removeFeeds } from '../ledger/remove.ts';
import { analyzeLedger } from '../ledger/statistics.ts';
import { UserError } from '../model/errors.ts';
import { feeds } from '../schema/feeds.ts';
import { ledger } from '../schema/ledger.ts';
import type { Archive } from './archive.ts';
import type { Layout } from './layout.ts';
import { RepeatCheck } from './repeats.ts';

const ROWS_PER_SAVE = 10_000;

export interface Destination {
  source: string;
  staleAfterMs: number;
  /** Whether the file takes the place of what the source holds of its kind. */
  replace?: boolean;
}

export interface ImportTotals {
  snapshots: number;
  /** The snapshots that the source already held, exactly as they are in the file. */
  repeats: number;
  changes: number;
  /** Sentences about the GPUs that the catalogue does not have. */
  warnings: string[];
}

/** Stores all of the file, or nothing. */
export async function storeArchive<Item>(
  db: Database,
  archive: Archive<Item>,
  layout: Layout<Item>,
  destination: Destination,
  onRows: (count: number) => void,
): Promise<ImportTotals> {
  const totals = await db.transaction(async (transaction) => {
    // Two imports at once could deadlock over the terms that their offers share.
    await lockImports(transaction);
    await checkDestination(transaction, destination.source, new Date(archive.timesMs[0] ?? 0));
    const name = { source: destination.source, feed: layout.feed, kind: layout.kind, scope: '{}' };
    if (destination.replace) await removeFeeds(transaction, [await findFeed(transaction, name, 'import')]);
    const feedId = await findFeed(transaction, name, 'import');
    const recorded = await record(transaction, feedId, archive, layout, destination, onRows);
    await endImport(transaction, feedId);
    return recorded;
  });
  await analyzeLedger(db);
  return totals;
}

async function record<Item>(
  db: Database,
  feedId: number,
  archive: Archive<Item>,
  layout: Layout<Item>,
  { source, staleAfterMs }: Destination,
  onRows: (count: number) => void,
): Promise<ImportTotals> {
  const recorder = await Recorder.open(db, feedId, layout.loadHistory);
  const { catalogue } = recorder;
  const matcher = await layout.openMatcher(db, feedId, catalogue);
  const repeats = new RepeatCheck(db, { id: feedId, source }, matcher);
  const save = async () => {
    if (!(await recorder.save())) throw new UserError(`Something else wrote to "${source}" meanwhile. Try again.`);
  };

  const totals = { snapshots: 0, changes: 0 };
  const gpuNames = new Set<string>();
  let [rowsDone, rowsSaved] = [0, 0];
  for (const { at, items: rows, rowCount } of archive.snapshots(catalogue)) {
    const items = matcher.match(rows);
    for (const item of items.values()) for (const gpu of layout.gpusOf(item)) if (gpu) gpuNames.add(gpu.name);
    const poll = recorder.add({ at, finishedAt: at, items, rejected: [], staleAfterMs, absence: 'gone', requests: 0 });
    if (poll) {
      totals.snapshots++;
      totals.changes += poll.changes;
    } else {
      await repeats.add(at, items.values());
    }
    rowsDone += rowCount;
    if (rowsDone - rowsSaved < ROWS_PER_SAVE) continue;
    await save();
    rowsSaved = rowsDone;
    onRows(rowsDone);
  }
  await repeats.finish();
  await save();
  const warnings = [...gpuNames].flatMap((name) => catalogue.warningAbout(name) ?? []);
  return { ...totals, repeats: repeats.count, warnings };
}

async function checkDestination(db: Database, source: string, firstAt: Date): Promise<void> {
  if ((await db.$count(feeds, and(eq(feeds.source, source), eq(feeds.origin, 'poll')))) > 0) {
    throw new UserError(
      `"${source}" is a source that gpuledger polls. Import the file under another name with --source.`,
    );
  }
  const [{ prunedBefore } = {}] = await db.select({ prunedBefore: ledger.pruned_before }).from(ledger);
  if (prunedBefore && firstAt < prunedBefore) {
    throw new UserError(
      `This ledger was pruned before ${prunedBefore.toJSON()}, and the file begins earlier. Remove those rows, or use another database.`,
    );
  }
}
