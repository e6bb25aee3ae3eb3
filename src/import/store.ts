import { and, eq, inArray, ne } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { analyzeLedger } from '../ledger/derived.ts';
import { endImport, findFeed, lockImports } from '../ledger/feeds.ts';
import type { Target } from '../ledger/past/identities.ts';
import { importedFeeds, joinImports } from '../ledger/past/imports.ts';
import { join } from '../ledger/past/join.ts';
import { countJoined, describeJoin, findTargets, planJoin, yieldsToImport } from '../ledger/past/plan.ts';
import { readPrunedBefore } from '../ledger/prune.ts';
import { Recorder } from '../ledger/recorder.ts';
import { emptyFeed, removeFeeds } from '../ledger/remove.ts';
import { UserError } from '../model/errors.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { allPolls, feeds } from '../schema/feeds.ts';
import type { Archive } from './archive.ts';
import { continueHistory } from './continuation.ts';
import type { Layout } from './layout.ts';
import { RepeatCheck } from './repeats.ts';
import { Saver } from './saver.ts';

export interface Destination {
  source: string;
  /** The feed of a polled source whose past the file is. By default each row goes to the feed that lists its like. */
  feed?: string;
  /** If this is true, the file takes the place of what was imported into the source, of its kind. */
  replace?: boolean;
  dryRun?: boolean;
}

export interface ImportTotals {
  snapshots: number;
  /** The number of snapshots that the source already held, exactly as they are in the file. */
  repeats: number;
  changes: number;
  /** The number of rows that gave way to another row for the same offer at the same time. */
  mergedRows: number;
  /** The number of snapshots that were deleted to make way for the file. */
  replaced: number;
  /** Sentences for the user, such as those that name the GPUs that the catalogue does not have. */
  warnings: string[];
  /** For a polled source, this says what was joined and dropped, and under which name a dry run has the file. */
  past?: { sentences: string[]; trialSource: string };
}

/** The file that is being stored, and who is told how far that has come. */
interface Load<Item> {
  archive: Archive<Item>;
  layout: Layout<Item>;
  onRows(count: number): void;
}

/** Stores all of the file, or nothing. In a dry run `db` is a transaction, which the caller takes back. */
export async function storeArchive<Item>(
  db: Database,
  archive: Archive<Item>,
  layout: Layout<Item>,
  destination: Destination,
  onRows: (count: number) => void,
): Promise<ImportTotals> {
  const { source, replace, dryRun } = destination;
  // An import from before the source's first poll is older than this one, and so is joined first.
  const remarks = replace || dryRun ? [] : await joinImports(db, db, source);
  const totals = await db.transaction(async (transaction) => {
    // Two imports at once could deadlock over the terms that their offers share.
    await lockImports(transaction);
    await refusePrunedTime(transaction, new Date(archive.timesMs[0] ?? 0));
    const targets = await findPolledFeeds(transaction, destination, layout.kind);
    const load = { archive, layout, onRows };
    if (targets.length === 0) return storeAlone(transaction, load, destination);
    return storeAsPast(transaction, db, load, destination, targets);
  });
  await analyzeLedger(db);
  return { ...totals, warnings: [...remarks, ...totals.warnings] };
}

const importedFeedName = (source: string, { feed, kind }: Pick<Layout<unknown>, 'feed' | 'kind'>) => ({
  source,
  feed,
  kind,
  scope: '{}',
});

async function storeAlone<Item>(
  transaction: Database,
  load: Load<Item>,
  { source, replace }: Destination,
): Promise<ImportTotals> {
  const feedId = await findFeed(transaction, importedFeedName(source, load.layout), 'import');
  const replaced = replace ? await transaction.$count(allPolls, eq(allPolls.feed_id, feedId)) : 0;
  if (replace) await emptyFeed(transaction, feedId);
  const recorded = await record(transaction, { id: feedId, source }, load);
  await endImport(transaction, feedId);
  return { ...recorded, replaced };
}

