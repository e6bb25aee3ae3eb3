/** The rule `cluster_gone`. */
import { DAY_MS, MINUTE_MS, SECOND_MS } from '../../model/duration.ts';
import { counted } from '../../model/format.ts';
import { clustersThatServed, type ServedCluster } from '../../queries/served-clusters.ts';
import { duration } from '../../settings/fields.ts';
import { defineRule, type Evaluation } from '../rule.ts';
import { sinceText, stateText, subjectOf } from './clusters.ts';

export const clusterGone = defineRule({
  watches: 'clusters',
  settings: {
    forget_after: duration(SECOND_MS, 365 * DAY_MS)
      .prefault('1d')
      .describe('How long a cluster is expected back. After that, its alert resolves.'),
  },
  condition: ({ forget_after }, filters) => ({
    defaultForMs: 2 * MINUTE_MS,
    description: 'a cluster that was up is gone or stopped',
    noun: 'cluster',
    absentText: 'is no longer expected back.',
    titles: { firing: (subjects) => `Gone: ${subjects}`, resolved: (subjects) => `No longer missed: ${subjects}` },

    async evaluate({ db, now }) {
      const clusters = await clustersThatServed(db, new Date(+now - forget_after), filters);
      return clusters.map((cluster) => evaluateCluster(cluster, isReplaced(cluster, clusters), now));
    },
  }),
});

/** A cluster that is deleted and made again has its old name under a new id. */
const isReplaced = ({ source, cluster, state, first_seen_at }: ServedCluster, all: ServedCluster[]) =>
  state === 'gone' &&
  all.some((other) => other.source === source && other.cluster === cluster && other.first_seen_at > first_seen_at);

function evaluateCluster(row: ServedCluster, hasSuccessor: boolean, now: Date): Evaluation {
  const { source, cluster_id, cluster, state, status_reason, served_until, last_replicas_up } = row;
  const subject = {
    ...subjectOf({ source, cluster_id, cluster, replica_id: null }),
    facts: { source, cluster_id, cluster, state, status_reason, served_until, last_replicas_up },
    traits: {
      names: { sources: [source], clusters: [cluster, cluster_id], gpus: row.last_gpus, regions: row.last_regions },
    },
  };
  if (hasSuccessor) return { ...subject, isMet: false, text: 'is back, under a new id.' };
  // An attempt to start is not yet a return.
  if (state === 'unknown' || state === 'starting') return { ...subject, isMet: null, text: '' };
  if (state !== 'gone' && state !== 'stopped')
    return { ...subject, isMet: false, text: `is back, and ${stateText(state)}.` };

  const before = last_replicas_up === null ? '' : `, and last had ${counted(last_replicas_up, 'replica')} up`;
  const why = state === 'stopped' && status_reason ? `: ${status_reason}` : '.';
  return { ...subject, isMet: true, text: `is ${state}${sinceText(served_until, now)}${before}${why}` };
}
