/** What the questions and pages about clusters share. */
import type { Database } from '../database/connect.ts';
import { counted, decimal, percent, someOf, windowText } from '../model/format.ts';
import { argumentsOf, type Row, type Scope, select } from './select.ts';
import type { Window } from './window.ts';

/** Whether an outage crosses an edge of the window, so that only a part of its time is counted. */
export const isCut = (
  { started_at, ended_at }: Row<'outages_between' | 'claim_outages'>,
  { since, until, endsNow }: Window,
): boolean => started_at < since || (ended_at ? ended_at > until : !endsNow);

export const CUT_NOTE = '* It crosses an edge of the window. Only the time inside is counted.';

export const findNamesakes = (db: Database, { since, until }: Window) =>
  select(db, 'cluster_namesakes', { since, until });

export type OfCluster = { source: string | null; cluster_id: string | null; cluster: string | null };

/** Gives a cluster's name, with its source if another cluster has that name too. */
export function clusterName(
  { source, cluster_id, cluster }: OfCluster,
  namesakes: Scope['namesakes'] = [],
): string | null {
  const own = namesakes.find(
    (each) => each.source === source && each.cluster_id === cluster_id && each.cluster === cluster,
  );
  return own?.distinct_name ?? cluster;
}

/** Returns the name under which the filter `nodes` finds a replica's node. A replica that names none is its own. */
export const nodeKeyOf = (row: Pick<Row<'fleet_at'>, 'replica_id' | 'node_hostname' | 'node_id'>): string =>
  row.node_id ?? row.node_hostname ?? row.replica_id ?? '';

/** Where a replica is named after its node, the node is not given again. */
export const nodeOf = (row: Pick<Row<'fleet_at'>, 'replica_id' | 'node_hostname' | 'node_id'>): string | null =>
  row.node_hostname === row.replica_id ? '' : (row.node_hostname ?? row.node_id);

/** Marks an uptime that is only an upper bound. */
export function uptimeCell({
  uptime_ratio,
  reports_faults,
}: Pick<Row<'reliability'>, 'uptime_ratio' | 'reports_faults'>): string | null {
  const uptime = percent(uptime_ratio, 2);
  return uptime && (reports_faults ? uptime : `≤ ${uptime}`);
}

export const UPPER_BOUND_NOTE = '≤ marks an upper bound: the provider does not say when a machine has failed.';

const totalsBySource = (scope: Scope) => select(scope.db, 'reliability', { ...argumentsOf(scope), per: 'source' });

function describeTotal(total: Row<'reliability'>): string {
  const parts = [
    counted(total.outages, 'outage'),
    total.preemptions > 0 ? counted(total.preemptions, 'preemption') : '',
    `${decimal(total.down_hours, 1)} replica-hours down`,
    total.missing_replica_hours ? `${decimal(total.missing_replica_hours, 1)} missing` : '',
    total.lost_gpu_hours === null ? 'GPU-hours not known' : `${decimal(total.lost_gpu_hours, 1)} GPU-hours lost`,
  ];
  const unknown = total.unknown_hours > 0 ? ` (${decimal(total.unknown_hours, 1)} replica-hours unknown)` : '';
  const bound = total.reports_faults ? '' : '. Its provider does not say when a machine has failed.';
  return `${total.source}: ${parts.filter(Boolean).join(', ')}${unknown}${bound}`;
}

/** Returns a line for each source. These count missing time too, which is no outage. */
export const outageTotals = async (scope: Scope): Promise<string[]> => (await totalsBySource(scope)).map(describeTotal);

export async function whyNoOutage(scope: Scope): Promise<string> {
  const totals = await totalsBySource(scope);
  const finding = totals.some((total) => total.uptime_ratio !== null) ? 'seen down' : 'observed';
  return [`No replica was ${finding} from ${windowText(scope.window)}.`, ...totals.map(describeTotal)].join('\n');
}

/** A pool of nodes has no GPU of its own, and is described by those of its replicas. Returns null if they name none. */
export const poolGpusText = (gpus: (string | null)[]): string | null =>
  someOf([...new Set(gpus.flatMap((gpu) => gpu ?? []))], 2) || null;
