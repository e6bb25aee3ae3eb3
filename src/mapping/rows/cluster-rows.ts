import type { Catalogue } from '../../model/catalogue/catalogue.ts';
import type { Cluster, Replica } from '../../model/cluster.ts';
import { Counts } from '../../model/counts.ts';
import type { Getter } from '../cells/cells.ts';

interface ClusterColumns {
  nameOf: Getter<string>;
  wantedOf: Getter<number>;
  /** True if a cluster with no `replicas_wanted` grows and shrinks on purpose. */
  autoscaled: boolean;
}

/** The rows that hold for one cluster. They may come and go one at a time, at a cost that does not grow with the cluster. */
export class ClusterRows {
  readonly #id: string;
  readonly #columns: ClusterColumns;
  readonly #catalogue: Catalogue;
  /** A row has no replica if it is bad, or speaks of the cluster alone. */
  readonly #rows = new Map<number, Replica | null>();
  readonly #replicas = new Map<string, Replica>();
  readonly #rowsPerReplica = new Counts<string>();
  readonly #gpus = new Counts<string | null>();
  readonly #gpuCounts = new Counts<number | null>();
  /** The rows that state each fact, with the newest last. A row that has ended is dropped once it is the last. */
  readonly #stating: Record<'name' | 'wanted' | 'replica', number[]> = { name: [], wanted: [], replica: [] };

  /** These say what has happened since `takeChange`. The map has the earlier state of each replica that was touched. */
  readonly #newRows: number[] = [];
  readonly #touched = new Map<string, Replica | undefined>();
  #lastTaken: Omit<Cluster, 'replicas'> | undefined;

  constructor(id: string, columns: ClusterColumns, catalogue: Catalogue) {
    this.#id = id;
    this.#columns = columns;
    this.#catalogue = catalogue;
  }

  replica(id: string): Replica | undefined {
    return this.#replicas.get(id);
  }

  /** Of the rows that are added for one moment, the first counts as the newest. */
  add(row: number): void {
    this.#rows.set(row, null);
    this.#newRows.push(row);
  }

  setReplica(row: number, replica: Replica): void {
    this.#rows.set(row, replica);
    this.#count(replica, 1);
  }

  remove(row: number): void {
    const replica = this.#rows.get(row);
    this.#rows.delete(row);
    if (replica) this.#count(replica, -1);
  }

  /** Returns the cluster as it was at the last call and as it is now, each with only the replicas that were touched. */
  takeChange(): { before: Cluster | undefined; now: Cluster | undefined } {
    const before = this.#lastTaken;
    const now = this.#describe();
    this.#lastTaken = now;
    // Each replica is recorded with the name of its cluster.
    if (before && before.cluster !== now?.cluster) for (const id of this.#replicas.keys()) this.#touch(id);

    const ids = [...this.#touched.keys()].sort();
    const change = {
      before: before && { ...before, replicas: ids.flatMap((id) => this.#touched.get(id) ?? []) },
      now: now && { ...now, replicas: ids.flatMap((id) => this.#replicas.get(id) ?? []) },
    };
    this.#touched.clear();
    return change;
  }

  #touch(id: string): void {
    if (!this.#touched.has(id)) this.#touched.set(id, this.#replicas.get(id));
  }

  #count(replica: Replica, count: number): void {
    const { replica_id, stated_gpu, gpu_count } = replica;
    this.#touch(replica_id);
    this.#rowsPerReplica.add(replica_id, count);
    if (this.#rowsPerReplica.has(replica_id)) this.#replicas.set(replica_id, replica);
    else this.#replicas.delete(replica_id);
    this.#gpus.add(stated_gpu && this.#catalogue.gpu(stated_gpu).gpu, count);
    this.#gpuCounts.add(gpu_count, count);
  }

  /** The cluster is as its newest rows have it. What all its replicas agree on is true of the cluster too. */
  #describe(): Omit<Cluster, 'replicas'> | undefined {
    if (this.#rows.size === 0) return undefined;
    const { nameOf, wantedOf, autoscaled } = this.#columns;
    const newRows = this.#newRows.splice(0).reverse();
    const newest = <Value>(stating: number[], read: Getter<Value>): Value | null => {
      for (const row of newRows) if (read(row) !== null) stating.push(row);
      stating.length = stating.findLastIndex((row) => this.#rows.has(row)) + 1;
      const row = stating.at(-1);
      return row === undefined ? null : read(row);
    };
    const replica = newest(this.#stating.replica, (row) => this.#rows.get(row) ?? null);
    const wanted = newest(this.#stating.wanted, wantedOf);
    return {
      cluster_id: this.#id,
      cluster: newest(this.#stating.name, nameOf) ?? this.#id,
      status: null,
      verdict: 'unknown',
      status_reason: null,
      stated_gpu: replica && this.#gpus.size === 1 ? replica.stated_gpu : null,
      gpus_per_replica: replica && this.#gpuCounts.size === 1 ? replica.gpu_count : null,
      replicas_wanted: wanted,
      may_autoscale: autoscaled && wanted === null,
      details: {},
      rejected_replicas: 0,
    };
  }
}
