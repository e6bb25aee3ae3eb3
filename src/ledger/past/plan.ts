/** Works out what a join would do. It writes nothing, so it also serves to show that to the user. */
import { and, eq, isNull } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import { clockTime, counted, decimal } from '../../model/format.ts';
import { addToGroup, firstOfEach } from '../../model/groups.ts';
import { type FeedKind, feedName } from '../../model/snapshot.ts';
import { feeds } from '../../schema/feeds.ts';
import type { FeedRow } from '../history.ts';
import type { Move, Target } from './identities.ts';
import { matchClusters } from './match-clusters.ts';
import { matchOffers, offerKeysAt } from './match-offers.ts';
import { firstOwnSnapshotAt, loadHeld, loadRuns } from './runs.ts';
import { arrange, firstOf, type Held, isWithin, lastOf, type Run, type Timeline } from './timeline.ts';

/** A feed that is to become a past, and the feeds among which its offers or clusters are shared out. */
export interface Pairing {
  past: FeedRow;
  targets: Target[];
}

/** What one feed gets from one past. */
export interface Share {
  past: FeedRow;
  runs: Run[];
  moves: Move[];
}

/** What becomes of one feed. */
export interface Splice {
  feed: FeedRow;
  /** The time of its own first snapshot. */
  firstAt: Date;
  shares: Share[];
  timeline: Timeline;
  /** The keys of the offers in its own first snapshot. */
  firstOfferKeys: string[];
}

export interface Plan {
  /** These feeds are gone afterwards. */
  pasts: FeedRow[];
  splices: Splice[];
}

export async function targetOf(db: Database, feed: FeedRow): Promise<Target> {
  return { feed, firstAt: await firstOwnSnapshotAt(db, feed.id), replaced: [] };
}

/** Returns a source's feeds of one kind. Of those that share a name and differ in their filters, it has the first. */
export async function findTargets(
  db: Database,
  source: string,
  kind: FeedKind,
  origin: FeedRow['origin'],
): Promise<Target[]> {
  const isWanted = and(eq(feeds.source, source), eq(feeds.kind, kind), eq(feeds.origin, origin), isNull(feeds.past_of));
  const targets: Target[] = [];
  for (const feed of await db.select().from(feeds).where(isWanted).orderBy(feeds.feed)) {
    const target = await targetOf(db, feed);
    if (target.firstAt || feed.in_service) targets.push(target);
  }
  const beganMs = ({ firstAt }: Target) => firstAt?.getTime() ?? Number.MAX_SAFE_INTEGER;
  const oldestFirst = targets.toSorted((a, b) => beganMs(a) - beganMs(b));
  const oldest = new Set(firstOfEach(oldestFirst, ({ feed }) => feed.feed));
  return targets.filter((target) => oldest.has(target));
}

/** With `replacesImports`, the targets give up all that was imported into them. */
export async function planJoin(db: Database, pairings: Pairing[], replacesImports = false): Promise<Plan> {
  const heldByFeedId = new Map<number, { feed: FeedRow; held: Held }>();
  for (const { feed, firstAt } of pairings.flatMap(({ targets }) => targets)) {
    if (firstAt && !heldByFeedId.has(feed.id))
      heldByFeedId.set(feed.id, { feed, held: await loadHeld(db, feed, firstAt) });
  }
  function withReplaced(target: Target): Target {
    const { held } = heldByFeedId.get(target.feed.id) ?? {};
    return { ...target, replaced: held ? arrange(held, [], replacesImports).removals : [] };
  }

  const shares = new Map<number, Share[]>();
  for (const { past, targets } of pairings) {
    const runs = await loadRuns(db, past);
    const allMoves = await match(db, past, targets.map(withReplaced));
    for (const { feed } of targets) {
      const moves = allMoves.filter(({ feed_id }) => feed_id === feed.id);
      if (moves.length > 0 || targets.length === 1) addToGroup(shares, feed.id, { past, runs, moves });
    }
  }

  const splices: Splice[] = [];
  for (const { feed, held } of heldByFeedId.values()) {
    const { firstAt } = held.own;
    const own = shares.get(feed.id) ?? [];
    const incoming = own.flatMap(({ runs }) => runs);
    const timeline = arrange(held, incoming, replacesImports);
    splices.push({ feed, firstAt, shares: own, timeline, firstOfferKeys: await offerKeysAt(db, feed, firstAt) });
  }
  return {
    pasts: pairings.map(({ past }) => past),
    splices: splices.filter(({ shares, timeline }) => shares.length > 0 || timeline.removed > 0),
  };
}

