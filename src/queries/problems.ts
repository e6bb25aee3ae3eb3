/** Everything that keeps gpuledger from recording or from alerting, in sentences that say what to do. */

import type { Database } from '../database/connect.ts';
import { ago, counted, percent } from '../model/format.ts';
import { feedName } from '../model/snapshot.ts';
import { channelStatus, heldAlerts, recentRefusals, storedWarnings, strandedIncidents } from './alerts.ts';
import { describesRemarks } from './describes.ts';
import { type FeedStatus, recentRetirements, staleClusters, unfinishedBackfills, workerStatus } from './feeds.ts';
import type { Row } from './select.ts';

const MAX_REFUSALS = 5;
export const NOT_POLLED =
  'Nothing has polled it lately. Is "gpuledger run" up? Under cron, set interval to how often it polls.';
export const FIRST_POLL = 'Its first poll is under way.';

export interface Finding {
  text: string;
  /** Whether something is being lost now. Any other finding is only worth knowing. */
  isFailure: boolean;
  /** A finding about one feed also has its two parts apart, as many feeds often share one cause. */
  feed?: string;
  cause?: string;
}

const failure = (text: string): Finding => ({ text, isFailure: true });
const remark = (text: string): Finding => ({ text, isFailure: false });

export async function findProblems(db: Database, feeds: FeedStatus[]): Promise<Finding[]> {
  const workers = await workerStatus(db);
  const ofWorkers = workerFindings(workers, feeds);
  function whyStale({ source, last_poll_at }: FeedStatus): string {
    if (ofWorkers.some(({ isFailure }) => isFailure)) return 'It is stale.';
    const hasWorker = workers.some(({ is_in_force, sources }) => is_in_force && sources.includes(source));
    return hasWorker && !last_poll_at ? FIRST_POLL : NOT_POLLED;
  }
  return [
    ...ofWorkers,
    ...(await feedFindings(db, feeds, whyStale)),
    ...(await describesRemarks(db)).map(remark),
    ...(await ruleFindings(db)),
    ...(await channelFindings(db)),
  ];
}

function workerFindings(workers: Row<'workers'>[], feeds: FeedStatus[]): Finding[] {
  return workers.flatMap(({ host, settings, is_in_force, sources, problem }) => {
    const worker = `The worker on ${host} (settings from ${settings})`;
    if (is_in_force) return problem ? failure(`${worker} cannot work. ${problem}`) : [];
    const displaced = sources.filter((name) => !feeds.some(({ source }) => source === name));
    const standsBy = `${worker} stands by, as a newer one has other settings.`;
    if (displaced.length === 0) return remark(standsBy);
    return failure(`${standsBy} Nothing polls ${displaced.join(', ')} until one of the two is stopped.`);
  });
}

async function feedFindings(
  db: Database,
  feeds: FeedStatus[],
  whyStale: (feed: FeedStatus) => string,
): Promise<Finding[]> {
  const ofFeeds = feeds.flatMap((status) => {
    const { source, feed, is_fresh, last_error } = status;
    if (is_fresh && !last_error) return [];
    const name = feedName({ source, feed });
    const cause = last_error ?? whyStale(status);
    return { text: `${name}: ${cause}`, isFailure: !is_fresh, feed: name, cause };
  });
  const ofClusters = (await staleClusters(db)).map(({ source, cluster, stale_since, reason }) =>
    failure(`${source}/${cluster} cannot be read, and went stale ${ago(stale_since)}. ${reason}`),
  );
  const retirements = (await recentRetirements(db)).map(({ source, feed, retired_at }) =>
    remark(`${feedName({ source, feed })} retired ${ago(retired_at)}, as it is not in the settings that are in force.`),
  );
  const backfills = (await unfinishedBackfills(db)).map(({ source, feed, share_read, last_error }) => {
    const why = last_error ? ` The rest will be tried again. ${last_error}` : '';
    return remark(`${feedName({ source, feed })}: ${percent(share_read)} of its past has been read.${why}`);
  });
  return [...ofFeeds, ...ofClusters, ...retirements, ...backfills];
}

export const storedWarningText = ({ rule, warning }: Row<'rule_warnings'>): string =>
  `The rule ${rule} may fail to fire. ${warning}`;

export async function ruleFindings(db: Database): Promise<Finding[]> {
  const warnings = (await storedWarnings(db)).map(storedWarningText).map(remark);
  const held = (await heldAlerts(db)).map(({ rule, subject, held_because, alerts }) => {
    const others = alerts > 1 ? ` The rule has ${alerts} such alerts, which "gpuledger alerts" lists.` : '';
    return remark(`The alert ${rule} for ${subject} is held. ${held_because}${others}`);
  });
  return [...warnings, ...held];
}

async function channelFindings(db: Database): Promise<Finding[]> {
  const ofChannels = (await channelStatus(db)).flatMap((status) => {
    const { channel, waiting, oldest_waiting_at, last_error } = status;
    const backlog = `${counted(waiting, 'message')} waiting, the oldest from ${ago(oldest_waiting_at)}`;
    if (status.is_failing) {
      const why = last_error ? `, with ${backlog}: ${last_error}` : ': it refused its last message.';
      return failure(`The channel ${channel} is failing${why}`);
    }
    if (status.in_service || waiting === 0) return [];
    return remark(`The channel ${channel} is not in the settings that are in force. It has ${backlog}.`);
  });
  const refusals = (await recentRefusals(db, MAX_REFUSALS)).map(({ channel, title, refused_at, last_error }) =>
    remark(`The channel ${channel} refused "${title}" ${ago(refused_at)}, so that was set aside. ${last_error}`),
  );
  const incidents = (await strandedIncidents(db)).map(({ channel, title, dedup_key }) =>
    remark(
      `The incident "${title}" (${dedup_key}) may stay open, as the key with which the channel ${channel} opened it ` +
        'is no longer in the settings. Resolve it by hand, or put that key back.',
    ),
  );
  return [...ofChannels, ...refusals, ...incidents];
}
