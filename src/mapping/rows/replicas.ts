import type { Catalogue } from '../../model/catalogue/catalogue.ts';
import {
  type Cluster,
  REPLICA_STATES,
  type Rental,
  type Replica,
  rentalOf,
  type Use,
  type Verdict,
} from '../../model/cluster.ts';
import { squeeze } from '../../model/spelling.ts';
import { text } from '../../model/values.ts';
import type { Cells, Getter } from '../cells/cells.ts';
import { gpuReader } from './gpu-columns.ts';
import { statedMarketReader } from './offers.ts';
import { priceReader } from './price-columns.ts';

/** What the rows of one snapshot say of one cluster. */
interface ClusterRows {
  name: string | null;
  wanted: number | null;
  replicas: Map<string, Replica>;
}

export interface ReplicaColumns {
  /** Returns a text that is equal for the rows of one replica. */
  replicaOf(row: number): string;
  clusterIdOf: Getter<string>;
  replicaIdOf: Getter<string>;
  stateOf: Getter<string>;
  wantedOf: Getter<number>;
}

interface ClusterReader {
  /** Makes the rows of one snapshot into clusters. It leaves out the bad rows, which the sheet keeps. */
  itemsOf(rows: number[], catalogue: Catalogue): Cluster[];
  replicaColumns: ReplicaColumns;
}

export interface ClusterOptions {
  /** True if a cluster with no `replicas_wanted` grows and shrinks on purpose. */
  autoscaled?: boolean;
  /** Says what a word in the column `state` means. Without this, only the names of the states are taken. */
  verdictOf?(word: string): Verdict;
  /** Returns a reason if the state in a row must not be believed. */
  whyUnknown?(row: number): string | undefined;
}

/** Checks the columns, and returns what reads their rows. */
export function clusterReader(cells: Cells, options: ClusterOptions): ClusterReader {
  const { autoscaled = false, verdictOf, whyUnknown } = options;
  const replicaId = cells.identifier('replica_id');
  const state = verdictOf ? cells.parsed('state', verdictOf) : cells.word('state', REPLICA_STATES);
  const readReplica = replicaReader(cells, replicaId, state);
  const name = cells.name('cluster');
  const id = cells.identifier('cluster_id');
  const wanted = cells.count('replicas_wanted');

  const clusterIdOf = (row: number) => id(row) ?? name(row);

  function itemsOf(rows: number[], catalogue: Catalogue): Cluster[] {
    const groups = new Map<string, ClusterRows>();
    cells.forEachGoodRow(rows, (row) => {
      const clusterId = clusterIdOf(row) ?? cells.fail('cluster', 'it is empty.');
      const group = groups.get(clusterId) ?? { name: null, wanted: null, replicas: new Map<string, Replica>() };
      groups.set(clusterId, group);
      // In a log of changes the newest row comes first, so the cluster is as that row has it.
      group.name ??= name(row);
      group.wanted ??= wanted(row);
      // In our own list of clusters, one that has no replica has a row too.
      if (cells.sheet.isOwnOutput && !replicaId(row) && !state(row)) return;
      const stated = readReplica(row, catalogue);
      const why_unknown = whyUnknown?.(row);
      const replica: Replica = why_unknown ? { ...stated, verdict: 'unknown', why_unknown } : stated;
      const twin = group.replicas.get(replica.replica_id);
      if (twin && JSON.stringify(twin) !== JSON.stringify(replica)) {
        cells.fail('replica_id', `another row says something else of "${replica.replica_id}" at the same time.`);
      }
      group.replicas.set(replica.replica_id, replica);
    });
    return [...groups].map(([clusterId, group]) => ({
      ...clusterOf(clusterId, group, catalogue),
      may_autoscale: autoscaled && group.wanted === null,
    }));
  }
  // No id holds a NUL, so two replicas cannot have one text.
  const replicaOf = (row: number) => `${clusterIdOf(row)}\0${replicaId(row)}`;
  return {
    itemsOf,
    replicaColumns: { replicaOf, clusterIdOf, replicaIdOf: replicaId, stateOf: state, wantedOf: wanted },
  };
}

const isState = (word: string) => REPLICA_STATES.some((state) => state === squeeze(word));

function replicaReader(
  cells: Cells,
  id: Getter<string>,
  state: Getter<Verdict>,
): (row: number, catalogue: Catalogue) => Replica {
  const nodeId = cells.identifier('node_id');
  const hostname = cells.text('node_hostname');
  const region = cells.name('region');
  const kind = cells.text('kind');
  const status = cells.text('status');
  // A source's own word for the state is kept, so that one which is not understood can be looked up.
  const ownWord = cells.parsed('state', (cell) => (isState(cell) ? null : text(cell)));
  const reason = cells.text('status_reason');
  const gpuOf = gpuReader(cells);
  const readUse = useReader(cells);
  const readRental = rentalReader(cells);
  return (row, catalogue) => {
    const { gpu, count } = gpuOf(row, catalogue);
    const rental = readRental(row, count);
    return {
      replica_id: id(row) ?? cells.fail('replica_id', 'it is empty.'),
      kind: kind(row),
      node_id: nodeId(row),
      node_hostname: hostname(row),
      region: region(row),
      stated_gpu: gpu,
      gpu_count: count && Math.ceil(count),
      ...readUse(row),
      status: status(row) ?? ownWord(row),
      status_reason: reason(row) ?? (rental.is_preempted ? 'preempted' : null),
      verdict: state(row) ?? cells.fail('state', 'it is empty. Write "unknown" for a state that is not known.'),
      created_at: null,
      details: {},
      gauges: null,
      ...rental,
    };
  };
}

function useReader(cells: Cells): (row: number) => Use {
  const allocated = cells.meanCount('gpus_allocated');
  const busy = cells.meanCount('gpus_busy');
  return (row) => ({ gpus_allocated: allocated(row), gpus_busy: busy(row) });
}

function rentalReader(cells: Cells): (row: number, gpuCount: number | null) => Rental {
  const provider = cells.name('provider');
  const market = statedMarketReader(cells);
  const priceOf = priceReader(cells);
  const isPreempted = cells.flag('is_preempted');
  const reportsFaults = cells.flag('reports_faults');
  return (row, gpuCount) => {
    const { price_per_hour, currency } = priceOf(row, gpuCount, false);
    return rentalOf({
      stated_provider: provider(row),
      market: market(row),
      price_per_hour,
      currency,
      is_preempted: isPreempted(row) ?? undefined,
      reports_faults: reportsFaults(row) ?? undefined,
    });
  };
}

function clusterOf(id: string, { name, wanted, replicas: byId }: ClusterRows, catalogue: Catalogue): Cluster {
  const replicas = [...byId.values()];
  /** Returns one of the replicas if they all agree on something, which is then true of the cluster too. */
  const ifAllAgree = (factOf: (replica: Replica) => unknown) =>
    new Set(replicas.map(factOf)).size === 1 ? replicas[0] : undefined;
  return {
    cluster_id: id,
    cluster: name ?? id,
    status: null,
    verdict: 'unknown',
    status_reason: null,
    stated_gpu: ifAllAgree(({ stated_gpu }) => stated_gpu && catalogue.gpu(stated_gpu).gpu)?.stated_gpu ?? null,
    gpus_per_replica: ifAllAgree(({ gpu_count }) => gpu_count)?.gpu_count ?? null,
    replicas_wanted: wanted,
    details: {},
    replicas: replicas.sort((a, b) => (a.replica_id < b.replica_id ? -1 : 1)),
    rejected_replicas: 0,
  };
}
