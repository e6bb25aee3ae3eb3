import type { Database } from '../database/connect.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import { DAY_MS } from '../model/duration.ts';
import { isSameStatedGpu } from '../model/gpu.ts';
import type { Offer } from '../model/offer.ts';
import type { Reading, Rejection, Revision, Snapshot } from '../model/snapshot.ts';
import type { offers } from '../schema/offers.ts';
import { findDropout } from './dropouts.ts';
import type { Applied, FeedRow, History, LoadHistory } from './history.ts';
import { columnsDigest, offerKey, termsKey } from './keys.ts';
import { Labeller } from './labeller.ts';
import { DETAILS_SPACING_MS, keysOf, type SnapshotTime, Spans } from './spans.ts';
import { loadOpenSpans, type OfferSpan, type OpenSpans, storedOffers } from './stored.ts';

type Keys = Pick<OfferSpan, 'key' | 'terms_key'>;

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
  const listed = new Set((await storedOffers(db, feedId)).map(({ item }) => whatFormat1Saw(item)));
  return (offer) => listed.has(whatFormat1Saw(offer));
}

class OfferHistory implements History<Offer> {
  readonly #feed: FeedRow;
  readonly #spans: Spans<OfferSpan>;
  readonly #storedKeys: Map<string, string>;
  readonly #labeller: Labeller;
  #wasMerged: WasMerged | undefined;
  /** Hashing is most of a poll's work, and an offer is looked at both to confirm absences and to record it. */
  readonly #keys = new WeakMap<Offer, Keys>();
  readonly #offerRows = new Map<string, typeof offers.$inferInsert>();
  readonly #termsRows = new Map<string, object>();

  constructor(feed: FeedRow, stored: OpenSpans, labeller: Labeller, wasMerged?: WasMerged) {
    this.#feed = feed;
    this.#spans = new Spans(stored.spans);
    this.#storedKeys = stored.keysByIdentity;
    this.#labeller = labeller;
    this.#wasMerged = wasMerged;
  }

  get size(): number {
    return this.#spans.size - this.alreadyMissing.size;
  }

