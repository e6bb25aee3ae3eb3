/** Finds what is new in a reading of offers. An offer that is the same object as in the last snapshot costs almost nothing. */
import { isSameTerms, type Offer } from '../model/offer.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { offerKey, termsKey } from './keys.ts';
import type { Spans } from './spans.ts';
import type { OfferSpan } from './stored.ts';

/** An offer with its keys. */
export interface Listing extends Pick<OfferSpan, 'key' | 'terms_key'> {
  offer: Offer;
  /** The offer's span goes on, and has exactly this state. */
  isRecorded: boolean;
}

type Listed = Pick<Snapshot<Offer>, 'items' | 'replaced'>;

/** How a reading differs from the open spans. */
export interface Survey {
  unrecorded: Listing[];
  /** The spans of the offers that the reading lacks. */
  unseen: OfferSpan[];
}

export class Listings {
  readonly #feedId: number;
  readonly #spans: Spans<OfferSpan>;
  readonly #storedKeys: Map<string, string>;
  readonly #byIdentity = new Map<string, Listing>();
  /** A reading is looked at several times: to confirm absences, and to record it. */
  #last: { items: Map<string, Offer>; survey: Survey } | undefined;

  constructor(feedId: number, spans: Spans<OfferSpan>, storedKeys: Map<string, string>) {
    this.#feedId = feedId;
    this.#spans = spans;
    this.#storedKeys = storedKeys;
  }

  survey({ items, replaced }: Listed): Survey {
    if (this.#last?.items === items) return this.#last.survey;
    const listings = Array.from(items.values(), (offer) => this.#listingOf(offer));
    const unrecorded = listings.filter(({ isRecorded }) => !isRecorded);
    let unseen: OfferSpan[] = [];
    if (replaced) {
      const gone = replaced.filter(({ identity }) => !items.has(identity));
      unseen = this.#spans.of(new Set(gone.map((offer) => this.#listingOf(offer).key)));
    } else if (listings.length - unrecorded.filter(({ key }) => !this.#spans.get(key)).length < this.#spans.size) {
      // Fewer of the offers have a span than there are spans.
      unseen = this.#spans.allBut(new Set(listings.map(({ key }) => key)));
    }
    this.#last = { items, survey: { unrecorded, unseen } };
    return this.#last.survey;
  }

  /** Call this once a snapshot has been applied. */
  forgetUnlisted({ items, replaced }: Listed): void {
    this.#last = undefined;
    this.#storedKeys.clear();
    if (this.#byIdentity.size === items.size) return;
    for (const identity of replaced?.map((offer) => offer.identity) ?? this.#byIdentity.keys()) {
      if (!items.has(identity)) this.#byIdentity.delete(identity);
    }
  }

  /** Call this when the spans have run out, as they do in a gap. */
  markAllUnrecorded(): void {
    this.#last = undefined;
    for (const listing of this.#byIdentity.values()) listing.isRecorded = false;
  }

  /** Hashing takes far longer than looking up and comparing, so keys are made only for what is new. */
  #listingOf(offer: Offer): Listing {
    const { identity, terms } = offer;
    const known = this.#byIdentity.get(identity);
    if (known?.offer === offer) return known;
    const key = known?.key ?? this.#storedKeys.get(identity) ?? offerKey(this.#feedId, identity);
    const terms_key = known && isSameTerms(known.offer.terms, terms) ? known.terms_key : termsKey(terms);
    const listing = { key, terms_key, offer, isRecorded: false };
    this.#byIdentity.set(identity, listing);
    return listing;
  }
}
