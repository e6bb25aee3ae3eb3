import type { Log } from '../app/log.ts';
import type { PollRow } from '../ledger/recorder.ts';
import type { Cluster } from '../model/cluster.ts';
import { formatDuration } from '../model/duration.ts';
import type { FeedKind } from '../model/snapshot.ts';

interface Label {
  source: string;
  feed: string;
}

export function logPoll(log: Log, label: Label, kind: FeedKind, row: PollRow | null): void {
  const name = `${label.source}/${label.feed}`;
  if (!row) {
    log.info(label, `${name}: nothing recorded, as the ledger has moved on since this poll began`);
    return;
  }
  const { outcome, error_kind, requests, items, rejected, changes } = row;
  const durationMs = +row.finished_at - +row.started_at;
  const facts = { ...label, outcome, error_kind, requests, items, rejected, changes, durationMs };
  const summary = `${name}: ${items} ${items === 1 ? kind.slice(0, -1) : kind}, ${changes} changed, in ${formatDuration(durationMs)}`;
  if (outcome === 'ok') log.info(facts, summary);
  else if (outcome === 'partial') log.warn(facts, `${summary}; ${rejected} rejected. ${row.error}`);
  else log.error(facts, `${name} failed. ${row.error}`);
}

const MAX_WARNINGS = 100;
const warned = new Set<string>();

/** Once for each word, however often it is seen. */
export function warnOfUnknownStatuses(log: Log, label: Label, clusters: Iterable<Cluster>): void {
  for (const cluster of clusters) {
    for (const { status, verdict } of cluster.replicas ?? [cluster]) {
      if (verdict !== 'unknown' || warned.size >= MAX_WARNINGS) continue;
      const warning =
        `The status ${JSON.stringify(status)} is not known, so its time counts as unknown. ` +
        `Add it under sources.${label.source}.statuses as up, down, starting or stopped.`;
      if (!warned.has(warning)) log.warn({ ...label, status }, warning);
      warned.add(warning);
    }
  }
}
