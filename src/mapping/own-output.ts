/** Recognizes the rows that gpuledger's own views and commands write, so that they import again as they are. */
import type { Kind } from './columns.ts';

const OFFER_FIELDS = ['source', 'cloud_id', 'gpu', 'market', 'price_per_gpu_hour', 'extras_per_hour'];
const REPLICA_FIELDS = ['source', 'cluster_id', 'cluster', 'replica_id', 'status'];

/** Our rows have all the fields of one of these lists. */
const OWN_FIELD_LISTS: Record<Kind, string[][]> = {
  offers: [
    [...OFFER_FIELDS, 'offer_id'],
    [...OFFER_FIELDS, 'ranked_currency'],
  ],
  replicas: [
    [...REPLICA_FIELDS, 'state_since'],
    [...REPLICA_FIELDS, 'started_at', 'ended_at'],
  ],
};

export const isOwnOutput = (kind: Kind, names: string[]): boolean =>
  OWN_FIELD_LISTS[kind].some((own) => own.every((name) => names.includes(name)));

/** Returns the column that each field of our own rows fills, where a plain file's would not. */
export function ownFields(names: string[]): Record<string, string> {
  // The rows of `fleet_at` have the cluster's GPU and reason under the plain names.
  if (names.includes('cluster_state')) return { replica_gpu: 'gpu', replica_status_reason: 'status_reason' };
  if (names.includes('previous_stock')) return { event: 'event', offer_id: 'offer_id' };
  // Earlier releases took a file with a time for a plain one, and its offers must keep their identities.
  if (names.includes('time')) return {};
  return names.includes('started_at') ? { started_at: 'time', ended_at: 'valid_to' } : { offer_id: 'offer_id' };
}
