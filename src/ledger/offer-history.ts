import type { Database } from '../database/connect.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import { DAY_MS } from '../model/duration.ts';
import { isSameStatedGpu } from '../model/gpu.ts';
import type { Offer } from '../model/offer.ts';
import type { Reading, Rejection, Revision, Snapshot } from '../model/snapshot.ts';
import type { offers } from '../schema/offers.ts';
import { findDropout } from './dropouts.ts';
import type { Applied, FeedRow, History, LoadHistory } from './history.ts';
import { columnsDigest } from './keys.ts';
import { Labeller } from './labeller.ts';
import { type Listing, Listings } from './listings.ts';
import { DETAILS_SPACING_MS, keysOf, type SnapshotTime, Spans } from './spans.ts';
import { listedOffers, loadOpenSpans, type OfferSpan, type OpenSpans, type SpanEvents } from './stored.ts';

/** An offer that can no longer be read makes polls partial until it has been stale for this long. */
const LOSS_REPORTED_FOR_MS = DAY_MS;

export const loadOfferHistory: LoadHistory<Offer> = async (db, feed, catalogue) => {
  const stored = await loadOpenSpans(db, feed.id);
  const wasMerged = feed.may_hold_merged_offers ? await loadMergedOffers(db, feed.id, catalogue) : undefined;
  return new OfferHistory(feed, stored, new Labeller(catalogue), wasMerged);
};

type WasMerged = (offer: Offer) => boolean;

/**
 * Stored format 1 took offers that differ only in region, interconnect or term for one, and kept the cheapest. The
 * others appear in the first snapshot after the upgrade. They were there all along, so they make no `listed` event.
 */
async function loadMergedOffers(db: Database, feedId: number, catalogue: Catalogue): Promise<WasMerged> {
  const whatFormat1Saw = (offer: Offer) =>
    JSON.stringify([
      offer.stated_provider && catalogue.provider(offer.stated_provider),
      offer.stated_gpu && catalogue.gpu(offer.stated_gpu).gpu,
      offer.cloud_id,
      offer.gpu_count,
      offer.data_center,
      offer.country,
      offer.market === 'reserved' ? 'on_demand' : offer.market,
    ]);
  const listed = new Set((await listedOffers(db, feedId)).map(whatFormat1Saw));
  return (offer) => listed.has(whatFormat1Saw(offer));
}

class OfferHistory implements History<Offer> {
  readonly #feed: FeedRow;
  readonly #spans: Spans<OfferSpan>;
  readonly #listings: Listings;
  readonly #labeller: Labeller;
  #wasMerged: WasMerged | undefined;
  readonly #offerRows = new Map<string, typeof offers.$inferInsert>();
  readonly #termsRows = new Map<string, object>();

  constructor(feed: FeedRow, stored: OpenSpans, labeller: Labeller, wasMerged?: WasMerged) {
    this.#feed = feed;
    this.#spans = new Spans(stored.spans);
    this.#listings = new Listings(feed.id, this.#spans, stored.keysByIdentity);
    this.#labeller = labeller;
    this.#wasMerged = wasMerged;
  }

  get size(): number {
    return this.#spans.size - this.alreadyMissing.size;
  }

