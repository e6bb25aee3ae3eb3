/** `replica_down`, `cluster_degraded` and `disk_full`. */
import { z } from 'zod';
import { MINUTE_MS } from '../../model/duration.ts';
import { clockTime, counted, decimal, duration, percent } from '../../model/format.ts';
import { type ClusterRow, clustersNow, unknownNow } from '../../queries/clusters.ts';
import type { ReplicaFilters } from '../../queries/filters.ts';
import { list, section, word } from '../../settings/fields.ts';
import { type Condition, type RuleSchema, ruleFields, type Sighting } from '../rule.ts';

/** A disk that hovers at the limit must fall this many points below it to count as no longer full. */
const DISK_MARGIN_PERCENT = 2;

const clusterFields = {
  ...ruleFields,
  clusters: list(word).optional(),
  gpus: list(word).optional(),
  regions: list(word).optional(),
};

type Subject = Pick<ClusterRow, 'source' | 'cluster_id' | 'cluster' | 'replica_id'>;
type Judgement = Pick<Sighting, 'holds' | 'text' | 'facts'>;

function subjectOf({ source, cluster_id, cluster, replica_id }: Subject): Pick<Sighting, 'key' | 'name'> {
  return {
    key: JSON.stringify([source, cluster_id, replica_id]),
    name: `${source}/${cluster}${replica_id ? `/${replica_id}` : ''}`,
  };
}

/** The part of a condition that finds each cluster or each replica, and has it judged. */
function watching(
  noun: 'cluster' | 'replica',
  { clusters, gpus, regions, sources }: ReplicaFilters,
  judge: (row: ClusterRow, now: Date) => Judgement,
): Pick<Condition, 'watches' | 'filters' | 'noun' | 'look'> {
  const filters = { clusters, gpus, regions, sources };
  return {
    watches: 'clusters',
    filters,
    noun,
    async look({ db, now }) {
      // What goes stale between these queries is in both, and what comes back is in the first or the second.
      const unknownBefore = await unknownNow(db);
      const known = await clustersNow(db, filters);
      const unknown = [...unknownBefore, ...(await unknownNow(db))].filter(
        (row) => (row.replica_id === null) === (noun === 'cluster'),
      );
      const subjects =
        noun === 'cluster' ? known.map((row) => ({ ...row, replica_id: null })) : known.filter((row) => row.replica_id);
      const sightings = [
        ...unknown.map((row) => ({ ...subjectOf(row), holds: null, text: '', facts: {} })),
        ...subjects.map((row) => ({ ...subjectOf(row), ...judge(row, now) })),
      ];
      return [...new Map(sightings.map((sighting) => [sighting.key, sighting])).values()];
    },
  };
}

const sinceText = (since: Date | null, now: Date) =>
  since ? ` since ${clockTime(since, 'UTC')} UTC (${duration(+now - +since)})` : '';

function nodeText({ node_hostname, node_id, gpu, gpu_count }: ClusterRow): string {
  const gpus = gpu_count === null ? gpu : gpu ? `${gpu_count}× ${gpu}` : counted(gpu_count, 'GPU');
  const node = node_hostname ?? node_id;
  return `${node ? ` on ${node}` : ''}${gpus ? ` (${gpus})` : ''}`;
}

function replicaFacts(row: ClusterRow) {
  const { source, cluster_id, cluster, replica_id, node_id, node_hostname, region, gpu, gpu_count } = row;
  return { source, cluster_id, cluster, replica_id, node_id, node_hostname, region, gpu, gpu_count };
}

export const replicaDown: RuleSchema = section(clusterFields).transform((settings) => ({
  settings,
  defaultForMs: 2 * MINUTE_MS,
  description: 'a replica is down',
  titles: { firing: (subjects) => `Down: ${subjects}`, resolved: (subjects) => `No longer down: ${subjects}` },
  ...watching('replica', settings, (row, now) => {
    const { state, state_since, status, replica_status_reason: status_reason } = row;
    const why = state === 'down' && (status_reason ?? status);
    return {
      // A restart attempt does not end an outage, so `starting` resolves nothing.
      holds: state === 'unknown' || state === 'starting' ? null : state === 'down',
      text: `is ${state}${nodeText(row)}${sinceText(state_since, now)}${why ? `: ${why}` : '.'}`,
      facts: { ...replicaFacts(row), state, state_since, status, status_reason },
    };
  }),
}));

export const clusterDegraded: RuleSchema = section(clusterFields).transform((settings) => ({
  settings,
  defaultForMs: 5 * MINUTE_MS,
  description: 'fewer replicas up than wanted',
  titles: { firing: (subjects) => `Degraded: ${subjects}`, resolved: (subjects) => `No longer degraded: ${subjects}` },
  ...watching('cluster', settings, (row, now) => {
    const { source, cluster_id, cluster, cluster_state: state, cluster_state_since: state_since } = row;
    const { replicas_up, replicas_wanted, status_reason } = row;
    const tally =
      replicas_up === null ? '' : `, with ${replicas_up}${replicas_wanted === null ? '' : ` of ${replicas_wanted}`} up`;
    return {
      holds: state === 'unknown' ? null : state === 'degraded' || state === 'down',
      text: `is ${state}${sinceText(state_since, now)}${tally}${status_reason ? `: ${status_reason}` : '.'}`,
      facts: { source, cluster_id, cluster, state, state_since, replicas_up, replicas_wanted, status_reason },
    };
  }),
}));

export const diskFull: RuleSchema = section({
  ...clusterFields,
  percent: z.number().positive().max(100).default(90),
}).transform((settings) => ({
  settings,
  defaultForMs: 0,
  description: `a disk is ${settings.percent}% full`,
  titles: { firing: (subjects) => `Disk filling: ${subjects}`, resolved: (subjects) => `Disk has room: ${subjects}` },
  ...watching('replica', settings, (row) => {
    const { disk_used_bytes: used, disk_total_bytes: total } = row;
    const facts = { ...replicaFacts(row), disk_used_bytes: used, disk_total_bytes: total };
    if (row.state === 'stopped') return { holds: false, text: 'is stopped.', facts };
    if (used === null || !total) return { holds: null, text: '', facts };
    const over = (100 * used) / total - settings.percent;
    return {
      holds: over < 0 && over > -DISK_MARGIN_PERCENT ? null : over >= 0,
      text: `has its disk ${percent(used / total)} full${nodeText(row)}, with ${decimal(Math.max(0, total - used) / 1e9, 1)} GB free.`,
      facts,
    };
  }),
}));
