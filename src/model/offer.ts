import { gpuOfMachine, isSameStatedGpu, type StatedGpu } from './gpu.ts';
import { canonicalJson, type Fields, sortedNames } from './values.ts';

export const MARKETS = [
  'on_demand',
  'spot',
  'community',
  'reserved',
  'list',
  'list_spot',
  'list_community',
  'list_reserved',
] as const;
export type Market = (typeof MARKETS)[number];

/** A list price is a published price from a source that says nothing of stock. */
export const isListMarket = (market: string): boolean => market.startsWith('list');

/** Each market has one of its own for list prices, as prices on other terms cannot be compared. */
const LIST_MARKETS: Partial<Record<Market, Market>> = {
  on_demand: 'list',
  spot: 'list_spot',
  community: 'list_community',
  reserved: 'list_reserved',
};

export const listMarketOf = (market: Market): Market => LIST_MARKETS[market] ?? market;

/** The one `stock` word that means "not in stock". */
export const SOLD_OUT = 'unavailable';

/** The stored `stock` of a list price. The public column is NULL for it. */
const NO_STOCK_SIGNAL = 'unknown';

/** The other ways in which sources say "not in stock". */
const SOLD_OUT_WORDS =
  /^(unavailable|not.?available|(out.?of|no|not.?in).?(stock|capacity)|sold.?out|none|exhausted)$/i;

const stockWord = (word: string): string => (SOLD_OUT_WORDS.test(word) ? SOLD_OUT : word);

/** An offer that must be paid for longer than this is in the market `reserved`. */
const MAX_UNRESERVED_HOURS = 24;

/** One rentable configuration. Most fields have the names of the public columns. */
export interface Offer {
  /** This text alone decides whether two polls have seen the same offer. */
  identity: string;
  /** The provider as the source spells it. */
  stated_provider: string | null;
  cloud_id: string | null;
  /** Null for a machine that has no GPU. */
  stated_gpu: StatedGpu | null;
  gpu_count: number;
  multi_node: boolean;
  market: Market;
  region: string | null;
  data_center: string | null;
  country: string | null;
  price_per_hour: number | null;
  currency: string | null;
  stock: string;
  terms: Terms;
}

/** The part of an offer's state that rarely changes, and that many offers share. */
export interface Terms {
  extras_per_hour: number | null;
  interconnect_type: string | null;
  interconnect_gbps: number | null;
  prepaid_hours: number | null;
  is_variable_price: boolean | null;
  vcpus: number | null;
  memory_gb: number | null;
  disk_gb: number | null;
  /** JSON text, made by `canonicalJson`. */
  details: string;
}

/** The source's own values that tell one offer from another, under any names. */
export type IdentityFields = Record<string, string | number | boolean | null | undefined>;

/** What a collector says of an offer. What it leaves out is not known, unless a default is given here. */
export interface OfferFields
  extends Partial<Pick<Offer, 'cloud_id' | 'region' | 'data_center' | 'country'>>,
    Partial<Omit<Terms, 'details'>> {
  /**
   * The identity's fields must cover all that a buyer would tell apart: the GPU and its count, the market, the place, the
   * interconnect and the term. They must hold nothing that moves, such as a price or a time.
   */
  identity: IdentityFields;
  provider: string | null;
  gpu: StatedGpu | null;
  /** A count below 1 is a slice of one GPU. */
  gpu_count: number;
  /** The price is for the whole configuration. */
  price_per_hour: number | null;
  currency: string | null;
  /** The default is `on_demand`. A term of more than a day makes it `reserved`. With no word on stock, use `list` or `list_spot`. */
  market?: Market;
  /** The default is false. */
  multi_node?: boolean;
  /** The default is `available`. A word such as `out of stock` becomes `SOLD_OUT`, and any other means in stock. */
  stock?: string;
  /** The source's other fields that are worth keeping. Pick them one by one. */
  details?: Fields;
}

