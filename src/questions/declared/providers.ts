import { sql } from 'drizzle-orm';
import * as z from 'zod';
import { clockTime, counted, money, percent, signedPercent, windowText } from '../../model/format.ts';
import { firstOfEach, groupBy } from '../../model/groups.ts';
import {
  convertedText,
  endingText,
  extrasText,
  termText,
  whyNoBestPrice,
  whyNoUsualPrice,
  whyUnconverted,
} from '../../queries/prices.ts';
import type { Row } from '../../queries/select.ts';
import { numeric } from '../../settings/fields.ts';
import { GPU_ARGUMENT } from '../flags.ts';
import { alphabetical, ascending, byPrice, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

type ProviderRow = Row<'provider_summary'>;

export const providers = defineQuestion({
  name: 'providers',
  description: "each provider's best and usual price and its stock, beside the median",
  about: 'offers',
  from: 'provider_summary',
  argument: { ...GPU_ARGUMENT, isRequired: true },
  flags: {
    quote: {
      schema: numeric(
        z.number('Write the price of one GPU-hour as a plain number, as in 2.10.').positive().max(1e6),
      ).optional(),
      value: 'price',
      help: 'a price per GPU-hour that you were offered, to hold against the index',
    },
  },
  where: () => sql`in_stock_hours > 0 or rank is not null`,
  orders: {
    provider: alphabetical('provider'),
    gpu: alphabetical('gpu'),
    best: byPrice('ranked_price'),
    against_median: ascending('percent_above_median'),
    extras: byPrice('best_extras_per_gpu_hour', 'currency'),
    gpus: ascending('gpu_count'),
    term: ascending('coalesce(prepaid_hours, 0)'),
    usual: byPrice('usual_price'),
    in_stock: descending('in_stock_ratio'),
    source: alphabetical('source'),
  },
  title: ({ window }) => `Prices per GPU-hour ${endingText(window)}, and usual prices from ${windowText(window)}`,
  columns: () => ({
    provider: { header: 'Provider', cell: (row) => row.provider },
    gpu: { header: 'GPU', cell: (row) => row.gpu },
    best: {
      header: 'Best',
      cell: (row) => convertedText(row.best_price, row) ?? whyNoBestPrice(row),
      isNumber: true,
      style: (row) => (row.best_price ? 'bold' : 'dim'),
    },
    against_median: {
      header: 'Vs median',
      cell: (row) => signedPercent(row.percent_above_median),
      isNumber: true,
      spare: 3,
    },
    extras: {
      header: 'Extras',
      cell: (row) => extrasText(row.best_extras_per_gpu_hour, row.currency),
      isNumber: true,
      spare: 0,
    },
    gpus: { header: 'GPUs', cell: (row) => row.gpu_count?.toString() ?? null, isNumber: true, spare: 1 },
    term: { header: 'Term', cell: termText, isNumber: true, spare: 0 },
    usual: { header: 'Usual', cell: (row) => money(row.usual_price, row.ranked_currency), isNumber: true },
    in_stock: { header: 'In stock', cell: (row) => percent(row.in_stock_ratio), isNumber: true, spare: 0 },
    source: { header: 'Source', cell: (row) => row.source, spare: 2 },
  }),
  print(rows, { gpu: _inTitle, ...columns }, _asked, printer) {
    for (const group of groupBy(rows, (row) => `${row.gpu} ${row.market} ${row.ranked_currency}`).values()) {
      const [first] = group;
      if (!first) continue;
      printer.line();
      printer.line(`${first.gpu}, ${first.market}`, 'bold');
      printer.table(group, Object.values(columns));
      const unknown = group.filter((row) => !row.is_observed).map((row) => row.provider);
      const caveat = unknown.length > 0 && `That leaves out ${unknown.join(', ')}, whose price is not known.`;
      for (const sentence of [medianText(first), first.median_price && caveat]) if (sentence) printer.line(sentence);
    }
  },
  summary: (rows, { options: { quote }, currency }) =>
    firstOfEach(rows, (row) => row.gpu_model).flatMap((row) =>
      quote ? [verdictText(row, quote, currency), breakEvenText(row, currency)] : [],
    ),
  remarks: (rows, { currency }) => [whyNoUsualPrice(rows), whyUnconverted(rows, currency)],
  whyEmpty: ({ window }) => `Nothing that matches was seen in stock from ${windowText(window)}.`,
});

function medianText(row: ProviderRow): string | null {
  const { median_price, provider_count, median_change_percent: change } = row;
  if (median_price === null) return null;
  const movement =
    change === null ? '' : `, ${signedPercent(change)} since ${clockTime(row.median_since, 'UTC')?.slice(0, 10)}`;
  return `The median of ${counted(provider_count, 'provider')} is ${money(median_price, row.ranked_currency)}${movement}.`;
}

function verdictText(row: ProviderRow, quote: number, currency: string): string {
  const price = (value: number | null) => money(value, currency);
  const { gpu_model, index_segment, index_provider_count, quote_verdict } = row;
  const providers = counted(index_provider_count ?? 0, index_segment ?? 'provider');
  if (quote_verdict === null)
    return `There is no verdict on your quote of ${price(quote)}: the index of the ${gpu_model} takes three providers, and it has ${providers} with a price in ${currency}.`;
  return (
    `Your quote of ${price(quote)} is ${quote_verdict}: ${signedPercent(row.quote_percent_above_index)} against the day's ` +
    `${gpu_model} index of ${price(row.index_price)}. ` +
    `The middle half of its ${providers} ask ${price(row.index_low_price)} to ${price(row.index_high_price)}.`
  );
}

/** A committed price is paid for every hour, and one on demand only for the hours that are used. */
function breakEvenText(row: ProviderRow, currency: string): string | null {
  const { break_even_use_ratio: ratio, on_demand_index_price } = row;
  if (ratio === null) return null;
  const onDemand = `renting on demand at ${money(on_demand_index_price, currency)}`;
  return ratio < 1
    ? `As a commitment, it beats ${onDemand} if you use the GPUs more than ${percent(ratio)} of the time.`
    : `As a commitment, it does not beat ${onDemand}, even if you use the GPUs all the time.`;
}
