import { sql } from 'drizzle-orm';
import { counted, money, percent, signedPercent, windowText } from '../../model/format.ts';
import { isListMarket } from '../../model/offer.ts';
import { squeeze } from '../../model/spelling.ts';
import { endingText, extrasText, marketName, termText, whyUnconverted } from '../../queries/prices.ts';
import type { Row } from '../../queries/select.ts';
import { word } from '../../settings/fields.ts';
import { GPU_ARGUMENT } from '../flags.ts';
import { alphabetical, ascending, byPrice, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export type ModelRow = Row<'model_summary'>;

function bestPriceText(row: ModelRow): string {
  const price = money(row.best_price, row.ranked_currency);
  if (price === null) return whyNoPrice(row);
  const atMost = row.is_observed ? '' : '≤ ';
  return `${atMost}${price}${isListMarket(row.best_market ?? '') ? ' list' : ''}`;
}

function whyNoPrice({ is_observed, in_stock }: ModelRow): string {
  if (!is_observed) return 'unknown';
  if (in_stock === null) return 'not listed';
  return in_stock ? 'no price' : 'sold out';
}

function stockText({ in_stock, offers, is_observed }: ModelRow): string | null {
  if (in_stock === null) return is_observed ? null : 'unknown';
  return in_stock ? counted(offers ?? 0, 'offer') : 'sold out';
}

/** Says what one would have to rent for the best price. */
function rentalText(row: ModelRow): string | null {
  if (row.best_gpu_count === null) return null;
  const term = termText({ prepaid_hours: row.best_prepaid_hours });
  const extras = extrasText(row.best_extras_per_gpu_hour, row.ranked_currency);
  const parts = [
    `${row.best_gpu_count} × ${row.best_gpu}${row.best_provider ? ` at ${row.best_provider}` : ''}`,
    term && `prepaid for ${term}`,
    extras && `${extras} of extras`,
  ];
  return parts.filter(Boolean).join(', ');
}

export const MODELS_NOTE =
  'The index is the median of the last day or hour, over three or more providers. The change is that of the middle provider, ' +
  'from the first day or hour with a price to the last.';

export const models = defineQuestion({
  name: 'models',
  description: 'every GPU model: its best price, its index, how prices have moved, its stock and its providers',
  about: 'offers',
  from: 'model_summary',
  argument: GPU_ARGUMENT,
  flags: { search: { schema: word.optional(), value: 'text', help: 'only the models with this text in a label' } },
  where: ({ options: { search = '' } }) => sql`exists (
    select from unnest(labels) as label where strpos(regexp_replace(lower(label), '[^[:alnum:]]', '', 'g'), ${squeeze(search)}) > 0
  )`,
  orders: {
    model: alphabetical('gpu_model'),
    best: byPrice('best_price'),
    per_gb: byPrice('best_price_per_gb'),
    index: ascending('index_price'),
    change: ascending('change_percent'),
    stock: descending('offers'),
    in_stock: descending('in_stock_ratio'),
    providers: descending('provider_count'),
    rental: alphabetical('best_provider'),
    other_markets: descending('cardinality(other_markets)'),
  },
  defaultOrder: 'providers',
  orderBy: () => sql`gpu_model`,
  title: ({ window }) => `Prices per GPU-hour ${endingText(window)}, and changes from ${windowText(window)}`,
  columns: ({ currency }) => ({
    model: { header: 'Model', cell: (row) => row.gpu_model },
    best: { header: 'Best', cell: bestPriceText, isNumber: true, style: (row) => (row.best_price ? 'bold' : 'dim') },
    per_gb: {
      header: 'Per GB-h',
      cell: (row) => money(row.best_price_per_gb, row.ranked_currency, 4),
      isNumber: true,
      spare: 4,
    },
    index: { header: 'Index', cell: (row) => money(row.index_price, currency), isNumber: true, spare: 0 },
    change: { header: 'Change', cell: (row) => signedPercent(row.change_percent, 1), isNumber: true, spare: 0 },
    stock: { header: 'Stock', cell: stockText, isNumber: true },
    in_stock: { header: 'In stock', cell: (row) => percent(row.in_stock_ratio), isNumber: true, spare: 1 },
    providers: { header: 'Providers', cell: (row) => row.provider_count?.toString() ?? null, isNumber: true },
    rental: { header: 'Best offer', cell: rentalText, isProse: true, spare: 2 },
    other_markets: { header: 'Also as', cell: (row) => row.other_markets.map(marketName).join(', '), spare: 3 },
  }),
  summary: (_rows, { filters }) => [
    MODELS_NOTE,
    filters.markets ? null : 'These are prices on demand. For others, add --markets.',
  ],
  remarks: (rows, { currency }) => [whyUnconverted(rows, currency)],
  whyEmpty: () => 'No GPU that matches has been on offer.',
});
