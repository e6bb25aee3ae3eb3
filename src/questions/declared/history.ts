import { clockTime, hours, money, windowText } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { whyUnconverted } from '../../queries/prices.ts';
import { endOf } from '../../queries/window.ts';
import { GPU_ARGUMENT } from '../flags.ts';
import { defineQuestion } from '../question.ts';
import { STEP_FLAGS, stepArguments } from '../steps.ts';

export const history = defineQuestion({
  name: 'history',
  description: 'the best price over time',
  about: 'offers',
  from: 'price_history',
  argument: GPU_ARGUMENT,
  flags: STEP_FLAGS,
  arguments: ({ options, window }) => ({ ...stepArguments(options.step, window), until: endOf(window) }),
  title: ({ window }) => `Prices per GPU-hour from ${windowText(window)}`,
  columns: ({ window }) => ({
    time: { header: 'From', cell: (row) => clockTime(row.time, window.timeZone) },
    best: {
      header: 'Mean best',
      cell: (row) => money(row.avg_best_price_per_gpu_hour, row.currency),
      isNumber: true,
      style: () => 'bold',
    },
    lowest: { header: 'Lowest', cell: (row) => money(row.min_price_per_gpu_hour, row.currency), isNumber: true },
    all: { header: 'Mean of all', cell: (row) => money(row.avg_price_per_gpu_hour, row.currency), isNumber: true },
    priced: { header: 'With a price', cell: (row) => hours(row.in_stock_hours), isNumber: true, spare: 1 },
    observed: { header: 'Observed', cell: (row) => hours(row.observed_hours), isNumber: true },
  }),
  print(rows, columns, _asked, printer) {
    for (const [name, series] of groupBy(rows, (row) => `${row.gpu}, ${row.market}, in ${row.currency}`)) {
      printer.line();
      printer.line(name, 'bold');
      if (series.some((row) => row.in_stock_hours > 0))
        printer.table(series.slice(series.findIndex((row) => row.observed_hours > 0)), Object.values(columns));
      else printer.line('It had no price in this window.');
    }
  },
  remarks(rows, { currency }) {
    const named = rows.map((row) => ({ ...row, ranked_currency: row.currency }));
    return [whyUnconverted(named, currency)];
  },
  whyEmpty: () => 'Nothing that matches has ever had a price.',
});
