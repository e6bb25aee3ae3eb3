/** The rules `replica_down`, `cluster_degraded` and `disk_full`. */
import { sql } from 'drizzle-orm';
import * as z from 'zod';
import { identityOf } from '../../model/alert.ts';
import { MINUTE_MS } from '../../model/duration.ts';
import { counted, decimal, percent, utcText } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { merged } from '../../model/values.ts';
import { labelledFilters, type Row } from '../../queries/select.ts';
import { sharedSelect } from '../../queries/shared-select.ts';
import { numeric } from '../../settings/fields.ts';
import type { Filters } from '../../settings/filters.ts';
import { type Condition, defineRule, type Evaluation, type EvaluationContext } from '../rule.ts';
import { evaluateThroughRenames, itemOf, labelsOf, replicaLabelsOf, subjectNamer } from './cluster-subjects.ts';
import { stateText, textsSince } from './wording.ts';

/** A disk that hovers at the limit must fall this many points below it to count as no longer full. */
const DISK_MARGIN_PERCENT = 2;

type ClusterRow = Row<'fleet_at'>;
type Judgement = Omit<Evaluation, 'labels' | 'name' | 'items'>;

const fleet = sharedSelect('fleet_at', { at: sql`now()` });
const unknownNow = sharedSelect('unknown_now', {});

const itemsOf = (rows: ClusterRow[]) => rows.map((row) => merged(itemOf(row), { gpu: row.replica_gpu ?? row.gpu }));

/** Returns the part of a condition that finds each cluster or each replica, and has it judged. */
function watching(
  noun: 'cluster' | 'replica',
  filters: Filters,
  judge: (row: ClusterRow, now: Date) => Judgement,
): Pick<Condition, 'noun' | 'evaluate'> {
  async function evaluateUnder(chosen: Filters, { db, now }: EvaluationContext): Promise<Evaluation[]> {
    // What goes stale or comes back between these reads is in at least one of them. If it is in `known`, that counts.
    const unknownBefore = await unknownNow(db, {});
    const known = await fleet(db, labelledFilters(chosen));
    const unknown = [...unknownBefore, ...(await unknownNow(db, {}))];
    const nameOf = subjectNamer([...known, ...unknown]);
    const evaluations = new Map<string, Evaluation>();

    const unreadClusters = new Set(unknown.filter((row) => !row.replica_id).map((row) => identityOf(labelsOf(row))));
    for (const row of unknown.filter(({ replica_id }) => (replica_id === null) === (noun === 'cluster'))) {
      const labels = replicaLabelsOf(row);
      const since = utcText(row.unknown_since);
      const heldBecause = unreadClusters.has(identityOf(labelsOf(row)))
        ? `Its state has been unknown since ${since}, as its cluster has not been read.`
        : `Its state has been unknown since ${since}. The source still reports its cluster, but says nothing of it.`;
      const evaluation = { labels, name: nameOf(labels), isMet: null, heldBecause, text: '', facts: {} };
      evaluations.set(identityOf(labels), evaluation);
    }

    const subjectOf = noun === 'replica' ? replicaLabelsOf : labelsOf;
    const rows = known.filter((row) => noun === 'cluster' || row.replica_id);
    for (const [identity, own] of groupBy(rows, (row) => identityOf(subjectOf(row)))) {
      const [row] = own;
      if (!row) continue;
      const labels = subjectOf(row);
      evaluations.set(identity, merged(judge(row, now), { labels, name: nameOf(labels), items: itemsOf(own) }));
    }
    return [...evaluations.values()];
  }
  return {
    noun,
    evaluate: (context) => evaluateThroughRenames(context, filters, (chosen) => evaluateUnder(chosen, context)),
  };
}

function nodeText({ replica_id, node_hostname, node_id, replica_gpu: gpu, gpu_count }: ClusterRow): string {
  const gpus = gpu_count === null ? gpu : gpu ? `${gpu_count}× ${gpu}` : counted(gpu_count, 'GPU');
  const node = [node_hostname, node_id].find((name) => name && name !== replica_id);
  return `${node ? ` on ${node}` : ''}${gpus ? ` (${gpus})` : ''}`;
}

