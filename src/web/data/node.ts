/** One node: the replicas that it has carried, with their states, outages, errors, use and cost. */
import { sql } from 'drizzle-orm';
import { DAY_MS, SECOND_MS } from '../../model/duration.ts';
import { useBuckets, useStepMsFor } from '../../queries/charts.ts';
import { nodeKeyOf } from '../../queries/clusters.ts';
import { select } from '../../queries/select.ts';
import { loadIn } from '../../questions/ask.ts';
import { reliability } from '../../questions/declared/reliability.ts';
import type { PageScope } from '../address.ts';
import { fleetNow, loadReliability } from './fleet.ts';
import { loadFleetHistory } from './history.ts';
import { loadListing } from './listing.ts';
import { loadSpend } from './spend.ts';

/** A longer window has its cost by month. */
const LONGEST_BY_DAY_MS = 93 * DAY_MS;

/** Finds a node by its id or its host name, or else by the id of a replica that was on it. Returns null if there is none. */
export async function findNode(asked: PageScope, source: string, name: string) {
  const isOwnName = sql`coalesce(${name} in (node_id, node_hostname), false)`;
  const [latest] = await select(
    asked.db,
    'replica_history',
    {},
    sql`where source = ${source} and (${isOwnName} or replica_id = ${name}) order by ${isOwnName} desc, valid_from desc limit 1`,
  );
  if (!latest) return null;
  const node = latest.node_hostname === name ? name : nodeKeyOf(latest);
  return { ...asked, filters: { sources: [source], nodes: [node] }, source, node, latest };
}

type NodeScope = NonNullable<Awaited<ReturnType<typeof findNode>>>;

export async function loadNode(scope: NodeScope) {
  const { window, source, node, latest } = scope;
  const figures = loadReliability(scope);
  const [spend, history, fleet, use_history] = await Promise.all([
    loadSpend(scope, [+window.until - +window.since > LONGEST_BY_DAY_MS ? 'month' : 'day']),
    loadFleetHistory(scope, figures),
    fleetNow(scope),
    useBuckets(scope),
  ]);
  const { bad_nodes: _itself, ...lists } = history;
  const { replicas, nodes } = await figures;
  // A host name that several machines have had stands for them all, which takes another reading.
  const [overall = null] = nodes.length > 1 ? (await loadIn(scope, reliability, { per: 'all' })).rows : nodes;
  const { node_id, node_hostname, region, gpu, gpu_count, provider } = latest;
  return {
    node: { source, name: node_hostname ?? node, node_id, node_hostname, region, gpu, gpu_count, provider },
    replicas_now: fleet.filter((row) => row.replica_id !== null),
    is_stale: history.timelines.hasStale,
    reliability: overall,
    replicas: await loadListing(scope, 'replicas', reliability, { flags: { per: 'replica' }, rows: replicas }),
    ...lists,
    step_seconds: useStepMsFor(window) / SECOND_MS,
    use_history,
    spend,
  };
}

export type NodeDetails = Awaited<ReturnType<typeof loadNode>>;
