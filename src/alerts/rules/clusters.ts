/** The rules `replica_down`, `cluster_degraded` and `disk_full`. */
import { z } from 'zod';
import type { Traits } from '../../model/alert.ts';
import { MINUTE_MS } from '../../model/duration.ts';
import { clockTime, counted, decimal, duration, percent } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import type { ClusterRow } from '../../queries/clusters.ts';
import { fleetNow } from '../../queries/fleet-now.ts';
import { numeric } from '../../settings/fields.ts';
import type { Filters } from '../../settings/filters.ts';
import { type Condition, defineRule, type Evaluation } from '../rule.ts';

/** A disk that hovers at the limit must fall this many points below it to count as no longer full. */
const DISK_MARGIN_PERCENT = 2;

type Subject = Pick<ClusterRow, 'source' | 'cluster_id' | 'cluster' | 'replica_id'>;
type Judgement = Pick<Evaluation, 'isMet' | 'text' | 'facts' | 'level' | 'levelSinceMs'>;

export function subjectOf({ source, cluster_id, cluster, replica_id }: Subject): Pick<Evaluation, 'key' | 'name'> {
  return {
    key: JSON.stringify([source, cluster_id, replica_id]),
    name: `${source}/${cluster}${replica_id ? `/${replica_id}` : ''}`,
  };
}

/** A cluster has the GPUs and the regions of all its replicas. */
function traitsOf({ source, cluster_id, cluster }: Subject, rows: ClusterRow[]): Traits {
  const gpus = [...new Set(rows.map((row) => row.replica_gpu ?? row.gpu))];
  const regions = [...new Set(rows.map((row) => row.region))];
  return { names: { sources: [source], clusters: [cluster, cluster_id], gpus, regions } };
}

/** Returns the part of a condition that finds each cluster or each replica, and has it judged. */
function watching(
  noun: 'cluster' | 'replica',
  filters: Filters,
  judge: (row: ClusterRow, now: Date) => Judgement,
): Pick<Condition, 'noun' | 'evaluate'> {
  return {
    noun,
    async evaluate({ db, now }) {
      const { known, unknown: allUnknown } = await fleetNow(db, filters);
      const unknown = allUnknown.filter((row) => (row.replica_id === null) === (noun === 'cluster'));
      const rows =
        noun === 'cluster' ? known.map((row) => ({ ...row, replica_id: null })) : known.filter((row) => row.replica_id);
      const subjects = [...groupBy(rows, (row) => subjectOf(row).key).values()].flatMap((own) => {
        const [row] = own;
        return row ? { ...subjectOf(row), ...judge(row, now), traits: traitsOf(row, own) } : [];
      });
      const evaluations = [
        ...unknown.map((row) => ({ ...subjectOf(row), isMet: null, text: '', facts: {} })),
        ...subjects,
      ];
      return [...new Map(evaluations.map((evaluation) => [evaluation.key, evaluation])).values()];
    },
  };
}

export const stateText = (state: string | null): string =>
  state === 'maintenance' ? 'is in maintenance' : `is ${state}`;

export const sinceText = (since: Date | null, now: Date): string =>
  since ? ` since ${clockTime(since, 'UTC')} UTC (${duration(+now - +since)})` : '';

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
    titles: { firing: (subjects) => `Down: ${subjects}`, resolved: (subjects) => `No longer down: ${subjects}` },
    ...watching('replica', filters, (row, now) => {
      const { state, state_since, status, replica_status_reason: status_reason } = row;
      const why = state === 'down' && (status_reason ?? status);
      return {
        // Neither a restart attempt nor maintenance ends an outage, so they resolve nothing.
        isMet: state === 'unknown' || state === 'starting' || state === 'maintenance' ? null : state === 'down',
        text: `${stateText(state)}${nodeText(row)}${sinceText(state_since, now)}${why ? `: ${why}` : '.'}`,
        facts: { ...replicaFacts(row), state, state_since, status, status_reason },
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
    titles: {
      firing: (subjects) => `Degraded: ${subjects}`,
      resolved: (subjects) => `No longer degraded: ${subjects}`,
    },
    change: { isWorthTelling: (level, toldLevel) => level > toldLevel, title: (subjects) => `Now down: ${subjects}` },
    ...watching('cluster', filters, (row, now) => {
      const { source, cluster_id, cluster, cluster_state: state, cluster_state_since: state_since } = row;
      const { replicas_up, replicas_wanted, status_reason } = row;
      const tally =
        replicas_up === null
          ? ''
          : `, with ${replicas_up}${replicas_wanted === null ? '' : ` of ${replicas_wanted}`} up`;
      return {
        isMet: state === 'unknown' ? null : state === 'degraded' || state === 'down',
        text: `${stateText(state)}${sinceText(state_since, now)}${tally}${status_reason ? `: ${status_reason}` : '.'}`,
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
    titles: { firing: (subjects) => `Disk filling: ${subjects}`, resolved: (subjects) => `Disk has room: ${subjects}` },
    ...watching('replica', filters, (row) => {
      const { disk_used_bytes: used, disk_total_bytes: total } = row;
      const facts = { ...replicaFacts(row), disk_used_bytes: used, disk_total_bytes: total };
      if (row.state === 'stopped') return { isMet: false, text: 'is stopped.', facts };
      if (used === null || !total) return { isMet: null, text: '', facts };
      const over = (100 * used) / total - settings.percent;
      return {
        isMet: over < 0 && over > -DISK_MARGIN_PERCENT ? null : over >= 0,
        text: `has its disk ${percent(used / total)} full${nodeText(row)}, with ${decimal(Math.max(0, total - used) / 1e9, 1)} GB free.`,
        facts,
      };
    }),
  }),
});
