import { InvalidArgumentError } from '@commander-js/extra-typings';
import { clockTime, counted, money, percent, signedPercent, windowText } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { type ProviderRow, providerSummary } from '../../queries/buying.ts';
import { bestPriceText, extrasText, termText, whyNoUsualPrice, whyRankedApart } from '../../queries/prices.ts';
import { resolveWindow, type Window } from '../../queries/window.ts';
import { readLedger } from '../ledger.ts';
import { currencyFrom, currencyOption, filterCommand, filtersFrom, formatOption, withWindow } from '../options.ts';
import { printRows } from '../output/data.ts';
import { printTable } from '../output/table.ts';
import { print, say } from '../output/terminal.ts';
import { remarkOn } from '../remarks.ts';

function pricePerGpuHour(input: string): number {
  if (/^\d{0,6}\.?\d+$/.test(input) && Number(input) > 0) return Number(input);
  throw new InvalidArgumentError('Write the price of one GPU-hour as a plain number, as in 2.10.');
}

export const providers = withWindow(filterCommand('providers', 'offers'))
  .description("each provider's best and usual price and its stock, beside the median")
  .argument('<gpu>', 'a model or a label: h100, "H100 80GB SXM"')
  .option('--quote <price>', 'a price per GPU-hour that you were offered, to see where it stands', pricePerGpuHour)
  .addOption(currencyOption())
  .addOption(formatOption())
  .action((gpu, options) =>
    readLedger(options, async (db) => {
      const [filters, currency] = [filtersFrom(options, gpu), currencyFrom(options)];
      const window = await resolveWindow(db, { ...options, sources: filters.sources }, ['offers']);
      const rows = await providerSummary(db, window, filters, currency, options.quote);
      printRows(rows, options.format, () => printProviders(rows, window, options.quote));
      say(whyNoUsualPrice(rows));
      say(whyRankedApart(rows, currency));
      await remarkOn(db, 'offers', filters, rows, `Nothing that matches was seen in stock from ${windowText(window)}.`);
    }),
  );

function printProviders(rows: ProviderRow[], window: Window, quote: number | undefined): void {
  print(`Prices per GPU-hour from ${windowText(window)}`, 'dim');
  for (const group of groupBy(rows, (row) => `${row.gpu} ${row.market} ${row.ranked_currency}`).values()) {
    const [first] = group;
    if (!first) continue;
    print();
    print(`${first.gpu}, ${first.market}`, 'bold');
    printTable(group, [
      { header: 'PROVIDER', cell: (row) => row.provider },
      { header: 'BEST', cell: bestPriceText, isNumber: true, style: (row) => (row.best_price ? 'bold' : 'dim') },
      { header: 'EXTRAS', cell: extrasText, isNumber: true, spare: 0 },
      { header: 'GPUS', cell: (row) => row.gpu_count?.toString() ?? null, isNumber: true, spare: 1 },
      { header: 'TERM', cell: termText, isNumber: true, spare: 0 },
      { header: 'USUAL', cell: (row) => money(row.usual_price, row.currency), isNumber: true },
      { header: 'IN STOCK', cell: (row) => percent(row.in_stock_ratio), isNumber: true, spare: 0 },
      { header: 'SOURCE', cell: (row) => row.source, spare: 2 },
    ]);
    const unknown = group.filter((row) => !row.is_observed).map((row) => row.provider);
    const caveat = unknown.length > 0 && `That leaves out ${unknown.join(', ')}, whose price is not known.`;
    for (const sentence of [medianText(first), quoteText(first, quote), first.median_price && caveat])
      if (sentence) print(sentence);
  }
}

function medianText(row: ProviderRow): string | null {
  const { median_price, provider_count, median_change_percent: change } = row;
  if (median_price === null) return null;
  const movement =
    change === null ? '' : `, ${signedPercent(change)} since ${clockTime(row.median_since, 'UTC')?.slice(0, 10)}`;
  return `The median of ${counted(provider_count, 'provider')} is ${money(median_price, row.ranked_currency)}${movement}.`;
}

function quoteText(row: ProviderRow, quote: number | undefined): string | null {
  const { quote_percent_above_median: above, cheaper_than_quote: cheaper, provider_count } = row;
  if (!quote || above === null) return null;
  const rivals = cheaper
    ? `${cheaper} of ${provider_count} ${cheaper === 1 ? 'is' : 'are'} cheaper`
    : 'none is cheaper';
  return `Your quote of ${money(quote, row.ranked_currency)} is ${signedPercent(above)} against that, and ${rivals}.`;
}
