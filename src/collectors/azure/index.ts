import type { Answer, Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import type { Offer } from '../../model/offer.ts';
import type { Rejection, Revision } from '../../model/snapshot.ts';
import { type Fields, fields } from '../../model/values.ts';
import { requireList, requireSome } from '../answers.ts';
import { defineCollector, type ReadContext } from '../collector.ts';
import { FIRST_SIZES, GPU_SIZES } from './sizes.ts';
import { translateRows } from './translate.ts';

const PATH = '/api/retail/prices';
const RETRY_AFTER_HEADER = 'x-ms-ratelimit-retailprices-retry-after';

/** The API refuses a filter with more than 20 comparisons, and two are taken by the service and the type of price. */
const SIZES_PER_FILTER = 18;

/** No three GPUs are withdrawn at once, so a filter that loses so many has had a false answer. */
const GPUS_THAT_NEVER_ALL_VANISH = 3;

async function* readOffers({ http, lastKnown }: ReadContext<Offer>): AsyncIterable<Offer | Rejection> {
  const noPrices = `${PATH} lists no price of a GPU size`;
  const known = await lastKnown();
  const unread = [...GPU_SIZES.keys()];
  let items: (Offer | Rejection)[] = [];
  while (unread.length > 0) {
    const sizes = unread.splice(0, SIZES_PER_FILTER);
    const found = translateRows(await readRows(http, sizes), new Date());
    const knownGpus = known
      .filter((offer) => sizes.includes(offer.cloud_id ?? ''))
      .map((offer) => offer.stated_gpu?.name);
    if (new Set(knownGpus).size >= GPUS_THAT_NEVER_ALL_VANISH) requireSome(found, noPrices);
    items = items.concat(found);
  }
  yield* requireSome(items, noPrices);
}

/** Without the sizes in the filter, each region alone would take 16 pages. */
async function readRows(http: Http, sizes: string[]): Promise<Fields[]> {
  const anySize = sizes.map((size) => `armSkuName eq '${size}'`).join(' or ');
  const query = { $filter: `serviceName eq 'Virtual Machines' and priceType eq 'Consumption' and (${anySize})` };
  const pages: unknown[][] = [];
  for await (const { json } of http.pages(PATH, nextLink, { query, retryAfterHeader: RETRY_AFTER_HEADER })) {
    pages.push(requireList(fields(json).Items, json, `A page of ${PATH}`));
  }
  const asked = new Set<unknown>(sizes);
  return pages
    .flat()
    .map(fields)
    .filter((row) => asked.has(row.armSkuName));
}

/** The answer has no total, so only a link that is null shows that a page is the last. */
function nextLink({ json }: Answer): string | null {
  const { NextPageLink } = fields(json);
  if (NextPageLink === null || typeof NextPageLink === 'string') return NextPageLink;
  throw new PollError('bad_response', `A page of ${PATH} does not say whether another follows. Check base_url.`);
}

const REVISIONS: Revision[] = [({ cloud_id }) => !FIRST_SIZES.has(cloud_id ?? '')];

export const azure = defineCollector({
  title: 'Microsoft Azure',
  // The API has no published limit, but is known to answer 429.
  defaults: { baseUrl: 'https://prices.azure.com', interval: '12h', requestsPerSecond: 0.5 },
  auth: { kind: 'none' },
  settings: {},
  // Which of a size's prices holds depends on the date.
  feeds: () => [
    { kind: 'offers', name: 'prices', maySlip: true, hasOtherInputs: true, revisions: REVISIONS, read: readOffers },
  ],
});
