import { SECOND_MS } from '../model/duration.ts';
import { type Backend, REMOVE_WHEN_DONE } from './backend.ts';
import type { Task } from './task.ts';

const LATE_MS = SECOND_MS;
/** The clocks of two workers may differ by this much. */
const EARLY_MS = 10 * SECOND_MS;

/**
 * Brings the queue's job schedulers in line with the tasks, and mends those that have lost their next job, as happens
 * when Redis is flushed or a worker dies at the wrong moment. A new scheduler runs at once.
 */
export async function reconcile(
  queue: Backend['queue'],
  tasks: Task[],
): Promise<{ kept: string[]; longestWaitMs: number }> {
  const missing = new Map(tasks.map((task) => [task.name, task]));
  const kept: string[] = [];
  let longestWaitMs = 0;

  for (const { key, every, next } of await queue.getJobSchedulers()) {
    const waitMs = Date.now() - (next ?? 0);
    // After the clock has stepped back, the next job would be due far too late.
    const isWanted = missing.get(key)?.everyMs === every && -waitMs <= (every ?? 0) + EARLY_MS;
    if (isWanted && (waitMs < LATE_MS || (await isPending(queue, `repeat:${key}:${next}`)))) {
      missing.delete(key);
      kept.push(key);
      longestWaitMs = Math.max(longestWaitMs, waitMs);
    } else {
      await queue.removeJobScheduler(key);
    }
  }
  for (const { name, everyMs } of missing.values()) {
    await queue.upsertJobScheduler(name, { every: everyMs }, { name, opts: REMOVE_WHEN_DONE });
  }
  return { kept, longestWaitMs };
}

const isPending = async (queue: Backend['queue'], jobId: string) =>
  ['waiting', 'delayed'].includes(await queue.getJobState(jobId));

export async function runNow(queue: Backend['queue'], name: string): Promise<void> {
  await queue.add(name, {}, REMOVE_WHEN_DONE);
}
