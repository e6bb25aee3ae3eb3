/** Works out a cluster's vacancies from its stored spans, by playing those to the same code that follows the polls. */
import { groupBy } from '../model/groups.ts';
import type { Absence } from '../model/snapshot.ts';
import { QuietFleet } from './quiet-replicas.ts';
import { GOES_ON } from './spans.ts';
import type { ClusterSpan, ReplicaFacts, VacancySpan } from './stored.ts';
import { type ClusterFacts, VacancyHistory } from './vacancy-history.ts';

export type Times = Pick<ClusterSpan, 'valid_from' | 'valid_to' | 'closed_at' | 'closed_as'>;

/** A replay may begin in the middle of a history, with the vacancies that were the last known ones at that time. */
interface Start {
  fromMs: number;
  vacancies: VacancySpan[];
}

const FROM_NOTHING: Start = { fromMs: Number.NEGATIVE_INFINITY, vacancies: [] };

/** Returns the times at which any of the spans began or was closed, in rising order. */
export function edgesOf(spans: Times[]): number[] {
  const edges = spans.flatMap(({ valid_from, closed_at }) => (closed_at ? [+valid_from, +closed_at] : [+valid_from]));
  return [...new Set(edges)].sort((a, b) => a - b);
}

/** Returns the vacancies of one cluster. Each time at which a span began or was closed is taken for a poll. */
export function replayVacancies(
  clusterSpans: (ClusterFacts & Times)[],
  replicaSpans: (ReplicaFacts & Times)[],
  { fromMs, vacancies }: Start = FROM_NOTHING,
): VacancySpan[] {
  const clusterBegunAt = new Map(clusterSpans.map((span) => [+span.valid_from, span]));
  const begunAt = groupBy(replicaSpans, (span) => +span.valid_from);
  const closedAt = groupBy(replicaSpans, (span) => span.closed_at?.getTime());

  // A vacancy lasts as long as its cluster's span says, so its stored ending is not needed.
  const earlier = vacancies.map((span) => ({ ...span, ...GOES_ON }));
  const history = new VacancyHistory(earlier);
  const listed = new Map<string, ReplicaFacts>();
  const listedOf = (keys: Iterable<string>) => [...keys].flatMap((key) => listed.get(key) ?? []);
  const quiet = new QuietFleet([]);
  let cluster: (ClusterFacts & Times) | undefined;
  let hadList = false;
  for (const timeMs of edgesOf([...clusterSpans, ...replicaSpans])) {
    const ended = cluster?.closed_at?.getTime() === timeMs ? cluster : undefined;
    cluster = clusterBegunAt.get(timeMs) ?? (ended ? undefined : cluster);
    const closed = closedAt.get(timeMs) ?? [];
    const begun = begunAt.get(timeMs) ?? [];

    // While one list of replicas follows another with no gap, only the replicas that change need be looked at.
    const hasList = cluster !== undefined && cluster.replicas_up !== null;
    const knownUntil = ended?.valid_to ?? null;
    const isUnbroken = hadList && hasList && (knownUntil === null || +knownUntil >= timeMs);
    const needsAll = timeMs >= fromMs && !isUnbroken && Boolean(cluster?.replicas_missing);
    const keys = new Set([...(needsAll ? listed.keys() : []), ...[...closed, ...begun].map(({ key }) => key)]);

    const replicasBefore = listedOf(keys);
    for (const { key } of closed) listed.delete(key);
    for (const span of begun) listed.set(span.key, span);
    const replicas = listedOf(keys);
    quiet.remove(replicasBefore);
    if (timeMs >= fromMs) {
      const absenceIfEnded: Absence = ended?.closed_as === 'gone' ? 'gone' : 'out_of_sight';
      const absence = cluster ? null : absenceIfEnded;
      const known = cluster ?? ended;
      history.apply(
        { at: new Date(timeMs), knownUntil, retiredAt: null },
        { clusters: known ? [known] : [], absenceOf: () => absence, replicasBefore, replicas, quiet },
      );
      hadList = hasList;
    }
    quiet.add(replicas);
  }

  // A cluster that could not be read at its last polls has gone stale, and so have its vacancies.
  if (cluster?.valid_to) {
    history.apply(
      { at: cluster.valid_to, knownUntil: cluster.valid_to, retiredAt: null },
      { clusters: [cluster], absenceOf: () => 'unread', replicasBefore: [], replicas: [] },
    );
  }
  const { ended, begun } = history.takeEdits();
  const endings = new Map(ended.map((ending) => [ending.key, ending]));
  return [...earlier.map((span) => ({ ...span, ...endings.get(span.key) })), ...begun];
}
