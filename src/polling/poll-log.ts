import type { Logger } from 'pino';
import type { PollRow } from '../ledger/recorder.ts';
import { formatDuration } from '../model/duration.ts';
import { utcText } from '../model/format.ts';
import { type FeedKind, feedName } from '../model/snapshot.ts';

interface Label {
  source: string;
  feed: string;
}

/** How a poll went. This is its `polls` row, unless it has `repeatedDate`. */
export interface PollReport extends PollRow {
  /** The date of a list that the ledger has already, so that nothing was stored. */
  repeatedDate?: Date;
}

export function logPoll(log: Logger, label: Label, kind: FeedKind, row: PollReport | null): void {
  const name = feedName(label);
  if (!row) {
    log.info(label, `${name}: nothing recorded, as the ledger has moved on since this poll began`);
    return;
  }
  if (row.repeatedDate) {
    log.info(label, `${name}: nothing new, as its list is dated ${utcText(row.repeatedDate)}`);
    return;
  }
  const { outcome, error_kind, requests, items, rejected, changes } = row;
  const durationMs = +row.finished_at - +row.started_at;
  const facts = { ...label, outcome, error_kind, requests, items, rejected, changes, durationMs };
  const summary = `${name}: ${items} ${items === 1 ? kind.slice(0, -1) : kind}, ${changes} changed, in ${formatDuration(durationMs)}`;
  if (outcome === 'ok') log.info(facts, summary);
  else if (outcome === 'partial')
    log.warn(facts, `${summary}${rejected ? `; ${rejected} rejected` : ''}. ${row.error}`);
  else log.error(facts, `${name} failed. ${row.error}`);
}

/** Each source has its own limit, so that one with many unknown products silences no other. */
const MAX_WARNINGS_PER_SOURCE = 100;
const warnedBySource = new Map<string, Set<string>>();

/** Says each thing about a source once in the life of the process, however often it is seen. */
export function logWarningsOnce(log: Logger, label: Label, warnings: Iterable<string>): void {
  const warned = warnedBySource.get(label.source) ?? new Set();
  warnedBySource.set(label.source, warned);
  for (const warning of warnings) {
    if (warned.has(warning) || warned.size >= MAX_WARNINGS_PER_SOURCE) continue;
    warned.add(warning);
    log.warn(label, warning);
  }
}
