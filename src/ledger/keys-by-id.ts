import { bisector } from 'd3-array';

interface Entry {
  key: string;
  replicaId: string;
}

const { left: placeOf } = bisector(({ replicaId }: Entry) => replicaId);

/** Has the keys of some replicas of one cluster in the order of their ids, which settles ties between them. */
export class KeysById {
  readonly #entries: Entry[] = [];
  readonly #idByKey = new Map<string, string>();

  add(key: string, replicaId: string): void {
    if (this.#idByKey.has(key)) return;
    this.#idByKey.set(key, replicaId);
    this.#entries.splice(placeOf(this.#entries, replicaId), 0, { key, replicaId });
  }

  delete(key: string): void {
    const replicaId = this.#idByKey.get(key);
    if (replicaId === undefined) return;
    this.#idByKey.delete(key);
    this.#entries.splice(placeOf(this.#entries, replicaId), 1);
  }

  *ascending(): Iterable<string> {
    for (const { key } of this.#entries) yield key;
  }

  *descending(): Iterable<string> {
    for (let index = this.#entries.length - 1; index >= 0; index--) yield this.#entries[index]?.key ?? '';
  }
}
