/** A file as a series of snapshots, checked and in order of time. */
import { distance } from 'fastest-levenshtein';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import { UserError } from '../model/errors.ts';
import { Cells } from './cells.ts';
import { CellError } from './column.ts';
import { readSheet, type Sheet } from './csv.ts';
import type { Layout } from './layout.ts';
import type { DecimalMark } from './numbers.ts';
import { type DateOrder, findDateOrder, parseTime } from './times.ts';

export interface ReadOptions {
  timeZone: string;
  dateOrder?: DateOrder;
  decimal?: DecimalMark;
}

export interface Archive<Item> {
  rowCount: number;
  /** The times of the snapshots, in rising order. */
  timesMs: number[];
  /** Makes the snapshots one at a time, so that a large file is never in memory as objects. It throws at a bad row. */
  snapshots(catalogue: Catalogue): Iterable<{ at: Date; items: Item[]; rowCount: number }>;
  /** What was assumed or passed over. */
  remarks: string[];
}

export async function readArchive<Item>(
  path: string,
  layout: Layout<Item>,
  options: ReadOptions,
  onRows: (count: number) => void,
): Promise<Archive<Item>> {
  const sheet = await readSheet(path, ['time', ...layout.columns], onRows);
  const remarks = checkOtherHeaders(sheet, layout);
  const cells = new Cells(sheet, options.decimal);
  const itemsOf = layout.prepare(cells);
  if (sheet.rowCount === 0) throw new UserError('The file has a header, but no rows.');

  const order = options.dateOrder ?? findDateOrder(sheet.columns.get('time')?.distinctValues() ?? []);
  let usedZone = false;
  const timeOf = cells.parsed('time', (cell) => {
    const { timeMs, hasOffset } = parseTime(cell, order, options.timeZone);
    if (timeMs > Date.now())
      throw new CellError('is in the future. If it is a local time, give its zone with --time-zone.');
    usedZone ||= !hasOffset;
    return timeMs;
  });
  if (usedZone) remarks.push(`Times with no offset were read as ${options.timeZone} (--time-zone).`);

  const rowsByTime = new Map<number, number[]>();
  for (let row = 0; row < sheet.rowCount; row++) {
    const timeMs = timeOf(row) ?? cells.fail(row, 'time', 'it is empty.');
    if (!rowsByTime.get(timeMs)?.push(row)) rowsByTime.set(timeMs, [row]);
  }
  const timesMs = [...rowsByTime.keys()].sort((a, b) => a - b);

  function* snapshots(catalogue: Catalogue) {
    for (const timeMs of timesMs) {
      const rows = rowsByTime.get(timeMs) ?? [];
      yield { at: new Date(timeMs), items: itemsOf(rows, catalogue), rowCount: rows.length };
    }
  }
  return { rowCount: sheet.rowCount, timesMs, snapshots, remarks };
}

/** A misspelt column is refused, as its default would pass for data. */
function checkOtherHeaders(
  { otherHeaders, columns }: Sheet,
  layout: Pick<Layout<unknown>, 'columns' | 'derived'>,
): string[] {
  const unknown = otherHeaders.filter((name) => !layout.derived.includes(name));
  for (const name of unknown) {
    const meant = layout.columns.find(
      (column) => !columns.has(column) && distance(name, column) <= (column.length > 5 ? 2 : 1),
    );
    if (meant)
      throw new UserError(`The header has a column "${name}". If that means "${meant}", rename it; if not, remove it.`);
  }
  return unknown.length > 0 ? [`These columns are not known, and were left out: ${unknown.join(', ')}.`] : [];
}

/** Returns three times the median spacing, or null if there is only one snapshot. */
export function defaultStaleAfterMs(timesMs: number[]): number | null {
  const spacings = timesMs
    .slice(1)
    .map((timeMs, index) => timeMs - (timesMs[index] ?? 0))
    .sort((a, b) => a - b);
  const middle = spacings.slice((spacings.length - 1) >> 1, (spacings.length >> 1) + 1);
  return middle.length > 0 ? Math.round((3 * middle.reduce((sum, each) => sum + each)) / middle.length) : null;
}
