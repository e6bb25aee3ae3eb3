/** The rule `feed_stale`. */
import { clockTime } from '../../model/format.ts';
import { feedStatus } from '../../queries/feeds.ts';
import { defineRule } from '../rule.ts';

export const feedStale = defineRule({
  watches: null,
  settings: {},
  condition: (_settings, { sources }) => ({
    defaultForMs: 0,
    description: 'a feed is stale',
    noun: 'feed',
    titles: {
      firing: (subjects) => `Not recording: ${subjects}`,
      resolved: (subjects) => `Recording again: ${subjects}`,
    },

    async evaluate({ db, staleAfterMsOf }) {
      const feeds = (await feedStatus(db)).filter(({ source }) => sources?.includes(source) ?? true);
      return feeds.map(({ source, feed, is_fresh, last_success_at, consecutive_failures, last_error }) => {
        const last = last_success_at ? `since ${clockTime(last_success_at, 'UTC')} UTC` : 'yet';
        return {
          key: `${source}/${feed}`,
          name: `${source}/${feed}`,
          isMet: !is_fresh,
          // Every feed is stale when a worker starts after a pause. Until a poll has failed, that is no news.
          graceMs: consecutive_failures > 0 ? 0 : staleAfterMsOf(source),
          text: is_fresh ? 'is fresh.' : `has had no snapshot ${last}. ${last_error ?? 'No poll of it has finished.'}`,
          facts: { source, feed, last_success_at, consecutive_failures, last_error },
        };
      });
    },
  }),
});
