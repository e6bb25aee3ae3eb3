import { type SQL, sql } from 'drizzle-orm';
import { money } from '../../model/format.ts';
import { MARKETS } from '../../model/offer.ts';
import { convertedText, endingText, placeOf, termText, whyUnconverted } from '../../queries/prices.ts';
import type { Row } from '../../queries/select.ts';
import { choiceFlag, GPU_ARGUMENT } from '../flags.ts';
import { defineQuestion } from '../question.ts';

export const OFFER_FLAGS = {
  sort: choiceFlag(
    ['price', 'total', 'gpus', 'term', 'market', 'provider', 'source', 'where'],
    'by',
    'the order of the rows',
  ),
  order: choiceFlag(['asc', 'desc'], 'direction', 'the direction of that order'),
};

const SORT_KEYS = {
  price: sql`ranked_price`,
  total: sql`total_per_hour * ranked_price / nullif(price_per_gpu_hour, 0)`,
  gpus: sql`gpu_count`,
  term: sql`coalesce(prepaid_hours, 0)`,
  market: sql`array_position(${sql.param([...MARKETS])}::text[], market)`,
  provider: sql`lower(provider)`,
  source: sql`lower(source)`,
  where: sql`lower(coalesce(data_center, region, country))`,
} satisfies Record<string, SQL>;

function totalOf({ total_per_hour, extras_per_hour, currency }: Row<'cheapest_offers'>): string | null {
  const extras = extras_per_hour ? ` (${money(extras_per_hour, currency ?? '?')} extras)` : '';
  return total_per_hour === null ? null : money(total_per_hour, currency ?? '?') + extras;
}

export const offers = defineQuestion({
  name: 'offers',
  description: 'every offer that is in stock now or earlier, and every list price',
  about: 'offers',
  from: 'cheapest_offers',
  argument: GPU_ARGUMENT,
  flags: OFFER_FLAGS,
  orderBy({ options: { sort, order }, currency }) {
    // Offers with no value come last either way, and so do prices that could not be converted.
    const apart = sort === 'price' || sort === 'total' ? sql`nullif(ranked_currency, ${currency}) nulls first,` : sql``;
    const key = SORT_KEYS[sort];
    return sql`${key} is null, ${apart} ${key} ${sql.raw(order)}, ranked_price, gpu_count, provider, offer_id`;
  },
  title: ({ window }) => `Offers ${endingText(window)}`,
  columns: () => ({
    gpu: { header: 'GPU', cell: (row) => row.gpu },
    provider: { header: 'Provider', cell: (row) => row.provider },
    price: {
      header: 'Per GPU-hour',
      cell: (row) => convertedText(row.price_per_gpu_hour, row) ?? 'no price',
      isNumber: true,
    },
    gpus: { header: 'GPUs', cell: (row) => String(row.gpu_count), isNumber: true },
    total: { header: 'Total per hour', cell: totalOf, isNumber: true, spare: 3 },
    term: { header: 'Term', cell: (row) => termText(row) ?? 'hourly', isNumber: true },
    market: { header: 'Market', cell: (row) => row.market },
    interruptions: { header: 'Interrupted a month', cell: (row) => row.interruptions, spare: 0 },
    source: { header: 'Source', cell: (row) => row.source, spare: 1 },
    where: { header: 'Where', cell: placeOf, spare: 2 },
  }),
  remarks: (rows, { currency }) => [whyUnconverted(rows, currency)],
  whyEmpty: ({ window }) => `Nothing that matches is known to be on offer ${endingText(window)}.`,
});
