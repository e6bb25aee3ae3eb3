import stringWidth from 'fast-string-width';
import { type Fields, printable } from '../../model/values.ts';
import { type Format, renderData } from '../../questions/formats.ts';
import type { Column, Style } from '../../questions/question.ts';
import { paint, terminalWidth } from './terminal.ts';

const GAP = '  ';
/** Text is shortened to this before any column is left out. */
const ROOMY_WIDTH = 24;
const NARROWEST = 6;

interface MeasuredColumn<Row> {
  column: Column<Row>;
  cells: string[];
  width: number;
}

export function renderTable<Row>(rows: readonly Row[], columns: Column<Row>[], maxWidth = terminalWidth()): string {
  const measured = columns.flatMap((column) => {
    const values = rows.map((row) => column.cell(row));
    if (column.spare !== undefined && values.every((value) => !value)) return [];
    const cells = [column.header.toUpperCase(), ...values.map((value) => value ?? '-')].map(printable);
    return [{ column, cells, width: cells.reduce((widest, cell) => Math.max(widest, stringWidth(cell)), 0) }];
  });
  const fitted = fitTo(measured, maxWidth);

  const line = (index: number, styleOf: (column: Column<Row>) => Style | undefined) =>
    fitted
      .map(({ column, cells, width }) => {
        const text = shorten(cells[index] ?? '', width);
        const painted = text && paint(styleOf(column), text);
        const padding = ' '.repeat(width - stringWidth(text));
        return column.isNumber ? padding + painted : painted + padding;
      })
      .join(GAP)
      .trimEnd();
  const header = line(0, () => 'bold');
  const body = rows.map((row, index) => line(index + 1, (column) => column.style?.(row)));
  return [header, ...body].join('\n');
}

function fitTo<Row>(columns: MeasuredColumn<Row>[], maxWidth: number): MeasuredColumn<Row>[] {
  const widthAt = (cap: number, { column, width }: MeasuredColumn<Row>) =>
    column.isNumber ? width : Math.min(width, cap);
  const totalAt = (cap: number) => columns.reduce((sum, each) => sum + widthAt(cap, each) + GAP.length, -GAP.length);

  const spareColumns = columns.filter(({ column }) => column.spare);
  const [leastNeeded] = spareColumns.sort((a, b) => (b.column.spare ?? 0) - (a.column.spare ?? 0));
  const others = columns.filter((each) => each !== leastNeeded);
  if (leastNeeded && totalAt(ROOMY_WIDTH) > maxWidth) return fitTo(others, maxWidth);

  let cap = Math.min(maxWidth, Math.max(...columns.map(({ width }) => width)));
  while (cap > NARROWEST && totalAt(cap) > maxWidth) cap--;
  return columns.map((each) => ({ ...each, width: widthAt(cap, each) }));
}

function shorten(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let kept = '';
  for (const character of text) {
    if (stringWidth(kept + character) >= width) break;
    kept += character;
  }
  return `${kept}…`;
}

export function printTable<Row>(rows: readonly Row[], columns: Column<NoInfer<Row>>[]): void {
  process.stdout.write(`${renderTable(rows, columns)}\n`);
}

/** Prints rows as data, or as a table with these columns. */
export function printRows<Row extends Fields>(rows: readonly Row[], format: Format, columns: Column<NoInfer<Row>>[]) {
  if (format !== 'table') process.stdout.write(renderData(rows, format));
  else if (rows.length > 0) printTable(rows, columns);
}
