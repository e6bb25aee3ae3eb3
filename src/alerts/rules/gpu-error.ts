/** The rule `gpu_error`. A code says when a fault began and never when it ended, so its alert lasts for a set time. */
import { identityOf } from '../../model/alert.ts';
import { DAY_MS, formatDuration, SECOND_MS } from '../../model/duration.ts';
import { counted, utcText } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { labelledFilters, type Row, select } from '../../queries/select.ts';
import { duration, list, wholeNumber } from '../../settings/fields.ts';
import { defineRule, type Evaluation } from '../rule.ts';
import { evaluateThroughRenames, itemOf, replicaLabelsOf, subjectNamer } from './cluster-subjects.ts';

type ErrorRow = Row<'gpu_errors_between'>;

export const gpuError = defineRule({
  watches: 'clusters',
  settings: {
    codes: list(wholeNumber(1, 1e6))
      .optional()
      .describe('The Xids to tell of. The default is those that put a GPU out of service.'),
    forget_after: duration(SECOND_MS, 365 * DAY_MS)
      .prefault('1h')
      .describe("How long after a replica's last error its alert resolves."),
  },
  condition: ({ codes, forget_after }, filters) => ({
    defaultForMs: 0,
    description: codes ? `a GPU reports Xid ${codes.join(', ')}` : 'a GPU reports an Xid that puts it out of service',
    noun: 'replica',
    absentText: `has had no such error for ${formatDuration(forget_after)}, which does not mean that it was repaired.`,
    titles: { firing: 'GPU error', changed: 'Another GPU error', resolved: 'No new GPU error' },
    isSignificantChange: (level, sentLevel) => level > sentLevel,

    evaluate: (context) =>
      evaluateThroughRenames(context, filters, async (chosen) => {
        const { db, now } = context;
        const since = new Date(+now - forget_after);
        const recent = await select(db, 'gpu_errors_between', { ...labelledFilters(chosen), since, until: now });
        const isWatched = (row: ErrorRow) => codes?.includes(row.code) ?? row.class === 'out_of_service';
        const errors = recent.filter((row) => isWatched(row) && !row.is_from_past);
        const nameOf = subjectNamer(errors);
        const byReplica = groupBy(errors, (row) => identityOf(replicaLabelsOf(row)));
        return [...byReplica.values()].flatMap((own) => evaluateReplica(own, nameOf) ?? []);
      }),
  }),
});

/** Takes one replica's errors, oldest first, and describes the latest. */
function evaluateReplica(errors: ErrorRow[], nameOf: ReturnType<typeof subjectNamer>): Evaluation | undefined {
  const latest = errors.at(-1);
  if (!latest) return undefined;
  const { source, cluster_id, cluster, replica_id, node_id, node_hostname, gpu } = latest;
  const labels = replicaLabelsOf(latest);
  const card = latest.gpu_index === null ? latest.gpu_id : `GPU ${latest.gpu_index} (${latest.gpu_id})`;
  const time = `${latest.is_age_known ? 'at' : 'at or before'} ${utcText(latest.seen_at)}`;
  const others = errors.length > 1 ? `, with ${counted(errors.length - 1, 'other error')}` : '';
  const start = `had Xid ${latest.code} on ${card}`;
  const end = `${others}${latest.meaning ? `: ${latest.meaning}` : ''}.`;
  return {
    labels,
    name: nameOf(labels),
    isMet: true,
    text: `${start} ${time}${end}`,
    current: { text: start + end, since: latest.seen_at },
    facts: { source, cluster_id, cluster, replica_id, node_id, node_hostname, gpu, errors: errors.map(factsOf) },
    items: [itemOf(latest)],
    level: +latest.seen_at,
  };
}

function factsOf(row: ErrorRow) {
  const { seen_at, gpu_index, gpu_id, code, meaning } = row;
  return { seen_at, gpu_index, gpu_id, code, class: row.class, meaning };
}
