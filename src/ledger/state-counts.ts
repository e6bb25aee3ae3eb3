import type { ReplicaState } from '../model/cluster.ts';
import { Counts } from '../model/counts.ts';
import { stateInCluster } from '../model/states.ts';

type Stated = Parameters<typeof stateInCluster>[0];

/** Counts the replicas of one cluster by their states, as they change one by one. */
export class StateCounts {
  readonly #replicas = new Map<string, Stated>();
  readonly #states = new Counts<ReplicaState>();
  readonly #statesIfAutoscaled = new Counts<ReplicaState>();

  /** With no `replica`, the key is no longer counted. */
  set(key: string, replica: Stated | undefined): void {
    this.#count(this.#replicas.get(key), -1);
    this.#count(replica, 1);
    if (replica) this.#replicas.set(key, replica);
    else this.#replicas.delete(key);
  }

  inCluster(mayAutoscale: boolean | undefined): Counts<ReplicaState> {
    return mayAutoscale ? this.#statesIfAutoscaled : this.#states;
  }

  #count(replica: Stated | undefined, count: number): void {
    if (!replica) return;
    this.#states.add(replica.state, count);
    this.#statesIfAutoscaled.add(stateInCluster(replica, true), count);
  }
}
