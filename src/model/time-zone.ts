import { DateTime } from 'luxon';
import { UsageError } from './errors.ts';

/** A formatter takes tens of kilobytes that the garbage collector does not count, so each zone is looked up only once. */
const standardZones = new Map<string, string>();

/** Gives the one name of a zone that has several, such as `America/New_York` for `US/Eastern`. */
export function standardZone(timeZone: string): string {
  const key = timeZone.toLowerCase();
  const standard = standardZones.get(key) ?? new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  standardZones.set(key, standard);
  return standard;
}

/** Abbreviations and offsets are refused, as Postgres reads `CET`, `IST` and `UTC+2` otherwise than Node does. */
function namesOneZone(name: string): boolean {
  if (/^(?!utc$|gmt$)[a-z]{1,4}$/i.test(name)) return false;
  try {
    return /^UTC$|\//.test(standardZone(name));
  } catch {
    return false;
  }
}

/** Tells whether each word is like `Asia` or like `US`. */
const hasUsualCase = (name: string) => name.split(/[^a-z]+/i).every((word) => /^([A-Z][a-z]*|[A-Z]*)$/.test(word));

export function resolveTimeZone(name: string | undefined): string {
  const zone = name || DateTime.local().zoneName;
  // Luxon keeps every name that it is given for good. Readers choose these names, so only a few spellings may reach it.
  if (namesOneZone(zone)) return zone.includes('/') && hasUsualCase(zone) ? zone : standardZone(zone);
  if (name) throw new UsageError(`"${name}" does not name one time zone. Use a name such as Europe/Berlin or UTC.`);
  // Every heading names the zone, so a machine whose own zone has no such name can safely get this one.
  return 'UTC';
}
