import { loadOfferHistory } from '../ledger/offer-history.ts';
import { type Gpu, NO_GPU, parseFormFactor, parseGpu } from '../model/gpu.ts';
import { addOffer, MARKETS, type Offer, SOLD_OUT, type Terms } from '../model/offer.ts';
import { positive, text } from '../model/values.ts';
import type { Cells } from './cells.ts';
import type { Layout } from './layout.ts';

const CURRENCY_SIGNS: Record<string, string> = { '€': 'EUR', '£': 'GBP' };

export const offerLayout: Layout<Offer> = {
  feed: 'offers',
  kind: 'offers',
  columns: [
    ...[
      'gpu',
      'gpu_model',
      'gpu_memory_gb',
      'form_factor',
      'gpu_count',
      'price_per_hour',
      'price_per_gpu_hour',
      'currency',
    ],
    ...['provider', 'cloud_id', 'market', 'multi_node', 'region', 'data_center', 'country', 'stock', 'in_stock'],
    ...['extras_per_hour', 'interconnect_type', 'interconnect_gbps', 'prepaid_hours', 'is_variable_price'],
    ...['vcpus', 'memory_gb', 'disk_gb', 'details'],
  ],
  derived: ['offer_id', 'source', 'feed'],
  loadHistory: loadOfferHistory,

  prepare(cells) {
    cells.requireOneOf('gpu', 'gpu_model');
    cells.requireOneOf('price_per_hour', 'price_per_gpu_hour');
    const [gpuOf, priceOf, stockOf, termsOf] = [
      gpuReader(cells),
      priceReader(cells),
      stockReader(cells),
      termsReader(cells),
    ];
    const [provider, cloudId] = [cells.name('provider'), cells.identifier('cloud_id')];
    const [dataCenter, country] = [cells.name('data_center'), cells.name('country')];
    const [gpuCount, market, multiNode] = [
      cells.count('gpu_count'),
      cells.word('market', MARKETS),
      cells.flag('multi_node'),
    ];

    function offerOf(row: number): Offer {
      const [gpu_count, stock] = [gpuCount(row) ?? 1, stockOf(row)];
      return {
        provider: provider(row),
        cloud_id: cloudId(row),
        gpu_type: null,
        ...(gpu_count === 0 ? NO_GPU : gpuOf(row)),
        gpu_count,
        multi_node: multiNode(row) ?? false,
        market: market(row) ?? 'on_demand',
        security: null,
        data_center: dataCenter(row),
        country: country(row),
        ...priceOf(row, gpu_count, stock),
        stock,
        terms: termsOf(row),
      };
    }

    return (rows) => {
      const offers = new Map<string, Offer>();
      for (const row of rows) addOffer(offers, offerOf(row));
      return offers;
    };
  },
};

function gpuReader(cells: Cells): (row: number) => Gpu {
  const parseName = (cell: string) => parseGpu(text(cell) ?? '');
  const [label, model] = [cells.parsed('gpu', parseName), cells.parsed('gpu_model', parseName)];
  const memory = cells.count('gpu_memory_gb');
  const formFactor = cells.parsed('form_factor', (cell) => parseFormFactor(text(cell)));
  const column = cells.has('gpu_model') ? 'gpu_model' : 'gpu';
  return (row) => {
    const named =
      model(row) ?? label(row) ?? cells.fail(row, column, 'it is empty. An offer with no GPU needs a gpu_count of 0.');
    return {
      gpu_model: named.gpu_model,
      gpu_memory_gb: memory(row) || (named.gpu_memory_gb ?? label(row)?.gpu_memory_gb ?? null),
      form_factor: formFactor(row) ?? named.form_factor ?? label(row)?.form_factor ?? null,
    };
  };
}

function priceReader(cells: Cells) {
  const [whole, each] = [cells.amount('price_per_hour'), cells.amount('price_per_gpu_hour')];
  const column = cells.has('price_per_hour') ? 'price_per_hour' : 'price_per_gpu_hour';
  const signed = cells.parsed(column, (cell) => CURRENCY_SIGNS[/[€£]/.exec(cell)?.[0] ?? ''] ?? null);
  const named = cells.parsed('currency', (cell) =>
    cell === '$' ? 'USD' : (CURRENCY_SIGNS[cell] ?? text(cell)?.toUpperCase()),
  );
  return (row: number, gpuCount: number, stock: string): Pick<Offer, 'price_per_hour' | 'currency'> => {
    const perGpu = each(row);
    const price = whole(row) ?? (perGpu === null ? null : perGpu * gpuCount);
    if (price === null && stock !== SOLD_OUT && gpuCount > 0)
      cells.fail(row, column, 'it is empty. Write 0 for a price that is not known.');
    const currency = named(row) ?? signed(row) ?? 'USD';
    if (currency !== (signed(row) ?? currency)) cells.fail(row, column, `its sign is not that of ${currency}.`);
    return { price_per_hour: positive(price), currency };
  };
}

function stockReader(cells: Cells): (row: number) => string {
  const word = cells.parsed('stock', (cell) =>
    text(cell)
      ?.toLowerCase()
      .replace(/^(sold[ _-]out|out[ _-]of[ _-]stock|not[ _-]available|none|no|false|0)$/, SOLD_OUT),
  );
  const inStock = cells.flag('in_stock');
  return (row) => (inStock(row) === false ? SOLD_OUT : (word(row) ?? 'available'));
}

function termsReader(cells: Cells): (row: number) => Terms {
  const [region, interconnectType] = [cells.name('region'), cells.text('interconnect_type')];
  const [extras, gbps, prepaid] = [
    cells.amount('extras_per_hour'),
    cells.amount('interconnect_gbps'),
    cells.amount('prepaid_hours'),
  ];
  const [vcpus, memory, disk] = [cells.amount('vcpus'), cells.amount('memory_gb'), cells.amount('disk_gb')];
  const [isVariable, details] = [cells.flag('is_variable_price'), cells.json('details')];
  return (row) => ({
    region: region(row),
    extras_per_hour: extras(row),
    interconnect_type: interconnectType(row),
    interconnect_gbps: gbps(row),
    prepaid_hours: prepaid(row),
    is_variable_price: isVariable(row),
    vcpus: vcpus(row),
    memory_gb: memory(row),
    disk_gb: disk(row),
    details: details(row) ?? '{}',
  });
}
