import { ago, clockTime, counted, hours, percent, threeHours, windowText } from '../../model/format.ts';
import { stock as queryStock, type StockRow } from '../../queries/stock.ts';
import { resolveWindow, type Window } from '../../queries/window.ts';
import { readLedger } from '../ledger.ts';
import { filterCommand, filtersFrom, formatOption, withWindow } from '../options.ts';
import { printRows } from '../output/data.ts';
import { printTable } from '../output/table.ts';
import { print } from '../output/terminal.ts';
import { remarkOn } from '../remarks.ts';

export const stock = withWindow(filterCommand('stock', 'offers'))
  .description('what is in stock, how often, for how long, and at which hours')
  .argument('[gpu]', 'a model or a label: h100, "H100 80GB SXM"')
  .addOption(formatOption())
  .action((gpu, options) =>
    readLedger(options, async (db) => {
      const filters = filtersFrom(options, gpu);
      const window = await resolveWindow(db, { ...options, sources: filters.sources }, ['offers']);
      const rows = (await queryStock(db, window, filters)).filter((row) => row.observed_hours > 0 || row.in_stock);
      printRows(rows, options.format, () => printStock(rows, window));
      await remarkOn(db, 'offers', filters, rows, `Nothing that matches was observed from ${windowText(window)}.`);
    }),
  );

function printStock(rows: StockRow[], window: Window): void {
  const lastSeen = ({ last_seen_at }: StockRow) =>
    window.endsNow ? ago(last_seen_at) : clockTime(last_seen_at, window.timeZone);
  print(`Stock from ${windowText(window)}`, 'dim');
  printTable(rows, [
    { header: 'GPU', cell: (row) => row.gpu },
    { header: 'MARKET', cell: (row) => row.market },
    { header: window.endsNow ? 'NOW' : 'AT END', cell: presence, style: (row) => (row.in_stock ? 'green' : 'yellow') },
    { header: 'LAST SEEN', cell: (row) => (row.in_stock ? '' : lastSeen(row)), isNumber: true, spare: 1 },
    { header: 'IN STOCK', cell: (row) => percent(row.in_stock_ratio), isNumber: true },
    { header: 'LASTS', cell: (row) => hours(row.median_window_hours), isNumber: true },
    { header: 'BEST HOURS', cell: bestHours },
    { header: 'OBSERVED', cell: (row) => hours(row.observed_hours), isNumber: true, spare: 2 },
  ]);
}

function presence({ in_stock, offers }: StockRow): string {
  if (in_stock === null) return 'unknown';
  return in_stock ? counted(offers ?? 0, 'offer') : 'sold out';
}

function bestHours({ best_hours_start: start, best_hours_ratio: ratio }: StockRow): string | null {
  return start === null ? null : `${threeHours(start)} ${percent(ratio)?.padStart(4)}`;
}
