/** Names that differ only in letter case are one name, or each would seem to replace the other. */
export class Spellings {
  readonly #first = new Map<string, string>();

  constructor(known: Iterable<string | null | undefined>) {
    for (const name of known) if (name) this.of(name);
  }

  /** Returns the first spelling that was met of this name. */
  of(name: string): string {
    const first = this.#first.get(name.toLowerCase()) ?? name;
    this.#first.set(name.toLowerCase(), first);
    return first;
  }
}
