/** The flag `--step` of the questions that answer in buckets of time. */
import * as z from 'zod';
import { DAY_MS, MINUTE_MS, parseDuration } from '../model/duration.ts';
import { standardZone } from '../model/time-zone.ts';
import { interval } from '../queries/select.ts';
import type { Window } from '../queries/window.ts';
import { duration } from '../settings/fields.ts';
import { FlagError } from './flags.ts';

/** A year by the hour is within this. */
const MAX_STEPS = 10_000;

/** A month has no fixed length, so `1mo` means that of the calendar. */
const length = duration(MINUTE_MS, 366 * DAY_MS).transform((ms) => (ms === parseDuration('1mo') ? 'month' : ms));
const stepSchema = z.union([z.enum(['day', 'week', 'month']), length], {
  error: 'Write day, week, month, or a duration from 1m to 366d, as in 6h.',
});

export const STEP_FLAGS = {
  step: {
    schema: stepSchema.prefault('1d'),
    value: 'length',
    help: "a duration, or day, week or month by the time zone's calendar (default: 1d)",
  },
};

/** Returns a step as the arguments of a public function. */
export function stepArguments(step: z.output<typeof stepSchema>, window: Window) {
  const stepMs = typeof step === 'number' ? step : Number(parseDuration(`1 ${step}`));
  if ((+window.until - +window.since) / stepMs > MAX_STEPS)
    throw new FlagError(
      'step',
      `The window has more than ${MAX_STEPS} steps. Choose a longer step or a shorter window.`,
    );
  if (typeof step === 'number') return { step: interval(step) };
  return { step: `1 ${step}`, calendar_zone: standardZone(window.timeZone) };
}
