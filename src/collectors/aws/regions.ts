import type { Offer } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';

const COUNTRIES = new Map(
  Object.entries({
    'af-south-1': 'ZA',
    'ap-east-1': 'HK',
    'ap-east-2': 'TW',
    'ap-northeast-1': 'JP',
    'ap-northeast-2': 'KR',
    'ap-northeast-3': 'JP',
    'ap-south-1': 'IN',
    'ap-south-2': 'IN',
    'ap-southeast-1': 'SG',
    'ap-southeast-2': 'AU',
    'ap-southeast-3': 'ID',
    'ap-southeast-4': 'AU',
    'ap-southeast-5': 'MY',
    'ap-southeast-6': 'NZ',
    'ap-southeast-7': 'TH',
    'ca-central-1': 'CA',
    'ca-west-1': 'CA',
    'eu-central-1': 'DE',
    'eu-central-2': 'CH',
    'eu-north-1': 'SE',
    'eu-south-1': 'IT',
    'eu-south-2': 'ES',
    'eu-west-1': 'IE',
    'eu-west-2': 'GB',
    'eu-west-3': 'FR',
    'eusc-de-east-1': 'DE',
    'il-central-1': 'IL',
    'me-central-1': 'AE',
    'me-south-1': 'BH',
    'mx-central-1': 'MX',
    'sa-east-1': 'BR',
  }),
);

/** A Local Zone has no country here, as it can be in another than its region: `us-east-1-lim-1` is in Peru. */
export const countryOf = (region: string): string | null =>
  /^us-(gov-)?[a-z]+-\d+$/.test(region) ? 'US' : (COUNTRIES.get(region) ?? null);

/** The codes of Local Zones, of GovCloud and of the sovereign cloud have more parts. Not everyone can rent there. */
const isOrdinaryRegion = (code: string): boolean => /^[a-z]{2}-[a-z]+-\d+$/.test(code);

/** A Local Zone has no API of its own, and the sovereign cloud has its own in another domain. */
export const hasOwnApi = (code: string): boolean => isOrdinaryRegion(code) || code.startsWith('us-gov-');

/** A region that opened after March 2019 refuses an account's credentials until the account has enabled it. */
export const ENABLED_IN_EVERY_ACCOUNT = [
  'ap-northeast-1',
  'ap-northeast-2',
  'ap-northeast-3',
  'ap-south-1',
  'ap-southeast-1',
  'ap-southeast-2',
  'ca-central-1',
  'eu-central-1',
  'eu-north-1',
  'eu-west-1',
  'eu-west-2',
  'eu-west-3',
  'sa-east-1',
  'us-east-1',
  'us-east-2',
  'us-west-1',
  'us-west-2',
];

/** The regions of one feed. */
export interface RegionChoice {
  /** The regions that the user has named, if any. */
  named?: string[];
  /** The feed's scope, which changes whenever the choice does. */
  scope: Record<string, unknown>;
  includes(code: string): boolean;
}

/** Chooses the named regions, or else all the ordinary ones, less those that another feed reads. */
export function chooseRegions(named: string[] | undefined, readElsewhere: string[] = []): RegionChoice {
  const remaining = named?.filter((code) => !readElsewhere.includes(code));
  return {
    named: remaining,
    scope: { regions: remaining, without: named || readElsewhere.length === 0 ? undefined : readElsewhere },
    includes: (code) => (named ? named.includes(code) : isOrdinaryRegion(code)) && !readElsewhere.includes(code),
  };
}

/** Returns the chosen regions that a file lists, and also those that it should list, so that their absence is seen. */
export function regionsToRead(choice: RegionChoice, listed: Iterable<string>, known: Offer[]): Set<string> {
  const stored = known.flatMap((offer) => offer.region ?? []);
  return new Set([...listed, ...(choice.named ?? []), ...stored].filter(choice.includes));
}

/** Reports a region that has no prices. Its stored offers are rejected, so that they go unread and are not delisted. */
export function rejectRegion(region: string, known: Offer[], reason: string): Rejection[] {
  const types = known.filter((offer) => offer.region === region).map((offer) => offer.cloud_id);
  // Regions with no stored offer share one id, so that together they count as one unknown product.
  const ids = types.length > 0 ? new Set(types) : ['regions'];
  return [...ids].map((id) => ({ id, kind: 'rejected', reason }));
}
