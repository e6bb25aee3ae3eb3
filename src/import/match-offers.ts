/** Matches a file's rows to the offers that its source already holds. */

import { and, eq, isNotNull } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { type Period, storedOffers } from '../ledger/stored.ts';
import { Spellings } from '../mapping/cells/spellings.ts';
import { meaningOf, rowIdentity, withNames } from '../mapping/rows/row-identity.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import { addToGroup } from '../model/groups.ts';
import { addOffer, type Offer } from '../model/offer.ts';
import { offers } from '../schema/offers.ts';
import type { Matcher } from './layout.ts';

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
    return JSON.stringify([meaning, price_per_hour, currency, stock, Object.entries(terms).sort()]);
  }

  return {
    match(rows) {
      const matches = identities.match(rows.map(({ identity }) => identity));
      const matched = new Map<string, Offer>();
      for (const offer of rows) {
        const identity = matches.get(offer.identity) ?? offer.identity;
        addOffer(matched, { ...(held.length > 0 ? respell(offer) : offer), identity });
      }
      return matched;
    },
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
   * Maps the identities that one snapshot's rows are written with to the stored ones. Rows that stand side by side
   * are different offers, so no two get the same. The closest match has the first choice.
   */
  match(writtenIdentities: string[]): Map<string, string> {
    const matches = new Map<string, string>();
    const taken = new Set<string>();
    const searches: ((written: string) => (string | undefined)[] | undefined)[] = [
      (written) => (this.#known.has(written) ? [written] : []),
      (written) => [this.#lastMatches.get(written)],
      (written) => this.#byMeaning.get(meaningOf(written)),
      (written) => [this.#addOffer(written, written)],
    ];
    for (const search of searches) {
      for (const written of writtenIdentities) {
        if (matches.has(written)) continue;
        const identity = search(written)?.find((each) => each && !taken.has(each));
        if (!identity) continue;
        taken.add(identity);
        matches.set(written, identity);
        this.#lastMatches.set(written, identity);
      }
    }
    return matches;
  }

  #addOffer(identity: string, written: string): string {
    this.#known.add(identity);
    addToGroup(this.#byMeaning, meaningOf(written), identity);
    return identity;
  }
}
