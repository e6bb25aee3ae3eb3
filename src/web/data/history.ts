/**
 * What has happened to clusters and their replicas. These lists grow with both the fleet and the window, so the JSON
 * streams them, and a page keeps only as much of them as it can draw.
 */
import { sum } from 'd3-array';
import { sql } from 'drizzle-orm';
import { firstOfEach } from '../../model/groups.ts';
import { clusterSpans, type Period, type ReplicaOrSpan, replicasAndSpans } from '../../queries/charts.ts';
import { isCut } from '../../queries/clusters.ts';
import type { Row } from '../../queries/select.ts';
import type { Window } from '../../queries/window.ts';
import { streamIn } from '../../questions/ask.ts';
import { causes } from '../../questions/declared/causes.ts';
import { gpuErrors } from '../../questions/declared/gpu-errors.ts';
import { outages } from '../../questions/declared/outages.ts';
import { reliability } from '../../questions/declared/reliability.ts';
import type { ScopeWithSettings } from '../../questions/question.ts';
import type { PageScope } from '../address.ts';
import { type Band, Timeline } from '../charts/timeline.ts';
import { MOST_ROWS_AT_FIRST, MOST_ROWS_DRAWN, MOST_SPANS_DRAWN } from '../limits.ts';
import { loadReliability, replicasUpText, unknownNow } from './fleet.ts';
import { loadListing, mostRowsOf } from './listing.ts';

const OUTAGES_FLAGS = { sort: 'latest' };
const ERRORS_FLAGS = { sort: 'latest' };
const BAD_NODES_FLAGS = { per: 'node', failed: 'true' };
const REPLICAS_FLAGS = { per: 'replica' };
export const TIMELINES_AT_FIRST = 30;

const withCut = (outage: Row<'outages_between'>, window: Window) => ({ ...outage, is_cut: isCut(outage, window) });

/** Yields each replica with its states. All come from one query, so a replica's must be read before the next replica. */
async function* withStates<Replica extends object>(rows: AsyncGenerator<ReplicaOrSpan<Replica>, void>) {
  try {
    let next = await rows.next();
    async function* states() {
      while (!next.done && next.value.state !== null) {
        const { since, until, state, why } = next.value;
        yield { since, until, state, why };
        next = await rows.next();
      }
    }
    while (!next.done) {
      const { replica } = next.value;
      next = await rows.next();
      if (replica) yield { ...replica, states: states() };
    }
  } finally {
    await rows.return();
  }
}

/** Returns one cluster's whole history. Its long lists are read only as they are sent, one after the other. */
export function streamClusterHistory(scope: ScopeWithSettings) {
  async function* allOutages() {
    for await (const outage of streamIn(scope, outages, OUTAGES_FLAGS)) yield withCut(outage, scope.window);
  }
  const replicas = reliability.queryOf({ ...scope, options: reliability.optionsOf(REPLICAS_FLAGS) });
  return {
    states: clusterSpans(scope),
    outages: allOutages(),
    gpu_errors: streamIn(scope, gpuErrors, ERRORS_FLAGS),
    causes: streamIn(scope, causes),
    bad_nodes: streamIn(scope, reliability, BAD_NODES_FLAGS),
    replica_history: withStates(replicasAndSpans<Row<'reliability'>>(scope, replicas)),
  };
}

export const stateText = (state: string): string => (state === 'unknown' ? 'not observed' : state);

/** A gap gets a band too, so that it is seen however short it is. So does the open one of a subject that is stale. */
async function bandsOf<Span extends Period>(
  spans: AsyncIterable<Span>,
  window: Window,
  describe: (span: Span) => string,
  isStale: boolean,
): Promise<Band[]> {
  const timeline = Timeline.ofPixels(window);
  let endMs = Infinity;
  function addGapUntil(untilMs: number): void {
    if (untilMs > endMs) timeline.add({ from: endMs, to: untilMs, tone: 'unknown', text: stateText('unknown') });
  }
  for await (const span of spans) {
    const from = +span.since;
    addGapUntil(from);
    endMs = +span.until;
    timeline.add({ from, to: endMs, tone: span.state, text: describe(span) });
  }
  if (isStale && window.endsNow) addGapUntil(+window.now);
  return timeline.bands;
}

const describeReplica = ({ state, why }: { state: string; why: string | null }) =>
  state === 'down' && why ? `down: ${why}` : stateText(state);

const replicaKey = (...ids: (string | null)[]) => JSON.stringify(ids);

type Named = Pick<Row<'reliability'>, 'source' | 'cluster_id' | 'cluster' | 'id'>;

