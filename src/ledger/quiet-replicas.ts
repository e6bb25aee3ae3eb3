/** A snapshot of changes leaves most replicas out. What the rules need to know of those is kept here, ready to use. */
import type { ReplicaState } from '../model/cluster.ts';
import { Counts } from '../model/counts.ts';
import { stateInCluster } from '../model/states.ts';
import type { ReplicaSpan } from './stored.ts';

/** Sums up some replicas of one cluster. No method takes longer for a larger cluster. */
export class QuietReplicas {
  /** Any of these may come to stand in for a replica that has left. They are by their keys. */
  readonly starting = new Map<string, ReplicaSpan>();
  readonly states = new Counts<ReplicaState>();
  readonly #statesIfAutoscaled = new Counts<ReplicaState>();
  readonly #spellings = new Counts<string | null>();
  readonly #providerBySpelling = new Map<string | null, string | null>();

  add(span: ReplicaSpan): void {
    this.#count(span, 1);
    this.#providerBySpelling.set(span.stated_provider, span.provider);
    if (span.state === 'starting') this.starting.set(span.key, span);
  }

  remove(span: ReplicaSpan): void {
    this.#count(span, -1);
    this.starting.delete(span.key);
  }

  statesInCluster(mayAutoscale: boolean | undefined): Counts<ReplicaState> {
    return mayAutoscale ? this.#statesIfAutoscaled : this.states;
  }

  providers(): Pick<ReplicaSpan, 'stated_provider' | 'provider'>[] {
    return Array.from(this.#spellings.keys(), (stated_provider) => ({
      stated_provider,
      provider: this.#providerBySpelling.get(stated_provider) ?? null,
    }));
  }

  #count(span: ReplicaSpan, count: number): void {
    this.states.add(span.state, count);
    this.#statesIfAutoscaled.add(stateInCluster(span, true), count);
    this.#spellings.add(span.stated_provider, count);
  }
}

export class QuietFleet {
  readonly #byClusterKey = new Map<string, QuietReplicas>();

  constructor(spans: ReplicaSpan[]) {
    this.add(spans);
  }

  of(clusterKey: string): QuietReplicas {
    const replicas = this.#byClusterKey.get(clusterKey) ?? new QuietReplicas();
    this.#byClusterKey.set(clusterKey, replicas);
    return replicas;
  }

  add(spans: ReplicaSpan[]): void {
    for (const span of spans) this.of(span.cluster_key).add(span);
  }

  remove(spans: ReplicaSpan[]): void {
    for (const span of spans) this.of(span.cluster_key).remove(span);
  }
}
