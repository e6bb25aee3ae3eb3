/** Recognizes the rows that gpuledger's own views and commands write, so that they import again as they are. */
import type { Kind } from './columns.ts';

const TELLING_FIELDS: Record<Kind, string[]> = {
  offers: ['offer_id', 'source', 'gpu', 'market'],
  replicas: ['source', 'cluster_id', 'cluster', 'replica_id'],
};

export const isOwnOutput = (kind: Kind, names: string[]): boolean =>
  TELLING_FIELDS[kind].every((name) => names.includes(name));

/** The views' names for the start and the end of the time for which a row holds. */
const SPAN_FIELDS = [
  { start: 'valid_from', end: 'valid_to' },
  { start: 'started_at', end: 'ended_at' },
];

/** Returns the fields of such rows that a plain file does not have, each with the column that it fills. */
export function ownFields(names: string[]): [field: string, column: string][] {
  const span = SPAN_FIELDS.find(({ start, end }) => names.includes(start) && names.includes(end));
  const isEvents = names.includes('event') && names.includes('previous_stock');
  const hasTime = names.includes('time');
  const found: [string, string][] = [];
  if (span && !hasTime) found.push([span.start, 'time'], [span.end, 'valid_to']);
  if (isEvents) found.push(['event', 'event']);
  // Earlier releases took a file with a time for a plain one, and its offers must keep their identities.
  if (isEvents || !hasTime) found.push(['offer_id', 'offer_id']);
  return found;
}
