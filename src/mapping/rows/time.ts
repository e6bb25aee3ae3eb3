import type { Cells, Getter } from '../cells/cells.ts';
import { CellError } from '../cells/column.ts';
import { findDateOrder, parseTime } from '../cells/times.ts';
import type { Mapping } from '../schema.ts';

interface TimeColumn {
  timeOf: Getter<number>;
  /** True if some time had no offset, and was read in the mapping's zone. */
  usedZone: boolean;
}

/** Reads a column of times, as milliseconds. A time after `latestMs` makes its row bad. */
export function readTimes(cells: Cells, column: string, mapping: Mapping, latestMs: number): TimeColumn {
  const dates = ['time', 'valid_to'].flatMap((name) => cells.sheet.distinctValues(name));
  const order = mapping.date_order ?? findDateOrder(dates);
  let usedZone = false;
  const timeOf = cells.parsed(column, (cell) => {
    const { timeMs, hasOffset } = parseTime(cell, order, mapping.time_zone ?? 'UTC');
    if (timeMs > latestMs)
      throw new CellError('is in the future. If it is a local time, give its zone with --time-zone.');
    usedZone ||= !hasOffset;
    return timeMs;
  });
  return { timeOf, usedZone };
}
