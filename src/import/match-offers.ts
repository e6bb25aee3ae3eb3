/** Matches a file's rows to the offers that its source already holds. */

import { and, eq, isNotNull } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { termsText } from '../ledger/keys.ts';
import { type Period, storedOffers } from '../ledger/stored.ts';
import { Spellings } from '../mapping/cells/spellings.ts';
import { meaningOf, rowIdentity, withNames } from '../mapping/rows/row-identity.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import { Counts } from '../model/counts.ts';
import { addToGroup, groupBy } from '../model/groups.ts';
import { type Offer, preferredOffer } from '../model/offer.ts';
import { offers } from '../schema/offers.ts';
import type { Listing, Matched, Matcher } from './layout.ts';

export async function openOfferMatcher(db: Database, feedId: number, catalogue: Catalogue): Promise<Matcher<Offer>> {
  const held = await db
    .select()
    .from(offers)
    .where(and(eq(offers.feed_id, feedId), isNotNull(offers.identity)))
    .orderBy(offers.identity);
  const identities = new OfferIdentities(held);

  const providers = new Spellings(held.map((offer) => offer.stated_provider));
  const places = new Spellings(held.flatMap((offer) => [offer.region, offer.data_center, offer.country]));
  const unknownGpus = new Spellings(
    held.map(({ stated_gpu: gpu }) => (gpu && catalogue.warningAbout(gpu.name) ? gpu.name : null)),
  );
  const respell = (offer: Offer): Offer => ({
    ...offer,
    stated_provider: offer.stated_provider && providers.of(offer.stated_provider),
    stated_gpu: offer.stated_gpu && { ...offer.stated_gpu, name: unknownGpus.of(offer.stated_gpu.name) },
    region: offer.region && places.of(offer.region),
    data_center: offer.data_center && places.of(offer.data_center),
    country: offer.country && places.of(offer.country),
  });

  // Which of two offers with one meaning a row continues depends on what is known by then, so a repeat ignores that.
  const meanings = new Map<string, string>();
  function describe({ identity, price_per_hour, currency, stock, terms }: Offer): string {
    const meaning = meanings.get(identity) ?? meaningOf(identity);
    meanings.set(identity, meaning);
    return meaning + JSON.stringify([price_per_hour, currency, stock]) + termsText(terms);
  }

  /** The rows that hold, as they are written, by the offer that each stands for. */
  const holding = new Map<string, Offer[]>();

  /** Returns the offer that some rows make, all of which were matched to one identity. */
  function merge(identity: string, rows: Offer[]): Offer {
    const offer = rows.map((row) => (held.length > 0 ? respell(row) : row)).reduce(preferredOffer);
    return offer.identity === identity ? offer : { ...offer, identity };
  }

  function hold(rows: Offer[]): Matched<Offer> {
    const items = new Map<string, Offer>();
    for (const [identity, ownRows] of identities.match(rows, holding)) {
      holding.set(identity, ownRows);
      items.set(identity, merge(identity, ownRows));
    }
    return { items, mergedRows: rows.length - items.size };
  }

  function match({ items: rows, ended }: Listing<Offer>): Matched<Offer> {
    if (!ended) {
      holding.clear();
      return hold(rows);
    }
    // An offer is matched anew if one of its rows ends, or if a new row has a claim to it.
    const replaced: Offer[] = [];
    const freed: Offer[] = [];
    for (const identity of [...ended, ...rows].flatMap((row) => identities.claimsOf(row.identity))) {
      const ownRows = holding.get(identity);
      if (!ownRows) continue;
      holding.delete(identity);
      replaced.push(merge(identity, ownRows));
      freed.push(...ownRows);
    }
    const endedCounts = new Counts<string>();
    for (const row of ended) endedCounts.add(JSON.stringify(row), 1);
    const goingOn = freed.filter((row) => !endedCounts.take(JSON.stringify(row)));
    return { ...hold([...rows, ...goingOn]), replaced };
  }

  return {
    match,
    describe: (items) => [...items].map(describe),
    async readBack(period: Period) {
      return (await storedOffers(db, feedId, period)).map(({ item, ...times }) => ({
        ...times,
        item: describe({ ...item, identity: item.identity || rowIdentity(item) }),
      }));
    },
  };
}

/** Decides which stored offer each row of a snapshot continues. A better catalogue therefore changes no key. */
class OfferIdentities {
  readonly #known = new Set<string>();
  /** The offer that each way of writing a row last stood for. */
  readonly #lastMatches = new Map<string, string>();
  readonly #byMeaning = new Map<string, string[]>();

  constructor(held: (typeof offers.$inferSelect)[]) {
    for (const { identity, ...names } of held) {
      if (!identity) continue;
      const lastWritten = withNames(identity, names);
      this.#lastMatches.set(lastWritten, identity);
      this.#addOffer(identity, lastWritten);
    }
  }

  /**
   * Groups the rows of one snapshot by the stored identities that they continue, of which those in `taken` are not free.
   * Rows that are written differently and stand side by side are different offers, so no two get the same. The closest
   * match has the first choice.
   */
  match(rows: Offer[], taken: ReadonlyMap<string, unknown>): Map<string, Offer[]> {
    const waiting = groupBy(rows, (row) => row.identity);
    const matches = new Map<string, Offer[]>();
    const isFree = (identity: string | undefined) => identity && !matches.has(identity) && !taken.has(identity);
    const searches: ((written: string) => (string | undefined)[] | undefined)[] = [
      (written) => (this.#known.has(written) ? [written] : []),
      (written) => [this.#lastMatches.get(written)],
      (written) => this.#byMeaning.get(meaningOf(written)),
      (written) => [this.#addOffer(written, written)],
    ];
    for (const search of searches) {
      for (const [written, ownRows] of waiting) {
        const identity = search(written)?.find(isFree);
        if (!identity) continue;
        waiting.delete(written);
        matches.set(identity, ownRows);
        this.#lastMatches.set(written, identity);
      }
    }
    return matches;
  }

  /** Returns the offers that a row would stand for, even if another row stood for them until now. */
  claimsOf(written: string): string[] {
    return [written, this.#lastMatches.get(written) ?? written];
  }

  #addOffer(identity: string, written: string): string {
    this.#known.add(identity);
    addToGroup(this.#byMeaning, meaningOf(written), identity);
    return identity;
  }
}
