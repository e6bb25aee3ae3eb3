/** Joins what was imported under a source's name before that source was first polled. */
import { and, eq, isNull } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import { UserError } from '../../model/errors.ts';
import { feeds } from '../../schema/feeds.ts';
import { analyzeLedger } from '../derived.ts';
import { lockImports } from '../feeds.ts';
import type { FeedRow } from '../history.ts';
import { join } from './join.ts';
import { describeJoin, findTargets, type Gift, planJoin } from './plan.ts';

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
    if (!(await giftOf(db, id))) continue;
    try {
      sentences.push(...(await joinImport(db, aside, id)));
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
    const gift = await giftOf(transaction, id);
    if (!gift) return [];
    const plan = await planJoin(transaction, [gift]);
    await join(transaction, aside, plan);
    return describeJoin(plan, true);
  });
  await analyzeLedger(db);
  return sentences;
}

/** Nobody has asked for this join, so it is made only where all of the import is older than the polls. */
async function giftOf(db: Database, id: number): Promise<Gift | null> {
  const [past] = await db.select().from(feeds).where(eq(feeds.id, id));
  if (!past) return null;
  const targets = await findTargets(db, past.source, past.kind, 'poll');
  const firstPollsMs = targets.flatMap(({ firstAt }) => firstAt?.getTime() ?? []);
  const isOlder = firstPollsMs.every((timeMs) => Number(past.last_snapshot_at) < timeMs);
  return firstPollsMs.length > 0 && isOlder ? { past, targets } : null;
}