function replicaFacts(row: ClusterRow) {
  const { source, cluster_id, cluster, replica_id, node_id, node_hostname, region, replica_gpu: gpu, gpu_count } = row;
  return { source, cluster_id, cluster, replica_id, node_id, node_hostname, region, gpu, gpu_count };
}

export const replicaDown = defineRule({
  watches: 'clusters',
  settings: {},
  condition: (_settings, filters) => ({
    defaultForMs: 2 * MINUTE_MS,
    description: 'a replica is down',
    titles: { firing: 'Down', resolved: 'No longer down' },
    ...watching('replica', filters, (row, now) => {
      const { state, state_since, status, replica_status_reason: status_reason } = row;
      const facts = merged(replicaFacts(row), { state, state_since, status, status_reason });
      if (row.is_preempted) {
        return { isMet: true, isOneOff: true, text: `was preempted${nodeText(row)}.`, facts };
      }
      const why = state === 'down' && (status_reason ?? status);
      return {
        // Neither a restart attempt nor maintenance ends an outage, so they resolve nothing.
        isMet: state === 'unknown' || state === 'starting' || state === 'maintenance' ? null : state === 'down',
        heldBecause: `It ${stateText(state)}, and has yet to be seen up.`,
        ...textsSince(stateText(state) + nodeText(row), state_since, now, why ? `: ${why}` : '.'),
        facts,
      };
    }),
  }),
});

export const clusterDegraded = defineRule({
  watches: 'clusters',
  settings: {},
  condition: (_settings, filters) => ({
    defaultForMs: 5 * MINUTE_MS,
    description: 'fewer replicas up than wanted',
    titles: { firing: 'Degraded', changed: 'Now down', resolved: 'No longer degraded' },
    isSignificantChange: (level, sentLevel) => level > sentLevel,
    ...watching('cluster', filters, (row, now) => {
      const { source, cluster_id, cluster, cluster_state: state, cluster_state_since: state_since } = row;
      const { replicas_up, replicas_wanted, status_reason } = row;
      const tally =
        replicas_up === null
          ? ''
          : `, with ${replicas_up}${replicas_wanted === null ? '' : ` of ${replicas_wanted}`} up`;
      return {
        isMet: state === 'unknown' ? null : state === 'degraded' || state === 'down',
        heldBecause: 'Its state is unknown, as the replicas that would decide it are.',
        ...textsSince(stateText(state), state_since, now, tally + (status_reason ? `: ${status_reason}` : '.')),
        facts: { source, cluster_id, cluster, state, state_since, replicas_up, replicas_wanted, status_reason },
        level: state === 'down' ? 2 : 1,
        levelSinceMs: +state_since,
      };
    }),
  }),
});

export const diskFull = defineRule({
  watches: 'clusters',
  settings: {
    percent: numeric(z.number().positive().max(100)).prefault(90).describe('Fires when a disk is this full.'),
  },
  condition: (settings, filters) => ({
    defaultForMs: 0,
    description: `a disk is ${settings.percent}% full`,
    titles: { firing: 'Disk filling', resolved: 'Disk has room' },
    ...watching('replica', filters, (row) => {
      const { disk_used_bytes: used, disk_total_bytes: total } = row;
      const facts = merged(replicaFacts(row), { disk_used_bytes: used, disk_total_bytes: total });
      if (row.state === 'stopped') return { isMet: false, text: 'is stopped.', facts };
      if (used === null || !total)
        return { isMet: null, heldBecause: 'Its disk has no recent reading.', text: '', facts };
      const over = (100 * used) / total - settings.percent;
      return {
        isMet: over < 0 && over > -DISK_MARGIN_PERCENT ? null : over >= 0,
        text: `has its disk ${percent(used / total)} full${nodeText(row)}, with ${decimal(Math.max(0, total - used) / 1e9, 1)} GB free.`,
        facts,
      };
    }),
  }),
});
