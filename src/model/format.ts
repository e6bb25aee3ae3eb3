/** Values as people like to read them. Null stays null. */
import { DateTime } from 'luxon';
import { formatDuration, HOUR_MS, MINUTE_MS, SECOND_MS } from './duration.ts';

/** Making a format takes far longer than using it, and a page has thousands of numbers. */
const decimalFormats: Intl.NumberFormat[] = [];

export function decimal(value: number | null, places: number): string | null {
  decimalFormats[places] ??= new Intl.NumberFormat('en-US', {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });
  return value === null ? null : decimalFormats[places].format(value);
}

/** A count of busy GPUs is a mean over time, and so may not be whole. */
export const fractionalCount = (count: number | null): string | null => decimal(count, Number.isInteger(count) ? 0 : 1);

export const counted = (count: number, noun: string): string => `${decimal(count, 0)} ${noun}${count === 1 ? '' : 's'}`;

/** Gives the first few names, and how many more there are. */
export function someOf(names: string[], most = 5): string {
  const shown = names.slice(0, most).join(', ');
  return names.length > most ? `${shown} and ${decimal(names.length - most, 0)} more` : shown;
}

const SYMBOLS: Record<string, string> = { USD: '$', EUR: '€', GBP: '£' };

export function money(value: number | null, currency: string, places?: number): string | null {
  if (value === null) return null;
  return `${SYMBOLS[currency] ?? `${currency} `}${decimal(value, places ?? (value > 0 && value < 0.1 ? 3 : 2))}`;
}

/** Never rounds to 0% or 100%: that something happened at all is the point. */
export function percent(ratio: number | null, places = 0): string | null {
  if (ratio === null) return null;
  const least = 10 ** -places;
  const isExtreme = ratio < 1e-12 || ratio > 1 - 1e-12;
  return `${decimal(isExtreme ? 100 * ratio : Math.min(Math.max(100 * ratio, least), 100 - least), places)}%`;
}

/** A duration is rounded to the second below an hour, and to the minute above. */
export function duration(durationMs: number): string {
  const unitMs = durationMs < HOUR_MS ? SECOND_MS : MINUTE_MS;
  return formatDuration(Math.round(durationMs / unitMs) * unitMs);
}

export const hours = (value: number | null): string | null => (value === null ? null : duration(value * HOUR_MS));

export const ago = (time: Date | null, now = new Date()): string | null => time && `${duration(+now - +time)} ago`;

export const clockTime = (time: Date | null, zone: string): string | null =>
  time && DateTime.fromJSDate(time, { zone }).toFormat('yyyy-MM-dd HH:mm');

export const utcText = (time: Date): string => `${clockTime(time, 'UTC')} UTC`;

export const windowText = ({ since, until, timeZone }: { since: Date; until: Date; timeZone: string }): string =>
  `${clockTime(since, timeZone)} to ${clockTime(until, timeZone)} (${timeZone})`;

export const signedPercent = (value: number | null, places = 0): string | null => {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return value === null ? null : `${value.toLocaleString('en-US', { ...digits, signDisplay: 'exceptZero' })}%`;
};

/** Three hours of the day, as in `23-02`. */
export function threeHours(start: number): string {
  return [start, start + 3].map((hour) => String(hour % 24).padStart(2, '0')).join('-');
}

/** A price that was agreed on is given with all its places. */
export const exactPrice = (value: number, currency: string): string | null =>
  money(value, currency, Math.max(2, String(value).split('.')[1]?.length ?? 0));

/** An uptime is rounded down, so that one which is below a step of an SLA never looks as if it had reached it. */
export const uptimeText = (ratio: number | null): string | null =>
  ratio === null ? null : `${decimal(Math.floor(ratio * 1e5 + 1e-7) / 1e3, 3)}%`;

/** Quotes anybody's text, so that a shell takes all of it as one word. */
export const shellWord = (word: string) =>
  /^[\w-][\w=.,:/-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
