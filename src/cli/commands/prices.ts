import { clockTime, money, signedPercent, windowText } from '../../model/format.ts';
import { isListMarket } from '../../model/offer.ts';
import {
  bestOfEach,
  bestPriceText,
  convertedText,
  extrasText,
  type PriceRow,
  placeOf,
  prices as queryPrices,
  termText,
  whyNoUsualPrice,
  whyRankedApart,
} from '../../queries/prices.ts';
import { resolveWindow, type Window } from '../../queries/window.ts';
import { readLedger } from '../ledger.ts';
import {
  currencyFrom,
  currencyOption,
  filterCommand,
  filtersFrom,
  formatOption,
  wholeNumber,
  withWindow,
} from '../options.ts';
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
  .option('--per-gb', 'rank all the GPUs together, by the price of one GB of their memory')
  .addOption(currencyOption())
  .addOption(formatOption())
  .action((gpu, options) =>
    readLedger(options, async (db) => {
      const [filters, currency] = [filtersFrom(options, gpu), currencyFrom(options)];
      const window = await resolveWindow(db, { ...options, sources: filters.sources }, ['offers']);
      const offersEach = options.limit || (filters.gpus ? 5 : 1);
      const all = await queryPrices(db, window, filters, offersEach, currency);
      const rows = all.filter(({ in_stock_hours, rank }) => in_stock_hours > 0 || rank !== null);
      const offers = rows.filter(({ rank }) => rank !== null && rank <= offersEach);
      if (options.perGb) {
        const ranked = byPricePerGb(offers, currency);
        printRows(ranked, options.format, () => printOffers(ranked, window, [PER_GB]));
      } else {
        printRows(rows, options.format, () => printPrices(rows, offersEach > 1 ? offers : [], window));
        say(whyNoUsualPrice(rows));
      }
      say(whyRankedApart(rows, currency));
      await remarkOn(db, 'offers', filters, rows, `Nothing that matches was seen in stock from ${windowText(window)}.`);
    }),
  );

/** List prices come last, and a GPU whose memory is not known is left out. */
function byPricePerGb(offers: PriceRow[], currency: string): PriceRow[] {
  const group = ({ market, ranked_currency }: PriceRow) =>
    `${Number(isListMarket(market))} ${ranked_currency === currency ? '' : ranked_currency}`;
  return offers
    .filter((row) => row.ranked_price_per_gb !== null)
    .sort((a, b) => group(a).localeCompare(group(b)) || Number(a.ranked_price_per_gb) - Number(b.ranked_price_per_gb));
}

const whenOf = ({ endsNow, until, timeZone }: Window) => (endsNow ? 'now' : `at ${clockTime(until, timeZone)}`);

const SERIES: Column<PriceRow>[] = [
  { header: 'GPU', cell: (row) => row.gpu },
  { header: 'MARKET', cell: (row) => row.market },
];

const TERM: Column<PriceRow> = { header: 'TERM', cell: termText, isNumber: true, spare: 0 };

const PER_GB: Column<PriceRow> = {
  header: 'PER GB-H',
  cell: (row) => money(row.ranked_price_per_gb, row.ranked_currency ?? row.currency, 4),
  isNumber: true,
  style: () => 'bold',
};

function printOffers(offers: PriceRow[], window: Window, first: Column<PriceRow>[] = []): void {
  print(`Cheapest offers ${whenOf(window)}`, 'dim');
  printTable(offers, [
    ...SERIES,
    ...first,
    {
      header: 'PER GPU-H',
      cell: (row) => convertedText(row.price_per_gpu_hour, row),
      isNumber: true,
      style: () => 'bold',
    },
    { header: 'EXTRAS', cell: extrasOf, isNumber: true, spare: 0 },
    { header: 'GPUS', cell: (row) => String(row.gpu_count), isNumber: true },
    { header: 'PER HOUR', cell: (row) => money(row.price_per_hour, row.currency), isNumber: true, spare: 2 },
    TERM,
    { header: 'PROVIDER', cell: (row) => row.provider },
    { header: 'SOURCE', cell: (row) => row.source, spare: 1 },
    { header: 'WHERE', cell: placeOf, spare: 3 },
  ]);
}

/** Like the price beside them, the extras are shown for one GPU. */
const extrasOf = (row: PriceRow) =>
  extrasText({ ...row, best_extras_per_gpu_hour: (row.extras_per_hour ?? 0) / (row.gpu_count ?? 1) });

/** Without a list of offers above it, the table of best prices says whose each one is. */
function printPrices(rows: PriceRow[], offers: PriceRow[], window: Window): void {
  if (offers.length > 0) {
    printOffers(offers, window);
    print();
  }
  const ofBest = (cell: (row: PriceRow) => string | null) => (row: PriceRow) => (row.best_price && cell(row)) || '';
  const whose: Column<PriceRow>[] = [
    { header: 'PROVIDER', cell: ofBest((row) => row.provider), spare: 0 },
    { header: 'GPUS', cell: ofBest((row) => String(row.gpu_count)), isNumber: true, spare: 1 },
    { ...TERM, cell: ofBest(termText) },
    { header: 'SOURCE', cell: ofBest((row) => row.source), spare: 2 },
    { header: 'WHERE', cell: ofBest(placeOf), spare: 6 },
  ];
  print(`Best price per GPU-hour ${whenOf(window)}, against its mean`, 'dim');
  print(`from ${windowText(window)}`, 'dim');
  printTable(bestOfEach(rows), [
    ...SERIES,
    { header: 'BEST', cell: bestPriceText, isNumber: true, style: (row) => (row.best_price ? 'bold' : 'dim') },
    { header: 'EXTRAS', cell: extrasText, isNumber: true, spare: 0 },
    {
      header: 'VS USUAL',
      cell: (row) => signedPercent(row.percent_above_usual),
      isNumber: true,
      style: differenceStyle,
    },
    { header: 'USUAL', cell: (row) => money(row.usual_price, row.currency), isNumber: true, spare: 3 },
    { header: 'LOWEST', cell: (row) => money(row.min_price, row.currency), isNumber: true, spare: 5 },
    {
      header: 'TREND',
      cell: (row) => sparkline(row.daily_best_prices, SPARKLINE_WIDTH),
      style: () => 'cyan',
      spare: 4,
    },
    ...(offers.length > 0 ? [] : whose),
  ]);
}

function differenceStyle({ percent_above_usual: percent }: PriceRow): Style | undefined {
  if (percent === null || Math.abs(percent) < NOTABLE_PERCENT) return undefined;
  return percent < 0 ? 'green' : 'red';
}