  get alreadyMissing(): Set<string> {
    return keysOf(this.#spans.where((span) => span.missing_since !== null));
  }

  missingFrom(reading: Reading<Offer>): Set<string> {
    const seen = new Set([...reading.items.values()].map((offer) => this.#keysOf(offer).key));
    const wasRejected = sharesRejectedId(reading);
    return keysOf(this.#spans.where((span) => !seen.has(span.key) && !wasRejected(span)));
  }

  apply(snapshot: Snapshot<Offer>, time: SnapshotTime): Applied {
    const newRevisions = snapshot.revisions?.slice(this.#feed.revision) ?? [];
    const isRevised: Revision = (offer) => newRevisions.some((concerns) => concerns(offer));
    this.#spans.advance(time);
    const seen = new Set<string>();
    let changes = 0;
    for (const offer of snapshot.items.values()) {
      const { key } = this.#keysOf(offer);
      const previous = this.#spans.get(key);
      const isSame = previous !== undefined && this.#isSameState(previous, offer, time.at);
      if (!isSame) changes++;
      if (!isSame || !this.#spans.extend(previous, time.at)) this.#begin(offer, previous, time, isRevised(offer));
      else if (!isSameStatedGpu(previous.stated_gpu, offer.stated_gpu)) this.#describe(offer, previous);
      seen.add(key);
    }
    this.#wasMerged = undefined;

    const wasRejected = sharesRejectedId(snapshot);
    const { confirmed, absence } = snapshot;
    const dropout = confirmed && this.#dropoutIn(snapshot, (span) => !seen.has(span.key) && !wasRejected(span));
    const absenceOf = (span: OfferSpan) => {
      if (isRevised(span)) return 'out_of_sight';
      if (wasRejected(span)) return 'unread';
      return confirmed?.has(span.key) === false || dropout?.keys.has(span.key) ? 'unconfirmed' : absence;
    };
    const scope = snapshot.replaced?.map((offer) => this.#keysOf(offer).key);
    changes += this.#spans.sweep(seen, time, absenceOf, scope);
    return { changes, size: scope && this.#spans.size, problem: dropout?.problem, losses: this.#lossesIn(snapshot) };
  }

  takeRows(): object {
    const rows = {
      offers: [...this.#offerRows.values()],
      offer_terms: [...this.#termsRows.values()],
      offer_spans: this.#spans.takeEdits(),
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

  #dropoutIn({ items, at }: Snapshot<Offer>, isMissing: (span: OfferSpan) => boolean) {
    const missing = this.#spans.where(isMissing).map((span) => ({
      ...span,
      provider: this.#labeller.provider(span.stated_provider),
      gpu_model: this.#labeller.label(span.stated_gpu)?.gpu_model ?? null,
    }));
    const spellings = new Set(missing.length > 0 ? [...items.values()].map((offer) => offer.stated_provider) : []);
    return findDropout(missing, new Set([...spellings].map((spelling) => this.#labeller.provider(spelling))), at);
  }

  #keysOf(offer: Offer): Keys {
    let keys = this.#keys.get(offer);
    if (!keys) {
      const key = this.#storedKeys.get(offer.identity) ?? offerKey(this.#feed.id, offer.identity);
      keys = { key, terms_key: termsKey(offer.terms) };
      this.#keys.set(offer, keys);
    }
    return keys;
  }

  #isSameState(span: OfferSpan, offer: Offer, at: Date): boolean {
    if (priceDiffers(span, offer) || span.stock !== offer.stock) return false;
    if (span.terms_key === this.#keysOf(offer).terms_key) return true;
    const onlyDetailsDiffer = span.columns_digest === columnsDigest(offer.terms);
    // A file's snapshots are taken as given.
    return onlyDetailsDiffer && this.#feed.origin !== 'import' && +at - +span.valid_from < DETAILS_SPACING_MS;
  }

  #begin(offer: Offer, previous: OfferSpan | undefined, time: SnapshotTime, isRevised: boolean): void {
    const { cloud_id, stated_provider, stated_gpu, price_per_hour, currency, stock, terms } = offer;
    const keys = this.#keysOf(offer);
    const hasNewTerms = previous?.terms_key !== keys.terms_key;
    const columns_digest = previous && !hasNewTerms ? previous.columns_digest : columnsDigest(terms);
    if (hasNewTerms) this.#termsRows.set(keys.terms_key, { key: keys.terms_key, columns_digest, ...terms });
    if (!previous || previous.currency !== currency || !isSameStatedGpu(previous.stated_gpu, stated_gpu)) {
      this.#describe(offer);
    }

    // A feed that starts afresh has nothing to compare with, so its first snapshot lists nothing.
    const startsAfresh = !time.knownUntil || !!time.retiredAt;
    // What an earlier release could not see may have been there all along.
    const was_listed = !previous && !startsAfresh && !isRevised && !this.#wasMerged?.(offer);
    const times = { valid_from: time.at, valid_to: null, missing_since: null };
    const span = { ...keys, ...times, columns_digest, cloud_id, stated_provider, stated_gpu };
    const state = { price_per_hour, currency, stock, was_listed, ...changesFrom(previous, offer) };
    this.#spans.begin({ ...span, ...state });
  }

  /** Adds the offer's own row, or brings it up to the source's latest words. */
  #describe(offer: Offer, goesOnIn?: OfferSpan): void {
    const { terms: _terms, price_per_hour: _price, stock: _stock, currency, ...columns } = offer;
    const { key } = this.#keysOf(offer);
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
function changesFrom(previous: OfferSpan | undefined, offer: Offer) {
  const price_changed = !!previous && priceDiffers(previous, offer);
  const stock_changed = !!previous && previous.stock !== offer.stock;
  const before = price_changed || stock_changed ? previous : undefined;
  return {
    price_changed,
    stock_changed,
    previous_price_per_hour: before?.currency === offer.currency ? before.price_per_hour : null,
    previous_stock: before?.stock ?? null,
  };
}
