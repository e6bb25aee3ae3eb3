/** Joins the periods in which feeds were fresh. */
import { and, eq, lte, sql } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import { coverage, feeds } from '../../schema/feeds.ts';
import type { FeedRow } from '../history.ts';
import type { Range, Timeline } from './timeline.ts';

/** A row of `coverage`, or a feed's current period, whose gap never ends. */
export interface Period {
  sinceMs: number;
  freshUntilMs: number;
  gapUntilMs: number;
}

const NEVER = Number.POSITIVE_INFINITY;

/** Returns a feed's periods that began by a time, in order. A retirement after its last snapshot is left out. */
export async function loadPeriods(db: Database, feed: FeedRow, by: Date | null): Promise<Period[]> {
  if (!by || !feed.fresh_since || !feed.fresh_until) return [];
  const rows = await db.select().from(coverage).where(beganBy(feed, by)).orderBy(coverage.fresh_since);
  const finished = rows.map((row) => ({
    sinceMs: +row.fresh_since,
    freshUntilMs: +row.fresh_until,
    gapUntilMs: +row.gap_until,
  }));
  const current = { sinceMs: +feed.fresh_since, freshUntilMs: +feed.fresh_until, gapUntilMs: NEVER };
  return feed.fresh_since <= by ? [...finished, current] : finished;
}

const beganBy = (feed: FeedRow, by: Date) => and(eq(coverage.feed_id, feed.id), lte(coverage.fresh_since, by));

/** `feed` is as it was when it was locked. `incoming` has the periods of the other feeds, by their ids. */
export async function joinCoverage(
  transaction: Database,
  feed: FeedRow,
  { removals, insertions, seams }: Timeline,
  incoming: Map<number, Period[]>,
): Promise<void> {
  const lastSeamAt = seams.at(-1)?.at;
  if (!lastSeamAt) return;
  let periods = await loadPeriods(transaction, feed, lastSeamAt);
  for (const range of removals) periods = replaceRange(periods, range, []);
  for (const range of insertions.toReversed()) periods = replaceRange(periods, range, incoming.get(range.feedId) ?? []);
  periods = mergeAt(periods, new Set(seams.map(({ at }) => +at)));

  const current = periods.find(({ gapUntilMs }) => gapUntilMs === NEVER);
  if (current)
    await transaction
      .update(feeds)
      .set({ fresh_since: new Date(current.sinceMs) })
      .where(eq(feeds.id, feed.id));
  const rows = periods
    .filter((period) => period !== current)
    .map(({ sinceMs, freshUntilMs, gapUntilMs }) => ({
      feed_id: feed.id,
      fresh_since: new Date(sinceMs),
      fresh_until: new Date(freshUntilMs),
      gap_until: new Date(gapUntilMs),
    }));
  await transaction.delete(coverage).where(beganBy(feed, lastSeamAt));
  await transaction.execute(
    sql`insert into ${coverage} select * from jsonb_populate_recordset(null::${coverage}, ${JSON.stringify(rows)}::jsonb)`,
  );
}

/** Puts what `others` say of a range in the place of what `periods` say of it. */
function replaceRange(periods: Period[], range: Range, others: Period[]): Period[] {
  const fromMs = +range.from;
  const untilMs = +range.until;
  const inside = cutTo(others, fromMs, untilMs);
  const before = cutTo(periods, Number.NEGATIVE_INFINITY, fromMs);
  const last = before.at(-1);
  if (last?.gapUntilMs === fromMs && inside.length === 0) last.gapUntilMs = untilMs;
  return [...before, ...inside, ...cutTo(periods, untilMs, NEVER)];
}

/** A feed is fresh at `fromMs`, as that is the time of a snapshot. */
function cutTo(periods: Period[], fromMs: number, untilMs: number): Period[] {
  return periods
    .filter(({ sinceMs, freshUntilMs }) => freshUntilMs > fromMs && sinceMs < untilMs)
    .map(({ sinceMs, freshUntilMs, gapUntilMs }) => ({
      sinceMs: Math.max(sinceMs, fromMs),
      freshUntilMs: Math.min(freshUntilMs, untilMs),
      gapUntilMs: Math.min(gapUntilMs, untilMs),
    }));
}

function mergeAt(periods: Period[], seamsMs: Set<number>): Period[] {
  const merged: Period[] = [];
  for (const period of periods) {
    const isUnbroken = seamsMs.has(period.sinceMs) && merged.at(-1)?.freshUntilMs === period.sinceMs;
    const previous = isUnbroken ? merged.pop() : undefined;
    merged.push({ ...period, sinceMs: previous?.sinceMs ?? period.sinceMs });
  }
  return merged;
}
