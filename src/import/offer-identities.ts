/** Decides which stored offer each row of a snapshot continues. A better catalogue therefore changes no key. */
import type { offers } from '../schema/offers.ts';
import { format1KeyOfOffer, format1KeyOfRow, meaningOf, withNames } from './row-identity.ts';

type Index = Map<string, string[]>;

function addTo(index: Index, key: string, identity: string): void {
  if (!index.get(key)?.push(identity)) index.set(key, [identity]);
}

export class OfferIdentities {
  readonly #known = new Set<string>();
  /** This has the offer that each way of writing a row last stood for. */
  readonly #lastMatches = new Map<string, string>();
  readonly #byFormat1Key: Index = new Map();
  readonly #byMeaning: Index = new Map();

  constructor(held: (typeof offers.$inferSelect)[]) {
    for (const { identity, inherited_key, ...names } of held) {
      if (!identity) continue;
      const lastWritten = withNames(identity, names);
      this.#known.add(identity);
      this.#lastMatches.set(lastWritten, identity);
      addTo(this.#byMeaning, meaningOf(lastWritten), identity);
      if (inherited_key) addTo(this.#byFormat1Key, format1KeyOfOffer(identity), identity);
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
      (written) => this.#byFormat1Key.get(format1KeyOfRow(written)),
      (written) => this.#byMeaning.get(meaningOf(written)),
      (written) => [this.#addOffer(written)],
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

  #addOffer(identity: string): string {
    this.#known.add(identity);
    addTo(this.#byMeaning, meaningOf(identity), identity);
    return identity;
  }
}
