/** Decides what a list with a date of its own adds to its feed. Such a list is as fresh as that date, not as its poll. */
import type { FeedRow } from '../ledger/history.ts';
import { DAY_MS, formatDuration } from '../model/duration.ts';
import { PollError } from '../model/errors.ts';
import { utcText } from '../model/format.ts';
import type { Snapshot } from '../model/snapshot.ts';

/** A publisher's clock may be off, or its time zone unstated. Neither puts a date this far ahead. */
const MAX_AHEAD_MS = DAY_MS;

/** A list that is dated far ahead would pass for new at every poll, also if nobody renewed it. */
export function failIfDatedAhead(answerDate: Date | undefined, polledAt: Date): void {
  if (!answerDate || +answerDate - +polledAt <= MAX_AHEAD_MS) return;
  throw new PollError(
    'bad_response',
    `The list is dated ${utcText(answerDate)}, which is in the future, so its age is not known. ` +
      'If that date is right, check the clock of Postgres.',
  );
}

/** A snapshot at the time for which it is recorded. */
interface Placed<Item> {
  snapshot: Snapshot<Item>;
  /** The feed has a list of this date already, so this one is recorded only if somebody has edited it. */
  isRepeat: boolean;
}

/**
 * Moves a snapshot from the time of its poll to the date in its data. Returns null if the feed has a newer list.
 * `retiredAt` is when the feed last retired, under these settings or others. The time before that has been recorded.
 */
export function atOwnDate<Item>(
  snapshot: Snapshot<Item>,
  feed: Readonly<FeedRow>,
  retiredAt: Date | null,
): Placed<Item> | null {
  const { answerDate, at: polledAt, finishedAt, staleAfterMs } = snapshot;
  if (!answerDate || answerDate >= polledAt) return { snapshot, isRepeat: false };

  const isAfter = (time: Date | null) => time === null || answerDate > time;
  if (isAfter(feed.last_snapshot_at) && isAfter(retiredAt)) {
    const times = { at: answerDate, finishedAt: new Date(+answerDate + (+finishedAt - +polledAt)) };
    return { snapshot: { ...snapshot, ...times }, isRepeat: false };
  }
  // An old list still counts, from now on, if it holds longer than the ledger thinks. That is so once its feed has
  // come back from retirement, or `stale_after` has been raised.
  const holdsUntilMs = +answerDate + staleAfterMs;
  const freshUntilMs = +(feed.fresh_until ?? 0);
  if (holdsUntilMs <= +polledAt || holdsUntilMs < freshUntilMs) return null;
  return { snapshot: { ...snapshot, staleAfterMs: holdsUntilMs - +polledAt }, isRepeat: holdsUntilMs === freshUntilMs };
}

/** Says why a list that was read without a fault is not current, if that is so. */
export function outdatedWarnings(answerDate: Date | undefined, polledAt: Date, staleAfterMs: number): string[] {
  if (!answerDate || +answerDate + staleAfterMs > +polledAt) return [];
  return [
    `The list is dated ${utcText(answerDate)} and holds for ${formatDuration(staleAfterMs)}, so it is not current. ` +
      'If its publisher renews it that seldom, raise stale_after.',
  ];
}
