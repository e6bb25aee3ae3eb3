/** The rule `cluster_gone`. */
import { DAY_MS, MINUTE_MS, SECOND_MS } from '../../model/duration.ts';
import { counted } from '../../model/format.ts';
import { labelledFilters, type Row, select } from '../../queries/select.ts';
import { duration } from '../../settings/fields.ts';
import { defineRule, type Evaluation, type EvaluationContext } from '../rule.ts';
import { evaluateThroughRenames, labelsOf, subjectNamer } from './cluster-subjects.ts';
import { stateText, textsSince } from './wording.ts';

type ServedCluster = Row<'clusters_that_served'>;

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
    titles: { firing: 'Gone', resolved: 'No longer missed' },

    evaluate: (context) =>
      evaluateThroughRenames(context, filters, async (chosen) => {
        const { db, now } = context;
        const since = new Date(+now - forget_after);
        const clusters = await select(db, 'clusters_that_served', { ...labelledFilters(chosen), since });
        const replaced = replacedAmong(clusters, context);
        const nameOf = subjectNamer(clusters.filter((cluster) => !replaced.has(cluster)));
        return clusters.map((cluster) =>
          evaluateCluster(cluster, nameOf(labelsOf(cluster)), replaced.has(cluster), now),
        );
      }),
  }),
});

/**
 * A cluster that is deleted and made again has its old name under a new id. One that was listed beside it is only a
 * namesake, and no cluster takes the place of two.
 */
function replacedAmong(clusters: ServedCluster[], { staleAfterMsOf }: EvaluationContext): Set<ServedCluster> {
  const replaced = new Set<ServedCluster>();
  const candidates = new Set(clusters.toSorted((a, b) => +a.first_seen_at - +b.first_seen_at));
  for (const gone of clusters.filter(({ state }) => state === 'gone')) {
    // What a snapshot saw holds for `stale_after`, unless a later snapshot ends it sooner.
    const lastSeenMs = +gone.known_until - (gone.ran_out ? staleAfterMsOf(gone.source) : 1);
    const successor = [...candidates].find(
      ({ source, first_name, first_seen_at }) =>
        source === gone.source &&
        first_name === gone.cluster &&
        +first_seen_at > Math.max(lastSeenMs, +gone.first_seen_at),
    );
    if (!successor) continue;
    candidates.delete(successor);
    replaced.add(gone);
  }
  return replaced;
}

function evaluateCluster(row: ServedCluster, name: string, hasSuccessor: boolean, now: Date): Evaluation {
  const { source, cluster_id, cluster, state, status_reason, served_until, last_replicas_up } = row;
  const subject = {
    labels: labelsOf(row),
    name,
    facts: { source, cluster_id, cluster, state, status_reason, served_until, last_replicas_up },
    items: row.last_gpus.flatMap((gpu) => row.last_regions.map((region) => ({ gpu, region }))),
  };
  if (hasSuccessor) return { ...subject, isMet: false, text: 'is back, under a new id.' };
  // An attempt to start is not yet a return.
  if (state === 'unknown' || state === 'starting')
    return { ...subject, isMet: null, heldBecause: `It is ${state}, and has yet to be seen up.`, text: '' };
  if (state !== 'gone' && state !== 'stopped')
    return { ...subject, isMet: false, text: `is back, and ${stateText(state)}.` };

  const before = last_replicas_up === null ? '' : `, and last had ${counted(last_replicas_up, 'replica')} up`;
  const why = state === 'stopped' && status_reason ? `: ${status_reason}` : '.';
  return { ...subject, isMet: true, ...textsSince(stateText(state), served_until, now, before + why) };
}
