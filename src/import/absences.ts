/** A replica that is left out of some snapshots may have failed, or may not have been needed. Only the user knows. */

import type { ReplicaColumns } from '../mapping/rows/replicas.ts';
import { UsageError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import type { RowsAtTime } from './layout.ts';

/** What the snapshots so far have shown of one cluster. */
interface ClusterPast {
  /** The index of the last snapshot that listed the cluster. */
  lastIndex: number;
  /** These replicas were in that snapshot, and were not stopped. */
  running: Set<string | null>;
  /** For each replica that is gone, this has a time at which nothing said whether it was wanted. */
  unexplainedAtMs: Map<string | null, number>;
}

/** Refuses a file in which such a replica comes back, as it would show full uptime. Returns remarks otherwise. */
export function checkAbsences(snapshots: RowsAtTime[], columns: ReplicaColumns): string[] {
  const pasts = new Map<string | null, ClusterPast>();
  let remark: string | undefined;
  for (const [index, { timeMs, rows }] of snapshots.entries()) {
    for (const [cluster, ownRows] of groupBy(rows, columns.clusterIdOf)) {
      const past = pasts.get(cluster) ?? { lastIndex: index, running: new Set(), unexplainedAtMs: new Map() };
      pasts.set(cluster, past);
      const firstWithout = past.lastIndex + 1 < index ? snapshots[past.lastIndex + 1] : undefined;
      if (firstWithout && past.running.size > 0) remark ??= remarkOnCluster(cluster, firstWithout.timeMs);

      const listed = new Set(ownRows.map(columns.replicaIdOf));
      for (const replica of listed) {
        const absentAtMs = past.unexplainedAtMs.get(replica);
        if (absentAtMs !== undefined) throw unexplainedAbsence(cluster, replica, absentAtMs);
      }
      if (ownRows.every((row) => columns.wantedOf(row) === null)) {
        for (const replica of past.running) if (!listed.has(replica)) past.unexplainedAtMs.set(replica, timeMs);
      }
      past.lastIndex = index;
      past.running = new Set(ownRows.filter((row) => columns.stateOf(row) !== 'stopped').map(columns.replicaIdOf));
    }
  }
  return remark ? [remark] : [];
}

const unexplainedAbsence = (cluster: string | null, replica: string | null, timeMs: number) =>
  new UsageError(
    `The replica "${replica}" of "${cluster}" is not listed at ${new Date(timeMs).toJSON()}, and later comes back. ` +
      'The file does not say whether such time is lost.\n' +
      'If the cluster has a fixed size, give that in a column replicas_wanted, and the time counts as missing. ' +
      'If it grows and shrinks on purpose, add --autoscaled.',
  );

const remarkOnCluster = (cluster: string | null, timeMs: number) =>
  `The cluster "${cluster}" has no row at ${new Date(timeMs).toJSON()}, and later comes back. Such time does not ` +
  'lower its uptime. If it had failed, list its replicas as down.';
