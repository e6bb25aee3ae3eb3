/**
 * Decides which snapshots a feed has after a join. Nothing is joined after the feed's own first snapshot. Before it,
 * polls count first, and otherwise what the feed already holds. Here a file is given to a feed that has read its past:
 *
 *     the feed                      b b b b b     p p p p      b: backfill    p: its own polls
 *     the file          f f f f f f f f f f f f f f f
 *     afterwards        f f f f f f b b b b b f f p p p p
 *     insertions        [           )         [   )
 */
import { groupBy } from '../../model/groups.ts';
import type { pastOrigin } from '../../schema/feeds.ts';

export type Origin = (typeof pastOrigin.enumValues)[number];

/** Some snapshots that came from one place, with no other's among them. It has at least one, and they are in order. */
export interface Run {
  /** The feed in which they are stored now. */
  feedId: number;
  origin: Origin;
  timesMs: number[];
}

/** The time from one snapshot up to a later one, which is not part of it. */
export interface Range {
  from: Date;
  until: Date;
}

/** A range that starts here also has what pruning has left from before its first snapshot. */
const BEGINNING = new Date('1000-01-01Z');

/** What a feed holds from before its own first snapshot. */
export interface Held {
  runs: Run[];
  own: Omit<Run, 'timesMs'> & { firstAt: Date };
  /** Whether it has history from before all of these snapshots, which were pruned. */
  wasPruned: boolean;
}

/** A snapshot whose neighbour in the past is another than the one that it was recorded after. */
export interface Seam {
  at: Date;
  touchesImport: boolean;
}

export interface Timeline {
  /** All that the feed then has from before its own first snapshot, in order. */
  runs: Run[];
  /** The ranges of the feed that are deleted, and those of other feeds that it is given. Both are in order. */
  removals: Range[];
  insertions: (Range & { feedId: number })[];
  seams: Seam[];
  /** How many of the feed's snapshots are deleted. */
  removed: number;
}

export const firstOf = ({ timesMs }: Run): number => timesMs[0] ?? 0;
export const lastOf = ({ timesMs }: Run): number => timesMs.at(-1) ?? 0;
export const isWithin = (run: Run, timeMs: number): boolean => timeMs >= firstOf(run) && timeMs <= lastOf(run);

const isPolled = ({ origin }: Run) => origin === 'poll';

/** With `replacesImports`, the feed gives up all that was imported into it. */
export function arrange(held: Held, incoming: Run[], replacesImports: boolean): Timeline {
  const { own } = held;
  const ownRun: Run = { ...own, timesMs: [+own.firstAt] };
  const staying = held.runs.filter(({ origin }) => !(replacesImports && origin === 'import'));
  const oldest = held.runs[0] ?? ownRun;
  const isOldestKept = oldest === ownRun || staying.includes(oldest);
  const notBeforeMs = held.wasPruned && isOldestKept ? firstOf(oldest) : Number.NEGATIVE_INFINITY;

  const candidates = [...staying, ...incoming];
  let runs: Run[] = [];
  for (const run of [...candidates.filter(isPolled), ...candidates.filter((each) => !isPolled(each))]) {
    const timesMs = run.timesMs.filter((timeMs) => timeMs >= notBeforeMs && timeMs < +own.firstAt);
    runs = [...runs, ...partsBetween(runs, { ...run, timesMs })].sort((a, b) => firstOf(a) - firstOf(b));
  }

  const all = [...runs, ownRun];
  const insertions = runs.flatMap((run, index) => {
    if (run.feedId === own.feedId) return [];
    const startsItsFeed = incoming.every((other) => other.feedId !== run.feedId || firstOf(other) >= firstOf(run));
    const from = index === 0 && startsItsFeed ? BEGINNING : new Date(firstOf(run));
    return { feedId: run.feedId, from, until: new Date(firstOf(all[index + 1] ?? ownRun)) };
  });
  const heldMs = [...held.runs, ownRun].flatMap(({ timesMs }) => timesMs);
  const keptMs = new Set(all.flatMap(({ feedId, timesMs }) => (feedId === own.feedId ? timesMs : [])));
  const removals = rangesWithout(heldMs, keptMs);
  const edgesMs = new Set([
    ...insertions.map(({ from }) => +from),
    ...[...insertions, ...removals].map(({ until }) => +until),
  ]);
  const seams = all.flatMap((run, index) => {
    const touchesImport = run.origin === 'import' || all[index - 1]?.origin === 'import';
    return edgesMs.has(firstOf(run)) ? { at: new Date(firstOf(run)), touchesImport } : [];
  });
  return { runs, removals, insertions, seams, removed: heldMs.length - keptMs.size };
}

/** Returns the parts of a run that lie outside some others, which are in order. */
function partsBetween(others: Run[], run: Run): Run[] {
  const isFree = (timeMs: number) => !others.some((other) => isWithin(other, timeMs));
  const parts = groupBy(run.timesMs.filter(isFree), (timeMs) => others.findIndex((other) => firstOf(other) > timeMs));
  return [...parts.values()].map((timesMs) => ({ ...run, timesMs }));
}

/** Returns a range from each snapshot that is not kept up to the next one that is. The last is always kept. */
function rangesWithout(timesMs: number[], keptMs: Set<number>): Range[] {
  const ranges: Range[] = [];
  let from: Date | null = null;
  for (const [index, timeMs] of timesMs.entries()) {
    if (!keptMs.has(timeMs)) {
      from ??= index === 0 ? BEGINNING : new Date(timeMs);
    } else if (from) {
      ranges.push({ from, until: new Date(timeMs) });
      from = null;
    }
  }
  return ranges;
}