/** The replicas that have an open outage come first, and then the worst. */
async function loadTimelines(
  scope: ScopeWithSettings,
  figures: Awaited<ReturnType<typeof loadReliability>>,
  outages: Row<'outages_between'>[],
  unknown: Row<'unknown_clusters'>[],
  isWhole: boolean,
) {
  const keyOf = ({ source, cluster_id, id }: Named) => replicaKey(source, cluster_id, id);
  const open = outages
    .filter((row) => row.ended_at === null)
    .map(({ source, cluster_id, cluster, replica_id: id }) => ({ source, cluster_id, cluster, id }));
  const openKeys = new Set(open.map(keyOf));
  const most = isWhole ? MOST_ROWS_DRAWN : Math.max(TIMELINES_AT_FIRST, Math.min(open.length, MOST_ROWS_AT_FIRST));

  // The figures may be of the worst replicas only, so one that has just failed may have none.
  const drawn = firstOfEach<Named>([...figures.replicas, ...open], keyOf)
    .map((row) => ({ ...row, has_open_outage: openKeys.has(keyOf(row)) }))
    .sort((a, b) => Number(b.has_open_outage) - Number(a.has_open_outage))
    .slice(0, most);
  const listed = sql`select * from json_to_recordset(${JSON.stringify(drawn)}::text::json)
    as replica (source text, cluster_id text, cluster text, id text, has_open_outage boolean)`;
  const ids = drawn.flatMap(({ id }) => id ?? []);

  const stale = new Set(unknown.map((row) => replicaKey(row.source, row.cluster_id, row.replica_id)));

  const rows = [];
  let bandCount = 0;
  for await (const { states, ...replica } of withStates(replicasAndSpans<(typeof drawn)[number]>(scope, listed, ids))) {
    const bands = await bandsOf(states, scope.window, describeReplica, stale.has(keyOf(replica)));
    rows.push({ ...replica, bands });
    bandCount += bands.length;
    if (bandCount >= MOST_SPANS_DRAWN) break;
  }
  const totalOf = (column: 'replicas' | 'outages' | 'preemptions') => sum(figures.clusters, (row) => row[column]);
  return {
    total: totalOf('replicas'),
    rows,
    counts: { outages: totalOf('outages'), preemptions: totalOf('preemptions') },
    hasStale: unknown.some((row) => row.replica_id !== null),
    canLoadMore: !isWhole && bandCount < MOST_SPANS_DRAWN,
  };
}

/** The outages are streamed only because loading them would also count them all, which their causes already do. */
async function latestOutages(scope: ScopeWithSettings, limit: number) {
  const rows = [];
  for await (const outage of streamIn(scope, outages, { ...OUTAGES_FLAGS, limit })) rows.push(outage);
  return rows;
}

/** Returns the start of each long list. Of those that are asked for whole, it returns as much as can be drawn. */
export async function loadFleetHistory(
  scope: PageScope,
  figures = loadReliability(scope),
  unknown?: Row<'unknown_clusters'>[],
) {
  async function loadOutagesAndTimelines() {
    const [loaded, latest] = await Promise.all([figures, latestOutages(scope, mostRowsOf(scope, 'outages'))]);
    const timelines = await loadTimelines(
      scope,
      loaded,
      latest,
      unknown ?? (await unknownNow(scope)),
      scope.choices.all.includes('timelines'),
    );
    return { latest, badNodes: loaded.badNodes, timelines };
  }
  const [byCause, { latest, badNodes, timelines }, errors] = await Promise.all([
    loadListing(scope, 'causes', causes),
    loadOutagesAndTimelines(),
    loadListing(scope, 'errors', gpuErrors, { flags: ERRORS_FLAGS, isLong: true }),
  ]);
  // An outage may have begun between the two queries.
  const total = Math.max(
    latest.length,
    sum(byCause.rows, (row) => row.outages),
  );
  return {
    outages: await loadListing(scope, 'outages', outages, { flags: OUTAGES_FLAGS, rows: latest, total, isLong: true }),
    gpu_errors: errors,
    causes: byCause,
    bad_nodes: await loadListing(scope, 'nodes', reliability, { flags: BAD_NODES_FLAGS, ...badNodes, isLong: true }),
    timelines,
  };
}

export type FleetHistory = Awaited<ReturnType<typeof loadFleetHistory>>;

export function loadClusterBands(scope: PageScope, unknown: Row<'unknown_clusters'>[]): Promise<Band[]> {
  return bandsOf(
    clusterSpans(scope),
    scope.window,
    (span) => [stateText(span.state), replicasUpText(span)].filter(Boolean).join(', '),
    unknown.some((row) => row.replica_id === null),
  );
}
