import type { Query } from '../../http/http.ts';
import type { Offer } from '../../model/offer.ts';
import { isRejection, type Rejection } from '../../model/snapshot.ts';
import { count, fields, isFields } from '../../model/values.ts';
import { choice, list, section, wholeNumber, word } from '../../settings/fields.ts';
import { requireList, requireTotal } from '../answers.ts';
import { defineCollector, type OfferContext, type OfferFeed } from '../collector.ts';
import { instancesFeed, instancesSettings } from '../instances.ts';
import { MACHINES } from './machines.ts';
import { translateOffer } from './translate.ts';

interface Page {
  /** The items are a list, unless the answer is no page of offers. */
  items: unknown;
  total: number | null;
}

const FEED_NAMES = ['gpus', 'multi-node-legacy', 'multi-node', 'instances'] as const;

const FEEDS = {
  gpus: { path: 'gpus', pageSize: 100, multiNode: false, parsePage: parseCountedPage },
  'multi-node': { path: 'multi-node', pageSize: 100, multiNode: true, parsePage: parseCountedPage },
  'multi-node-legacy': { path: 'clusters', pageSize: 500, multiNode: true, parsePage: parseLegacyPage },
};

function parseCountedPage(body: unknown): Page {
  const { items, totalCount } = fields(body);
  return { items, total: count(totalCount) };
}

const REMARKS = /^(error|detail|warning|message)s?$/i;

/** The offers are under their GPU types. Other fields may join them, but other fields alone are no empty list. */
function parseLegacyPage(body: unknown): Page {
  const entries = Object.entries(fields(body));
  const lists = entries.flatMap(([name, value]) => (Array.isArray(value) && !REMARKS.test(name) ? [value] : []));
  const isPage = isFields(body) && (lists.length > 0 || entries.length === 0);
  return { items: isPage ? lists.flat() : null, total: null };
}

async function* readOffers(
  { http, reusing }: OfferContext,
  feed: keyof typeof FEEDS,
  filters: Query,
): AsyncIterable<Offer | Rejection> {
  const translate = reusing?.(translateOffer) ?? translateOffer;
  const { path, pageSize, multiNode, parsePage } = FEEDS[feed];
  const seen = new Set<string>();
  let received = 0;
  let fullPageSize = 0;
  let total: number | null = null;

  for (let number = 1; ; number++) {
    const query = { ...filters, page: number, page_size: pageSize };
    const answer = await http.getJson(`/api/v1/availability/${path}`, { query });
    const page = parsePage(answer);
    const listed = requireList(page.items, answer, `Page ${number} of /${path}`);
    const items = listed.map((item) => translate(item, multiNode));

    const seenBefore = seen.size;
    for (const item of items) seen.add(isRejection(item) ? item.reason : item.identity);
    const hasNewItems = seen.size > seenBefore;
    // A server that ignores `page` sends its first page again, and that is no progress towards the total.
    const isRepeat = !hasNewItems && items.length >= fullPageSize;
    if (!isRepeat) received += items.length;
    yield* items.filter((item) => !(isRepeat && isRejection(item)));
    fullPageSize = Math.max(fullPageSize, items.length);
    // A false empty page also claims a total of 0.
    total = page.total || (total ?? page.total);

    if (total === null ? !hasNewItems : received >= total) return;
    if (!hasNewItems) requireTotal(received, total, `/${path}`, 'offers');
  }
}

const offerFeed = (name: keyof typeof FEEDS, filters: Query): OfferFeed => ({
  kind: 'offers',
  name,
  scope: filters,
  // The order between pages is not promised.
  maySlip: true,
  read: (context) => readOffers(context, name, filters),
});

const set = list(word).transform((words) => [...new Set(words)].sort());

// The values are not checked against the reference's lists, as new ones appear without notice.
const filters = section({
  regions: set.optional(),
  gpu_count: wholeNumber(1, 1e6).optional(),
  gpu_type: word.optional(),
  socket: word.optional(),
  security: word.optional(),
  data_center_id: word.optional(),
  cloud_id: word.optional(),
  disks: set.optional(),
});

const feeds = list(choice(FEED_NAMES)).refine(
  (names) => !(names.includes('multi-node') && names.includes('multi-node-legacy')),
  'has both multi-node and multi-node-legacy, which list the same offers. Keep one.',
);

export const prime = defineCollector({
  title: 'Prime Intellect',
  defaults: { baseUrl: 'https://api.primeintellect.ai', interval: '1m', requestsPerSecond: 50 },
  auth: { kind: 'key', needs: 'the scope Availability → Read, and for instances Instances → Read' },
  settings: {
    feeds: feeds.prefault(['gpus', 'multi-node-legacy']).describe('The lists to read.'),
    filters: filters.prefault({}).describe("The API's own query parameters. Changing them starts the feed afresh."),
    ...instancesSettings,
  },
  feeds: (settings, source) =>
    [...new Set(settings.feeds)].map((name) =>
      name === 'instances' ? instancesFeed(MACHINES, settings, source) : offerFeed(name, settings.filters),
    ),
});