/** Neither the order of the fields nor one that is empty changes the text, so a new optional field splits no offer. */
export function identityText(fields: IdentityFields): string {
  const given: IdentityFields = {};
  for (const { name } of sortedNames(fields)) if (fields[name] || fields[name] === 0) given[name] = fields[name];
  return JSON.stringify(given);
}

function marketFor(market: Market, prepaidHours: number | null): Market {
  if ((prepaidHours ?? 0) <= MAX_UNRESERVED_HOURS) return market;
  return isListMarket(market) ? 'list_reserved' : 'reserved';
}

export function makeOffer(fields: OfferFields): Offer {
  const { gpu, gpu_count, market = 'on_demand', prepaid_hours = null } = fields;

  return {
    identity: identityText(fields.identity),
    stated_provider: fields.provider,
    cloud_id: fields.cloud_id ?? null,
    stated_gpu: gpuOfMachine(gpu, gpu_count),
    gpu_count: Math.ceil(gpu_count),
    multi_node: fields.multi_node ?? false,
    market: marketFor(market, prepaid_hours),
    region: fields.region ?? null,
    data_center: fields.data_center ?? null,
    country: fields.country ?? null,
    price_per_hour: fields.price_per_hour,
    currency: fields.currency,
    stock: isListMarket(market) ? NO_STOCK_SIGNAL : stockWord(fields.stock ?? 'available'),
    terms: {
      extras_per_hour: fields.extras_per_hour ?? null,
      interconnect_type: fields.interconnect_type ?? null,
      interconnect_gbps: fields.interconnect_gbps ?? null,
      prepaid_hours,
      is_variable_price: fields.is_variable_price ?? null,
      vcpus: fields.vcpus ?? null,
      memory_gb: fields.memory_gb ?? null,
      disk_gb: fields.disk_gb ?? null,
      details: canonicalJson(fields.details ?? {}),
    },
  };
}

export const isSameTerms = (a: Terms, b: Terms): boolean =>
  a.extras_per_hour === b.extras_per_hour &&
  a.interconnect_type === b.interconnect_type &&
  a.interconnect_gbps === b.interconnect_gbps &&
  a.prepaid_hours === b.prepaid_hours &&
  a.is_variable_price === b.is_variable_price &&
  a.vcpus === b.vcpus &&
  a.memory_gb === b.memory_gb &&
  a.disk_gb === b.disk_gb &&
  a.details === b.details;

/** A poll compares every offer, and a general comparison of objects would take ten times as long. */
export const isSameOffer = (a: Offer, b: Offer): boolean =>
  a.identity === b.identity &&
  a.stated_provider === b.stated_provider &&
  a.cloud_id === b.cloud_id &&
  isSameStatedGpu(a.stated_gpu, b.stated_gpu) &&
  a.gpu_count === b.gpu_count &&
  a.multi_node === b.multi_node &&
  a.market === b.market &&
  a.region === b.region &&
  a.data_center === b.data_center &&
  a.country === b.country &&
  a.price_per_hour === b.price_per_hour &&
  a.currency === b.currency &&
  a.stock === b.stock &&
  isSameTerms(a.terms, b.terms);

/** Two items with one identity are one offer, whatever their order: in stock before sold out, then the cheapest. */
export function addOffer(offers: Map<string, Offer>, offer: Offer): void {
  const rival = offers.get(offer.identity);
  offers.set(offer.identity, rival ? preferredOffer(rival, offer) : offer);
}

export const preferredOffer = (a: Offer, b: Offer): Offer => (compareOffers(b, a) < 0 ? b : a);

function compareOffers(a: Offer, b: Offer): number {
  return (
    Number(a.stock === SOLD_OUT) - Number(b.stock === SOLD_OUT) ||
    Number(a.price_per_hour === null) - Number(b.price_per_hour === null) ||
    (a.currency ?? '~').localeCompare(b.currency ?? '~') ||
    (a.price_per_hour ?? 0) - (b.price_per_hour ?? 0) ||
    (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1)
  );
}