/** The file is recorded under a name that no source can have, and is then joined. A dry run only plans the join. */
async function storeAsPast<Item>(
  transaction: Database,
  pool: Database,
  load: Load<Item>,
  { source, replace = false, dryRun = false }: Destination,
  targets: Target[],
): Promise<ImportTotals> {
  const waiting = (await importedFeeds(transaction, source)).filter(({ kind }) => replace && kind === load.layout.kind);
  const waitingIds = waiting.map(({ id }) => id);
  const replaced = await transaction.$count(allPolls, inArray(allPolls.feed_id, waitingIds));
  await removeFeeds(transaction, waitingIds);

  const name = importedFeedName(`${source} (past)`, load.layout);
  const id = await findFeed(transaction, name, 'import');
  const recorded = await record(transaction, { id, source }, load, dryRun ? undefined : pool);
  await endImport(transaction, id);
  const pasts = await transaction.select().from(feeds).where(eq(feeds.id, id));
  const pairings = pasts.map((past) => ({ past, targets }));
  const plan = await planJoin(transaction, pairings, replace);
  if (!dryRun) await join(transaction, pool, plan);
  const advice = yieldsToImport(plan) ? ['To put this file in the place of the earlier imports, add --replace.'] : [];
  const past = { sentences: [...describeJoin(plan, !dryRun), ...advice], trialSource: name.source };
  return { ...recorded, snapshots: countJoined(plan), replaced, past };
}

async function record<Item>(
  db: Database,
  feed: { id: number; source: string },
  { archive, layout, onRows }: Load<Item>,
  pool?: Database,
): Promise<Omit<ImportTotals, 'replaced'>> {
  await continueHistory(db, feed, archive, layout.kind);
  const recorder = await Recorder.open(db, feed.id, layout.loadHistory);
  const { catalogue } = recorder;
  const matcher = await layout.openMatcher(db, feed.id, catalogue);
  const repeats = new RepeatCheck(db, feed, matcher);
  const saver = new Saver(() => {
    const save = recorder.prepareSave(pool);
    return async () => {
      if (!(await save())) throw new UserError(`Something else wrote to "${feed.source}" meanwhile. Try again.`);
    };
  });

  const totals = { snapshots: 0, changes: 0, mergedRows: 0 };
  const gpuNames = new Set<string>();
  const snapshots = archive.snapshots(catalogue, recorder.feed.last_snapshot_at);
  let rowsDone = 0;
  try {
    for (const { at, staleAfterMs, rowCount, ...listing } of snapshots) {
      const { mergedRows = 0, ...matched } = matcher.match(listing);
      totals.mergedRows += mergedRows;
      for (const item of matched.items.values()) for (const gpu of layout.gpusOf(item)) if (gpu) gpuNames.add(gpu.name);
      const poll = recorder.add({
        at,
        finishedAt: at,
        rejected: [],
        staleAfterMs,
        absence: 'gone',
        requests: 0,
        ...matched,
      });
      if (poll) {
        totals.snapshots++;
        totals.changes += poll.changes;
      } else {
        await repeats.add(at, matched);
      }
      rowsDone += rowCount;
      onRows(rowsDone);
      await saver.afterRows(rowCount);
    }
    await repeats.finish();
    await saver.finish();
  } finally {
    await saver.settle();
  }
  const warnings = [...gpuNames].flatMap((name) => catalogue.warningAbout(name) ?? []);
  return { ...totals, repeats: repeats.count, warnings: [...warnings, ...(matcher.warnings?.() ?? [])] };
}

/**
 * Returns the feeds whose past the file may be. There are none if the source is not polled, or has no snapshot yet. The
 * file is then a feed of its own, which is joined after the first poll.
 */
async function findPolledFeeds(db: Database, { source, feed }: Destination, kind: FeedKind): Promise<Target[]> {
  const all = await findTargets(db, source, kind, 'poll');
  const isPolled =
    (await db.$count(feeds, and(eq(feeds.source, source), eq(feeds.origin, 'poll'), ne(feeds.kind, kind)))) > 0;
  const hasImport = (await importedFeeds(db, source)).some((imported) => imported.kind === kind);
  if (isPolled && all.length === 0 && !hasImport) {
    throw new UserError(
      `"${source}" is polled, but not for ${kind}. Import the file under another name with --source.`,
    );
  }
  const ready = all.filter(({ firstAt }) => firstAt);
  if (feed === undefined) return ready.length > 0 ? all : [];
  const chosen = ready.filter((target) => target.feed.feed === feed);
  if (chosen.length > 0) return chosen;
  const names = ready.map((target) => target.feed.feed).join(', ');
  throw new UserError(
    `"${source}" has no feed "${feed}" of ${kind} that has been polled. ` +
      (names ? `--feed takes one of: ${names}.` : 'Poll it first, or leave out --feed.'),
  );
}

async function refusePrunedTime(db: Database, firstAt: Date): Promise<void> {
  const prunedBefore = await readPrunedBefore(db);
  if (prunedBefore && firstAt < prunedBefore) {
    throw new UserError(
      `This ledger was pruned before ${prunedBefore.toJSON()}, and the file begins earlier. Remove those rows, or use another database.`,
    );
  }
}