  get alreadyMissing(): Set<string> {
    return keysOf(this.#spans.missing());
  }

  missingFrom(reading: Reading<Offer>): Set<string> {
    const wasRejected = sharesRejectedId(reading);
    return keysOf(this.#listings.survey(reading).unseen.filter((span) => !wasRejected(span)));
  }

  apply(snapshot: Snapshot<Offer>, time: SnapshotTime): Applied {
    const newRevisions = snapshot.revisions?.slice(this.#feed.revision) ?? [];
    const isRevised: Revision = (offer) => newRevisions.some((concerns) => concerns(offer));
    const hadGap = this.#spans.advance(time);
    if (hadGap) this.#listings.markAllUnrecorded();
    const { unrecorded, unseen } = this.#listings.survey(snapshot);
    let changes = 0;
    for (const listing of unrecorded) {
      const { key, offer } = listing;
      const previous = this.#spans.get(key);
      const isSame = previous !== undefined && this.#isSameState(previous, listing, time.at);
      if (!isSame) changes++;
      if (!isSame || !this.#spans.extend(previous, time.at)) this.#begin(listing, previous, time, isRevised(offer));
      else if (!isSameStatedGpu(previous.stated_gpu, offer.stated_gpu)) this.#describe(listing, previous);
      // New details may be waiting for their turn.
      listing.isRecorded = this.#spans.get(key)?.terms_key === listing.terms_key;
    }
    this.#wasMerged = undefined;
    this.#listings.forgetUnlisted(snapshot);

    const wasRejected = sharesRejectedId(snapshot);
    const { confirmed, absence } = snapshot;
    const missing = unseen.filter((span) => !wasRejected(span));
    const dropout = confirmed && this.#dropoutIn(snapshot, missing);
    const absenceOf = (span: OfferSpan) => {
      if (isRevised(span)) return 'out_of_sight';
      if (wasRejected(span)) return 'unread';
      return confirmed?.has(span.key) === false || dropout?.keys.has(span.key) ? 'unconfirmed' : absence;
    };
    changes += this.#spans.sweepUnseen(unseen, time, absenceOf);
    const size = snapshot.replaced && this.#spans.size;
    return { changes, size, problem: dropout?.problem, losses: this.#lossesIn(snapshot) };
  }

  takeRows(): object {
    const { ended, begun } = this.#spans.takeEdits();
    const rows = {
      offers: [...this.#offerRows.values()],
      offer_terms: [...this.#termsRows.values()],
      offer_spans: { ended, begun: begun.map(rowOf) },
      ...this.#labeller.takeRows(),
    };
    this.#offerRows.clear();
    this.#termsRows.clear();
    return rows;
  }

  /**
   * Providers add products every month, and one that was never recorded takes nothing from the history. So a rejected
   * item is a loss only if it keeps a stored offer unread, or if it has no id by which to tell.
   */
  #lossesIn({ rejected, at }: Snapshot<Offer>): Rejection[] {
    if (rejected.length === 0) return [];
    const unread = this.#spans.where(({ valid_to }) => valid_to !== null && +at - +valid_to < LOSS_REPORTED_FOR_MS);
    const unreadIds = new Set(unread.map(({ cloud_id }) => cloud_id));
    return rejected.filter(({ id, isExpected }) => !isExpected && (id === null || unreadIds.has(id)));
  }

  #dropoutIn({ items, at }: Snapshot<Offer>, missingSpans: OfferSpan[]) {
    const missing = missingSpans.map((span) => ({
      ...span,
      provider: this.#labeller.provider(span.stated_provider),
      gpu_model: this.#labeller.label(span.stated_gpu)?.gpu_model ?? null,
    }));
    const spellings = new Set(missing.length > 0 ? [...items.values()].map((offer) => offer.stated_provider) : []);
    return findDropout(missing, new Set([...spellings].map((spelling) => this.#labeller.provider(spelling))), at);
  }

  #isSameState(span: OfferSpan, { offer, terms_key }: Listing, at: Date): boolean {
    if (priceDiffers(span, offer) || span.stock !== offer.stock) return false;
    if (span.terms_key === terms_key) return true;
    const onlyDetailsDiffer = span.columns_digest === columnsDigest(offer.terms);
    // A file's snapshots are taken as given.
    return onlyDetailsDiffer && this.#feed.origin !== 'import' && +at - +span.valid_from < DETAILS_SPACING_MS;
  }

  #begin(listing: Listing, previous: OfferSpan | undefined, time: SnapshotTime, isRevised: boolean): void {
    const { key, terms_key, offer } = listing;
    const { cloud_id, stated_provider, stated_gpu, price_per_hour, currency, stock, terms } = offer;
    const hasNewTerms = previous?.terms_key !== terms_key;
    const columns_digest = previous && !hasNewTerms ? previous.columns_digest : columnsDigest(terms);
    if (hasNewTerms) this.#termsRows.set(terms_key, { key: terms_key, columns_digest, ...terms });
    if (!previous || previous.currency !== currency || !isSameStatedGpu(previous.stated_gpu, stated_gpu)) {
      this.#describe(listing);
    }

    // A feed that starts afresh has nothing to compare with, so its first snapshot lists nothing.
    const startsAfresh = !time.knownUntil || !!time.retiredAt;
    // What an earlier release could not see may have been there all along.
    const was_listed = !previous && !startsAfresh && !isRevised && !this.#wasMerged?.(offer);
    // Spreading smaller objects into this one would take a sixth of the time of a large import.
    this.#spans.begin({
      key,
      terms_key,
      columns_digest,
      valid_from: time.at,
      valid_to: null,
      closed_at: null,
      closed_as: null,
      missing_since: null,
      cloud_id,
      stated_provider,
      stated_gpu,
      price_per_hour,
      currency,
      stock,
      events: eventsOf(previous, offer, was_listed),
    });
  }

  /** Adds the offer's own row, or brings it up to the source's latest words. */
  #describe({ key, offer }: Listing, goesOnIn?: OfferSpan): void {
    const { terms: _terms, price_per_hour: _price, stock: _stock, currency, ...columns } = offer;
    this.#offerRows.set(key, {
      ...columns,
      ...this.#labeller.label(offer.stated_gpu),
      provider: this.#labeller.provider(offer.stated_provider),
      key,
      feed_id: this.#feed.id,
      currencies: [...new Set(this.#offerRows.get(key)?.currencies).add(currency ?? '')],
    });
    this.#labeller.addAliasesOf(offer.stated_gpu);
    if (goesOnIn) goesOnIn.stated_gpu = offer.stated_gpu;
  }
}

const priceDiffers = (span: OfferSpan, offer: Offer) =>
  span.price_per_hour !== offer.price_per_hour || span.currency !== offer.currency;

function sharesRejectedId({ rejected }: Reading<Offer>): (span: OfferSpan) => boolean {
  const ids = new Set(rejected.map(({ id }) => id));
  return (span) => ids.has(span.cloud_id);
}

/** Changes are found against the last known state, however old that is. */
function eventsOf(previous: OfferSpan | undefined, offer: Offer, was_listed: boolean): SpanEvents {
  const price_changed = !!previous && priceDiffers(previous, offer);
  const stock_changed = !!previous && previous.stock !== offer.stock;
  const before = price_changed || stock_changed ? previous : undefined;
  return {
    was_listed,
    price_changed,
    stock_changed,
    previous_price_per_hour: before?.currency === offer.currency ? before.price_per_hour : null,
    previous_stock: before?.stock ?? null,
  };
}

/**
 * Postgres spends much of a large import on reading these rows as JSON. So a row has only the table's columns, and
 * leaves out those that are often NULL when they are.
 */
const rowOf = (span: OfferSpan) => ({
  key: span.key,
  terms_key: span.terms_key,
  valid_from: span.valid_from,
  valid_to: span.valid_to ?? undefined,
  closed_at: span.closed_at ?? undefined,
  closed_as: span.closed_as ?? undefined,
  missing_since: span.missing_since ?? undefined,
  price_per_hour: span.price_per_hour,
  currency: span.currency,
  stock: span.stock,
  was_listed: span.events?.was_listed,
  price_changed: span.events?.price_changed,
  stock_changed: span.events?.stock_changed,
  previous_price_per_hour: span.events?.previous_price_per_hour ?? undefined,
  previous_stock: span.events?.previous_stock ?? undefined,
});
