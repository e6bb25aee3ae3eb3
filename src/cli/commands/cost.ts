import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { formatDuration, parseDuration } from '../../model/duration.ts';
import { counted, money, percent } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import {
  bestWays,
  type Job,
  type JobCost,
  jobCosts,
  LONGEST_JOB_MS,
  linkText,
  totalText,
} from '../../queries/buying.ts';
import { placeOf, termText, whyRankedApart } from '../../queries/prices.ts';
import { readLedger } from '../ledger.ts';
import { currencyFrom, currencyOption, filterCommand, filtersFrom, formatOption, wholeNumber } from '../options.ts';
import { printRows } from '../output/data.ts';
import { printTable } from '../output/table.ts';
import { print, say } from '../output/terminal.ts';
import { remarkOn } from '../remarks.ts';

const SHOWN_BY_DEFAULT = 15;

function gpuCount(input: string): number {
  if (wholeNumber(input) > 0) return Number(input);
  throw new InvalidArgumentError('It must be 1 or more.');
}

function jobLength(input: string): number {
  const durationMs = parseDuration(input);
  if (durationMs && durationMs <= LONGEST_JOB_MS) return durationMs;
  throw new InvalidArgumentError('Write a number and a unit, as in 36h or 2w, up to ten years.');
}

export const cost = filterCommand('cost', 'offers')
  .description('the ways to rent some GPUs for a while, by what would be paid in all')
  .argument('<gpu>', 'a model or a label: h100, "H100 80GB SXM"')
  .option('--count <gpus>', 'how many GPUs the job needs', gpuCount, 1)
  .addOption(
    new Option('--for <duration>', 'how long it runs, as in 36h or 2w').argParser(jobLength).makeOptionMandatory(),
  )
  .option(
    '--limit <count>',
    'the most ways to show, and as many list prices (default: the best of each provider in a table, else all)',
    wholeNumber,
  )
  .addOption(currencyOption())
  .addOption(formatOption())
  .action((gpu, options) =>
    readLedger(options, async (db) => {
      const filters = filtersFrom(options, gpu);
      const job = { gpus: options.count, durationMs: options.for, currency: currencyFrom(options) };
      const all = await jobCosts(db, job, filters);
      const isBrief = options.format === 'table' && !options.limit;
      const rows = isBrief ? briefly(all) : all.filter(({ rank }) => rank <= (options.limit || rank));
      printRows(rows, options.format, () => printCosts(rows, job));

      if (rows.length < all.length)
        say(`Left out: ${counted(all.length - rows.length, 'other way')}. --limit ${all.length} shows all.`);
      if (rows.some(({ machines, is_list_price }) => machines > 1 && !is_list_price)) {
        say('A source shows only that one machine can be had. Stock of several machines is not confirmed.');
      }
      say(whyRankedApart(rows, job.currency));
      await remarkOn(db, 'offers', filters, rows, 'Nothing that matches is on offer with a price now.');
    }),
  );

function briefly(ways: JobCost[]): JobCost[] {
  return [...groupBy(bestWays(ways), (way) => way.is_list_price).values()].flatMap((rows) =>
    rows.slice(0, SHOWN_BY_DEFAULT),
  );
}

function printCosts(rows: JobCost[], { gpus, durationMs }: Job): void {
  const [offers, listPrices] = [false, true].map((isList) => rows.filter((row) => row.is_list_price === isList));
  if (offers?.length) {
    print(`Renting ${counted(gpus, 'GPU')} for ${formatDuration(durationMs)}, with extras and prepayment`, 'dim');
    printWays(offers);
  }
  if (listPrices?.length) {
    if (offers?.length) print();
    print('List prices, which say nothing of stock', 'dim');
    printWays(listPrices);
  }
}

function printWays(rows: JobCost[]): void {
  const isOneGpu = rows.every(({ gpu }) => gpu === rows[0]?.gpu);
  printTable(rows, [
    {
      header: 'TOTAL',
      cell: (row) => totalText(row.total_cost, row.ranked_currency),
      isNumber: true,
      style: () => 'bold',
    },
    {
      header: 'PAID AS',
      cell: (row) => (row.currency === row.ranked_currency ? '' : totalText(row.own_total_cost, row.currency)),
      isNumber: true,
      spare: 1,
    },
    { header: 'GPU', cell: (row) => row.gpu, spare: isOneGpu ? 2 : 0 },
    { header: 'MARKET', cell: (row) => row.market },
    { header: 'MACHINES', cell: (row) => `${row.machines} × ${row.gpu_count}`, isNumber: true },
    { header: 'LINKED', cell: linkText },
    { header: 'TERM', cell: termText, isNumber: true, spare: 0 },
    {
      header: 'PER GPU-H',
      cell: (row) => money(row.price_per_gpu_hour, row.currency ?? '?'),
      isNumber: true,
      spare: 4,
    },
    { header: 'IN STOCK', cell: (row) => percent(row.in_stock_ratio), isNumber: true, spare: 0 },
    { header: 'PROVIDER', cell: (row) => row.provider },
    { header: 'SOURCE', cell: (row) => row.source },
    { header: 'WHERE', cell: placeOf, spare: 3 },
  ]);
}
