/** The phrases that the rules share. */
import { duration, utcText } from '../../model/format.ts';
import type { Evaluation } from '../rule.ts';

export const stateText = (state: string | null): string =>
  state === 'maintenance' ? 'is in maintenance' : `is ${state}`;

export const sinceText = (since: Date | null, now: Date): string =>
  since ? ` since ${utcText(since)} (${duration(+now - +since)})` : '';

/** Words a state twice: for a message, with the time between `start` and `end`, and for the lists of alerts, without it. */
export function textsSince(
  start: string,
  since: Date | null,
  now: Date,
  end: string,
): Pick<Evaluation, 'text' | 'current'> {
  return { text: start + sinceText(since, now) + end, current: { text: start + end, since } };
}
