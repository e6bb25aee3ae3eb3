import { eq } from 'drizzle-orm';
import { lockImports } from '../../src/ledger/feeds.ts';
import { join } from '../../src/ledger/past/join.ts';
import { planJoin, targetOf } from '../../src/ledger/past/plan.ts';
import { HOUR_MS } from '../../src/model/duration.ts';
import { feeds } from '../../src/schema/feeds.ts';

const START_MS = Date.parse('2026-06-01Z');

export const hour = (count) => new Date(START_MS + count * HOUR_MS);
export const hourOf = (time) => (time - START_MS) / HOUR_MS;

/** Makes one feed the past of another. `meanwhile` runs once the join is planned, and `atEnd` before it is committed. */
export function joinFeeds({ db }, pastId, feedId, { replace, meanwhile, atEnd } = {}) {
  return db.transaction(async (transaction) => {
    await lockImports(transaction);
    const [past] = await transaction.select().from(feeds).where(eq(feeds.id, pastId));
    const [feed] = await transaction.select().from(feeds).where(eq(feeds.id, feedId));
    const plan = await planJoin(transaction, [{ past, targets: [await targetOf(transaction, feed)] }], replace);
    await meanwhile?.();
    await join(transaction, db, plan);
    await atEnd?.();
  });
}
