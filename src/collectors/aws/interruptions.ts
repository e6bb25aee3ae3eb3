/** AWS's Spot Instance Advisor says what share of each type's spot machines it interrupted in the past month. */
import type { Http } from '../../http/http.ts';
import { HOUR_MS } from '../../model/duration.ts';
import { PollError } from '../../model/errors.ts';
import type { Offer } from '../../model/offer.ts';
import { fields, listOfFields, text } from '../../model/values.ts';
import { requireSome } from '../answers.ts';
import type { ReadContext } from '../collector.ts';
import { hasGpus } from './instance-types.ts';

const ORIGIN = 'https://spot-bid-advisor.s3.amazonaws.com';
const PATH = '/spot-advisor-data.json';

/** The bands are about a whole month, so they move slowly. */
const KEEP_MS = 12 * HOUR_MS;

type Bands = Map<string, string | null>;

/** Returns a band such as `5-10%`, or null if it is not known. */
export type BandOf = (region: string, type: string) => string | null;
export type ReadBands = (context: ReadContext<Offer>) => Promise<BandOf>;

const keyOf = (region: string | null, type: string | null) => `${region} ${type}`;

/** The feeds of one source share the function that this returns, and so download the file once between them. */
export function bandReader(): ReadBands {
  let kept: { bands: Promise<Bands>; until: number } | undefined;
  return async ({ http, lastKnown }) => {
    if (!kept || kept.until <= performance.now()) kept = { bands: download(http), until: performance.now() + KEEP_MS };
    const bands = await kept.bands.catch(async (error) => {
      kept = undefined;
      if (!(error instanceof PollError)) throw error;
      // The prices are worth recording without this file. Each offer then keeps the band that it had.
      return storedBands(await lastKnown());
    });
    return (region, type) => bands.get(keyOf(region, type)) ?? null;
  };
}

async function download(http: Http): Promise<Bands> {
  const file = fields(await http.getJson(PATH, { origin: ORIGIN, isOptional: true, isDiscardedAfterUse: true }));
  // A range also has a `max`, which disagrees with its label.
  const labels = new Map(listOfFields(file.ranges).map((range) => [range.index, text(range.label)]));
  const bands: Bands = new Map();
  for (const [region, systems] of Object.entries(fields(file.spot_advisor))) {
    for (const [type, advice] of Object.entries(fields(fields(systems).Linux))) {
      const label = labels.get(fields(advice).r);
      if (label && hasGpus(type)) bands.set(keyOf(region, type), label);
    }
  }
  requireSome([...bands], `${PATH} has no band of a GPU`);
  return bands;
}

function storedBands(offers: Offer[]): Bands {
  const bandOf = ({ terms }: Offer) => text(fields(JSON.parse(terms.details)).interruptions);
  return new Map(offers.map((offer) => [keyOf(offer.region, offer.cloud_id), bandOf(offer)]));
}
