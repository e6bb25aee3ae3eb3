import { setMaxListeners } from 'node:events';
import type { Source } from '../collectors/source.ts';
import { DAY_MS, formatDuration } from '../model/duration.ts';
import { messageOf, PollError } from '../model/errors.ts';

export interface Deadline extends Disposable {
  durationMs: number;
  /** Aborts with a `PollError` when the poll's deadline passes, or when the process must stop. */
  signal: AbortSignal;
}

/** A timer cannot wait for more than 24 days, and no poll should. */
const LONGEST_POLL_MS = DAY_MS;

/** A poll may take half of `stale_after`, so that no snapshot is stale when it is stored. */
export function startDeadline({ staleAfterMs }: Source, stop: AbortSignal): Deadline {
  const durationMs = Math.min(staleAfterMs / 2, LONGEST_POLL_MS);
  const controller = new AbortController();
  // Every request of a poll listens, and a poll may have thousands.
  setMaxListeners(0, controller.signal);
  const late = `The poll took more than ${formatDuration(durationMs)}, half of stale_after. Raise stale_after or requests_per_second.`;
  const timer = setTimeout(() => controller.abort(new PollError('deadline', late)), durationMs);
  const interrupt = () => controller.abort(new PollError('interrupted', 'gpuledger was stopped during the poll.'));
  stop.addEventListener('abort', interrupt);
  if (stop.aborted) interrupt();
  return {
    durationMs,
    signal: controller.signal,
    [Symbol.dispose]() {
      clearTimeout(timer);
      stop.removeEventListener('abort', interrupt);
    },
  };
}

/** Whatever a poll has thrown becomes an error that can be recorded. */
export function asPollError(error: unknown, { signal }: Deadline): PollError {
  if (error instanceof PollError) return error;
  if (error instanceof Error && error.name === 'AbortError' && signal.reason instanceof PollError) return signal.reason;
  return new PollError('internal', `gpuledger could not record this poll: ${messageOf(error)}. Please report it.`);
}
