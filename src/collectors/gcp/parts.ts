/** Reads the catalogue's items, which Google calls SKUs. Each is the price of one part of a machine in some regions. */
import { count, type Fields, fields, identifier, listOfFields, text } from '../../model/values.ts';
import type { ListMarket } from './machines.ts';

export const LOCAL_SSD = 'SSD backed Local Storage';

/** Only the description names the part. Its last words, such as `Americas`, are no region. */
const DESCRIPTIONS: { market: ListMarket; pattern: RegExp }[] = [
  { market: 'list_spot', pattern: /^Spot Preemptible (.+) running in / },
  { market: 'list_spot', pattern: /^(.+) attached to Spot Preemptible VMs(?: running in | in |$)/ },
  { market: 'list', pattern: /^(.+) running in / },
  { market: 'list', pattern: /^(SSD backed Local Storage)(?: in |$)/ },
];

/** These are the same parts on other terms, and some are filed as on demand too. */
const OTHER_TERMS = /Reserved|Commitment|DWS|Calendar Mode|Defined Duration|Sole Tenancy|Custom|Premium|Workstation/i;

export interface PartPrice {
  part: string;
  market: ListMarket;
  regions: string[];
  isGpu: boolean;
  unit: string | null;
  /** The price in billionths of a dollar, which keeps sums exact. It is null if it cannot be read. */
  nanodollars: number | null;
}

/** Returns null for a SKU that is no part of a machine which is paid by the hour. */
export function readSku(value: unknown): PartPrice | null {
  const sku = fields(value);
  const { resourceGroup, usageType } = fields(sku.category);
  const description = text(sku.description) ?? '';
  const form = DESCRIPTIONS.find(({ pattern }) => pattern.test(description));
  const part = form?.pattern.exec(description)?.[1];
  if (!form || !part || OTHER_TERMS.test(description)) return null;
  // The description decides the market, as the B200's spot price is filed as on demand.
  if (usageType !== 'OnDemand' && (usageType !== 'Preemptible' || form.market !== 'list_spot')) return null;

  const expression = fields(listOfFields(sku.pricingInfo)[0]?.pricingExpression);
  return {
    part,
    market: form.market,
    regions: [sku.serviceRegions].flat().flatMap((region) => identifier(region) ?? []),
    isGpu: resourceGroup === 'GPU',
    unit: text(expression.usageUnit),
    nanodollars: readPrice(expression),
  };
}

/** A price in tiers depends on how much is used, and so is not one price. */
function readPrice({ tieredRates }: Fields): number | null {
  const [rate, ...laterTiers] = listOfFields(tieredRates);
  // Google may leave out a field that is zero.
  const { currencyCode, units = 0, nanos = 0 } = fields(rate?.unitPrice);
  const dollars = count(units, 1e6);
  const billionths = count(nanos, 1e9 - 1);
  if (currencyCode !== 'USD' || laterTiers.length > 0 || dollars === null || billionths === null) return null;
  return dollars * 1e9 + billionths || null;
}
