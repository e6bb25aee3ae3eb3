import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import type { Offer } from '../../model/offer.ts';
import { fields } from '../../model/values.ts';
import { flag, list, word } from '../../settings/fields.ts';
import { requireList, requireSome } from '../answers.ts';
import { defineCollector, type ReadContext } from '../collector.ts';
import { type PartPrice, readSku } from './parts.ts';
import { type Choice, isOfUse, priceMachines } from './translate.ts';

/** The id in this path is Compute Engine's. */
const PATH = '/v1/services/6F81-5844-456A/skus';

/** The API allows 5,000, but such a page is half of what an answer may weigh, and could outlast the timeout. */
const PAGE_SIZE = 2000;

/** Google answers 400 to a key that is wrong or has expired. */
const meantStatus = (body: string) => (/API_KEY_(INVALID|EXPIRED)/.test(body) ? 401 : undefined);

async function* readOffers({ http, lastKnown }: ReadContext<Offer>, choice: Choice) {
  const items = priceMachines(await readPartPrices(http), choice, await lastKnown());
  const advice = 'Check regions and all_priced_regions, or look for a newer gpuledger.';
  yield* requireSome(items, `${PATH} prices no GPU machine in these regions`, advice);
}

/** The API has no filter, so the whole catalogue is read, and all but a few prices are dropped page by page. */
async function readPartPrices(http: Http): Promise<PartPrice[]> {
  const prices: PartPrice[] = [];
  const tokens = new Set<string | undefined>();
  let pageToken: string | undefined;
  do {
    if (tokens.has(pageToken)) throw new PollError('bad_response', `The pages of ${PATH} go round in a loop.`);
    tokens.add(pageToken);
    const query = { pageSize: PAGE_SIZE, prettyPrint: 'false', pageToken };
    const page = await http.getJson(PATH, { query, meantStatus, isDiscardedAfterUse: true });
    const { skus, nextPageToken = '' } = fields(page);
    if (typeof nextPageToken !== 'string') {
      throw new PollError('bad_response', `A page of ${PATH} does not say whether another follows. Check base_url.`);
    }
    for (const sku of requireList(skus, page, `A page of ${PATH}`)) {
      const price = readSku(sku);
      if (price && isOfUse(price)) prices.push(price);
    }
    pageToken = nextPageToken;
  } while (pageToken);
  return prices;
}

const region = word
  .transform((code) => code.toLowerCase())
  .refine((code) => /^[a-z]+-[a-z]+\d+$/.test(code), 'must be a region, such as us-central1.');

export const gcp = defineCollector({
  title: 'Google Cloud',
  // The catalogue's prices are up to 12 hours old.
  defaults: { baseUrl: 'https://cloudbilling.googleapis.com', interval: '12h', requestsPerSecond: 2 },
  auth: { kind: 'key', header: 'X-Goog-Api-Key', needs: 'a project in which the Cloud Billing API is enabled' },
  settings: {
    regions: list(region).optional().describe('The regions to record. The default is all of them.'),
    all_priced_regions: flag
      .prefault(false)
      .describe('Also record a machine in regions that have its prices, but where it is not known to be sold.'),
  },
  feeds(settings) {
    const regions = settings.regions && [...new Set(settings.regions)].sort();
    const choice = { regions, allPricedRegions: settings.all_priced_regions };
    return [
      { kind: 'offers', name: 'prices', scope: choice, maySlip: true, read: (context) => readOffers(context, choice) },
    ];
  },
});
