import { sql } from 'drizzle-orm';
import * as z from 'zod';
import { DAY_MS, formatDuration, SECOND_MS } from '../../model/duration.ts';
import { counted, decimal, money, percent } from '../../model/format.ts';
import { firstOfEach, groupBy, keyFrom } from '../../model/groups.ts';
import { PLACE, placeOf, termText, whyUnconverted } from '../../queries/prices.ts';
import { firstPer, interval, type Row } from '../../queries/select.ts';
import { duration, numeric, wholeNumber } from '../../settings/fields.ts';
import { GPU_ARGUMENT, limitFlag, switchFlag } from '../flags.ts';
import { alphabetical, ascending, byPrice, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

type Way = Row<'job_costs'>;

const SHOWN_BY_DEFAULT = 15;

export const JOB_FLAGS = {
  count: { schema: wholeNumber(1, 1e6).default(1), value: 'gpus', help: 'how many GPUs the job needs (default: 1)' },
  for: {
    schema: duration(SECOND_MS, 3650 * DAY_MS).prefault('1h'),
    value: 'duration',
    help: 'how long it runs, as in 36h or 2w (default: 1h)',
  },
};

/** A provider often has one price in several sizes and places, which would crowd out the other providers. */
const WAYS_DIFFER_IN = ['gpu', 'market', 'provider', 'source', 'is_interconnected'] as const;

/** The tables that are printed, in order, each with its title. */
const SECTIONS = {
  inStock: null,
  inStockUnlinked: 'On machines that are not linked',
  list: 'List prices, which say nothing of stock',
  listUnlinked: 'List prices of machines that are not linked',
};

/** Memory is cheapest on many small machines, which few jobs can use. So those must not crowd out the other ways. */
function sectionOf(way: Way, isByMemory: boolean): string {
  const isUnlinked = isByMemory && way.is_interconnected === false;
  if (way.is_list_price) return isUnlinked ? 'listUnlinked' : 'list';
  return isUnlinked ? 'inStockUnlinked' : 'inStock';
}

const totalText = (total: number, currency: string | null) => money(total, currency ?? '?', total < 100 ? 2 : 0);

export const cost = defineQuestion({
  name: 'cost',
  description: 'the ways to rent some GPUs for a while, by what would be paid in all',
  about: 'offers',
  from: 'job_costs',
  argument: { ...GPU_ARGUMENT, isRequired: true, unless: 'memory', help: `${GPU_ARGUMENT.help}, or else --memory` },
  flags: {
    ...JOB_FLAGS,
    memory: {
      schema: numeric(z.number('Write the memory in GB as a plain number, as in 640.').positive().max(1e7)).optional(),
      value: 'gb',
      help: 'how much GPU memory the job needs in all, in GB, on any model that the filters keep',
    },
    best: switchFlag("only each provider's best way, also in CSV and JSON"),
    limit: limitFlag(
      'the most ways to show, and as many list prices (default: the best of each provider in a table, else all)',
    ),
  },
  arguments: ({ options }) => ({
    gpus_needed: options.count,
    duration: interval(options.for),
    memory_needed_gb: options.memory,
  }),
  where: ({ options }) => (options.limit ? sql`rank <= ${options.limit}` : sql`true`),
  pick: (rows, { options }) => (options.best ? firstPer(WAYS_DIFFER_IN, rows, sql`rank`) : undefined),
  orders: {
    total: byPrice('total_cost'),
    paid_as: { ...ascending('own_total_cost'), apart: () => sql`currency` },
    gpu: alphabetical('gpu'),
    market: alphabetical('market'),
    machines: ascending('machines'),
    memory: descending('total_gpu_memory_gb'),
    linked: descending('is_interconnected'),
    term: ascending('coalesce(prepaid_hours, 0)'),
    price: byPrice('price_per_gpu_hour', 'currency'),
    in_stock: descending('in_stock_ratio'),
    provider: alphabetical('provider'),
    source: alphabetical('source'),
    where: alphabetical(PLACE),
  },
  orderBy: ({ currency }) => sql`is_list_price, nullif(ranked_currency, ${currency}) nulls first, rank`,
  columns: ({ options }) => ({
    total: {
      header: 'Total',
      cell: (row) => totalText(row.total_cost, row.ranked_currency),
      isNumber: true,
      style: () => 'bold',
    },
    paid_as: {
      header: 'Paid as',
      cell: (row) => (row.currency === row.ranked_currency ? '' : totalText(row.own_total_cost, row.currency)),
      isNumber: true,
      spare: 1,
    },
    gpu: { header: 'GPU', cell: (row) => row.gpu, spare: 0 },
    market: { header: 'Market', cell: (row) => row.market },
    machines: { header: 'Machines', cell: (row) => `${row.machines} × ${row.gpu_count}`, isNumber: true },
    memory: {
      header: 'Memory',
      cell: ({ total_gpu_memory_gb: gb }) => (options.memory ? `${decimal(gb, 0)} GB` : null),
      isNumber: true,
      spare: 2,
    },
    linked: { header: 'Linked', cell: ({ is_interconnected: is }) => (is === null ? 'ask' : is ? 'yes' : 'no') },
    term: { header: 'Term', cell: termText, isNumber: true, spare: 0 },
    price: {
      header: 'Per GPU-h',
      cell: (row) => money(row.price_per_gpu_hour, row.currency ?? '?'),
      isNumber: true,
      spare: 4,
    },
    in_stock: { header: 'In stock', cell: (row) => percent(row.in_stock_ratio), isNumber: true, spare: 0 },
    provider: { header: 'Provider', cell: (row) => row.provider },
    source: { header: 'Source', cell: (row) => row.source },
    where: { header: 'Where', cell: placeOf, spare: 3 },
  }),
  print(rows, columns, { options }, printer) {
    const needs = [
      (options.count > 1 || !options.memory) && counted(options.count, 'GPU'),
      options.memory && `${decimal(options.memory, 0)} GB of GPU memory`,
    ];
    printer.line(
      `Renting ${needs.filter(Boolean).join(' and ')} for ${formatDuration(options.for)}, with extras and prepayment`,
      'dim',
    );
    const sections = groupBy(rows, (row) => sectionOf(row, options.memory !== undefined));
    let shownCount = 0;
    for (const [section, title] of Object.entries(SECTIONS)) {
      const ways = sections.get(section) ?? [];
      const shown =
        options.limit || options.sort ? ways : firstOfEach(ways, keyFrom(WAYS_DIFFER_IN)).slice(0, SHOWN_BY_DEFAULT);
      if (shown.length === 0) continue;
      const isOneGpu = shown.every((row) => row.gpu === shown[0]?.gpu);
      if (shownCount > 0) printer.line();
      if (title) printer.line(title, 'dim');
      printer.table(shown, Object.values({ ...columns, gpu: { ...columns.gpu, spare: isOneGpu ? 2 : 0 } }));
      shownCount += shown.length;
    }
    if (shownCount < rows.length)
      printer.remark(`Left out: ${counted(rows.length - shownCount, 'other way')}. --limit ${rows.length} shows all.`);
  },
  remarks: (rows, { currency }) => [
    rows.some(({ machines, is_list_price }) => machines > 1 && !is_list_price)
      ? 'A source shows only that one machine can be had. Stock of several machines is not confirmed.'
      : null,
    whyUnconverted(rows, currency),
  ],
  whyEmpty: () => 'Nothing that matches is on offer with a price now.',
});
