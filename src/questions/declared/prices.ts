import { sql } from 'drizzle-orm';
import { money, signedPercent, windowText } from '../../model/format.ts';
import {
  bestOfEach,
  convertedText,
  endingText,
  extrasText,
  NOTABLE_PERCENT,
  PLACE,
  type PriceRow,
  placeOf,
  termText,
  whyNoBestPrice,
  whyNoUsualPrice,
  whyUnconverted,
} from '../../queries/prices.ts';
import { GPU_ARGUMENT, limitFlag, switchFlag } from '../flags.ts';
import { alphabetical, ascending, byPrice } from '../orders.ts';
import { type Asked, type Column, defineQuestion, type Style } from '../question.ts';

const SPARKLINE_WIDTH = 16;
const BARS = '▁▂▃▄▅▆▇█';

/** At most `width` bars, each the mean of its share of the values. A blank is a time with no value. */
export function sparkline(values: (number | null)[], width: number): string {
  const share = Math.ceil(values.length / width);
  const means = Array.from({ length: Math.ceil(values.length / share) }, (_, index) => {
    const known = values.slice(index * share, (index + 1) * share).filter((value) => value !== null);
    return known.length > 0 ? known.reduce((sum, value) => sum + value) / known.length : null;
  });
  const known = means.filter((mean) => mean !== null);
  const low = Math.min(...known);
  const high = Math.max(...known);
  // The scale is at least a tenth of the price, so that a cent does not look like a crash.
  const range = Math.max(high - low, high / 10);
  const bar = (mean: number) => BARS[Math.round((BARS.length - 1) * (0.5 + (mean - (low + high) / 2) / range) - 0.01)];
  return means.map((mean) => (mean === null ? ' ' : bar(mean))).join('');
}

const offersEach = ({ options, filters }: Asked<object>) => options.limit || (filters.gpus ? 5 : 1);

/** Like the price beside them, the extras are shown for one GPU. */
const extrasOf = (row: PriceRow) => extrasText((row.extras_per_hour ?? 0) / (row.gpu_count ?? 1), row.currency);

const OFFER_COLUMNS: Column<PriceRow>[] = [
  {
    header: 'Per GPU-h',
    cell: (row) => convertedText(row.price_per_gpu_hour, row),
    isNumber: true,
    style: () => 'bold',
  },
  { header: 'Extras', cell: extrasOf, isNumber: true, spare: 0 },
  { header: 'GPUs', cell: (row) => String(row.gpu_count), isNumber: true },
  { header: 'Per hour', cell: (row) => money(row.price_per_hour, row.currency), isNumber: true, spare: 2 },
  { header: 'Term', cell: termText, isNumber: true, spare: 0 },
  { header: 'Provider', cell: (row) => row.provider },
  { header: 'Source', cell: (row) => row.source, spare: 1 },
  { header: 'Where', cell: placeOf, spare: 3 },
];

const PER_GB: Column<PriceRow> = {
  header: 'Per GB-h',
  cell: (row) => money(row.ranked_price_per_gb, row.ranked_currency, 4),
  isNumber: true,
  style: () => 'bold',
};

/** These say whose the best price is. They are empty where there is none. */
const ofBest = (cell: (row: PriceRow) => string | null) => (row: PriceRow) => (row.best_price && cell(row)) || '';
const WHOSE_COLUMNS = {
  provider: { header: 'Provider', cell: ofBest((row) => row.provider), spare: 0 },
  gpus: { header: 'GPUs', cell: ofBest((row) => String(row.gpu_count)), isNumber: true, spare: 1 },
  term: { header: 'Term', cell: ofBest(termText), isNumber: true, spare: 0 },
  source: { header: 'Source', cell: ofBest((row) => row.source), spare: 2 },
  where: { header: 'Where', cell: ofBest(placeOf), spare: 6 },
};

export function differenceStyle({ percent_above_usual: percent }: PriceRow): Style | undefined {
  if (percent === null || Math.abs(percent) < NOTABLE_PERCENT) return undefined;
  return percent < 0 ? 'green' : 'red';
}

