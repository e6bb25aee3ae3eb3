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
import { ClusterRows } from './cluster-rows.ts';
import { gpuReader } from './gpu-columns.ts';
import { statedMarketReader } from './offers.ts';
import { priceReader } from './price-columns.ts';

export interface ReplicaColumns {
  /** Returns a text that is equal for the rows of one replica. */
  replicaOf(row: number): string;
  clusterIdOf: Getter<string>;
  replicaIdOf: Getter<string>;
  stateOf: Getter<string>;
  wantedOf: Getter<number>;
}

interface ClusterReader {
  /**
   * Returns the function that makes the rows of one snapshot into clusters. It leaves out the bad rows, which the sheet
   * keeps. If it is given `endedRows`, all other rows of its earlier calls still hold, and it returns what has changed.
   */
  open(catalogue: Catalogue): (rows: number[], endedRows?: number[]) => { items: Cluster[]; ended?: Cluster[] };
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

  const columns = { nameOf: name, wantedOf: wanted, autoscaled };

  function addRow(group: ClusterRows, row: number, catalogue: Catalogue): void {
    group.add(row);
    // In our own list of clusters, one that has no replica has a row too.
    if (cells.sheet.isOwnOutput && !replicaId(row) && !state(row)) return;
    const stated = readReplica(row, catalogue);
    const why_unknown = whyUnknown?.(row);
    const replica: Replica = why_unknown ? { ...stated, verdict: 'unknown', why_unknown } : stated;
    const twin = group.replica(replica.replica_id);
    if (twin && JSON.stringify(twin) !== JSON.stringify(replica)) {
      cells.fail('replica_id', `another row says something else of "${replica.replica_id}" at the same time.`);
    }
    group.setReplica(row, replica);
  }

  function open(catalogue: Catalogue) {
    const groups = new Map<string, ClusterRows>();
    return (rows: number[], endedRows?: number[]) => {
      if (!endedRows) groups.clear();
      const touched = new Set<ClusterRows>();
      function touchGroupOf(row: number): ClusterRows {
        const clusterId = clusterIdOf(row) ?? cells.fail('cluster', 'it is empty.');
        const group = groups.get(clusterId) ?? new ClusterRows(clusterId, columns, catalogue);
        groups.set(clusterId, group);
        touched.add(group);
        return group;
      }
      cells.forEachGoodRow(endedRows ?? [], (row) => touchGroupOf(row).remove(row));
      cells.forEachGoodRow(rows, (row) => addRow(touchGroupOf(row), row, catalogue));
      const changes = [...touched].map((group) => group.takeChange());
      return {
        items: changes.flatMap(({ now }) => now ?? []),
        ended: endedRows && changes.flatMap(({ before }) => before ?? []),
      };
    };
  }

  // No id holds a NUL, so two replicas cannot have one text.
  const replicaOf = (row: number) => `${clusterIdOf(row)}\0${replicaId(row)}`;
  return {
    open,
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
