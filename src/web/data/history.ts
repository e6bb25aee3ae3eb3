/**
 * What has happened to clusters and their replicas. These lists grow with both the fleet and the window, so the JSON
 * streams them, and a page keeps only as much of them as it can draw.
 */
import { sum } from 'd3-array';
import { clusterSpans, replicaSpans } from '../../queries/charts.ts';
import { isCut } from '../../queries/clusters.ts';
import type { Row } from '../../queries/select.ts';
import type { Window } from '../../queries/window.ts';
import { loadIn, streamIn } from '../../questions/ask.ts';
import { causes } from '../../questions/declared/causes.ts';
import { gpuErrors } from '../../questions/declared/gpu-errors.ts';
import { outages } from '../../questions/declared/outages.ts';
import { reliability } from '../../questions/declared/reliability.ts';
import type { ScopeWithSettings } from '../../questions/question.ts';
import { type StateSpan, Timeline } from '../charts/timeline.ts';
import { MOST_ROWS_DRAWN, MOST_SPANS_DRAWN } from '../limits.ts';

export const OUTAGES_FLAGS = { sort: 'latest' };
export const ERRORS_FLAGS = { sort: 'latest' };
export const NODES_FLAGS = { per: 'node' };

const isBadNode = (node: Row<'reliability'>) => node.outages > 0 && node.id !== null;

async function loadFigures(scope: ScopeWithSettings) {
  const nodes = await loadIn(scope, reliability, NODES_FLAGS);
  return {
    causes: (await loadIn(scope, causes)).rows,
    bad_nodes: nodes.rows.filter(isBadNode),
  };
}

const loadReplicas = async (scope: ScopeWithSettings) => (await loadIn(scope, reliability, { per: 'replica' })).rows;

const withCut = (outage: Row<'outages_between'>, window: Window) => ({ ...outage, is_cut: isCut(outage, window) });

/** Yields each replica with its states. All come from one query, so a replica's must be read before the next replica. */
async function* withStates<Replica extends Row<'reliability'>>(scope: ScopeWithSettings, replicas: Replica[]) {
  const spans = replicaSpans(scope, replicas);
  try {
    let next = await spans.next();
    async function* statesOf(replicaIndex: number) {
      while (!next.done && next.value.replica_index === replicaIndex) {
        const { since, until, state, why } = next.value;
        yield { since, until, state, why };
        next = await spans.next();
      }
    }
    for (const [index, replica] of replicas.entries()) yield { ...replica, states: statesOf(index) };
  } finally {
    await spans.return();
  }
}

/** Returns one cluster's whole history. Its long lists are read only as they are sent, one after the other. */
export function streamClusterHistory(scope: ScopeWithSettings) {
  async function* allOutages() {
    for await (const outage of streamIn(scope, outages, OUTAGES_FLAGS)) yield withCut(outage, scope.window);
  }
  async function* badNodes() {
    for await (const node of streamIn(scope, reliability, NODES_FLAGS)) if (isBadNode(node)) yield node;
  }
  async function* replicaHistory() {
    yield* withStates(scope, await loadReplicas(scope));
  }
  return {
    states: clusterSpans(scope),
    outages: allOutages(),
    gpu_errors: streamIn(scope, gpuErrors, ERRORS_FLAGS),
    causes: streamIn(scope, causes),
    bad_nodes: badNodes(),
    replica_history: replicaHistory(),
  };
}

async function timelineOf<Span extends StateSpan>(spans: AsyncIterable<Span>, window: Window) {
  const timeline = new Timeline<Span>(window);
  for await (const span of spans) timeline.add(span);
  return timeline.spans;
}

const replicaKey = (...ids: (string | null)[]) => JSON.stringify(ids);

/** The replicas that have an open outage come first, and then the worst. */
async function loadTimelines(scope: ScopeWithSettings, outages: Row<'outages_between'>[]) {
  const { window } = scope;
  const open = new Set(
    outages.filter((row) => row.ended_at === null).map((row) => replicaKey(row.source, row.cluster_id, row.replica_id)),
  );
  const replicas = (await loadReplicas(scope))
    .map((row) => ({ ...row, has_open_outage: open.has(replicaKey(row.source, row.cluster_id, row.id)) }))
    .sort((a, b) => Number(b.has_open_outage) - Number(a.has_open_outage));

  const rows = [];
  let spanCount = 0;
  for await (const replica of withStates(scope, replicas.slice(0, MOST_ROWS_DRAWN))) {
    const states = await timelineOf(replica.states, window);
    rows.push({ ...replica, states });
    spanCount += states.length;
    if (spanCount >= MOST_SPANS_DRAWN) break;
  }
  const counts = { outages: sum(replicas, (row) => row.outages), preemptions: sum(replicas, (row) => row.preemptions) };
  return { total: replicas.length, rows, counts };
}

/** Returns the start of each long list, with its `total`. */
export async function loadFleetHistory(scope: ScopeWithSettings) {
  const { total, rows } = await loadIn(scope, outages, { ...OUTAGES_FLAGS, limit: MOST_ROWS_DRAWN });
  return {
    outages: { total, rows: rows.map((outage) => withCut(outage, scope.window)) },
    gpu_errors: await loadIn(scope, gpuErrors, { ...ERRORS_FLAGS, limit: MOST_ROWS_DRAWN }),
    ...(await loadFigures(scope)),
    timelines: await loadTimelines(scope, rows),
  };
}

export type FleetHistory = Awaited<ReturnType<typeof loadFleetHistory>>;

export async function loadClusterHistory(scope: ScopeWithSettings) {
  return {
    states: await timelineOf(clusterSpans(scope), scope.window),
    ...(await loadFleetHistory(scope)),
  };
}
