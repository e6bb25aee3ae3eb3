import { clockTime, money, signedPercent, windowText } from '../../model/format.ts';
import {
  bestPriceText,
  extrasText,
  type PriceRow,
  prices as queryPrices,
  whyNoUsualPrice,
} from '../../queries/offers.ts';
import { resolveWindow, type Window } from '../../queries/window.ts';
import { readLedger } from '../ledger.ts';
import { filterCommand, filtersFrom, formatOption, wholeNumber, withWindow } from '../options.ts';
import { printRows } from '../output/data.ts';
import { sparkline } from '../output/sparkline.ts';
import { type Column, printTable } from '../output/table.ts';
import { print, type Style, say } from '../output/terminal.ts';
import { remarkOn } from '../remarks.ts';

const SPARKLINE_WIDTH = 16;
const NOTABLE_PERCENT = 5;

export const prices = withWindow(filterCommand('prices', 'offers'))
  .description('the cheapest offers now, and how they stand against the last 30 days')
  .argument('[gpu]', 'a model or a label: h100, "H100 80GB SXM"')
  .option('--limit <count>', 'offers to show for each GPU and market (default: 5 with a GPU, else 1)', wholeNumber)
  .addOption(formatOption())
  .action((gpu, options) =>
    readLedger(options, async (db) => {
      const filters = filtersFrom(options, gpu);
      const window = await resolveWindow(db, { ...options, sources: filters.sources }, ['offers']);
      const offersEach = options.limit || (filters.gpus ? 5 : 1);
      const rows = await queryPrices(db, window, filters, offersEach);
      printRows(rows, options.format, () => printPrices(rows, window, offersEach > 1));
      const noUsualPrice = whyNoUsualPrice(rows);
      if (noUsualPrice) say(noUsualPrice);
      await remarkOn(db, 'offers', filters, rows, `Nothing that matches was seen in stock from ${windowText(window)}.`);
    }),
  );

const placeOf = (row: PriceRow) => row.data_center ?? row.region ?? row.country;

const SERIES: Column<PriceRow>[] = [
  { header: 'GPU', cell: (row) => row.gpu },
  { header: 'MARKET', cell: (row) => row.market },
];

function printPrices(rows: PriceRow[], window: Window, listsOffers: boolean): void {
  const when = window.endsNow ? 'now' : `at ${clockTime(window.until, window.timeZone)}`;
  const offers = rows.filter((row) => row.rank !== null);
  if (listsOffers && offers.length > 0) {
    print(`Cheapest offers ${when}`, 'dim');
    printTable(offers, [
      ...SERIES,
      {
        header: 'PER GPU-H',
        cell: (row) => money(row.price_per_gpu_hour, row.currency),
        isNumber: true,
        style: () => 'bold',
      },
      { header: 'GPUS', cell: (row) => String(row.gpu_count), isNumber: true },
      { header: 'PER HOUR', cell: (row) => money(row.price_per_hour, row.currency), isNumber: true },
      { header: 'EXTRAS', cell: (row) => money(row.extras_per_hour || null, row.currency), isNumber: true },
      { header: 'PROVIDER', cell: (row) => row.provider },
      { header: 'WHERE', cell: placeOf, spare: 2 },
    ]);
    print();
  }

  print(`Best price per GPU-hour ${when}, against its mean`, 'dim');
  print(`from ${windowText(window)}`, 'dim');
  const cheapest: Column<PriceRow>[] = [
    { header: 'PROVIDER', cell: (row) => row.provider ?? '', spare: 2 },
    { header: 'GPUS', cell: (row) => String(row.gpu_count ?? ''), isNumber: true, spare: 3 },
    { header: 'WHERE', cell: (row) => placeOf(row) ?? '', spare: 4 },
  ];
  const best = rows.filter((row) => (row.rank ?? 1) === 1);
  printTable(best, [
    ...SERIES,
    { header: 'BEST', cell: bestPriceText, isNumber: true, style: (row) => (row.best_price ? 'bold' : 'dim') },
    ...(best.some(extrasText) ? [{ header: 'EXTRAS', cell: extrasText, isNumber: true }] : []),
    {
      header: 'VS USUAL',
      cell: (row) => signedPercent(row.percent_above_usual),
      isNumber: true,
      style: differenceStyle,
    },
    { header: 'USUAL', cell: (row) => money(row.usual_price, row.currency), isNumber: true },
    { header: 'LOWEST', cell: (row) => money(row.min_price, row.currency), isNumber: true, spare: 1 },
    { header: 'TREND', cell: (row) => sparkline(row.daily_best_prices, SPARKLINE_WIDTH), style: () => 'cyan' },
    ...(listsOffers ? [] : cheapest),
  ]);
}

function differenceStyle({ percent_above_usual: percent }: PriceRow): Style | undefined {
  if (percent === null || Math.abs(percent) < NOTABLE_PERCENT) return undefined;
  return percent < 0 ? 'green' : 'red';
}
