/** Reads rows that each say until when they hold, as those of `offer_history` and `replica_history` do. */
import type { Getter } from '../mapping/cells/cells.ts';
import { addToGroup } from '../model/groups.ts';
import type { RowsAtTime } from './layout.ts';
import { END_OF_LOG_MS, type Timeline } from './timeline.ts';

/**
 * There is a snapshot wherever a row begins or ends. A time at which no row holds is a gap, as the file cannot tell it
 * from one that was not observed. A row with no end holds until the file's last time, and then for `staleAfterMs`.
 */
export function readSpans(starts: RowsAtTime[], endOf: Getter<number>, staleAfterMs: number | undefined): Timeline {
  const starting = new Map(starts.map(({ timeMs, rows }) => [timeMs, rows]));
  const ending = new Map<number, number[]>();
  let hasOpenRows = false;
  for (const row of starts.flatMap(({ rows }) => rows)) {
    const endMs = endOf(row);
    if (endMs === null) hasOpenRows = true;
    else addToGroup(ending, endMs, row);
  }
  const boundariesMs = [...new Set([...starting.keys(), ...ending.keys()])].sort((a, b) => a - b);
  const nowMs = Date.now();

  function* sweep() {
    let holdingCount = 0;
    for (const [index, timeMs] of boundariesMs.entries()) {
      if (timeMs > nowMs) return;
      const rows = starting.get(timeMs) ?? [];
      const ended = ending.get(timeMs) ?? [];
      const followsGap = holdingCount === 0;
      holdingCount += rows.length - ended.length;
      if (holdingCount > 0) yield { timeMs, nextMs: boundariesMs[index + 1], rows, ended, followsGap };
    }
  }

  const moments = Array.from(sweep(), ({ timeMs, nextMs, rows }) => ({
    timeMs,
    holdsMs: nextMs ? nextMs - timeMs : (staleAfterMs ?? END_OF_LOG_MS),
    rowCount: rows.length,
  }));
  function* rowsOfEach() {
    for (const { timeMs, rows, ended, followsGap } of sweep()) {
      // A row that ends as it begins never holds.
      const begun = new Set(rows);
      yield {
        rows: rows.filter((row) => endOf(row) !== timeMs).reverse(),
        ended: followsGap ? undefined : ended.filter((row) => !begun.has(row)),
      };
    }
  }
  const remark = "Rows with no end hold until the file's last time. To let them hold longer, add --stale-after.";
  const remarks = hasOpenRows && !staleAfterMs ? [remark] : [];
  return { moments, rowsOfEach, statedUntilMs: boundariesMs.at(-1), remarks };
}
