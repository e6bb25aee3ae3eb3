/** Returns a name without its letter case, and with one encoding for each letter, such as an accented one. */
export const folded = (name: string): string => name.normalize('NFKC').toLowerCase();

/**
 * Names that differ only in what `folded` removes, or in a full stop at the end, are one name. Otherwise each would
 * seem to replace the other.
 */
export class Spellings {
  readonly #first = new Map<string, string>();

  constructor(known: Iterable<string | null | undefined>) {
    for (const name of known) if (name) this.of(name);
  }

  /** Returns the first spelling that was met of this name. */
  of(name: string): string {
    const key = folded(name).replace(/\.$/, '');
    const first = this.#first.get(key) ?? name;
    this.#first.set(key, first);
    return first;
  }
}
