import parse from 'parse-duration';

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const PART = /\d+(?:\.\d+)?\s*[a-z]+\s*/gi;

/**
 * Returns the milliseconds in `90s`, `1h 30m` or `2 days`, or null unless every part is understood. The library would
 * skip the other parts, and would read an M as minutes, although it often means months.
 */
export function parseDuration(input: string): number | null {
  const parts = input.match(PART) ?? [];
  const isUnderstood =
    parts.join('') === input.trimStart() && parts.every((part) => parse(part) !== null && !/[\d\s]M\s*$/.test(part));
  const durationMs = isUnderstood ? parse(input) : null;
  return durationMs === null ? null : Math.round(durationMs);
}

const UNITS = [
  ['d', DAY_MS],
  ['h', HOUR_MS],
  ['m', MINUTE_MS],
  ['s', SECOND_MS],
] as const;

/** Writes the two largest units of a duration, as in `3d 4h`, `12m` or `250ms`. */
export function formatDuration(durationMs: number): string {
  let restMs = Math.round(durationMs);
  const largest = UNITS.findIndex(([, unitMs]) => restMs >= unitMs);
  if (largest < 0) return restMs > 0 ? `${restMs}ms` : '0s';
  const parts = UNITS.slice(largest, largest + 2).flatMap(([unit, unitMs]) => {
    const whole = Math.floor(restMs / unitMs);
    restMs -= whole * unitMs;
    return whole > 0 ? [`${whole}${unit}`] : [];
  });
  return parts.join(' ');
}
