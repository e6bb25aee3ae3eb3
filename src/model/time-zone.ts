import { DateTime, IANAZone } from 'luxon';
import { UsageError } from './errors.ts';

/** Gives the one name of a zone that has several, such as `America/New_York` for `US/Eastern`. */
export const standardZone = (timeZone: string): string =>
  new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;

/** Abbreviations and offsets are refused, as Postgres reads `CET`, `IST` and `UTC+2` otherwise than Node does. */
export function resolveTimeZone(name: string | undefined): string {
  const zone = DateTime.local({ zone: name }).zoneName;
  const isAbbreviation = /^(?!utc$|gmt$)[a-z]{1,4}$/i.test(name ?? '');
  if (zone && !isAbbreviation && IANAZone.isValidZone(zone) && /^UTC$|\//.test(standardZone(zone))) return zone;
  if (name) throw new UsageError(`"${name}" does not name one time zone. Use a name such as Europe/Berlin or UTC.`);
  // Every heading names the zone, so a machine whose own zone has no such name can safely get this one.
  return 'UTC';
}
