import { and, eq, isNull } from 'drizzle-orm';
import { gpuLabel } from '../model/gpu.ts';
import { type Offer, offerIdentity } from '../model/offer.ts';
import type { Reading, Snapshot } from '../model/snapshot.ts';
import { offerSpans, offers } from '../schema/offers.ts';
import { digest } from './digest.ts';
import type { History, LoadHistory } from './history.ts';
import { type Moment, type Span, Spans } from './spans.ts';

type Keys = { key: string; terms_key: string };
type OfferSpan = Span & Keys & Pick<Offer, 'cloud_id' | 'price_per_hour' | 'currency' | 'stock'>;

export const loadOfferHistory: LoadHistory<Offer> = async (db, feedId) => {
  const { key, terms_key, valid_from, valid_to, price_per_hour, currency, stock } = offerSpans;
  const open = await db
    .select({ key, terms_key, valid_from, valid_to, price_per_hour, currency, stock, cloud_id: offers.cloud_id })
    .from(offerSpans)
    .innerJoin(offers, eq(offers.key, key))
    .where(and(eq(offers.feed_id, feedId), isNull(offerSpans.closed_as)));
  return new OfferHistory(feedId, open);
};

class OfferHistory implements History<Offer> {
  readonly #feedId: number;
  readonly #spans: Spans<OfferSpan>;
  /** Hashing is most of a poll's work, and an offer is looked at both to confirm absences and to record it. */
  readonly #keys = new WeakMap<Offer, Keys>();
  readonly #identities = new Map<string, typeof offers.$inferInsert>();
  readonly #terms = new Map<string, object>();

  constructor(feedId: number, open: OfferSpan[]) {
    this.#feedId = feedId;
    this.#spans = new Spans(open);
  }

  get size(): number {
    return this.#spans.size;
  }

  missingFrom(reading: Reading<Offer>): Set<string> {
    const seen = new Set([...reading.items.values()].map((offer) => this.#keysOf(offer).key));
    const wasRejected = sharesRejectedId(reading);
    return this.#spans.keysWhere((span) => !seen.has(span.key) && !wasRejected(span));
  }

  apply(snapshot: Snapshot<Offer>, moment: Moment): number {
    this.#spans.advance(moment);
    const seen = new Set<string>();
    let changes = 0;
    for (const offer of snapshot.items.values()) {
      const keys = this.#keysOf(offer);
      const previous = this.#spans.get(keys.key);
      const isSame =
        previous?.terms_key === keys.terms_key && !priceDiffers(previous, offer) && previous.stock === offer.stock;
      if (!isSame) changes++;
      if (!isSame || !this.#spans.extend(previous, moment.at)) this.#begin(offer, keys, previous, moment);
      seen.add(keys.key);
    }
    const wasRejected = sharesRejectedId(snapshot);
    return changes + this.#spans.sweep(seen, moment, (span) => (wasRejected(span) ? 'unconfirmed' : snapshot.absence));
  }

  takeRows(): object {
    const rows = {
      offers: [...this.#identities.values()],
      offer_terms: [...this.#terms.values()],
      offer_spans: this.#spans.takeEdits(),
    };
    this.#identities.clear();
    this.#terms.clear();
    return rows;
  }

  #keysOf(offer: Offer): Keys {
    let keys = this.#keys.get(offer);
    if (!keys) {
      const { details, ...columns } = offer.terms;
      keys = { key: digest(this.#feedId + offerIdentity(offer)), terms_key: digest(JSON.stringify(columns) + details) };
      this.#keys.set(offer, keys);
    }
    return keys;
  }

  #begin(offer: Offer, keys: Keys, previous: OfferSpan | undefined, moment: Moment): void {
    const { terms, price_per_hour, currency, stock, ...identity } = offer;
    const met = this.#identities.get(keys.key);
    this.#identities.set(keys.key, {
      ...identity,
      key: keys.key,
      feed_id: this.#feedId,
      gpu: gpuLabel(offer),
      regions: [...new Set(met?.regions).add(terms.region ?? '')],
      currencies: [...new Set(met?.currencies).add(currency ?? '')],
    });
    if (previous?.terms_key !== keys.terms_key) this.#terms.set(keys.terms_key, { key: keys.terms_key, ...terms });
    this.#spans.begin({
      ...keys,
      valid_from: moment.at,
      valid_to: null,
      cloud_id: offer.cloud_id,
      price_per_hour,
      currency,
      stock,
      ...eventsOf(offer, previous, moment),
    });
  }
}

const priceDiffers = (span: OfferSpan, offer: Offer) =>
  span.price_per_hour !== offer.price_per_hour || span.currency !== offer.currency;

function sharesRejectedId({ rejected }: Reading<Offer>): (span: OfferSpan) => boolean {
  const ids = new Set(rejected.map(({ id }) => id));
  return (span) => ids.has(span.cloud_id);
}

/** Against the last known state, however old. A feed that starts afresh has nothing to compare with. */
function eventsOf(offer: Offer, previous: OfferSpan | undefined, { knownUntil, retiredAt }: Moment) {
  const price_changed = !!previous && priceDiffers(previous, offer);
  const stock_changed = !!previous && previous.stock !== offer.stock;
  const before = price_changed || stock_changed ? previous : undefined;
  return {
    was_listed: !previous && !!knownUntil && !retiredAt,
    price_changed,
    stock_changed,
    previous_price_per_hour: before?.currency === offer.currency ? before.price_per_hour : null,
    previous_stock: before?.stock ?? null,
  };
}
