/** The clusters: how they are now, with their figures over the window. */
import { sql } from 'drizzle-orm';
import { CLUSTER_STATES } from '../../model/cluster.ts';
import { decimal } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { argumentsOf, type Row, select } from '../../queries/select.ts';
import { loadIn } from '../../questions/ask.ts';
import { reliability, WORST_UPTIME_FIRST } from '../../questions/declared/reliability.ts';
import type { ScopeWithSettings } from '../../questions/question.ts';

/** A cluster that is no longer listed has no state, and comes last. */
const WORST_FIRST: (string | null)[] = [...new Set(['down', 'degraded', 'unknown', ...CLUSTER_STATES]), null];

type Named = { source: string | null; cluster_id: string | null };
const keyOf = ({ source, cluster_id }: Named) => JSON.stringify([source, cluster_id]);

function replicaOf(row: Row<'fleet_at'>) {
  const { replica_id, state } = row;
  if (replica_id === null || state === null) return [];
  return {
    replica_id,
    state,
    state_since: row.state_since,
    node_id: row.node_id,
    node_hostname: row.node_hostname,
    region: row.region,
    gpu: row.replica_gpu,
    gpu_count: row.gpu_count,
    gpus_allocated: row.gpus_allocated,
    gpus_busy: row.gpus_busy,
    provider: row.provider,
    market: row.market,
    price_per_hour: row.price_per_hour,
    currency: row.currency,
    reason: state === 'up' ? null : (row.replica_status_reason ?? row.status),
    is_preempted: row.is_preempted,
    disk_used_bytes: row.disk_used_bytes,
    disk_total_bytes: row.disk_total_bytes,
  };
}

export const fleetNow = async (scope: ScopeWithSettings) =>
  select(scope.db, 'fleet_at', { ...argumentsOf(scope), at: sql`now()` });

export const unknownNow = async (scope: ScopeWithSettings) => select(scope.db, 'unknown_clusters', argumentsOf(scope));

/** Returns the figures of the clusters, and of their replicas and nodes or only so many of the worst. The worst come first. */
export async function loadReliability(scope: ScopeWithSettings, worst?: number) {
  const asked = { ...argumentsOf(scope), worst };
  const rows = await select(scope.db, 'fleet_reliability', asked, sql`order by ${WORST_UPTIME_FIRST}`);
  const rowsPer = (per: string): Row<'reliability'>[] =>
    rows.filter((row) => row.per === per).map(({ failed_peers, ...figures }) => figures);
  const nodes = rowsPer('node');
  const badNodes = {
    rows: nodes.filter((node) => node.outages > 0 && node.id !== null),
    total: rows.find((row) => row.per === 'node')?.failed_peers ?? 0,
  };
  return { clusters: rowsPer('cluster'), replicas: rowsPer('replica'), nodes, badNodes };
}

/** A caller gives these where it needs them too, so that they are read once, or where it wants those of another time. */
export interface SharedRows {
  fleet?: Promise<Row<'fleet_at'>[]>;
  unknown?: Row<'unknown_clusters'>[];
  overWindow?: Promise<Row<'reliability'>[]>;
}

/** Returns each cluster that is there now or was in the window, the worst first. Its state is that of now. */
export async function loadClusters(scope: ScopeWithSettings, shared: SharedRows = {}) {
  const [overWindow, listed, unknown] = await Promise.all([
    shared.overWindow ?? loadIn(scope, reliability).then(({ rows }) => rows),
    shared.fleet ?? fleetNow(scope),
    shared.unknown ?? unknownNow(scope),
  ]);
  const present = groupBy(listed, keyOf);
  const figures = groupBy(overWindow, keyOf);
  const unseen = groupBy(unknown, keyOf);
  const stale = new Map(unknown.filter(({ replica_id }) => replica_id === null).map((row) => [keyOf(row), row]));

  const clusters = [...new Set([...present.keys(), ...stale.keys(), ...figures.keys()])].map((key) => {
    const rows = present.get(key) ?? [];
    const now = rows[0];
    const unread = stale.get(key);
    const past = figures.get(key)?.[0];
    const named = now ?? unread ?? past;
    return {
      source: named?.source ?? '',
      cluster_id: named?.cluster_id ?? '',
      cluster: named?.cluster ?? '',
      state: now?.cluster_state ?? (unread ? 'unknown' : null),
      state_since: now?.cluster_state_since ?? unread?.unknown_since ?? null,
      reason: now?.status_reason ?? null,
      gpu: now?.gpu ?? null,
      replicas_up: now?.replicas_up ?? null,
      replicas_wanted: now?.replicas_wanted ?? null,
      replicas: rows.flatMap(replicaOf),
      stale_replicas: (unseen.get(key) ?? []).flatMap((row) => row.replica_id ?? []),
      is_stale: !now && unread !== undefined,
      reliability: past ?? null,
    };
  });
  const uptimeOf = (cluster: (typeof clusters)[number]) => cluster.reliability?.uptime_ratio ?? 1;
  return clusters.sort(
    (a, b) => WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state) || uptimeOf(a) - uptimeOf(b),
  );
}

export type Cluster = Awaited<ReturnType<typeof loadClusters>>[number];

export type Replica = Cluster['replicas'][number];

/** A machine that its provider took back has not failed. */
export const isUnwell = ({ state, is_preempted }: Replica): boolean =>
  (state === 'down' && !is_preempted) || state === 'unknown';

export const needsAttention = ({ state, replicas }: Cluster): boolean =>
  state === 'down' || state === 'degraded' || state === 'unknown' || replicas.some(isUnwell);

export function replicasUpText(cluster: Pick<Cluster, 'replicas_up' | 'replicas_wanted'>): string | null {
  const ofWanted = cluster.replicas_wanted === null ? '' : ` of ${decimal(cluster.replicas_wanted, 0)}`;
  return cluster.replicas_up === null ? null : `${decimal(cluster.replicas_up, 0)}${ofWanted} up`;
}
