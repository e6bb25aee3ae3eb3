/** Groups what is wrong now, so that each thing is said once, however many replicas and alerts it has. */
import { groupBy } from '../../model/groups.ts';
import type { FiringAlert } from '../../queries/alerts.ts';
import type { Cluster } from './fleet.ts';
import type { Frame } from './frame.ts';

/** A longer list of replicas, clusters or alerts is folded. */
export const MOST_UNFOLDED = 3;

/** These rules say what the state of a cluster says already. */
const CONDITIONS_OF_STATE = ['replica_down', 'cluster_degraded'];

/** An incident is about one cluster, or about many of one source. With no cluster, it is the alerts of one rule. */
export interface Incident {
  clusters: Cluster[];
  alerts: FiringAlert[];
}

export const repeatsState = ({ condition }: FiringAlert): boolean => CONDITIONS_OF_STATE.includes(condition);

export const isAbout = ({ source, cluster_id }: Cluster, alert: FiringAlert): boolean =>
  repeatsState(alert) && alert.labels.source === source && alert.labels.cluster_id === cluster_id;

/** A cluster or an alert is left out where a problem with its feed tells of it, as that also has the cause. */
export function findIncidents(troubled: Cluster[], firing: FiringAlert[], problems: Frame['problems']): Incident[] {
  const failures = problems.filter((problem) => problem.is_failure);
  const isExplained = ({ is_stale, source }: Cluster) =>
    is_stale && failures.some(({ feed, cause }) => (feed ?? cause).startsWith(`${source}/`));
  const bySource = groupBy(
    troubled.filter((cluster) => !isExplained(cluster)),
    ({ source }) => source,
  );
  const ofClusters = [...bySource.values()]
    .flatMap((clusters) => (clusters.length > MOST_UNFOLDED ? [clusters] : clusters.map((cluster) => [cluster])))
    .map((clusters) => ({
      clusters,
      alerts: firing.filter((alert) => clusters.some((cluster) => isAbout(cluster, alert))),
    }));

  const told = new Set(ofClusters.flatMap(({ alerts }) => alerts));
  const isOfStaleFeed = ({ labels }: FiringAlert) =>
    failures.some(({ feed }) => feed === `${labels.source}/${labels.feed}`);
  const others = firing.filter((alert) => !told.has(alert) && !isOfStaleFeed(alert));
  const ofRules = [...groupBy(others, ({ rule }) => rule).values()].map((alerts) => ({ clusters: [], alerts }));
  return [...ofClusters, ...ofRules];
}
