/** Sentences about the words and products in a reading that gpuledger does not know. They may repeat. */
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import type { Cluster, Replica } from '../model/cluster.ts';
import type { StatedGpu } from '../model/gpu.ts';
import type { Rejection } from '../model/snapshot.ts';

export function gpuWarnings(items: Iterable<{ stated_gpu: StatedGpu | null }>, catalogue: Catalogue): string[] {
  const names = new Set<string>();
  for (const { stated_gpu } of items) if (stated_gpu) names.add(stated_gpu.name);
  return [...names].flatMap((name) => catalogue.warningAbout(name) ?? []);
}

/** An unknown product leaves its poll ok, so the poll's own line does not name it. */
export const productWarnings = (rejected: Rejection[]): string[] =>
  rejected.flatMap(({ id, reason, isExpected }) =>
    id === null && !isExpected ? [] : `${reason} The rest of the list is still recorded.`,
  );

export function clusterWarnings(clusters: Iterable<Cluster>, catalogue: Catalogue, source: string): string[] {
  const all = [...clusters];
  const members = all.flatMap<Pick<Replica, 'status' | 'verdict' | 'stated_gpu' | 'why_unknown'>>(
    (cluster) => cluster.replicas ?? cluster,
  );
  const statuses = members.flatMap(({ status, verdict, why_unknown }) =>
    verdict === 'unknown'
      ? (why_unknown ??
        `The status ${JSON.stringify(status)} is not known, so its time counts as unknown. ` +
          `Add it under sources.${source}.statuses as up, down, starting or stopped.`)
      : [],
  );
  return [...all.flatMap(({ warnings = [] }) => warnings), ...statuses, ...gpuWarnings(members, catalogue)];
}
