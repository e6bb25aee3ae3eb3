/** A snapshot of changes leaves most replicas out. What the rules need to know of those is kept here, ready to use. */
import { Counts } from '../model/counts.ts';
import { KeysById } from './keys-by-id.ts';
import { StateCounts } from './state-counts.ts';
import type { ReplicaFacts } from './stored.ts';

/** Sums up some replicas of one cluster. No method takes longer for a larger cluster. */
export class QuietReplicas {
  /** Any of these may come to stand in for a replica that has left. They are by their keys. */
  readonly starting = new Map<string, ReplicaFacts>();
  readonly startingKeys = new KeysById();
  readonly states = new StateCounts();
  readonly #spellings = new Counts<string | null>();
  readonly #providerBySpelling = new Map<string | null, string | null>();

  add(span: ReplicaFacts): void {
    this.states.set(span.key, span);
    this.#spellings.add(span.stated_provider, 1);
    this.#providerBySpelling.set(span.stated_provider, span.provider);
    if (span.state !== 'starting') return;
    this.starting.set(span.key, span);
    this.startingKeys.add(span.key, span.replica_id);
  }

  remove(span: ReplicaFacts): void {
    this.states.set(span.key, undefined);
    this.#spellings.add(span.stated_provider, -1);
    this.starting.delete(span.key);
    this.startingKeys.delete(span.key);
  }

  providers(): Pick<ReplicaFacts, 'stated_provider' | 'provider'>[] {
    return Array.from(this.#spellings.keys(), (stated_provider) => ({
      stated_provider,
      provider: this.#providerBySpelling.get(stated_provider) ?? null,
    }));
  }
}

export class QuietFleet {
  readonly #byClusterKey = new Map<string, QuietReplicas>();

  constructor(spans: ReplicaFacts[]) {
    this.add(spans);
  }

  of(clusterKey: string): QuietReplicas {
    const replicas = this.#byClusterKey.get(clusterKey) ?? new QuietReplicas();
    this.#byClusterKey.set(clusterKey, replicas);
    return replicas;
  }

  add(spans: ReplicaFacts[]): void {
    for (const span of spans) this.of(span.cluster_key).add(span);
  }

  remove(spans: ReplicaFacts[]): void {
    for (const span of spans) this.of(span.cluster_key).remove(span);
  }
}
