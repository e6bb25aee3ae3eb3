import type { Answer, Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import { fields } from '../../model/values.ts';
import { requireList } from '../answers.ts';
import { defineCollector } from '../collector.ts';
import { requireSome } from '../whole-lists.ts';
import { GPU_SIZES } from './sizes.ts';
import { translateRows } from './translate.ts';

const PATH = '/api/retail/prices';

/** Without the sizes, each region alone would take 16 pages. */
const ANY_GPU_SIZE = [...GPU_SIZES.keys()].map((size) => `armSkuName eq '${size}'`).join(' or ');
const FILTER = `serviceName eq 'Virtual Machines' and priceType eq 'Consumption' and (${ANY_GPU_SIZE})`;

/** The answer has no total, so only a link that is null shows that a page is the last. */
function nextLink({ json }: Answer): string | null {
  const { NextPageLink } = fields(json);
  if (NextPageLink === null || typeof NextPageLink === 'string') return NextPageLink;
  throw new PollError('bad_response', `A page of ${PATH} does not say whether another follows. Check base_url.`);
}

async function* readOffers(http: Http) {
  const pages: unknown[][] = [];
  for await (const { json } of http.pages(PATH, nextLink, { query: { $filter: FILTER } })) {
    pages.push(requireList(fields(json).Items, json, `A page of ${PATH}`));
  }
  yield* requireSome(translateRows(pages.flat().map(fields), new Date()), `${PATH} lists no price of a GPU size`);
}

export const azure = defineCollector({
  title: 'Microsoft Azure',
  // The API has no published limit, but is known to answer 429.
  defaults: { baseUrl: 'https://prices.azure.com', interval: '12h', requestsPerSecond: 0.5 },
  auth: { kind: 'none' },
  settings: {},
  feeds: () => [{ kind: 'offers', name: 'prices', maySlip: true, read: ({ http }) => readOffers(http) }],
});
