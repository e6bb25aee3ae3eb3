/** Renames, joins or removes all that the ledger holds of a source. */

import { eq, inArray } from 'drizzle-orm';
import { joinSourceAlerts, removeSourceAlerts, renameSourceAlerts } from '../alerts/renames.ts';
import type { Database } from '../database/connect.ts';
import { analyzeLedger } from '../ledger/derived.ts';
import { lockImports } from '../ledger/feeds.ts';
import { join } from '../ledger/past/join.ts';
import { describeJoin } from '../ledger/past/plan.ts';
import { planSourceJoin } from '../ledger/past/sources.ts';
import { removeFeeds } from '../ledger/remove.ts';
import { isPolledByWorker } from '../ledger/workers.ts';
import { UsageError, UserError } from '../model/errors.ts';
import { feedName } from '../model/snapshot.ts';
import { suggestion } from '../model/spelling.ts';
import { feeds } from '../schema/feeds.ts';

/** Keys are made from the ids of feeds and not from their names, so the history itself needs no change. */
export function renameSource(db: Database, source: string, newName: string): Promise<void> {
  return db.transaction(async (transaction) => {
    const { feedIds, otherSources } = await takeSource(transaction, source);
    if (newName === source) throw new UsageError(`"${source}" already has that name.`);
    // Filters ignore letter case, so they could not tell two such sources apart.
    const taken = otherSources.find((other) => other.toLowerCase() === newName.toLowerCase());
    if (taken) {
      throw new UserError(`There is already a source "${taken}". To make "${source}" its past, spell it in that way.`);
    }
    await transaction.update(feeds).set({ source: newName }).where(inArray(feeds.id, feedIds));
    await redirectDescribers(transaction, source, newName);
    await renameSourceAlerts(transaction, source, newName);
  });
}

/**
 * Makes one source the past of another, which began later, and returns sentences that say what that did. Unless
 * `isConfirmed`, it changes nothing and says what it would do.
 */
export async function joinSources(
  pool: Database,
  source: string,
  newSource: string,
  isConfirmed: boolean,
): Promise<string[]> {
  if (newSource === source) throw new UsageError(`"${source}" already has that name.`);
  const sentences = await pool.transaction(async (transaction) => {
    const { feedIds } = await takeSource(transaction, source);
    const own = await transaction
      .select()
      .from(feeds)
      .where(inArray(feeds.id, feedIds))
      .orderBy(feeds.id)
      .for('update');
    const { plan, renamed } = await planSourceJoin(transaction, own, newSource);
    if (isConfirmed) {
      const renamedIds = renamed.map(({ id }) => id);
      await transaction.update(feeds).set({ source: newSource }).where(inArray(feeds.id, renamedIds));
      await join(transaction, pool, plan);
      await redirectDescribers(transaction, source, newSource);
      // The rules wait for this, so it comes after the long part.
      await joinSourceAlerts(transaction, source, newSource);
    }
    const verb = isConfirmed ? 'Renamed' : 'Would rename';
    const ofRenamed = renamed.map(
      ({ feed }) => `${verb} ${feedName({ source, feed })}, as "${newSource}" has no such feed to join it to.`,
    );
    return [...describeJoin(plan, isConfirmed), ...ofRenamed];
  });
  if (isConfirmed) await analyzeLedger(pool);
  return sentences;
}

export function removeSource(db: Database, source: string): Promise<void> {
  return db.transaction(async (transaction) => {
    await removeFeeds(transaction, (await takeSource(transaction, source)).feedIds);
    await redirectDescribers(transaction, source, null);
    await removeSourceAlerts(transaction, source);
  });
}

/** A feed that is left with nothing to describe makes a cluster of its own. */
async function redirectDescribers(transaction: Database, source: string, describes: string | null): Promise<void> {
  await transaction.update(feeds).set({ describes }).where(eq(feeds.describes, source));
}

export function unknownSource(source: string, known: string[]): UsageError {
  const advice = suggestion(source, known, 'It has none yet.');
  return new UsageError(`The ledger has no source "${source}". ${advice}`);
}

/** Finds the source's feeds, and makes sure that nothing is writing to them. */
async function takeSource(transaction: Database, source: string) {
  await lockImports(transaction);
  const all = await transaction.select().from(feeds).orderBy(feeds.source);
  const own = all.filter((feed) => feed.source === source);
  const otherSources = [...new Set(all.map((feed) => feed.source))].filter((name) => name !== source);
  if (own.length === 0) throw unknownSource(source, otherSources);

  // A worker finds its feeds once. It would poll nothing after a removal, and misjudge its alerts after a renaming.
  if (await isPolledByWorker(transaction, source)) {
    throw new UserError(
      `A worker is polling "${source}". Stop "gpuledger run", try this again, and change the settings to match ` +
        'before you start it. A worker that was killed counts as running for 20 seconds.',
    );
  }
  return { feedIds: own.map(({ id }) => id), otherSources };
}
