/** What must be remembered of a host, because a fault can take it away. It is kept in the replica's details. */

import { sum } from 'd3-array';
import type { Details, KnownReplica } from '../../model/cluster.ts';
import { DAY_MS } from '../../model/duration.ts';
import { count, instant, text } from '../../model/values.ts';
import type { Models } from './hosts.ts';

/** A host that has had no series for this long is gone, and is forgotten. */
export const GONE_AFTER_MS = DAY_MS;

export interface Memory {
  model: string | null;
  mostGpus: number;
  /** This is null while the host shows a GPU. */
  silentSince: Date | null;
}

/** Each host's memory under its name. */
export type Memories = Map<string, Memory>;

export function memoriesOf(known: KnownReplica[]): Memories {
  const memories: Memories = new Map();
  for (const { replica_id, details, gpu_count } of known) {
    memories.set(replica_id, {
      model: text(details.model),
      mostGpus: count(details.most_gpus) ?? gpu_count ?? 0,
      silentSince: instant(details.silent_since),
    });
  }
  return memories;
}

export const detailsOf = ({ model, mostGpus, silentSince }: Memory): Details => ({
  model,
  most_gpus: mostGpus,
  silent_since: silentSince?.toJSON() ?? null,
});

export const isSameMemory = (a: Memory, b: Memory | undefined): boolean =>
  a.model === b?.model && a.mostGpus === b.mostGpus && Number(a.silentSince) === Number(b.silentSince);

export const totalOf = (models: Models): number => sum(models.values());

/** Takes the models of a host that shows a GPU. One that no longer has its old model is another machine. */
export function remember(models: Models, before?: Memory): Memory {
  const shown = totalOf(models);
  if (before && models.has(before.model)) {
    return { model: before.model, mostGpus: Math.max(shown, before.mostGpus), silentSince: null };
  }
  const mostFirst = [...models].sort(([a, gpusA], [b, gpusB]) => gpusB - gpusA || String(a).localeCompare(String(b)));
  return { model: mostFirst[0]?.[0] ?? null, mostGpus: shown, silentSince: null };
}
