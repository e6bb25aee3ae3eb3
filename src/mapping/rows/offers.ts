import type { Catalogue } from '../../model/catalogue/catalogue.ts';
import {
  isListMarket,
  listMarketOf,
  MARKETS,
  type Market,
  makeOffer,
  type Offer,
  SOLD_OUT,
} from '../../model/offer.ts';
import { squeeze } from '../../model/spelling.ts';
import { text } from '../../model/values.ts';
import type { Cells, Getter } from '../cells/cells.ts';
import { PRICES } from '../columns.ts';
import { gpuReader } from './gpu-columns.ts';
import { priceReader } from './price-columns.ts';
import { rowIdentity } from './row-identity.ts';

/** The providers' own words for the markets. */
const MARKET_SYNONYMS: Record<string, Market> = {
  secure: 'on_demand',
  secure_cloud: 'on_demand',
  pay_as_you_go: 'on_demand',
  community_cloud: 'community',
  preemptible: 'spot',
  interruptible: 'spot',
};

export const isMarketWord = (word: string): boolean =>
  [...MARKETS, ...Object.keys(MARKET_SYNONYMS)].some((each) => squeeze(each) === squeeze(word));

export const statedMarketReader = (cells: Cells): Getter<Market> => cells.word('market', MARKETS, MARKET_SYNONYMS);

/** This bounds the memory that a file takes if its offers do not come back. */
const MAX_PATTERNS = 20_000;

/** A row that has been read, with what is needed to read the price of another that is like it. */
interface Pattern {
  offer: Offer;
  catalogue: Catalogue;
  gpuCount: number;
  needsPrice: boolean;
}

/** Checks the columns, and returns the function that reads one row. That calls `cells.fail` if the row is bad. */
export function offerReader(cells: Cells): (row: number, catalogue: Catalogue) => Offer {
  const gpuColumn = cells.firstOf('gpu_model', 'gpu', 'gpu_name');
  const gpuOf = gpuReader(cells);
  const priceOf = priceReader(cells);
  const stockOf = stockReader(cells);
  const placeOf = placeReader(cells);
  const termsOf = termsReader(cells);
  const marketOf = marketReader(cells);
  const multiNode = cells.flag('multi_node');

  function readAnew(row: number, catalogue: Catalogue): Pattern {
    const { gpu, count } = gpuOf(row, catalogue);
    const gpu_count = count ?? 1;
    const market = marketOf(row);
    const stock = stockOf(row, market);
    if (!gpu && gpu_count > 0) cells.fail(gpuColumn, 'it is empty. An offer with no GPU needs a gpu_count of 0.');
    const own = { identity: {}, gpu, gpu_count, stock, market, multi_node: multiNode(row) ?? undefined };
    const needsPrice = stock !== SOLD_OUT && gpu_count > 0 && !cells.sheet.isOwnOutput;
    // Spreading these into one object would take a sixth of the time of a large import.
    const offer = makeOffer(Object.assign(placeOf(row), termsOf(row), priceOf(row, gpu_count, needsPrice), own));
    return {
      offer: Object.assign(offer, { identity: rowIdentity(offer) }),
      catalogue,
      gpuCount: gpu_count,
      needsPrice,
    };
  }

  // A history lists the same offers time after time, and mostly nothing but their prices has moved.
  const likenessOf = cells.likeness(['time', 'valid_to', 'currency', ...PRICES]);
  const patterns = new Map<string, Pattern>();
  return (row, catalogue) => {
    const likeness = likenessOf(row);
    const known = patterns.get(likeness);
    if (known?.catalogue === catalogue) {
      const { price_per_hour, currency } = priceOf(row, known.gpuCount, known.needsPrice);
      return { ...known.offer, price_per_hour, currency };
    }
    if (patterns.size >= MAX_PATTERNS) patterns.clear();
    const pattern = readAnew(row, catalogue);
    patterns.set(likeness, pattern);
    return pattern.offer;
  };
}

function stockReader(cells: Cells): (row: number, market: Market | undefined) => string {
  const word = cells.parsed('stock', (cell) =>
    text(cell)
      ?.toLowerCase()
      .replace(/^(sold[ _-]out|out[ _-]of[ _-]stock|not[ _-]available|none|no|false|0)$/, SOLD_OUT),
  );
  const inStock = cells.flagOrUnknown('in_stock');
  const { needsStock } = cells.sheet;
  return (row, market) => {
    if (needsStock && inStock(row) === null && !word(row) && !isListMarket(market ?? 'on_demand'))
      cells.fail('in_stock', 'it is empty. It must be true, false or unknown.');
    return inStock(row) === false ? SOLD_OUT : (word(row) ?? 'available');
  };
}

/** A price with no word on stock is a list price. A list price has no stock, so a row cannot say both. */
function marketReader(cells: Cells): (row: number) => Market | undefined {
  const market = statedMarketReader(cells);
  const inStock = cells.flagOrUnknown('in_stock');
  return (row) => {
    const stated = market(row) ?? undefined;
    if (stated && isListMarket(stated) && inStock(row) === false) {
      cells.fail('in_stock', `it is false, but the market ${stated} says nothing of stock. Correct one of them.`);
    }
    return inStock(row) === 'unknown' ? listMarketOf(stated ?? 'on_demand') : stated;
  };
}

function placeReader(cells: Cells) {
  const provider = cells.name('provider');
  const cloudId = cells.identifier('cloud_id');
  const region = cells.name('region');
  const dataCenter = cells.name('data_center');
  const country = cells.name('country');
  return (row: number) => ({
    provider: provider(row),
    cloud_id: cloudId(row),
    region: region(row),
    data_center: dataCenter(row),
    country: country(row),
  });
}

function termsReader(cells: Cells) {
  const interconnectType = cells.name('interconnect_type');
  const gbps = cells.amount('interconnect_gbps');
  const prepaid = cells.amount('prepaid_hours');
  const vcpus = cells.amount('vcpus');
  const memory = cells.gigabytes('memory_gb');
  const disk = cells.gigabytes('disk_gb');
  const isVariable = cells.flag('is_variable_price');
  const details = cells.json('details');
  return (row: number) => ({
    interconnect_type: interconnectType(row),
    interconnect_gbps: gbps(row),
    prepaid_hours: prepaid(row),
    is_variable_price: isVariable(row),
    vcpus: vcpus(row),
    memory_gb: memory(row),
    disk_gb: disk(row),
    details: details(row) ?? undefined,
  });
}
