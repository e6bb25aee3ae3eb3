import type { Source } from '../app/settings.ts';
import type { Database } from '../database/connect.ts';
import { feedNameOf, findFeed, renewLease, takeLease } from '../ledger/feeds.ts';
import { SECOND_MS } from '../model/duration.ts';
import { poll } from '../polling/poll.ts';
import type { Metrics } from './metrics.ts';
import type { Task } from './task.ts';

const MAX_LEASE_MS = 30 * SECOND_MS;

export type PollTask = Task & { feedId: number };

/** One task for each feed. */
export async function pollTasks(db: Database, sources: Source[], metrics: Metrics): Promise<PollTask[]> {
  const tasks: PollTask[] = [];
  for (const source of sources) {
    for (const feed of source.feeds) {
      const feedId = await findFeed(db, feedNameOf(source, feed), 'poll');
      const run: Task['run'] = (context) =>
        whileLeased(context.db, feedId, source.intervalMs, async () => {
          const row = await poll(source, feed, feedId, context);
          if (row) metrics.countPoll(source.name, feed.name, row);
        });
      tasks.push({ name: `poll/${source.name}/${feed.name}/${feedId}`, everyMs: source.intervalMs, feedId, run });
    }
  }
  return tasks;
}

/**
 * Skips the tick if the feed is still being polled. The lease is shorter than the interval and renewed all the
 * while, so that a worker which dies or hangs has lost it by the next tick.
 */
async function whileLeased(db: Database, feedId: number, intervalMs: number, work: () => Promise<void>): Promise<void> {
  const leaseMs = Math.min(0.75 * intervalMs, MAX_LEASE_MS);
  if (!(await takeLease(db, feedId, leaseMs))) return;
  // A lease that cannot be renewed runs out by itself, and the worker's own rounds report the database.
  const renew = (durationMs: number) => renewLease(db, feedId, durationMs).catch(() => {});
  let renewal = Promise.resolve();
  const timer = setInterval(() => {
    renewal = renew(leaseMs);
  }, leaseMs / 3);
  try {
    await work();
  } finally {
    clearInterval(timer);
    await renewal;
    await renew(0);
  }
}
