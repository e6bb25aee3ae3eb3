import { type Source, timedFor } from '../collectors/source.ts';
import type { Database } from '../database/connect.ts';
import { feedIdentityOf, findFeed, renewLease, takeLease } from '../ledger/feeds.ts';
import { recentFailures } from '../ledger/polls.ts';
import { MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import { PollMemory } from '../polling/memory.ts';
import { lacksOlderRates, type PolledFeed, poll, retryWaitMs } from '../polling/poll.ts';
import type { Metrics } from './metrics.ts';
import type { Task } from './task.ts';

const MAX_LEASE_MS = 30 * SECOND_MS;

/** A feed that is polled less often than this does not wait for its next tick after a failure, or after a backfill. */
const SLOW_INTERVAL_MS = 2 * MINUTE_MS;
const RETRY_CHECK_MS = 15 * SECOND_MS;

/** Returns the sources' feeds with their ids, and the tasks that poll them. */
export async function pollTasks(db: Database, sources: Source[], metrics: Metrics) {
  const feeds: PolledFeed[] = [];
  const tasks: Task[] = [];
  const memory = new PollMemory();
  for (const source of sources) {
    for (const feed of source.feeds) {
      const feedId = await findFeed(db, feedIdentityOf(source, feed), 'poll');
      const name = `${source.name}/${feed.name}`;
      const { intervalMs } = timedFor(source, feed);
      const run: Task['run'] = (context) =>
        whileLeased(context.db, feedId, intervalMs, async () => {
          const row = await poll(source, feed, feedId, { ...context, memory });
          context.onWritten();
          if (row) metrics.countPoll(source.name, feed.name, row);
        });
      const retry: Task['run'] = async (context) => {
        if ((await isRetryDue(context.db, feedId)) || (await lacksOlderRates(context.db, feed, feedId)))
          await run(context);
      };
      feeds.push({ source, feed, feedId });
      tasks.push({ name: `poll/${name}/${feedId}`, feed: name, pool: 'polls', everyMs: intervalMs, run });
      if (intervalMs > SLOW_INTERVAL_MS)
        tasks.push({ name: `retry/${name}/${feedId}`, feed: name, pool: 'polls', everyMs: RETRY_CHECK_MS, run: retry });
    }
  }
  return { feeds, tasks };
}

/** The failures are read from the ledger, so that the wait holds across workers and restarts. */
async function isRetryDue(db: Database, feedId: number): Promise<boolean> {
  const { failures, sinceLastMs } = await recentFailures(db, feedId);
  return failures > 0 && sinceLastMs >= retryWaitMs(failures);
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
