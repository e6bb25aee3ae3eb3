/** Joins what was imported under a source's name before that source was first polled. */
import { and, eq, isNull } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import { UserError } from '../../model/errors.ts';
import { feeds } from '../../schema/feeds.ts';
import { analyzeLedger } from '../derived.ts';
import { lockImports } from '../feeds.ts';
import type { FeedRow } from '../history.ts';
import { join } from './join.ts';
import { describeJoin, findTargets, type Pairing, planJoin } from './plan.ts';

const isImported = and(eq(feeds.origin, 'import'), isNull(feeds.past_of));

export async function sourcesWithImports(db: Database): Promise<Set<string>> {
  const rows = await db.select({ source: feeds.source }).from(feeds).where(isImported);
  return new Set(rows.map(({ source }) => source));
}

export function importedFeeds(db: Database, source: string): Promise<FeedRow[]> {
  return db
    .select()
    .from(feeds)
    .where(and(eq(feeds.source, source), isImported));
}

/**
 * Returns sentences for the log. An import that fits no feed stays as it is, and one of them says why. `aside` takes
 * short statements, on another connection.
 */
export async function joinImports(db: Database, aside: Database, source: string): Promise<string[]> {
  const sentences: string[] = [];
  for (const { id } of await importedFeeds(db, source)) {
    try {
      if (await pairingOf(db, id)) sentences.push(...(await joinImport(db, aside, id)));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      sentences.push(`What was imported as "${source}" stays apart from its polls. ${error.message} Add --replace.`);
    }
  }
  return sentences;
}

async function joinImport(db: Database, aside: Database, id: number): Promise<string[]> {
  const sentences = await db.transaction(async (transaction) => {
    await lockImports(transaction);
    const pairing = await pairingOf(transaction, id);
    if (!pairing) return [];
    const plan = await planJoin(transaction, [pairing]);
    await join(transaction, aside, plan);
    return describeJoin(plan, true);
  });
  await analyzeLedger(db);
  return sentences;
}

/**
 * Returns null before the first poll. Nobody has asked for this join, so it must lose nothing: the import may end with
 * the dated list that the first poll read, and is refused if it goes further.
 */
async function pairingOf(db: Database, id: number): Promise<Pairing | null> {
  const [past] = await db.select().from(feeds).where(eq(feeds.id, id));
  if (!past) return null;
  const targets = await findTargets(db, past.source, past.kind, 'poll');
  const firstPollsMs = targets.flatMap(({ firstAt }) => firstAt?.getTime() ?? []);
  if (firstPollsMs.some((timeMs) => Number(past.last_snapshot_at) > timeMs)) {
    throw new UserError('It goes on after their first snapshot. To join the part before that, import the file again.');
  }
  return firstPollsMs.length > 0 ? { past, targets } : null;
}
