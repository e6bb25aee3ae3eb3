/** What a polled list of replicas has beyond an imported one. With none of these settings, the two make one history. */
import type * as z from 'zod';
import { CellError } from '../../mapping/cells/column.ts';
import type { Mapped } from '../../mapping/poll.ts';
import type { Mapping } from '../../mapping/schema.ts';
import { type Cluster, REPLICA_STATES, type Verdict } from '../../model/cluster.ts';
import { squeeze } from '../../model/spelling.ts';
import { statusReader } from '../../model/statuses.ts';
import { count, identifier } from '../../model/values.ts';
import { duration, flag, wholeNumber } from '../../settings/fields.ts';
import { clusterSettings, describesSettings, nodePool } from '../clusters.ts';

export const replicaSettings = {
  replicas_wanted: wholeNumber(0, 1e6).optional().describe('How many replicas each cluster should have.'),
  autoscaled: flag
    .optional()
    .describe('The clusters with no replicas_wanted grow and shrink, so no replica is ever missing.'),
  startup_grace: duration(0)
    .optional()
    .describe('How long a new or restarted replica may be starting before it is down.'),
  statuses: clusterSettings.statuses,
  ...describesSettings,
};

export type ReplicaSettings = z.output<z.ZodObject<typeof replicaSettings>>;

/** Returns the function that says what a word in the column `state` means. */
export function stateReader({ statuses = {}, startup_grace }: ReplicaSettings): (word: string) => Verdict {
  const readStatus = statusReader(statuses);
  const ownWords = new Set(Object.values(statuses).flatMap((words) => words.map((word) => word.toLowerCase())));
  return (word) => {
    if (ownWords.has(word.toLowerCase())) return readStatus(word);
    if (/^(true|false)$/i.test(word)) throw new CellError("is no state. For a flag, write FIELD ? 'up' : 'down'.");
    const state = REPLICA_STATES.find((each) => each === squeeze(word));
    // As in an import, a replica is starting for as long as its row says so, unless the settings put a limit on that.
    if (state === 'starting' && startup_grace !== undefined) return 'not_ready';
    return state ?? readStatus(word);
  };
}

/**
 * A cluster that the settings name is still there when it lists nothing. With a fixed size it has then lost all its
 * replicas, and if it is autoscaled it has stopped. With neither, nobody has said what an empty list means.
 */
export function withEmptyCluster(
  mapped: Mapped<Cluster>,
  { map, set = {} }: Mapping,
  autoscaled: boolean,
): Mapped<Cluster> {
  const name = identifier(set.cluster);
  const id = identifier(set.cluster_id) ?? name;
  const wanted = count(set.replicas_wanted) ?? undefined;
  const isEmpty = mapped.items.length === 0 && mapped.rejected.length === 0;
  const isKnown = wanted !== undefined || (autoscaled && !map?.replicas_wanted);
  if (!isEmpty || !id || map?.cluster_id || !isKnown) return mapped;
  const cluster = { ...nodePool(id, [], wanted), cluster: name ?? id };
  return { ...mapped, items: [cluster] };
}
