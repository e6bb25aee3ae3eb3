/** Values as people like to read them. Null stays null. */
import { DateTime } from 'luxon';
import { formatDuration, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../model/duration.ts';
import type { Window } from '../../queries/window.ts';
import type { Style } from './terminal.ts';

export const decimal = (value: number | null, places: number): string | null =>
  value?.toLocaleString('en-US', { minimumFractionDigits: places, maximumFractionDigits: places }) ?? null;

export const counted = (count: number, noun: string): string => `${decimal(count, 0)} ${noun}${count === 1 ? '' : 's'}`;

const SYMBOLS: Record<string, string> = { USD: '$', EUR: '€', GBP: '£' };

export function money(value: number | null, currency: string): string | null {
  return value === null ? null : `${SYMBOLS[currency] ?? `${currency} `}${decimal(value, value < 0.1 ? 3 : 2)}`;
}

/** Never rounds to 0% or 100%: that something happened at all is the point. */
export function percent(ratio: number | null, places = 0): string | null {
  if (ratio === null) return null;
  const least = 10 ** -places;
  const isExtreme = ratio < 1e-12 || ratio > 1 - 1e-12;
  return `${decimal(isExtreme ? 100 * ratio : Math.min(Math.max(100 * ratio, least), 100 - least), places)}%`;
}

/** To the second below an hour, and to the minute above. */
export function duration(durationMs: number): string {
  const unitMs = durationMs < HOUR_MS ? SECOND_MS : MINUTE_MS;
  return formatDuration(Math.round(durationMs / unitMs) * unitMs);
}

export const hours = (value: number | null): string | null => (value === null ? null : duration(value * HOUR_MS));

export const ago = (time: Date | null, now = new Date()): string | null => time && `${duration(+now - +time)} ago`;

export const clockTime = (time: Date | null, zone: string): string | null =>
  time && DateTime.fromJSDate(time, { zone }).toFormat('yyyy-MM-dd HH:mm');

export const windowText = ({ since, until, timeZone }: Window): string =>
  `${clockTime(since, timeZone)} to ${clockTime(until, timeZone)} (${timeZone})`;

const BARS = '▁▂▃▄▅▆▇█';

/** At most `width` bars, each the mean of its share of the values. A blank is a time with no value. */
export function sparkline(values: (number | null)[], width: number): string {
  const share = Math.ceil(values.length / width);
  const means = Array.from({ length: Math.ceil(values.length / share) }, (_, index) => {
    const known = values.slice(index * share, (index + 1) * share).filter((value) => value !== null);
    return known.length > 0 ? known.reduce((sum, value) => sum + value) / known.length : null;
  });
  const known = means.filter((mean) => mean !== null);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  // The scale is at least a tenth of the price, so that a cent does not look like a crash.
  const range = Math.max(high - low, high / 10);
  const bar = (mean: number) => BARS[Math.round((BARS.length - 1) * (0.5 + (mean - (low + high) / 2) / range) - 0.01)];
  return means.map((mean) => (mean === null ? ' ' : bar(mean))).join('');
}

export const STATE_STYLES: Record<string, Style> = {
  up: 'green',
  degraded: 'yellow',
  down: 'red',
  starting: 'cyan',
  stopped: 'dim',
  unknown: 'yellow',
};