async function match(db: Database, past: FeedRow, targets: Target[]): Promise<Move[]> {
  if (past.kind === 'offers') return matchOffers(db, past, targets);
  return past.kind === 'clusters' ? matchClusters(db, past, targets) : [];
}

const addedRuns = ({ feed, timeline }: Splice): Run[] => timeline.runs.filter(({ feedId }) => feedId !== feed.id);

/** Returns how many snapshots are joined. One that is shared out among several feeds counts once. */
export const countJoined = ({ splices }: Plan): number =>
  new Set(splices.flatMap(addedRuns).flatMap(({ timesMs }) => timesMs)).size;

/** Tells whether some snapshots give way to an earlier import. */
export function yieldsToImport({ splices }: Plan): boolean {
  return splices.some(({ feed, shares, timeline }) => {
    const imported = timeline.runs.filter(({ feedId, origin }) => feedId === feed.id && origin === 'import');
    return offeredTimesMs(shares).some((timeMs) => imported.some((run) => isWithin(run, timeMs)));
  });
}

const offeredTimesMs = (shares: Share[]): number[] =>
  shares.flatMap(({ runs }) => runs.flatMap(({ timesMs }) => timesMs));

/** Returns sentences that say what a join did, or what it would do. */
export const describeJoin = ({ splices }: Plan, isDone: boolean): string[] =>
  splices.flatMap((splice) => describeSplice(splice, isDone));

function describeSplice(splice: Splice, isDone: boolean): string[] {
  const { feed, firstAt, shares, timeline } = splice;
  const name = feedName(feed);
  const time = (timeMs: number) => clockTime(new Date(timeMs), 'UTC');
  const snapshots = (count: number) => counted(count, 'snapshot');
  const runs = addedRuns(splice);
  const offeredMs = offeredTimesMs(shares);
  const added = runs.flatMap(({ timesMs }) => timesMs).length;
  const tooLate = offeredMs.filter((timeMs) => timeMs >= +firstAt).length;
  const alreadyHeld = offeredMs.length - added - tooLate;
  const dropped = isDone ? 'Dropped' : 'Would drop';

  const sentences: string[] = [];
  if (timeline.removed > 0) {
    sentences.push(
      `${isDone ? 'Deleted' : 'Would delete'} ${snapshots(timeline.removed)} of the past that ${name} had been given.`,
    );
  }
  const [first] = runs;
  if (first) {
    const period = `from ${time(firstOf(first))} to ${time(lastOf(runs.at(-1) ?? first))} (UTC)`;
    sentences.push(`${isDone ? 'Joined' : 'Would join'} ${snapshots(added)} to the past of ${name}, ${period}.`);
    sentences.push(...describeMatches(splice));
  }
  if (tooLate > 0) {
    const own = feed.origin === 'poll' ? 'polls' : 'own snapshots';
    sentences.push(
      `${dropped} ${snapshots(tooLate)} from ${time(+firstAt)} (UTC) on, where the ${own} of ${name} count.`,
    );
  }
  if (alreadyHeld > 0)
    sentences.push(`${dropped} ${snapshots(alreadyHeld)} from time for which ${name} already has a past.`);
  return sentences;
}

function describeMatches({ feed, shares, firstOfferKeys }: Splice): string[] {
  const moves = shares.flatMap((share) => share.moves).filter(({ isContinued }) => isContinued !== undefined);
  if (moves.length === 0) return [];
  const all = counted(moves.length, feed.kind === 'offers' ? 'offer' : 'cluster');
  const continued = moves.filter(({ isContinued }) => isContinued).length;
  const keysOfPast = new Set(moves.map(({ key }) => key));
  const lacking = firstOfferKeys.filter((key) => !keysOfPast.has(key)).length;
  const lackingRemark =
    `That past lacks ${counted(lacking, 'offer')} with which the feed begins. ` +
    'What it lacks counts as sold out in its time.';
  return [
    `That past has ${all}, of which the feed continues ${decimal(continued, 0)}.`,
    ...(lacking > 0 ? [lackingRemark] : []),
    ...moves.flatMap(({ remark }) => remark ?? []),
  ];
}