/** A page that has all the rows of `best_prices` keeps these, as `where` below does. */
export const hadPrice = (row: PriceRow): boolean => Boolean(row.in_stock_hours) || row.rank !== null;

export const prices = defineQuestion({
  name: 'prices',
  description: 'the cheapest offers now, and how they stand against the last 30 days',
  about: 'offers',
  from: 'best_prices',
  argument: GPU_ARGUMENT,
  flags: {
    limit: limitFlag('offers to show for each GPU and market (default: 5 with a GPU, else 1)'),
    per_gb: switchFlag('rank all the GPUs together, by the price of one GB of their memory'),
  },
  arguments: (asked) => ({ max_rank: offersEach(asked) }),
  where: (asked) =>
    asked.options.per_gb
      ? sql`rank <= ${offersEach(asked)} and ranked_price_per_gb is not null`
      : sql`in_stock_hours > 0 or rank is not null`,
  orders: {
    gpu: alphabetical('gpu'),
    market: alphabetical('market'),
    best: byPrice('best_price'),
    extras: byPrice('best_extras_per_gpu_hour'),
    against_usual: ascending('percent_above_usual'),
    usual: byPrice('usual_price'),
    lowest: byPrice('min_price'),
    provider: alphabetical('provider'),
    gpus: ascending('gpu_count'),
    term: ascending('coalesce(prepaid_hours, 0)'),
    source: alphabetical('source'),
    where: alphabetical(PLACE),
  },
  orderBy: ({ options, currency }) =>
    options.per_gb
      ? sql`market like 'list%', nullif(ranked_currency, ${currency}) nulls first, ranked_price_per_gb, gpu, market, rank`
      : undefined,
  columns: () => ({
    gpu: { header: 'GPU', cell: (row) => row.gpu },
    market: { header: 'Market', cell: (row) => row.market },
    best: {
      header: 'Best',
      cell: (row) => (row.best_price === null ? whyNoBestPrice(row) : convertedText(row.price_per_gpu_hour, row)),
      isNumber: true,
      style: (row) => (row.best_price ? 'bold' : 'dim'),
    },
    extras: {
      header: 'Extras',
      cell: (row) => extrasText(row.best_extras_per_gpu_hour, row.ranked_currency),
      isNumber: true,
      spare: 0,
    },
    against_usual: {
      header: 'Vs usual',
      cell: (row) => signedPercent(row.percent_above_usual),
      isNumber: true,
      style: differenceStyle,
    },
    usual: { header: 'Usual', cell: (row) => money(row.usual_price, row.ranked_currency), isNumber: true, spare: 3 },
    lowest: { header: 'Lowest', cell: (row) => money(row.min_price, row.ranked_currency), isNumber: true, spare: 5 },
    trend: {
      header: 'Trend',
      cell: (row) => sparkline(row.daily_best_prices ?? [], SPARKLINE_WIDTH),
      style: () => 'cyan',
      spare: 4,
    },
    ...WHOSE_COLUMNS,
  }),
  print(rows, columns, asked, printer) {
    const { window, options } = asked;
    const listed = rows.filter(({ rank }) => rank !== null && rank <= offersEach(asked));
    const hasList = listed.length > 0 && (options.per_gb || offersEach(asked) > 1);
    if (hasList) {
      printer.line(`Cheapest offers ${endingText(window)}`, 'dim');
      printer.table(listed, [columns.gpu, columns.market, ...(options.per_gb ? [PER_GB] : []), ...OFFER_COLUMNS]);
      if (options.per_gb) return;
      printer.line();
    }
    const shown = Object.entries(columns).filter(([key]) => !(hasList && key in WHOSE_COLUMNS));
    printer.line(`Best price per GPU-hour ${endingText(window)}, against its mean`, 'dim');
    printer.line(`from ${windowText(window)}`, 'dim');
    printer.table(
      bestOfEach(rows),
      shown.map(([, column]) => column),
    );
  },
  remarks: (rows, { options, currency }) => [
    options.per_gb ? null : whyNoUsualPrice(rows),
    whyUnconverted(rows, currency),
  ],
  whyEmpty: ({ window }) => `Nothing that matches was seen in stock from ${windowText(window)}.`,
});
