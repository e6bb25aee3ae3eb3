/** How the rules tell clusters apart. A cluster is its source and its id, and its name is only shown and filtered by. */
import { identityOf, type Labels, subjectName } from '../../model/alert.ts';
import { groupBy } from '../../model/groups.ts';
import type { Fields } from '../../model/values.ts';
import type { Filters } from '../../settings/filters.ts';
import type { Evaluation, EvaluationContext } from '../rule.ts';

type Cluster = { source: string; cluster_id: string; cluster: string };

type Replica = { replica_id: string | null; node_id?: string | null; node_hostname?: string | null };

export const labelsOf = ({ source, cluster_id, cluster }: Cluster): Labels => ({ source, cluster_id, cluster });

/** A row that has no replica gives the labels of its cluster. */
export function replicaLabelsOf(row: Cluster & Replica): Labels {
  const labels = labelsOf(row);
  if (row.replica_id !== null) labels.replica_id = row.replica_id;
  if (row.node_id) labels.node_id = row.node_id;
  if (row.node_hostname) labels.node_hostname = row.node_hostname;
  return labels;
}

/** Returns what the filters of a silence read of a replica, besides its source and its cluster. */
export function itemOf(row: Replica & { region: string | null; gpu: string | null }): Fields {
  const { replica_id, node_id, node_hostname, region, gpu } = row;
  return { replica_id, node_id, node_hostname, region, gpu };
}

/** Returns the function that names a cluster or a replica. It adds the id where two of `clusters` have one name. */
export function subjectNamer(clusters: Cluster[]): (labels: Labels) => string {
  const plainName = ({ source, cluster }: Labels) => subjectName({ source, cluster });
  const ambiguous = new Set<string>();
  for (const [name, own] of groupBy(clusters, plainName))
    if (own.some(({ cluster_id }) => cluster_id !== own[0]?.cluster_id)) ambiguous.add(name);
  return (labels) => subjectName(labels, ambiguous.has(plainName(labels)));
}

/** A rename can take a cluster out of a rule's filter. Its alerts are then still followed, until they resolve. */
export async function evaluateThroughRenames(
  { followed, isFollowed }: EvaluationContext,
  filters: Filters,
  evaluateUnder: (filters: Filters) => Promise<Evaluation[]>,
): Promise<Evaluation[]> {
  const evaluations = await evaluateUnder(filters);
  if (!filters.clusters) return evaluations;
  const found = new Set(evaluations.map(({ labels }) => identityOf(labels)));
  const isLost = (labels: Labels) => isFollowed(labels) && !found.has(identityOf(labels));
  if (!followed.some(isLost)) return evaluations;
  const underAnyName = await evaluateUnder({ ...filters, clusters: undefined });
  return [...evaluations, ...underAnyName.filter(({ labels }) => isLost(labels))];
}
