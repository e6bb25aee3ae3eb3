import { sql } from 'drizzle-orm';
import { DateTime } from 'luxon';
import type { Database } from '../database/connect.ts';
import { DAY_MS, HOUR_MS, parseDuration } from '../model/duration.ts';
import { UsageError } from '../model/errors.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { resolveTimeZone } from '../model/time-zone.ts';

const DEFAULT_LENGTH_MS = 30 * DAY_MS;

export interface Window {
  since: Date;
  until: Date;
  timeZone: string;
  /** False if the window ends in the past, by request or because only old history is stored. */
  endsNow: boolean;
  /** The time by the database's clock. */
  now: Date;
  /** Whether no start was asked for. */
  hasDefaultStart?: boolean;
  /** Whether no end was asked for, and only old history is stored. */
  endsAtLastSnapshot?: boolean;
}

export interface WindowRequest {
  since?: string;
  until?: string;
  /** A calendar month such as `2026-11`, in place of both. */
  month?: string;
  timeZone?: string;
  /** The sources that are asked about, if not all. */
  sources?: string[];
  /** Whether a default window that ends now begins on the hour. Unless this says otherwise, only one of offers does. */
  beginsOnTheHour?: boolean;
}

/** The default is the last 30 days. Where nothing of this kind is being polled, it is the last 30 that are stored. */
export async function resolveWindow(db: Database, request: WindowRequest, kinds: FeedKind[]): Promise<Window> {
  const timeZone = resolveTimeZone(request.timeZone);
  const sources = sql`gpuledger.sources_named(${sql.param(request.sources ?? [])})`;
  const [clock] = await db.execute<{ now: Date; archive_ends_at: Date | null }>(sql`
    select now(), case when not bool_or(in_service) then max(last_snapshot_at) end as archive_ends_at
    from gpuledger.feeds
    where kind = any (${sql.param(kinds)}) and source in (select * from ${sources})`);
  const now = clock?.now ?? new Date();

  if (request.month !== undefined) {
    if (request.since || request.until) throw new UsageError('Give either a month, or a start and an end.');
    const start = DateTime.fromFormat(request.month, 'yyyy-M', { zone: timeZone });
    if (!start.isValid) throw new UsageError(`"${request.month}" is not a month. Write it as in 2026-11.`);
    const until = start.plus({ months: 1 }).toJSDate();
    return { since: start.toJSDate(), until, timeZone, endsNow: until >= now, now };
  }

  const { beginsOnTheHour = kinds.includes('offers') } = request;
  const defaultUntil = clock?.archive_ends_at ?? now;
  let until = request.until ? parseWhen(request.until, now, timeZone) : defaultUntil;
  // A duration counts back from now, or from the end of an archive.
  const since = request.since
    ? parseWhen(request.since, request.until ? now : until, timeZone)
    : defaultSince(until, until === now && beginsOnTheHour);
  if (!request.until && since >= until) until = now;
  if (since >= until) throw new UsageError('The window is empty: its start must come before its end.');
  const endsAtLastSnapshot = !request.until && until !== now;
  return { since, until, timeZone, endsNow: until >= now, now, hasDefaultStart: !request.since, endsAtLastSnapshot };
}

/** Unless a start was asked for, returns the window that has so many whole UTC days before the day of its end. */
export function withDefaultDays(window: Window, days: number): Window {
  if (!window.hasDefaultStart) return window;
  const sinceMs = +window.until - days * DAY_MS;
  return { ...window, since: new Date(Math.floor(sinceMs / DAY_MS) * DAY_MS) };
}

/** Returns the end of a window for a series in buckets. The last snapshot of an archive counts too, although the window ends at its time. */
export const endOf = ({ until, endsAtLastSnapshot }: Window): Date =>
  endsAtLastSnapshot ? new Date(+until + 1) : until;

/** Summaries hold whole hours. A part of an hour at the start would cost as much as all the rest of the window. */
function defaultSince(until: Date, isOnTheHour: boolean): Date {
  const sinceMs = +until - DEFAULT_LENGTH_MS;
  return new Date(isOnTheHour ? sinceMs - (sinceMs % HOUR_MS) : sinceMs);
}

export function parseWhen(input: string, base: Date, zone: string): Date {
  const agoMs = input === 'now' ? 0 : parseDuration(input.replace(/ ago$/, ''));
  const moment =
    agoMs === null ? DateTime.fromISO(input.replace(' ', 'T'), { zone }) : DateTime.fromMillis(+base - agoMs);
  if (moment.isValid && moment.year >= 1900 && (agoMs !== null || /^\d{4}-/.test(input))) return moment.toJSDate();
  throw new UsageError(
    `"${input}" is neither a duration such as 7d nor a date such as 2026-11-01 or 2026-11-01T09:30.`,
  );
}
