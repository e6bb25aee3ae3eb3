/** Polls feeds once with no worker, as cron does, reads their pasts, and warns of gaps and of feeds that nothing polls. */

import pLimit from 'p-limit';
import type { Feed } from '../collectors/collector.ts';
import { type Source, timedFor } from '../collectors/source.ts';
import { feedIdentityOf, isPolledOtherwise, pollOnlyFrom, putInService, startFeed } from '../ledger/feeds.ts';
import { joinImports } from '../ledger/past/imports.ts';
import type { PollRow } from '../ledger/recorder.ts';
import { formatDuration } from '../model/duration.ts';
import { UserError } from '../model/errors.ts';
import { duration, percent } from '../model/format.ts';
import { feedName } from '../model/snapshot.ts';
import { describesRemarks } from '../queries/describes.ts';
import { type FeedStatus, feedStatus } from '../queries/feeds.ts';
import { backfill } from './backfill.ts';
import { DescribedPasts } from './described-past.ts';
import { lacksOlderRates, type PollContext, type PolledFeed, poll } from './poll.ts';

export interface OnceOptions {
  /** All the sources of the settings, and those of them that are to be polled. */
  sources: Source[];
  chosen: Source[];
  /** This tells one cron job's settings from another's, as the full path of their file does. */
  origin: string;
  concurrency: number;
}

export interface OnceResult {
  rows: (PollRow | null)[];
  /** Whether a feed has read its past, which leaves all of that time to be summarized. */
  hasNewPast: boolean;
}

export async function pollOnce(context: PollContext, options: OnceOptions): Promise<OnceResult> {
  const { db, log, signal } = context;
  const { sources, chosen, origin, concurrency } = options;
  const before = await feedStatus(db);
  const feeds = chosen.flatMap((source) => source.feeds.map((feed) => ({ source, feed })));
  for (const { source, feed } of feeds) {
    if (!(await isPolledOtherwise(db, feedIdentityOf(source, feed)))) continue;
    throw new UserError(
      `A worker polls ${source.name}/${feed.name} with other filters, so nothing was polled. ` +
        'Give the source another name here, or have the worker reload these settings.',
    );
  }
  function pollInService({ source, feed, feedId }: PolledFeed): Promise<PollRow | null> {
    // A worker with other settings retires this feed until it has a fresh snapshot.
    const keepInService = () => putInService(db, [feedId], origin);
    return poll(source, feed, feedId, { ...context, keepInService });
  }
  const polled = await pLimit(concurrency).map(feeds, async ({ source, feed }) => {
    const feedId = await startFeed(db, feedIdentityOf(source, feed), origin);
    const row = await pollInService({ source, feed, feedId });
    const warning = row && gapWarning(source, feed, before.find(isStatusOf(source, feed)), row);
    if (warning) log.warn(`${source.name}/${feed.name}: ${warning}`);
    return { source, feed, feedId, row };
  });

  const hasNewPast = await readPasts(context, chosen, polled);
  if (!signal.aborted && sources.some(({ describes }) => describes)) {
    await new DescribedPasts(sources).give({ db, aside: db, log, signal });
    for (const remark of await describesRemarks(db)) log.warn(remark);
  }
  const rows = polled.map(({ row }) => row);
  for (const each of polled) {
    if (!signal.aborted && (await lacksOlderRates(db, each.feed, each.feedId))) rows.push(await pollInService(each));
  }

  if (chosen.length === sources.length) {
    const polledIds = polled.map(({ feedId }) => feedId);
    for (const name of await pollOnlyFrom(db, origin, polledIds)) {
      log.warn(`${name} has retired, as it is no longer in these settings. Its history stays.`);
    }
  }
  for (const status of await feedStatus(db)) {
    const isOurs = sources.some((source) => source.feeds.some((feed) => isStatusOf(source, feed)(status)));
    if (isOurs || status.is_fresh) continue;
    log.warn(
      `${feedName(status)} is stale, and is not in these settings. If it was renamed, see ` +
        '"gpuledger sources rename". If it is no longer wanted, starting "gpuledger run" once retires it.',
    );
  }
  return { rows, hasNewPast };
}

/** Joins what was imported before the first polls, and then returns whether a feed has gained a past of its own. */
async function readPasts({ db, log, signal }: PollContext, sources: Source[], feeds: PolledFeed[]): Promise<boolean> {
  for (const { name } of sources) {
    for (const sentence of signal.aborted ? [] : await joinImports(db, db, name)) log.info({ source: name }, sentence);
  }
  let hasNewPast = false;
  for (const polled of feeds) {
    if (signal.aborted) break;
    if ((await backfill(polled, { db, aside: db, log, signal, isOnlyChance: true })) === 'joined') hasNewPast = true;
  }
  return hasNewPast;
}

const isStatusOf = (source: Source, feed: Feed) => (status: FeedStatus) =>
  status.source === source.name && status.feed === feed.name;

function gapWarning(source: Source, feed: Feed, before: FeedStatus | undefined, row: PollRow): string | null {
  const { staleAfterMs } = timedFor(source, feed);
  const setting = feed.timing ? `${feed.name}_interval` : 'interval';
  const spacingMs = +row.started_at - +(before?.last_poll_at ?? row.started_at);
  if (spacingMs <= staleAfterMs) return null;
  return (
    `The last poll was ${duration(spacingMs)} ago, but a snapshot holds for only ${formatDuration(staleAfterMs)}, so ` +
    `${percent(1 - staleAfterMs / spacingMs)} of that time is a gap. Set the source's ${setting} to how often you poll it.`
  );
}
