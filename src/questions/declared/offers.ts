import { sql } from 'drizzle-orm';
import { money } from '../../model/format.ts';
import { MARKETS } from '../../model/offer.ts';
import { convertedText, endingText, PLACE, placeOf, termText, whyUnconverted } from '../../queries/prices.ts';
import type { Row } from '../../queries/select.ts';
import { GPU_ARGUMENT } from '../flags.ts';
import { alphabetical, ascending, byPrice } from '../orders.ts';
import { defineQuestion } from '../question.ts';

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
  orders: {
    price: byPrice('ranked_price'),
    total: byPrice('total_per_hour * ranked_price / nullif(price_per_gpu_hour, 0)'),
    gpu: alphabetical('gpu'),
    gpus: ascending('gpu_count'),
    term: ascending('coalesce(prepaid_hours, 0)'),
    market: ascending(`array_position('{${MARKETS}}'::text[], market)`),
    interruptions: ascending("substring(interruptions from '\\d+')::int - (interruptions like '<%')::int"),
    provider: alphabetical('provider'),
    source: alphabetical('source'),
    where: alphabetical(PLACE),
  },
  defaultOrder: 'price',
  orderBy: () => sql`ranked_price, gpu_count, provider, offer_id`,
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
