/** The rule `feed_stale`. */
import { subjectName } from '../../model/alert.ts';
import { utcText } from '../../model/format.ts';
import { type FeedStatus, feedStatus, type StaleCluster, staleClusters } from '../../queries/feeds.ts';
import { sourceTest } from '../../queries/names.ts';
import { defineRule, type Evaluation } from '../rule.ts';
import { labelsOf, subjectNamer } from './cluster-subjects.ts';

export const feedStale = defineRule({
  watches: null,
  settings: {},
  condition: (_settings, filters) => ({
    defaultForMs: 0,
    description: 'a feed or one of its clusters is stale',
    noun: 'feed',
    absentText: 'is no longer stale.',
    titles: { firing: 'Not recording', resolved: 'Recording again' },

    async evaluate({ db, staleAfterMsOf }) {
      const feeds = (await feedStatus(db)).filter(await sourceTest(db, filters));
      const clusters = await staleClusters(db);
      const nameOf = subjectNamer(clusters);
      return feeds.flatMap((feed) => [
        evaluateFeed(feed, staleAfterMsOf(feed.source, feed.feed)),
        ...clusters
          .filter((cluster) => cluster.source === feed.source && cluster.feed === feed.feed)
          .map((cluster) => evaluateCluster(cluster, nameOf(labelsOf(cluster)), feed)),
      ]);
    },
  }),
});

/** A poll that succeeds leaves its feed stale if the list has an old date. */
function wasReadWhileStale({ last_outcome, last_poll_at, fresh_until }: FeedStatus): boolean {
  return last_outcome !== 'failed' && last_poll_at !== null && fresh_until !== null && last_poll_at >= fresh_until;
}

function evaluateFeed(status: FeedStatus, staleAfterMs: number): Evaluation {
  const { source, feed, is_fresh, last_success_at, consecutive_failures, last_error } = status;
  const last = last_success_at ? `since ${utcText(last_success_at)}` : 'yet';
  const cause = last_error ?? 'No poll of it has finished.';
  return {
    labels: { source, feed },
    name: subjectName({ source, feed }),
    isMet: !is_fresh,
    // Every feed is stale when a worker starts after a pause. Until a poll has not helped, that is not worth a message.
    graceMs: consecutive_failures > 0 || wasReadWhileStale(status) ? 0 : staleAfterMs,
    text: is_fresh ? 'is fresh.' : `has had no snapshot ${last}. ${cause}`,
    current: is_fresh ? undefined : { text: `is not recording. ${cause}`, since: last_success_at },
    facts: { source, feed, last_success_at, consecutive_failures, last_error },
  };
}

function evaluateCluster(cluster: StaleCluster, name: string, feed: FeedStatus): Evaluation {
  return {
    labels: { ...labelsOf(cluster), feed: cluster.feed },
    name,
    // While the whole feed is stale, the feed's own alert says all that is known.
    isMet: feed.is_fresh || null,
    text: `cannot be read, and has been unknown since ${utcText(cluster.stale_since)}. ${cluster.reason}`,
    current: { text: `cannot be read. ${cluster.reason}`, since: cluster.stale_since },
    facts: cluster,
  };
}
