/** A log has one row for each change of an offer or a replica, where other files list all of them at each time. */

import type { ReplicaColumns } from '../mapping/rows/replicas.ts';
import { UsageError } from '../model/errors.ts';
import { counted, decimal } from '../model/format.ts';
import { groupBy } from '../model/groups.ts';
import type { RowsAtTime } from './layout.ts';
import { defaultStaleAfterMs } from './spacing.ts';
import { END_OF_LOG_MS, type Timeline } from './timeline.ts';

/** The rows are grouped by time, in order of time. Those of one time are in the order of their lines. */
type RowsByTime = readonly number[][];

/**
 * Read as snapshots, a log would remove every replica that did not change. Whole snapshots also lack earlier replicas
 * once those are replaced, but they give themselves away by repeating what has not changed.
 */
export function refuseChangeLog(rowsByTime: RowsByTime, { replicaOf, stateOf }: ReplicaColumns): void {
  const lastSeen = new Map<string, { index: number; state: string | null }>();
  let partialCount = 0;
  for (const [index, rows] of rowsByTime.entries()) {
    const earlierCount = lastSeen.size;
    let listedAgain = 0;
    let unchanged = 0;
    for (const row of rows) {
      const replica = replicaOf(row);
      const state = stateOf(row);
      const last = lastSeen.get(replica);
      if (last && last.index < index) listedAgain++;
      if (last?.index === index - 1 && last.state === state) unchanged++;
      lastSeen.set(replica, { index, state });
    }
    if (index > 0 && 2 * listedAgain <= earlierCount && 2 * unchanged < rows.length) partialCount++;
  }
  if (2 * partialCount <= rowsByTime.length - 1) return;
  throw new UsageError(
    `This looks like a log with one row for each change: ${decimal(partialCount, 0)} of its ` +
      `${counted(rowsByTime.length, 'time')} lack half or more of the replicas seen before.\n` +
      "If so, add --changes, and each row will hold until its replica's next. " +
      'If every time does list all the replicas that there were, add --no-changes.',
  );
}

/** A market of a few offers can change wholly between two snapshots, but it does not do so time after time. */
const MIN_TIMES_OF_OFFER_LOG = 10;
const MAX_TIMES_LOOKED_AT = 200;

/** Read as snapshots, a log of prices would delist every offer whose price did not change. */
export function refuseOfferLog(rowsByTime: RowsByTime, identitiesIn: (rows: number[]) => Set<string>): void {
  if (rowsByTime.length < MIN_TIMES_OF_OFFER_LOG) return;
  const first = rowsByTime.slice(0, MAX_TIMES_LOOKED_AT);
  let earlier = new Set<string>();
  let wholeCount = 0;
  for (const rows of first) {
    const later = identitiesIn(rows);
    if (2 * [...earlier].filter((identity) => later.has(identity)).length >= earlier.size) wholeCount++;
    if (2 * wholeCount >= first.length) return;
    earlier = later;
  }
  throw new UsageError(
    'This looks like a log with one row for each change: most of its times lack most of the offers of the time before.\n' +
      "If so, add --changes, and each row will hold until its offer's next. " +
      'If every time does list all the offers that there were, add --no-changes.',
  );
}

interface LogOptions {
  noun: 'offer' | 'replica';
  keyOf(row: number): string;
  /** Returns true for a row which says that its offer is gone. */
  isEnd(row: number): boolean;
  /** How long the last rows hold. */
  staleAfterMs: number | undefined;
}

export function readChangeLog(times: RowsAtTime[], { noun, keyOf, isEnd, staleAfterMs }: LogOptions): Timeline {
  const rowsByTime = times.map(({ rows }) => rows);
  const allRows = rowsByTime.flat();
  const lastOfEach = (rows: number[]) => [...new Map(rows.map((row) => [keyOf(row), row])).values()];
  // Only lines that are in order of time can say which of two changes with one time came last.
  const isInOrder = allRows.every((row, index) => row >= (allRows[index - 1] ?? 0));
  const changes = isInOrder ? rowsByTime.map(lastOfEach) : rowsByTime;

  const remarks: string[] = [];
  const overtakenCount = allRows.length - changes.flat().length;
  if (overtakenCount > 0)
    remarks.push(`${counted(overtakenCount, 'row')} held for no time, as a later line has the same ${noun} and time.`);
  const keyCount = lastOfEach(allRows).length;
  const lateCount = keyCount - lastOfEach(rowsByTime[0] ?? []).length;
  if (lateCount > 0) {
    remarks.push(
      `The file's first time lacks ${decimal(lateCount, 0)} of the ${counted(keyCount, noun)}. Each ` +
        'counts only from its first row, so give any that was already there a row at the start.',
    );
  }

  const isStart = (row: number) => !isEnd(row);
  function* rowsOfEach() {
    const holding = new Map<string, number[]>();
    for (const [index, rows] of changes.entries()) {
      const ended: number[] = [];
      for (const [key, ownRows] of groupBy(rows, keyOf)) {
        ended.push(...(holding.get(key) ?? []));
        holding.set(key, ownRows.filter(isStart));
      }
      yield { rows: rows.filter(isStart).reverse(), ended: index > 0 ? ended : undefined };
    }
  }
  const timesMs = times.map(({ timeMs }) => timeMs);
  const lastHoldsMs = () => staleAfterMs ?? (times.length > 1 ? END_OF_LOG_MS : defaultStaleAfterMs(timesMs));
  const moments = times.map(({ timeMs, rows }, index) => {
    const nextMs = timesMs[index + 1];
    return { timeMs, holdsMs: nextMs ? nextMs - timeMs : lastHoldsMs(), rowCount: rows.length };
  });
  return { moments, rowsOfEach, statedUntilMs: timesMs.at(-1), remarks };
}
