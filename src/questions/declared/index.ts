import { sql } from 'drizzle-orm';
import { clockTime, money, signedPercent, windowText } from '../../model/format.ts';
import { groupBy, keyFrom } from '../../model/groups.ts';
import { whyUnconverted } from '../../queries/prices.ts';
import { firstPer, type Row } from '../../queries/select.ts';
import { endOf } from '../../queries/window.ts';
import { GPU_ARGUMENT, switchFlag } from '../flags.ts';
import { alphabetical, ascending, byPrice, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';
import { STEP_FLAGS, stepArguments } from '../steps.ts';

export type IndexRow = Row<'price_index'>;

export const INDEX_DAYS = 90;

const SERIES_DIFFER_IN = ['gpu_model', 'segment', 'currency'] as const;

export const indexSeries = (rows: IndexRow[]): IndexRow[][] => [...groupBy(rows, keyFrom(SERIES_DIFFER_IN)).values()];

/** Returns the last bucket of each series that has a provider. */
export const latestOfEach = (rows: IndexRow[]): IndexRow[] =>
  indexSeries(rows).flatMap((series) => series.findLast((row) => row.provider_count > 0) ?? []);

export const whyIndexIsUnconverted = (rows: IndexRow[], currency: string): string | null =>
  whyUnconverted(
    rows.map((row) => ({ ranked_currency: row.currency, unconverted_currencies: row.unconverted_currencies })),
    currency,
  );

export const index = defineQuestion({
  name: 'index',
  description: "the market's price for each GPU model: the median over providers, and how it has moved",
  about: 'offers',
  from: 'price_index',
  argument: GPU_ARGUMENT,
  defaultDays: INDEX_DAYS,
  flags: { ...STEP_FLAGS, latest: switchFlag('only the latest step of each model that has a provider') },
  arguments: ({ options, window }) => ({ ...stepArguments(options.step, window), until: endOf(window) }),
  where: ({ options }) => (options.latest ? sql`provider_count > 0` : sql`true`),
  pick: (rows, { options }) => (options.latest ? firstPer(SERIES_DIFFER_IN, rows, sql`time desc`) : undefined),
  orders: {
    model: alphabetical('gpu_model'),
    segment: alphabetical('segment'),
    time: ascending('time'),
    median: byPrice('median_price', 'currency'),
    low: byPrice('low_price', 'currency'),
    high: byPrice('high_price', 'currency'),
    providers: descending('provider_count'),
    change: ascending('change_percent'),
  },
  title: ({ window }) => `The market's price per GPU-hour from ${windowText(window)}`,
  columns: ({ window }) => ({
    model: { header: 'GPU', cell: (row) => row.gpu_model },
    segment: { header: 'Segment', cell: (row) => row.segment },
    time: { header: 'From', cell: (row) => clockTime(row.time, window.timeZone) },
    median: {
      header: 'Median',
      cell: (row) => money(row.median_price, row.currency),
      isNumber: true,
      style: () => 'bold',
    },
    low: { header: 'Low', cell: (row) => money(row.low_price, row.currency), isNumber: true, spare: 1 },
    high: { header: 'High', cell: (row) => money(row.high_price, row.currency), isNumber: true, spare: 1 },
    providers: { header: 'Providers', cell: (row) => String(row.provider_count), isNumber: true },
    change: { header: 'Change', cell: (row) => signedPercent(row.change_percent, 1), isNumber: true },
  }),
  print(rows, columns, { filters, options }, printer) {
    if (options.latest || options.sort) return printer.table(rows, Object.values(columns));
    if (!filters.gpus) {
      printer.table(latestOfEach(rows), Object.values(columns));
      printer.remark(
        'This is the latest step of each model. Name a GPU, as in "gpuledger index h100", to see them all.',
      );
      return;
    }
    for (const series of indexSeries(rows)) {
      const begun = series.slice(series.findIndex((row) => row.provider_count > 0));
      const { model, segment, ...figures } = columns;
      const [first] = begun;
      if (!first) continue;
      printer.line();
      printer.line(`${model.cell(first)}, ${segment.cell(first)}, in ${first.currency}`, 'bold');
      printer.table(begun, Object.values(figures));
    }
  },
  summary: () => [
    'Low and high are the quartiles. The change follows the middle provider from step to step,',
    'so it misses what only a few do in any one step. A longer --step sees more.',
  ],
  remarks: (rows, { currency }) => [
    rows.some((row) => row.provider_count > 0 && row.median_price === null)
      ? 'A step with fewer than three providers has no price.'
      : null,
    whyIndexIsUnconverted(rows, currency),
  ],
  whyEmpty: ({ window, filters }) =>
    `No named provider had a price that matches from ${windowText(window)}.` +
    (filters.markets ? '' : ' The index is of the markets on_demand and list, unless --markets names others.'),
});
