import type { Http, Query } from '../../http/client.ts';
import { PollError } from '../../model/errors.ts';
import { addOffer, type Offer } from '../../model/offer.ts';
import type { Reading, Rejection } from '../../model/snapshot.ts';
import { count, fields, isFields } from '../../model/values.ts';
import { translateOffer } from './translate.ts';

interface Page {
  items: unknown[];
  total: number | null;
}

export const FEED_NAMES = ['gpus', 'multi-node-legacy', 'multi-node'] as const;

const FEEDS = {
  gpus: { path: 'gpus', pageSize: 100, multiNode: false, parsePage: parseCountedPage },
  'multi-node': { path: 'multi-node', pageSize: 100, multiNode: true, parsePage: parseCountedPage },
  'multi-node-legacy': { path: 'clusters', pageSize: 500, multiNode: true, parsePage: parseLegacyPage },
};

function parseCountedPage(body: unknown): Page | null {
  const { items, totalCount } = fields(body);
  return Array.isArray(items) ? { items, total: count(totalCount) } : null;
}

/** Offers under their GPU types. Other fields may join them, but a body of other fields alone is no empty list. */
function parseLegacyPage(body: unknown): Page | null {
  if (!isFields(body)) return null;
  const lists = Object.values(body).filter(Array.isArray);
  return lists.length > 0 || Object.keys(body).length === 0 ? { items: lists.flat(), total: null } : null;
}

export async function readOffers(http: Http, feed: keyof typeof FEEDS, filters: Query): Promise<Reading<Offer>> {
  const { path, pageSize, multiNode, parsePage } = FEEDS[feed];
  const offers = new Map<string, Offer>();
  const rejected: Rejection[] = [];
  let received = 0;
  let fullPageSize = 0;
  let total: number | null = null;

  for (let number = 1; ; number++) {
    const query = { ...filters, page: number, page_size: pageSize };
    const page = parsePage(await http.getJson(`/api/v1/availability/${path}`, { query }));
    if (!page)
      throw new PollError('bad_response', `Page ${number} of /${path} is not a list of offers. Check base_url.`);

    const [offersBefore, reasons] = [offers.size, new Set(rejected.map(({ reason }) => reason))];
    const newlyRejected: Rejection[] = [];
    for (const item of page.items) {
      const offer = translateOffer(item, multiNode);
      if ('reason' in offer) newlyRejected.push(offer);
      else addOffer(offers, offer);
    }
    const bringsNews = offers.size > offersBefore || newlyRejected.some(({ reason }) => !reasons.has(reason));
    // A server that ignores `page` sends its first page again, and that is no progress towards the total.
    if (bringsNews || page.items.length < fullPageSize) {
      received += page.items.length;
      for (const rejection of newlyRejected) rejected.push(rejection);
    }
    fullPageSize = Math.max(fullPageSize, page.items.length);
    // A false empty page also claims a total of 0.
    total = page.total || (total ?? page.total);

    if (total !== null && received >= total) break;
    if (bringsNews) continue;
    if (total === null) break;
    throw new PollError(
      'incomplete',
      `/${path} ended after ${received} of its ${total} offers. The next poll will try again.`,
    );
  }
  return { items: offers, rejected };
}
